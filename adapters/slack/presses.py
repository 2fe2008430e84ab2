"""The response URLs of recent presses, each of which can redraw its message a few more times."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

USES = 5
LASTS = 29 * 60  # a little under Slack's half an hour
MOST_USES_KEPT = 200  # for one message
MOST_MESSAGES = 500


class _Use(NamedTuple):
    url: str
    expires: float


class Presses:
    """The unspent uses for each public message, oldest first. Forgetting them costs only speed."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._uses: OrderedDict[str, deque[_Use]] = OrderedDict()
        self._watchers: dict[asyncio.Future[None], str] = {}

    def keep(self, message: str, url: str, uses: int) -> None:
        kept = self._uses.setdefault(message, deque(maxlen=MOST_USES_KEPT))
        kept.extend([_Use(url, self._now() + LASTS)] * uses)
        self._uses.move_to_end(message)
        if len(self._uses) > MOST_MESSAGES:
            self._uses.popitem(last=False)
        for watcher, watched in self._watchers.items():
            if watched == message and not watcher.done():
                watcher.set_result(None)

    def take(self, message: str) -> str | None:
        """Give a URL that can redraw a message, and count one use of it."""
        kept = self._uses.get(message)
        while kept:
            use = kept.popleft()
            if use.expires > self._now():
                return use.url
        return None

    def forget(self, message: str) -> None:
        self._uses.pop(message, None)

    @contextmanager
    def watching(self, message: str) -> Iterator[asyncio.Future[None]]:
        """Give a future that is done once the message is pressed."""
        watcher = asyncio.get_running_loop().create_future()
        self._watchers[watcher] = message
        try:
            yield watcher
        finally:
            del self._watchers[watcher]
