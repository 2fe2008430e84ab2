"""Private replies that Slack could not take, kept until it can."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from adapters import clock
from adapters.chat import ChatError
from adapters.slack.api import Api
from adapters.slack.errors import RateLimited, Unreachable

log = logging.getLogger(__name__)

KEPT_SECONDS = 30 * 60  # as long as a response URL lasts
MOST_KEPT = 5  # for one person; the oldest makes way
MOST_TRIES = 6  # while Slack seems to be up
REST_SECONDS = 2


class _PendingReply(NamedTuple):
    send: Callable[[], Awaitable[None]]
    until: float


class Retries:
    """Sends each person's replies in order. They are kept in memory, so a restart loses them."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._pending: dict[str, deque[_PendingReply]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, user: str, send: Callable[[], Awaitable[None]]) -> None:
        if user not in self._pending:
            self._pending[user] = deque(maxlen=MOST_KEPT)
            task = asyncio.create_task(self._send_all(user))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._pending[user].append(_PendingReply(send, clock.monotonic() + KEPT_SECONDS))

    def close(self) -> None:
        if self._tasks:
            log.warning(
                "Stopping with private replies that Slack has not taken, for %d people.", len(self._tasks)
            )
        for task in self._tasks:
            task.cancel()

    async def _send_all(self, user: str) -> None:
        try:
            await asyncio.sleep(REST_SECONDS)
            while self._pending[user]:
                if not await self._send(self._pending[user].popleft()):
                    log.warning("Giving up on a private reply that Slack would not take.")
        finally:
            del self._pending[user]

    async def _send(self, reply: _PendingReply) -> bool:
        tries = 0
        while tries < MOST_TRIES and clock.monotonic() < reply.until:
            # Trying blindly could use the response URL up, since a call with no answer may still have counted.
            if not await self._api.works(REST_SECONDS):
                await asyncio.sleep(REST_SECONDS)
                continue
            tries += 1
            try:
                await reply.send()
            except (RateLimited, Unreachable) as error:
                await asyncio.sleep(error.seconds * tries)
            except ChatError:
                return False
            else:
                return True
        return False
