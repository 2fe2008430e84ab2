"""An event loop on a simulated clock, which jumps to the next timer whenever there is nothing left to do.

Sockets, threads and databases are real. The clock stands still while any of them is at work, so what a test sees
depends on the delays that it set, and not on how busy the machine is. Other processes keep real time.
"""

import asyncio
import selectors
import time

import aiosqlite
import pytest

START = 1_800_000_000
TICK = 1e-6  # each jump overshoots by this, so that rounding never leaves a sleeper a hair short
LONG_JUMP = 1  # before one, wait a real moment, in case the kernel still has a packet on its way


class _Selector(selectors.DefaultSelector):
    def __init__(self):
        super().__init__()
        self.elapsed = 0.0
        self.threads_at_work = 0

    def select(self, timeout=None):
        if timeout == 0:
            return super().select(0)
        if timeout is None or self.threads_at_work:
            return super().select(0.05)
        ready = super().select(0.002 if timeout > LONG_JUMP else 0)
        if not ready:
            self.elapsed += timeout + TICK
        return ready


class VirtualLoop(asyncio.SelectorEventLoop):
    """Until it is closed, `time.time` and `time.monotonic` follow it too, since the client libraries read them."""

    def __init__(self):
        self._clock = _Selector()
        super().__init__(self._clock)
        began = time.monotonic()
        self._patches = pytest.MonkeyPatch()
        self._patches.setattr(time, "monotonic", lambda: began + self._clock.elapsed)
        self._patches.setattr(time, "time", lambda: START + self._clock.elapsed)
        # aiosqlite has a thread of its own, which the loop would not otherwise know about.
        for name in ("_connect", "_execute", "close"):
            waiting = self._holding_the_clock(getattr(aiosqlite.Connection, name))
            self._patches.setattr(aiosqlite.Connection, name, waiting)

    def _holding_the_clock(self, method):
        async def held(*args, **kwargs):
            self._clock.threads_at_work += 1
            try:
                return await method(*args, **kwargs)
            finally:
                self._clock.threads_at_work -= 1

        return held

    def run_in_executor(self, executor, func, *args):
        future = super().run_in_executor(executor, func, *args)
        self._clock.threads_at_work += 1
        future.add_done_callback(self._thread_is_done)
        return future

    def _thread_is_done(self, _):
        self._clock.threads_at_work -= 1

    def close(self):
        self._patches.undo()
        super().close()
