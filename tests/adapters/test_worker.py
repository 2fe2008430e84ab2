import asyncio
import signal
import time

import pytest

from adapters.worker import TooMuch, WorkerProcess


async def test_a_worker_keeps_its_object_even_after_a_job_has_failed():
    async with WorkerProcess([], 60) as worker:
        await worker.run(list.append, "kept")
        with pytest.raises(ValueError, match="lost"):
            await worker.run(list.index, "lost")
        assert await worker.run(list.copy) == ["kept"]


async def test_workers_that_die_fail_their_jobs_and_make_way_for_others():
    for _ in range(3):  # which is more than may run at once
        async with WorkerProcess(int(signal.SIGTERM), 60) as worker:
            for job in (signal.raise_signal, str):
                with pytest.raises(TooMuch):
                    await worker.run(job)
    async with WorkerProcess(7, 60) as worker:
        assert await worker.run(str) == "7"


async def test_workers_whose_callers_are_cancelled_make_way_for_others():
    async def wait_an_hour():
        async with WorkerProcess(3600, 3600) as worker:
            await worker.run(str)
            begun.set()
            await worker.run(time.sleep)

    begun = asyncio.Event()
    callers = [
        asyncio.create_task(wait_an_hour()) for _ in range(4)
    ]  # of which two are still waiting for a turn
    await begun.wait()
    for caller in callers:
        caller.cancel()
    await asyncio.wait(callers)
    async with WorkerProcess(7, 60) as worker:
        assert await worker.run(str) == "7"
