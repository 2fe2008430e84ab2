"""The kinds of document, and how each is filed: its name, the tags that it is found by, and when it is due.

Names and tags are stored, so changing one needs a migration.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, Protocol, Self, TypeVar

from bot.registry import Hook, Registry
from engine.words import DAY

ONLY = "only"  # the id of a document that a space has one of
SYSTEM = "system"  # the space of what belongs to none
LIVE = "live"  # the tag of whatever is still going on


class Document(Protocol):
    """Anything that can be stored: a `Frozen` model with an id."""

    @property
    def id(self) -> str: ...

    def model_dump_json(self) -> str: ...

    @classmethod
    def model_validate_json(cls, json_data: str) -> Self: ...


D = TypeVar("D", bound=Document)


@dataclass(frozen=True)
class DocumentKind(Generic[D]):
    """One kind of document.

    Attributes:
        due: Gives the play time at which the scheduler should next run this kind's `Task`, if ever.
        waits_on_others: A live one is woken when any other document is found unreadable, since it might
            otherwise wait for that one for ever.
        on_the_wall_clock: What `due` gives is a time of day, which no outage puts off.
        keeps_tags: Given a document before and after a change, may say quickly that its tags are the same.
    """

    model: type[D]
    name: str
    tags: Callable[[D], Iterable[str]] = lambda _: ()
    due: Callable[[D], float | None] = lambda _: None
    waits_on_others: bool = False
    on_the_wall_clock: bool = False
    keeps_tags: Callable[[D, D], bool] = lambda _before, _after: False

    def new_tags(self, before: D | None, after: D) -> frozenset[str] | None:
        """Give a changed document's tags, or None if they are as they were, which is so after most moves."""
        if before is not None and self.keeps_tags(before, after):
            return None
        tags = frozenset(self.tags(after))
        return None if before is not None and tags == frozenset(self.tags(before)) else tags


DOCUMENTS: Hook[DocumentKind[Any]] = Hook()


@cache
def kinds_in(registry: Registry) -> dict[type[Document], DocumentKind[Any]]:
    kinds = {kind.model: kind for kind in registry.all(DOCUMENTS)}
    names = [kind.name for kind in registry.all(DOCUMENTS)]
    assert len(set(names)) == len(names), "two kinds of document share a name"
    return kinds


def day_of(at: float) -> int:
    return int(at // DAY)


def ended_on(day: int) -> str:
    """Give the tag of what ended on a day, by which it is found when it is old enough to erase."""
    return f"ended {day}"
