"""The SQL behind the Store protocol, which every database here shares."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from adapters.storage.store import Change, Conflict, Fact, FactSpan, Key, Put, Record, Repeated, Wake

Row = Sequence[Any]

TABLES = {
    "documents": ("space", "kind", "id", "version", "due", "body"),
    "tags": ("space", "kind", "tag", "id"),
    "facts": ("space", "kind", "subject", "person", "at", "body"),
    "deliveries": ("space", "id", "at"),
}

_ROWS_AT_ONCE = 1000
_KEY = "space = ? AND kind = ? AND id = ?"
_FACT = "kind, subject, person, at, body"
_RECORDS = "SELECT id, version, body, due FROM documents"
_ALL = f"{_RECORDS} WHERE space = ? AND kind = ? ORDER BY id"
_TAGGED = (
    "SELECT id, version, body, due FROM tags JOIN documents USING (space, kind, id)"
    " WHERE space = ? AND kind = ? AND tag = ? ORDER BY tags.id"
)
_COUNT = "SELECT count(*) FROM tags WHERE space = ? AND kind = ? AND tag = ?"
_WAKE = (
    f"UPDATE documents SET version = version + 1, due = CASE WHEN due < ? THEN due ELSE ? END WHERE {_KEY}"
)
_INSERT = (
    "INSERT INTO documents (space, kind, id, version, body, due) VALUES (?, ?, ?, 1, ?, ?)"
    " ON CONFLICT (space, kind, id) DO NOTHING"
)

# PostgreSQL cannot hold a NUL, and UTF-8 cannot hold half an emoji. Each is stored as a mark and its number.
_MARK = "\x01"
_UNSTORABLE = re.compile(f"[\x00{_MARK}\ud800-\udfff]")
_ESCAPED = re.compile(f"{_MARK}([0-9a-f]{{4}})")


class Statement(NamedTuple):
    """One statement of a change. If it touches no row, the change fails with `refusal`."""

    sql: str
    values: tuple[Any, ...]
    refusal: Exception | None = None


class SqlStore(ABC):
    """The reading half of a Store."""

    @abstractmethod
    async def _fetch(self, sql: str, values: tuple[Any, ...], *, scan: bool) -> Iterable[Row]:
        """Run a query, or raise Unavailable. A `scan` may give many rows."""

    @abstractmethod
    async def _fetch_personal(self, sql: str, values: tuple[Any, ...]) -> Iterable[Row]:
        """Run a scan of one person's facts. A whole class may ask at once, and no other query waits behind them."""

    async def get(self, space: str, kind: str, ids: Sequence[str]) -> list[Record]:
        if not ids:
            return []
        return records_of(await self._fetch(*select_by_id(space, kind, ids), scan=False))

    async def scan(self, space: str, kind: str, ids: Sequence[str]) -> list[Record]:
        return records_of(await self._fetch(*select_by_id(space, kind, ids), scan=True)) if ids else []

    async def find(self, space: str, kind: str, tag: str | None = None) -> list[Record]:
        if tag is None:
            return records_of(await self._fetch(_ALL, _escaped(space, kind), scan=True))
        return records_of(await self._fetch(_TAGGED, _escaped(space, kind, tag), scan=False))

    async def count(self, space: str, kind: str, tag: str) -> int:
        return int((await self._read(_COUNT, space, kind, tag))[0][0])

    async def due(self, until: float, kind: str | None = None) -> list[tuple[Key, float]]:
        where, values = _where({"due <=": until, "kind =": kind})
        sql = f"SELECT space, kind, id, due FROM documents WHERE {where} ORDER BY due, space, kind, id"
        return [(Key(*row[:3]), row[3]) for row in await self._read(sql, *values, scan=True)]

    async def facts(
        self,
        space: str,
        kind: str,
        *,
        subject: str | None = None,
        person: str | None = None,
        since: float | None = None,
        until: float | None = None,
    ) -> list[Fact]:
        where, values = _facts_where(space, kind, subject, person, since, until)
        sql = f"SELECT {_FACT} FROM facts WHERE {where} ORDER BY seq"
        rows = iter(await self._scan_facts(sql, values, person))
        facts: list[Fact] = []
        while some := [_fact(*row) for row in islice(rows, _ROWS_AT_ONCE)]:
            facts += some
            await asyncio.sleep(0)  # a year's marks must not hold up other tables' moves
        return facts

    async def facts_mentioning(self, space: str, kind: str, words: Sequence[str]) -> list[Fact]:
        if not words:
            return []
        # The databases' LIKEs differ over capitals, and their functions for finding text have different names.
        mentions = " OR ".join(["replace(body, ?, '') <> body"] * len(words))
        sql = f"SELECT {_FACT} FROM facts WHERE space = ? AND kind = ? AND ({mentions}) ORDER BY seq"
        return [_fact(*row) for row in await self._fetch_personal(sql, _escaped(space, kind, *words))]

    async def fact_spans(
        self, space: str, kind: str, *, subject: str | None = None, person: str | None = None
    ) -> list[FactSpan]:
        where, values = _facts_where(space, kind, subject, person)
        sql = (
            f"SELECT subject, count(*), min(at), max(at), max(seq) FROM facts WHERE {where} GROUP BY subject"
        )
        rows = await self._scan_facts(sql, values, person)
        return [FactSpan(_unescape(row[0]), *row[1:]) for row in rows]

    async def numbered_facts(
        self, space: str, kind: str, subjects: Sequence[str], *, person: str | None = None
    ) -> list[tuple[int, Fact]]:
        if not subjects:
            return []
        where, values = _facts_where(space, kind, None, person)
        placeholders = ", ".join("?" * len(subjects))
        sql = f"SELECT seq, {_FACT} FROM facts WHERE {where} AND subject IN ({placeholders})"
        rows = iter(await self._fetch(sql, _escaped(*values, *subjects), scan=True))
        facts: list[tuple[int, Fact]] = []
        while some := [(row[0], _fact(*row[1:])) for row in islice(rows, _ROWS_AT_ONCE)]:
            facts += some
            await asyncio.sleep(0)
        return facts

    async def _scan_facts(self, sql: str, values: tuple[Any, ...], person: str | None) -> Iterable[Row]:
        if person:
            return await self._fetch_personal(sql, _escaped(*values))
        return await self._fetch(sql, _escaped(*values), scan=True)

    async def _read(self, sql: str, *values: Any, scan: bool = False) -> list[Row]:
        rows = await self._fetch(sql, tuple(map(_escape, values)), scan=scan)
        return [tuple(map(_unescape, row)) for row in rows]


