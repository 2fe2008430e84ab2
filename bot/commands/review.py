"""Going over a quiz afterwards, and `/grades key`, with which a teacher opens the answers early."""

from collections.abc import Sequence
from dataclasses import replace

from adapters.chat import Reply
from bot.commands.finding import pressed_table, table_here
from bot.records import attempts, groups, marks
from bot.records.drawing import context_of
from bot.records.kinds import LIVE
from bot.records.places import notify, space_of
from bot.records.tables import materials_of
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.classroom.attempt import Attempt, attempt_id
from engine.classroom.gradebook import Line
from engine.classroom.lesson import Lesson
from engine.compat.wrappers import control
from engine.group import Group
from engine.moves import Seat
from engine.refusals import IllegalMove
from engine.screen import MAX_LABEL, MAX_MENU_OPTIONS, Button, Control, Menu, MenuOption, shorten
from engine.table.model import Table
from engine.tournament.model import Tournament
from engine.words import date_of

command = Section()

NOT_YET = "The answers are shown once everybody has finished. Try again then."


@command("table review")
async def review(call: Call) -> Reply:
    call.target = (
        call.target if call.aimed(0) else (call.arg("value"),)
    )  # a list names the table by its value
    draft = call.draft
    table = await pressed_table(call)
    seat = await _own_seat(call, table)
    if seat is None or table.state is None:
        raise IllegalMove("Only those who played this game can review it.")
    if not await _key_is_open(call, table, seat):
        raise IllegalMove(NOT_YET)
    materials = await materials_of(draft, table)
    guest = table.players[seat].kind == "guest"
    sitter = table.players[seat].person if guest else call.person.id
    given = {
        line.mark.index: line.mark.given
        for line in await marks.of_person(draft, sitter, table.group or table.id)
        if line.mark.table == table.id and line.mark.index is not None and line.mark.given is not None
    }
    shut = await attempts.shut_questions(draft, materials.bank) if materials.bank else frozenset()
    materials = replace(materials, given=given, shut=shut)
    blocks = table.rules.review(table.state, seat, materials, await context_of(draft, table))
    if not blocks:
        raise IllegalMove("You had no questions in that game, so there are no answers to see.")
    return call.paged((), blocks, call.aimed(1), control("table review", table.id))


async def _own_seat(call: Call, table: Table) -> Seat | None:
    """Give the seat that the caller had, even under a record since merged, or else one that they pressed for."""
    merged = (await space_of(call.draft)).merged
    own = [
        seat
        for seat, player in enumerate(table.players)
        if merged.get(player.person, player.person) == call.person.id
    ]
    return next(iter(own + table.seats_of(call.person.id)), None)


async def _key_is_open(call: Call, table: Table, seat: Seat) -> bool:
    attempt = await call.draft.get(Attempt, attempt_id(table.id, table.players[seat].person))
    if attempt is None:
        return not (table.live or table.sealed)
    return attempt.key_open and seat not in table.prompts


async def review_controls(call: Call, found: Sequence[Line]) -> list[Control]:
    """Offer the review of the caller's latest quiz as a button, and of earlier ones as a list."""
    latest = {line.mark.table: line.at for line in found}
    latest |= {attempt.table: attempt.at for attempt in await call.draft.find(Attempt, call.person.id)}
    newest_first = sorted(latest, key=lambda id_: -latest[id_])
    offers = []
    for table in (await call.draft.get_all(Table, newest_first[: 4 * MAX_MENU_OPTIONS])).values():
        seat = await _own_seat(call, table)
        if table.rules.has("review") and seat is not None and await _key_is_open(call, table, seat):
            bank = getattr(table.options, "bank", table.rules.title)
            offers.append(MenuOption(table.id, shorten(f"{date_of(latest[table.id])} {bank}", MAX_LABEL)))
    if not offers:
        return []
    controls: list[Control] = [Button(control("table review", offers[0].value), "Review answers")]
    if earlier := offers[1 : 1 + MAX_MENU_OPTIONS]:
        controls.append(Menu(control("table review", ""), "Review an earlier quiz", tuple(earlier)))
    return controls


@command("grades key", "Show the answers of the quiz here to pupils as they finish it", access="teacher")
async def open_key(call: Call) -> Reply:
    draft = call.draft
    quiz = await _quiz_with_shut_key(call)
    if isinstance(quiz, Table):
        await attempts.open_key(draft, [quiz])
    else:
        await attempts.open_key(draft, await groups.tables_of(draft, quiz))
    notify(
        draft,
        quiz.channel,
        None,
        "The answers are open. You can see them once you have finished your own questions.",
        buttons=((control("grades mine"), "My answers"),),
    )
    return call.private("The answers are open to every pupil who has finished, and to the rest as they do.")


async def _quiz_with_shut_key(call: Call) -> Table | Group:
    """Give the quiz that was pressed, or the one in this thread, or else the channel's newest."""
    draft = call.draft
    live: list[Table | Group] = [
        *(table for table in await draft.find(Table, LIVE) if not table.group),
        *await draft.find(Lesson, LIVE),
        *await draft.find(Tournament, LIVE),
    ]
    here = await table_here(call) if call.place.thread else None
    named = call.aimed(0) or (here and (here.group or here.id))
    for quiz in sorted(live, key=lambda one: -one.opened):
        meant = quiz.id == named if named else quiz.channel == call.place.channel
        if meant and await attempts.has_shut_key(draft, quiz.id):
            return quiz
    raise IllegalMove(
        "No quiz here is keeping its answers shut. They open by themselves when a quiz is over."
    )
