"""Dice and shuffles.

A draw is a keyed hash of the table's secret seed, the move's number and the draw's number. So a move that is
retried rolls the same, and nobody can fish for a better roll.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_SPAN = 2**64  # how many values one draw of eight bytes can take


class Chance:
    """The luck of one move. Dice come from `script` while it lasts; nothing else does."""

    def __init__(self, seed: str, move: int | str = 0, script: deque[int] | None = None) -> None:
        self._prefix = f"{move}:"
        self._key = blake2b(seed.encode(), digest_size=32).digest()
        self._draws = 0
        self._script = script

    @classmethod
    def scripted(cls, *dice: int) -> "Chance":
        """Make the luck for a test, whose first rolls are these."""
        return cls("scripted", script=deque(dice))

    def below(self, limit: int) -> int:
        """Draw a whole number from 0 up to, but not including, `limit`."""
        # Draws past the last whole multiple of the limit would favour the low numbers.
        fair = _SPAN - _SPAN % limit
        while True:
            self._draws += 1
            message = f"{self._prefix}{self._draws}".encode()
            draw = int.from_bytes(blake2b(message, key=self._key, digest_size=8).digest())
            if draw < fair:
                return draw % limit

    def roll(self, sides: int = 6) -> int:
        """Roll one die. A scripted number too big for the die counts as its top face."""
        if self._script:
            return min(self._script.popleft(), sides)
        return self.below(sides) + 1

    def happens(self, probability: float) -> bool:
        return self.below(_SPAN) < probability * _SPAN

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Shuffle by Fisher and Yates's method, in which every order is equally likely."""
        pile = list(items)
        for top in range(len(pile) - 1, 0, -1):
            other = self.below(top + 1)
            pile[top], pile[other] = pile[other], pile[top]
        return pile
