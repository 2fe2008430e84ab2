"""The PostgreSQL store, which several processes can share.

Each change is a transaction of its own, and the server lets those that arrive together share a wait for the disk.

If the connection breaks after COMMIT was sent, the change may or may not be stored, and a player must not be told
a guess. So every transaction writes a receipt, and `commit` does not return until it has looked for that.
"""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import lru_cache, partial
from itertools import count
from typing import Any, Self, TypeVar
from uuid import UUID, uuid4

import asyncpg
from asyncpg.pool import PoolConnectionProxy

from adapters.storage.postgres_server import ANSWER_SECONDS, FAULTS, prepare, row_count
from adapters.storage.postgres_url import connection_arguments
from adapters.storage.sql import Row, SqlStore, Statement, statements
from adapters.storage.sqlite_file import BUSY_SECONDS
from adapters.storage.store import Change, Conflict, Repeated, Unavailable

T = TypeVar("T")
log = logging.getLogger(__name__)

MOST_CONNECTIONS = 10
MOST_PERSONAL = 3  # of them, for scans of one person's facts
RECEIPT_RETRY = 0.2
RECEIPT_SWEEP = 60

_SETTINGS = {
    "application_name": "recess",
    "lock_timeout": f"{BUSY_SECONDS * 1000:.0f}",
    # A process that is cut off in the middle of a change must not keep its rows from the others.
    "idle_in_transaction_session_timeout": f"{ANSWER_SECONDS}s",
    # Not translated: this is a value that PostgreSQL reads.
    "default_transaction_isolation": "read committed",
}
_BEGIN = "BEGIN; INSERT INTO receipts (id, stored) VALUES ('{}', true)"
# An insert, unlike a select, waits for a transaction that is still being committed.
_LOOK_FOR_RECEIPT = (
    "INSERT INTO receipts (id, stored) VALUES ($1, false)"
    " ON CONFLICT (id) DO UPDATE SET stored = receipts.stored RETURNING stored"
)
# By then neither platform will take an answer.
_FORGET_RECEIPTS = "DELETE FROM receipts WHERE at < now() - interval '1 hour'"
_NOT_WORTH_RETRYING = (TimeoutError, asyncpg.LockNotAvailableError)


class PostgresStore(SqlStore):
    """A Store on a server."""

    is_up_to_date = True

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool
        self._personal = asyncio.Semaphore(MOST_PERSONAL)
        self._receipts_swept = time.monotonic() - RECEIPT_SWEEP

    @classmethod
    async def open(cls, url: str) -> Self:
        """Connect, or raise CannotOpen."""
        await prepare(url)
        pool = await asyncpg.create_pool(
            **connection_arguments(url, ANSWER_SECONDS),
            min_size=0,
            max_size=MOST_CONNECTIONS,
            command_timeout=ANSWER_SECONDS,
            server_settings=_SETTINGS,
            reset=_leave_as_it_is,
        )
        return cls(pool)

    async def commit(self, change: Change) -> None:
        await self._sweep_receipts()
        await self._try_twice(partial(self._transact, statements(change)))

    async def close(self) -> None:
        with suppress(*FAULTS):
            await asyncio.wait_for(self._pool.close(), BUSY_SECONDS)
        self._pool.terminate()

    async def _fetch(self, sql: str, values: tuple[Any, ...], *, scan: bool) -> Iterable[Row]:
        async def fetch() -> list[Row]:
            async with self._connection() as connection:
                return [tuple(row) for row in await connection.fetch(_numbered(sql), *values)]

        return await self._try_twice(fetch)

    async def _fetch_personal(self, sql: str, values: tuple[Any, ...]) -> Iterable[Row]:
        async with self._personal:
            return await self._fetch(sql, values, scan=True)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator["PoolConnectionProxy[asyncpg.Record]"]:
        """Lend a connection. After a failover all are dead without a word, so one silence condemns them all."""
        async with self._pool.acquire(timeout=ANSWER_SECONDS) as connection:
            try:
                yield connection
            except TimeoutError:
                with suppress(asyncpg.InterfaceError):
                    connection.terminate()  # or giving it back would wait for it all over again
                await self._pool.expire_connections()
                raise

    async def _try_twice(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Try again on a new connection, since those from before a restart of the server are all dead."""
        try:
            try:
                return await attempt()
            except _NOT_WORTH_RETRYING:
                raise
            except FAULTS:
                await self._pool.expire_connections()
                return await attempt()
        except FAULTS as error:
            # The error's detail may quote a row, and so a pupil's name.
            raise Unavailable(f"PostgreSQL: {type(error).__name__}") from None

    async def _transact(self, change: list[Statement]) -> None:
        receipt = uuid4()
        committing = False
        try:
            async with self._connection() as connection:
                try:
                    await connection.execute(_BEGIN.format(receipt))
                    for sql, values, refusal in change:
                        status = await connection.execute(_numbered(sql), *values)
                        if not row_count(status) and refusal:
                            raise refusal
                except (Conflict, Repeated):
                    await connection.execute("ROLLBACK")
                    raise
                except BaseException:
                    with suppress(asyncpg.InterfaceError):
                        connection.terminate()  # which rolls back, whatever state it is in
                    raise
                committing = True
                await connection.execute("COMMIT")
        except FAULTS:
            if not (committing and await self._was_stored(receipt)):
                raise

    async def _was_stored(self, receipt: UUID) -> bool:
        log.warning("PostgreSQL did not confirm a change. Waiting to learn whether it was stored.")
        while not self._pool.is_closing():
            with suppress(*FAULTS):
                async with self._connection() as connection:
                    return bool(await connection.fetchval(_LOOK_FOR_RECEIPT, receipt))
            await asyncio.sleep(RECEIPT_RETRY)
        raise asyncio.CancelledError  # the bot is stopping, and to say nothing is better than to guess

    async def _sweep_receipts(self) -> None:
        if time.monotonic() - self._receipts_swept >= RECEIPT_SWEEP:
            self._receipts_swept = time.monotonic()
            with suppress(*FAULTS):
                async with self._connection() as connection:
                    await connection.execute(_FORGET_RECEIPTS)


async def _leave_as_it_is(_: object) -> None:
    """Spare a round trip: nothing here changes a connection's state, so it needs no reset."""


@lru_cache(maxsize=256)
def _numbered(sql: str) -> str:
    """Turn the shared SQL's `?` placeholders into PostgreSQL's `$1`, `$2` and so on."""
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)
