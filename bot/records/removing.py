"""Taking somebody out of whatever is going on, which carries on without them."""

from collections.abc import Callable

from bot.records import groups, tables
from bot.records.documents import Spot
from bot.records.draft import Draft
from bot.records.kinds import LIVE
from bot.records.places import going_on, redraw
from engine.classroom.lesson import Lesson
from engine.group import Group
from engine.person import Person
from engine.table import seats
from engine.table.model import Table
from engine.tournament import rounds
from engine.tournament.model import Tournament


def without(people: tuple[str, ...], person: str) -> tuple[str, ...]:
    return tuple(other for other in people if other != person)


async def take_out(
    draft: Draft, person: str, where: Callable[[Table | Group], bool] = lambda _: True
) -> None:
    """Take somebody out of every unfinished table, class and tournament, or those that `where` picks."""
    for table in filter(where, await draft.find(Table, person)):
        await tables.change(draft, table, seats.leave, person)
    for lesson in filter(where, await draft.find(Lesson, LIVE)):
        if person in lesson.members:
            groups.keep(draft, lesson.but(members=without(lesson.members, person)))
    for tournament in filter(where, await draft.find(Tournament, LIVE)):
        if person in tournament.members and tournament.status == "open":
            groups.keep(draft, tournament.but(members=without(tournament.members, person)))
        elif person in tournament.members:
            groups.keep(draft, rounds.drop(tournament, [person]))


async def remove(draft: Draft, person: Person) -> None:
    """Do a teacher's removal: out of everything, barred from their class, and named on no board."""
    classes = [lesson.id for lesson in await draft.find(Lesson, LIVE) if person.id in lesson.members]
    await take_out(draft, person.id)
    for lesson in (await draft.get_all(Lesson, classes)).values():
        groups.keep(draft, lesson.but(removed=(*lesson.removed, person.id)))
    draft.save(person.but(removed=True))
    await _redraw_boards_of(draft, person.id)


async def _redraw_boards_of(draft: Draft, person: str) -> None:
    """Redraw the boards that name somebody, among those that are going on or are the latest in their place."""
    spots = await draft.find(Spot)
    showing = [
        *await going_on(draft),
        *(await draft.get_all(Table, (spot.table for spot in spots))).values(),
        *(await draft.get_all(Lesson, (spot.lesson for spot in spots))).values(),
        *(await draft.get_all(Tournament, (spot.tournament for spot in spots))).values(),
    ]
    for one in showing:
        if person in people_in(one):
            redraw(draft, one.id)
            if isinstance(one, Table) and one.group:
                redraw(draft, one.group)


def people_in(one: Table | Group) -> set[str]:
    if isinstance(one, Table):
        return {one.host, *(player.person for player in one.players)}
    return {one.owner, *one.members}
