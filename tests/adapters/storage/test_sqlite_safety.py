"""Whole backups, safe restores, private files, and erasures that reach the disk."""

import asyncio
import gzip
import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from adapters.storage import sqlite_backup, sqlite_file
from adapters.storage.store import CannotOpen, Change, Erase, Fact
from tests.postgres import open_database

SECRET = "a secret answer"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "recess.db"


def marks(*bodies):
    return Change("school", facts=[Fact("mark", "", "ana", 1, body) for body in bodies])


async def marks_in(path):
    store = await open_database(str(path))
    try:
        return [fact.body for fact in await store.facts("school", "mark")]
    finally:
        await store.close()


def names(folder):
    return sorted(file.name for file in folder.iterdir() if file.suffix != ".lock")


@pytest.fixture
async def crashed(path, tmp_path_factory):
    """Give Monday's backup, and leave at `path` a database whose later marks are only in its log."""
    live = tmp_path_factory.mktemp("live") / "recess.db"
    backup = live.with_name("monday.db")
    store = await open_database(str(live))
    await store.commit(marks("monday"))
    sqlite_backup.back_up(live, backup)
    await store.commit(marks(*["tuesday" * 100] * 50))
    for ending in ("", "-wal", "-shm"):
        shutil.copyfile(f"{live}{ending}", f"{path}{ending}")
    await store.close()
    return backup


async def test_a_restore_after_a_crash_gives_the_backup_and_keeps_all_that_it_replaced(path, crashed):
    before = crashed.read_bytes()
    kept = sqlite_backup.restore(crashed, path)
    sqlite_file.check(path)
    assert await marks_in(path) == ["monday"]
    assert len(await marks_in(kept)) == 51
    assert crashed.read_bytes() == before
    assert sqlite_backup.restore(kept, path) != kept
    assert len(await marks_in(path)) == 51


async def test_a_log_left_without_its_database_is_not_replayed_into_the_backup(path, crashed):
    path.unlink()
    assert sqlite_backup.restore(crashed, path) is None
    assert await marks_in(path) == ["monday"]


async def test_a_copy_made_by_hand_is_restored_with_its_log(path, crashed):
    elsewhere = path.parent / "new machine" / "recess.db"
    sqlite_backup.restore(path, elsewhere)
    assert len(await marks_in(elsewhere)) == 51


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda whole: b"", "It is empty"),
        (lambda whole: whole[:8192], "cut short"),
        (lambda whole: whole[:-100], "cut short"),
        (gzip.compress, "unpack a compressed one"),
        (lambda whole: whole.replace(b"\n", b"\r\n"), "damaged"),
        (lambda whole: whole.replace(b"CREATE TABLE", b"CREATE \xffABLE"), "damaged"),
        (lambda whole: whole[:68] + b"XXXX" + whole[72:], "another program's"),
        (lambda whole: whole[:60] + b"\0\0\1\0" + whole[64:], "newer version"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(path, crashed, spoil, advice):
    crashed.write_bytes(spoil(crashed.read_bytes()))
    before = {name: (path.parent / name).read_bytes() for name in names(path.parent)}
    with pytest.raises(CannotOpen, match=advice):
        sqlite_backup.restore(crashed, path)
    assert {name: (path.parent / name).read_bytes() for name in names(path.parent)} == before


async def test_a_restore_is_refused_under_a_running_bot_and_from_no_backup(path, crashed, opened):
    await opened(path)
    for backup, advice in (
        (crashed, "Stop it, then restore"),
        (path, "is the database itself"),
        (path.with_name("typo.db"), "There is no backup"),
    ):
        with pytest.raises(CannotOpen, match=advice):
            sqlite_backup.restore(backup, path)


def test_a_backup_has_its_name_only_when_it_is_whole(path, crashed, monkeypatch):
    copy, before = path.with_name("copy.db"), names(path.parent)

    def interrupted(_):
        assert not copy.exists()
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupted)
    with pytest.raises(KeyboardInterrupt):
        sqlite_backup.back_up(path, copy)
    assert set(names(path.parent)) <= set(before)


def test_an_empty_file_is_not_backed_up(path):
    path.touch()
    with pytest.raises(CannotOpen, match="is empty"):
        sqlite_backup.back_up(path, path.with_name("copy.db"))
    assert names(path.parent) == ["recess.db"]


@pytest.mark.linux
async def test_every_file_is_for_its_owner_alone(path, opened):
    usual = os.umask(0o022)
    try:
        await (await opened(path)).commit(marks(SECRET))
        sqlite_backup.back_up(path, copy := path.with_name("copy.db"))
        copy.chmod(0o644)
        sqlite_backup.restore(copy, path.with_name("restored.db"))
        copy.unlink()
        sqlite_backup.back_up(path, copy)
    finally:
        os.umask(usual)
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()}
    assert {"recess.db", "recess.db-wal", "recess.db-shm", "recess.db.lock", "copy.db", "restored.db"} <= set(
        modes
    )
    assert set(modes.values()) == {0o600}


async def test_a_commit_waits_for_the_drive_itself_on_a_mac(path, opened):
    assert (await opened(path))._writer.execute("PRAGMA fullfsync").fetchone() == (1,)


def holds_secret(path):
    return any(SECRET.encode() in Path(f"{path}{ending}").read_bytes() for ending in ("", "-wal"))


@pytest.mark.virtual_time
@pytest.mark.parametrize("restart", [False, True])
async def test_what_is_erased_during_a_backup_is_gone_soon_after_it(path, restart):
    store = await open_database(str(path))
    await store.commit(marks(SECRET))
    with closing(sqlite3.connect(path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM facts").fetchall()
        await store.commit(Change("school", erasures=[Erase("ana")]))
        if restart:
            await store.close()
            store = await open_database(str(path))
        await asyncio.sleep(3)
        await store.commit(marks("play goes on"))
        assert holds_secret(path)
        backup.execute("COMMIT")
        await asyncio.sleep(2)
        assert not holds_secret(path)
    await store.close()
