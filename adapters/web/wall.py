"""The boards of one room, as its pages show them.

The bot's own list is the truth. What it posts or edits is pinned up at once as well, which is quicker, and is how
a table in a thread shows its result after it has dropped out of that list.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from adapters.chat import Board, Place, User
from adapters.web.wire import Frame, screen_json
from engine.screen import Heading, Screen

RESULT_SECONDS = 1800


def heading(screen: Screen) -> Heading | None:
    return next((block for block in screen.blocks if isinstance(block, Heading)), None)


@dataclass(slots=True)
class Pinned:
    """One board. `ended` is when the bot stopped listing it."""

    key: str
    board: Board
    screen: Screen
    ended: float | None = None

    @property
    def message(self) -> str:
        """Its message's id, or its key until it has been posted."""
        return self.board.message or self.key

    def is_for(self, user: User, *, projector: bool = False) -> bool:
        """Say whether a page may be sent this. A practice game is for its players and the teachers."""
        if not self.board.practice:
            return True
        if projector:
            return False
        # While it is open, anybody may join it.
        return user.admin or user.id in self.board.players or self.board.status == "open"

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
            "screen": screen_json(self.screen),
        }


@dataclass(slots=True)
class Wall:
    """Boards by key, in the bot's order. `fresh` names those redrawn since its list was asked for."""

    now: Callable[[], float]
    boards: dict[str, Pinned] = field(default_factory=dict)
    fresh: set[str] = field(default_factory=set)

    def at(self, thread: str | None) -> list[Pinned]:
        return [pinned for pinned in self.boards.values() if pinned.board.place.thread == thread]

    def showing(self, place: Place, screen: Screen) -> Pinned | None:
        """Give the board that a screen is a drawing of, which is the one in its place with its heading."""
        title = heading(screen)
        alike = (pinned for pinned in self.at(place.thread) if title and heading(pinned.screen) == title)
        return next(alike, None)

    def redraw(self, place: Place, screen: Screen) -> Pinned | None:
        if pinned := self.showing(place, screen):
            pinned.screen = screen
            self.fresh.add(pinned.key)
        return pinned

    def drop_results(self, people: Collection[str]) -> None:
        """Take down the finished boards that name some people, since the bot no longer draws them."""
        for key, pinned in list(self.boards.items()):
            if pinned.ended is not None and not pinned.board.players.isdisjoint(people):
                del self.boards[key]

    def match(self, listed: Sequence[Board]) -> None:
        """Take up the bot's list."""
        before, self.boards = self.boards, {}
        for board in listed:
            key = f"{board.place.thread or ''}/{board.title}"
            newer = key in self.fresh and key in before and before[key].board.id == board.id
            self.boards[key] = Pinned(key, board, before[key].screen if newer else board.screen)
        for key, pinned in before.items():
            thread = pinned.board.place.thread
            if thread and not self.at(thread):
                pinned.ended = self.now() if pinned.ended is None else pinned.ended
                if self.now() - pinned.ended < RESULT_SECONDS:
                    self.boards[key] = pinned
