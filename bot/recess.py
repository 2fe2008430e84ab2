"""The bot as its platforms see it, wired from the router and the upkeep."""

import asyncio
import logging
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal

from adapters.chat import Board, Chat, ChatError, Command, Place, Reply, Request, Respond, Suggestion, User
from adapters.storage.store import Key, Store, Unavailable
from bot import metrics, overview
from bot.clock import Clock, Luck
from bot.commands import build_catalogue
from bot.commands.help import welcome
from bot.records.desk import Desk
from bot.records.documents import Note, Notice, Posted, Space
from bot.records.draft import Draft
from bot.records.drawing import Shown
from bot.records.kinds import KINDS
from bot.records.places import space_of
from bot.routing.flood import TOO_FAST, Flood
from bot.routing.router import Router, refusal
from bot.upkeep.boards import Boards
from bot.upkeep.jobs import Jobs
from bot.upkeep.sweeper import Sweeper
from engine.classroom.lesson import Lesson
from engine.tournament.model import Tournament

log = logging.getLogger(__name__)

RESTARTING = "Recess is restarting, so that has not happened. The clocks are stopped. Try again in a moment."


class Recess:
    """The `Bot` of `adapters.chat`. `pace` is the least time between two edits of one board."""

    def __init__(
        self,
        store: Store,
        chats: Sequence[Chat],
        clock: Clock,
        luck: Luck,
        *,
        pace: float = 0,
        flood: Flood | None = None,
    ) -> None:
        self.chats, self.catalogue = chats, build_catalogue()
        self.desk, self.jobs = Desk(store, clock, luck), Jobs()
        self._router, self._flood = Router(self.desk, self.catalogue), flood
        self._boards = Boards(self.desk, self.jobs, self._chat_for, pace)
        self.sweeper = Sweeper(self.desk, self.jobs, self._boards, self._chat_for, chats)
        self._serving: set[asyncio.Future[None]] = set()
        self._closing = False
        self.desk.listeners.append(self._follow_up)
        metrics.STALE_BOARDS.set_function(lambda: self.jobs.count(KINDS[Posted].name))

    @property
    def commands(self) -> Sequence[Command]:
        return self.catalogue.commands

    @property
    def groups(self) -> Mapping[str, str]:
        return self.catalogue.groups

    async def serve(self, request: Request, respond: Respond) -> None:
        done = asyncio.get_running_loop().create_future()
        self._serving.add(done)
        try:
            await self._serve(request, respond)
        finally:
            self._serving.discard(done)
            done.set_result(None)

    async def stop_taking_requests(self) -> None:
        """Turn new requests away in words, stop the clocks, and wait for the replies that are under way."""
        self._closing = True
        under_way = set(self._serving)
        await self.sweeper.timekeeper.stop()
        if under_way:
            await asyncio.wait(under_way)

    async def drained(self) -> None:
        """Wait until no request is being served and no board is being drawn."""
        await self.jobs.settled()
        while self._serving:
            await asyncio.wait(self._serving)
            await self.jobs.settled()

    async def _serve(self, request: Request, respond: Respond) -> None:
        space = request.place.space
        answer = await self._answer(request)
        if answer is None:
            return
        reply, board = answer
        try:
            await (
                self._boards.show(space, board, reply, respond, request.message) if board else respond(reply)
            )
        except ChatError as error:
            log.warning("A reply in %s was not delivered: %s", space, error)
        except Exception:
            log.exception("A reply in %s failed", space)

    async def _answer(self, request: Request) -> tuple[Reply, Shown | None] | None:
        space = request.place.space
        if self._closing:
            return refusal(RESTARTING), None
        if self._flood and not await self._flood.admit(space, request.user.id):
            return refusal(TOO_FAST), None
        await self.sweeper.timekeeper.heard_from(space)
        return await self._router.answer(request)

    async def complete(self, request: Request, parameter: str | None = None) -> Sequence[Suggestion]:
        return await self._router.complete(request, parameter)

    async def added(self, space: str, channel: str | None) -> None:
        with suppress(Unavailable):
            await self._mark_removed(space, removed=False)
        if channel and (chat := self._chat_for(space)):
            with suppress(ChatError):
                await chat.post(Place(space, channel), welcome())

    async def removed(self, space: str) -> None:
        await self._mark_removed(space, removed=True)

    async def known_spaces(self) -> Sequence[str]:
        try:
            # A space is always due for its next tidying.
            due = await self.desk.store.due(math.inf, KINDS[Space].name)
        except Unavailable:
            return []
        return [key.space for key, _ in due]

    async def boards(self, space: str) -> Sequence[Board]:
        return await self.desk.transact(space, overview.boards)

    async def own_view(self, place: Place, user: User) -> Reply | None:
        return await self.desk.transact(place.space, lambda draft: overview.own_view(draft, place, user))

    async def remember(self, space: str, key: str, value: str | None) -> None:
        async def work(draft: Draft) -> None:
            old = await draft.get(Note, key)
            if value is not None:
                draft.save(Note(id=key, value=value))
            elif old:
                draft.delete(old)

        await self.desk.transact(space, work)

    async def recall(self, space: str) -> Mapping[str, str]:
        return {
            note.id: note.value for note in await self.desk.transact(space, lambda draft: draft.find(Note))
        }

    def count(self, platform: str, what: Literal["acknowledged", "rate limited"], seconds: float = 0) -> None:
        if what == "acknowledged":
            metrics.ACKNOWLEDGE.labels(platform).observe(seconds)
        else:
            metrics.RATE_LIMITED.labels(platform).inc()

    async def _mark_removed(self, space: str, *, removed: bool) -> None:
        async def work(draft: Draft) -> None:
            stored = await space_of(draft)
            if removed != (stored.removed is not None):
                draft.save(stored.but(removed=draft.time_of_day if removed else None))

        await self.desk.transact(space, work)

    def _chat_for(self, space: str) -> Chat | None:
        return next((chat for chat in self.chats if chat.serves(space)), None)

    def _follow_up(self, draft: Draft) -> None:
        """Start at once on what a commit made due, which the sweeper would otherwise find later."""
        for game in draft.moves:
            metrics.MOVES.labels(game).inc()
        for model in (Posted, Lesson, Tournament):
            for id_ in draft.woken(model):
                self.sweeper.attend(Key(draft.space, KINDS[model].name, id_))
        for notice in draft.saved(Notice):
            if notice.due <= draft.now:
                self.sweeper.attend(Key(draft.space, KINDS[Notice].name, notice.id))
