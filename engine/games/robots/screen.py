"""The board and the hand.

The last battle is part of the drawing and not just of the news, so its working stays up while people build.
"""

from collections.abc import Sequence

from engine.games.robots.bench import PLAYS
from engine.games.robots.cards import CARDS, FACES, TITLES
from engine.games.robots.expressions import in_ascii, number
from engine.games.robots.robot import NO_ROBOT, SLOTS, Fighter, Letters, Robot, victors
from engine.games.robots.sums import question
from engine.games.robots.view import Mat, Own, View
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Mono, Note, Picture, Span, Text
from engine.words import count

BAR = 10

_GAPS = ("base", "first", "second")
_EXAMPLE = Fighter(0, Robot("d8", ("poke", "fire")), Letters(), roll=5)


def maths(text: str, context: RenderContext) -> str:
    return text if context.emoji else in_ascii(text)


def draw(view: View, context: RenderContext) -> list[Block]:
    blocks: list[Block] = []
    building = view.own is not None and bool(view.own.bench.played)
    if view.last_battle and not building and (view.phase != "sums" or view.over):
        blocks += _last_battle(view.last_battle, context)
    if view.over:
        return [*blocks, _section("Final tokens", _scores(view, context))]
    if view.arena:
        title = "Deciding battle" if view.decider else f"Round {view.round}: battle!"
        blocks.append(_section(context.icon("🥊", title), [_entrant(f, view, context) for f in view.arena]))
    else:
        blocks.append(Text(Bold(context.icon("🛠️", f"Round {view.round}: build!"))))
    if view.own is None:
        return [*blocks, *_board(view, context)]
    return [*blocks, *_hand(view, view.own, context)]


def _section(title: str, rows: Sequence[str]) -> Text:
    return Text(Bold(title), "".join(f"\n{row}" for row in rows))


def _card(card: str, words: str, context: RenderContext) -> str:
    return context.icon(CARDS[card].emoji, maths(words, context))


def _robot(robot: Robot, context: RenderContext) -> str:
    """Draw the way the number flows: "d8 → x + 4 → 2x − 1", with a gap for each missing part."""
    places = (robot.base, *robot.enhancements, *[""] * (SLOTS - len(robot.enhancements)))
    drawn = (
        _card(card, FACES[card], context) if card else context.icon("❓", f"({gap})")
        for card, gap in zip(places, _GAPS, strict=True)
    )
    return maths(" → ", context).join(drawn) + (" 🔀" if context.emoji else ", Switch") * robot.switch


def _robots(
    stations: Sequence[Robot], recharging: Robot | None, free: int | None, context: RenderContext
) -> list[str]:
    rows = [
        f"{context.die(at + 1)}{'' if context.emoji else ':'} {_robot(robot, context)}"
        for at, robot in enumerate(stations)
        if robot != NO_ROBOT or at == free
    ]
    if recharging:
        rows.append(context.icon("🔋", f"Recharging: {_robot(recharging, context)}"))
    return rows


def _tokens(tokens: int, context: RenderContext) -> str:
    return f"🏆 {tokens}" if context.emoji else count(tokens, "token")


def _scores(view: View, context: RenderContext) -> list[str]:
    ranked = sorted(enumerate(view.mats), key=lambda seated: -seated[1].tokens)
    return [f"{context.who(seat)}: {_tokens(mat.tokens, context)}" for seat, mat in ranked]


def _score_line(view: View, context: RenderContext) -> Note:
    tokens = ", ".join(f"{context.who(seat)} {mat.tokens}" for seat, mat in enumerate(view.mats))
    return Note(f"Tokens: {tokens}")


def _last_battle(battle: tuple[Fighter, ...], context: RenderContext) -> list[Block]:
    spans: list[Span] = []
    for fighter in battle:
        # The text style's bars are named by letter.
        owner = context.who(fighter.seat) + ("" if context.emoji else f" ({context.piece(fighter.seat)})")
        spans += [
            "\n" if spans else "",
            Bold(f"{owner}: power {maths(number(fighter.power), context)}"),
            maths(f"\n{fighter.working()}\nf(x) = {fighter.function()}", context),
        ]
    return [Text(Bold(context.icon("💥", "Last battle"))), _power_bars(battle, context), Text(*spans)]


