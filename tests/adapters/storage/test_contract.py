"""What every Store promises. Each test runs on SQLite and on PostgreSQL."""

import asyncio

import pytest

from adapters.storage.sql import migrations
from adapters.storage.store import (
    CannotOpen,
    Change,
    Conflict,
    Erase,
    Fact,
    Key,
    Put,
    Record,
    Repeated,
    Wake,
)
from tests.postgres import open_database

A, B = Key("school", "table", "a"), Key("school", "table", "b")
AWKWARD = ["nul\x00", "nul\x00\x00", "half \ud83d", "\udc00", "\x01", "\x010000", "🎲", "'; -- ? $1 % \\"]


def put(store, *puts, **more):
    return store.commit(Change(puts[0].key.space if puts else "school", puts, **more))


async def read(store, key=A):
    return next(iter(await store.get(key.space, key.kind, [key.id])), None)


async def ids(store, tag=None, space="school"):
    return [record.id for record in await store.find(space, "table", tag)]


async def bodies(store, space="school", **filters):
    return [fact.body for fact in await store.facts(space, "mark", **filters)]


async def test_a_document_is_written_only_over_the_version_that_was_read(store):
    await put(store, Put(A, 0, "first", 1_800_000_000.123456))
    assert await read(store) == Record("a", 1, "first", 1_800_000_000.123456)
    await put(store, Put(A, 1, "second"))
    for stale in (Put(A, 0, "x"), Put(A, 1, "x"), Put(A, 3, "x"), Put(A, 1, None), Put(B, 1, "x")):
        with pytest.raises(Conflict) as conflict:
            await put(store, stale)
        assert conflict.value.key == stale.key
    assert await store.get("school", "table", ["a", "b"]) == [Record("a", 2, "second", None)]
    await put(store, Put(A, 2, None))
    assert await read(store) is None
    assert await store.get("school", "table", []) == []


@pytest.mark.parametrize("version", [0, 1])
async def test_one_of_twenty_simultaneous_writers_wins(store, version):
    if version:
        await put(store, Put(A, 0, "first"))
    outcomes = await asyncio.gather(
        *(put(store, Put(A, version, str(n))) for n in range(20)), return_exceptions=True
    )
    assert sum(isinstance(outcome, Conflict) for outcome in outcomes) == 19
    assert await read(store) == Record("a", version + 1, str(outcomes.index(None)), None)


async def test_a_change_is_stored_whole_or_not_at_all(store):
    rest = {"facts": [Fact("mark", "a", "ana", 1, "right")], "delivery": ("d", 1)}
    with pytest.raises(Conflict):
        await put(store, Put(A, 0, "new", 1, frozenset({"live"})), Put(B, 7, "stale"), **rest)
    assert (await ids(store), await store.count("school", "table", "live"), await bodies(store)) == (
        [],
        0,
        [],
    )
    await put(store, Put(A, 0, "new"), **rest)
    assert (await ids(store), await bodies(store)) == (["a"], ["right"])


async def test_a_failing_change_does_not_fail_those_committed_with_it(store):
    outcomes = await asyncio.gather(
        put(store, Put(A, 0, "kept")),
        put(store, Put(A._replace(id="c"), 0, "lost"), Put(A._replace(id="d"), 9, "stale")),
        put(store, Put(A._replace(id="e"), 0, "lost"), facts=[Fact("mark", "a", "", 1, None)]),
        put(store, Put(A._replace(id="f"), 2**70, "lost")),
        put(store, Put(A._replace(id="g"), 0, "lost", tags=frozenset({1, "unsortable"}))),
        put(store, Put(B, 0, "kept")),
        return_exceptions=True,
    )
    assert [outcome is None for outcome in outcomes] == [True, False, False, False, False, True]
    assert await ids(store) == ["a", "b"]


async def test_writers_that_name_documents_in_opposite_orders_all_get_through(store):
    await put(store, Put(A, 0, "a"), Put(B, 0, "b"))
    wakes = [Wake(A, 5), Wake(B, 5)]
    await asyncio.gather(*(put(store, wakes=wakes[:: 1 if n % 2 else -1]) for n in range(30)))
    assert [record.version for record in await store.find("school", "table")] == [31, 31]


