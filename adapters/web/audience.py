"""Which pages are sent which boards.

Every page that may see a board hears when it opens, starts or ends, or its players change, since its tabs rest on
that. A new drawing goes only to the board's players and to pages that are looking at it. A class has many tables,
so the other pages are told of those with no drawing at all.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from adapters.chat import Board, Place
from adapters.web.boards import BoardCache, CachedBoard
from adapters.web.clients import PageClient
from adapters.web.projection import Projection
from adapters.web.wire import Frame, screen_json
from engine.screen import Screen


class Audience:
    """The sender of boards and news. `clients` gives the pages that are open.

    Attributes:
        names: Everybody's, by id, as the pages last knew them.
    """

    def __init__(
        self, boards: BoardCache, projection: Projection, clients: Callable[[], Sequence[PageClient]]
    ) -> None:
        self.names: Mapping[str, str] = {}
        self._cache = boards
        self._projection = projection
        self._clients = clients

    def look(self, client: PageClient, thread: str | None) -> None:
        """Note where a page has turned, and send what it has missed there."""
        client.says_where = True
        client.thread = thread
        for cached in self._cache.at(thread):
            if client.knows(cached.key) and _may_see(client, cached):
                client.send_board(cached.key, cached.fitted(self._frame(cached), client.user))

    def show(self, cached: CachedBoard, *, only_leaders: bool) -> None:
        """Send a board. With `only_leaders`, other pages that have it can wait for a later drawing."""
        frame_of = cache(partial(self._frame, cached))
        looking = self._looking_at(cached.board)
        for client in self._clients():
            is_looking = client in looking
            can_wait = not is_looking or (only_leaders and not cached.is_led_by(client.user))
            if can_wait and cached.is_known and client.knows(cached.key):
                continue
            if _may_see(client, cached):
                frame = frame_of(is_drawn=is_looking or client.projector or not cached.board.grouped)
                client.send_board(cached.key, cached.fitted(frame, client.user))
        cached.is_known = True

    def show_afresh(self) -> None:
        """Have every page sent the next drawing of every board, since those that it holds must not be shown."""
        for cached in self._cache.boards.values():
            cached.is_known = False

    def list_boards(self) -> None:
        for client in self._clients():
            keys = [key for key, cached in self._cache.boards.items() if _may_see(client, cached)]
            for key in set(client.boards).difference(keys):
                client.forget(key)
            client.boards = keys
            client.send_if_changed("board keys", {"kind": "wall", "keys": keys})

    def announce(self, place: Place, screen: Screen, ping: Sequence[str]) -> None:
        frame = {"kind": "call" if ping else "news", "thread": place.thread, "screen": screen_json(screen)}
        # What is said in a table's thread is for those who can see the table.
        tables = self._cache.at(place.thread) if place.thread else []
        for client in self._clients():
            if ping:
                hears = client.user.id in ping and not client.projector
            else:
                hears = all(_may_see(client, cached) for cached in tables)
            if hears:
                client.send(frame)

    def _frame(self, cached: CachedBoard, *, is_drawn: bool = True) -> Frame:
        shown = cached if is_drawn else replace(cached, screen=Screen(()))
        return {**shown.frame(), "host": self.names.get(cached.board.host, "")}

    def _looking_at(self, board: Board) -> set[PageClient]:
        # A projector picks among the boards that are for everybody, unless a teacher has chosen.
        is_projected = not board.grouped or board.id == self._projection.view.board
        thread = board.place.thread
        return {
            client
            for client in self._clients()
            if not client.says_where
            or (
                is_projected
                if client.projector
                else client.thread == thread or client.user.id in board.players
            )
        }


def _may_see(client: PageClient, cached: CachedBoard) -> bool:
    return cached.is_for(client.user, projector=client.projector)
