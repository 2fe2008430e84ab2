"""The bot as its platforms see it, wired from the router, the scheduler and the features."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Mapping, Sequence, Set
from contextlib import suppress
from typing import Literal

from adapters.chat import (
    Board,
    Chat,
    ChatError,
    Command,
    Glance,
    Place,
    Reply,
    Request,
    Respond,
    Suggestion,
    TryLater,
    User,
    Watcher,
)
from adapters.storage.store import Store, Unavailable
from bot import overview
from bot.banks import pictures
from bot.clock import Clock, Luck
from bot.delivery.boards import Boards
from bot.delivery.languages import DEFAULT_LANGUAGE, translate_reply, usual_language
from bot.delivery.models import BOARD_MESSAGE
from bot.delivery.subjects import Shown
from bot.features import REGISTRY, build_catalogue
from bot.help.commands import welcome
from bot.jobs import Jobs
from bot.ops import metrics
from bot.registry import Registry
from bot.routing.flood import TOO_FAST, Flood
from bot.routing.router import NOT_SAVED, Router
from bot.scheduler.models import Uptime
from bot.scheduler.scheduler import Scheduler
from bot.spaces import service as spaces
from bot.spaces.models import SPACE
from bot.store.database import Database
from bot.store.documents import ONLY, SYSTEM
from bot.store.unit_of_work import UnitOfWork
from bot.tables.preparing import Preparations
from engine.messages import Language, msg
from engine.translation import translate_screen

log = logging.getLogger(__name__)

_Drawer = Callable[[UnitOfWork, Place, Sequence[User]], Awaitable[Mapping[str, Reply]]]

RESTARTING = msg(
    "Recess is restarting, so that has not happened. The clocks are stopped. Try again in a moment."
)


class Recess:
    """The `Bot` of `adapters.chat`.

    Args:
        store: Where everything is kept.
        chats: The platforms.
        clock: The time.
        luck: New ids and seeds.
        pace: The least time between two edits of one board.
        flood: The limit on one user's requests, if there is to be one.
        registry: The features.
        language: What is spoken in place of English, where nobody has chosen a language.
    """

    def __init__(
        self,
        store: Store,
        chats: Sequence[Chat],
        clock: Clock,
        luck: Luck,
        *,
        pace: float = 0,
        flood: Flood | None = None,
        registry: Registry = REGISTRY,
        language: Language | None = None,
    ) -> None:
        if language:
            registry = registry.adding(DEFAULT_LANGUAGE, language)
        self.chats = chats
        self.catalogue = build_catalogue(registry)
        self.database = Database(store, clock, luck, registry)
        self.jobs = Jobs()
        self._router = Router(self.database, self.catalogue)
        self._flood = flood
        self._boards = Boards(self.database, self.jobs, self._chat_for, pace)
        self.scheduler = Scheduler(self.database, self.jobs, self._boards, self._chat_for, chats)
        self._serving: set[asyncio.Future[None]] = set()
        self._closing = False
        preparations = Preparations(self.database, self.jobs, self._chat_for)
        self.database.listeners += [_count_moves, self.scheduler.follow_up, preparations.follow_up]
        self._watchers = [chat for chat in chats if isinstance(chat, Watcher)]
        if self._watchers:
            self.database.listeners.append(self._tell_watchers)
        metrics.STALE_BOARDS.set_function(lambda: self.jobs.count(BOARD_MESSAGE.name))

    @property
    def commands(self) -> Sequence[Command]:
        return self.catalogue.commands

    @property
    def groups(self) -> Mapping[str, str]:
        return self.catalogue.groups

    # Requests

    async def serve(self, request: Request, respond: Respond) -> None:
        done = asyncio.get_running_loop().create_future()
        self._serving.add(done)
        try:
            await self._serve(request, respond)
        finally:
            self._serving.discard(done)
            done.set_result(None)

    async def _serve(self, request: Request, respond: Respond) -> None:
        space = request.place.space
        answer = await self._answer(request)
        if answer is None:
            return
        reply, board = answer
        try:
            if board:
                await self._boards.show(space, board, reply, respond, request.message)
            else:
                await respond(reply)
        except ChatError as error:
            log.warning("A reply in %s was not delivered: %s", space, error)
        except Exception:
            log.exception("A reply in %s failed", space)

    async def _answer(self, request: Request) -> tuple[Reply, Shown | None] | None:
        space = request.place.space
        if self._closing:
            return await self._router.turn_away(request, RESTARTING), None
        if self._flood and not await self._flood.admit(space, request.user.id):
            return await self._router.turn_away(request, TOO_FAST), None
        await self.scheduler.timekeeper.heard_from(space)
        return await self._router.answer(request)

    async def complete(self, request: Request, parameter: str | None = None) -> Sequence[Suggestion]:
        return await self._router.complete(request, parameter)

    # Spaces

    async def added(self, space: str, channel: str | None) -> None:
        with suppress(Unavailable):
            await self.database.transact(space, lambda uow: spaces.set_removed(uow, removed=False))
        chat = self._chat_for(space)
        if channel and chat:
            with suppress(ChatError):
                await chat.post(
                    Place(space, channel), translate_screen(welcome(), usual_language(self.database.registry))
                )

    async def removed(self, space: str) -> None:
        await self.database.transact(space, lambda uow: spaces.set_removed(uow, removed=True))

    async def known_spaces(self) -> Sequence[str]:
        try:
            due = await self.database.store.due(math.inf, SPACE.name)  # a space is always due its next tidy
        except Unavailable:
            return []
        return [key.space for key, _ in due]

    async def boards(self, space: str) -> Sequence[Board]:
        return await self.database.transact(space, overview.boards)

    async def glance(self, space: str, ids: Set[str]) -> Glance:
        return await self.database.transact(space, lambda uow: overview.glance(uow, ids))

    def _tell_watchers(self, uow: UnitOfWork) -> None:
        if ids := overview.changed_by(uow):
            for watcher in self._watchers:
                watcher.changed(uow.space, ids)

    async def languages(self, place: Place, users: Sequence[User | None]) -> Sequence[Language | None]:
        try:
            return await self.database.transact(
                place.space, lambda uow: overview.languages(uow, place, users)
            )
        except Unavailable:
            raise TryLater(NOT_SAVED) from None

    async def own_view(self, place: Place, user: User) -> Reply | None:
        return (await self.own_views(place, [user])).get(user.id)

    async def own_views(self, place: Place, users: Sequence[User]) -> Mapping[str, Reply]:
        return await self._for_each(overview.own_views, place, users)

    async def made_teachers(self, space: str) -> Set[str]:
        return await self.database.transact(space, overview.made_teachers)

    async def to_do_lists(self, place: Place, users: Sequence[User]) -> Mapping[str, Reply]:
        return await self._for_each(overview.to_do_lists, place, users)

    async def _for_each(self, draw: _Drawer, place: Place, users: Sequence[User]) -> Mapping[str, Reply]:
        """Draw something private for some users, each in their own language."""

        async def work(uow: UnitOfWork) -> Mapping[str, Reply]:
            drawn = await draw(uow, place, users)
            languages = await overview.languages(uow, place, users)
            return {
                user.id: translate_reply(drawn[user.id], language)
                for user, language in zip(users, languages, strict=True)
                if user.id in drawn
            }

        return await self.database.transact(place.space, work)

    async def image(self, space: str, id_: str) -> bytes | None:
        try:
            return await self.database.transact(space, lambda uow: pictures.content_of(uow, id_))
        except Unavailable:
            return None

    async def remember(self, space: str, key: str, value: str | None) -> None:
        await self.database.transact(space, lambda uow: spaces.remember(uow, key, value))

    async def recall(self, space: str) -> Mapping[str, str]:
        return await self.database.transact(space, spaces.recall)

    def _chat_for(self, space: str) -> Chat | None:
        return next((chat for chat in self.chats if chat.serves(space)), None)

    # Running and stopping

    def count(self, platform: str, what: Literal["acknowledged", "rate limited"], seconds: float = 0) -> None:
        if what == "acknowledged":
            metrics.ACKNOWLEDGE.labels(platform).observe(seconds)
        else:
            metrics.RATE_LIMITED.labels(platform).inc()

    async def check_database(self) -> None:
        """Raise Unavailable unless the database can be read and written."""
        await self.database.transact(SYSTEM, lambda uow: uow.get(Uptime, ONLY))
        if any(chat.connected for chat in self.chats):
            await self.scheduler.keep_time()  # which writes, unless it has done so lately

    async def stop_taking_requests(self) -> None:
        """Turn new requests away in words, stop the clocks, and wait for the replies that are under way."""
        self._closing = True
        under_way = set(self._serving)
        self._boards.stop_waiting()
        await self.scheduler.timekeeper.stop()
        if under_way:
            await asyncio.wait(under_way)

    async def write_down_boards(self) -> None:
        """Store what each board shows, which otherwise waits a few seconds so that several moves share a commit."""
        self._boards.write_down()
        await self.jobs.settled()

    async def drained(self) -> None:
        """Wait until no request is being served and no board is being drawn."""
        await self.jobs.settled()
        while self._serving:
            await asyncio.wait(self._serving)
            await self.jobs.settled()


def _count_moves(uow: UnitOfWork) -> None:
    for game in uow.moves:
        metrics.moves_of(game).inc()
