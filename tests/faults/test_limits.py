"""Flooding, the limits, and background work that keeps failing."""

import asyncio

import pytest

from adapters.storage.store import Key
from bot import jobs
from bot.console import Console
from bot.routing import flood
from bot.routing.flood import TOO_FAST, Flood
from bot.routing.router import MOST_CHARACTERS
from bot.scheduler import scheduler
from bot.tables import opening
from bot.tables.opening import MOST_HOSTED
from bot.tables.typed_moves import MOST_ANSWER
from tests.bot.school import School
from tests.faults.bots import Site, eventually
from tests.postgres import open_database


async def test_a_flood_is_slowed_then_refused_while_others_play_on(discord, tmp_path):
    waits, release = [], asyncio.Event()

    async def sleep(seconds):
        waits.append(seconds)
        await release.wait()

    slowed = round(flood.MOST_WAIT * flood.PER_SECOND)
    async with Site(discord, str(tmp_path / "recess.db")) as site:
        await site.add_bot(flood=Flood(lambda: 0, sleep))
        await site.begin()
        before = (await site.table()).moves
        sent = [await discord.say("pest", "/board") for _ in range(flood.BURST + slowed + 10)]
        await site.answered(flood.BURST + 10)
        await discord.push(*await site.turn())
        await site.answered()
        assert (await site.table()).moves == before + 1
        assert waits == pytest.approx([n / flood.PER_SECOND for n in range(1, slowed + 1)])
        release.set()
        await site.settle(slowed)
    assert [each.shown[0].to.name for each in sent if each.shown[0].text == TOO_FAST] == ["pest"] * 10


async def test_a_flood_is_forgiven_in_time_and_counts_in_one_space():
    now, waits = 0, []

    async def sleep(seconds):
        waits.append(seconds)

    gate = Flood(lambda: now, sleep)
    while await gate.admit("school", "pest"):
        pass
    waits.clear()
    assert await gate.admit("club", "pest")
    now = flood.BURST / flood.PER_SECOND + flood.MOST_WAIT + 1
    assert all([await gate.admit("school", "pest") for _ in range(flood.BURST - 1)])
    assert not waits


async def test_a_space_holds_only_so_many_tables(school, monkeypatch):
    monkeypatch.setattr(opening, "MOST_TABLES", 3)
    for number in range(3):
        await school.do("teacher", "/play odds-evens", channel=f"room {number}")
    assert "There are 3 games going on here already" in (await school.say("ana", "/play odds-evens")).private
    await school.do("ana", "/play odds-evens", space="club")
    await school.do("teacher", "/table end", channel="room 0")
    await school.do("ana", "/play odds-evens")


async def test_a_class_in_a_full_space_opens_no_table(school, monkeypatch):
    monkeypatch.setattr(opening, "MOST_TABLES", 1)
    await school.do("cy", "/play odds-evens", channel="other")
    await school.do("teacher", "/class open odds-evens size=2")
    for pupil in ("ana", "ben", "di", "ed"):
        await school.do(pupil, "/class join")
    assert not (await school.say("teacher", "/class start")).ok
    assert len(await school.tables()) == 1


async def test_one_pupil_cannot_fill_a_channel_with_tables(school):
    said = [await school.say("pest", "/play odds-evens") for _ in range(MOST_HOSTED + 1)]
    assert [each.ok for each in said] == [True] * MOST_HOSTED + [False]


async def test_long_text_is_refused_with_its_limit(school):
    await school.begin("duel", "ana", "ben")
    before = await school.tables()
    for line in (
        {"text": "/answer " + "9" * 10**6},
        {"press": "x" * 10**6},
        {"press": "move", "value": "x" * 10**6},
    ):
        assert f"under {MOST_CHARACTERS:,} characters" in (await school.send(user="ana", **line)).private
    assert f"under {MOST_ANSWER} characters" in (await school.say("ana", "/answer " + "9" * 301)).private
    assert await school.tables() == before


@pytest.mark.parametrize("text", ["nul\x00", "\x01", "\u202e\u200b"])
async def test_odd_characters_in_names_and_places_are_only_text(database, text):
    school = School(None)
    school.store = await open_database(database)
    school.console = await Console.open(school.store)
    await school.do(text, "/play odds-evens", channel=text, space=text)
    await school.do(text, f"/table add a{text}", channel=text, space=text)
    assert (await school.do(text, "/table start", channel=text, space=text)).table["channel"] == text
    await school.stop()


async def test_a_job_that_fails_rests_before_the_scheduler_tries_it_again(monkeypatch, caplog):
    monkeypatch.setattr(jobs, "FAULT_REST", 0.01)
    running, key = jobs.Jobs(), Key("school", "table", "a")

    async def fail(_):
        raise KeyError

    running.ask(key, fail)
    await running.settled()
    assert key in running
    await eventually(lambda: key not in running)
    assert "Background work" in caplog.text
    caplog.clear()


async def test_the_scheduler_outlives_a_fault_of_its_own(school, monkeypatch, caplog):
    monkeypatch.setattr(scheduler, "SWEEP_SECONDS", 0)
    sweeps = []

    async def sweep():
        sweeps.append(len(sweeps))
        raise TypeError

    monkeypatch.setattr(school.bot.scheduler, "sweep", sweep)
    sweeping = asyncio.create_task(school.bot.scheduler.run(lambda: True))
    await eventually(lambda: len(sweeps) > 1 or sweeping.done())
    assert sweeping.cancel()
    caplog.clear()
