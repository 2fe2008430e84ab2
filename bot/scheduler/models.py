"""What is stored about the clocks."""

from bot.store.documents import ONLY, DocumentKind
from engine.frozen import Frozen


class Uptime(Frozen):
    """When a connection, whose name is the id, was last known to work, and how long it has been down in all.

    The one whose id is ONLY is from when all platforms shared a clock. Every other starts as a copy of it.
    """

    id: str = ONLY
    beat: float
    lag: float = 0


class SpaceClock(Frozen):
    """The connection whose play time a space follows, and how many seconds behind that the space runs."""

    id: str = ONLY
    connection: str
    offset: float = 0


class ConsoleRun(Frozen):
    """The console's own clock, and how many times the console has been started."""

    id: str
    at: float
    number: int = 0


UPTIME = DocumentKind(Uptime, "uptime")
SPACE_CLOCK = DocumentKind(SpaceClock, "clock")
CONSOLE_RUN = DocumentKind(ConsoleRun, "console")
