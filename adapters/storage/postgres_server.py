"""Connecting to a PostgreSQL database, upgrading it, and filling it from a SQLite file.

The URL may hold a password, and the driver quotes pieces of a URL that it cannot read. So no message here
repeats the driver's words.
"""

import sqlite3
import ssl
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import asyncpg

from adapters.storage import sqlite_file
from adapters.storage.postgres_url import connection_arguments
from adapters.storage.sql import TABLES, every_row, migrations
from adapters.storage.store import CannotOpen
from engine.messages import msg

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.Connection[asyncpg.Record]

ANSWER_SECONDS = 10
FAULTS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

_UPGRADE_LOCK = sqlite_file.APPLICATION_ID
_NO_TLS = "rejected SSL"  # the driver has no error of its own for this, only these words
_BAD_URL = msg(
    "RECESS_DB is not a URL that Recess can read. Write it as "
    "postgresql://user:password@host:5432/database, with any : / ? # @ or % in the password "
    "percent-encoded."
)
_BAD_CERTIFICATE = msg(
    "PostgreSQL's certificate could not be verified. In RECESS_DB, use the host name that is on "
    "it, and add sslrootcert= with the path of its authority's certificate."
)
_ADVICE: list[tuple[type[Exception], str]] = [
    (
        ssl.SSLCertVerificationError,  # which is a ValueError too, and so comes first
        _BAD_CERTIFICATE,
    ),
    (
        ssl.SSLError,
        msg(
            "TLS with PostgreSQL failed. Check sslmode in RECESS_DB, and that any certificates it "
            "names are PEM files."
        ),
    ),
    (
        asyncpg.UndefinedObjectError,
        msg(
            "PostgreSQL does not know one of the options after the ? in RECESS_DB. Take out all but sslmode."
        ),
    ),
    (ValueError, _BAD_URL),
    (OverflowError, _BAD_URL),
    (
        asyncpg.InvalidAuthorizationSpecificationError,
        msg("PostgreSQL refused the user or password. Check them in RECESS_DB."),
    ),
    (
        asyncpg.InvalidCatalogNameError,
        msg("PostgreSQL has no database of that name. Make it with createdb, or mend the name in RECESS_DB."),
    ),
    (
        asyncpg.DuplicateTableError,
        msg("That PostgreSQL database belongs to another program. Set RECESS_DB to an empty one."),
    ),
    (
        asyncpg.InsufficientPrivilegeError,
        msg("The PostgreSQL user may not write to that database. Make the user in RECESS_DB its owner."),
    ),
]


def _advice(error: Exception) -> CannotOpen:
    if isinstance(error, ConnectionError) and _NO_TLS in str(error):
        return CannotOpen(
            msg("That PostgreSQL server does not offer TLS. Turn it on, or change sslmode in RECESS_DB.")
        )
    for kind, text in _ADVICE:
        if isinstance(error, kind):
            return CannotOpen(text)
    cause = type(error).__name__
    return CannotOpen(
        msg(
            "Cannot use PostgreSQL ({cause}). Check that it is running, and the host and port in RECESS_DB.",
            cause=cause,
        )
    )


@asynccontextmanager
async def _upgraded(url: str) -> AsyncIterator["Connection"]:
    """Give a transaction on an up-to-date database. Processes that start together take turns."""
    try:
        connection = await asyncpg.connect(**connection_arguments(url, ANSWER_SECONDS))
        try:
            # At a stricter level, whoever waited for the lock would not see what the first had made.
            async with connection.transaction(isolation="read_committed"):
                await connection.execute("SELECT pg_advisory_xact_lock($1)", _UPGRADE_LOCK)
                await _upgrade(connection)
                yield connection
        finally:
            await connection.close()
    except (*FAULTS, ValueError, OverflowError) as error:
        raise _advice(error) from None


async def _upgrade(connection: "Connection") -> None:
    if await connection.fetchval("SHOW server_encoding") != "UTF8":
        raise CannotOpen(
            msg("That PostgreSQL database cannot hold every name. Make one with createdb -E UTF8.")
        )
    scripts = migrations("postgres")
    version = 0
    if await connection.fetchval("SELECT to_regclass('recess_schema')"):
        version = await connection.fetchval("SELECT version FROM recess_schema")
    if version > len(scripts):
        raise CannotOpen(
            msg(
                "The PostgreSQL database was written by a newer version of Recess. Upgrade Recess to open it."
            )
        )
    for script in scripts[version:]:
        await connection.execute(script)
    # Written even if it is the same, so that a read-only database is found out now.
    await connection.execute("UPDATE recess_schema SET version = $1", len(scripts))


async def prepare(url: str) -> None:
    """Make or upgrade the database's tables. Raises CannotOpen."""
    async with _upgraded(url):
        pass


async def copy_in(path: Path, url: str) -> int:
    """Copy all of a SQLite file into an empty database, or none of it, and count the rows. Raises CannotOpen."""
    sqlite_file.must_exist(path)
    with ExitStack() as stack:
        stack.callback(sqlite_file.claim(path).release)
        source = stack.enter_context(closing(sqlite_file.connect(path)))
        async with _upgraded(url) as target:
            await target.execute(f"LOCK TABLE {', '.join(TABLES)}")
            if await target.fetchval("SELECT EXISTS (SELECT FROM documents)"):
                raise CannotOpen(
                    msg("That PostgreSQL database is in use already. Set RECESS_DB to an empty one.")
                )
            try:
                copied = [
                    await target.copy_records_to_table(
                        table, records=source.execute(every_row(table)), columns=columns
                    )
                    for table, columns in TABLES.items()
                ]
            except sqlite3.Error as error:
                raise sqlite_file.advice(path, error) from None
    return sum(map(row_count, copied))


def row_count(status: str) -> int:
    """Read how many rows a statement touched from its status, such as "UPDATE 1"."""
    return int(status.rpartition(" ")[2])
