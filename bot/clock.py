"""Time and luck, which are injected so that tests need neither sleep nor flake."""

import secrets
from collections import Counter, deque
from collections.abc import Callable

from adapters import clock
from engine.chance import Chance

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
_ID_LENGTH = 10


def is_id(text: str) -> bool:
    """Say whether some text could be an id that `Luck` made."""
    return len(text) == _ID_LENGTH and set(text) <= set(_ID_LETTERS)


class Clock:
    """Play time: the time of day, less all the time that the bot has ever been down.

    Deadlines are in play time, so downtime never counts against a player and nothing is rewritten after it.
    """

    def __init__(self, time_of_day: Callable[[], float] = clock.time_of_day) -> None:
        self.time_of_day = time_of_day
        self.lag = 0.0

    def now(self) -> float:
        return self.time_of_day() - self.lag


class HeldClock(Clock):
    """A clock that moves only when `at` is set."""

    def __init__(self, at: float) -> None:
        super().__init__(lambda: self.at)
        self.at = at


class Luck:
    """New ids and secret seeds, which follow from `seed` if there is one. `dice` scripts the next rolls."""

    def __init__(self, seed: str | None = None) -> None:
        self._seed = seed or secrets.token_hex()
        self._drawn: Counter[str] = Counter()
        self.dice: deque[int] = deque()

    def id(self) -> str:
        number = self._next("id").below(len(_ID_LETTERS) ** _ID_LENGTH)
        letters = ""
        for _ in range(_ID_LENGTH):
            number, letter = divmod(number, len(_ID_LETTERS))
            letters += _ID_LETTERS[letter]
        return letters

    def seed(self) -> str:
        chance = self._next("seed")
        return f"{chance.below(2**64):016x}{chance.below(2**64):016x}"

    def _next(self, stream: str) -> Chance:
        self._drawn[stream] += 1
        return Chance(self._seed, f"{stream}{self._drawn[stream]}")
