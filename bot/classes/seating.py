"""Who sits where in a class, at the start and afterwards."""

from collections.abc import Sequence

from bot.banks.service import for_practice
from bot.grades.reports import accuracy_since
from bot.groups import service as groups
from bot.spaces.service import space_of
from bot.store.unit_of_work import UnitOfWork
from bot.tables import changes
from engine.chance import Chance
from engine.classroom.lesson import Lesson
from engine.classroom.seating import Pair, clashes, seat_class, table_count
from engine.ids import PersonId
from engine.messages import msg
from engine.refusals import Forbidden, IllegalMove
from engine.table import clocks, lobby, seats
from engine.table.model import Player, Table
from engine.words import DAY

ACCURACY_DAYS = 120  # of marks, for mixed seating
MOST_WALK_OUTS = 2


async def seat_everybody(uow: UnitOfWork, lesson: Lesson) -> tuple[Lesson, list[Pair]]:
    """Open the class's tables. Give the pairs who could not be kept apart as well."""
    pupils = lesson.members
    apart = (await space_of(uow)).apart
    accuracy = None
    if lesson.seating == "mixed":
        accuracy = await accuracy_since(uow, pupils, uow.time_of_day - ACCURACY_DAYS * DAY)
    chance = Chance(uow.luck.seed())
    number = table_count(len(pupils), lesson.size, lesson.rules.seats(lesson.game_options)[-1])
    plan = seat_class(pupils, number, chance, apart, accuracy)
    # One more table may part them, so long as that leaves nobody alone.
    if clashes(plan, apart) and len(pupils) >= 2 * (number + 1):
        plan = seat_class(pupils, number + 1, chance, apart, accuracy)
    for people in plan:
        lesson = await add_table(uow, lesson, people)
    return lesson, clashes(plan, apart)


async def add_table(uow: UnitOfWork, lesson: Lesson, people: Sequence[PersonId]) -> Lesson:
    """Open one more table, with a computer for company if somebody would be alone."""
    fewest = max(lesson.rules.seats(lesson.game_options)[0], 2)
    players = [groups.player_in(lesson, person) for person in people]
    players += [Player(kind="computer")] * (fewest - len(people))
    table = await groups.new_table(uow, lesson, len(lesson.tables) + 1, players)
    if table.practice and table.bank:  # a teacher may have set some of its questions since the class opened
        table = table.but(bank=await for_practice(uow, table.bank))
    table = await groups.start_table(uow, table.but(timer=lesson.timer))
    if lesson.status == "paused":
        await changes.change(uow, table, clocks.pause, "teacher")
    return lesson.but(tables=(*lesson.tables, table.id))


async def table_of(uow: UnitOfWork, lesson: Lesson, person: PersonId) -> Table | None:
    for table in await groups.live_tables(uow, lesson):
        if table.seat_of(person) is not None:
            return table
    return None


async def check_may_rejoin(uow: UnitOfWork, lesson: Lesson, person: PersonId) -> None:
    """Refuse a second go at a quiz, whose answers the first has shown, and endless new tables."""
    tables = await groups.tables_of(uow, lesson)
    had = [player for table in tables for player in table.players if player.person == person]
    if had and lesson.rules.traits.personal_seats:
        raise Forbidden(msg("You have had your go in this class. Ask the teacher if you need another."))
    if sum(player.left for player in had) > MOST_WALK_OUTS:
        raise Forbidden(msg("You have left too many games in this class. Ask the teacher for a seat."))


async def kept_apart_from(uow: UnitOfWork, person: PersonId) -> list[PersonId]:
    pairs = (await space_of(uow)).apart
    return [other for pair in pairs if person in pair for other in pair if other != person]


async def seat_latecomer(uow: UnitOfWork, lesson: Lesson, person: PersonId) -> Lesson:
    """Give somebody their old seat, a computer's or a free one, or else a new table with a computer."""
    avoided = await kept_apart_from(uow, person)
    live = await groups.live_tables(uow, lesson)
    friendly = [table for table in live if all(table.seat_of(other) is None for other in avoided)]

    def old_table_then_smallest(table: Table) -> tuple[bool, int]:
        return all(player.person != person for player in table.players), len(table.players)

    if await seat_at(uow, sorted(friendly, key=old_table_then_smallest), person, lesson.size):
        return lesson
    return await add_table(uow, lesson, [person])


async def seat_at(uow: UnitOfWork, offered: Sequence[Table], person: PersonId, size: int) -> bool:
    """Seat somebody at the first of some tables that has a seat for them, and say whether one had."""
    for table in offered:
        seat = seats.open_seat(table, person)
        if seat is not None:
            await changes.hand_over(uow, table, seat, person)
            return True
    for table in offered:
        if sum(not player.left for player in table.players) >= size:
            continue
        try:
            await changes.add_person(uow, table, person, lobby.squeeze_in)
        except lobby.TableFull:
            continue
        return True
    return False


async def unseat(uow: UnitOfWork, lesson: Lesson, person: PersonId) -> None:
    if table := await table_of(uow, lesson, person):
        await changes.change(uow, table, seats.leave, person)


async def swap(uow: UnitOfWork, lesson: Lesson, one: PersonId, other: PersonId) -> None:
    """Have two pupils at different tables take over each other's game."""
    first = await table_of(uow, lesson, one)
    second = await table_of(uow, lesson, other)
    if first is None or second is None or first.id == second.id:
        raise IllegalMove(msg("To swap, both pupils must be playing, at different tables."))
    if lesson.rules.traits.personal_seats:
        raise IllegalMove(msg("In this game a seat holds a pupil's own answers, so seats cannot be swapped."))
    for table, leaving, coming in ((first, one, other), (second, other, one)):
        seat = table.seat_of(leaving)
        assert seat is not None
        await changes.hand_over(uow, table, seat, coming)
