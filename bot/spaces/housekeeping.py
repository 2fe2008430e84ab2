"""Erasing what a space no longer needs, once a day.

Finished games are filed by the day that they ended, so a tidy reads only those that it erases.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from adapters.storage.store import Erase
from bot.delivery.models import BoardMessage
from bot.registry import Hook
from bot.spaces import erasing
from bot.spaces.models import Occupancy, Space
from bot.spaces.service import ACTIVITIES, Activity, going_on, occupancy_of, space_of
from bot.store.documents import ONLY, day_of, ended_on, kinds_in
from bot.store.unit_of_work import UnitOfWork
from engine.table.model import Table
from engine.words import DAY

REMOVED_DAYS = 14  # for the bot to be added again, before a space is erased
DELIVERY_DAYS = 7
MOST_ERASED = 300  # games in one commit, give or take a day's
CATCH_UP_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Retention:
    """What one tidy keeps.

    Attributes:
        live: What is going on, whose data is kept however old it is.
        before: The time of day before which data has passed the retention period.
        facts_before: Every fact older than this is being erased. It is earlier than `before` while a game that
            began before then is still going on.
    """

    space: Space
    live: Sequence[Activity]
    before: float
    facts_before: float


# Each erases a feature's old data.
TIDY: Hook[Callable[[UnitOfWork, Retention], Awaitable[None]]] = Hook()
# Each erases what a feature has filed under an old game's id.
ERASE_GAME: Hook[Callable[[UnitOfWork, str], Awaitable[None]]] = Hook()


async def tidy(uow: UnitOfWork, id_: str = ONLY) -> None:
    space = await uow.get(Space, id_)
    if space is None:
        return
    if space.removed is not None and space.removed + REMOVED_DAYS * DAY <= uow.time_of_day:
        uow.purge = True
    elif _is_due(space, uow.now):
        await _erase_old_data(uow, space)
    elif space.erasing:
        await erasing.carry_on(uow, space)


def _is_due(space: Space, now: float) -> bool:
    # A tidy during a long outage plans the next by a clock that is set back when the outage ends.
    return space.tidy_at <= now or space.tidy_at > now + 2 * DAY


async def _erase_old_data(uow: UnitOfWork, space: Space) -> None:
    live = await going_on(uow)
    before = uow.time_of_day - space.retention_days * DAY
    retention = Retention(space, live, before, min([before, *(activity.opened for activity in live)]))
    uow.forget_deliveries_before = uow.time_of_day - DELIVERY_DAYS * DAY
    uow.erasures.append(Erase(before=retention.facts_before))
    for tidy_feature in uow.registry.all(TIDY):
        await tidy_feature(uow, retention)
    tidied_to, done = await _old_games(uow, space, {activity.id for activity in live})
    tidy_at = uow.now + (DAY if done else CATCH_UP_SECONDS)
    space = await space_of(uow)  # which the features may have changed
    uow.save(space.but(tidy_at=tidy_at, tidied_to=tidied_to), attended=True)


async def _old_games(uow: UnitOfWork, space: Space, live: set[str]) -> tuple[int, bool]:
    """Erase games that ended long enough ago. Give the day to go on from, and whether that was all for now."""
    # A space is first tidied a day after it is made.
    first = day_of(space.tidy_at - DAY) if space.tidied_to is None else space.tidied_to
    first = min(first, day_of(uow.now))  # in case the clock has been set back since
    end = max(first, day_of(uow.now) - space.retention_days)
    resume = end
    erased = 0
    for day in range(first, end):
        if erased >= MOST_ERASED:
            return min(resume, day), False
        for activity in await _ended_on(uow, day):
            if isinstance(activity, Table) and activity.group in live:
                resume = min(resume, day)  # its tournament still needs it, so come back to this day
            else:
                await _erase_game(uow, activity)
                erased += 1
    return resume, True


async def _ended_on(uow: UnitOfWork, day: int) -> list[Activity]:
    return [one for model in uow.registry.all(ACTIVITIES) for one in await uow.find(model, ended_on(day))]


async def _erase_game(uow: UnitOfWork, activity: Activity) -> None:
    uow.delete(activity)
    for erase_from_feature in uow.registry.all(ERASE_GAME):
        await erase_from_feature(uow, activity.id)
    if board := await uow.get(BoardMessage, activity.id):
        uow.delete(board)
    thread = activity.thread if isinstance(activity, Table) else None
    occupancy = await occupancy_of(uow, activity.channel, thread)
    kind = kinds_in(uow.registry)[type(activity)].name
    if occupancy.latest(kind) != activity.id:
        return
    occupancy = occupancy.with_latest(kind, "")
    if occupancy == Occupancy(id=occupancy.id):
        uow.delete(occupancy)
    else:
        uow.save(occupancy)
