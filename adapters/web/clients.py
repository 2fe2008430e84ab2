"""One open page, with its own queue, so that a slow one holds nobody up."""

import asyncio
from contextlib import suppress

from aiohttp import WSCloseCode, web

from adapters.chat import User
from adapters.web.limits import MOST_UNSENT
from adapters.web.page import language_tag
from adapters.web.shared_screens import encode_board
from adapters.web.wire import Frame, encode
from engine.messages import Language

SIGNED_OUT = 4001  # the close code that sends a page back to signing in


class PageClient:
    """A socket and whose it is. A projector is sent nothing of its owner's own."""

    def __init__(self, user: User, cookie: str, *, projector: bool, language: Language | None = None) -> None:
        self.user = user
        self.language = language  # of the page's own words
        self._in_place_of_english = language
        self.cookie = cookie
        self.projector = projector
        self.boards: list[str] = []  # the keys of those that it has been sent
        self.says_where = False  # it is looking. One that does not is sent every drawing
        self.reuses_sprites = False
        self.thread: str | None = None  # at which it is looking
        self._unsent: asyncio.Queue[str] = asyncio.Queue(MOST_UNSENT)
        self._last_sent: dict[str, Frame] = {}  # by topic
        self._close_code: asyncio.Future[int] = asyncio.get_running_loop().create_future()

    def send(self, frame: Frame) -> None:
        self._queue(encode(frame, self.language))

    def _queue(self, text: str) -> None:
        try:
            self._unsent.put_nowait(text)
        except asyncio.QueueFull:
            self.close(WSCloseCode.TRY_AGAIN_LATER)  # it will connect again and start afresh

    def send_if_changed(self, topic: str, frame: Frame) -> None:
        """Send how something stands, unless the page knows already."""
        if self._last_sent.get(topic) != frame:
            self._last_sent[topic] = frame
            self.send(frame)

    def send_board(self, key: str, frame: Frame) -> None:
        """Send a board, unless the page has it already."""
        last = self._last_sent.get(key)
        if last != frame:
            self._last_sent[key] = frame
            # A page throws away any board that its list leaves out.
            has_last = self.reuses_sprites and key in self.boards
            self._queue(encode_board(frame, self.language, last=last if has_last else None))

    def speak(self, language: Language | None) -> None:
        """Go on in a language. A page that was loaded in another loads itself again."""
        self.language = language or self._in_place_of_english
        self.send_if_changed("language", {"kind": "language", "tag": language_tag(self.language)})

    def knows(self, topic: str) -> bool:
        return topic in self._last_sent

    def forget(self, topic: str) -> None:
        """Note that the page has thrown a topic away, and must be sent it again if it comes back."""
        self._last_sent.pop(topic, None)

    def close(self, code: int) -> None:
        if not self._close_code.done():
            self._close_code.set_result(code)

    async def write_to(self, socket: web.WebSocketResponse) -> None:
        """Pass frames on until told to close."""
        # In a task of its own, so that a write that is stuck cannot hold up the closing.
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
