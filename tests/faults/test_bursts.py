"""Many requests for one document at once, which share commits, and the caches that they read through."""

import asyncio
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.recent import Recent
from adapters.storage.record_cache import MOST_BYTES, RecordCache
from adapters.storage.sql import SqlStore
from adapters.storage.sqlite import SqliteStore
from adapters.storage.store import ABSENT, Change, Conflict, Key, Put, Record, Repeated, Unavailable, Wake
from bot.clock import Clock, Luck
from bot.registry import Feature, Registry
from bot.store.database import Database
from bot.store.documents import DOCUMENTS, DocumentKind
from engine.frozen import Frozen
from tests.postgres import open_database

SPACE = "test:school"
TALLY = Key(SPACE, "tally", "one")


class Tally(Frozen):
    id: str = "one"
    count: int = 0


def database_on(store):
    feature = Feature()
    feature.add(DOCUMENTS, DocumentKind(Tally, "tally", tags=lambda tally: [f"{tally.count // 10}0s"]))
    return Database(store, Clock(), Luck(1), Registry([feature]))


async def add_one(uow):
    tally = await uow.get(Tally, "one") or Tally()
    uow.save(tally.but(count=tally.count + 1))
    uow.record("added", "one", str(tally.count + 1))
    return tally.count + 1


def burst(database, works, deliveries=None):
    deliveries = deliveries or [None] * len(works)
    turns = (database.transact(SPACE, *each, TALLY) for each in zip(works, deliveries, strict=True))
    return asyncio.gather(*turns, return_exceptions=True)


@pytest.fixture
async def store(database):
    store = await open_database(database)
    yield store
    await store.close()


async def stored_count(store):
    return len(await store.facts(SPACE, "added"))


async def test_a_burst_is_applied_in_order_and_shares_its_commits(store, monkeypatch):
    commits = []
    commit = store.commit
    monkeypatch.setattr(store, "commit", lambda change: commits.append(change) or commit(change))
    assert await burst(database_on(store), [add_one] * 100) == list(range(1, 101))
    assert (len(commits), await stored_count(store)) == (6, 100)


async def test_a_query_sees_all_that_was_ahead_of_it_in_the_queue(store):
    async def facts(uow):
        return len(await uow.store.facts(SPACE, "added"))

    async def in_the_tens(uow):
        return [tally.count for tally in await uow.find(Tally, "10s")]

    works = [add_one] * 5 + [facts] + [add_one] * 5 + [in_the_tens, add_one, in_the_tens]
    outcomes = await burst(database_on(store), works)
    assert (outcomes[5], outcomes[-3], outcomes[-1]) == (5, [10], [11])


async def test_a_repeated_delivery_or_a_fault_spoils_nothing_else_in_its_batch(store):
    async def faulty(uow):
        await add_one(uow)
        raise ZeroDivisionError

    outcomes = await burst(database_on(store), [add_one, add_one, faulty, add_one, add_one], list("abcbd"))
    assert [type(each) for each in outcomes] == [int, int, ZeroDivisionError, Repeated, int]
    assert (outcomes[-1], await stored_count(store)) == (3, 3)


async def test_a_batch_writes_out_only_the_last_text_and_tags_of_a_document(store, monkeypatch):
    written = []
    dump = Tally.model_dump_json
    monkeypatch.setattr(Tally, "model_dump_json", lambda tally: written.append(tally.count) or dump(tally))

    async def add_one_unless_found(uow):
        return await uow.find(Tally, "90s") or await add_one(uow)

    await burst(database_on(store), [add_one_unless_found] * 35)
    assert written == [1, 21, 35]
    assert await store.find(SPACE, "tally", "30s") == [Record("one", 35, '{"id":"one","count":35}', None)]
    assert [await store.count(SPACE, "tally", tag) for tag in ("00s", "10s", "20s")] == [0, 0, 0]


