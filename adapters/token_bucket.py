"""The arithmetic of a rate limit, for everything that has one: calls to a platform, a flood, guesses at a code."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rate:
    """Up to `burst` calls at once, and then one every `gap` seconds."""

    burst: int
    gap: float


class TokenBucket:
    """A token bucket, kept as the time at which it will be full again, so that it needs no timer to refill it."""

    def __init__(self, rate: Rate) -> None:
        self.rate = rate
        self._full_at = -math.inf

    def wait(self, now: float) -> float:
        """Give the seconds until there is a token, which are zero or fewer if there is one now."""
        return self._full_at - self._depth - now

    def is_full(self, now: float) -> bool:
        return self._full_at <= now

    def spend(self, now: float) -> None:
        """Take a token, going into debt if there is none."""
        self._full_at = max(self._full_at, now) + self.rate.gap

    def refund(self) -> None:
        self._full_at -= self.rate.gap

    def empty_until(self, at: float) -> None:
        self._full_at = max(self._full_at, at + self._depth)

    @property
    def _depth(self) -> float:
        return (self.rate.burst - 1) * self.rate.gap


class TokenBuckets:
    """A bucket for each key, such as a user or an address. Full ones are dropped, so that they cannot pile up."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[object, TokenBucket] = {}
        self._tidied = -math.inf

    def wait(self, key: object, now: float) -> float:
        bucket = self._buckets.get(key)
        return bucket.wait(now) if bucket else 0

    def spend(self, key: object, now: float) -> None:
        if abs(now - self._tidied) > self._rate.burst * self._rate.gap:
            self._buckets = {other: each for other, each in self._buckets.items() if not each.is_full(now)}
            self._tidied = now
        if key not in self._buckets:
            self._buckets[key] = TokenBucket(self._rate)
        self._buckets[key].spend(now)

    def reset(self, key: object) -> None:
        self._buckets.pop(key, None)
