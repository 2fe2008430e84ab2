"""A space's and a channel's settings, and what is going on where."""

from collections.abc import Awaitable, Callable
from datetime import tzinfo
from functools import lru_cache
from typing import TypeVar
from zoneinfo import ZoneInfo, available_timezones

from bot.delivery.subjects import redraw
from bot.registry import Hook
from bot.spaces.models import Channel, Occupancy, PlatformValue, Space
from bot.store.documents import LIVE, ONLY, kinds_in
from bot.store.unit_of_work import UnitOfWork
from engine.group import Group
from engine.ids import NOBODY, PersonId
from engine.messages import msg, sentences
from engine.refusals import BadInput
from engine.render_context import RenderContext
from engine.table.model import Table
from engine.words import DAY, did_you_mean, shown

SHORTEST_TIMER = 5

# Something that people take part in, in a channel.
Activity = Table | Group
A = TypeVar("A", bound=Activity)

ACTIVITIES: Hook[type[Activity]] = Hook()

# Is told once a space's new time zone has been saved.
ZONE_CHANGED: Hook[Callable[[UnitOfWork], Awaitable[None]]] = Hook()


async def space_of(uow: UnitOfWork) -> Space:
    return await uow.get(Space, ONLY) or Space(tidy_at=uow.now + DAY)


async def zone_of(uow: UnitOfWork) -> tzinfo:
    return ZoneInfo((await space_of(uow)).timezone)


def zone_called(typed: str) -> str:
    """Give the name of the time zone that some words mean, such as "europe/london" or "new york"."""
    wanted = typed.strip().casefold().replace(" ", "_")
    zones = sorted(available_timezones() - {"localtime", "Factory"})
    # Etc/GMT+5 is five hours behind, which nobody who types GMT+5 expects.
    cities = {
        zone.rpartition("/")[2].casefold(): zone for zone in reversed(zones) if not zone.startswith("Etc/")
    }
    known = cities | {zone.casefold(): zone for zone in zones}
    if wanted in known:
        return known[wanted]
    hint = did_you_mean(wanted, known) or msg("Name a city, like timezone=Europe/London or timezone=Chicago.")
    raise BadInput(sentences(msg("There is no time zone called {name}.", name=shown(typed)), hint))


async def store_space(uow: UnitOfWork) -> None:
    """Make sure that the space is stored, now that it has data, since only a stored space is tidied."""
    if not await uow.get(Space, ONLY):
        uow.save(await space_of(uow))


async def save_space(uow: UnitOfWork, space: Space) -> None:
    has_new_zone = space.timezone != (await space_of(uow)).timezone
    uow.save(space)
    if has_new_zone:
        for follow_zone in uow.registry.all(ZONE_CHANGED):
            await follow_zone(uow)


async def set_removed(uow: UnitOfWork, *, removed: bool) -> None:
    """Note that the bot has been removed from the space, or is in it again."""
    space = await space_of(uow)
    if removed != (space.removed is not None):
        uow.save(space.but(removed=uow.time_of_day if removed else None))


async def channel_of(uow: UnitOfWork, channel: str) -> Channel:
    return await uow.get(Channel, channel) or _unset_channel(channel)


@lru_cache(maxsize=1024)  # most channels have no settings, and every move asks for them
def _unset_channel(channel: str) -> Channel:
    return Channel(id=channel)


async def save_channel(uow: UnitOfWork, channel: Channel, *, redraw_boards: bool) -> None:
    uow.save(channel)
    if redraw_boards:
        for activity in await going_on(uow):
            if activity.channel == channel.id:
                redraw(uow, activity.id)


async def context_in(uow: UnitOfWork, channel: str) -> RenderContext:
    """Give a channel's style, for a screen with no seats."""
    return RenderContext((), (await channel_of(uow, channel)).style)


async def language_in(uow: UnitOfWork, channel: str) -> str:
    return (await channel_of(uow, channel)).language


async def is_club(uow: UnitOfWork, channel: str) -> bool:
    return (await channel_of(uow, channel)).clubs


async def timer_in(uow: UnitOfWork, channel: str, asked: int | None) -> int:
    """Give the timer that was asked for, or else the channel's."""
    seconds = (await channel_of(uow, channel)).timer if asked is None else asked
    if 0 < seconds < SHORTEST_TIMER:
        raise BadInput(
            msg("The timer must be at least {least} seconds, or 0 for none.", least=SHORTEST_TIMER)
        )
    return seconds


async def occupancy_of(uow: UnitOfWork, channel: str, thread: str | None) -> Occupancy:
    id_ = f"{channel}\n{thread or ''}"  # no platform's id holds a line break
    return await uow.get(Occupancy, id_) or Occupancy(id=id_)


async def latest(uow: UnitOfWork, model: type[A], channel: str, thread: str | None = None) -> A | None:
    """Give the latest table, class or tournament of a channel or thread, finished or not."""
    occupancy = await occupancy_of(uow, channel, thread)
    return await uow.get(model, occupancy.latest(kinds_in(uow.registry)[model].name))


async def occupants(uow: UnitOfWork, occupancy: Occupancy) -> list[Activity]:
    """List the latest of each kind in one place."""
    kinds = kinds_in(uow.registry)
    found = [
        await uow.get(model, occupancy.latest(kinds[model].name)) for model in uow.registry.all(ACTIVITIES)
    ]
    return [activity for activity in found if activity]


async def going_on(uow: UnitOfWork) -> list[Activity]:
    """List every unfinished table, class and tournament of the space."""
    return [activity for model in uow.registry.all(ACTIVITIES) for activity in await uow.find(model, LIVE)]


def people_in(one: Activity) -> set[PersonId]:
    if isinstance(one, Table):
        return {one.host, *(player.person for player in one.players)} - {NOBODY}
    return {one.owner, *one.members}


async def remember(uow: UnitOfWork, key: str, value: str | None) -> None:
    """Keep a value for a platform, or with None drop it."""
    old = await uow.get(PlatformValue, key)
    if value is not None:
        uow.save(PlatformValue(id=key, value=value))
    elif old:
        uow.delete(old)


async def recall(uow: UnitOfWork) -> dict[str, str]:
    return {kept.id: kept.value for kept in await uow.find(PlatformValue)}
