"""The bot's own documents. Tables, classes, tournaments and people are the engine's."""

from typing import Literal

from engine.frozen import Frozen
from engine.questions.model import Bank
from engine.screen import Style

ONLY = "only"  # the id of a document that a space has one of
SYSTEM = "system"  # the space of what belongs to none


class Space(Frozen):
    """What holds throughout a server, workspace or room."""

    id: str = ONLY
    teacher_roles: dict[str, str] = {}  # noqa: RUF012 (id to name; pydantic copies it)
    leaderboard: bool = True
    ratings_since: dict[str, float] = {}  # noqa: RUF012 (by game)
    retention_days: int = 400
    apart: tuple[tuple[str, str], ...] = ()  # pupils who are never seated together
    removed: float | None = None  # the time of day when the bot was
    tidy_at: float = 0
    tidied_to: int | None = None  # no game that ended before this day is left
    merged: dict[str, str] = {}  # noqa: RUF012 (a person's former id, which finished games still hold, to their id)
    rated_since: dict[str, float] = {}  # noqa: RUF012 (by person, for those who have had their ratings erased)


class Channel(Frozen):
    """A channel's settings, which its threads share."""

    id: str
    style: Style = "emoji"
    timer: int = 90
    games: tuple[str, ...] | None = None  # those that pupils may start; None is all
    clubs: bool = False
    coach: bool = True
    bank: str = ""
    marks: Literal["private", "public"] = "private"  # on the boards of a teacher's quiz


class Account(Frozen):
    """From a platform's user id to a person."""

    id: str
    person: str


class Spot(Frozen):
    """The latest table in one channel or thread. Writing it is how a new table claims the place."""

    id: str
    table: str = ""
    lesson: str = ""
    tournament: str = ""


class Posted(Frozen):
    """The public message that shows a table, class or tournament, whose id it shares."""

    id: str
    subject: Literal["table", "lesson", "tournament"]
    channel: str
    thread: str | None = None
    message: str | None = None
    digest: str = ""  # of what the message shows
    repost: bool = False
    edition: int = 0  # how many messages it has had
    claimed_until: float = 0  # while one process posts it
    failures: int = 0
    problem: str = ""  # why it cannot be posted
    due: float | None = None
    heads_thread: bool = False  # it is its thread's first message, so it is seen in the channel


class Notice(Frozen):
    """A message waiting to be posted. `{names}` in its text becomes the people whom it pings."""

    id: str
    channel: str
    thread: str | None = None
    table: str = ""  # post it wherever this table is by then
    text: str
    people: tuple[str, ...] = ()
    buttons: tuple[tuple[str, str], ...] = ()  # id and label
    due: float
    expires: float


class Shelved(Frozen):
    """A space's bank, by name."""

    id: str
    revision: str
    size: int
    shared: bool = False  # open to pupils for practice


class Revision(Frozen):
    """A bank's questions at one time. Its id is a hash of them."""

    id: str
    bank: Bank


class Kept(Frozen):
    """The label of a revision, whose id it shares, so that tidying need not read the questions."""

    id: str
    unused: bool = False  # at the last tidy


class Appeal(Frozen):
    """One typed answer to one question, and what a teacher made of it. The pupils who asked are in `people`.

    Its id is a hash of the answer. The words stay in the pupils' marks, and are erased with them.
    """

    id: str
    bank: str  # a name
    question: str
    people: tuple[str, ...]
    accepted: bool | None = None
    at: float  # the time of day of its last change


class Note(Frozen):
    """Something that a platform keeps for itself."""

    id: str
    value: str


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
