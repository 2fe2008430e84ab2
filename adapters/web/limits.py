"""How much the room takes. A whole school may share one address, so limits by address are generous."""

from collections.abc import Callable

from adapters import clock

MOST_PUPILS = 300
MOST_TEACHERS = 20
MOST_SOCKETS = 8  # for one person
MOST_FRAME_BYTES = 16 * 1024
MOST_UNSENT = 500  # frames waiting for one socket
SEAT_CODE_SECONDS = 600
_CLOCK_SET_BACK = 600  # only setting the clock back can put a bucket so many seconds in debt


class Refused(Exception):
    """A request that the room turns down. The text says what to do instead."""

    def __init__(self, text: str, status: int = 400) -> None:
        super().__init__(text)
        self.status = status


class Allowance:
    """A token bucket for each key, kept as the time at which it will be full again."""

    def __init__(self, burst: int, per_second: float, now: Callable[[], float]) -> None:
        self._cost, self._depth, self._now = 1 / per_second, (burst - 1) / per_second, now
        self._full_at: dict[str, float] = {}

    def check(self, key: str, advice: str) -> None:
        wait = self._full_at.get(key, 0) - self._now()
        if wait > self._depth + _CLOCK_SET_BACK:
            del self._full_at[key]
        elif wait > self._depth:
            raise Refused(advice, 429)

    def spend(self, key: str) -> None:
        now = self._now()
        self._full_at = {other: at for other, at in self._full_at.items() if at > now}
        self._full_at[key] = self._full_at.get(key, now) + self._cost


class Limits:
    """Wrong codes and joins are counted by address, and messages by person."""

    def __init__(self, now: Callable[[], float] = clock.monotonic) -> None:
        self.guesses = Allowance(200, 0.5, now)
        self.joins = Allowance(MOST_PUPILS, 0.5, now)
        self.messages = Allowance(200, 20, now)
