"""Background work, one task to a document, so that bursts collapse and idle documents cost nothing."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from adapters.storage.store import Key, Unavailable

log = logging.getLogger(__name__)

CLAIM_SECONDS = 15  # for which other processes leave a post to the one that is making it
RENEW_SECONDS = CLAIM_SECONDS / 3
OUTAGE_REST = 1
FAULT_REST = 60


class Jobs:
    """Runs each key's job until nobody has asked for it again. A job that fails is left to the scheduler."""

    def __init__(self) -> None:
        self._running: dict[Key, asyncio.Task[None]] = {}
        self._again: set[Key] = set()
        self._resting: set[Key] = set()
        self._closed = False

    def __contains__(self, key: Key) -> bool:
        """Say whether a job is running, or has failed too lately for the scheduler to start it again."""
        return key in self._running or key in self._resting

    def count(self, kind: str) -> int:
        return sum(key.kind == kind for key in self._running)

    def ask(self, key: Key, job: Callable[[Key], Awaitable[None]]) -> None:
        if key in self._running:
            self._again.add(key)
        elif not self._closed:
            self._running[key] = asyncio.create_task(self._run(key, job))

    async def settled(self) -> None:
        """Wait until nothing is running."""
        while self._running:
            await asyncio.wait(self._running.values())

    async def close(self) -> None:
        self._closed = True
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._running.clear()

    async def _run(self, key: Key, job: Callable[[Key], Awaitable[None]]) -> None:
        try:
            while True:
                self._again.discard(key)
                await job(key)
                if key not in self._again:
                    return
        except Unavailable as error:
            log.warning("The database is unavailable for %s: %s", key, error)
            self._rest(key, OUTAGE_REST)
        except Exception:
            log.exception("Background work on %s failed", key)
            self._rest(key, FAULT_REST)
        finally:
            self._again.discard(key)
            del self._running[key]

    def _rest(self, key: Key, seconds: float) -> None:
        self._resting.add(key)
        asyncio.get_running_loop().call_later(seconds, self._resting.discard, key)


@asynccontextmanager
async def renewing(renew_claim: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    """Keep a claim alive while a post waits for its turn, which under a rate limit can take minutes."""

    async def keep_renewing() -> None:
        while True:
            await asyncio.sleep(RENEW_SECONDS)
            with suppress(Unavailable):
                await renew_claim()

    task = asyncio.create_task(keep_renewing())
    try:
        yield
    finally:
        task.cancel()
