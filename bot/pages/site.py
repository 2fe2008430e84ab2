"""The pages' addresses. But for static files and signing in, each is for a teacher alone, in their own space."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from http import HTTPStatus
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel

from adapters.chat import Bot, Chat, ChatError, Reply, Request, Upload
from adapters.storage.store import Unavailable
from adapters.web import uploads
from adapters.web.dispatch import dispatch
from adapters.web.guard import Address, guarded
from adapters.web.images import image_response
from adapters.web.limits import Refused, small_body
from adapters.web.page import static_routes
from adapters.web.replies import reply_frame
from adapters.web.speaking import choose_language, language_for, locale_of
from adapters.web.wire import Frame, PageRequest, as_json, encode, read
from bot.actor import Actor
from bot.pages.rendering import STATIC, Renderer
from bot.pages.section import PAGES, PageAction, TeachersPage, Visit
from bot.pages.service import SPENT
from bot.pages.visitors import Visitor, Visitors, is_a_space
from bot.routing.call import AUTHORITY, TEACHERS_ONLY, Call
from bot.routing.catalogue import Catalogue
from bot.routing.router import NOT_SAVED, refusal
from bot.store.database import Database
from bot.store.unit_of_work import UnitOfWork
from engine.messages import Language, msg
from engine.refusals import Forbidden, NotFound, Refusal

T = TypeVar("T")

ROOT = "/pages"
MOST_FORM_BYTES = 512 * 1024  # a pasted test is the longest

_SIGN_IN = msg("Open your teacher's link first. In Discord or Slack, type /recess pages for one.")
_ROOM_ONLY = msg("That page is only for a browser room.")


class PagesSite:
    """The pages that the features have declared, for the spaces of some chats."""

    def __init__(
        self,
        bot: Bot,
        database: Database,
        catalogue: Catalogue,
        chats: Sequence[Chat],
        address: Address,
        language: Language | None = None,
    ) -> None:
        self._bot = bot
        self._database = database
        self._catalogue = catalogue
        self._address = address
        self._visitors = Visitors(database, chats, address)
        self._language = language
        self._renderer_for = cache(Renderer)
        sections = database.registry.all(PAGES)
        self._pages = [page for section in sections for page in section.pages]
        self._actions = [action for section in sections for action in section.actions]

    def routes(self) -> list[web.RouteDef]:
        gets: dict[str, Handler] = static_routes(STATIC) | {"/enter": self._enter, "/image": self._image}
        gets |= {f"/{page.name}": partial(self._show, page) for page in self._pages}
        posts: dict[str, Handler] = {
            "/sign-in": self._sign_in,
            "/sign-out": self._sign_out,
            "/run": self._run,
        }
        posts |= {f"/{action.name}": partial(self._submit, action) for action in self._actions}
        guard = partial(guarded, self._address, self._language)
        return [
            *(web.get(ROOT + path, guard(handler)) for path, handler in gets.items()),
            *(web.post(ROOT + path, guard(handler)) for path, handler in posts.items()),
        ]

    async def _teacher(self, request: web.Request, *, needs_room: bool = False) -> Visitor:
        """Give the teacher who made a request, before any of its body is read. Raises Refused."""
        visitor = await self._visitors.of(request)
        if visitor is None:
            raise Refused(_SIGN_IN, HTTPStatus.FORBIDDEN)
        visitor = replace(visitor, user=replace(visitor.user, locale=locale_of(request)))
        choose_language(request, await self._visit(visitor, {}, _language))
        if needs_room and visitor.room is None:
            raise Refused(_ROOM_ONLY, HTTPStatus.NOT_FOUND)
        return visitor

    async def _visit(
        self,
        visitor: Visitor,
        values: Mapping[str, str],
        work: Callable[[Visit], Awaitable[T]],
        upload: Upload | None = None,
    ) -> T:
        """Do some work for a visitor in one transaction, if they are a teacher. Raises Refused."""
        named = visitor.room.mentions if visitor.room else {}
        request = Request(visitor.place, visitor.user, values=values, upload=upload, named=named)

        async def as_a_teacher(uow: UnitOfWork) -> T:
            person = await uow.registry.one(AUTHORITY).recognise(uow, visitor.user)
            call = Call(uow, request, person, self._catalogue, values, access="teacher")
            if not await call.is_teacher():
                raise Forbidden(TEACHERS_ONLY)
            again = partial(self._visit, visitor, values)
            return await work(Visit(call, Actor(person, is_teacher=True), values, visitor, again))

        try:
            return await self._database.transact(visitor.place.space, as_a_teacher)
        except Refused:
            raise
        except Refusal as refused:
            raise Refused(str(refused), _status_of(refused)) from None
        except Unavailable:
            raise Refused(NOT_SAVED, HTTPStatus.INTERNAL_SERVER_ERROR) from None

    async def _show(self, page: TeachersPage, request: web.Request) -> web.Response:
        try:
            visitor = await self._teacher(request, needs_room=page.needs_room)
        except Refused as refused:
            return self._html(request, "refused", "", {"reason": str(refused)}, refused.status)

        async def view(visit: Visit) -> Mapping[str, Any]:
            values = await page.view(visit)
            visit.uow.discard()
            return values

        menu = [each for each in self._pages if not each.under and (visitor.room or not each.needs_room)]
        frame = {"page": page, "menu": menu, "visitor": visitor, "query": request.query}
        try:
            values = await self._visit(visitor, request.query, view)
        except Refused as refused:
            return self._html(
                request, "problem", visitor.key, {**frame, "reason": str(refused)}, refused.status
            )
        # A year's gradebook takes long enough to fill in that games would wait for it.
        return await asyncio.to_thread(self._html, request, page.name, visitor.key, {**frame, **values})

    def _html(
        self,
        request: web.Request,
        template: str,
        key: str,
        values: Mapping[str, Any],
        status: int = HTTPStatus.OK,
    ) -> web.Response:
        renderer = self._renderer_for(language_for(request, self._language))
        return web.Response(
            text=renderer.render(template, key, values), content_type="text/html", status=status
        )

    async def _run(self, request: web.Request) -> web.Response:
        """Carry out a command or a press, exactly as if it had been typed or pressed."""
        visitor = await self._teacher(request)
        asked, upload = await uploads.receive_form(request, MOST_FORM_BYTES)
        frames: list[Frame] = []
        if visitor.room is None:
            await self._run_for_a_chat(visitor, asked, upload, frames)
            return self._json(request, frames)
        await dispatch(visitor.room, visitor.user, asked, frames.append, upload=upload, as_whole_replies=True)
        return self._json(request, frames)

    async def _run_for_a_chat(
        self, visitor: Visitor, asked: PageRequest, upload: Upload | None, frames: list[Frame]
    ) -> None:
        """What is public goes to the channel in which the teacher asked for their link."""

        async def respond(reply: Reply) -> str | None:
            frames.append(_frame_of(reply))
            if reply.to != "channel" or reply.form:
                return None
            if visitor.chat is None:
                raise ChatError(_SIGN_IN)  # a board is then posted by the process that can
            return await visitor.chat.post(visitor.place, reply.screen)

        text, press = ("", asked.text) if asked.kind == "press" else (asked.text, "")
        await self._bot.serve(
            Request(visitor.place, visitor.user, text, press, asked.values, upload=upload), respond
        )

    async def _submit(self, action: PageAction, request: web.Request) -> web.Response:
        visitor = await self._teacher(request, needs_room=action.needs_room)
        asked, upload = await uploads.receive_form(request, MOST_FORM_BYTES)
        try:
            reply = await self._visit(visitor, asked.values, action.submit, upload)
        except Refused as refused:  # which the page shows as it does a command's
            reply = refusal(str(refused))
        if visitor.room:
            visitor.room.to_do_lists.expire_after(visitor.user)
            visitor.room.mark_stale()
        return self._json(request, [_frame_of(reply)])  # whose words are translated as it is encoded

    async def _enter(self, request: web.Request) -> web.Response:
        first_page = next(page.name for page in self._pages if not (page.needs_room or page.under))
        return self._html(request, "enter", "", {"first_page": first_page})

    async def _sign_in(self, request: web.Request) -> web.Response:
        link = read(_Link, await small_body(request))
        response = self._json(request, [])
        try:
            if not is_a_space(link.room):
                raise Forbidden(SPENT)
            await self._visitors.sign_in(request, response, link.room, link.ticket)
        except Forbidden as refused:
            raise Refused(str(refused), HTTPStatus.FORBIDDEN) from None
        return response

    async def _sign_out(self, request: web.Request) -> web.Response:
        response = self._json(request, [])
        await self._visitors.sign_out(request, response)
        return response

    async def _image(self, request: web.Request) -> web.Response:
        visitor = await self._teacher(request)
        return await image_response(self._bot, visitor.place.space, request.query.get("id", ""))

    def _json(self, request: web.Request, frames: list[Frame]) -> web.Response:
        return web.json_response(text=encode(frames, language_for(request, self._language)))


class _Link(BaseModel):
    room: str
    ticket: str


def _frame_of(reply: Reply) -> Frame:
    return {"kind": "form", **as_json(reply.form)} if reply.form else reply_frame(reply)


async def _language(visit: Visit) -> Language | None:
    visit.uow.discard()
    return await visit.call.language()


def _status_of(refused: Refusal) -> HTTPStatus:
    if isinstance(refused, Forbidden):
        return HTTPStatus.FORBIDDEN
    return HTTPStatus.NOT_FOUND if isinstance(refused, NotFound) else HTTPStatus.BAD_REQUEST
