"""Whether Discord's web API is answering, judged by the bot's own calls where there are any."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus

import aiohttp
from discord.http import Route

from adapters import clock
from adapters.chat import ChatError
from adapters.discord.calls import calling

FRESH_SECONDS = 3.0  # for which an answer is proof
CHECK_SECONDS = 3.0  # an API slower than this misses every interaction's deadline anyway
REST_SECONDS = 1.0  # after a check that failed, so that all the shards share its verdict
FAILURES_IN_A_ROW = 3


class ApiHealth:
    """Watches every call. Only when there has been no answer lately does it make a call of its own."""

    def __init__(self, check: Callable[[], Awaitable[object]]) -> None:
        self._check = check
        self._checking = asyncio.Lock()
        self._checked_at = -math.inf
        self._answered_at = -math.inf
        self._failed_at = -math.inf
        self._failures = 0  # of the bot's own calls, which can fail while the check passes

    def listen_to(self, trace: aiohttp.TraceConfig) -> None:
        # First, since a later listener may raise.
        trace.on_request_end.insert(0, self._ended)
        trace.on_request_exception.append(self._broke)

    async def is_up(self) -> bool:
        if self._failures >= FAILURES_IN_A_ROW and clock.monotonic() - self._failed_at < FRESH_SECONDS:
            return False
        async with self._checking:
            if not self._has_proof() and clock.monotonic() - self._checked_at >= REST_SECONDS:
                with suppress(ChatError):
                    async with calling(retry=False, seconds=CHECK_SECONDS):
                        await self._check()
                self._checked_at = clock.monotonic()
            return self._has_proof()

    def _has_proof(self) -> bool:
        return clock.monotonic() - self._answered_at < FRESH_SECONDS

    async def _ended(self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        status = end.response.status
        # A 429 that did not come through Discord's own servers is a ban on this address.
        banned = status == HTTPStatus.TOO_MANY_REQUESTS and "Via" not in end.response.headers
        self._note(str(end.url), worked=status < HTTPStatus.INTERNAL_SERVER_ERROR and not banned)

    async def _broke(
        self, _session: object, _context: object, broken: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if isinstance(broken.exception, aiohttp.ClientError | OSError):
            self._note(str(broken.url), worked=False)

    def _note(self, url: str, *, worked: bool) -> None:
        if not url.startswith(Route.BASE):
            return  # the gateway, or a download
        if worked:
            self._answered_at = clock.monotonic()
        else:
            self._answered_at = -math.inf
        if url.endswith("/users/@me"):
            return  # the check
        if worked:
            self._failures = 0
        else:
            self._failures += 1
            self._failed_at = clock.monotonic()
