"""Opening the database that the settings name. PostgreSQL's driver is imported only if it is used."""

import asyncio
import os
import shlex
import stat
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from adapters.chat import Finding
from adapters.storage import sqlite_file
from adapters.storage.sqlite import SqliteStore
from adapters.storage.store import CannotOpen, Store
from bot.ops.settings import Settings
from engine.messages import msg, sentences

_EXPECTED_MORE = msg("If you have used Recess before, check RECESS_DB and the folder that you are in.")


async def open_store(settings: Settings) -> Store:
    """Raises CannotOpen."""
    if url := _postgres_url(settings):
        from adapters.storage.postgres import PostgresStore

        return await PostgresStore.open(url)
    return await SqliteStore.open(settings.sqlite_path)


async def diagnose_database(settings: Settings) -> Finding:
    try:
        if _postgres_url(settings):
            store = await open_store(settings)
            await store.close()
            return Finding(True, msg("The PostgreSQL database answers and can be written."))
        return await asyncio.to_thread(_diagnose_file, settings.sqlite_path.absolute())
    except CannotOpen as error:
        return Finding(False, str(error))
    except OSError as error:
        return Finding(False, str(sqlite_file.advice(settings.sqlite_path, error)))


def _diagnose_file(path: Path) -> Finding:
    if path.is_dir():
        return Finding(False, msg("{path} is a folder. Set RECESS_DB to the path of a file.", path=path))
    if not path.exists():
        return _diagnose_missing_file(path)
    sqlite_file.check(path)
    if sqlite_file.is_unused(path):
        unused = msg("The database {path} is sound, and holds no games or marks.", path=path)
        return Finding(True, sentences(unused, _EXPECTED_MORE))
    return Finding(True, msg("The database {path} is sound and can be written.", path=path))


def _diagnose_missing_file(path: Path) -> Finding:
    folder = next(parent for parent in path.parents if parent.exists())
    if folder.is_dir() and os.access(folder, os.W_OK):
        missing = msg("There is no database at {path}. `recess serve` will make one.", path=path)
        return Finding(True, sentences(missing, _EXPECTED_MORE))
    problem = msg("There is no database at {path}, and none can be made there.", path=path)
    advice = msg("Set RECESS_DB to a file in a folder that Recess can write to.")
    return Finding(False, sentences(problem, advice))


def diagnose_location(settings: Settings) -> list[Finding]:
    """List what is unsafe about where a SQLite database is kept."""
    if "://" in settings.recess_db:
        return []
    from adapters.storage.drives import is_on_network

    path = settings.sqlite_path.absolute()
    findings = []
    if is_on_network(path):
        problem = msg("{path} is on a network drive, where it can be corrupted.", path=path)
        advice = msg("Set RECESS_DB to a file on this machine's own disk, or use PostgreSQL.")
        findings.append(Finding(False, sentences(problem, advice)))
    with suppress(OSError):  # an absent file has been reported already
        # Windows has no modes. This is only a note, since a private folder may keep others out.
        if sys.platform != "win32" and path.is_file() and path.stat().st_mode & stat.S_IROTH:
            problem = msg("Other users of this machine may be able to read the marks.")
            advice = msg("To stop that, run: chmod 600 {path}*", path=shlex.quote(str(path)))
            findings.append(Finding(True, sentences(problem, advice)))
    return findings


def sqlite_path_of(settings: Settings, instead: str) -> Path:
    """Give the database's file. Raises CannotOpen, saying what to do `instead`, if it is on a server."""
    if settings.uses_postgres:
        raise CannotOpen(sentences(msg("RECESS_DB names a PostgreSQL database."), instead))
    _postgres_url(settings)  # which refuses any other URL
    return settings.sqlite_path


async def copy_to_postgres(file: Path, settings: Settings) -> int:
    """Fill the settings' database from a SQLite file, and count the rows. Raises CannotOpen."""
    url = _postgres_url(settings)
    if not url:
        raise CannotOpen(msg("Set RECESS_DB to the postgresql:// URL of the empty database to copy into."))
    from adapters.storage.postgres_server import copy_in

    return await copy_in(file, url)


def _postgres_url(settings: Settings) -> str | None:
    if not settings.uses_postgres:
        if "://" in settings.recess_db:  # taken for a path, its password would be printed and made a folder
            raise CannotOpen(
                msg("RECESS_DB must be the path of a file, or a URL that starts with postgresql://.")
            )
        return None
    if not find_spec("asyncpg"):
        raise CannotOpen(
            msg(
                "RECESS_DB names a PostgreSQL database, but its driver is not installed."
                " Install Recess with its postgres extra, or run: pip install asyncpg"
            )
        )
    return settings.recess_db
