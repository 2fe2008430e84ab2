"""Opening, upgrading and checking a SQLite file."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from adapters.storage.sql import migrations
from adapters.storage.store import CannotOpen
from engine.messages import msg, sentences

APPLICATION_ID = 0x52435353  # marks the file as ours
# Long enough to ride out a checkpoint or a backup, and short enough to tell a player within the platforms' 3 s.
BUSY_SECONDS = 1.5
PRIVATE = 0o600  # the file holds pupils' marks. SQLite gives its logs the same mode
# A write that changes nothing, so that a read-only file is found out at once.
_TRY_WRITING = "BEGIN IMMEDIATE; DELETE FROM deliveries WHERE space = ''; COMMIT"


def claim(path: Path, if_taken: str = "") -> BaseFileLock:
    """Take the lock that keeps a second bot off the file. Raises CannotOpen, perhaps saying `if_taken`."""
    lock = FileLock(f"{path.resolve()}.lock", timeout=0, mode=PRIVATE, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise CannotOpen(
            if_taken
            or msg(
                "Another Recess is already using the database {path}. Stop it, set RECESS_DB to "
                "another file, or use PostgreSQL to run several at once.",
                path=path,
            )
        ) from None
    except OSError as error:
        raise advice(path, error) from None
    return lock


def must_exist(path: Path) -> None:
    if not path.is_file():
        raise CannotOpen(
            msg("There is no database at {path}. Check its path, and the setting RECESS_DB.", path=path)
        )


def connect(path: Path) -> sqlite3.Connection:
    """Open the file for writing, making or upgrading it as needed. Raises CannotOpen."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Only if it is new: to close any descriptor of an open database drops this process's locks on it.
        with suppress(FileExistsError):
            path.resolve().touch(PRIVATE, exist_ok=False)
        connection = sqlite3.connect(
            path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
    except (OSError, sqlite3.Error) as error:
        raise advice(path, error) from None
    try:
        version = schema_version(connection, path)
        # secure_delete overwrites what is erased, so a forgotten pupil does not linger in free pages.
        # Without fullfsync, macOS says that a write is on the disk while it is still in the drive's cache.
        connection.executescript(
            "PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            " PRAGMA secure_delete = ON"
        )
        for number, script in enumerate(migrations("sqlite")[version:], version + 1):
            marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}"
            connection.executescript(f"BEGIN IMMEDIATE; {script}; {marks}; COMMIT")
        connection.executescript(_TRY_WRITING)
    except CannotOpen:
        connection.close()
        raise
    except (sqlite3.Error, UnicodeDecodeError) as error:
        connection.close()
        raise advice(path, error) from None
    return connection


def is_ours(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)


def is_too_new(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA user_version").fetchone()[0] > len(migrations("sqlite")))


def schema_version(connection: sqlite3.Connection, path: Path) -> int:
    """Count the migrations that a file has had, which for an empty one is 0. Raises CannotOpen."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if not is_ours(connection) and (version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise CannotOpen(
            msg("The database {path} belongs to another program. Set RECESS_DB to another file.", path=path)
        )
    if is_too_new(connection):
        raise CannotOpen(
            msg(
                "The database {path} was written by a newer version of Recess. Upgrade Recess to open it.",
                path=path,
            )
        )
    return version


def is_damage(error: Exception) -> bool:
    if isinstance(error, UnicodeDecodeError):  # SQLite's complaint quoted the damaged bytes
        return True
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT"))


def reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


def advice(path: Path, error: Exception) -> CannotOpen:
    if is_damage(error):
        mend = msg(
            "It is damaged or is not a database. Restore a backup with `recess restore FILE`, or set "
            "RECESS_DB to another file."
        )
    elif getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
        mend = msg("Another program has it locked. Close that program and try again.")
    else:
        mend = msg("Set RECESS_DB to a file in a folder that Recess can write to, on a disk with room.")
    problem = msg("Cannot use the database {path} ({reason}).", path=path, reason=reason(error))
    return CannotOpen(sentences(problem, mend))


def check(path: Path) -> None:
    """Read the whole file, and raise CannotOpen if it is absent, empty, damaged or cannot be written.

    It makes and upgrades nothing, so it is safe at a mistyped path and beside an older bot that is running.
    """
    must_exist(path)
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
            if not schema_version(connection, path):
                raise CannotOpen(
                    msg(
                        "The database {path} is empty. If it should hold games and marks, check "
                        "RECESS_DB. Restore a backup with `recess restore FILE` if it is the right "
                        "file, or delete it to start afresh.",
                        path=path,
                    )
                )
            if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise CannotOpen(
                    msg(
                        "The database {path} is damaged. Restore a backup with `recess restore FILE`.",
                        path=path,
                    )
                )
            connection.executescript(_TRY_WRITING)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise advice(path, error) from None


def is_unused(path: Path) -> bool:
    """Say whether a sound database holds nothing of any server, workspace or room."""
    with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as connection:
        return not connection.execute("SELECT 1 FROM documents WHERE space LIKE '%:%' LIMIT 1").fetchone()
