"""The time that a move takes with ten times the tables, and with ten times the history."""

from contextlib import AsyncExitStack
from statistics import median

from adapters.storage.store import Change, Fact
from benchmarks.bare_bot import bare_bot, open_tables, play
from benchmarks.report import head, row, verdict
from bot.tables.models import LOG

GAME, TURNS = "odds-evens", 7
SIZES = ((500, 50_000), (5000, 50_000), (500, 500_000))  # tables, and old moves in the log


async def add_history(store, plans, moves):
    for plan in plans:
        facts = [Fact(LOG, plan.table.id, "", 0, "x" * 200)] * (moves // len(plans))
        await store.commit(Change(plan.place.space, facts=facts))


async def run():
    async with AsyncExitStack() as stack:
        schools = []
        for tables, history in SIZES:
            bot = await stack.enter_async_context(bare_bot())
            plans = await open_tables(bot, GAME, tables, TURNS)
            await add_history(bot.database.store, plans, history)
            schools.append((bot, plans))
        # They take turns, so that a slow spell of the machine's falls on all alike.
        turns = [[await play(*school, [turn]) for school in schools] for turn in range(TURNS)]
    times = [median(1000 / timing.rate for timing in timings) for timings in zip(*turns, strict=True)]
    head("Tables, all moving", "Old moves", "ms a move", "Change", "Under 20%")
    for (tables, history), each in zip(SIZES, times, strict=True):
        change = each / times[0] - 1
        judged = ("", "") if (tables, history) == SIZES[0] else (f"{change:+.0%}", verdict(change < 0.2))
        row(f"{tables:,}", f"{history:,}", f"{each:.2f}", *judged)
