"""The board and the hand: what just happened, the position, whose turn it is, and what they can do."""

from collections.abc import Sequence
from dataclasses import replace

from engine.moves import Materials, Seat, Where
from engine.options import describe
from engine.render_context import PIECES, RenderContext
from engine.screen import MAX_CHARACTERS, Block, Bold, Heading, Moment, Note, Screen, Text, lines, size
from engine.table import buttons, lobby
from engine.table.model import Table
from engine.table.news import news, result
from engine.words import count, duration, listed

NEWS_CHARACTERS = 1000
_PAUSES = {
    "absence": "Paused, because everybody is away. Press Resume when you are back.",
    "player": "Paused. Any player can press Resume.",
    "teacher": "Paused by the teacher.",
}


def title(table: Table) -> str:
    word = "Match" if table.match else "Table"
    return f"{word} {table.number}: {table.rules.title}" if table.number else table.rules.title


def board(
    table: Table, materials: Materials, context: RenderContext, *, host: str = "", lag: float = 0
) -> Screen:
    """Draw what the channel sees. `lag` is how far the clocks run behind the time of day."""
    if table.state is None:
        return _lobby(table, materials, context, host)
    prompts = table.prompts
    # Children at a shared screen have no devices, so it shows the hand of whoever is asked and needs it.
    seat = next(iter(prompts), None) if table.shared else None
    foot = _foot(table, context, seat)
    if seat is not None and prompts[seat].where is Where.BOARD:
        seat = None
    if table.status == "playing" and table.last_round is not None:
        foot.append(Note(context.icon("🔔", "The bell has rung, so this is the last round.")))
    elif table.status == "playing" and table.ends_at:
        foot.append(Text("Ends ", Moment(table.ends_at + lag), "."))
    controls = (
        buttons.playing_buttons(table, prompts, materials, context)
        if table.live
        else buttons.over_buttons(table, context)
    )
    return Screen(_blocks(table, seat, materials, context, foot), tuple(controls))


def hand(
    table: Table,
    seat: Seat,
    materials: Materials,
    context: RenderContext,
    *,
    lag: float = 0,
    preface: str = "",
) -> Screen:
    """Draw what one seat sees, with its own buttons and its own clock."""
    prompt = table.prompts.get(seat) if table.status == "playing" else None
    if prompt is None:
        foot = _foot(table, context, None)
        controls = (
            [buttons.onward_button(table, context)] if table.live else buttons.over_buttons(table, context)
        )
        if table.live and materials.stays_open:  # the teacher may open the key long before it closes
            controls.append(buttons.review_button(table, context))
    else:
        clock = table.clocks.get(seat)
        guest = table.players[seat].kind == "guest"
        whose = Bold(context.icon("👉", _whose_move(table, seat, context)))
        timing = ("Time runs out ", Moment(clock.deadline + lag), ".") if clock and clock.deadline else ()
        if guest or prompt.where is not Where.HAND:
            foot = [Text(whose, " ", *timing) if timing else Text(whose)]
        else:  # a hand that has moves of its own has already said what to do
            foot = [Text(*timing)] if timing else []
        controls = buttons.move_buttons(table, seat, prompt, materials, context, own=True)
    return Screen(_blocks(table, seat, materials, context, foot, preface), tuple(controls))


def _whose_move(table: Table, seat: Seat, context: RenderContext) -> str:
    if table.players[seat].kind == "guest":
        return f"{context.names[seat]}'s move."
    # A rival may answer out of turn, which does not make it their move.
    return "Your move." if seat in table.waiting_on else whose_turn(table, context)


def _blocks(
    table: Table,
    seat: Seat | None,
    materials: Materials,
    context: RenderContext,
    foot: Sequence[Block],
    preface: str = "",
) -> tuple[Block, ...]:
    game = table.rules
    context = replace(context, shared=table.shared, private_marks=materials.private_marks)
    head: list[Block] = [Text(Bold(preface))] if preface else []
    head.append(Heading(context.icon(game.emoji, title(table))))
    body = (*game.draw(game.view(table.state, seat, materials), context), *foot)
    told = news(table, context, seat, min(NEWS_CHARACTERS, MAX_CHARACTERS - size((*head, *body)) - 10))
    return (*head, *([Text(told)] if told else []), *body)


def _foot(table: Table, context: RenderContext, featured: Seat | None) -> list[Block]:
    if not table.live:
        return [Text(Bold(result(table, context)))]
    if table.status == "paused":
        return [Text(Bold(context.icon("⏸️", _PAUSES[table.paused_by])))]
    foot: list[Block] = [Text(Bold(context.icon("👉", whose_turn(table, context, featured))))]
    if away := [context.names[seat] for seat, player in enumerate(table.players) if player.away]:
        foot.append(Note(f"A computer is standing in for {listed(away, most=4)}."))
    return foot


def whose_turn(table: Table, context: RenderContext, featured: Seat | None = None) -> str:
    seats = table.waiting_on if featured is None else [featured]
    if table.awaits_latecomers:
        return "The quiz is open for anybody who has not had it yet."
    if len(seats) == 1 and (featured is not None or table.prompts[seats[0]].where is Where.BOARD):
        return f"It is {context.names[seats[0]]}'s move."
    return f"Waiting for {listed((context.names[seat] for seat in seats), most=4)}."


def _lobby(table: Table, materials: Materials, context: RenderContext, host: str) -> Screen:
    game = table.rules
    head = Heading(context.icon(game.emoji, title(table)))
    if not table.live:
        return Screen((head, Text(result(table, context))))
    seats = len(table.players)
    needed = lobby.players_needed(table, materials)
    names = [context.who(seat) for seat in range(seats)]
    who = lines(names) if seats <= len(PIECES) else Text(listed(context.names, most=60))
    join = "Press Add a name for each child or team" if table.shared else "Press Join to play"
    if lobby.is_full(table):
        advice = f"The table is full. {host} can press Start."
    else:
        advice = f"{join}. " + (
            f"{count(needed, 'more player')} needed." if needed > 0 else f"{host} can press Start."
        )
    blocks: tuple[Block, ...] = (
        head,
        Text(game.summary),
        Text(Bold(f"Players: {seats} of up to {lobby.capacity(table)}")),
        *([who] if seats else []),
        Text(advice),
        Note(_terms(table)),
    )
    return Screen(blocks, tuple(buttons.lobby_buttons(table, context)))


def _terms(table: Table) -> str:
    game, options = table.rules, table.options
    chosen = [
        f"{option.name}={getattr(options, option.name)}"
        for option in describe(type(options))
        if getattr(options, option.name) != option.default
    ]
    players = max(len(table.players), game.seats(options)[0])
    terms = [f"About {count(game.minutes(options, players), 'minute')}", *chosen]
    if table.shared:
        terms.append("shared screen")
    elif not game.traits.self_paced:
        terms.append(f"{duration(table.timer)} a move" if table.timer else "no timer")
    return ", ".join(terms)
