"""One room, live: keeping every open page up to date.

Anything that may have changed the room stirs it. One task then asks the bot for the boards and for each visitor's
own view, and sends each page what it does not have yet. Nothing here outlives the process but the roster
and when each person was last seen.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence

from adapters.chat import Bot, Place, Reply, User
from adapters.web.presence import Presence
from adapters.web.roster import Roster
from adapters.web.visitor import SIGNED_OUT, Visitor
from adapters.web.wall import Pinned, Wall
from adapters.web.wire import Frame, screen_json
from engine.screen import Screen

log = logging.getLogger(__name__)

CHANNEL = "room"
RETRY_SECONDS = 2
LONGEST_REST = 0.5
PRESENCE_SECONDS = 30


class Room:
    """A space with one channel, whose threads are tables. `key` names it in an address."""

    def __init__(self, bot: Bot, name: str, space: str, now: Callable[[], float]) -> None:
        self.bot, self.name, self.space = bot, name, space
        self.key = space.partition(":")[2]
        self.roster = Roster(bot, space, now)
        self.presence = Presence(bot, space, now)
        self.wall = Wall(now)
        self.visitors: list[Visitor] = []
        self._posts: list[tuple[Place, Screen, Sequence[str]]] = []
        self._drawings: list[tuple[Place, Screen]] = []  # all that were posted or edited, in order
        self._names: dict[str, str] = {}  # as the pages last knew them
        self._stirred = asyncio.Event()
        self._looks: dict[str, object] = {}  # the latest look at each person's own view

    async def load(self) -> None:
        await self.roster.load()
        await self.presence.load(self.roster.pupils)

    @property
    def mentions(self) -> dict[str, str]:
        """Everybody whom a command could name, as `Request.named` has them."""
        return {f"<@{id_}>": name for id_, name in self.roster.everybody.items()}

    # Who is here

    def pages_of(self, id_: str) -> list[Visitor]:
        return [visitor for visitor in self.visitors if visitor.user.id == id_]

    def is_here(self, id_: str) -> bool:
        return bool(self.pages_of(id_))

    def trusts(self, user: User) -> bool:
        """Say whether somebody's cookie is enough, or there has been a gap and they must say who they are."""
        return user.admin or self.presence.is_recent(user.id, page_open=self.is_here(user.id))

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
            for visitor in self.visitors:
                self.presence.connected(visitor.user.id)
            await self._save_presence()

    async def _save_presence(self) -> None:
        try:
            await self.presence.save(self.roster.everybody)
        except Exception:  # it is only needed after a restart, and the next save makes up for this one
            log.exception("Could not store who is in %s", self.space)

    def check_cookies(self) -> None:
        """Sign out whoever has been removed, forgotten, idle or moved to another device, and say who is here."""
        for visitor in list(self.visitors):
            user = self.roster.holder(visitor.cookie)
            if user and (user.admin or self.presence.is_recent(user.id, page_open=True)):
                visitor.user = user
            else:
                self.visitors.remove(visitor)
                visitor.close(SIGNED_OUT)
        self._take_down_old_names()
        door = self._door_frame()
        for visitor in self.visitors:
            user = visitor.user
            visitor.tell("you", {"kind": "you", "name": user.name, "teacher": user.admin})
            if user.admin:
                visitor.tell("door", door)

    def _door_frame(self) -> Frame:
        roster = self.roster
        here = {visitor.user.id for visitor in self.visitors}
        pupils = [{"id": id_, "name": name, "here": id_ in here} for id_, name in roster.names.items()]
        return {
            "kind": "door",
            "code": roster.door.code,
            "locked": roster.door.locked,
            "pupils": pupils,
            "teachers": [{"id": id_, "name": each.name} for id_, each in roster.teachers.items()],
            "without_cards": [id_ for id_, pupil in roster.pupils.items() if not pupil.pictures],
            "locked_cards": [id_ for id_, pupil in roster.pupils.items() if pupil.locked],
        }

    def _take_down_old_names(self) -> None:
        """Clear a name that has been changed or removed from whatever the bot will not draw again."""
        names = self.roster.everybody
        gone = {id_ for id_, name in self._names.items() if names.get(id_) != name}
        self._names = names
        if gone:
            self.wall.drop_results(gone)
            self.stir()
            for visitor in self.visitors:
                visitor.send({"kind": "clear"})

    # What is on show

    def place(self, thread: str | None = None) -> Place:
        """Give a thread that has a board, or else the channel."""
        return Place(self.space, CHANNEL, thread if self.wall.at(thread) else None)

    def stir(self) -> None:
        self._stirred.set()

    def post(self, place: Place, screen: Screen, ping: Sequence[str] = ()) -> None:
        """Show a public message, once it is known whether it is a board or only news."""
        self._posts.append((place, screen, ping))
        self._drawings.append((place, screen))
        self.stir()

    def redraw(self, place: Place, screen: Screen, message: str | None = None) -> Pinned | None:
        """Show a new drawing of a board, at once if it is sure who may see it, and otherwise on catching up."""
        self._drawings.append((place, screen))
        self.stir()
        pinned = self.wall.showing(place, screen)
        # Two games in one place can have one heading, and yet be for different people.
        if pinned is None or message not in (None, pinned.message):
            return None
        if pinned.board.practice and pinned.board.status == "open":
            return None  # it may have started, and then fewer people may see it
        self.wall.redraw(place, screen)
        self._show([pinned])
        return pinned

    async def keep_current(self) -> None:
        """Follow every stir until cancelled, resting so that a busy class leaves the bot time for its moves."""
        while True:
            await self._stirred.wait()
            self._stirred.clear()
            began = time.perf_counter()
            try:
                await self._catch_up()
            except Exception:
                log.exception("Could not bring %s up to date", self.space)
                self.stir()
                await asyncio.sleep(RETRY_SECONDS)
            await asyncio.sleep(min(2 * (time.perf_counter() - began), LONGEST_REST))

    async def _catch_up(self) -> None:
        posts, self._posts = self._posts, []
        drawings, self._drawings = self._drawings, []
        await self.roster.load()
        self.check_cookies()
        self.wall.fresh.clear()
        self.wall.match(await self.bot.boards(self.space))
        for place, screen in drawings:
            pinned = self.wall.showing(place, screen)
            # The bot's list has the latest drawing of all but the boards that have dropped out of it.
            if pinned and pinned.ended is not None and pinned.key not in self.wall.fresh:
                pinned.screen = screen
        self._show(list(self.wall.boards.values()))
        for visitor in self.visitors:
            self._list_boards(visitor)
        for place, screen, ping in posts:
            if not self.wall.showing(place, screen):
                self._announce(place, screen, ping)
        await asyncio.gather(*map(self.show_own, {v.user for v in self.visitors if not v.projector}))

    async def show_own(self, user: User) -> Reply | None:
        """Send somebody's table and hand to their own pages, and to nobody else's."""
        self._looks[user.id] = look = object()
        own = await self.bot.own_view(self.place(), user)
        if self._looks.get(user.id) is look:  # or else a later look has newer things to say
            del self._looks[user.id]
            table: Frame | None = None
            if own and own.goto:
                table = {"thread": own.goto.thread, "turn": own.turn}
                if not own.practice:
                    table["assigned"] = True
            hand = screen_json(own.screen) if own and own.screen.blocks else None
            for visitor in self.visitors:
                if visitor.user.id == user.id and not visitor.projector:
                    visitor.tell("own", {"kind": "own", "table": table, "hand": hand})
        return own

    def _show(self, boards: Sequence[Pinned]) -> None:
        for pinned in boards:
            frame = {**pinned.frame(), "host": self._names.get(pinned.board.host, "")}
            frames = {mine: {**frame, "mine": mine} for mine in (False, True)}
            for visitor in self.visitors:
                if _may_see(visitor, pinned):
                    visitor.tell(pinned.key, frames[visitor.user.id in pinned.board.players])

    def _list_boards(self, visitor: Visitor) -> None:
        keys = [key for key, pinned in self.wall.boards.items() if _may_see(visitor, pinned)]
        for key in set(visitor.boards).difference(keys):
            visitor.drop(key)
        visitor.boards = keys
        visitor.tell("wall", {"kind": "wall", "keys": keys})

    def _announce(self, place: Place, screen: Screen, ping: Sequence[str]) -> None:
        frame = {"kind": "call" if ping else "news", "thread": place.thread, "screen": screen_json(screen)}
        # What is said in a table's thread is for those who can see the table.
        tables = self.wall.at(place.thread) if place.thread else []
        for visitor in self.visitors:
            if ping:
                hears = visitor.user.id in ping and not visitor.projector
            else:
                hears = all(_may_see(visitor, pinned) for pinned in tables)
            if hears:
                visitor.send(frame)


def _may_see(visitor: Visitor, pinned: Pinned) -> bool:
    return pinned.is_for(visitor.user, projector=visitor.projector)
