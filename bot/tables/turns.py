"""Taking a turn: whose seat it is, what to say when it is not, and who sees the reply."""

from dataclasses import replace

from adapters.chat import Reply
from bot.routing.call import Call
from bot.tables import changes, service
from bot.tables.drawing import board_of, context_of, hand_of
from bot.tables.finding import about, is_here, show
from bot.tables.hooks import group_kind_of
from engine.messages import msg, sentences
from engine.moves import Action, Answer, Prompt, Seat, Where
from engine.refusals import Forbidden, IllegalMove
from engine.screen import Button, Screen, say
from engine.table import clocks, routes, seats
from engine.table.board import whose_turn
from engine.table.model import Table
from engine.table.update import NOT_PLAYING, TableUpdate
from engine.words import shown

WELCOME_BACK = msg("Welcome back! You have your seat again.")


def awaited_seat(call: Call, table: Table, prompt_id: str = "", named: Seat | None = None) -> Seat | None:
    """Give the seat that the caller can act for now, which must match whatever a pressed control names."""
    if table.status != "playing" and table.paused_by != "absence":
        return None
    prompts = table.prompts
    mine = table.seats_of(call.person.id)
    fitting = [seat for seat in prompts if seat in mine and prompt_id in ("", prompts[seat].id)]
    if named is not None:
        fitting = [seat for seat in fitting if seat == named]
    elif prompt_id:
        # A button that names no seat is for people's own, so that a double click cannot answer for a guest too.
        fitting = [seat for seat in fitting if table.players[seat].kind == "person"]
    return min(fitting, key=lambda seat: prompts[seat].optional, default=None)


async def join_by_answering(call: Call, table: Table) -> Table:
    """Seat a latecomer who answers an open question that the whole class has, since that is asking to join."""
    if not (table.rules.traits.in_step and table.status == "playing" and table.prompts) or table.shared:
        return table
    if call.person.id == table.host or table.seat_of(call.person.id) is not None:
        return table
    actor = await call.actor()
    return table if actor.is_teacher else await service.join(call.uow, actor, table)


async def take_turn(
    call: Call, table: Table, seat: Seat, action: Action | None, *, quietly: bool = False
) -> Reply:
    """Make a move, or with no action pass, and answer with the board or the player's hand.

    `quietly` is for a typed answer, since a public reply to a command would show everybody what was typed.
    """
    prompt = table.prompts[seat]

    def act(update: TableUpdate) -> None:
        seats.come_back(update, call.person.id)
        if action is None:
            clocks.time_out(update, seat)
        else:
            update.move(seat, action)

    update = await changes.move(call.uow, table, seat, act)
    is_part_answer = update.table.moves == table.moves
    table = update.table
    if table.shared and not quietly:
        return await show(call, table)
    disputable = _disputable(update, seat, prompt)
    appealable = disputable is not None and disputable.appealable
    following = table.prompts.get(seat)
    needs_hand = prompt.where is not Where.BOARD or (following is not None and following.where is Where.HAND)
    is_at_the_board = call.request.message if call.request.press else is_here(call, table)
    if is_at_the_board and not (quietly or appealable or needs_hand or is_part_answer):
        return await show(call, table)
    hand = await hand_of(call.uow, table, _next_seat(call, table, seat), _echo(table, action))
    if disputable:
        # Translators: Query is a button that asks a teacher to check the answer to a question with options.
        label = msg("Appeal") if appealable else msg("Query")
        appeal = Button(routes.APPEAL(table.id, disputable.index or 0, seat), label, tone="minor")
        hand = replace(hand, controls=(*hand.controls, appeal))
    return _hand_reply(call, table, hand)


def _echo(table: Table, action: Action | None) -> str:
    """Repeat a typed answer that can still be changed, so that its pupil can see a slip of the finger."""
    if action and action.text and table.rules.traits.in_step and not table.shared:
        return msg("You typed {answer}.", answer=shown(action.text))
    return ""


def _disputable(update: TableUpdate, seat: Seat, prompt: Prompt) -> Answer | None:
    if update.table.rules.traits.in_step:
        return None  # its teacher rules on the spot
    # While others may still answer, an Appeal button would give the verdict away.
    if prompt.optional and any(other.id == prompt.id for other in update.table.prompts.values()):
        return None
    return next((answer for answer in update.answers if answer.seat == seat and answer.disputable), None)


