"""Taking a turn: whose seat it is, what to say when it is not, and who sees the reply."""

from dataclasses import replace

from adapters.chat import Reply
from bot.commands.finding import is_here, show
from bot.records import tables
from bot.records.drawing import board_of, context_of, hand_of
from bot.routing.call import Call
from engine.compat.wrappers import control
from engine.moves import Action, Seat, Where
from engine.refusals import IllegalMove
from engine.screen import Button, Screen, say
from engine.table import clocks, seats
from engine.table.board import whose_turn
from engine.table.model import Table
from engine.table.update import NOT_PLAYING, TableUpdate

WELCOME_BACK = "Welcome back! You have your seat again."


def awaited_seat(call: Call, table: Table, prompt_id: str = "", named: str = "") -> Seat | None:
    """Give the seat that the caller can act for now, which must match whatever a pressed control names."""
    if table.status != "playing" and table.paused_by != "absence":
        return None
    mine = table.seats_of(call.person.id)
    fitting = [
        (prompt.optional, seat)
        for seat, prompt in table.prompts.items()
        if seat in mine and prompt_id in ("", prompt.id) and named in ("", str(seat))
        # A button that names no seat is for people's own, so that a double click cannot answer for a guest too.
        if named or not prompt_id or table.players[seat].kind == "person"
    ]
    return min(fitting, key=lambda fit: fit[0])[1] if fitting else None


async def take_turn(
    call: Call, table: Table, seat: Seat, action: Action | None, *, quietly: bool = False
) -> Reply:
    """Make a move, or with no action pass, and answer with the board or the player's hand."""
    prompt = table.prompts[seat]

    def act(update: TableUpdate) -> None:
        seats.come_back(update, call.person.id)
        if action is None:
            clocks.time_out(update, seat)
        else:
            update.move(seat, action)

    update = await tables.change(call.draft, table, act)
    table = update.table
    if table.shared and not quietly:
        return await show(call, table)
    prompts = table.prompts
    # While others may still answer, an Appeal button would give the verdict away.
    still_open = prompt.optional and any(other.id == prompt.id for other in prompts.values())
    appealable = [] if still_open else [a for a in update.answers if a.seat == seat and a.appealable]
    following = prompts.get(seat)
    private = (
        quietly
        or appealable
        or prompt.where is not Where.BOARD
        or (following and following.where is Where.HAND)
    )
    on_board = call.request.message if call.request.press else is_here(call, table)
    if on_board and not private:
        return await show(call, table)
    screen = await hand_of(call.draft, table, _next_seat(call, table, seat))
    appeals = (
        Button(control("appeal", table.id, a.index or 0, seat), "Appeal", tone="minor")
        for a in appealable[:1]
    )
    return _hand_reply(call, table, Screen(screen.blocks, (*screen.controls, *appeals)))


def _hand_reply(call: Call, table: Table, hand: Screen, *, ok: bool = True) -> Reply:
    """Answer with a hand. That of a finished match names a winner, whom the organiser can still change."""
    again = control("hand", table.id) if table.match and not table.live else ""
    return replace(call.private(hand, ok=ok), again=again)


def _next_seat(call: Call, table: Table, last: Seat) -> Seat:
    awaited = awaited_seat(call, table)
    return last if awaited is None or last in table.prompts else awaited


async def own_hand(call: Call, table: Table) -> Reply:
    """Show the caller's private view, taking their seat back from a stand-in."""
    mine = table.seats_of(call.person.id)
    if table.state is None:
        return call.private(await board_of(call.draft, table))
    if not mine:
        return await _outsider(call, table)
    table, preface = await _come_back(call, table)
    awaited = awaited_seat(call, table)
    hand = await hand_of(call.draft, table, mine[0] if awaited is None else awaited, preface)
    return _hand_reply(call, table, hand)


async def not_now(call: Call, table: Table) -> Reply:
    """Answer a move that cannot be made: say whose turn it is, or how to join."""
    mine = table.seats_of(call.person.id)
    if not mine and table.live:
        return await _outsider(call, table)
    table, preface = await _come_back(call, table)
    if preface:
        return call.private(await hand_of(call.draft, table, mine[0], preface))
    awaited = awaited_seat(call, table)
    if table.paused_by == "teacher":
        reason = "The teacher has paused this game."
    elif table.match and not table.live:
        reason = "That match is over. Type /tournament play to see what comes next."
    elif table.group and not table.live:
        reason = "That game is over. Type /class table to see where you are."
    elif table.status != "playing":
        reason = NOT_PLAYING[table.status]
    elif awaited is not None:
        reason = "That button is from earlier. Here are your moves now."
    else:
        reason = f"Not yet! {whose_turn(table, await context_of(call.draft, table))}"
    stale_hand = call.request.press and call.request.message is None
    if mine and table.state is not None and (awaited is not None or stale_hand):
        hand = await hand_of(call.draft, table, mine[0] if awaited is None else awaited, reason)
        return _hand_reply(call, table, hand, ok=False)
    raise IllegalMove(reason)


async def _come_back(call: Call, table: Table) -> tuple[Table, str]:
    away = any(table.players[seat].away for seat in table.seats_of(call.person.id))
    if not away or not table.live or table.paused_by == "teacher":
        return table, ""
    return (await tables.change(call.draft, table, seats.come_back, call.person.id)).table, WELCOME_BACK


async def _outsider(call: Call, table: Table) -> Reply:
    if not table.live:
        raise IllegalMove(NOT_PLAYING["over"])
    if table.shared:
        raise IllegalMove("This game is played on a shared screen, so only its host presses the buttons.")
    if table.group:
        how = f"/{tables.group_type(table).word} join"
        raise IllegalMove(f"This is not your table. Type /hand to see your own, or {how} if you have none.")
    join = Button(control("table join", table.id), "Join", tone="primary")
    turn = f"{whose_turn(table, await context_of(call.draft, table))} " if table.status == "playing" else ""
    return Reply(
        say(f"{turn}You are not in this game. Press Join, or type /play to start your own.", join), ok=False
    )
