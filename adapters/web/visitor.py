"""One open page, with its own queue, so that a slow one holds nobody up."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSCloseCode, web

from adapters.chat import User
from adapters.web.limits import MOST_UNSENT
from adapters.web.wire import Frame

SIGNED_OUT = 4001  # the close code that sends a page back to the door


class Visitor:
    """A socket and whose it is. A projector is sent nothing of its owner's own."""

    def __init__(self, user: User, cookie: str, *, projector: bool) -> None:
        self.user, self.cookie, self.projector = user, cookie, projector
        self.boards: list[str] = []  # the keys of those that it has been sent
        self._unsent: asyncio.Queue[str] = asyncio.Queue(MOST_UNSENT)
        self._told: dict[str, Frame] = {}
        self._close_code: asyncio.Future[int] = asyncio.get_running_loop().create_future()

    def send(self, frame: Frame) -> None:
        try:
            self._unsent.put_nowait(json.dumps(frame))
        except asyncio.QueueFull:
            self.close(WSCloseCode.TRY_AGAIN_LATER)  # it will connect again and start afresh

    def tell(self, topic: str, frame: Frame) -> None:
        """Send how something stands, unless the page knows already."""
        if self._told.get(topic) != frame:
            self._told[topic] = frame
            self.send(frame)

    def drop(self, topic: str) -> None:
        self._told.pop(topic, None)

    def close(self, code: int) -> None:
        if not self._close_code.done():
            self._close_code.set_result(code)

    async def write_to(self, socket: web.WebSocketResponse) -> None:
        """Pass frames on until told to close."""
        passing = asyncio.create_task(self._pass_on(socket))
        try:
            code = await self._close_code
        finally:
            passing.cancel()
        await socket.close(code=code, drain=False)

    async def _pass_on(self, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while True:
                await socket.send_str(await self._unsent.get())
