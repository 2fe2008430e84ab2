"""What is stored of a class while it plays."""

from typing import Literal

from engine.group import Group
from engine.ids import PersonId
from engine.messages import StoredMessage
from engine.words import DAY

OPEN_SECONDS = DAY  # how long a class that never starts is kept open
WARNING_SECONDS = 120  # before the bell


class Lesson(Group):
    """A class at its tables.

    Attributes:
        size: The pupils wanted at each table.
        seating: `mixed` gives each table a spread of past accuracy.
        timer: The seconds allowed for a move at each table.
        removed: Those whom the teacher has taken out.
        bell: When it rings, in play time. `warned` and `rung` say how much of that has happened.
        advice: What the teacher should grant the bot.
    """

    word = "class"

    size: int = 4
    seating: Literal["random", "mixed"] = "random"
    timer: int = 90
    paused_at: float = 0
    removed: tuple[PersonId, ...] = ()
    bell: float | None = None
    warned: bool = False
    rung: bool = False
    advice: StoredMessage = ""

    @property
    def deadline(self) -> float | None:
        if self.status == "open":
            return self.touched + OPEN_SECONDS
        if self.status != "playing" or self.bell is None or self.rung:
            return None
        return self.bell if self.warned else self.bell - WARNING_SECONDS
