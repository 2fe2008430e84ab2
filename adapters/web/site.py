"""The room's addresses: its page, signing in, its socket, its uploads and its pictures."""

import asyncio
import io
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from adapters.chat import ChatError, User
from adapters.languages import code_for, language_of
from adapters.web import admin, cookies, sign_in, uploads
from adapters.web.clients import SIGNED_OUT, PageClient
from adapters.web.cookies import Session
from adapters.web.dispatch import dispatch
from adapters.web.guard import Address, guarded
from adapters.web.images import backdrop_response, image_response
from adapters.web.limits import MOST_FRAME_BYTES, MOST_SOCKETS, Allowance, Limits, Refused, small_body
from adapters.web.page import CONTENT_TYPES, index_page, serving, static_routes
from adapters.web.room import Room
from adapters.web.speaking import choose_language, language_for, locale_of
from adapters.web.wire import AdminAction, Credentials, Frame, Offer, PageRequest, as_json, encode, read
from engine.messages import Language, msg

HEARTBEAT_SECONDS = 20


class Site:
    """`rooms` is empty until the bot is running."""

    def __init__(
        self, address: Address, offers: Sequence[Offer], limits: Limits, *, language: Language | None = None
    ) -> None:
        self.rooms: list[Room] = []
        self._address = address
        self._offers = offers
        self._limits = limits
        self._language = language

    def routes(self) -> list[web.RouteDef]:
        gets = {"/": self._index, **static_routes()}
        gets |= {
            "/socket": self._socket,
            "/code.svg": self._qr_code,
            "/image": self._image,
            "/backdrop": self._backdrop,
        }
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
        async def once_open(request: web.Request) -> web.StreamResponse:
            if not self.rooms:
                raise Refused(
                    msg("The room is not open just now. Try again in a moment."),
                    HTTPStatus.SERVICE_UNAVAILABLE,
                )
            if request.method == "POST":
                await self._speak_to(request)
            return await handler(request)

        return guarded(self._address, self._language, once_open)

    def _json(self, request: web.Request, frame: Frame | list[Frame]) -> web.Response:
        return web.json_response(text=encode(frame, language_for(request, self._language)))

    async def _speak_to(self, request: web.Request) -> None:
        """Settle the language of a request's answer, if it is known which room that is for."""
        session = self._session(request)
        room = session.room if session else cookies.named_room(self.rooms, request)
        if room is None and len(self.rooms) == 1:
            (room,) = self.rooms
        if room:
            user = session.user if session else User("", "", locale=locale_of(request))
            with suppress(ChatError):
                choose_language(
                    request, await room.language_for(None if "projector" in request.query else user)
                )

    async def _index(self, request: web.Request) -> web.StreamResponse:
        # A page that its socket has told of another language asks for that by name, so the two cannot disagree.
        if named := code_for(request.query.get("language", "")):
            choose_language(request, language_of(named))
        else:
            await self._speak_to(request)
        return await serving(index_page(language_for(request, self._language)))(request)

    def _session(self, request: web.Request) -> Session | None:
        """Give the request's session, unless there has been a gap since its pupil was last seen."""
        session = cookies.session_of(self.rooms, request)
        if session is None or not session.room.trusts(session.user):
            return None
        return replace(session, user=replace(session.user, locale=locale_of(request)))

    def _members_session(self, request: web.Request) -> Session:
        session = self._session(request)
        if session is None:
            raise Refused(msg("Join the room first."), HTTPStatus.FORBIDDEN)
        return session

    def _teachers_session(self, request: web.Request) -> Session:
        session = self._session(request)
        if session is None or not (session.user.admin and session.room.trusts(session.user)):
            raise Refused(msg("Only the teacher can do that."), HTTPStatus.FORBIDDEN)
        return session

    def _count_message(self, room: Room, user: User) -> None:
        _spend(self._limits.messages, room, user)
        room.presence.acted(user.id)

    async def _who(self, request: web.Request) -> web.Response:
        """Tell a page which room it belongs to, and what to ask before it shows anything."""
        credentials = read(Credentials, await small_body(request))
        room: Room | None
        if credentials.code or credentials.card:
            room = sign_in.linked_room(self.rooms, credentials, request.remote or "", self._limits)
            session = cookies.session_in(room, request)
        else:
            session = cookies.session_of(self.rooms, request)
            room = session.room if session else cookies.named_room(self.rooms, request)
        response = self._json(request, sign_in.sign_in_options(room, credentials, session))
        if session:  # which renews the cookie, and gives it the room's own name if it had not that yet
            cookies.sign_in(request, response, session.room, session.user.id)
        return response

    async def _enter(self, request: web.Request) -> web.Response:
        credentials = read(Credentials, await small_body(request))
        before = cookies.all_sessions(self.rooms, request)
        if credentials.resume:
            room, id_ = sign_in.resume(cookies.session_of(self.rooms, request))
        else:
            address = request.remote or ""
            room, id_ = await sign_in.authenticate(self.rooms, credentials, address, self._limits, before)
        for last in before:
            # The device has changed hands, unless its last user has a page open in another room.
            if last.user.id != id_ and (last.room is room or not last.room.is_here(last.user.id)):
                await last.room.leave(last.user.id)
        await room.arrive(id_)
        response = self._json(request, {"room": room.key})
        cookies.sign_in(request, response, room, id_)
        return response

    async def _leave(self, request: web.Request) -> web.Response:
        response = self._json(request, {})
        for session in cookies.all_sessions(self.rooms, request):
            if request.query.get("room", "") in ("", session.room.key):
                cookies.sign_out(request, response, session.room)
                await session.room.leave(session.user.id)
        return response

    async def _manage(self, request: web.Request) -> web.Response:
        session = self._teachers_session(request)
        result = await admin.perform(session.room, read(AdminAction, await small_body(request)), session.user)
        session.room.check_cookies()
        response = self._json(request, result)
        cookies.sign_in(request, response, session.room, session.user.id)  # their link may have changed
        return response

    async def _qr_code(self, request: web.Request) -> web.Response:
        """Draw the QR code of the room, or of one pupil's card."""
        import segno

        members = self._teachers_session(request).room.members
        card = request.query.get("card")
        if card is not None and card not in members.pupils:
            raise Refused(msg("That pupil is not in this room any more."), HTTPStatus.NOT_FOUND)
        fragment = f"card={card}" if card else f"code={members.access.code}"
        picture = io.BytesIO()
        link = f"{self._address.seen_by(request)}#{fragment}"
        segno.make_qr(link).save(picture, kind="svg", light="#fff", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type=CONTENT_TYPES[".svg"])

    async def _image(self, request: web.Request) -> web.Response:
        session = self._members_session(request)
        _spend(self._limits.images, session.room, session.user)
        return await image_response(session.room.bot, session.room.space, request.query.get("id", ""))

    async def _backdrop(self, request: web.Request) -> web.Response:
        session = self._members_session(request)
        _spend(self._limits.images, session.room, session.user)
        return backdrop_response(request.query.get("id", ""))

    async def _upload(self, request: web.Request) -> web.Response:
        session = self._members_session(request)
        self._count_message(session.room, session.user)
        asked, upload = await uploads.receive(request)
        frames: list[Frame] = []
        await dispatch(session.room, session.user, asked, frames.append, upload=upload)
        return self._json(request, frames)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        session = self._session(request)
        if session and len(session.room.pages_of(session.user.id)) >= MOST_SOCKETS:
            raise Refused(msg("The room is open in too many tabs. Close one."), HTTPStatus.TOO_MANY_REQUESTS)
        socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_SECONDS, max_msg_size=MOST_FRAME_BYTES, compress=False, timeout=2
        )
        await socket.prepare(request)
        if session is None:
            await socket.close(code=SIGNED_OUT)  # a page can read this, where it cannot read an HTTP status
            return socket
        room = session.room
        await self._speak_to(request)
        client = PageClient(
            session.user, session.cookie, projector="projector" in request.query, language=self._language
        )
        client.says_where = "looks" in request.query
        client.reuses_sprites = "reuses" in request.query
        client.language = language_for(request, self._language)  # the greeting has the games' titles
        client.send(
            {
                "kind": "hello",
                "room": room.name,
                "user": session.user.id,
                "games": [as_json(offer) for offer in self._offers],
                "address": self._address.seen_by(request),
                "now": time.time(),
            }
        )
        client.speak(client.language)
        room.clients.append(client)
        writing = asyncio.create_task(client.write_to(socket))
        try:
            room.check_cookies()
            room.mark_stale()
            await self._listen(socket, room, client)
        finally:
            if client in room.clients:
                room.presence.connected(client.user.id)
                room.clients.remove(client)
                room.check_cookies()
            client.close(WSCloseCode.GOING_AWAY)
            await writing
        return socket

    async def _listen(self, socket: web.WebSocketResponse, room: Room, client: PageClient) -> None:
        async for message in socket:
            if message.type is not WSMsgType.TEXT or client not in room.clients:
                return
            if not room.trusts(client.user):
                room.check_cookies()
                return
            try:
                asked = self._read_request(room, client, message.data)
                if asked.kind == "look":
                    room.audience.look(client, asked.thread)
                    continue
                await dispatch(room, client.user, asked, client.send, projector=client.projector)
            except Refused as refused:
                client.send({"kind": "refused", "text": str(refused)})
            client.send({"kind": "done"})

    def _read_request(self, room: Room, client: PageClient, text: str) -> PageRequest:
        """Count all but a look, which a page sends by itself: it does not show that anybody is there."""
        try:
            asked = read(PageRequest, text)
        except Refused:
            self._count_message(room, client.user)
            raise
        if asked.kind != "look":
            self._count_message(room, client.user)
        return asked


def _spend(allowance: Allowance, room: Room, user: User) -> None:
    key = f"{room.space} {user.id}"
    allowance.check(key, msg("You are going too fast. Wait a moment, then try again."))
    allowance.spend(key)
