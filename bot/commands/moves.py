"""Making a move, typed or pressed, and seeing the board or your hand."""

from collections.abc import Sequence

from adapters.chat import Parameter, Reply, Suggestion
from bot.commands import turns
from bot.commands.finding import meant_table, no_game, pressed_table, show, table_here, tables_to_play
from bot.records.drawing import board_of, context_of, hand_of
from bot.records.tables import materials_of
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.chance import Chance
from engine.compat.wrappers import control
from engine.dice import looks_like_dice, read_dice
from engine.moves import Action, Seat
from engine.person import short_name
from engine.refusals import IllegalMove
from engine.screen import MAX_BUTTONS, Bold, Button, Field, Form, Screen, Text, say
from engine.table import board, buttons
from engine.table.choosing import Undecided, choose, label
from engine.table.model import Table

command = Section()

MOST_ANSWER = 300
MOVED_ON = "The game moved on just before that reached me, so it did not count."


@command(
    "roll",
    "Roll for your game, or roll plain dice",
    Parameter("dice", "odds or evens, or dice such as 2d6+1"),
)
async def roll(call: Call) -> Reply:
    typed = call.arg("dice")
    if not looks_like_dice(typed):
        if tables := await _candidates(call):
            return await _move_at(call, tables, "roll", typed)
        if typed:
            raise IllegalMove(f"{await no_game(call)} For plain dice, type /roll or /roll 2d6+1.")
    dice = read_dice(typed)
    working, total = dice.roll(Chance(call.draft.luck.id(), script=call.draft.dice))
    context = await call.context()
    words = context.icon("🎲", f"{short_name(call.person.name)} rolled {dice}: {working and working + ' = '}")
    return Reply(Screen((Text(words, Bold(str(total))),)), "channel")


async def _calls(_: Call) -> Sequence[Suggestion]:
    return [Suggestion("odds", "odds"), Suggestion("evens", "evens")]


@command("nominate", "Call your next roll", Parameter("call", "odds or evens", completes=True), call=_calls)
async def nominate(call: Call) -> Reply:
    return await _typed_move(call, "nominate", call.arg("call"))


async def _moves(call: Call) -> Sequence[Suggestion]:
    waiting = _waiting(call, await tables_to_play(call))
    if not waiting:
        return []
    table, seat = waiting[0]
    view = table.rules.view(table.state, seat, await materials_of(call.draft, table))
    context = await context_of(call.draft, table)
    return [Suggestion(choice.key, label(choice, context)) for choice in table.rules.choices(view)]


@command(
    "move",
    "Make any move, or see your moves",
    Parameter("choice", "Your move", completes=True),
    choice=_moves,
)
async def move(call: Call) -> Reply:
    return await (_pressed_move(call) if call.target else _typed_move(call, "move", call.arg("choice")))


@command("answer", "Answer your question, privately", Parameter("text", "A letter, some words or a number"))
async def answer(call: Call) -> Reply:
    return await _typed_move(call, "answer", call.arg("text"))


@command("hand", "See your cards, character or question, privately")
async def hand(call: Call) -> Reply:
    waiting = [] if call.target else _waiting(call, await tables_to_play(call))
    return await turns.own_hand(call, waiting[0][0] if waiting else await meant_table(call))


@command("board", "Show the board again")
async def board_again(call: Call) -> Reply:
    table = await meant_table(call)
    playing = table.seats_of(call.person.id) or call.person.id == table.host
    if playing or not table.live or await call.is_teacher():
        return await show(call, table)
    # An onlooker may look, but not move the players' board.
    return call.private(await board_of(call.draft, table))


async def _candidates(call: Call) -> list[Table]:
    """List the caller's tables, or else the one going on here."""
    if tables := await tables_to_play(call):
        return tables
    here = await table_here(call)
    return [here] if here and here.live else []