async def test_a_batch_that_deletes_a_document_and_makes_it_again_keeps_the_last(store):
    async def delete(uow):
        uow.delete(await uow.get(Tally, "one"))

    async def found(uow):
        return len(await uow.find(Tally, "00s"))

    works = [add_one, add_one, delete, add_one, add_one, found, delete, found]
    assert await burst(database_on(store), works) == [1, 2, None, 1, 2, 1, None, 0]


async def test_a_document_that_cannot_be_written_spoils_nothing_else_in_its_batch(store):
    async def unwritable(uow):
        uow.save(Tally().but(id="half an emoji: \ud83c"))

    outcomes = await burst(database_on(store), [add_one, add_one, unwritable, add_one])
    assert [isinstance(each, Exception) for each in outcomes] == [False, False, True, False]
    assert await stored_count(store) == 3


async def test_nobody_hears_what_rested_on_a_commit_that_failed(store, monkeypatch):
    commit = store.commit

    async def refuse_batches(change):
        if change.following:
            raise Unavailable("full")
        await commit(change)

    async def only_look(uow):
        return (await uow.get(Tally, "one")).count

    monkeypatch.setattr(store, "commit", refuse_batches)
    database = database_on(store)
    outcomes = await burst(database, [add_one, add_one, add_one, only_look])
    assert [type(each) for each in outcomes] == [int, Unavailable, Unavailable, Unavailable]
    assert await database.transact(SPACE, only_look) == 1


async def test_two_processes_with_caches_of_their_own_lose_no_update(postgres_url):
    stores = [await open_database(postgres_url) for _ in range(2)]
    try:
        first, second = await asyncio.gather(*(burst(database_on(each), [add_one] * 40) for each in stores))
        assert sorted(first + second) == list(range(1, 81))
    finally:
        for each in stores:
            await each.close()


STEP = st.tuples(st.sampled_from(["put", "stale", "delete", "wake", "purge"]), st.sampled_from("ab"))


@settings(max_examples=25, deadline=None)
@given(rounds=st.lists(st.lists(STEP, min_size=1, max_size=3), max_size=8))
async def test_sqlites_cache_always_says_what_the_file_does(tmp_path_factory, rounds):
    store = await SqliteStore.open(tmp_path_factory.mktemp("cache") / "recess.db")

    async def read():
        cached = sorted(await store.get(SPACE, "kind", ["a", "b"]))
        assert cached == sorted(await SqlStore.get(store, SPACE, "kind", ["a", "b"]))
        return {record.id: record.version for record in cached}

    async def do(step, id_, version, at):
        key = Key(SPACE, "kind", id_)
        changes = {
            "put": Change(SPACE, [Put(key, version, f"at {at}", at % 2 or None)]),
            "stale": Change(SPACE, [Put(key, version + 5, "never")]),
            "delete": Change(SPACE, [Put(key, version, None)]),
            "wake": Change(SPACE, wakes=[Wake(key, at % 3)]),
            "purge": Change(SPACE, purge=True),
        }
        with suppress(Conflict):
            await store.commit(changes[step])

    try:
        for at, steps in enumerate(rounds):
            versions = await read()
            await asyncio.gather(*(do(step, id_, versions.get(id_, 0), at) for step, id_ in steps))
        await read()
    finally:
        await store.close()


def test_a_cache_keeps_what_is_in_use_and_stays_within_its_size():
    cache = Recent(80)
    cache.put("busy", "table", 10)
    for number in range(100):
        cache.put(number, number, 10)
        assert cache.get("busy") == "table"
    assert (cache.get(99), [number for number in range(93) if cache.get(number) is not None]) == (99, [])
    cache.put("huge", "bank", 50)
    assert cache.get("huge") is None


@pytest.mark.parametrize("long", ["ids", "bodies"])
def test_long_ids_and_emoji_keep_the_cache_of_records_within_its_bytes(long):
    tracemalloc.start()
    try:
        cache = RecordCache()
        for number in range(3000):
            text = f"🎲{number:4000}"
            id_, record = (text, ABSENT) if long == "ids" else (str(number), Record("", 1, text, None))
            cache.note((SPACE, "table", id_), record)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1.1 * MOST_BYTES
