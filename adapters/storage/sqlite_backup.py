"""Making and restoring backups of a SQLite file.

Both work in a private folder beside their target, check the result, and only then give it its name. So a file
with the name that was asked for is always whole.
"""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from adapters.storage import sqlite_file
from adapters.storage.store import CannotOpen
from engine.messages import msg, sentences

_LOGS = ("-wal", "-journal")  # the endings of the files that may hold a database's latest changes


def back_up(path: Path, copy: Path) -> None:
    """Make a consistent copy, even while the bot is writing. Raises CannotOpen."""
    sqlite_file.must_exist(path)
    _must_be_new(copy)
    try:
        with _beside(copy) as unfinished:
            with closing(sqlite3.connect(path, timeout=sqlite_file.BUSY_SECONDS)) as source:
                if not sqlite_file.schema_version(source, path):
                    raise CannotOpen(
                        msg("The database {path} is empty, so there is nothing to back up.", path=path)
                    )
                source.execute("VACUUM INTO ?", (str(unfinished),))
            if _fault_of(unfinished):
                raise CannotOpen(
                    msg(
                        "The copy of {path} came out damaged, and was not kept. Run `recess doctor`.",
                        path=path,
                    )
                )
            _must_be_new(copy)
            _put_in_place(unfinished, copy)
    except (OSError, sqlite3.Error) as error:
        if sqlite_file.is_damage(error):
            raise sqlite_file.advice(path, error) from None
        raise CannotOpen(
            msg(
                "Cannot copy {path} to {copy} ({reason}). Check the folder and the free space.",
                path=path,
                copy=copy,
                reason=sqlite_file.reason(error),
            )
        ) from None


def restore(backup: Path, path: Path) -> Path | None:
    """Put a backup in the database's place, and give the old one's new name. Raises CannotOpen."""
    path = path.resolve()  # the logs lie beside the real file, not beside a link to it
    if not backup.is_file():
        raise CannotOpen(
            msg("There is no backup at {backup}. Name a file that `recess backup` made.", backup=backup)
        )
    if path.exists() and backup.samefile(path):
        raise CannotOpen(
            msg("{backup} is the database itself. Name a file that `recess backup` made.", backup=backup)
        )
    if path.is_dir():
        raise CannotOpen(msg("{path} is a folder. Set RECESS_DB to the path of a file.", path=path))
    lock = sqlite_file.claim(
        path, if_taken=msg("Recess is using the database {path}. Stop it, then restore.", path=path)
    )
    try:
        with _beside(path) as unfinished:
            # Only the copy is opened, so the backup is never changed and may be on a read-only disk.
            shutil.copyfile(backup, unfinished)
            for ending in _LOGS:
                with suppress(FileNotFoundError):
                    shutil.copyfile(f"{backup.resolve()}{ending}", f"{unfinished}{ending}")
            if fault := _fault_of(unfinished):
                raise CannotOpen(
                    sentences(
                        msg("Cannot restore {backup}.", backup=backup), fault, msg("Nothing was changed.")
                    )
                )
            _inherit_owner(unfinished, path)
            kept = _set_aside(path)
            _put_in_place(unfinished, path)
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(
            msg(
                "Cannot restore {backup} to {path} ({reason}). Check the permissions and the free space.",
                backup=backup,
                path=path,
                reason=sqlite_file.reason(error),
            )
        ) from None
    finally:
        lock.release()
    return kept


def _must_be_new(copy: Path) -> None:
    if copy.exists():
        raise CannotOpen(
            msg("{copy} exists already. Name a new file, so that nothing is overwritten.", copy=copy)
        )


@contextmanager
def _beside(target: Path) -> Iterator[Path]:
    """Give an empty private file on the target's disk, from which a rename is all or nothing."""
    with TemporaryDirectory(prefix=".recess-unfinished-", dir=target.parent) as folder:
        unfinished = Path(folder, "unfinished")
        unfinished.touch(sqlite_file.PRIVATE)
        yield unfinished


def _fault_of(copy: Path) -> str | None:
    """Read every page of a private copy, leave it as a single file, and say what is wrong with it."""
    damaged = msg(
        "It is damaged, cut short or not a database. Try an earlier backup, and unpack a compressed one."
    )
    try:
        with closing(sqlite3.connect(copy)) as connection:
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                return msg("It is empty. Try an earlier backup.")
            if not sqlite_file.is_ours(connection):
                return msg("It is another program's database.")
            if sqlite_file.is_too_new(connection):
                return msg("It was written by a newer version of Recess. Upgrade Recess first.")
            if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                return damaged
            connection.execute("PRAGMA journal_mode = DELETE")
            # SQLite reads the missing end of a last page as zeros, and may find no fault in them.
            (page_size,) = connection.execute("PRAGMA page_size").fetchone()
            (pages,) = connection.execute("PRAGMA page_count").fetchone()
            return damaged if copy.stat().st_size < pages * page_size else None
    except (sqlite3.Error, UnicodeDecodeError) as error:
        # Damage to the header or the schema is reported as a plain SQLITE_ERROR.
        if sqlite_file.is_damage(error) or getattr(error, "sqlite_errorname", "") == "SQLITE_ERROR":
            return damaged
        raise


def _inherit_owner(new: Path, old: Path) -> None:
    """Keep the file usable by the service's own user after a restore by root."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = (old if old.exists() else old.parent).stat()
        os.chown(new, owner.st_uid, owner.st_gid)


def _set_aside(path: Path) -> Path | None:
    """Rename a database together with its logs, which would otherwise be replayed into its successor."""
    Path(f"{path}-shm").unlink(missing_ok=True)  # an index of the log, which SQLite makes again
    endings = [ending for ending in ("", *_LOGS) if Path(f"{path}{ending}").exists()]
    for number in count(1):
        kept = Path(f"{path}.replaced-{number}")
        if not any(Path(f"{kept}{ending}").exists() for ending in ("", *_LOGS)):
            break
    for ending in endings:
        Path(f"{path}{ending}").rename(f"{kept}{ending}")
    return kept if "" in endings else None


def _put_in_place(finished: Path, target: Path) -> None:
    """Rename a file so that a power cut leaves either all of it or none."""
    with finished.open("rb+") as file:
        os.fsync(file.fileno())
    finished.replace(target)
    with suppress(OSError):  # Windows, and some network drives, cannot sync a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
