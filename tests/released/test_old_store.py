"""A store that was written for the first release, with only the methods and fields that the protocol then had."""

import asyncio
from dataclasses import replace

import pytest

from adapters.storage.sqlite import SqliteStore
from adapters.storage.store import Change, Erase, Fact, Store
from bot.grades.models import MARK
from bot.store.older_store import PERSONAL_KINDS, up_to_date
from bot.tables.held_answers import HELD
from tests.bot.school import School

SPACE = "console:local"


class Wrapper:
    """Passes everything on to one of ours."""

    def __init__(self, store):
        self._store = store
        for name in ("get", "find", "count", "due", "facts", "close"):
            setattr(self, name, getattr(store, name))

    async def commit(self, change):
        await self._store.commit(change)


class OfItsOwn(Wrapper):
    """Reads no more of a change than the first release did."""

    async def commit(self, change):
        erasures = [Erase(each.person, each.before) for each in change.erasures]
        await self._store.commit(replace(change, erasures=erasures, following=()))


class Declared(Wrapper, Store):
    """Inherits the protocol's newer methods, which do nothing."""


class Coding:
    """Changes each document's text on the way in and out, as encrypting it would, and passes on everything else."""

    def __init__(self, store):
        self._store = store

    def __getattr__(self, name):
        return getattr(self._store, name)

    async def get(self, *arguments):
        return [each._replace(body=each.body[::-1]) for each in await self._store.get(*arguments)]

    async def find(self, *arguments):
        return [each._replace(body=each.body[::-1]) for each in await self._store.find(*arguments)]

    async def commit(self, change):
        puts = [put._replace(body=put.body and put.body[::-1]) for put in change.puts]
        await self._store.commit(replace(change, puts=puts))


@pytest.fixture(params=[Wrapper, OfItsOwn, Declared, Coding])
async def school(request, tmp_path, monkeypatch):
    async def open_database(path):
        return request.param(await SqliteStore.open(tmp_path / "recess.db"))

    monkeypatch.setattr("tests.bot.school.open_database", open_database)
    school = School(tmp_path / "recess.db")
    await school.start()
    yield school
    await school.stop()


async def test_a_crowds_answers_are_all_marked_reported_and_erased_one_pupil_at_a_time(school):
    pupils = ("ana", "ben", "cy", "dee")
    await school.do("teacher", "/play quiz")
    await asyncio.gather(*(school.say(pupil, "/table join") for pupil in pupils))
    await school.do("teacher", "/table start")
    await asyncio.gather(*(school.say(pupil, "/answer a") for pupil in pupils))
    await school.do("teacher", "/table end")
    assert len(await school.store.facts(SPACE, MARK)) == len(pupils)
    report = await school.do("teacher", "/grades report")
    assert all(pupil in report.text for pupil in pupils)
    assert (await school.do("teacher", "/grades export")).files
    assert (await school.do("teacher", "/recess export @ana")).files

    asked = await school.do("teacher", "/recess forget @ana")
    await school.press("teacher", asked.controls[0]["id"])
    assert len(await school.store.facts(SPACE, MARK)) == len(pupils) - 1
    assert await school.store.facts(SPACE, "log")


async def test_a_narrow_erasure_spares_everything_else(school):
    held = Fact(HELD, "held at quiz", "ana", 3, "Paris")
    others = [
        Fact("log", "quiz", "", 1, "[]"),
        Fact(MARK, "quiz", "ana", 1, "first"),
        Fact(MARK, "quiz", "ana", 2, "second"),
        Fact(MARK, "quiz", "ben", 2, "first"),
        Fact(HELD, "held at another", "ana", 3, "Rome"),
        Fact("diary", "monday", "ana", 3, "a program's own"),
    ]
    await up_to_date(school.store).commit(Change(SPACE, facts=[held, *others]))
    store = up_to_date(school.store)  # as after a restart
    await store.commit(Change(SPACE, erasures=[Erase(subject=held.subject, kind=HELD)]))
    left = [fact for kind in ("log", "diary", *PERSONAL_KINDS) for fact in await store.facts(SPACE, kind)]
    assert sorted(left) == sorted(others)
    await store.commit(Change(SPACE, erasures=[Erase("ana")]))
    assert await store.facts(SPACE, HELD) == []