async def test_a_wake_only_brings_a_time_forward_and_cannot_be_missed(store):
    await put(store, Put(A, 0, "body"))
    for at, due in ((50, 50), (70, 50), (20, 20)):
        await put(store, wakes=[Wake(A, at), Wake(B, at)])
        assert await store.due(100) == [(A, due)]
    with pytest.raises(Conflict):
        await put(store, Put(A, 1, "unaware"))


async def test_what_is_due_comes_earliest_first_from_every_space(store):
    other = Key("club", "notice", "z")
    await put(store, Put(B, 0, "", 30), Put(A, 0, "", 30), Put(A._replace(id="never"), 0, ""))
    await put(store, Put(other, 0, "", 10))
    assert await store.due(30) == [(other, 10), (A, 30), (B, 30)]
    assert await store.due(29.9) == [(other, 10)]


async def test_tags_are_kept_replaced_and_deleted_with_their_document(store):
    await put(store, Put(A, 0, "", tags=frozenset({"live", "ana"})), Put(B, 0, "", tags=frozenset({"live"})))
    await put(store, Put(A, 1, "tags unchanged"))
    assert (await ids(store, "live"), await ids(store, "ana")) == (["a", "b"], ["a"])
    await put(store, Put(A, 2, "", tags=frozenset({"ben"})))
    assert (await ids(store, "live"), await ids(store, "ana"), await ids(store, "ben")) == (["b"], [], ["a"])
    assert await store.count("school", "table", "live") == 1
    await put(store, Put(B, 1, None, tags=frozenset({"live"})))
    assert await store.count("school", "table", "live") == 0


async def test_a_delivery_counts_once_in_its_space_until_it_is_forgotten(store):
    outcomes = await asyncio.gather(
        *(put(store, Put(A._replace(id=str(n)), 0, ""), delivery=("d", 10)) for n in range(5)),
        return_exceptions=True,
    )
    assert sum(isinstance(outcome, Repeated) for outcome in outcomes) == 4
    assert len(await ids(store)) == 1
    await store.commit(Change("club", delivery=("d", 10)))
    await put(store, forget_deliveries_before=10)
    with pytest.raises(Repeated):
        await put(store, Put(A, 9, "a repeat, before it is a conflict"), delivery=("d", 10))
    await put(store, forget_deliveries_before=11)
    await put(store, delivery=("d", 12))
    with pytest.raises(Repeated):
        await store.commit(Change("club", delivery=("d", 12)))


FACTS = [
    Fact("mark", "lesson", "ana", 30, "1"),
    Fact("mark", "lesson", "ben", 10, "2"),
    Fact("mark", "duel", "ana", 20, "3"),
    Fact("mark", "duel", "", 20, "4"),
    Fact("log", "duel", "ana", 20, "5"),
]


async def test_facts_come_in_the_order_they_were_stored(store):
    await put(store, facts=FACTS)
    assert await store.facts("school", "mark") == FACTS[:4]
    assert await bodies(store, subject="lesson") == ["1", "2"]
    assert await bodies(store, subject="duel", person="ana") == ["3"]
    assert await bodies(store, person="") == ["4"]
    assert await bodies(store, since=20, until=30) == ["3", "4"]


async def test_facts_are_counted_and_numbered_by_subject(store):
    await store.commit(Change("club", facts=FACTS))
    await put(store, facts=FACTS)
    numbered = sorted(await store.numbered_facts("school", "mark", ["duel", "lesson", "none"]))
    numbers = [number for number, _ in numbered]
    assert [fact for _, fact in numbered] == FACTS[:4]
    assert await store.numbered_facts("school", "mark", ["duel"], person="ana") == [numbered[2]]
    assert await store.numbered_facts("school", "mark", []) == []
    duel, lesson = ("duel", 2, 20, 20, numbers[3]), ("lesson", 2, 10, 30, numbers[1])
    assert sorted(await store.fact_spans("school", "mark")) == [duel, lesson]
    assert await store.fact_spans("school", "mark", subject="duel") == [duel]
    assert await store.fact_spans("school", "mark", person="ben") == [("lesson", 1, 10, 10, numbers[1])]


