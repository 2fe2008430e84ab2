"""Slowing down one user who floods the bot, and nobody else."""

import asyncio
from collections.abc import Awaitable, Callable

from adapters import clock
from adapters.token_bucket import Rate, TokenBuckets
from engine.messages import msg

BURST = 100
PER_SECOND = 10
MOST_WAIT = 1.5  # longer would miss the platforms' three seconds
TOO_FAST = msg("You are going too fast. Wait a moment, then try again.")


class Flood:
    """A rate limit for each user."""

    def __init__(
        self,
        now: Callable[[], float] = clock.monotonic,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        self._now = now
        self._sleep = sleep
        self._buckets = TokenBuckets(Rate(BURST, 1 / PER_SECOND))

    async def admit(self, space: str, user: str) -> bool:
        """Wait for the user's turn, or say at once that too many of their requests are waiting."""
        now = self._now()
        wait = self._buckets.wait((space, user), now)
        if wait > MOST_WAIT:
            return False
        self._buckets.spend((space, user), now)
        if wait > 0:
            await self._sleep(wait)
        return True
