"""The boards of one room, as its pages show them.

The bot's own list is the truth. What it posts or edits is cached at once as well, which is quicker, and is how
a table in a thread shows its result after it has dropped out of that list.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from adapters.chat import Board, Place, User
from adapters.web.shared_screens import SharedScreen
from adapters.web.wire import Frame, screen_json
from engine.screen import Screen

RESULT_SECONDS = 1800


@dataclass(slots=True)
class CachedBoard:
    """One board, with its latest drawing.

    Attributes:
        ended: When the bot stopped listing it.
        is_known: Only its drawing has changed since every page was last sent it.
    """

    key: str
    board: Board
    screen: Screen
    ended: float | None = None
    is_known: bool = False

    @property
    def message(self) -> str:
        """Its message's id, or its key until it has been posted."""
        return self.board.message or self.key

    def stands_as(self, board: Board) -> bool:
        """Say whether a board is this one, with nothing new but its drawing or its message."""
        is_same = replace(board, screen=self.board.screen, message=self.board.message) == self.board
        return is_same and self.ended is None

    def is_for(self, user: User, *, projector: bool = False) -> bool:
        """Say whether a page may be sent this. A practice game is for its players and the teachers."""
        if not self.board.practice:
            return True
        if projector:
            return False
        # While it is open, anybody may join it.
        return user.admin or user.id in self.board.players or self.board.status == "open"

    def is_led_by(self, user: User) -> bool:
        return user.admin or user.id == self.board.host

    def fitted(self, frame: Frame, user: User) -> Frame:
        """Give its frame as one person is sent it, with their part in it and only their controls."""
        board = self.board
        mine = user.id in board.players
        seat = board.seats.index(user.id) if user.id in board.seats else None
        frame = {**frame, "mine": mine, "seat": seat, "leads": self.is_led_by(user)}
        if board.in_step:
            seated = mine and (board.host_plays or user.id != board.host)
            frame["stage"] = {"leads": self.is_led_by(user), "seated": seated}
        if not self.is_led_by(user):
            frame["screen"] = frame["screen"].for_players
        return frame

    def frame(self) -> Frame:
        return {
            "kind": "board",
            "key": self.key,
            "thread": self.board.place.thread,
            "title": self.board.title,
            "shared": self.board.shared,
            "over": self.ended is not None,
            "id": self.board.id,
            "status": self.board.status if self.ended is None else "over",
            "practice": self.board.practice,
            "grouped": self.board.grouped,
            "rulings": self.board.rulings,
            "screen": SharedScreen(screen_json(self.screen)),
        }


@dataclass(slots=True)
class BoardCache:
    """Boards by key, in the bot's order. `fresh` names those redrawn since its list was asked for."""

    now: Callable[[], float]
    boards: dict[str, CachedBoard] = field(default_factory=dict)
    fresh: set[str] = field(default_factory=set)

    def at(self, thread: str | None) -> list[CachedBoard]:
        return [cached for cached in self.boards.values() if cached.board.place.thread == thread]

    def find(self, place: Place, screen: Screen) -> CachedBoard | None:
        """Give the board that a screen is a drawing of."""
        if screen.subject is None or screen.subject.view != "board":
            return None
        return next((each for each in self.at(place.thread) if each.board.id == screen.subject.id), None)

    def covers(self, place: Place, screen: Screen) -> bool:
        """Say whether a screen is a board that is on show in a place, or one that a later board has replaced."""
        if screen.subject is None or screen.subject.view != "board":
            return False
        shown = (cached.screen.subject for cached in self.at(place.thread))
        return any(subject and subject.kind == screen.subject.kind for subject in shown)

    def redraw(self, place: Place, screen: Screen) -> CachedBoard | None:
        cached = self.find(place, screen)
        if cached:
            cached.screen = screen
            self.fresh.add(cached.key)
        return cached

    def drop_results(self, people: Collection[str]) -> None:
        """Take down the finished boards that name some people, since the bot no longer draws them."""
        for key, cached in list(self.boards.items()):
            if cached.ended is not None and not cached.board.players.isdisjoint(people):
                del self.boards[key]

    def sync(self, listed: Sequence[Board]) -> None:
        """Take up the bot's list."""
        before = self.boards
        self.boards = {}
        for board in listed:
            # A rematch gets the key of the game before it, and so its place on the page.
            key = f"{board.place.thread or ''}/{board.title}"
            screen = board.screen
            if key in self.fresh and key in before and before[key].board.id == board.id:
                screen = before[key].screen  # it was drawn while the list was on its way
            is_known = key in before and before[key].is_known and before[key].stands_as(board)
            self.boards[key] = CachedBoard(key, board, screen, is_known=is_known)
        for cached in before.values():
            thread = cached.board.place.thread
            if thread and not self.at(thread):
                self._keep_result(cached)

    def refresh(self, ids: Collection[str], listed: Sequence[Board]) -> list[CachedBoard] | None:
        """Take up the bot's drawings of some boards, and give those to show. None says that it takes a `sync`."""
        known = {cached.board.id: cached for cached in self.boards.values() if cached.board.id in ids}
        if not all(board.id in known and known[board.id].stands_as(board) for board in listed):
            return None
        finished = [known[id_] for id_ in known.keys() - {board.id for board in listed}]
        # A class's table only leaves its result in its thread. The end of any other can uncover another board.
        if not all(cached.board.grouped and cached.board.place.thread for cached in finished):
            return None
        for cached in finished:
            self._keep_result(cached)
        redrawn = []
        for board in listed:
            cached = known[board.id]
            cached.board = board
            # Usually a reply has just shown this very drawing, though it may have held a count back.
            if cached.screen is not board.screen or board.in_step or not cached.is_known:
                redrawn.append(cached)
            if cached.key not in self.fresh:
                cached.screen = board.screen
        return finished + redrawn

    def finish(self, drawings: Sequence[tuple[Place, Screen]]) -> None:
        """Take up what was posted or edited of finished boards, which the bot's list no longer has."""
        for place, screen in drawings:
            cached = self.find(place, screen)
            if cached and cached.ended is not None and cached.key not in self.fresh:
                cached.screen = screen

    def _keep_result(self, cached: CachedBoard) -> None:
        if cached.ended is None:
            cached.ended = self.now()
            cached.is_known = False
        if self.now() - cached.ended < RESULT_SECONDS:
            self.boards[cached.key] = cached
