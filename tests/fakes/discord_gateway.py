"""The loopback Discord's gateway: logins, shards, heartbeats, outages, and resuming with whatever was missed."""

import asyncio
import json
import math
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.fakes.discord_world import APPLICATION, BOT

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
HEARTBEAT_SECONDS = 41.25
SESSION_SECONDS = 90  # for which a session without a socket can be resumed
SECONDS_BETWEEN_LOGINS = 5
FRAMES_A_MINUTE = 120


@dataclass(eq=False)
class Link:
    """One socket. Once it is `silent` it stays open, and nothing ever passes through it again."""

    socket: web.WebSocketResponse
    transport: asyncio.Transport
    silent: bool = False
    last_heartbeat: float = 0
    frames: deque = field(default_factory=lambda: deque(maxlen=FRAMES_A_MINUTE + 1))

    async def send(self, frame):
        if not self.silent:
            with suppress(ConnectionError):
                await self.socket.send_str(json.dumps(frame))

    def break_off(self, how):
        if how == "silent":
            self.silent = True
            self.transport.pause_reading()
        else:
            self.transport.abort()


@dataclass(eq=False)
class Session:
    id: str
    shard: list
    link: Link | None
    sequence: int = 0
    expires: float = math.inf
    recent: deque = field(default_factory=lambda: deque(maxlen=1000))

    def holds(self, guild):
        return (guild.id >> 22) % self.shard[1] == self.shard[0]

    async def send(self, event, data):
        self.sequence += 1
        frame = {"op": DISPATCH, "t": event, "s": self.sequence, "d": data}
        self.recent.append(frame)
        if self.link:
            await self.link.send(frame)

    def detach(self):
        self.link = None
        self.expires = time.monotonic() + SESSION_SECONDS


class Gateway:
    """`logins` and `resumes` count them. Set `refusal` to a close code to turn logins away."""

    def __init__(self, server):
        self._server = server
        self.sessions = {}
        self.logins = self.resumes = 0
        self.refusal = None
        self._links = set()
        self._outages = {}  # how each shard is down, with None for the whole gateway
        self._last_login = -math.inf

    @property
    def live(self):
        return [session for session in self.sessions.values() if session.link]

    async def emit(self, guild, event, data):
        """Send an event to every session of the guild's shard. One that is away gets it on resuming."""
        for session in list(self.sessions.values()):
            if session.holds(guild):
                await session.send(event, data)

    async def drop(self, code):
        for session in self.live:
            link = session.link
            session.detach()
            await link.socket.close(code=code)

    def go_down(self, how, shard=None):
        self._outages[shard] = how
        for session in self.live:
            if shard in (None, session.shard[0]):
                session.link.break_off(how)
                session.detach()
        if shard is None:
            for link in self._links:
                link.break_off(how)

    def come_back(self):
        self._outages.clear()

    def close(self):
        for link in self._links:
            link.transport.abort()

    async def handle(self, request):
        if how := self._outages.get(None):
            return await self._server.turn_away(request, how)
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        link = Link(socket, request.transport)
        self._links.add(link)
        asking = asyncio.create_task(self._ask_for_heartbeats(link))
        try:
            await link.send({"op": HELLO, "d": {"heartbeat_interval": HEARTBEAT_SECONDS * 1000}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and not link.silent:
                    await self._receive(link, **frame.json())
                    self._server.changed()
        except ConnectionError:
            pass
        finally:
            asking.cancel()
            self._links.discard(link)
            for session in self.live:
                if session.link is link:
                    session.detach()
            self._server.changed()
        return socket

    async def _ask_for_heartbeats(self, link):
        """Ask, as Discord may, since discord.py's own heartbeats come from a thread that keeps real time."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            if not link.silent and time.monotonic() - link.last_heartbeat > 1.5 * HEARTBEAT_SECONDS:
                await link.socket.close(code=4009)
            await link.send({"op": HEARTBEAT, "d": None})

    async def _receive(self, link, op, d):
        now = time.monotonic()
        link.frames.append(now)
        if len(link.frames) > FRAMES_A_MINUTE and now - link.frames[0] < 60:
            await link.socket.close(code=4008)
        elif op == HEARTBEAT:
            link.last_heartbeat = now
            await link.send({"op": HEARTBEAT_ACK})
        elif op in (IDENTIFY, RESUME) and (self.refusal or d["token"] != self._server.token):
            await link.socket.close(code=self.refusal or 4004)
        elif op == IDENTIFY:
            await self._identify(link, d.get("shard", [0, 1]), d["intents"])
        elif op == RESUME:
            await self._resume(link, self.sessions.get(d["session_id"]), d["seq"])

    async def _identify(self, link, shard, intents):
        self._server.logins_left -= 1
        if self._server.logins_left < 0:
            self._server.token += "-reset"
            await link.socket.close(code=4004)
        elif intents != 1:
            await link.socket.close(code=4014)
        elif how := self._outages.get(shard[0]):
            link.break_off(how)
        elif self._server.limits and time.monotonic() < self._last_login + SECONDS_BETWEEN_LOGINS:
            await link.send({"op": INVALID_SESSION, "d": False})
        else:
            await self._start_session(link, shard)

    async def _start_session(self, link, shard):
        self.logins += 1
        self._last_login = time.monotonic()
        self.sessions = {key: old for key, old in self.sessions.items() if old.link or old.shard != shard}
        session = Session(f"session-{self.logins}", shard, link)
        guilds = [guild for guild in self._server.guilds.values() if session.holds(guild)]
        ready = {
            "user": BOT.json(),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self._server.gateway_url,
            "shard": shard,
            "application": {"id": str(APPLICATION), "flags": 0},
        }
        await session.send("READY", ready)
        for guild in guilds:
            await session.send("GUILD_CREATE", guild.json() | {"unavailable": False})
        self.sessions[session.id] = session

    async def _resume(self, link, session, seen):
        if session and (how := self._outages.get(session.shard[0])):
            link.break_off(how)
        elif session is None or session.expires < time.monotonic():
            await link.send({"op": INVALID_SESSION, "d": False})
        else:
            self.resumes += 1
            session.link = link
            session.expires = math.inf
            for frame in list(session.recent):
                if frame["s"] > seen:
                    await link.send(frame)
            await session.send("RESUMED", {})
