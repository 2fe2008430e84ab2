"""Taking somebody out of whatever is going on, and erasing people.

Finished games keep a person's id, which means nothing once the person is gone.
"""

from collections.abc import Callable, Sequence

from bot.delivery.subjects import redraw
from bot.people.hooks import BAR, ERASE, LEAVE
from bot.people.models import Account
from bot.people.service import known_teachers
from bot.spaces import erasing
from bot.spaces.housekeeping import Retention
from bot.spaces.models import Occupancy, PlatformValue
from bot.spaces.service import Activity, going_on, occupants, people_in, space_of
from bot.store.documents import day_of
from bot.store.unit_of_work import UnitOfWork
from engine.ids import PersonId
from engine.person import Person
from engine.table.model import Table

GIVEN_DAYS = 400  # the least that an absent person keeps what a teacher gave them, so it outlasts a holiday


async def take_out(
    uow: UnitOfWork, person: PersonId, where: Callable[[Activity], bool] = lambda _: True
) -> None:
    """Take somebody out of every unfinished table, class and tournament, or those that `where` picks."""
    for leave in uow.registry.all(LEAVE):
        await leave(uow, person, where)


async def remove(uow: UnitOfWork, person: Person) -> bool:
    """Sign somebody out, take them out of everything and off every board, and say whether they had been in any."""
    await sign_out(uow, person)
    if not await uow.get(Person, person.id):
        return False
    for bar in uow.registry.all(BAR):
        await bar(uow, person.id)
    await take_out(uow, person.id)
    uow.save(person.but(removed=True))
    await _redraw_boards_of(uow, person.id)
    return True


async def sign_out(uow: UnitOfWork, person: Person) -> None:
    """Drop what a platform keeps about somebody, which in a browser room is their sign-in."""
    for kept in (await uow.get_all(PlatformValue, person.accounts)).values():
        uow.delete(kept)


async def _redraw_boards_of(uow: UnitOfWork, person: PersonId) -> None:
    """Redraw the boards that name somebody, among those that are going on or are the latest in their place."""
    showing = await going_on(uow)
    for occupancy in await uow.find(Occupancy):
        showing += await occupants(uow, occupancy)
    for activity in showing:
        if person in people_in(activity):
            redraw(uow, activity.id)
            if isinstance(activity, Table) and activity.group:
                redraw(uow, activity.group)


async def erase(uow: UnitOfWork, people: Sequence[Person]) -> None:
    """Erase every document that says who some people are, in every feature, and begin on their histories."""
    ids = {person.id for person in people}
    if stored := await uow.get_all(Person, sorted(ids)):
        await erasing.begin(uow, (person.id for person in stored.values()))
    for person in people:
        await sign_out(uow, person)
        for account in (await uow.get_all(Account, person.accounts)).values():
            uow.delete(account)
        uow.delete(person)
    space = await space_of(uow)
    merged = {former: now for former, now in space.merged.items() if now not in ids}
    if merged != space.merged:
        uow.save(space.but(merged=merged))
    for erase_from_feature in uow.registry.all(ERASE):
        await erase_from_feature(uow, ids)


async def erase_the_long_absent(uow: UnitOfWork, retention: Retention) -> None:
    space = retention.space
    playing = {person for activity in retention.live for person in people_in(activity)}
    apart = {person for pair in space.apart for person in pair}
    teachers = await known_teachers(uow)  # without whom their pupils' marks would be open to all the others

    def is_gone(person: Person) -> bool:
        teaches = person.teacher or person.id in teachers
        was_given_something = person.extra_time or person.awards or person.id in apart
        days = max(space.retention_days, GIVEN_DAYS if teaches or was_given_something else 0)
        return person.id not in playing and day_of(person.seen) + days < day_of(uow.now)

    gone = [person for person in await uow.find(Person) if is_gone(person)]
    if gone:
        await erase(uow, gone)
