"""The whole bot on a real database, in this process, with a platform that answers at once."""

import asyncio
import gc
import time
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from adapters.chat import Place, Request, User
from benchmarks import tables
from bot.clock import Clock, Luck
from bot.recess import Recess
from tests.postgres import open_database

TABLES_IN_A_SPACE = 100
AT_ONCE = 500

_deliveries = count(1 << 60)


class Instant:
    """A Chat that has every edit drawn, and sends it nowhere. A board's id is its channel's."""

    platform, connected = "instant", True

    def serves(self, _space):
        return True

    async def post(self, place, _screen, **_):
        return place.channel

    async def edit(self, _place, _message, draw, _urgent):
        await draw()


class Timing(NamedTuple):
    moves: int
    seconds: float
    cpu_seconds: float

    @property
    def rate(self):
        return self.moves / self.seconds


@asynccontextmanager
async def bare_bot(database=None):
    with TemporaryDirectory() as folder:
        store = await open_database(str(database or Path(folder, "recess.db")))
        bot = Recess(store, [Instant()], Clock(), Luck("benchmark"))
        try:
            yield bot
        finally:
            await bot.jobs.close()
            await store.close()


async def open_tables(bot, game, number, moves, deepest=0, platform="instant", timer=90):
    plans = [
        tables.Plan(
            game,
            Place(f"{platform}:{n // TABLES_IN_A_SPACE}", f"channel{n}"),
            [User(f"user{n}-{seat}", f"Pupil {n}-{seat}") for seat in range(tables.SEATS)],
            played=n % (deepest + 1),
            timer=timer,
        )
        for n in range(number)
    ]
    await tables.seat(bot.database, plans, moves)
    await bot.drained()
    return plans


async def play(bot, plans, turns):
    """Time some turns. In each, every table moves, `AT_ONCE` together, and then every board is made current."""
    waves = [
        [
            _request(plan, plan.moves[turn])
            for plan in plans[start : start + AT_ONCE]
            if turn < len(plan.moves)
        ]
        for turn in turns
        for start in range(0, len(plans), AT_ONCE)
    ]
    replies = []

    async def respond(reply):
        replies.append(reply.ok)

    gc.freeze()  # the plans are the benchmark's, and the bot should not pay to examine them
    began, cpu = time.perf_counter(), time.process_time()
    for wave in waves:
        await asyncio.gather(*(bot.serve(request, respond) for request in wave))
        await bot.drained()
    await bot.write_down_boards()  # as the scheduler would within ten seconds
    timing = Timing(sum(map(len, waves)), time.perf_counter() - began, time.process_time() - cpu)
    gc.unfreeze()
    assert sum(replies) == timing.moves, f"{timing.moves - sum(replies)} moves were refused"
    return timing


def _request(plan, move):
    return Request(
        plan.place,
        plan.users[move.seat],
        text="" if move.press else f"/answer {tables.TYPED}",
        press=move.press,
        message=plan.place.channel if move.on_board else None,
        delivery=str(next(_deliveries)),
    )
