import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from adapters.storage import sqlite_backup, sqlite_file
from adapters.storage.store import CannotOpen, Change, Erase, Fact, Key, Put, Unavailable
from tests.postgres import open_database


@pytest.fixture
def path(tmp_path):
    return tmp_path / "recess.db"


def table(number, body="{}"):
    return Change(
        "school", [Put(Key("school", "table", str(number)), 0, body)], facts=[Fact("log", "", "", 1, body)]
    )


def run_sql(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


@pytest.mark.parametrize("may_block", [False, True])
async def test_changes_that_wait_together_share_one_durable_commit(path, opened, may_block):
    store, run = await opened(path), []
    store.may_block = may_block
    assert store._writer.execute("PRAGMA synchronous").fetchone() == (2,)
    assert run_sql(path, "PRAGMA journal_mode") == [("wal",)]
    store._writer.set_trace_callback(run.append)
    await asyncio.gather(*(store.commit(table(number)) for number in range(50)))
    assert run.count("COMMIT") == 1
    assert run_sql(path, "SELECT count(*) FROM documents") == [(50,)]


async def test_only_a_commit_that_can_all_be_redone_does_not_wait_for_the_disk(path, opened, monkeypatch):
    store, settings = await opened(path), []
    apply_all = store._apply_all

    def noting(changes):
        settings.append(store._writer.execute("PRAGMA synchronous").fetchone()[0])
        return apply_all(changes)

    monkeypatch.setattr(store, "_apply_all", noting)
    await store.commit(replace(table(1), can_be_redone=True))
    await store.commit(table(2))
    await asyncio.gather(store.commit(replace(table(3), can_be_redone=True)), store.commit(table(4)))
    await store.commit(replace(table(5), can_be_redone=True, following=[table(6)]))
    normal, full = 1, 2
    assert settings == [normal, full, full, full]
    assert run_sql(path, "SELECT count(*) FROM documents") == [(6,)]


@pytest.mark.linux
async def test_a_second_bot_is_refused_by_any_name_until_the_first_stops(path, opened):
    first = await open_database(str(path))
    (link := path.with_name("link.db")).symlink_to(path)
    for name in (path, link):
        with pytest.raises(CannotOpen, match=r"Another Recess is already using .* PostgreSQL"):
            await opened(name)
    await first.close()
    await opened(path)


async def test_another_programs_file_is_left_alone(path, opened):
    run_sql(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(CannotOpen, match="belongs to another program"):
        await opened(path)
    assert path.read_bytes() == before


async def test_a_file_that_is_no_database_is_left_alone(path, opened):
    path.write_text(essay := "My holiday. " * 100)
    with pytest.raises(CannotOpen, match=r"damaged or is not a database\. Restore a backup"):
        await opened(path)
    assert path.read_text() == essay


async def test_damage_deep_in_the_file_is_found_by_the_check_and_refuses_a_read(path, opened):
    store = await open_database(str(path))
    await asyncio.gather(*(store.commit(table(number, "x" * 1000)) for number in range(200)))
    await store.close()
    sqlite_file.check(path)
    whole = path.read_bytes()
    path.write_bytes(whole[: 4096 * 20].ljust(len(whole), b"\xff"))
    with pytest.raises(CannotOpen, match=r"damaged.* Restore a backup"):
        sqlite_file.check(path)
    with pytest.raises(Unavailable):
        await (await opened(path)).find("school", "table")


async def test_a_document_with_damaged_bytes_can_still_be_read(path, opened):
    store = await opened(path)
    await store.commit(table(1))
    run_sql(path, "UPDATE documents SET body = CAST(x'7bff' AS TEXT)")
    assert (await store.get("school", "table", ["1"]))[0].body == "{\ufffd"


async def test_a_missing_folder_is_made_and_an_unwritable_one_explained(path, opened):
    await opened(path.parent / "new" / "folder" / "recess.db")
    path.write_text("a file where a folder should be")
    for name in (path / "recess.db", path.parent / "new"):
        with pytest.raises(CannotOpen, match="a folder that Recess can write to"):
            await opened(name)


async def test_a_full_file_refuses_a_change_and_takes_it_once_there_is_room(path, opened):
    store = await opened(path)
    store._writer.execute("PRAGMA max_page_count = 1")
    with pytest.raises(Unavailable, match="full"):
        await store.commit(table(1, "x" * 100_000))
    store._writer.execute("PRAGMA max_page_count = 1000")
    await store.commit(table(1, "x" * 100_000))
    assert len(await store.facts("school", "log")) == 1


async def test_what_is_erased_is_gone_from_the_disk(path, opened):
    store = await opened(path)
    await store.commit(Change("school", facts=[Fact("mark", "", "ana", 1, "a secret answer")]))

    def on_disk():
        return any(b"a secret answer" in file.read_bytes() for file in path.parent.glob("recess.db*"))

    assert on_disk()
    await store.commit(Change("school", erasures=[Erase("ana")]))
    assert not on_disk()


async def test_a_backup_made_during_play_holds_whole_changes(path, opened):
    store, copy = await opened(path), path.with_name("copy.db")
    await store.commit(table(0))
    backup, number = asyncio.create_task(asyncio.to_thread(sqlite_backup.back_up, path, copy)), 0
    while not backup.done():
        await store.commit(table(number := number + 1))
    await backup
    restored = await opened(copy)
    assert len(await restored.find("school", "table")) == len(await restored.facts("school", "log")) > 0


async def test_a_backup_overwrites_nothing_and_invents_nothing(path, opened):
    with pytest.raises(CannotOpen, match="There is no database"):
        sqlite_backup.back_up(path, path.with_name("copy.db"))
    await opened(path)
    with pytest.raises(CannotOpen, match="exists already"):
        sqlite_backup.back_up(path, path)
    with pytest.raises(CannotOpen, match="Check the folder"):
        sqlite_backup.back_up(path, path.parent / "nowhere" / "copy.db")
