"""A store as it will be once some changes have been committed, so that the next request need not wait for that."""

from collections.abc import Sequence
from dataclasses import replace

from adapters.storage.store import ABSENT, Change, Fact, FactSpan, Key, Put, Record, Store, cache_of
from bot.store.parsed import Draft


class NeedsCommit(Exception):
    """The answer to a query depends on the changes that are pending. Commit them, and run the work again."""


class PendingStore:
    """A `Store` whose commits are only gathered, as `together`. Documents are read through them."""

    is_up_to_date = True

    def __init__(self, store: Store) -> None:
        self._store = store
        self._cached = cache_of(store)
        self._changes: list[Change] = []
        self._written: dict[Key, Record | None] = {}
        self._wakes: dict[Key, list[float]] = {}  # of documents that have not been written
        self._last_puts: dict[Key, Put] = {}
        self._new_tags: dict[Key, frozenset[str]] = {}  # of documents whose tags have changed
        self._is_purged = False

    def together(self) -> Change | None:
        changes = [replace(each, puts=[self._to_store(put) for put in each.puts]) for each in self._changes]
        return replace(changes[0], following=changes[1:]) if changes else None

    def _to_store(self, put: Put) -> Put:
        """Write out only a document's last text and tags. Earlier puts just check its version and raise it."""
        if put.body is None:
            return put
        if put is not self._last_puts[put.key]:
            return put._replace(body="", tags=None)
        body = put.body.write_out() if isinstance(put.body, Draft) else put.body
        return put._replace(body=body, tags=self._new_tags.get(put.key))

    async def commit(self, change: Change) -> None:
        if change.purge:
            self._is_purged = True
        self._changes.append(change)
        for put in change.puts:
            self._written[put.key] = put.record
            self._last_puts[put.key] = put
            self._wakes.pop(put.key, None)
            if put.body is None or put.tags is not None:
                self._new_tags[put.key] = put.tags or frozenset()
        for key, at in change.wakes:
            if key not in self._written:
                self._wakes.setdefault(key, []).append(at)
            elif record := self._written[key]:
                self._written[key] = record.woken(at)

    def cached(self, key: tuple[str, str, str]) -> Record | None:
        if self._is_purged or key in self._wakes:
            return None
        if key in self._written:
            return self._written[Key(*key)] or ABSENT
        return self._cached(key)

    async def get(self, space: str, kind: str, ids: Sequence[str]) -> Sequence[Record]:
        self._need_commit_if(self._is_purged)
        written = [record for id_ in ids if (record := self._written.get(Key(space, kind, id_)))]
        others = [id_ for id_ in ids if Key(space, kind, id_) not in self._written]
        stored = await self._store.get(space, kind, others) if others else ()
        return written + [self._as_it_will_be(space, kind, record) for record in stored]

    async def scan(self, space: str, kind: str, ids: Sequence[str]) -> Sequence[Record]:
        self._need_commit_if(any(Key(space, kind, id_) in self._written for id_ in ids))
        return [self._as_it_will_be(space, kind, each) for each in await self._store.scan(space, kind, ids)]

    async def find(self, space: str, kind: str, tag: str | None = None) -> Sequence[Record]:
        stored = await self._store.find(space, kind, tag)
        ids = {record.id for record in stored}
        self._need_commit_if(
            any(
                tag is None or (tag in tags) != (key.id in ids)
                for key, tags in self._new_tags.items()
                if key.kind == kind
            )
        )
        return [self._as_it_will_be(space, kind, each) for each in stored]

    async def count(self, space: str, kind: str, tag: str) -> int:
        self._need_commit_if(any(key.kind == kind for key in self._new_tags))
        return await self._store.count(space, kind, tag)

    async def due(self, until: float, kind: str | None = None) -> Sequence[tuple[Key, float]]:
        self._need_commit_if(bool(self._changes))
        return await self._store.due(until, kind)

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
        self._need_commit_if(self._changes_facts(kind))
        return await self._store.facts(space, kind, subject=subject, person=person, since=since, until=until)

    async def facts_mentioning(self, space: str, kind: str, words: Sequence[str]) -> Sequence[Fact]:
        self._need_commit_if(self._changes_facts(kind))
        return await self._store.facts_mentioning(space, kind, words)

    async def fact_spans(
        self, space: str, kind: str, *, subject: str | None = None, person: str | None = None
    ) -> Sequence[FactSpan]:
        self._need_commit_if(self._changes_facts(kind))
        return await self._store.fact_spans(space, kind, subject=subject, person=person)

    async def numbered_facts(
        self, space: str, kind: str, subjects: Sequence[str], *, person: str | None = None
    ) -> Sequence[tuple[int, Fact]]:
        self._need_commit_if(self._changes_facts(kind))
        return await self._store.numbered_facts(space, kind, subjects, person=person)

    async def close(self) -> None:
        """Do nothing, since the store is not its own."""

    def _changes_facts(self, kind: str) -> bool:
        return any(
            change.erasures or any(fact.kind == kind for fact in change.facts) for change in self._changes
        )

    def _need_commit_if(self, is_affected: bool) -> None:
        if is_affected or self._is_purged:
            raise NeedsCommit

    def _as_it_will_be(self, space: str, kind: str, record: Record) -> Record:
        key = Key(space, kind, record.id)
        for at in self._wakes.get(key, ()):
            record = record.woken(at)
        return self._written.get(key) or record
