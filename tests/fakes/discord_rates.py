"""The loopback Discord's rate limits, and the headers that announce them.

Discord documents only the global limit. The others are the figures that people report from its headers.
"""

import math
import time
from collections import deque
from dataclasses import dataclass

from tests.fakes.discord_world import Refusal

GLOBAL_CALLS_A_SECOND = 50
GENEROUS = 1000  # with limits off, each bucket is this many times as large


@dataclass(frozen=True)
class Limit:
    """So many calls in a window, which opens with the first of them."""

    name: str
    calls: int
    seconds: float


POSTS = Limit("posts", 5, 5)
EDITS = Limit("edits", 5, 5)
OLD_EDITS = Limit("old-edits", 3, 60)
DELETES = Limit("deletes", 5, 5)
READS = Limit("reads", 5, 1)
THREADS = Limit("threads", 50, 300)
WEBHOOKS = Limit("webhooks", 5, 2)
REGISTRATIONS = Limit("registrations", 2, 60)
GATEWAY = Limit("gateway", 2, 5)
LOOSE = Limit("loose", 1000, 0.001)


@dataclass
class _Window:
    closes: float
    used: int = 0


class Rates:
    """Counts calls. Each method raises a 429 for a call that is one too many."""

    def __init__(self, server):
        self._server = server
        self._windows = {}
        self._last_second = deque()

    def spend_global(self):
        now = time.monotonic()
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        if self._server.limits and len(self._last_second) >= GLOBAL_CALLS_A_SECOND:
            headers = {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
            raise too_many(self._last_second[0] + 1 - now, headers)
        self._last_second.append(now)

    def spend(self, limit, owner):
        """Count a call against the bucket of a channel, a server or a token, and give the reply's headers."""
        now = time.monotonic()
        window = self._windows.get((limit, owner))
        if window is None or window.closes <= now:
            window = self._windows[limit, owner] = _Window(now + limit.seconds)
        allowed = limit.calls if self._server.limits else limit.calls * GENEROUS
        refused = window.used >= allowed
        if not refused:
            window.used += 1
        reset_after = _to_the_millisecond(window.closes - now)
        headers = {
            "X-RateLimit-Bucket": limit.name,
            "X-RateLimit-Limit": str(allowed),
            "X-RateLimit-Remaining": str(allowed - window.used),
            "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
            "X-RateLimit-Reset-After": f"{reset_after:.3f}",
        }
        if refused:
            raise too_many(reset_after, headers | {"X-RateLimit-Scope": "user"})
        return headers


def too_many(seconds, headers, code=0):
    """Make a 429. Its header is in whole seconds, and only its body is exact."""
    refusal = Refusal(429, code, "You are being rate limited.")
    refusal.headers = headers | {"Retry-After": str(math.ceil(seconds))}
    refusal.more = {"retry_after": _to_the_millisecond(seconds), "global": "X-RateLimit-Global" in headers}
    return refusal


def _to_the_millisecond(seconds):
    return math.ceil(round(seconds * 1000, 3)) / 1000
