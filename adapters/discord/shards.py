"""Keeping each shard's socket to the gateway alive.

discord.py speaks the protocol, but its way of reconnecting does not suit a lesson. It takes a minute to notice a
dead socket, pauses for up to 17 minutes between tries, and lets one shard that hangs hold up the others.
"""

import asyncio
import logging
import math
from contextlib import suppress

import aiohttp
import discord
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

from adapters import clock
from adapters.budget import Budget, RealTimer
from adapters.token_bucket import Rate

log = logging.getLogger(__name__)

QUIET_SECONDS = 3.0  # after which Discord is asked for a sign of life. It allows 120 frames a minute.
DOUBT_SECONDS = 5.0  # of silence, after which the shard counts as down
DEAD_SECONDS = 6.0  # without an answer, after which the socket is replaced
PROOF_SECONDS = 3.0  # for a sign of life that a caller is waiting for
ASKING_GAP = 1.0  # between requests for one, however many callers there are
CONNECT_SECONDS = 8.0
CLOSE_SECONDS = 1.0
LONGEST_PAUSE = 5.0
STEADY_SECONDS = 10.0  # a socket that lasted this long is replaced at once

# Discord takes one login in five seconds, and resets the token of a bot that makes 1,000 in a day.
ONE_LOGIN_AT_A_TIME = Rate(burst=1, gap=5.5)
LOGINS_A_DAY = 500
LOGINS_IN_A_BURST = 30

_NETWORK_ERRORS = (aiohttp.ClientError, OSError)
_END_THE_SESSION = 1000
_KEEP_THE_SESSION = 4000
_SESSION_IS_LOST = {4003, 4007, 4009}


class Shard:
    """One connection to the gateway. `logins` is the queue that the shards of a process share."""

    def __init__(self, client: discord.Client, id_: int, count: int, logins: Budget) -> None:
        self._client = client
        self._id = id_
        self._logins = logins
        self._daily_logins = Budget(Rate(LOGINS_IN_A_BURST, 86400 * count / LOGINS_A_DAY), RealTimer())
        self._login_is_unspent = False
        self._resumable: DiscordWebSocket | None = None  # the last socket, if its session may still be good
        self._accepted: asyncio.Future[object] | None = None
        self._socket: DiscordWebSocket | None = None
        self._heard_at = -math.inf
        self._heard = asyncio.Event()
        self._asked_at = -math.inf
        self._proving = asyncio.Lock()

    @property
    def is_open(self) -> bool:
        """Say whether Discord has accepted a socket that is still in use."""
        return self._accepted is not None and self._accepted.done()

    @property
    def is_up(self) -> bool:
        return self.is_open and clock.monotonic() - self._heard_at < DOUBT_SECONDS

    async def answers(self) -> bool:
        """Say whether Discord is heard from after this moment, since a socket can die just before a deadline."""
        since = clock.monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(PROOF_SECONDS), self._proving:
                if self._heard_at < since:
                    await asyncio.sleep(self._asked_at + ASKING_GAP - clock.monotonic())
                if self._heard_at < since and self._socket:
                    self._heard.clear()
                    await self._ask(self._socket)
                    await self._heard.wait()
        return self.is_open and self._heard_at >= since

    async def run(self) -> None:
        """Stay connected. Raises discord.ConnectionClosed if Discord refuses the token or the settings."""
        failures = 0
        while not self._client.is_closed():
            lasted = 0.0
            # The address for resuming is one machine's, so every other try goes to the usual one.
            with suppress(ReconnectWebSocket, *_NETWORK_ERRORS):
                socket = await self._connect(to_usual_address=failures % 2 == 1)
                lasted = await self._use(socket)
            if lasted >= STEADY_SECONDS:
                failures = 0
            if failures == 1:
                log.warning("Shard %d cannot reach Discord's gateway, and will keep trying.", self._id)
            await asyncio.sleep(min(failures, LONGEST_PAUSE))
            failures += 1

    async def _connect(self, *, to_usual_address: bool) -> DiscordWebSocket:
        if old := self._resumable:
            async with asyncio.timeout(CONNECT_SECONDS):
                return await DiscordWebSocket.from_client(
                    self._client,
                    shard_id=self._id,
                    resume=True,
                    gateway=None if to_usual_address else old.gateway,
                    session=old.session_id,
                    sequence=old.sequence,
                )
        if not self._login_is_unspent:  # a try that never reached Discord costs no login
            await self._daily_logins.take()
            self._login_is_unspent = True
        await self._logins.take()
        async with asyncio.timeout(CONNECT_SECONDS):
            # With `initial`, discord.py adds no pause of its own.
            socket = await DiscordWebSocket.from_client(self._client, shard_id=self._id, initial=True)
        self._login_is_unspent = False
        return socket

    async def _use(self, socket: DiscordWebSocket) -> float:
        """Read a socket until it fails, and give the seconds that it lasted."""
        opened = clock.monotonic()
        self._heard_at = opened
        self._accepted = socket.wait_for("RESUMED" if self._resumable else "READY", lambda _: True)
        self._socket = socket
        code = _END_THE_SESSION
        try:
            with suppress(ReconnectWebSocket, *_NETWORK_ERRORS):
                await self._read(socket)
            code = _KEEP_THE_SESSION
        finally:
            self._socket = None
            self._accepted = None
            self._resumable = None
            if socket.session_id and socket.socket.close_code not in _SESSION_IS_LOST:
                self._resumable = socket
            with suppress(*_NETWORK_ERRORS):
                async with asyncio.timeout(CLOSE_SECONDS):
                    await socket.close(code)
        return clock.monotonic() - opened

    async def _read(self, socket: DiscordWebSocket) -> None:
        async with asyncio.timeout(None) as deadline:
            asking = asyncio.create_task(self._ask_when_quiet(socket, deadline))
            try:
                while True:
                    await socket.poll_event()
                    self._heard_at = clock.monotonic()
                    self._heard.set()
                    deadline.reschedule(None)
            finally:
                asking.cancel()

    async def _ask_when_quiet(self, socket: DiscordWebSocket, deadline: asyncio.Timeout) -> None:
        """Send an early heartbeat whenever nothing has come for a while, and set a deadline for the answer."""
        while True:
            quiet_for = clock.monotonic() - self._heard_at
            if quiet_for < QUIET_SECONDS:
                await asyncio.sleep(QUIET_SECONDS - quiet_for)
                continue
            if deadline.when() is None:
                deadline.reschedule(asyncio.get_running_loop().time() + DEAD_SECONDS)
            await self._ask(socket)
            await asyncio.sleep(QUIET_SECONDS)

    async def _ask(self, socket: DiscordWebSocket) -> None:
        """Send a heartbeat, which Discord acknowledges."""
        self._asked_at = clock.monotonic()
        if heartbeats := socket._keep_alive:
            with suppress(discord.ConnectionClosed, *_NETWORK_ERRORS):  # the reader meets these too
                await socket.send_heartbeat(heartbeats.beat())