def select_by_id(space: str, kind: str, ids: Sequence[str]) -> tuple[str, tuple[Any, ...]]:
    placeholders = ", ".join("?" * len(ids))
    return f"{_RECORDS} WHERE space = ? AND kind = ? AND id IN ({placeholders})", _escaped(space, kind, *ids)


def records_of(rows: Iterable[Row]) -> list[Record]:
    return [Record(_unescape(id_), version, _unescape(body), due) for id_, version, body, due in rows]


def _fact(kind: str, subject: str, person: str, at: float, body: str) -> Fact:
    if _MARK in kind or _MARK in subject or _MARK in person or _MARK in body:
        return Fact(_unescape(kind), _unescape(subject), _unescape(person), at, _unescape(body))
    return Fact(kind, subject, person, at, body)


def _escaped(*values: Any) -> tuple[Any, ...]:
    for value in values:
        # Nearly all text is plain, and this finds that out without a call for each value.
        if isinstance(value, str) and not (value.isascii() and "\x00" not in value and _MARK not in value):
            return tuple(map(_escape, values))
    return values


def _escape(value: Any) -> Any:
    if not isinstance(value, str) or (value.isascii() and "\x00" not in value and _MARK not in value):
        return value
    return _UNSTORABLE.sub(lambda found: f"{_MARK}{ord(found[0]):04x}", value)


