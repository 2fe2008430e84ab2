"""Telling news from a mere change of count, and rationing the counts.

While a class is answering, every answer changes the board. Sent to everybody each time, with everybody's hand drawn
again, that would cost the square of the class.
"""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace

from adapters.chat import Board
from adapters.web.boards import CachedBoard
from engine.meanings import Headcount
from engine.screen import Block, Text

PUPILS_SECONDS = 1.0  # between two counts on a pupil's page
LEADERS_SECONDS = 0.25  # and on a teacher's page or a projector


def has_count(cached: CachedBoard) -> bool:
    return cached.board.in_step and any(map(_is_count, cached.screen.blocks))


def _is_count(block: Block) -> bool:
    return isinstance(block, Text) and isinstance(block.meaning, Headcount)


def _outline(cached: CachedBoard) -> Board:
    """Give all that is known of a board, but for its count."""
    blocks = tuple(block for block in cached.screen.blocks if not _is_count(block))
    return replace(cached.board, screen=replace(cached.screen, blocks=blocks))


class Recounts:
    """What the boards last said. `remind` is called when a count that was held back may be sent."""

    def __init__(self, remind: Callable[[], None]) -> None:
        self._remind = remind
        self._outlines: dict[str, Board] = {}
        self._resting: asyncio.TimerHandle | None = None
        self._is_owed = False

    def is_news(self, cached: CachedBoard) -> bool:
        """Say whether more than a board's count has changed since this was last asked."""
        before = self._outlines.get(cached.key)
        self._outlines[cached.key] = _outline(cached)
        return before != self._outlines[cached.key]

    def drop_all_but(self, keys: Iterable[str]) -> bool:
        """Forget the boards that have gone, and say whether any has."""
        gone = set(self._outlines).difference(keys)
        for key in gone:
            del self._outlines[key]
        return bool(gone)

    def take_turn(self) -> bool:
        """Say whether pupils may be sent the counts now."""
        if self._resting:
            self._is_owed = True
            return False
        self._resting = asyncio.get_running_loop().call_later(PUPILS_SECONDS, self._wake)
        return True

    def _wake(self) -> None:
        self._resting = None
        if self._is_owed:
            self._is_owed = False
            self._remind()
