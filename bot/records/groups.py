"""The mechanism behind classes and tournaments: a group that opens tables and is woken when one ends."""

from collections.abc import Sequence
from typing import Any, TypeVar

from bot.records import attempts, tables
from bot.records.documents import Posted
from bot.records.draft import Draft
from bot.records.kinds import KINDS
from bot.records.places import channel_of, redraw, space_of, spot_at
from engine.group import Group
from engine.table import lobby
from engine.table.model import Player, Table
from engine.table.update import TableUpdate

G = TypeVar("G", bound=Group)


async def latest(draft: Draft, model: type[G], channel: str) -> G | None:
    """Give a channel's latest class or tournament, finished or not."""
    return await draft.get(model, getattr(await spot_at(draft, channel, None), KINDS[model].name))


async def open_group(draft: Draft, group: Group) -> None:
    """Store a new group as its channel's latest of its kind, with a board."""
    kind: Any = KINDS[type(group)].name
    draft.save((await spot_at(draft, group.channel, None)).but(**{kind: group.id}))
    draft.save(Posted(id=group.id, subject=kind, channel=group.channel))
    keep(draft, group)


def keep(draft: Draft, group: G, *, attended: bool = False) -> G:
    """Save a group and have its board redrawn. `attended` says that its ended tables have been seen to."""
    draft.save(group := group.but(touched=draft.now), attended=attended)
    redraw(draft, group.id)
    return group


async def seat_table(
    draft: Draft, group: Group, number: int, players: Sequence[Player], **terms: Any
) -> Table:
    """Open and start one of a group's tables. Unless `terms` say that it is hidden, it gets a thread later."""
    defaults = {
        "options": group.game_options,
        "timer": (await channel_of(draft, group.channel)).timer,
        "rated": (await space_of(draft)).leaderboard,
        "wants_thread": not terms.get("hidden"),
    }
    table = Table(
        id=draft.luck.id(),
        game=group.game,
        version=group.rules.version,
        seed=draft.luck.seed(),
        channel=group.channel,
        players=tuple(players),
        practice=group.practice,
        bank=group.bank,
        group=group.id,
        number=number,
        **{**defaults, **terms},
    )
    return (await tables.change(draft, await tables.open_table(draft, table), lobby.start)).table


def player_in(group: Group, person: str) -> Player:
    return Player(person=person, teacher=person == group.owner and not group.practice)


async def tables_of(draft: Draft, group: Group) -> list[Table]:
    return list((await draft.get_all(Table, group.tables)).values())


async def close(draft: Draft, group: G) -> G:
    """End a group, and with no result any of its tables that are still going."""
    for table in await tables_of(draft, group):
        if table.live:
            await tables.change(draft, table, TableUpdate.end, "ended")
    await attempts.open_key(draft, await tables_of(draft, group))
    return keep(draft, group.but(status="over"), attended=True)
