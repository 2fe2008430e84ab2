"""The Store protocol: versioned documents and append-only facts, with no method per feature.

A `Change` is committed whole or not at all, and is durable once `commit` returns, unless it `can_be_redone`.
Every key starts with a space, so nothing from one space can name data in another.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from engine.values import value_class


class Key(NamedTuple):
    """A document's address."""

    space: str
    kind: str
    id: str


class Record(NamedTuple):
    """A stored document. `due` is when the scheduler should next look at it."""

    id: str
    version: int
    body: str
    due: float | None

    def woken(self, at: float) -> "Record":
        return Record(self.id, self.version + 1, self.body, at if self.due is None else min(self.due, at))


ABSENT = Record("", 0, "", None)  # what is cached of a document that does not exist


class Put(NamedTuple):
    """Write a document that is still at `version`, or with 0 does not exist yet.

    A body of None deletes it, and tags of None stay as they were.
    """

    key: Key
    version: int
    body: str | None
    due: float | None = None
    tags: frozenset[str] | None = None

    @property
    def record(self) -> Record | None:
        """What is stored once this has been committed."""
        return None if self.body is None else Record(self.key.id, self.version + 1, self.body, self.due)


class Wake(NamedTuple):
    """Make a document due by `at`, if it exists. Its version goes up, so a writer cannot miss the call."""

    key: Key
    at: float


class Fact(NamedTuple):
    """Something that happened. `subject` and `person` are what it can be found and erased by."""

    kind: str
    subject: str
    person: str
    at: float
    body: str


class FactSpan(NamedTuple):
    """How many facts a subject has, the times of its first and last, and the highest of their numbers."""

    subject: str
    size: int
    first: float
    last: float
    newest: int


class Erase(NamedTuple):
    """Remove a space's facts, or only those of one person, before a time, of one subject or of one kind."""

    person: str | None = None
    before: float | None = None
    subject: str | None = None
    kind: str | None = None


@value_class
class Change:
    """Everything that one request does to one space. `delivery` is the platform's id for it and its time."""

    space: str
    puts: Sequence[Put] = ()
    wakes: Sequence[Wake] = ()
    facts: Sequence[Fact] = ()
    erasures: Sequence[Erase] = ()
    delivery: tuple[str, float] | None = None
    forget_deliveries_before: float | None = None
    purge: bool = False  # remove everything of the space's
    following: Sequence["Change"] = ()  # those of other requests, which are stored after it or else none is
    can_be_redone: bool = False  # no reply rests on it, so it must outlast a crash but need not a power cut

    @property
    def parts(self) -> Sequence["Change"]:
        return (self, *self.following)


class Conflict(Exception):
    """A document changed after it was read, so read it again."""

    def __init__(self, key: Key) -> None:
        super().__init__(key)
        self.key = key


class Repeated(Exception):
    """This delivery has been stored already."""


class Unavailable(Exception):
    """The database is full, locked or out of reach, and nothing was stored."""


class CannotOpen(Exception):
    """The database cannot be used until someone acts. The text says how."""


class Store(Protocol):
    """A database. Every call may raise Unavailable."""

    async def get(self, space: str, kind: str, ids: Sequence[str]) -> Sequence[Record]:
        """Give those of the documents that exist."""

    async def scan(self, space: str, kind: str, ids: Sequence[str]) -> Sequence[Record]:
        """Do as `get`, for many documents that are wanted once, and so would only push others out of a cache."""

    async def find(self, space: str, kind: str, tag: str | None = None) -> Sequence[Record]:
        """Give the documents of a kind, or those with a tag, in order of id."""

    async def count(self, space: str, kind: str, tag: str) -> int: ...

    async def due(self, until: float, kind: str | None = None) -> Sequence[tuple[Key, float]]:
        """List the documents, or those of a kind, that are due by a time, earliest first."""

    async def facts(
        self,
        space: str,
        kind: str,
        *,
        subject: str | None = None,
        person: str | None = None,
        since: float | None = None,
        until: float | None = None,
    ) -> Sequence[Fact]:
        """Give the facts that match, oldest first. `until` is exclusive."""

    async def facts_mentioning(self, space: str, kind: str, words: Sequence[str]) -> Sequence[Fact]:
        """Give the facts that have any of some words in their bodies, oldest first."""

    async def fact_spans(
        self, space: str, kind: str, *, subject: str | None = None, person: str | None = None
    ) -> Sequence[FactSpan]:
        """Count the facts that match, by subject, without reading them."""

    async def numbered_facts(
        self, space: str, kind: str, subjects: Sequence[str], *, person: str | None = None
    ) -> Sequence[tuple[int, Fact]]:
        """Give the facts of some subjects, in any order. Of two facts, the later stored has the higher number."""

    async def commit(self, change: Change) -> None:
        """Store a change, or raise Conflict or Repeated and store none of it."""

    async def close(self) -> None: ...


def is_up_to_date(store: Store) -> bool:
    """Say whether a store's own class has `is_up_to_date = True`, and so was written for all of this protocol.

    A subclass or a wrapper from the first release has the newer methods too, but they go round the ones it changed.
    """
    return bool(vars(type(store)).get("is_up_to_date"))


def is_exclusive(store: Store) -> bool:
    """Say whether a store promises that no other process writes to it."""
    return is_up_to_date(store) and getattr(store, "is_exclusive", False)


def cache_of(store: Store) -> Callable[[tuple[str, str, str]], Record | None]:
    """Give a store's way to read from memory, which gives a record, or ABSENT, or None if `get` must be asked."""
    cached = getattr(store, "cached", None) if is_up_to_date(store) else None
    return cached or (lambda _: None)
