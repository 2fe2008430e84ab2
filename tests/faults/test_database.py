"""When the database fails, a move is refused in clear words and play resumes afterwards."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import asyncpg
import pytest

from adapters.storage import postgres as postgres_store
from adapters.storage import sqlite_file
from bot.console import Console
from bot.ops import health
from bot.routing.router import NOT_SAVED
from engine.table.model import Table
from tests.faults.bots import Site
from tests.faults.processes import query
from tests.postgres import open_database


@pytest.fixture
async def playing(discord, database, monkeypatch):
    monkeypatch.setattr(sqlite_file, "BUSY_SECONDS", 0.05)
    monkeypatch.setitem(postgres_store._SETTINGS, "lock_timeout", "50")
    async with Site(discord, database) as site:
        await site.add_bot()
        await site.begin()
        yield site


@asynccontextmanager
async def locked(database):
    if "://" in database:
        other = await asyncpg.connect(database)
        await other.execute("BEGIN; LOCK TABLE documents IN EXCLUSIVE MODE")
        yield
        await other.close()
    else:
        with closing(sqlite3.connect(database)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield


@asynccontextmanager
async def down(postgres):
    await asyncio.to_thread(postgres.crash)
    yield
    await asyncio.to_thread(postgres.start)


async def refused_then_accepted(site, fault):
    before, turn = await site.table(), await site.turn()
    async with fault:
        (told,) = (await site.do(site.platform.push(*turn))).shown
    assert (told.text, told.to.name, await site.table()) == (NOT_SAVED, turn[0], before)
    await site.do(site.platform.push(*turn))
    assert ((await site.table()).moves, await site.shows()) == (before.moves + 1, [True])


async def test_a_locked_database(playing, database):
    await refused_then_accepted(playing, locked(database))


async def test_a_database_that_can_only_be_read_is_not_healthy(playing, database):
    check = health.routes(playing.bots[0])[0].handler
    async with locked(database):
        assert (await check(None)).status == 503
    assert (await check(None)).status == 200


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
async def test_a_server_that_crashes_and_comes_back(playing, postgres):
    await refused_then_accepted(playing, down(postgres))


@pytest.mark.linux
async def test_a_full_disk(processes):
    import resource

    console = await processes.start("console --json")
    await console.send(user="ana", text="/play odds-evens computers=1 length=60")
    before = (await console.send(user="ana", text="/table start")).table
    roll = {"user": "ana", "text": "/roll odds", "id": "the same delivery"}
    _, most = resource.prlimit(console.child.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(console.child.pid, resource.RLIMIT_FSIZE, (0, most))
    refused = await console.send(**roll)
    assert (refused.ok, refused.private, refused.public) == (False, NOT_SAVED, "")
    assert (await console.send(inspect=True)).table == before
    resource.prlimit(console.child.pid, resource.RLIMIT_FSIZE, (most, most))
    assert "ana" in (await console.send(**roll)).public


@pytest.mark.parametrize("damage", ["'not json'", "'{}'", """replace(body, '"odds-evens"', '"hopscotch"')"""])
async def test_a_corrupt_table_is_set_aside_and_only_its_own_game_is_lost(playing, database, damage, caplog):
    broken, turn = await playing.table(), await playing.turn()
    await playing.begin(players=("cy", "di"), channel="maths")
    await query(database, f"UPDATE documents SET body = {damage} WHERE kind = 'table' AND id = '{broken.id}'")
    assert "not here any more" in (await playing.do(playing.platform.push(*turn))).shown[0].text
    assert (
        f"Setting aside Key(space='{playing.platform.space}', kind='table', id='{broken.id}')" in caplog.text
    )
    assert await query(database, "SELECT count(*) FROM documents WHERE kind = 'unreadable'") == [(1,)]
    await playing.begin()
    assert [(table.status, table.thread) for table in await playing.all(Table)] == [("playing", None)] * 2


async def test_a_class_with_a_corrupt_table_still_ends(school):
    await school.do("teacher", "/class open odds-evens size=2 length=5")
    for pupil in ("ana", "ben", "cy", "di"):
        await school.do(pupil, "/class join")
    broken, sound = (await school.do("teacher", "/class start"))["tables"]
    await query(
        str(school.path), f"UPDATE documents SET body = '' WHERE kind = 'table' AND id = '{broken['id']}'"
    )
    await school.finish(sound)
    await school.wait(3600)
    await school.do("teacher", "/class open odds-evens")


async def test_a_class_whose_only_table_is_corrupt_ends_too(school):
    await school.do("teacher", "/class open odds-evens")
    await school.do("ana", "/class join")
    await school.do("teacher", "/class start")
    await query(str(school.path), "UPDATE documents SET body = '' WHERE kind = 'table'")
    assert "The class is over" in (await school.wait(3600)).public


async def test_an_outage_does_not_count_against_a_player(discord, tmp_path):
    async with Site(discord, str(tmp_path / "recess.db")) as site:
        await (await site.add_bot()).scheduler.keep_time()
        await site.begin("odds-evens timer=90")
        before = await site.table()
        site.clock.at += 3600
        await site.restart()
        await site.bots[0].scheduler.keep_time()
        await site.wait(59)
        assert await site.table() == before
        await site.wait(32)
        assert (await site.table()).moves > before.moves


async def test_a_file_that_cannot_be_used_stops_the_bot_with_a_sentence(processes, tmp_path):
    (tmp_path / "recess.db").write_text("My holiday. " * 100)
    process = await processes.start("serve")
    assert await process.ended() == 1
    assert "damaged or is not a database. Restore a backup" in process.log


async def test_a_game_is_copied_to_postgres_and_played_on(school, processes, postgres_url):
    table = (await school.begin("odds-evens length=5", "ana", "ben")).table
    await school.stop()
    copy = await processes.start(f"copy {school.path.name}", RECESS_DB=postgres_url)
    assert await copy.ended() == 0, copy.log
    school.store = await open_database(postgres_url)
    school.console = await Console.open(school.store)
    assert await school.tables() == [table]
    assert (await school.finish(table))["winners"]
