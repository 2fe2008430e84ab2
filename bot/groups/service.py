"""The mechanism behind classes and tournaments: a group that opens tables, and is woken when one ends."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Any, TypedDict, TypeVar

from bot.actor import Actor
from bot.delivery.models import BoardMessage
from bot.delivery.subjects import redraw
from bot.people.service import take_part
from bot.registry import Hook, Registry
from bot.spaces.service import channel_of, latest, occupancy_of, space_of
from bot.store.documents import kinds_in
from bot.store.unit_of_work import UnitOfWork
from bot.tables import changes
from bot.tables.access import leads
from bot.tables.hooks import GROUP_KINDS, GroupWords, group_kind_of
from bot.tables.opening import open_table, prepare_game
from engine.classroom.progress import as_its_line_shows
from engine.game import AnyGame
from engine.group import MOST_MEMBERS, Group
from engine.ids import GroupId, PersonId, TableId
from engine.messages import msg
from engine.refusals import Forbidden, IllegalMove
from engine.table import lobby
from engine.table.model import Player, Table
from engine.table.update import TableUpdate

G = TypeVar("G", bound=Group)

# Is given the tables of a group that has been closed, once they have all ended.
GROUP_CLOSED: Hook[Callable[[UnitOfWork, Iterable[Table]], Awaitable[None]]] = Hook()


class GroupFields(TypedDict):
    """The fields that every new group has."""

    id: GroupId
    game: str
    options: dict[str, Any]
    bank: str
    channel: str
    owner: PersonId
    practice: bool
    opened: float
    touched: float


def words_for(registry: Registry, model: type[Group]) -> GroupWords:
    return next(kind.words for kind in registry.all(GROUP_KINDS) if kind.model is model)


def without(people: tuple[PersonId, ...], person: PersonId) -> tuple[PersonId, ...]:
    return tuple(other for other in people if other != person)


# The group


async def new_group_fields(
    uow: UnitOfWork, actor: Actor, model: type[Group], channel: str, game: AnyGame, given: Mapping[str, Any]
) -> GroupFields:
    """Check that somebody may open a group in a channel, and give the fields that every group has."""
    if game.traits.in_step:
        advice = msg("{game} is for everybody at once, so it needs no tables. Type /play {key}.")
        raise IllegalMove(advice.format(game=game.title, key=game.key))
    current = await latest(uow, model, channel)
    if current and current.live:
        raise IllegalMove(words_for(uow.registry, model).one_here_already)
    options, revision = await prepare_game(uow, actor, channel, game, given)
    return GroupFields(
        id=GroupId(uow.luck.id()),
        game=game.key,
        options=options.model_dump(),
        bank=revision,
        channel=channel,
        owner=await take_part(uow, actor),
        practice=not actor.is_teacher,
        opened=uow.now,
        touched=uow.now,
    )


async def open_group(uow: UnitOfWork, group: Group) -> None:
    """Store a new group as its channel's latest of its kind, with a board."""
    kind = kinds_in(uow.registry)[type(group)].name
    occupancy = await occupancy_of(uow, group.channel, None)
    uow.save(occupancy.with_latest(kind, group.id))
    uow.save(BoardMessage(id=group.id, subject=kind, channel=group.channel))
    keep(uow, group)


def keep(uow: UnitOfWork, group: G, *, attended: bool = False) -> G:
    """Save a group and have its board redrawn. `attended` says that its ended tables have been seen to."""
    group = group.but(touched=uow.now)
    uow.save(group, attended=attended)
    redraw(uow, group.id)
    return group


def check_leads(uow: UnitOfWork, actor: Actor, group: Group, *, live: bool = True) -> None:
    """Refuse all but a teacher and whoever opened the group, and unless `live` is False one that is over."""
    words = words_for(uow.registry, type(group))
    if not leads(actor, group):
        raise Forbidden(words.not_yours)
    if live and not group.live:
        raise IllegalMove(words.is_over)


async def with_member(uow: UnitOfWork, actor: Actor, group: G) -> G:
    """Give the group with somebody as its newest member."""
    words = words_for(uow.registry, type(group))
    if not group.live:
        raise IllegalMove(words.is_over)
    if actor.id in group.members:
        raise IllegalMove(words.joined_already)
    if len(group.members) >= MOST_MEMBERS:
        raise IllegalMove(words.is_full.format(most=MOST_MEMBERS))
    return group.but(members=(*group.members, await take_part(uow, actor)))


async def close(uow: UnitOfWork, group: G) -> G:
    """End a group, and with no result any of its tables that are still going."""
    for table in await live_tables(uow, group):
        await changes.change(uow, table, TableUpdate.end, "ended")
    for closed in uow.registry.all(GROUP_CLOSED):
        await closed(uow, await tables_of(uow, group))
    return keep(uow, group.but(status="over"), attended=True)


# Its tables


async def tables_of(uow: UnitOfWork, group: Group) -> list[Table]:
    return list((await uow.get_all(Table, group.tables)).values())


async def live_tables(uow: UnitOfWork, group: Group) -> list[Table]:
    return [table for table in await tables_of(uow, group) if table.live]


def player_in(group: Group, person: PersonId) -> Player:
    return Player(person=person, teacher=person == group.owner and not group.practice)


async def new_table(uow: UnitOfWork, group: Group, number: int, players: Sequence[Player]) -> Table:
    """Make one of a group's tables, for `start_table` once its terms are settled."""
    return Table(
        id=TableId(uow.luck.id()),
        game=group.game,
        version=group.rules.version,
        options=group.game_options,
        seed=uow.luck.seed(),
        channel=group.channel,
        players=tuple(players),
        timer=(await channel_of(uow, group.channel)).timer,
        rated=(await space_of(uow)).leaderboard,
        practice=group.practice,
        bank=group.bank,
        group=group.id,
        number=number,
    )


async def start_table(uow: UnitOfWork, table: Table) -> Table:
    """Open and start a group's table. Unless it is hidden, it gets a thread later."""
    table = await open_table(uow, table.but(wants_thread=not table.hidden))
    return (await changes.change(uow, table, lobby.start)).table


def _as_a_tournament_shows(match: Table) -> tuple[object, ...]:
    """Most moves change none of this, so they need not have a whole field's standings drawn again."""
    players = [(player.acted, player.left) for player in match.players]
    was_given_up = any(left for _, left in players)
    return match.status, match.winners, players, match.moves if was_given_up else None


def _changes_groups_board(before: Table, table: Table) -> bool:
    if table.match:
        return _as_a_tournament_shows(before) != _as_a_tournament_shows(table)
    if before.under_way and table.under_way:
        return as_its_line_shows(before) != as_its_line_shows(table)
    return True


async def follow_table(uow: UnitOfWork, before: Table, update: TableUpdate) -> None:
    """Keep a group's board in step with its table. The group is only woken, so that its tables never conflict."""
    table = update.table
    if not table.group:
        return
    if _changes_groups_board(before, table):
        redraw(uow, table.group)
    if before.live and not table.live:
        uow.wake(group_kind_of(uow, table).model, table.group)
