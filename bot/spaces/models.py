"""What is stored of a space and its channels."""

from typing import Literal

from bot.store.documents import ONLY, DocumentKind
from engine.frozen import Frozen
from engine.ids import NO_GROUP, NO_ROSTER, NO_TABLE, GroupId, PersonId, RosterId, TableId
from engine.screen import Style


class Space(Frozen):
    """What holds throughout a server, workspace or room.

    Attributes:
        teacher_roles: The name of each role whose members are teachers, by its id.
        ratings_since: The time of day at which each game's ratings were last reset.
        apart: Pairs of pupils who are never seated together.
        removed: The time of day at which the bot was removed.
        tidied_to: No game that ended before this day is left.
        merged: A person's present id, by a former one that finished games still hold.
        rated_since: The time of day at which each person who asked had their ratings erased.
        erasing: People who have been erased, but for some of their history, which nobody may see.
    """

    id: str = ONLY
    teacher_roles: dict[str, str] = {}  # noqa: RUF012 (pydantic copies it)
    leaderboard: bool = True
    ratings_since: dict[str, float] = {}  # noqa: RUF012 (pydantic copies it)
    retention_days: int = 400
    timezone: str = "UTC"
    apart: tuple[tuple[PersonId, PersonId], ...] = ()
    removed: float | None = None
    tidy_at: float = 0
    tidied_to: int | None = None
    merged: dict[PersonId, PersonId] = {}  # noqa: RUF012 (pydantic copies it)
    rated_since: dict[PersonId, float] = {}  # noqa: RUF012 (pydantic copies it)
    erasing: tuple[PersonId, ...] = ()


class Channel(Frozen):
    """A channel's settings, which its threads share."""

    id: str
    style: Style = "emoji"
    style_is_chosen: bool = False  # until it is, a browser shows pictures
    timer: int = 90
    games: tuple[str, ...] | None = None  # those that pupils may start; None is all
    clubs: bool = False
    coach: bool = True
    bank: str = ""
    marks: Literal["private", "public"] = "private"  # on the boards of a teacher's quiz
    roster: RosterId = NO_ROSTER
    language: str = ""  # its code. With none, private replies are in each person's own


class Occupancy(Frozen):
    """The latest table, class and tournament in one channel or thread, each under the name of its kind.

    Writing it is how a new one claims the place, so two that are opened at once conflict and one runs again.
    """

    id: str
    table: TableId = NO_TABLE
    lesson: GroupId = NO_GROUP
    tournament: GroupId = NO_GROUP

    @property
    def is_channel(self) -> bool:
        return self.id.endswith("\n")  # the id is the channel, a line break, and the thread if there is one

    def latest(self, kind: str) -> str:
        id_: str = getattr(self, kind)
        return id_

    def with_latest(self, kind: str, id_: str) -> "Occupancy":
        return self.model_validate({**self.model_dump(), kind: id_})


class PlatformValue(Frozen):
    """Something that a platform keeps for itself, such as a sign-in."""

    id: str
    value: str


# A kind keeps the name that it was first stored under.
SPACE = DocumentKind(Space, "space", due=lambda space: 0 if space.erasing else space.tidy_at)
CHANNEL = DocumentKind(Channel, "channel")
OCCUPANCY = DocumentKind(Occupancy, "spot")
PLATFORM_VALUE = DocumentKind(PlatformValue, "note")
