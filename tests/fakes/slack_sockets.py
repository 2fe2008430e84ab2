"""The fake Slack's end of Socket Mode."""

import asyncio
import random
import time
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.fakes.slack_workspace import new_id

ACK_SECONDS = 3


@dataclass(eq=False)
class _Line:
    request: web.Request
    socket: web.WebSocketResponse
    silent: bool = False
    awaited: dict[str, asyncio.Future] = field(default_factory=dict)


class Sockets:
    """Every open socket. A payload goes to any one of them.

    Attributes:
        opened: How many there have ever been.
        ack_times: The real seconds that each acknowledgement took.
        missed: How many envelopes were not acknowledged in time.
    """

    def __init__(self, changed, travel):
        self.opened = 0
        self.ack_times = []
        self.missed = 0
        self._lines = []
        self._changed = changed
        self._travel = travel
        self._chance = random.Random(0)

    @property
    def live(self):
        return [line for line in self._lines if not line.silent]

    async def accept(self, request):
        line = _Line(request, web.WebSocketResponse(autoping=False))
        await line.socket.prepare(request)
        await line.socket.send_json({"type": "hello", "num_connections": len(self._lines) + 1})
        self._lines.append(line)
        self.opened += 1
        self._changed()
        try:
            async for frame in line.socket:
                if not line.silent:
                    await self._hear(line, frame)
        finally:
            self._lines.remove(line)
            for ack in line.awaited.values():
                if not ack.done():
                    ack.set_result(False)
            self._changed()
        return line.socket

    async def send(self, kind, payload, retry_attempt=0):
        """Send an envelope, and say whether it was acknowledged in time."""
        await self._travel()
        if self.live:
            line, envelope_id = self._chance.choice(self.live), new_id("envelope")
            ack = line.awaited[envelope_id] = asyncio.get_running_loop().create_future()
            envelope = {"type": kind, "envelope_id": envelope_id, "payload": payload}
            sent = time.monotonic()
            with suppress(TimeoutError, ConnectionError):
                await line.socket.send_json(envelope | {"retry_attempt": retry_attempt})
                if await asyncio.wait_for(ack, ACK_SECONDS):
                    self.ack_times.append(time.monotonic() - sent)
                    return True
        self.missed += 1
        return False

    def silence(self):
        """Leave the sockets open but answer nothing on them, as a broken router would."""
        for line in self._lines:
            line.silent = True

    def drop(self):
        """Cut the sockets without a goodbye."""
        self.silence()
        for line in self._lines:
            if line.request.transport:
                line.request.transport.abort()

    async def give_notice(self):
        """Warn that the sockets will soon close, as Slack does every few hours."""
        for line in self.live:
            await line.socket.send_json({"type": "disconnect", "reason": "warning"})

    async def _hear(self, line, frame):
        if frame.type is WSMsgType.PING:
            with suppress(ConnectionError):
                await line.socket.pong(frame.data)
        elif frame.type is WSMsgType.TEXT:
            ack = line.awaited.pop(frame.json()["envelope_id"], None)
            if ack and not ack.done():
                ack.set_result(True)
