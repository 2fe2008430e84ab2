"""The room's addresses: its page, its door, its socket and its uploads."""

import asyncio
import io
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import segno
from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from adapters.chat import User
from adapters.web import cookies, door, managing, uploads
from adapters.web.asking import carry_out
from adapters.web.cookies import COOKIE, COOKIE_SECONDS, Session
from adapters.web.guard import HEADERS, Address
from adapters.web.limits import MOST_FRAME_BYTES, MOST_SOCKETS, Limits, Refused
from adapters.web.room import Room
from adapters.web.visitor import SIGNED_OUT, Visitor
from adapters.web.wire import Ask, Frame, Knock, Offer, Order, read

__all__ = ["COOKIE", "COOKIE_SECONDS", "Site"]

HEARTBEAT_SECONDS = 20
# Named here because a machine's own list of types can be wrong, and a browser then refuses the scripts.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Site:
    """`rooms` is empty until the bot is running."""

    def __init__(self, address: Address, offers: Sequence[Offer], limits: Limits) -> None:
        self.rooms: list[Room] = []
        self._address, self._offers, self._limits = address, offers, limits

    def routes(self) -> list[web.RouteDef]:
        files = [path for path in Path(__file__).with_name("static").iterdir() if path.suffix in _TYPES]
        gets = {
            "/" if path.name == "index.html" else f"/static/{path.name}": _serving(path) for path in files
        }
        gets |= {"/socket": self._socket, "/code.svg": self._picture}
        posts = {
            "/who": self._who,
            "/enter": self._enter,
            "/leave": self._leave,
            "/manage": self._manage,
            "/upload": self._upload,
        }
        return [
            *(web.get(path, self._guarded(handler)) for path, handler in gets.items()),
            *(web.post(path, self._guarded(handler)) for path, handler in posts.items()),
        ]

    def _guarded(self, handler: Handler) -> Handler:
        async def guarded(request: web.Request) -> web.StreamResponse:
            try:
                self._address.check(request)
                if not self.rooms:
                    raise Refused("The room is not open just now. Try again in a moment.", 503)
                response = await handler(request)
            except Refused as refused:
                response = web.Response(text=str(refused), status=refused.status)
            if not response.prepared:
                response.headers.update(HEADERS)
            return response

        return guarded

    def _session(self, request: web.Request) -> Session | None:
        """Give the request's session, unless there has been a gap since its pupil was last seen."""
        session = cookies.session_of(self.rooms, request)
        return session if session and session.room.trusts(session.user) else None

    def _teachers_session(self, request: web.Request) -> Session:
        session = self._session(request)
        if session is None or not session.user.admin:
            raise Refused("Only the teacher can do that.", 403)
        return session

    def _count_message(self, room: Room, user: User) -> None:
        key = f"{room.space} {user.id}"
        self._limits.messages.check(key, "You are going too fast. Wait a moment, then try again.")
        self._limits.messages.spend(key)
        room.presence.acted(user.id)

    async def _who(self, request: web.Request) -> web.Response:
        """Tell a page which room it belongs to, and what to ask before it shows anything."""
        knock = read(Knock, await _body(request))
        room: Room | None
        if knock.code or knock.card:
            room = door.linked_room(self.rooms, knock, request.remote or "", self._limits)
            session = cookies.session_in(room, request)
        else:
            session = cookies.session_of(self.rooms, request)
            room = session.room if session else cookies.named_room(self.rooms, request)
        response = web.json_response(door.greet(room, knock, session))
        if session:  # which renews the cookie, and gives it the room's own name if it had not that yet
            cookies.sign_in(request, response, session.room, session.user.id)
        return response

    async def _enter(self, request: web.Request) -> web.Response:
        knock = read(Knock, await _body(request))
        before = cookies.all_sessions(self.rooms, request)
        if knock.resume:
            room, id_ = door.resume(cookies.session_of(self.rooms, request))
        else:
            room, id_ = await door.admit(self.rooms, knock, request.remote or "", self._limits, before)
        for last in before:
            # The device has changed hands, unless its last user has a page open in another room.
            if last.user.id != id_ and (last.room is room or not last.room.is_here(last.user.id)):
                await last.room.leave(last.user.id)
        await room.arrive(id_)
        response = web.json_response({"room": room.key})
        cookies.sign_in(request, response, room, id_)
        return response

    async def _leave(self, request: web.Request) -> web.Response:
        response = web.json_response({})
        for session in cookies.all_sessions(self.rooms, request):
            if request.query.get("room", "") in ("", session.room.key):
                cookies.sign_out(request, response, session.room)
                await session.room.leave(session.user.id)
        return response

    async def _manage(self, request: web.Request) -> web.Response:
        session = self._teachers_session(request)
        told = await managing.obey(session.room, read(Order, await _body(request)), session.user)
        session.room.check_cookies()
        response = web.json_response(told)
        cookies.sign_in(request, response, session.room, session.user.id)  # their link may have changed
        return response

    async def _picture(self, request: web.Request) -> web.Response:
        """Draw the QR code of the room, or of one pupil's card."""
        roster = self._teachers_session(request).room.roster
        card = request.query.get("card")
        if card is not None and card not in roster.pupils:
            raise Refused("That pupil is not in this room any more.", 404)
        fragment = f"card={card}" if card else f"code={roster.door.code}"
        picture = io.BytesIO()
        link = f"{self._address.seen_by(request)}#{fragment}"
        segno.make_qr(link).save(picture, kind="svg", light="#fff", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type=_TYPES[".svg"])

    async def _upload(self, request: web.Request) -> web.Response:
        if (session := self._session(request)) is None:
            raise Refused("Join the room first.", 403)
        self._count_message(session.room, session.user)
        ask, upload = await uploads.receive(request)
        frames: list[Frame] = []
        await carry_out(session.room, session.user, ask, frames.append, upload=upload)
        return web.json_response(frames)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        session = self._session(request)
        if session and len(session.room.pages_of(session.user.id)) >= MOST_SOCKETS:
            raise Refused("The room is open in too many tabs. Close one.", 429)
        socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_SECONDS, max_msg_size=MOST_FRAME_BYTES, compress=False, timeout=2
        )
        await socket.prepare(request)
        if session is None:
            await socket.close(code=SIGNED_OUT)  # a page can read this, where it cannot read an HTTP status
            return socket
        room = session.room
        visitor = Visitor(session.user, session.cookie, projector="projector" in request.query)
        visitor.send(
            {
                "kind": "hello",
                "room": room.name,
                "user": session.user.id,
                "games": list(map(asdict, self._offers)),
                "address": self._address.seen_by(request),
                "now": time.time(),
            }
        )
        room.visitors.append(visitor)
        writing = asyncio.create_task(visitor.write_to(socket))
        try:
            room.check_cookies()
            room.stir()
            await self._listen(socket, room, visitor)
        finally:
            if visitor in room.visitors:
                room.presence.connected(visitor.user.id)
                room.visitors.remove(visitor)
                room.check_cookies()
            visitor.close(WSCloseCode.GOING_AWAY)
            await writing
        return socket

    async def _listen(self, socket: web.WebSocketResponse, room: Room, visitor: Visitor) -> None:
        async for message in socket:
            if message.type is not WSMsgType.TEXT or visitor not in room.visitors:
                return
            if not room.trusts(visitor.user):
                room.check_cookies()
                return
            try:
                self._count_message(room, visitor.user)
                ask = read(Ask, message.data)
                await carry_out(room, visitor.user, ask, visitor.send, projector=visitor.projector)
            except Refused as refused:
                visitor.send({"kind": "refused", "text": str(refused)})
            visitor.send({"kind": "done"})


def _serving(path: Path) -> Handler:
    content = path.read_bytes()

    async def serve(_: web.Request) -> web.Response:
        return web.Response(body=content, content_type=_TYPES[path.suffix], charset="utf-8")

    return serve


async def _body(request: web.Request) -> bytes:
    if request.content_length is None or request.content_length > MOST_FRAME_BYTES:
        raise Refused("That is too long.", 413)
    return await request.read()
