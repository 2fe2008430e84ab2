"""What is stored of a class while it plays."""

from typing import Literal

from engine.group import Group
from engine.ids import PersonId

OPEN_SECONDS = 86400  # how long a class that never starts is kept open
WARNING_SECONDS = 120  # before the bell


class Lesson(Group):
    """A class at its tables."""

    word = "class"

    size: int = 4
    seating: Literal["random", "mixed"] = "random"
    timer: int = 90
    paused_at: float = 0
    removed: tuple[PersonId, ...] = ()
    bell: float | None = None
    warned: bool = False
    rung: bool = False
    advice: str = ""  # what the teacher should grant the bot

    @property
    def deadline(self) -> float | None:
        if self.status == "open":
            return self.touched + OPEN_SECONDS
        if self.status != "playing" or self.bell is None or self.rung:
            return None
        return self.bell if self.warned else self.bell - WARNING_SECONDS
