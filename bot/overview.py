"""A space at a glance, for a platform that keeps no messages of its own."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from functools import partial

from adapters.chat import Board, Glance, Place, Reply, User
from bot.delivery.languages import private_language
from bot.delivery.models import BoardMessage
from bot.delivery.subjects import draw_board, redraw
from bot.people import service as people
from bot.people.models import MADE_TEACHER, Account
from bot.spaces.models import Occupancy
from bot.spaces.service import ACTIVITIES, Activity, going_on, latest, occupants, people_in
from bot.store.documents import LIVE
from bot.store.unit_of_work import UnitOfWork
from bot.tables import last_boards
from bot.tables.drawing import context_of
from bot.tables.materials import materials_of
from bot.tables.models import playing_in
from bot.to_do.hooks import ToDoOwner
from bot.to_do.screens import to_do_screen
from bot.to_do.service import items_of
from engine.ids import NOBODY
from engine.messages import Language
from engine.moves import Seat
from engine.person import Person, clean_name
from engine.screen import Screen
from engine.table import board as table_board
from engine.table.model import Table


async def boards(uow: UnitOfWork) -> list[Board]:
    """Draw what each channel has on, then every other unfinished table. One not posted yet has no message."""
    showing = []
    for occupancy in await uow.find(Occupancy):
        if occupancy.is_channel:
            showing += await _current(uow, occupancy)
    showing += sorted(await uow.find(Table, LIVE), key=lambda table: (table.number, table.opened))
    return await _boards_of(uow, showing)


def changed_by(uow: UnitOfWork) -> set[str]:
    return {activity.id for model in uow.registry.all(ACTIVITIES) for activity in uow.saved(model)}


async def glance(uow: UnitOfWork, ids: Set[str]) -> Glance:
    tables = await uow.get_all(Table, ids)
    found: dict[str, Activity] = dict(tables)
    for model in uow.registry.all(ACTIVITIES):
        found |= await uow.get_all(model, ids - found.keys())
    seated = await uow.get_all(Person, (id_ for table in tables.values() for id_ in people_in(table)))
    return Glance(
        await _boards_of(uow, [activity for activity in found.values() if activity.live]),
        frozenset(account for person in seated.values() for account in person.accounts),
    )


async def _boards_of(uow: UnitOfWork, activities: Sequence[Activity]) -> list[Board]:
    by_id: dict[str, Activity] = {activity.id: activity for activity in activities}
    drawn = [
        await _board(uow, by_id[id_], posted)
        for id_, posted in (await uow.get_all(BoardMessage, by_id)).items()
    ]
    return [board for board in drawn if board]


async def _board(uow: UnitOfWork, activity: Activity, posted: BoardMessage) -> Board | None:
    drawing = await draw_board(uow, posted)
    if drawing is None or drawing.wants_thread:
        return None
    board = Board(
        Place(uow.space, posted.channel, posted.thread),
        posted.message or "",
        drawing.screen,
        drawing.title,
        drawing.shared,
        id=activity.id,
        status="open" if activity.status == "lobby" else activity.status,
        practice=_is_practice(activity),
        rulings=drawing.rulings,
    )
    found = await uow.get_all(Person, people_in(activity))
    accounts = {person.id: person.account for person in found.values() if person.account}
    if not isinstance(activity, Table):
        members = tuple(accounts.get(member, "") for member in activity.members)
        return replace(board, host=accounts.get(activity.owner, ""), seats=members)
    return replace(
        board,
        seats=tuple(accounts.get(player.person, "") if player.present else "" for player in activity.players),
        grouped=bool(activity.group),
        players=frozenset(accounts.values()),
        host=accounts.get(activity.host, ""),
        in_step=activity.rules.traits.in_step,
        host_plays=activity.seat_of(activity.host) is not None,
    )


def _is_practice(activity: Activity) -> bool:
    """Say whether this is a pupil's own game. A club's class or tournament is not graded, but is for everybody."""
    return isinstance(activity, Table) and activity.practice and not activity.group


async def _current(uow: UnitOfWork, occupancy: Occupancy) -> list[Activity]:
    """List a channel's table, class and tournament, newest first, but none that ended before another opened.

    A practice game is not shown to everybody, so it neither displaces the others nor is displaced by them.
    """
    found = sorted(await occupants(uow, occupancy), key=lambda activity: -activity.opened)
    newest = max((activity.opened for activity in found if not _is_practice(activity)), default=0)
    return [
        activity
        for activity in found
        if activity.live or activity.touched >= newest or _is_practice(activity)
    ]


async def to_do_lists(uow: UnitOfWork, place: Place, users: Sequence[User]) -> dict[str, Reply]:
    known = await _recognised(uow, users)
    lists = {}
    for user in users:
        # Somebody who has yet to do anything is not stored, but may sit whatever has no roster.
        person = known[user.id].id if user.id in known else NOBODY
        items = await items_of(uow, ToDoOwner(person, place.channel))
        items = [item for item in items if not item.is_fleeting]
        lists[user.id] = Reply(to_do_screen(items), turn=any(item.is_owed for item in items))
    return lists


async def languages(uow: UnitOfWork, place: Place, users: Sequence[User | None]) -> list[Language | None]:
    known = await _recognised(uow, [user for user in users if user])
    found = []
    for user in users:
        chosen = known[user.id].language if user and user.id in known else ""
        found.append(await private_language(uow, place.channel, chosen, user.locale if user else ""))
    return found


async def made_teachers(uow: UnitOfWork) -> set[str]:
    return {account for person in await uow.find(Person, MADE_TEACHER) for account in person.accounts}


async def own_view(uow: UnitOfWork, place: Place, user: User) -> Reply | None:
    return (await own_views(uow, place, [user])).get(user.id)


async def own_views(uow: UnitOfWork, place: Place, users: Sequence[User]) -> dict[str, Reply]:
    """Give each user's table, with whatever they can see there that its board does not show."""
    known = await _recognised(uow, users)
    hands = _Hands(uow)
    views = {}
    for user, person in known.items():
        if table := await _table_of(uow, place, person):
            views[user] = await _view_of(hands, place, table, person)
        elif hand := await _last_hand(uow, hands, place, person):
            views[user] = Reply(hand)
    return views


