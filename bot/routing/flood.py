"""Slowing down one user who floods the bot, and nobody else."""

import asyncio
from collections.abc import Awaitable, Callable

from adapters import clock

BURST = 100
PER_SECOND = 10
MOST_WAIT = 1.5  # longer would miss the platforms' three seconds
TOO_FAST = "You are going too fast. Wait a moment, then try again."


class Flood:
    """A token bucket for each user, kept as the time at which it will be full again."""

    def __init__(
        self,
        now: Callable[[], float] = clock.monotonic,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        self._now, self._sleep = now, sleep
        self._full_at: dict[tuple[str, str], float] = {}
        self._tidied = now()

    async def admit(self, space: str, user: str) -> bool:
        """Wait for the user's turn, or say at once that too many of their requests are waiting."""
        now = self._now()
        if now - self._tidied > BURST / PER_SECOND:
            self._full_at, self._tidied = {key: at for key, at in self._full_at.items() if at > now}, now
        full_at = max(self._full_at.get((space, user), now), now) + 1 / PER_SECOND
        wait = full_at - now - BURST / PER_SECOND
        if wait > MOST_WAIT:
            return False
        self._full_at[space, user] = full_at
        if wait > 0:
            await self._sleep(wait)
        return True