def _next_seat(call: Call, table: Table, last: Seat) -> Seat:
    """Give the seat whose hand follows a move: the same one, unless a guest of the caller's is now asked."""
    if last in table.prompts:
        return last
    awaited = awaited_seat(call, table)
    return last if awaited is None else awaited


def shown_seat(call: Call, table: Table) -> Seat:
    """Give the seat whose view the caller wants: the one that is asked, or else their first."""
    awaited = awaited_seat(call, table)
    return table.seats_of(call.person.id)[0] if awaited is None else awaited


def _hand_reply(call: Call, table: Table, hand: Screen, *, ok: bool = True) -> Reply:
    """Answer with a hand. That of a finished match names a winner, whom the organiser can still change."""
    reply = call.private(hand, ok=ok)
    if table.match and not table.live:
        return replace(reply, again=routes.HAND(table.id))
    return reply


async def own_hand(call: Call, table: Table) -> Reply:
    """Show the caller's private view, taking their seat back from a stand-in."""
    if table.state is None:
        return call.private(await board_of(call.uow, table))
    if not table.seats_of(call.person.id):
        return await _outsider(call, table)
    table, preface = await _come_back(call, table)
    return _hand_reply(call, table, await hand_of(call.uow, table, shown_seat(call, table), preface))


async def not_now(call: Call, table: Table) -> Reply:
    """Answer a move that cannot be made: say whose turn it is, or how to join."""
    mine = table.seats_of(call.person.id)
    if not mine and table.live:
        return await _outsider(call, table)
    table, preface = await _come_back(call, table)
    if preface:
        return call.private(await hand_of(call.uow, table, mine[0], preface))
    is_awaited = awaited_seat(call, table) is not None
    reason = await _why_not(call, table, is_awaited=is_awaited)
    pressed_an_old_hand = call.request.press and call.request.message is None
    # In a game that is in step, a hand tells how the last question went.
    has_news = pressed_an_old_hand or table.rules.traits.in_step
    if mine and table.state is not None and (is_awaited or has_news):
        hand = await hand_of(call.uow, table, shown_seat(call, table), reason)
        return _hand_reply(call, table, hand, ok=False)
    raise IllegalMove(reason)


async def _why_not(call: Call, table: Table, *, is_awaited: bool) -> str:
    if table.paused_by == "host":
        return msg("The host has paused this game.")
    if table.paused_by == "teacher":
        return msg("The teacher has paused this game.")
    if table.group and not table.live:
        return group_kind_of(call.uow, table).words.game_is_over
    if table.status != "playing":
        return NOT_PLAYING[table.status]
    if is_awaited and table.rules.traits.in_step:
        return msg("That was for an earlier question, so it did not count.")
    if is_awaited:
        return msg("That button is from earlier. Here are your moves now.")
    if table.rules.traits.in_step:
        return msg("That question has closed, so that did not count.")
    return sentences(msg("Not yet!"), whose_turn(table, await context_of(call.uow, table)))


async def _come_back(call: Call, table: Table) -> tuple[Table, str]:
    was_away = any(table.players[seat].away for seat in table.seats_of(call.person.id))
    if not was_away or not table.live or table.paused_by == "teacher":
        return table, ""
    update = await changes.change(call.uow, table, seats.come_back, call.person.id)
    return update.table, WELCOME_BACK


async def _outsider(call: Call, table: Table) -> Reply:
    if not table.live:
        raise IllegalMove(NOT_PLAYING["over"])
    if table.shared:
        raise Forbidden(msg("This game is played on a shared screen, so only its host presses the buttons."))
    if table.challenge:
        raise Forbidden(msg("You are not in this game. Type /challenge to start one of your own."))
    if table.group:
        advice = msg(
            "This is not your table. Type /hand to see your own, or {command} if you have none.",
            command=group_kind_of(call.uow, table).join_command,
        )
        raise Forbidden(advice)
    advice = msg("You are not in this game. Press Join, or type /play to start your own.")
    if table.status == "playing":
        advice = sentences(whose_turn(table, await context_of(call.uow, table)), advice)
    join = Button(routes.JOIN(table.id), msg("Join"), tone="primary")
    return Reply(about(table, say(advice, join)), ok=False)
