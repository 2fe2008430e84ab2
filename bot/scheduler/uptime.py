"""One connection's play time, which runs only while the connection is known to work.

Each proof that it works is stored as a heartbeat. Nobody knows when an outage really began, only that it was after
the last heartbeat. So the clock goes back to that heartbeat, waits there, and goes on from there at the next one.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from functools import partial

from adapters.storage.store import Unavailable
from bot.ops import metrics
from bot.scheduler.models import Uptime
from bot.store.database import Database
from bot.store.documents import ONLY, SYSTEM
from bot.store.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)

BEAT_SECONDS = 5
# A longer silence is an outage even if no check failed: the machine slept, or the database was away.
SILENCE_SECONDS = 2 * BEAT_SECONDS
RECHECK_SECONDS = 1  # while a connection is down, or may be
SAME_SWEEP = 0.05  # deadlines that are found together share one check
PROOF_SECONDS = 8  # the longest that a platform may take to say whether it is up


async def read_uptime(name: str, uow: UnitOfWork) -> Uptime:
    """Give a connection's record. A new one starts from the shared clock, so old deadlines keep their meaning."""
    if stored := await uow.get(Uptime, name):
        return stored
    shared = await uow.get(Uptime, ONLY) or Uptime(beat=uow.time_of_day)
    uptime = shared.but(id=name)
    uow.save(uptime)
    return uptime


def lag_if_stopped(uptime: Uptime, time_of_day: float) -> float:
    """Give the lag that holds play time where it was at the last heartbeat."""
    return uptime.lag + max(time_of_day - uptime.beat, 0)


class ConnectionClock:
    """What this process knows of one connection. Several processes may each hold it, and share its record.

    Args:
        name: The connection's.
        database: The way to its record.
        is_up: Asks the platform for proof.
        resumed: Is told when the clock runs again, or has been set back by another process.
    """

    def __init__(
        self,
        name: str,
        database: Database,
        is_up: Callable[[], Awaitable[bool]],
        resumed: Callable[["ConnectionClock"], None],
    ) -> None:
        self.name = name
        self.down = False  # the latest check failed, or the first has yet to pass
        self._database = database
        self._is_up = is_up
        self._resumed = resumed
        self._uptime: Uptime | None = None
        self._announced_lag: float | None = None
        self._checked_at = -math.inf
        self._checking: asyncio.Task[None] | None = None

    @property
    def uptime(self) -> Uptime | None:
        """Give the record as it was last read, or None before `load`."""
        return self._uptime

    async def load(self) -> Uptime:
        if self._uptime is None:
            stored = await self._database.transact(SYSTEM, partial(read_uptime, self.name))
            self._uptime = self._uptime or stored  # a heartbeat may have been quicker
        return self._uptime

    def is_stopped(self) -> bool:
        return self.down or self._uptime is None or self._now() - self._uptime.beat > SILENCE_SECONDS

    def wants_check(self, *, suspect: bool = False) -> bool:
        """Say whether the next check is due. `suspect` is a sign that the platform is in trouble."""
        interval = RECHECK_SECONDS if suspect or self.is_stopped() else BEAT_SECONDS
        return abs(self._now() - self._checked_at) >= interval  # the time of day can be set back

    def check(self) -> asyncio.Task[None]:
        """Start a check, or give the one that is under way. Its task raises Unavailable."""
        if self._checking is None or self._checking.done():
            self._checked_at = self._now()
            self._checking = asyncio.create_task(self._check())
            self._checking.add_done_callback(_log_failure)
        return self._checking

    async def prove(self) -> bool:
        """Say whether the connection is up, on the word of a check that is no older than this sweep."""
        if self._checking and self._now() - self._checked_at > SAME_SWEEP:
            await asyncio.wait([self._checking])
        if self.down:
            return False
        await asyncio.shield(self.check())
        return not self.is_stopped()

    async def beat(self) -> None:
        """Store that the connection works, and refund the whole gap if it did not."""

        async def work(uow: UnitOfWork) -> Uptime:
            last = await read_uptime(self.name, uow)
            uptime = last.but(beat=uow.time_of_day)
            if self.down or uptime.beat - last.beat > SILENCE_SECONDS:
                uptime = uptime.but(lag=lag_if_stopped(last, uptime.beat))
            uow.save(uptime)
            return uptime

        self._uptime = await self._database.transact(SYSTEM, work)
        self.down = False
        self._checked_at = self._now()
        metrics.CONNECTION_UP.labels(self.name).set(1)
        metrics.DOWNTIME.labels(self.name).set(self._uptime.lag)
        if self._uptime.lag != self._announced_lag:
            if self._announced_lag is not None:
                gap = self._uptime.lag - self._announced_lag
                log.info("The clocks of %s run again. Its players get %.0f s back.", self.name, gap)
            self._resumed(self)
            self._announced_lag = self._uptime.lag

    async def stop(self) -> None:
        """Stop the clock, and any check that might start it again."""
        if self._checking:
            self._checking.cancel()
            await asyncio.wait([self._checking])
        self.down = True

    async def _check(self) -> None:
        try:
            async with asyncio.timeout(PROOF_SECONDS):
                up = await self._is_up()
        except TimeoutError:
            up = False
        if up:
            await self.beat()
            return
        if not self.down:
            log.warning("The connection %s is down, so its players' clocks are stopped.", self.name)
        self.down = True
        metrics.CONNECTION_UP.labels(self.name).set(0)
        # Another process may have it up, and then the clock is to follow that one's heartbeats.
        self._uptime = await self._database.transact(SYSTEM, partial(read_uptime, self.name))

    def _now(self) -> float:
        return self._database.clock.time_of_day()


def _log_failure(check: asyncio.Task[None]) -> None:
    error = None if check.cancelled() else check.exception()
    if isinstance(error, Unavailable):
        log.warning("The database is unavailable: %s", error)
    elif error:
        log.error("Checking a connection failed", exc_info=error)
