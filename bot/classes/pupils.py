"""What a teacher can do for one pupil."""

from bot.actor import Actor
from bot.classes import seating
from bot.grades import attempts
from bot.groups import service as groups
from bot.people.service import enrol
from bot.spaces.service import space_of
from bot.store.unit_of_work import UnitOfWork
from bot.tables import changes
from engine.classroom.lesson import Lesson
from engine.ids import PersonId
from engine.messages import msg
from engine.person import Person
from engine.refusals import BadInput, Forbidden, IllegalMove, NotFound
from engine.table import lobby, seats
from engine.words import listed


async def set_apart(uow: UnitOfWork, one: Person, other: Person, *, apart: bool) -> None:
    # Somebody who is not stored yet has a new id each time that they are named, so accounts are compared.
    if (one.account or one.id) == (other.account or other.id):
        raise BadInput(msg("Name two different pupils."))
    await enrol(uow, one)
    await enrol(uow, other)
    space = await space_of(uow)
    pairs = [pair for pair in space.apart if set(pair) != {one.id, other.id}]
    if apart:
        pairs.append((one.id, other.id))
    uow.save(space.but(apart=tuple(pairs)))


async def set_extra_time(uow: UnitOfWork, pupil: Person, percent: int) -> None:
    await enrol(uow, pupil)
    uow.save(pupil.but(extra_time=percent))


async def check_may_unseat(uow: UnitOfWork, actor: Actor, lesson: Lesson, pupil: PersonId) -> None:
    """Stop a club's organiser from winning a rated game by taking a rival out of it."""
    table = await seating.table_of(uow, lesson, pupil)
    if table and not actor.is_teacher and seats.is_losing(table, actor.id):
        raise Forbidden(
            msg(
                "You are behind in that game, so only a teacher can change who plays it. Ask one, or play on."
            )
        )


async def move(uow: UnitOfWork, lesson: Lesson, pupil: Person, number: int) -> None:
    """Move a pupil to the table of a number."""
    live = {table.number: table for table in await groups.live_tables(uow, lesson)}
    if number not in live:
        numbers = listed(map(str, live), "or", most=30)
        raise BadInput(msg("Give the number of a table that is still playing: {numbers}.", numbers=numbers))
    table = live[number]
    if table.seat_of(pupil.id) is not None:
        raise IllegalMove(msg("{name} is at table {number} already.", name=pupil.name, number=number))
    await seating.unseat(uow, lesson, pupil.id)
    await _start_afresh(uow, lesson, pupil.id)
    if not await seating.seat_at(uow, [table], pupil.id, lobby.capacity(table)):
        raise IllegalMove(
            msg("Table {number} has no seat free. Name a pupil there with swap=@name instead.", number=number)
        )


async def remove(uow: UnitOfWork, lesson: Lesson, pupil: PersonId) -> None:
    await seating.unseat(uow, lesson, pupil)
    groups.keep(
        uow, lesson.but(members=groups.without(lesson.members, pupil), removed=(*lesson.removed, pupil))
    )


async def put_back(uow: UnitOfWork, lesson: Lesson, pupil_id: PersonId | None) -> Person:
    """Undo the removal of a pupil, or with None of the last one."""
    if not pupil_id and lesson.removed:
        pupil_id = lesson.removed[-1]
    pupil = await uow.get(Person, pupil_id) if pupil_id else None
    if pupil is None or pupil.id not in lesson.removed:
        raise NotFound(msg("There is nobody like that to put back."))
    uow.save(pupil.but(removed=False))
    lesson = lesson.but(members=(*lesson.members, pupil.id), removed=groups.without(lesson.removed, pupil.id))
    if lesson.status != "open" and not lesson.rung:
        await _start_afresh(uow, lesson, pupil.id)
        lesson = await seating.seat_latecomer(uow, lesson, pupil.id)
    groups.keep(uow, lesson)
    return pupil


async def _start_afresh(uow: UnitOfWork, lesson: Lesson, pupil: PersonId) -> None:
    """A teacher is giving them a new seat, so the questions left at their old one must not count against them."""
    await attempts.call_off(uow, await groups.tables_of(uow, lesson), pupil)


async def mark_absent(uow: UnitOfWork, lesson: Lesson, pupil: Person) -> None:
    table = await seating.table_of(uow, lesson, pupil.id)
    if table is None or table.rules.traits.personal_seats:
        raise IllegalMove(msg("Nobody is waiting for {name}, so they need no stand-in.", name=pupil.name))
    await changes.change(uow, table, seats.send_away, pupil.id)
