"""Whether Slack's Web API is working, judged from the calls that are being made anyway."""

import math
from collections.abc import Callable

from adapters import clock

PROOF_SECONDS = 3  # for which an answer, or a run of failures, says how things stand
FAILURES_IN_AN_OUTAGE = 3


class WebHealth:
    """How recent calls went. A probe does not end a run of failures, as Slack can pass it yet fail real work."""

    def __init__(self, now: Callable[[], float] = clock.monotonic) -> None:
        self.now = now
        self._proved_at = -math.inf
        self._failed_at = -math.inf
        self._failures = 0

    @property
    def proved(self) -> bool:
        """Say whether Slack has answered lately, and failed at nothing since."""
        return self._failed_at < self._proved_at and self.now() - self._proved_at < PROOF_SECONDS

    @property
    def failing(self) -> bool:
        return self._failures >= FAILURES_IN_AN_OUTAGE and self.now() - self._failed_at < PROOF_SECONDS

    def answered(self) -> None:
        self._proved_at = self.now()
        self._failures = 0

    def passed_probe(self) -> None:
        self._proved_at = self.now()

    def failed(self, began: float) -> None:
        """Date a failure from the start of its call, which may time out well after the outage has ended."""
        self._failed_at = max(self._failed_at, began)
        self._failures += 1
