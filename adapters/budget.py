"""Ration calls, so that the bot waits its turn rather than being refused, and share them out fairly."""

import asyncio
import math
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Protocol

from adapters import clock


@dataclass(frozen=True, slots=True)
class Rate:
    """Up to `burst` calls at once, and then one every `gap` seconds."""

    burst: int
    gap: float


class Timer(Protocol):
    """The clock that a budget runs on."""

    @property
    def now(self) -> Callable[[], float]: ...

    @property
    def sleep(self) -> Callable[[float], Awaitable[None]]: ...


@dataclass(frozen=True, slots=True)
class RealTimer:
    """The machine's own clock."""

    now: Callable[[], float] = clock.monotonic
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep


@dataclass(slots=True)
class _Queue:
    """The calls that one party has waiting."""

    urgent: deque[asyncio.Future[None]] = field(default_factory=deque)
    routine: deque[asyncio.Future[None]] = field(default_factory=deque)

    def first(self) -> asyncio.Future[None] | None:
        """Give the call that goes next, after dropping those that were served or have given up."""
        for calls in (self.urgent, self.routine):
            while calls and calls[0].done():
                calls.popleft()
            if calls:
                return calls[0]
        return None


class Budget:
    """One of a platform's rate limits.

    Parties that are waiting, such as spaces or channels, take turns, so the length of one's queue never delays
    another. Within a party, urgent callers go first, and otherwise whoever came first.
    """

    def __init__(self, rate: Rate, timing: Timer) -> None:
        self._gap = rate.gap
        self._credit = (rate.burst - 1) * rate.gap
        self._timing = timing
        self._paid_off_at = -math.inf
        self._queues: dict[str, _Queue] = {}  # by party, in the order of their turns
        self._dealer: asyncio.Task[None] | None = None

    @property
    def idle(self) -> bool:
        """Say whether a new budget would behave just the same."""
        return self._dealer is None and self._paid_off_at <= self._timing.now()

    async def take(self, *, urgent: bool = False, party: str = "") -> None:
        """Wait until a call may be made."""
        if self._dealer is None and self._delay() <= 0:
            self.spend()
            return
        turn = asyncio.get_running_loop().create_future()
        queue = self._queues.setdefault(party, _Queue())
        if urgent:
            queue.urgent.append(turn)
        else:
            queue.routine.append(turn)
        self._dealer = self._dealer or asyncio.create_task(self._deal())
        await turn

    def spend(self) -> None:
        """Count a call that is made without waiting."""
        self._paid_off_at = max(self._paid_off_at, self._timing.now()) + self._gap

    def pause(self, seconds: float) -> None:
        """Allow no call for a while."""
        self._paid_off_at = max(self._paid_off_at, self._timing.now() + seconds + self._credit)

    def _delay(self) -> float:
        return self._paid_off_at - self._credit - self._timing.now()

    async def _deal(self) -> None:
        while self._queues:
            party, queue = next(iter(self._queues.items()))
            turn = queue.first()
            if turn is None:
                del self._queues[party]
            elif (delay := self._delay()) > 0:
                await self._timing.sleep(delay)
            else:
                self.spend()
                turn.set_result(None)
                self._queues[party] = self._queues.pop(party)  # to the back of the line
        self._dealer = None
