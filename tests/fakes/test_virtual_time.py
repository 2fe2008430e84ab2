import asyncio
import threading
import time

import aiosqlite
import pytest

from tests.fakes.virtual_time import START


@pytest.mark.virtual_time
async def test_an_hour_passes_at_once_on_every_clock():
    began = time.monotonic()
    await asyncio.sleep(3600)
    assert (time.monotonic() - began, time.time() - START) == pytest.approx((3600, 3600))


@pytest.mark.virtual_time
async def test_the_clock_stands_still_while_a_thread_or_a_database_works():
    async with asyncio.timeout(0.001), aiosqlite.connect(":memory:") as database:
        await asyncio.to_thread(threading.Event().wait, 0.02)
        rows = await database.execute_fetchall("select 1")
    assert (rows, time.time()) == ([(1,)], START)


async def test_other_tests_keep_the_real_clock():
    assert type(time.time) is type(time.perf_counter)
