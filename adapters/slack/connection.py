"""Keep a socket open, replacing it whenever it closes, falls silent or is about to expire."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from aiohttp import ClientError
from slack_bolt.adapter.socket_mode.async_internals import run_async_bolt_app, send_async_response
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.async_client import AsyncBaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest

from adapters.chat import TryLater
from adapters.slack import errors
from adapters.slack.api import Api
from adapters.slack.logs import sdk_log
from adapters.slack.timing import Timing
from adapters.slack.tokens import socket_address

T = TypeVar("T")
log = logging.getLogger(__name__)

LONGEST_BACKOFF = 5  # from the start of one try to the next, and well within Slack's 50 a minute
LOG_SECONDS = 60
CLOSE_SECONDS = 1
PONG_CHECK_SECONDS = 0.05
MOST_MISSED_PINGS = 2
CHECKS_PER_HEARTBEAT = 20


async def persist(attempt: Callable[[], Awaitable[T]], timing: Timing) -> T:
    """Try until Slack answers, waiting longer each time."""
    backoff = timing.backoff
    next_warning = time.monotonic()
    while True:
        began = time.monotonic()
        try:
            return await attempt()
        except TryLater as error:
            seconds = backoff - (time.monotonic() - began)
            if isinstance(error, errors.RateLimited):
                seconds = max(seconds, error.seconds)
        if began >= next_warning:
            log.warning("Cannot reach Slack. Trying again every few seconds.")
            next_warning = began + LOG_SECONDS
        await asyncio.sleep(seconds)
        backoff = min(backoff * 2, LONGEST_BACKOFF)


class _Socket(SocketModeClient):
    """One socket, which never reconnects by itself: the SDK would retry a spent address for ever."""

    def __init__(self, api: Api, app_token: str, address: str, heartbeat: float) -> None:
        super().__init__(app_token, sdk_log, api.web, ping_interval=heartbeat)
        self.proxy = api.web.proxy
        self.wss_uri = address
        self.finished = asyncio.Event()
        self._missed_pings = 0

    async def connect_to_new_endpoint(self, force: bool = False) -> None:
        self.finished.set()

    async def disconnect(self) -> None:
        """Say goodbye, without waiting long for a dead socket to answer."""
        if self.current_session:
            with suppress(TimeoutError):
                async with asyncio.timeout(CLOSE_SECONDS):
                    await self.current_session.close()

    async def answers(self, seconds: float) -> bool:
        """Ping Slack, and say whether it answers in time. A socket that keeps silent is given up."""
        session = self.current_session
        if session is None or session.closed:
            return False
        sent = time.time()
        try:
            async with asyncio.timeout(seconds):
                # The SDK reads the pongs. It notes the time in those of this form, and tells nobody.
                await session.ping(f"sdk-ping-pong:{sent}".encode())
                while (self.last_ping_pong_time or 0) < sent:  # noqa: ASYNC110
                    await asyncio.sleep(PONG_CHECK_SECONDS)
        except (OSError, ClientError):
            self._missed_pings += 1
            if self._missed_pings >= MOST_MISSED_PINGS:
                self.finished.set()
            return False
        self._missed_pings = 0
        return True

    async def watch(self) -> None:
        """Return once the socket needs replacing."""
        while not self.finished.is_set() and await self.is_connected():
            with suppress(TimeoutError):
                async with asyncio.timeout(self.ping_interval / CHECKS_PER_HEARTBEAT):
                    await self.finished.wait()


class Connection:
    """Hand each envelope to a Bolt app, and send back its acknowledgement."""

    def __init__(
        self, api: Api, app_token: str, app: AsyncApp, timing: Timing, on_ack: Callable[[float], None]
    ) -> None:
        self._api = api
        self._app_token = app_token
        self._app = app
        self._timing = timing
        self._on_ack = on_ack
        self._sockets: list[_Socket] = []
        self.up = False

    async def run(self) -> None:
        """Stay connected until cancelled. Raises CannotStart."""
        try:
            while True:
                socket = await persist(self._open, self._timing)
                self.up = True
                # Slack gives notice before it closes a socket, so the old one listens until the new one is up.
                await self._close(keep=socket)
                await asyncio.gather(socket.watch(), asyncio.sleep(self._timing.backoff))
                self.up = False
                log.info("Replacing the connection to Slack.")
        finally:
            self.up = False
            await self._close()

    async def answers(self) -> bool:
        """Say whether the newest socket that has opened is still alive."""
        opened = [socket for socket in self._sockets if socket.current_session]
        return bool(opened) and await opened[-1].answers(self._timing.probe)

    async def _open(self) -> _Socket:
        address = await socket_address(self._api, self._app_token)
        socket = _Socket(self._api, self._app_token, address, self._timing.heartbeat)
        socket.socket_mode_request_listeners.append(self._dispatch)
        self._sockets.append(socket)
        connect: Callable[[], Awaitable[None]] = socket.connect
        try:
            async with asyncio.timeout(self._timing.timeout):
                await connect()
        except TimeoutError:
            await self._discard(socket)  # an older one may still be listening
            raise errors.unreachable() from None
        return socket

    async def _close(self, keep: _Socket | None = None) -> None:
        for socket in [socket for socket in self._sockets if socket is not keep]:
            await self._discard(socket)

    async def _discard(self, socket: _Socket) -> None:
        close: Callable[[], Awaitable[None]] = socket.close
        await close()
        self._sockets.remove(socket)

    async def _dispatch(self, socket: AsyncBaseSocketModeClient, envelope: SocketModeRequest) -> None:
        began = time.time()
        await send_async_response(socket, envelope, await run_async_bolt_app(self._app, envelope), began)
        self._on_ack(time.time() - began)