async def test_facts_are_found_by_the_exact_words_in_them(store):
    facts = [Fact("result", "duel", "", 1, body) for body in ("ben, cy", "Ana", "dee", "ana and ben", "a%")]
    await store.commit(Change("club", facts=facts))
    await put(store, facts=[*facts, Fact("log", "duel", "", 1, "ana")])
    assert await store.facts_mentioning("school", "result", ["ana", "ben"]) == [facts[0], facts[3]]
    assert await store.facts_mentioning("school", "result", ["%"]) == [facts[4]]
    assert await store.facts_mentioning("school", "result", []) == []


async def test_erasing_one_kind_of_fact_spares_the_others(store):
    await put(store, facts=FACTS)
    await put(store, erasures=[Erase(subject="duel", kind="mark")])
    assert await bodies(store) == ["1", "2"]
    assert await store.facts("school", "log") == FACTS[4:]


async def test_erasure_takes_only_what_it_names(store):
    await store.commit(Change("club", facts=FACTS))
    await put(store, facts=FACTS)
    for erase, left in (
        (Erase("ana", 25), "124"),
        (Erase("ana"), "24"),
        (Erase(before=20), "4"),
        (Erase(), ""),
    ):
        await put(store, erasures=[erase])
        assert await bodies(store) == list(left)
    assert await bodies(store, "club") == list("1234")


async def test_a_purge_empties_one_space(store):
    for space in ("school", "club"):
        await put(
            store, Put(A._replace(space=space), 0, "", 1, frozenset({"live"})), facts=FACTS, delivery=("d", 1)
        )
    await put(store, purge=True)
    assert (await ids(store), await store.count("school", "table", "live"), await bodies(store)) == (
        [],
        0,
        [],
    )
    await put(store, delivery=("d", 2))
    assert (await ids(store, "live", "club"), await bodies(store, "club")) == (["a"], list("1234"))


async def test_any_text_comes_back_as_it_went_in(store):
    for text in AWKWARD:
        key, fact = Key(text, text, text), Fact(text, text, text, 1, text)
        await put(store, Put(key, 0, text, 1, frozenset({text})), facts=[fact], delivery=(text, 1))
        assert await read(store, key) == Record(text, 1, text, 1)
        assert await store.scan(text, text, [text, "absent"]) == [Record(text, 1, text, 1)]
        assert await store.find(text, text, text) == [Record(text, 1, text, 1)]
        assert await store.facts(text, text, subject=text, person=text) == [fact]
        assert [each for _, each in await store.numbered_facts(text, text, [text], person=text)] == [fact]
        assert [span.subject for span in await store.fact_spans(text, text, person=text)] == [text]
    assert {key.id for key, _ in await store.due(1)} == set(AWKWARD)


async def test_ids_are_ordered_by_character_and_not_by_language(store):
    names = ["b", "B", "a", "é", "_", "10", "9", "a b", "ab", "a\x00", "a\x01", "a\x02", "🎲", "\uffff"]
    await put(store, *(Put(A._replace(id=name), 0, "", tags=frozenset({"all"})) for name in names))
    assert await ids(store) == await ids(store, "all") == sorted(names)


async def test_a_cancelled_commit_leaves_the_store_working(store):
    abandoned = asyncio.create_task(put(store, Put(A, 0, "")))
    await asyncio.sleep(0)
    abandoned.cancel()
    await put(store, Put(B, 0, "kept"))
    assert (await read(store, B)).body == "kept"


async def test_a_migration_runs_once_keeps_the_data_and_is_undone_if_it_fails(database, monkeypatch):
    async def reopen(*later):
        for module in ("sqlite_file", "postgres_server"):
            monkeypatch.setattr(f"adapters.storage.{module}.migrations", lambda db: [*migrations(db), *later])
        store = await open_database(database)
        record = await read(store)
        if record is None:
            await put(store, Put(A, 0, "old"))
        await store.close()
        return record and record.body

    upgrade = "UPDATE documents SET body = body || ' upgraded'"
    await reopen()
    with pytest.raises(CannotOpen):
        await reopen(f"{upgrade}; SELECT nonsense")
    assert await reopen() == "old"
    assert await reopen(upgrade) == await reopen(upgrade) == "old upgraded"
    with pytest.raises(CannotOpen, match=r"newer version of Recess\. Upgrade"):
        await reopen()


def test_both_databases_have_the_same_migrations():
    assert len(migrations("sqlite")) == len(migrations("postgres"))