def _power_bars(battle: tuple[Fighter, ...], context: RenderContext) -> Block:
    won = victors(battle)
    highest = max(1, *(fighter.power for fighter in battle))
    rows = []
    for fighter in battle:
        # Only a winner's bar is full, and only a robot with no power has none.
        length = max(BAR * fighter.power // highest, int(fighter.power > 0))
        winner = fighter.seat in won
        if context.emoji:
            rows.append(
                context.piece(fighter.seat) + ("🟨" * length + "🏆" if winner else "🟦" * length + "💥")
            )
        else:
            name = context.piece(fighter.seat)
            rows.append(f"{name} {'#' * length:<{BAR}} {fighter.power}{' wins' * winner}")
    if context.emoji:
        return Picture(tuple(rows), "A bar for each robot's power, which is also given below.")
    return Mono(tuple(rows))


def _entrant(fighter: Fighter, view: View, context: RenderContext) -> str:
    rolled = f" rolled {fighter.roll}" if fighter.roll else ""
    given = fighter.robot.given(fighter.letters)
    done = view.phase == "sums" and not view.mats[fighter.seat].busy
    mark = " (answered)" * done
    robot = _robot(fighter.robot, context)
    return f"{context.who(fighter.seat)}{rolled}{mark}\n{robot}{f', {given}' * bool(given)}"


def _board(view: View, context: RenderContext) -> list[Block]:
    advice = {
        "building": f"Play up to {PLAYS} cards from your hand, and send a robot to the arena.",
        "rolling": "Roll for your robot. The highest power wins the game.",
        "swapping": "A robot with a Switch may swap its order. Which order is stronger with this roll?",
        "sums": "Put your roll through your first card, then the result through your second. Type the power.",
    }[view.phase]
    if view.arena:
        return [Text(advice), _score_line(view, context)]
    if view.round == 1:
        advice += (
            f"\nA robot looks like this:\n{_robot(_EXAMPLE.robot, context)}\n"
            f"When it rolls {_EXAMPLE.roll}, its power is {_EXAMPLE.power}:\n{maths(_EXAMPLE.working(), context)}"
        )
    return [*(_mat(seat, mat, context) for seat, mat in enumerate(view.mats)), Text(advice)]


def _mat(seat: Seat, mat: Mat, context: RenderContext) -> Text:
    ready = "" if mat.busy else " ✅" if context.emoji else ", ready"
    rows = [*_robots(mat.stations, mat.recharging, None, context), _piles(mat, mat.hand)]
    heading = f" {_tokens(mat.tokens, context)}" if context.emoji else f" has {_tokens(mat.tokens, context)}"
    return Text(Bold(context.who(seat)), heading + ready + "".join(f"\n{row}" for row in rows))


def _piles(mat: Mat, hand: int) -> str:
    return f"Hand {hand}, pile {mat.pile}, junkyard {mat.junked}"


def _hand(view: View, own: Own, context: RenderContext) -> list[Block]:
    if own.task in {"answer", "retry"}:
        return [Text(Bold(maths(question(view.my_fighter), context)), " What is your robot's power?")]
    bench = own.bench
    robots = _robots(bench.stations, bench.recharging, bench.free_station, context)
    cards = [
        _card(card, TITLES[card] + (f": {CARDS[card].help}" if CARDS[card].help else ""), context)
        for card in bench.hand
    ]
    whose = f"{context.names[own.seat]}'s" if context.shared else "Your"
    return [
        _score_line(view, context),
        *_rivals(view, own, context),
        _section(f"{whose} hand", cards or ["No cards left."]),
        _section(f"{whose} stations", robots),
        Note(_piles(view.mats[own.seat], len(bench.hand))),
        Text(maths(_advice(own), context)),
    ]


def _rivals(view: View, own: Own, context: RenderContext) -> list[Block]:
    rows = []
    for seat, mat in enumerate(view.mats):
        robots = [_robot(robot, context) for robot in mat.stations if robot.complete]
        if robots and seat != own.seat:
            rows += [context.who(seat), *robots]
    return [_section("Rivals' robots", rows)] if rows and own.task == "build" else []


def _advice(own: Own) -> str:
    bench = own.bench
    if own.task == "roll":
        return "Roll for your robot."
    if own.task == "swap":
        return "Which order gives more power with your roll?"
    if own.task == "wait":
        return "Nothing to do just now." if own.sending is None else f"Robot {own.sending + 1} is on its way!"
    if bench.fitting:
        return f"Which part will {TITLES[bench.fitting]} replace?"
    if not bench.plays():
        return "Check the order, then press Ready." if bench.swappable() else "Now press Ready."
    return f"Play up to {count(bench.plays_left, 'more card' if bench.played else 'card')}, then press Ready."
