"""A space at a glance, for a platform that keeps no messages of its own."""

from dataclasses import replace

from adapters.chat import Board, Place, Reply, User
from bot.delivery.models import BoardMessage
from bot.delivery.subjects import redraw, subjects_in
from bot.people import service as people
from bot.spaces.models import Occupancy
from bot.spaces.service import Activity, going_on, occupants, people_in
from bot.store.documents import LIVE
from bot.store.unit_of_work import UnitOfWork
from bot.tables.drawing import context_of
from bot.tables.materials import materials_of
from bot.tables.models import playing_in
from engine.person import Person, clean_name
from engine.screen import Screen
from engine.table.board import hand_beside_board
from engine.table.model import Table


async def boards(uow: UnitOfWork) -> list[Board]:
    """Draw what each channel has on, then every other unfinished table. One not posted yet has no message."""
    showing = []
    for occupancy in await uow.find(Occupancy):
        if occupancy.is_channel:
            showing += await _current(uow, occupancy)
    showing += sorted(await uow.find(Table, LIVE), key=lambda table: (table.number, table.opened))
    by_id: dict[str, Activity] = {activity.id: activity for activity in showing}
    drawn = [
        await _board(uow, by_id[id_], posted)
        for id_, posted in (await uow.get_all(BoardMessage, by_id)).items()
    ]
    return [board for board in drawn if board]


async def _board(uow: UnitOfWork, activity: Activity, posted: BoardMessage) -> Board | None:
    drawing = await subjects_in(uow.registry)[posted.subject].draw(uow, posted.id)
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
    if not isinstance(activity, Table):
        return board
    found = await uow.get_all(Person, people_in(activity))
    accounts = {person.id: person.account for person in found.values() if person.account}
    return replace(
        board,
        grouped=bool(activity.group),
        players=frozenset(accounts.values()),
        host=accounts.get(activity.host, ""),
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


async def own_view(uow: UnitOfWork, place: Place, user: User) -> Reply | None:
    """Give somebody's table, with whatever they can see there that its board does not show."""
    person = await people.by_account(uow, user.id)
    if person is None:
        return None
    if person.name != clean_name(user.name):  # a nickname that a teacher has changed must go at once
        await people.recognise(uow, user)
        for activity in await going_on(uow):
            redraw(uow, activity.id)
    tables = [
        table
        for table in await uow.find(Table, playing_in(person.id, place.channel))
        if not table.wants_thread
    ]
    if not tables:
        return None
    table = max(tables, key=lambda table: _urgency(table, person))
    view = Reply(
        Screen(()), goto=Place(place.space, table.channel, table.thread), practice=_is_practice(table)
    )
    seat = table.seat_of(person.id)
    if seat is None or table.state is None or table.shared:
        return view
    hand = hand_beside_board(
        table, seat, await materials_of(uow, table), await context_of(uow, table), lag=uow.lag
    )
    prompt = table.prompts.get(seat) if table.status == "playing" else None
    return replace(view, screen=hand, turn=prompt is not None and not prompt.optional)


def _urgency(table: Table, person: Person) -> tuple[bool, bool, float]:
    """Rank somebody's tables: what a teacher has set them, then whichever waits for them, then the latest."""
    seat = table.seat_of(person.id)
    is_awaited = seat in table.prompts
    # In a quiz nobody takes turns, so somebody who is not awaited has finished, and is free to practise.
    is_taking_part = seat is not None and (is_awaited or not table.rules.traits.self_paced)
    is_assigned = not _is_practice(table) and table.status == "playing" and is_taking_part
    return is_assigned, is_awaited, table.touched
