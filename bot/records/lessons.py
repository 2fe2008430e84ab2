"""Running a class: seating it, drawing it, the bell, and pausing."""

from collections.abc import Sequence
from dataclasses import replace

from bot.records import attempts, groups, marks, tables
from bot.records.documents import Posted
from bot.records.draft import Draft
from bot.records.drawing import Drawing, context_of
from bot.records.people import names_of
from bot.records.places import DAY, channel_of, notify, repost, space_of
from engine.chance import Chance
from engine.classroom.dashboard import dashboard
from engine.classroom.gradebook import accuracy_by_person
from engine.classroom.lesson import WARNING_SECONDS, Lesson
from engine.classroom.seating import Pair, clashes, seat_class, table_count
from engine.screen import Screen
from engine.table import clocks, seats
from engine.table.model import Player, Table
from engine.table.update import TableUpdate
from engine.words import count

ACCURACY_DAYS = 120
# How long after the bell a table may take to finish its round. A quiz has no turns to even out.
ROUND_GRACE, QUIZ_GRACE = 300, 60


async def start(draft: Draft, lesson: Lesson) -> tuple[Lesson, list[Pair]]:
    """Seat everybody. Give the pairs who could not be kept apart as well."""
    apart = (await space_of(draft)).apart
    accuracy = None
    if lesson.seating == "mixed":
        recent = await marks.ledger(draft, since=draft.time_of_day - ACCURACY_DAYS * DAY)
        theirs = replace(recent, facts=[fact for fact in recent.facts if fact.person in lesson.members])
        accuracy = await theirs.work_out(accuracy_by_person)
    pupils, chance = lesson.members, Chance(draft.luck.seed())
    number = table_count(len(pupils), lesson.size, lesson.rules.seats(lesson.game_options)[-1])
    plan = seat_class(pupils, number, chance, apart, accuracy)
    if clashes(plan, apart) and len(pupils) >= 2 * (number + 1):
        plan = seat_class(pupils, number + 1, chance, apart, accuracy)
    lesson = lesson.but(status="playing")
    for people in plan:
        lesson = await add_table(draft, lesson, people)
    return groups.keep(draft, lesson), clashes(plan, apart)


async def add_table(draft: Draft, lesson: Lesson, people: Sequence[str]) -> Lesson:
    """Open one more table, with a computer for company if somebody would be alone."""
    company = max(lesson.rules.seats(lesson.game_options)[0], 2) - len(people)
    players = [*(groups.player_in(lesson, person) for person in people), *[Player(kind="computer")] * company]
    table = await groups.seat_table(draft, lesson, len(lesson.tables) + 1, players, timer=lesson.timer)
    if lesson.status == "paused":
        await tables.change(draft, table, clocks.pause, "teacher")
    return lesson.but(tables=(*lesson.tables, table.id))


async def live_tables(draft: Draft, lesson: Lesson) -> list[Table]:
    return [table for table in await groups.tables_of(draft, lesson) if table.live]


async def set_bell(draft: Draft, lesson: Lesson, minutes: int) -> Lesson:
    lesson = lesson.but(bell=draft.now + 60 * minutes, warned=60 * minutes <= WARNING_SECONDS)
    if not minutes:
        return groups.keep(draft, await _ring(draft, lesson))
    await _warn(draft, lesson, minutes)
    return groups.keep(draft, lesson)


async def _warn(draft: Draft, lesson: Lesson, minutes: int) -> None:
    then = "the game ends" if lesson.rules.traits.cooperative else "whoever is ahead wins"
    text = f"The bell rings in {count(minutes, 'minute')}. Then you finish the round, and {then}."
    live = await live_tables(draft, lesson)
    boards = await draft.get_all(Posted, (table.id for table in live))
    # A board that heads its thread is watched from the channel.
    in_sight = {id_ for id_, posted in boards.items() if posted.heads_thread}
    apart = [table for table in live if (table.thread or table.wants_thread) and table.id not in in_sight]
    for table in apart:
        notify(draft, lesson.channel, None, text, table=table.id, lasts=60)
    if len(apart) < len(live):
        notify(draft, lesson.channel, None, text, lasts=60)


async def _ring(draft: Draft, lesson: Lesson) -> Lesson:
    grace = QUIZ_GRACE if lesson.rules.traits.self_paced else ROUND_GRACE
    for table in await live_tables(draft, lesson):
        await tables.change(draft, table, clocks.ring_bell, grace)
    return lesson.but(rung=True)


async def pause(draft: Draft, lesson: Lesson) -> Lesson:
    for table in await live_tables(draft, lesson):
        await tables.change(draft, table, clocks.pause, "teacher")
    return groups.keep(draft, lesson.but(status="paused", paused_at=draft.now))


async def resume(draft: Draft, lesson: Lesson) -> Lesson:
    for table in await live_tables(draft, lesson):
        if table.status == "paused":
            await tables.change(draft, table, seats.resume_after_break)
        await repost(draft, table.id)
    bell = lesson.bell and lesson.bell + draft.now - lesson.paused_at
    return groups.keep(draft, lesson.but(status="playing", bell=bell))


async def end(draft: Draft, lesson: Lesson) -> Lesson:
    """Stop every game as it stands, and rank its players."""
    for table in await live_tables(draft, lesson):
        await tables.change(draft, table, TableUpdate.stop, "bell")
    seated = await groups.tables_of(draft, lesson)
    if not any(player.acted for table in seated for player in table.players if player.kind != "computer"):
        await attempts.call_off(draft, seated)  # it was started by mistake
    await attempts.open_key(draft, seated)
    return groups.keep(draft, lesson.but(status="over"))


async def advance(draft: Draft, id_: str) -> None:
    lesson = await draft.get(Lesson, id_)
    if lesson is None:
        return
    while lesson.deadline is not None and lesson.deadline <= draft.now:
        if lesson.status == "open":
            lesson = lesson.but(status="over")
        elif lesson.warned:
            lesson = await _ring(draft, lesson)
        else:
            await _warn(draft, lesson, WARNING_SECONDS // 60)
            lesson = lesson.but(warned=True)
    if lesson.status != "open" and not await live_tables(draft, lesson):
        await attempts.open_key(draft, await groups.tables_of(draft, lesson))
        lesson = lesson.but(status="over")
    groups.keep(draft, lesson, attended=True)


async def close(draft: Draft, id_: str) -> None:
    if (lesson := await draft.get(Lesson, id_)) and lesson.live:
        await groups.close(draft, lesson)


async def dashboard_of(draft: Draft, lesson: Lesson) -> Screen:
    names = list((await names_of(draft, lesson.members)).values())
    seated = [(table, await context_of(draft, table)) for table in await groups.tables_of(draft, lesson)]
    return dashboard(lesson, names, seated, (await channel_of(draft, lesson.channel)).style, draft.lag)


async def draw(draft: Draft, id_: str) -> Drawing | None:
    lesson = await draft.get(Lesson, id_)
    if lesson is None:
        return None
    return Drawing(await dashboard_of(draft, lesson), f"Class: {lesson.rules.title}", lesson.live)