class _Hands:
    """Draws hands, working out only once whatever the hands of one table have in common."""

    def __init__(self, uow: UnitOfWork) -> None:
        self._uow = uow
        self._drawers: dict[str, Callable[[Seat], Screen]] = {}

    async def draw(self, table: Table, seat: Seat) -> Screen:
        if table.id not in self._drawers:
            lag = self._uow.lag
            materials = await materials_of(self._uow, table)
            context = await context_of(self._uow, table)
            public = None if table.hidden else last_boards.draw(table, materials, context, lag=lag)
            self._drawers[table.id] = partial(
                table_board.hand_beside_board,
                table,
                materials=materials,
                context=context,
                lag=lag,
                public=public,
            )
        return self._drawers[table.id](seat)


async def _recognised(uow: UnitOfWork, users: Sequence[User]) -> dict[str, Person]:
    # Read together, so that each is at hand below.
    accounts = await uow.get_all(Account, (user.id for user in users))
    await uow.get_all(Person, (account.person for account in accounts.values()))
    known = {}
    for user in users:
        person = await people.by_account(uow, user.id)
        if person is None:
            continue
        known[user.id] = person
        if person.name != clean_name(user.name):  # a nickname that a teacher has changed must go at once
            await people.recognise(uow, user)
            for activity in await going_on(uow):
                redraw(uow, activity.id)
    return known


async def _table_of(uow: UnitOfWork, place: Place, person: Person) -> Table | None:
    """Give the table that somebody should be at. Homework and practice are opened only by asking for them."""
    found = await uow.find(Table, playing_in(person.id, place.channel))
    placed = (table for table in found if not (table.wants_thread or table.alone))
    return max(placed, key=lambda table: _urgency(table, person), default=None)


async def _view_of(hands: _Hands, place: Place, table: Table, person: Person) -> Reply:
    view = Reply(
        Screen(()), goto=Place(place.space, table.channel, table.thread), practice=_is_practice(table)
    )
    seat = table.seat_of(person.id)
    if seat is None or table.state is None or table.shared:
        return view
    prompt = table.prompts.get(seat) if table.status == "playing" else None
    return replace(
        view,
        screen=await hands.draw(table, seat),
        turn=prompt is not None and not prompt.optional,
        may_move=prompt is not None,
    )


async def _last_hand(uow: UnitOfWork, hands: _Hands, place: Place, person: Person) -> Screen | None:
    """Give somebody's result in a game that was in step. Its host ended it, so no reply of theirs has told them."""
    table = await latest(uow, Table, place.channel)
    if table is None or table.live or table.state is None or table.shared or not table.rules.traits.in_step:
        return None
    seat = table.seat_of(person.id)
    return None if seat is None else await hands.draw(table, seat)


def _urgency(table: Table, person: Person) -> tuple[bool, bool, bool, float]:
    """Rank somebody's tables: what a teacher set, then any but slow ones, then what waits, then the latest."""
    seat = table.seat_of(person.id)
    is_awaited = seat in table.prompts
    # In a quiz nobody takes turns, so somebody who is not awaited has finished, and is free to practise.
    is_taking_part = seat is not None and (is_awaited or not table.rules.traits.self_paced)
    is_assigned = not _is_practice(table) and table.status == "playing" and is_taking_part
    if table.is_slow and seat is not None:
        # They may have several, and a rival's move in one must not take them away from another.
        return is_assigned, False, False, table.pressed.get(seat, 0)
    return is_assigned, True, is_awaited, table.touched
