"""From `/roll evens` or `/answer Paris` to a move at the table that it is meant for."""

from collections.abc import Sequence

from adapters.chat import Reply
from bot.routing.call import Call
from bot.routing.router import too_long
from bot.tables import service, turns
from bot.tables.drawing import context_of, hand_context_of, hand_of, title_for
from bot.tables.finding import is_in_mind, show, table_here, tables_to_play
from bot.tables.materials import materials_of
from engine import answer_pad
from engine.messages import msg
from engine.moves import Action, Choice, Prompt, Seat
from engine.refusals import IllegalMove
from engine.screen import MAX_BUTTONS, Button, say
from engine.table import board, routes
from engine.table.choosing import Undecided, choose
from engine.table.model import Table
from engine.table.offers import host_choices, seat_choices

MOST_ANSWER = 300
MOVED_ON = msg("The game moved on just before that reached me, so it did not count.")

_NOTHING_TO_DO = {
    "answer": msg("There is nothing to answer just now."),
    "move": msg("There is nothing to move just now."),
    "nominate": msg("There is nothing to nominate just now."),
    "roll": msg("There is nothing to roll just now."),
}


async def candidates(call: Call) -> list[Table]:
    """List the caller's tables, or else the one going on here."""
    if tables := await tables_to_play(call):
        return tables
    here = await table_here(call)
    return [here] if here and here.live else []


def waiting_for_caller(call: Call, tables: Sequence[Table]) -> list[tuple[Table, Seat]]:
    """List those of the tables that are waiting for the caller, each with the seat."""
    seats = ((table, turns.awaited_seat(call, table)) for table in tables)
    return [(table, seat) for table, seat in seats if seat is not None]


def may_take_answer(call: Call, table: Table) -> bool:
    """Say whether an `/answer` could be for a table, even if it is too late. A slow game is seldom in mind."""
    traits = table.rules.traits
    if not table.is_slow or is_in_mind(call, table):
        return traits.uses_bank or turns.awaited_seat(call, table) is not None
    seat = turns.awaited_seat(call, table)
    if seat is None or traits.self_paced:
        return False
    return traits.uses_bank or bool(table.prompts[seat].text)


async def choices_at(call: Call, table: Table, seat: Seat) -> Sequence[Choice]:
    """List a seat's moves, best first. On an answer pad that is Done, although its button comes last."""
    choices = seat_choices(table, seat, await materials_of(call.uow, table))
    return sorted(choices, key=lambda choice: choice.key != answer_pad.DONE)


async def hosting(call: Call, tables: Sequence[Table]) -> tuple[Table, Sequence[Choice]] | None:
    """Give the first of the tables at which the caller has moves as its host or a teacher, with those moves."""
    for table in tables:
        if table.rules.traits.hosted and (table.host == call.person.id or await call.is_teacher()):
            choices = host_choices(table, await materials_of(call.uow, table))
            if choices:
                return table, choices
    return None


async def move_at(call: Call, tables: Sequence[Table], verb: str, typed: str) -> Reply:
    """Make a typed move at whichever of the tables it is for."""
    if verb == "answer" and typed and len(tables) == 1:
        tables = [await turns.join_by_answering(call, tables[0])]
    waiting = waiting_for_caller(call, tables)
    if verb == "move" and (hosted := await hosting(call, tables)):
        table, choices = hosted
        # A host who has a seat as well means one of the host's moves only if they name it.
        if not waiting or any(choice.key == typed.casefold() for choice in choices):
            return await _host_move(call, table, choices, typed)
    if not waiting:
        return await turns.not_now(call, tables[0])
    if len(waiting) > 1:
        fits = [await _fit(call, table, seat, verb, typed) for table, seat in waiting]
        waiting = [one for one, fit in zip(waiting, fits, strict=True) if fit == max(fits)]
    if len(waiting) > 1:
        offers = [
            Button(routes.HAND(table.id), await _label(call, table)) for table, _ in waiting[:MAX_BUTTONS]
        ]
        return Reply(
            say(msg("More than one game is waiting for you. Which one do you mean?"), *offers), ok=False
        )
    table, seat = waiting[0]
    is_first_try = "asked" not in call.earlier
    # Only a guest is known by their seat, since a latecomer who lost a race for one is given the next.
    guest = seat if table.players[seat].kind == "guest" else None
    if _has_moved_on(call, f"{table.id}:{table.prompts[seat].id}:{guest}"):
        return call.private(await hand_of(call.uow, table, seat, MOVED_ON), ok=False)
    if is_first_try and table.rules.traits.in_step:
        # Without a queue, a crowd's answers would each be worked out, lose the race and run again.
        call.uow.queue_for(table)
    try:
        action = await read_move(call, table, seat, verb, typed)
    except Undecided as undecided:
        return call.private(await hand_of(call.uow, table, seat, str(undecided)), ok=undecided.asked)
    return await turns.take_turn(call, table, seat, action, quietly=verb == "answer")


async def _label(call: Call, table: Table) -> str:
    if table.is_slow:  # of which somebody may have several of one game
        return await title_for(call.uow, table, call.person.id)
    return board.title(table)


def _has_moved_on(call: Call, asked: str) -> bool:
    """Typed words name no prompt, so those that lost a race and are run again must not land on the next one."""
    return call.earlier.setdefault("asked", asked) != asked


async def _host_move(call: Call, table: Table, choices: Sequence[Choice], typed: str) -> Reply:
    if not typed:
        return await show(call, table)  # which has the host's buttons
    if _has_moved_on(call, f"{table.id}:{table.host_moves}"):
        raise IllegalMove(MOVED_ON)
    action = choose(
        "move", typed, Prompt(), choices, await context_of(call.uow, table), await call.language()
    )
    assert action, "a move is either found by its name or refused"
    return await show(call, await service.host_move(call.uow, await call.actor(), table, action.key))


async def _fit(call: Call, table: Table, seat: Seat, verb: str, typed: str) -> int:
    """Score what was typed: 2 if it is a move at this table, 1 if only its verb is, and otherwise 0."""
    choices = await choices_at(call, table, seat)
    try:
        action = choose(
            verb,
            typed,
            table.prompts[seat],
            choices,
            await context_of(call.uow, table),
            await call.language(),
        )
    except Undecided:
        return 1
    return 2 if action else 0


async def read_move(call: Call, table: Table, seat: Seat, verb: str, typed: str) -> Action:
    """Raises Undecided, with the game's own explanation if it has one."""
    if len(typed) > MOST_ANSWER:
        raise too_long(MOST_ANSWER)
    choices = await choices_at(call, table, seat)
    context = await hand_context_of(call.uow, table, seat)
    try:
        action = choose(verb, typed, table.prompts[seat], choices, context, await call.language())
    except Undecided as undecided:
        explanation = await _explain(call, table, seat, verb) if typed else ""
        raise Undecided(explanation or str(undecided), asked=not typed) from None
    if action is None:
        raise Undecided(await _explain(call, table, seat, verb) or _NOTHING_TO_DO[verb])
    return action


async def _explain(call: Call, table: Table, seat: Seat, verb: str) -> str:
    game = table.rules
    return game.explain(game.view(table.state, seat, await materials_of(call.uow, table)), verb)
