"""The SQLite store.

One writer commits whatever is waiting as one transaction, so many moves share one wait for the disk. A change
that fails does not fail its batch. Nothing else uses that connection meanwhile.

Reading a few documents takes microseconds and never waits for the writer, which is less than the cost of a
thread, so it is done on the event loop. Scans go through aiosqlite, and those of one person's facts on a connection
of their own. No other process may open the file for writing, so a document that is read by its id usually comes
from a cache.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite
from filelock import BaseFileLock

from adapters.storage import sqlite_file
from adapters.storage.record_cache import RecordCache
from adapters.storage.sql import Row, SqlStore, records_of, select_by_id, statements
from adapters.storage.store import ABSENT, CannotOpen, Change, Record, Unavailable

T = TypeVar("T")

LOOK_SECONDS = (
    0.001  # between looks for another program's changes, so that a request makes at most one or two
)
SCRUB_SECONDS = 1  # between tries at emptying the write-ahead log
SCRUB_WAIT_MS = 50  # for a passing reader. Every move waits meanwhile


class SqliteStore(SqlStore):
    """A Store in one file, for one process.

    Attributes:
        may_block: Commits are made on the event loop, which saves two switches of thread. It is for a program
            that has nothing else to do meanwhile.
    """

    is_up_to_date = True
    is_exclusive = True

    def __init__(
        self, path: Path, writer: sqlite3.Connection, scanner: aiosqlite.Connection, lock: BaseFileLock
    ) -> None:
        self.may_block = False
        self._writer = writer
        self._scanner = scanner
        self._personal_scanner = scanner
        self._lock = lock
        self._reader = sqlite3.connect(path, timeout=0, isolation_level=None)
        self._thread = ThreadPoolExecutor(1, "sqlite-writer")
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._writing: asyncio.Task[None] | None = None
        self._cache = RecordCache()
        self._data_version = 0
        self._next_look = 0.0
        self._in_use = 0  # how many jobs the writer's thread has
        self._waits_for_the_disk = True
        self._log_holds_erased = False
        self._scrubbing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open the file, or raise CannotOpen."""
        lock = await asyncio.to_thread(sqlite_file.claim, path)
        try:
            writer = sqlite_file.connect(path)
        except CannotOpen:
            lock.release()
            raise
        store = cls(path, writer, await _open_scanner(path), lock)
        store._personal_scanner = await _open_scanner(path)
        await store._in_thread(store._empty_log)  # the last run may have ended before it could
        store._scrub_later()
        return store

    def cached(self, key: tuple[str, str, str]) -> Record | None:
        if time.perf_counter() >= self._next_look:
            self._look_for_other_writers()
        return self._cache.get(key)

    async def get(self, space: str, kind: str, ids: Sequence[str]) -> list[Record]:
        records = []
        missing = []
        for id_ in ids:
            record = self.cached((space, kind, id_))
            if record is None:
                missing.append(id_)
            elif record is not ABSENT:
                records.append(record)
        if not missing:
            return records
        try:
            found = records_of(self._reader.execute(*select_by_id(space, kind, missing)))
        except sqlite3.DatabaseError:
            return await super().get(space, kind, ids)  # which can wait for a lock
        by_id = {record.id: record for record in found}
        for id_ in missing:
            self._cache.note((space, kind, id_), by_id.get(id_, ABSENT))
        return records + found

    async def commit(self, change: Change) -> None:
        done = asyncio.get_running_loop().create_future()
        for part in change.parts:
            self._cache.begin(part)
        self._waiting.append((change, done))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_batches())
        await done

    async def close(self) -> None:
        if self._writing:
            await self._writing
        if self._scrubbing:
            self._scrubbing.cancel()
            await asyncio.wait([self._scrubbing])
        self._thread.shutdown()
        await self._scanner.close()
        await self._personal_scanner.close()
        self._reader.close()
        self._writer.close()
        self._lock.release()

    async def _fetch(self, sql: str, values: tuple[Any, ...], *, scan: bool) -> Iterable[Row]:
        if not scan:
            with suppress(sqlite3.DatabaseError):  # the scanner can wait for a lock without stopping the loop
                return self._reader.execute(sql, values).fetchall()
        return await _scan(self._scanner, sql, values)

    async def _fetch_personal(self, sql: str, values: tuple[Any, ...]) -> Iterable[Row]:
        return await _scan(self._personal_scanner, sql, values)

    async def _write_batches(self) -> None:
        while self._waiting:
            batch = self._waiting
            self._waiting = []
            changes = [change for change, _ in batch]
            failures = await self._in_thread(partial(self._write, changes))
            for change, failure in zip(changes, failures, strict=True):
                for part in change.parts:
                    self._cache.end(part, was_stored=failure is None)
            self._scrub_later()
            for (_, done), failure in zip(batch, failures, strict=True):
                if done.cancelled():
                    continue
                if failure:
                    done.set_exception(failure)
                else:
                    done.set_result(None)

    def _write(self, changes: list[Change]) -> list[Exception | None]:
        parts = [part for change in changes for part in change.parts]
        try:
            self._wait_for_the_disk(not all(part.can_be_redone for part in parts))
            self._writer.execute("BEGIN IMMEDIATE")
            failures = self._apply_all(changes)
            self._writer.execute("COMMIT")
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                self._writer.rollback()
            return [Unavailable(str(error)) for _ in changes]
        finally:
            with suppress(sqlite3.Error):  # the next change tries again, and fails if it cannot
                self._wait_for_the_disk(True)
        if any(part.erasures or part.purge for part in parts):
            self._empty_log()
        return failures

    def _wait_for_the_disk(self, waits: bool) -> None:
        """A commit that does not wait is in the log all the same, and reaches the disk with the next that does."""
        if waits != self._waits_for_the_disk:
            self._writer.execute(f"PRAGMA synchronous = {'FULL' if waits else 'NORMAL'}")
            self._waits_for_the_disk = waits

    def _look_for_other_writers(self) -> None:
        """Empty the cache if somebody has changed the file by hand. Only the writer can tell that from its own."""
        if self._in_use:
            return
        self._next_look = time.perf_counter() + LOOK_SECONDS
        with suppress(sqlite3.Error):
            (data_version,) = self._writer.execute("PRAGMA data_version").fetchone()
            if data_version != self._data_version:
                self._data_version = data_version
                self._cache.clear()

    def _empty_log(self) -> None:
        """Remove what was erased from the write-ahead log and the file. A reader, such as a backup, delays it."""
        self._log_holds_erased = True
        (usual_wait,) = self._writer.execute("PRAGMA busy_timeout").fetchone()
        self._writer.execute(f"PRAGMA busy_timeout = {SCRUB_WAIT_MS}")
        with suppress(sqlite3.Error):
            busy, _, _ = self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            self._log_holds_erased = bool(busy)
        self._writer.execute(f"PRAGMA busy_timeout = {usual_wait}")

    def _scrub_later(self) -> None:
        if self._log_holds_erased and (self._scrubbing is None or self._scrubbing.done()):
            self._scrubbing = asyncio.create_task(self._scrub())

    async def _scrub(self) -> None:
        while True:
            await asyncio.sleep(SCRUB_SECONDS)
            await self._in_thread(self._empty_log)
            if not self._log_holds_erased:
                return

    async def _in_thread(self, work: Callable[[], T]) -> T:
        if self.may_block and not self._in_use:
            return work()
        self._in_use += 1
        job = asyncio.get_running_loop().run_in_executor(self._thread, work)
        job.add_done_callback(self._job_done)
        return await asyncio.shield(job)  # since a thread goes on even if its caller is cancelled

    def _job_done(self, _: object) -> None:
        self._in_use -= 1

    def _apply_all(self, changes: list[Change]) -> list[Exception | None]:
        """Hope that no change fails, since a savepoint copies each page that is written after it."""
        failure = self._apply(changes)
        if failure is None or len(changes) == 1:
            return [failure] * len(changes)
        return [self._apply([change]) for change in changes]

    def _apply(self, changes: list[Change]) -> Exception | None:
        """Make all of some changes, or else none of them."""
        execute = self._writer.execute
        failure = None
        execute("SAVEPOINT change")
        try:
            for change in changes:
                for query, values, refusal in statements(change):
                    if not execute(query, values).rowcount and refusal:
                        raise refusal
        except Exception as error:
            if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise  # a fault of the file, and not of this change
            execute("ROLLBACK TO change")
            failure = error
        execute("RELEASE change")
        return failure


async def _open_scanner(path: Path) -> aiosqlite.Connection:
    scanner = await aiosqlite.connect(path, timeout=sqlite_file.BUSY_SECONDS)
    # Damaged text is still read, so that its document can be set aside.
    scanner.text_factory = lambda text: text.decode(errors="replace")
    return scanner


async def _scan(scanner: aiosqlite.Connection, sql: str, values: tuple[Any, ...]) -> Iterable[Row]:
    try:
        return await scanner.execute_fetchall(sql, values)
    except sqlite3.DatabaseError as error:
        raise Unavailable(str(error)) from error