def _waiting(call: Call, tables: Sequence[Table]) -> list[tuple[Table, Seat]]:
    """List those of the tables that are waiting for the caller, each with the seat."""
    seats = ((table, turns.awaited_seat(call, table)) for table in tables)
    return [(table, seat) for table, seat in seats if seat is not None]


async def _typed_move(call: Call, verb: str, typed: str) -> Reply:
    if tables := await _candidates(call):
        return await _move_at(call, tables, verb, typed)
    raise await no_game(call)


async def _move_at(call: Call, tables: Sequence[Table], verb: str, typed: str) -> Reply:
    """Make a typed move at whichever of the tables it is for."""
    waiting = _waiting(call, tables)
    if not waiting:
        return await turns.not_now(call, tables[0])
    if len(waiting) > 1:
        fits = [await _fit(call, table, seat, verb, typed) for table, seat in waiting]
        waiting = [one for one, fit in zip(waiting, fits, strict=True) if fit == max(fits)]
    if len(waiting) > 1:
        offers = (Button(control("hand", table.id), board.title(table)) for table, _ in waiting[:MAX_BUTTONS])
        return Reply(say("More than one game is waiting for you. Which one do you mean?", *offers), ok=False)
    table, seat = waiting[0]
    # Typed words name no prompt, so an answer that lost a race must not land on the next question.
    asked = f"{table.id}:{table.prompts[seat].id}:{seat}"
    if call.earlier.setdefault("asked", asked) != asked:
        return call.private(await hand_of(call.draft, table, seat, MOVED_ON), ok=False)
    try:
        action = await _read(call, table, seat, verb, typed)
    except Undecided as undecided:
        return call.private(await hand_of(call.draft, table, seat, str(undecided)), ok=undecided.asked)
    return await turns.take_turn(call, table, seat, action, quietly=verb == "answer")


async def _fit(call: Call, table: Table, seat: Seat, verb: str, typed: str) -> int:
    """Score what was typed: 2 if it is a move at this table, 1 if only its verb is, and otherwise 0."""
    choices = table.rules.choices(table.rules.view(table.state, seat, await materials_of(call.draft, table)))
    context = await context_of(call.draft, table)
    try:
        return 2 if choose(verb, typed, table.prompts[seat], choices, context) else 0
    except Undecided:
        return 1


async def _read(call: Call, table: Table, seat: Seat, verb: str, typed: str) -> Action:
    game, prompt = table.rules, table.prompts[seat]
    if len(typed) > MOST_ANSWER:
        raise IllegalMove(f"That is too long. Keep it under {MOST_ANSWER} characters.")
    view = game.view(table.state, seat, await materials_of(call.draft, table))
    try:
        action = choose(verb, typed, prompt, game.choices(view), await context_of(call.draft, table))
    except Undecided as undecided:
        raise Undecided((typed and game.explain(view, verb)) or str(undecided), asked=not typed) from None
    if action is None:
        raise Undecided(game.explain(view, verb) or f"There is nothing to {verb} just now.")
    return action


async def _pressed_move(call: Call) -> Reply:
    table = await pressed_table(call)
    prompt_id, named_seat, key = call.aimed(1), call.aimed(2), call.aimed(3)
    seat = turns.awaited_seat(call, table, prompt_id, named_seat)
    if seat is None:
        return await turns.not_now(call, table)
    prompt = table.prompts[seat]
    if key == buttons.PASS and prompt.optional:
        return await turns.take_turn(call, table, seat, None)
    if key != buttons.TYPE:
        chosen = call.arg("value") if key == buttons.PICK else key
        return await turns.take_turn(call, table, seat, Action(chosen))
    if typed := (call.arg("answer") or call.arg("value")).strip():
        return await turns.take_turn(call, table, seat, await _read(call, table, seat, "answer", typed))
    field = Field("answer", "Your answer", max_length=MOST_ANSWER)
    return call.form(Form(call.request.press, "Answer", (field,), prompt.text))