def _unescape(value: Any) -> Any:
    if not isinstance(value, str) or _MARK not in value:
        return value
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)


def every_row(table: str) -> str:
    order = " ORDER BY seq" if table == "facts" else ""  # so that a copy numbers them in the same order
    return f"SELECT {', '.join(TABLES[table])} FROM {table}{order}"


def statements(change: Change) -> list[Statement]:
    return [_storable(statement) for part in change.parts for statement in _statements(part)]


def _storable(statement: Statement) -> Statement:
    values = _escaped(*statement.values)
    return statement if values == statement.values else statement._replace(values=values)


def _statements(change: Change) -> Iterator[Statement]:
    space = change.space
    if change.delivery:
        sql = "INSERT INTO deliveries (space, id, at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
        yield Statement(sql, (space, *change.delivery), Repeated())
    # One order of rows for every writer, so that two cannot each hold what the other needs.
    writes: list[Put | Wake] = [*change.puts, *change.wakes]
    for write in sorted(writes, key=attrgetter("key")):
        if isinstance(write, Put):
            yield from _put(write)
        else:
            yield Statement(_WAKE, (write.at, write.at, *write.key))
    for erase in change.erasures:
        where, values = _facts_where(space, erase.kind, erase.subject, erase.person, until=erase.before)
        yield Statement(f"DELETE FROM facts WHERE {where}", values)
    for fact in change.facts:
        sql = "INSERT INTO facts (space, kind, subject, person, at, body) VALUES (?, ?, ?, ?, ?, ?)"
        yield Statement(sql, (space, *fact))
    if change.forget_deliveries_before is not None:
        yield Statement(
            "DELETE FROM deliveries WHERE space = ? AND at < ?", (space, change.forget_deliveries_before)
        )
    if change.purge:
        for table in TABLES:
            yield Statement(f"DELETE FROM {table} WHERE space = ?", (space,))


def _put(put: Put) -> Iterator[Statement]:
    key = put.key
    conflict = Conflict(put.key)
    if put.body is None:
        yield Statement(f"DELETE FROM documents WHERE {_KEY} AND version = ?", (*key, put.version), conflict)
    elif put.version:
        sql = f"UPDATE documents SET version = version + 1, body = ?, due = ? WHERE {_KEY} AND version = ?"
        yield Statement(sql, (put.body, put.due, *key, put.version), conflict)
    else:
        yield Statement(_INSERT, (*key, put.body, put.due), conflict)
    if put.version and (put.body is None or put.tags is not None):
        yield Statement(f"DELETE FROM tags WHERE {_KEY}", key)
    if put.body is not None:
        for tag in sorted(put.tags or ()):
            yield Statement("INSERT INTO tags (space, kind, id, tag) VALUES (?, ?, ?, ?)", (*key, tag))


def _facts_where(
    space: str,
    kind: str | None,
    subject: str | None,
    person: str | None,
    since: float | None = None,
    until: float | None = None,
) -> tuple[str, tuple[Any, ...]]:
    where, values = _where(
        {
            "space =": space,
            "kind =": kind,
            "subject =": subject,
            "person =": person,
            "at >=": since,
            "at <": until,
        }
    )
    # The index by person is partial, so a query must repeat its condition to use it.
    return f"{where} AND person <> ''" if person else where, values


def _where(tests: dict[str, Any]) -> tuple[str, tuple[Any, ...]]:
    given = {test: value for test, value in tests.items() if value is not None}
    return " AND ".join(f"{test} ?" for test in given), tuple(given.values())


def migrations(database: str) -> list[str]:
    """Give a database's migration scripts in order. The first takes it from version 0 to version 1."""
    scripts = (files("adapters.storage") / "migrations" / database).iterdir()
    return [script.read_text(encoding="utf-8") for script in sorted(scripts, key=lambda script: script.name)]
