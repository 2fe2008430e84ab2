"""What one request has read and wants to change. Services write only here, and it is committed whole or not at all.

It is an identity map too: a document is read from the store once, and after that this gives the latest version that
was saved here. Tags are looked up in the store, so `find` does not see a new document until it is committed.
"""

import logging
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NoReturn, TypeVar

from pydantic import ValidationError

from adapters.storage.store import (
    ABSENT,
    Change,
    Conflict,
    Erase,
    Fact,
    Key,
    Put,
    Record,
    Store,
    Wake,
    cache_of,
)
from bot.clock import Clock, Luck
from bot.registry import Registry
from bot.store.documents import Document, kinds_in
from bot.store.parsed import ParsedDocuments
from bot.store.pending import PendingStore

D = TypeVar("D", bound=Document)
log = logging.getLogger(__name__)


Address = tuple[type[Document], str]  # a model and an id


class UnreadableDocument(Exception):
    """A stored document no longer makes sense."""

    def __init__(self, key: Key, record: Record) -> None:
        super().__init__(key)
        self.key = key
        self.record = record


class UnitOfWork:
    """One space's documents as they will be if this request is committed.

    Attributes:
        now: Play time, which stands still during an outage. Deadlines are in play time.
        lag: How far play time is behind the time of day.
    """

    def __init__(
        self,
        store: Store,
        space: str,
        clock: Clock,
        luck: Luck,
        registry: Registry,
        parsed: ParsedDocuments | None = None,
    ) -> None:
        self.store = store
        self.space = space
        self.luck = luck
        self.registry = registry
        self.now = clock.now()
        self.lag = clock.lag
        self.dice = deque(luck.dice)  # a copy, so that a refused or retried move uses none up
        self.shown: dict[str, None] = {}  # the ids of the subjects drawn for the reply, in order
        self.moves: list[str] = []  # the game of each move made, for the metrics
        self.erasures: list[Erase] = []
        self.forget_deliveries_before: float | None = None
        self.purge = False
        self.can_be_redone = False  # True where the scheduler would do it all again after a power cut
        self.once_only = True  # False where a repeated delivery is harmless and a commit would only delay
        self.is_sweep = False  # True where it reads many documents once, which are then not worth caching
        self._kinds = kinds_in(registry)
        self._parsed = parsed or ParsedDocuments()
        self._cached = cache_of(store)
        self._read: dict[Address, Record] = {}
        self._stored: dict[Address, Any] = {}  # the documents in those records
        self._written: dict[Address, Any] = {}
        self._current: dict[Address, Any] = {}  # what has been written, or else what was read
        self._attended: set[Address] = set()
        self._wakes: dict[Address, float] = {}
        self._left_to_caller: set[Address] = set()
        self._facts: list[Fact] = []

    @property
    def time_of_day(self) -> float:
        return self.now + self.lag

    async def get(self, model: type[D], id_: str) -> D | None:
        if not id_:
            return None
        address = (model, id_)
        if address not in self._current and not self._take_cached(model, id_):
            await self._fetch(model, (id_,))
        document: D | None = self._current[address]
        return document

    async def get_all(self, model: type[D], ids: Iterable[str]) -> dict[str, D]:
        """Give those of the documents that exist, in the order asked for."""
        wanted = dict.fromkeys(filter(None, ids))
        missing = [
            id_ for id_ in wanted if (model, id_) not in self._current and not self._take_cached(model, id_)
        ]
        if missing:
            await self._fetch(model, missing)
        return self._existing(model, wanted)

    async def find(self, model: type[D], tag: str | None = None) -> list[D]:
        """Give the documents that were stored with a tag, or all of a kind."""
        records = await self.store.find(self.space, self._kinds[model].name, tag)
        for record in records:
            self._take(model, record, keep=tag is not None)  # a scan would only push out what is in use
        return list(self._existing(model, [record.id for record in records]).values())

    async def skim(self, model: type[D], tag: str) -> Iterator[D]:
        """Give the documents with a tag as they are stored, and keep none of them. They are not for saving."""
        records = await self.store.find(self.space, self._kinds[model].name, tag)
        return (self._parse(model, record, keep=False) for record in records)

    async def count(self, model: type[Document], tag: str) -> int:
        return await self.store.count(self.space, self._kinds[model].name, tag)

    def is_due(self, model: type[Document], id_: str) -> bool:
        """Say whether a document, when it was read, was waiting for the scheduler."""
        return self._read[model, id_].due is not None

    def is_overdue(self, model: type[Document], id_: str) -> bool:
        """Say whether the time had come for the scheduler to look at a document that was read."""
        due = self._read[model, id_].due
        return due is not None and due <= self.now

    def version(self, model: type[Document], id_: str) -> int:
        """Give the version at which a document was read, which is 0 for a new one."""
        return self._read.get((model, id_), ABSENT).version

    def save(self, document: Document, *, attended: bool = False) -> None:
        """Write a new document or one that was read.

        One that was woken stays due, unless `attended` says that whatever it was woken for has now been done.
        """
        address = (type(document), document.id)
        self._written[address] = self._current[address] = document
        if attended:
            self._attended.add(address)

    def delete(self, document: Document) -> None:
        address = (type(document), document.id)
        self._written[address] = self._current[address] = None

    def wake(self, model: type[Document], id_: str, after: float = 0) -> None:
        """Have the scheduler look at a document, without reading it or conflicting with its other writers."""
        self._wakes[model, id_] = self.now + after

    def leave_to_caller(self, model: type[Document], id_: str) -> None:
        """Start no job for a woken document at the commit, since the caller will see to it. It is still due."""
        self._left_to_caller.add((model, id_))

    def queue_for(self, document: Document) -> NoReturn:
        """Give up this try, and have the work run again behind all the others who want a document."""
        raise Conflict(self._key(type(document), document.id))

    def record(self, kind: str, subject: str, body: str, person: str = "") -> None:
        self._facts.append(Fact(kind, subject, person, self.time_of_day, body))

    def copy_fact(self, fact: Fact) -> None:
        """Record something that happened earlier, at its own time."""
        self._facts.append(fact)

    def recorded(self, kind: str) -> list[Fact]:
        """List the facts that this has recorded, which the store cannot give until the commit."""
        return [fact for fact in self._facts if fact.kind == kind]

    def drop_facts_of(self, person: str) -> None:
        """Take back what this has recorded about somebody, since erasures are carried out before it is."""
        self._facts = [fact for fact in self._facts if fact.person != person]

    def woken(self, model: type[Document]) -> list[str]:
        return [id_ for kind, id_ in self._wakes if kind is model]

    def woken_keys(self) -> list[Key]:
        """List the documents that want a job once this is committed."""
        return [self._key(*address) for address in self._wakes if address not in self._left_to_caller]

    def has_saved(self, document: Document) -> bool:
        """Say whether this is the version of a document that will be committed."""
        return self._written.get((type(document), document.id)) is document

    def has_woken(self, model: type[Document], id_: str) -> bool:
        return (model, id_) in self._wakes

    def saved(self, model: type[D]) -> list[D]:
        return [document for (kind, _), document in self._written.items() if kind is model and document]

    def discard(self) -> None:
        """Forget every change, as for a refusal."""
        for changes in (self._written, self._attended, self._wakes, self._facts, self.erasures, self.moves):
            changes.clear()
        self._current = dict(self._stored)
        self.dice = deque(self.luck.dice)

    def change(self, delivery: str | None = None) -> Change | None:
        """Give what there is to commit, if anything."""
        if not (self._written or self._wakes or self._facts or self.erasures or self.purge or delivery):
            return None
        puts = [put for address in self._written if (put := self._put(*address))]
        wakes = [
            Wake(self._key(*address), at)
            for address, at in self._wakes.items()
            if address not in self._written
        ]
        delivered = (delivery, self.time_of_day) if delivery else None
        return Change(
            self.space,
            puts,
            wakes,
            self._facts,
            self.erasures,
            delivered,
            self.forget_deliveries_before,
            self.purge,
            can_be_redone=self.can_be_redone,
        )

    def _put(self, model: type[Document], id_: str) -> Put | None:
        kind = self._kinds[model]
        document = self._written[model, id_]
        before = self._stored.get((model, id_))
        _, version, _, was_due = self._read.get((model, id_), ABSENT)
        if document is None:
            return Put(self._key(model, id_), version, None) if version else None
        dues = [kind.due(document), self._wakes.get((model, id_))]
        if before is not None and (model, id_) not in self._attended and was_due != kind.due(before):
            dues.append(was_due)  # it was woken, and still has to be looked at
        due = min([at for at in dues if at is not None], default=None)
        write = self._parsed.draft if isinstance(self.store, PendingStore) else self._parsed.write
        body = write(self.space, document)
        return Put(self._key(model, id_), version, body, due, kind.new_tags(before, document))

    def _key(self, model: type[Document], id_: str) -> Key:
        return Key(self.space, self._kinds[model].name, id_)

    def _existing(self, model: type[D], ids: Iterable[str]) -> dict[str, D]:
        return {id_: document for id_ in ids if (document := self._current[model, id_]) is not None}

    def _take_cached(self, model: type[Document], id_: str) -> bool:
        """Read a document with no waiting, as most of a move's can be, or say that it has to be fetched."""
        record = self._cached((self.space, self._kinds[model].name, id_))
        if record is ABSENT:
            self._take_nothing(model, id_)
        elif record:
            self._take(model, record, keep=not self.is_sweep)
        return record is not None

    async def _fetch(self, model: type[Document], ids: Sequence[str]) -> None:
        read = self.store.scan if self.is_sweep else self.store.get
        for record in await read(self.space, self._kinds[model].name, ids):
            self._take(model, record, keep=not self.is_sweep)
        for id_ in ids:
            self._take_nothing(model, id_)

    def _take(self, model: type[Document], record: Record, *, keep: bool) -> None:
        address = (model, record.id)
        if address in self._read:
            return
        document = self._parse(model, record, keep=keep)
        self._read[address] = record
        self._stored[address] = document
        self._current.setdefault(address, document)

    def _parse(self, model: type[Document], record: Record, *, keep: bool) -> Any:
        try:
            return self._parsed.read(self.space, model, record, keep=keep)
        except ValidationError as error:
            key = self._key(model, record.id)
            log.error("Setting aside %s, which cannot be read: %s", key, error.errors()[0]["msg"])
            raise UnreadableDocument(key, record) from None

    def _take_nothing(self, model: type[Document], id_: str) -> None:
        """Note that there is no such document, unless one has been read."""
        address = (model, id_)
        self._read.setdefault(address, ABSENT)
        self._stored.setdefault(address, None)
        self._current.setdefault(address, None)
