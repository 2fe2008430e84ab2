"""Changing who sits where once a class has started."""

from collections.abc import Sequence

from bot.records import groups, lessons, tables
from bot.records.draft import Draft
from bot.records.places import space_of
from engine.classroom.lesson import Lesson
from engine.refusals import IllegalMove
from engine.table import lobby, seats
from engine.table.model import Table

MOST_WALK_OUTS = 2


async def table_of(draft: Draft, lesson: Lesson, person: str) -> Table | None:
    return next((t for t in await lessons.live_tables(draft, lesson) if t.seat_of(person) is not None), None)


async def check_may_rejoin(draft: Draft, lesson: Lesson, person: str) -> None:
    """Refuse a second go at a quiz, whose answers the first has shown, and endless new tables."""
    had = [p for table in await groups.tables_of(draft, lesson) for p in table.players if p.person == person]
    if had and lesson.rules.traits.personal_seats:
        raise IllegalMove("You have had your go in this class. Ask the teacher if you need another.")
    if sum(player.left for player in had) > MOST_WALK_OUTS:
        raise IllegalMove("You have left too many games in this class. Ask the teacher for a seat.")


async def seat_latecomer(draft: Draft, lesson: Lesson, person: str) -> Lesson:
    """Give somebody their old seat, a computer's or a free one, or else a new table with a computer."""
    apart = (await space_of(draft)).apart
    avoided = {other for pair in apart if person in pair for other in pair} - {person}
    live = await lessons.live_tables(draft, lesson)
    friendly = [table for table in live if all(table.seat_of(other) is None for other in avoided)]
    friendly.sort(key=lambda table: (all(p.person != person for p in table.players), len(table.players)))
    if await seat_at(draft, friendly, person, lesson.size):
        return lesson
    return await lessons.add_table(draft, lesson, [person])


async def seat_at(draft: Draft, offered: Sequence[Table], person: str, size: int) -> bool:
    """Seat somebody at the first of some tables that has a seat for them, and say whether one had."""
    for table in offered:
        if (seat := seats.open_seat(table, person)) is not None:
            await tables.hand_over(draft, table, seat, person)
            return True
    for table in offered:
        if sum(not player.left for player in table.players) < size:
            try:
                await tables.add_person(draft, table, person, lobby.squeeze_in)
            except lobby.TableFull:
                continue
            return True
    return False


async def unseat(draft: Draft, lesson: Lesson, person: str) -> None:
    if table := await table_of(draft, lesson, person):
        await tables.change(draft, table, seats.leave, person)


async def swap(draft: Draft, lesson: Lesson, one: str, other: str) -> None:
    """Have two pupils at different tables take over each other's game."""
    first, second = await table_of(draft, lesson, one), await table_of(draft, lesson, other)
    if first is None or second is None or first.id == second.id:
        raise IllegalMove("To swap, both pupils must be playing, at different tables.")
    if lesson.rules.traits.personal_seats:
        raise IllegalMove("In this game a seat holds a pupil's own answers, so seats cannot be swapped.")
    for table, leaving, coming in ((first, one, other), (second, other, one)):
        seat = table.seat_of(leaving)
        assert seat is not None
        await tables.hand_over(draft, table, seat, coming)
