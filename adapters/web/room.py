"""One room, live: keeping every open page up to date.

Anything that may have changed the room marks it stale. One task then asks the bot for the boards and for each
person's own view, and sends each page what it does not have yet. After a move it asks only about that table and
its players. Nothing here outlives the process but the members and when each person was last seen.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import replace

from adapters.chat import Bot, ChatError, Place, Reply, User
from adapters.web.audience import Audience
from adapters.web.boards import BoardCache, CachedBoard
from adapters.web.clients import SIGNED_OUT, PageClient
from adapters.web.members import RoomMembers
from adapters.web.own_views import OwnViews
from adapters.web.presence import Presence
from adapters.web.projection import Projection
from adapters.web.recounts import LEADERS_SECONDS, Recounts, has_count
from adapters.web.to_do_lists import ToDoLists
from adapters.web.wire import Frame, screen_json
from engine.messages import Language, msg
from engine.screen import Screen

log = logging.getLogger(__name__)

CHANNEL = "room"
RETRY_SECONDS = 2
LONGEST_REST = 0.5
PRESENCE_SECONDS = 30


class Room:
    """A space with one channel, whose threads are tables. `key` names it in an address."""

    def __init__(self, bot: Bot, name: str, space: str, now: Callable[[], float]) -> None:
        self.bot = bot
        self.name = name
        self.space = space
        self.key = space.partition(":")[2]
        self.members = RoomMembers(bot, space, now)
        self.presence = Presence(bot, space, now)
        self.cache = BoardCache(now)
        self.clients: list[PageClient] = []
        self.own_views = OwnViews(bot, Place(space, CHANNEL), lambda: self.clients)
        self.to_do_lists = ToDoLists(bot, Place(space, CHANNEL), lambda: self.clients, now)
        self.projection = Projection(lambda: self.clients)
        self.audience = Audience(self.cache, self.projection, lambda: self.clients)
        self._posts: list[tuple[Place, Screen, Sequence[str]]] = []
        self._drawings: list[tuple[Place, Screen]] = []  # all that were posted or edited, in order
        self._changed: set[str] = set()  # the ids of tables, classes and tournaments
        self._is_all_stale = False
        self._has_old_names = False  # on the boards that the pages hold
        self._stale = asyncio.Event()
        self._recounts = Recounts(self._mark_counts)

    async def load(self) -> None:
        await self.members.load()
        await self.presence.load(self.members.pupils)

    @property
    def mentions(self) -> dict[str, str]:
        return self.members.mentions

    # Who is here

    def pages_of(self, id_: str) -> list[PageClient]:
        return [client for client in self.clients if client.user.id == id_]

    def is_here(self, id_: str) -> bool:
        return bool(self.pages_of(id_))

    def trusts(self, user: User) -> bool:
        """Say whether somebody's cookie is enough, or there has been a gap and they must say who they are."""
        return self._trusts(user.id, page_open=self.is_here(user.id))

    def _trusts(self, id_: str, *, page_open: bool) -> bool:
        has_link = id_ in self.members.teachers  # somebody who was made a teacher signs in as a pupil does
        return has_link or self.presence.is_recent(id_, page_open=page_open)

    async def arrive(self, id_: str) -> None:
        self.presence.acted(id_)
        self.check_cookies()
        await self._save_presence()

    async def leave(self, id_: str) -> None:
        self.presence.left(id_)
        self.check_cookies()
        await self._save_presence()

    async def watch_presence(self) -> None:
        """Until cancelled, close the pages that have been left idle, and store who is here for the next start."""
        while True:
            await asyncio.sleep(PRESENCE_SECONDS)
            self.check_cookies()
            for client in self.clients:
                self.presence.connected(client.user.id)
            if self.to_do_lists.stale_pages():
                self.mark_stale()
            await self._save_presence()

    async def _save_presence(self) -> None:
        try:
            await self.presence.save(self.members.everybody)
        except Exception:  # it is only needed after a restart, and the next save makes up for this one
            log.exception("Could not store who is in %s", self.space)

    def check_cookies(self) -> None:
        """Sign out whoever has been removed, forgotten, idle or moved to another device, and say who is here."""
        for client in list(self.clients):
            user = self.members.holder(client.cookie)
            if user and self._trusts(user.id, page_open=True):
                client.user = replace(user, locale=client.user.locale)
            else:
                self.clients.remove(client)
                client.close(SIGNED_OUT)
        self._take_down_old_names()
        members_frame = self._members_frame()
        for client in self.clients:
            user = client.user
            client.send_if_changed("you", {"kind": "you", "name": user.name, "teacher": user.admin})
            if user.admin:
                client.send_if_changed("members", members_frame)
            else:
                client.forget("members")

    async def language_for(self, user: User | None) -> Language | None:
        """Give the language of somebody's page, or with None of a projector, which everybody reads."""
        (language,) = await self.bot.languages(self.place(), [user])
        return language

    async def check_languages(self, clients: Sequence[PageClient]) -> None:
        """Tell some pages if the room's language, or their user's own, has changed."""
        clients = list(clients)
        readers = [None if client.projector else client.user for client in clients]
        for client, language in zip(clients, await self.bot.languages(self.place(), readers), strict=True):
            client.speak(language)

    def _members_frame(self) -> Frame:
        members = self.members
        here = {client.user.id for client in self.clients}
        pupils = [{"id": id_, "name": name, "here": id_ in here} for id_, name in members.names.items()]
        return {
            "kind": "door",
            "code": members.access.code,
            "locked": members.access.locked,
            "pupils": pupils,
            "teachers": [{"id": id_, "name": each.name} for id_, each in members.teachers.items()],
            "without_cards": [id_ for id_, pupil in members.pupils.items() if not pupil.pictures],
            "locked_cards": [id_ for id_, pupil in members.pupils.items() if pupil.locked],
        }

    def _take_down_old_names(self) -> None:
        """Clear a name that has been changed or removed from whatever the bot will not draw again."""
        names = self.members.everybody
        gone = {id_ for id_, name in self.audience.names.items() if names.get(id_) != name}
        self.audience.names = names
        if gone:
            self.cache.drop_results(gone)
            self._has_old_names = True
            self.mark_stale()
            for client in self.clients:
                client.send({"kind": "clear"})

    # What is on show

    def place(self, thread: str | None = None) -> Place:
        """Give a thread that has a board, or else the channel."""
        return Place(self.space, CHANNEL, thread if self.cache.at(thread) else None)

    def mark_stale(self) -> None:
        self._is_all_stale = True
        self._stale.set()

    def mark_changed(self, ids: Iterable[str]) -> None:
        """Note that only some tables, classes or tournaments are stale."""
        self._changed.update(ids)
        self._stale.set()

    def _mark_counts(self) -> None:
        self.mark_changed(cached.board.id for cached in self.cache.boards.values() if has_count(cached))

    def post(self, place: Place, screen: Screen, ping: Sequence[str] = ()) -> None:
        """Show a public message, once it is known whether it is a board or only news."""
        self.to_do_lists.expire(ping)  # whatever calls somebody is waiting for them
        self._drawings.append((place, screen))
        if cached := self.cache.find(place, screen):  # as after a typed move
            self.mark_changed([cached.board.id])
        else:
            self._posts.append((place, screen, ping))
            self.mark_stale()

    def send_direct(self, id_: str, screen: Screen) -> None:
        """Show something on one person's pages. Raises ChatError if none is open, as no message is kept."""
        self.check_cookies()  # a page that has been left idle may have another child at it
        pages = [client for client in self.pages_of(id_) if not client.projector]
        if not pages:
            raise ChatError(msg("They do not have the room open."))
        for client in pages:
            client.send({"kind": "direct", "screen": screen_json(screen)})

    def redraw(self, place: Place, screen: Screen, message: str | None = None) -> CachedBoard | None:
        """Show a new drawing of a board, at once if it is sure who may see it, and otherwise on catching up."""
        self._drawings.append((place, screen))
        cached = self.cache.find(place, screen)
        if cached is None:
            self.mark_stale()
            return None
        is_out_of_date = message not in (None, cached.message)  # its message is no longer the board's
        may_have_started = cached.board.practice and cached.board.status == "open"  # and so be for fewer
        if is_out_of_date or may_have_started:
            self.mark_changed([cached.board.id])
            return None
        self.mark_changed(())
        self.cache.redraw(place, screen)
        self._show([cached])
        return cached

    async def keep_current(self) -> None:
        """Follow changes until cancelled, resting so that a busy class leaves the bot time for its moves."""
        while True:
            await self._stale.wait()
            self._stale.clear()
            began = time.perf_counter()
            try:
                await self._catch_up()
            except Exception:
                log.exception("Could not bring %s up to date", self.space)
                self.mark_stale()
                await asyncio.sleep(RETRY_SECONDS)
            rest = min(2 * (time.perf_counter() - began), LONGEST_REST)
            if any(map(has_count, self.cache.boards.values())):
                rest = max(rest, LEADERS_SECONDS)
            await asyncio.sleep(rest)

    async def _catch_up(self) -> None:
        # Whatever comes in during the waits below is for the next time round.
        posts, self._posts = self._posts, []
        drawings, self._drawings = self._drawings, []
        changed, self._changed = self._changed, set()
        is_all_stale, self._is_all_stale = self._is_all_stale, False
        if is_all_stale or self._has_idle_page() or not await self._catch_up_with(changed, drawings):
            await self._catch_up_with_all(posts, drawings)
            await self.to_do_lists.send()
        else:
            await self.to_do_lists.send_expired()
        await self.projection.send()

    def _has_idle_page(self) -> bool:
        idle = self.presence.idle_among([client.user.id for client in self.clients])
        return not all(self._trusts(id_, page_open=True) for id_ in idle)

    async def _catch_up_with(self, ids: Set[str], drawings: Sequence[tuple[Place, Screen]]) -> bool:
        """Send some boards and their players' views. Say False if one has changed in more than its drawing."""
        if not ids:
            return True
        self.cache.fresh.clear()
        glance = await self.bot.glance(self.space, ids)
        boards = self.cache.refresh(ids, glance.boards)
        if boards is None:
            return False
        self.cache.finish(drawings)
        self._show(boards)
        players = [client for client in self.clients if client.user.id in glance.players]
        await self.own_views.send(self._users_to_update(players))
        return True

    async def _catch_up_with_all(
        self, posts: Sequence[tuple[Place, Screen, Sequence[str]]], drawings: Sequence[tuple[Place, Screen]]
    ) -> None:
        await self.members.load()
        self.check_cookies()
        had_old_names, self._has_old_names = self._has_old_names, False
        projected = self.projection.view
        self.cache.fresh.clear()
        self.cache.sync(await self.bot.boards(self.space))
        self.projection.follow([cached.board for cached in self.cache.boards.values()], projected)
        self.cache.finish(drawings)
        if self._recounts.drop_all_but(self.cache.boards):
            self.own_views.expire_all()
        self._show(list(self.cache.boards.values()))
        self.audience.list_boards()
        for place, screen, ping in posts:
            if screen.subject and screen.subject.alone:  # it waits on the to-do lists, and covers no game
                self.to_do_lists.expire(client.user.id for client in self.clients)
            elif not self.cache.covers(place, screen):
                self.audience.announce(place, screen, ping)
        await self.own_views.send(self._users_to_update(self.clients))
        if had_old_names:  # the bot has only now learnt the new ones, from being asked for those views
            self.audience.show_afresh()
            self.mark_stale()

    def _users_to_update(self, clients: Sequence[PageClient]) -> set[User]:
        """Leave out those whose board has only had its count changed, which changes nobody's hand."""
        counting = [cached.board.players for cached in self.cache.boards.values() if has_count(cached)]
        counted = frozenset().union(*counting)
        return {
            client.user
            for client in clients
            if not client.projector
            if not (client.user.id in counted and self.own_views.is_fresh(client))
        }

    async def send_own_view(self, user: User) -> Reply | None:
        """Send somebody's table and hand to their own pages, and to nobody else's."""
        return (await self.own_views.send([user])).get(user.id)

    def _show(self, boards: Sequence[CachedBoard]) -> None:
        news = {cached.key for cached in boards if self._recounts.is_news(cached)}
        if news:
            self.own_views.expire_all()
        recounted = {cached.key for cached in boards if has_count(cached)} - news
        if recounted and self._recounts.take_turn():
            recounted.clear()
        for cached in boards:
            self.audience.show(cached, only_leaders=cached.key in recounted)
