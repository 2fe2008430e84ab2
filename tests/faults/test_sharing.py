"""Three bots on one PostgreSQL. Slack hands each payload to any of them, and all race for every deadline."""

import asyncio
import json
from collections import Counter

import pytest

from adapters.storage.store import Key
from bot import jobs
from bot.delivery.models import BoardMessage, Notice
from engine.classroom.lesson import Lesson
from engine.table.model import Table
from engine.tournament.model import Tournament
from tests.faults.bots import Site, eventually

PUPILS = ("ana", "ben", "cy", "di", "ed", "flo")


@pytest.fixture
async def site(slack, postgres_url):
    async with Site(slack, postgres_url) as site:
        for _ in range(3):
            await site.add_bot()
        yield site


async def all_say(site, text):
    await asyncio.gather(*(site.platform.say(pupil, text) for pupil in PUPILS))
    await site.settle(len(PUPILS))


async def test_a_game_is_played_through_whichever_bot_gets_each_press(site, slack):
    await site.begin()
    before, served = (await site.table()).moves, set()
    for _ in range(4):
        turn = await site.turn()
        await asyncio.gather(*(slack.push(*turn) for _ in range(5)))
        served.update(await site.answered(5))
        await site.settle(0)
        assert await site.shows() == [True]
    assert ((await site.table()).moves, served) == (before + 4, set(site.bots))


async def test_a_reply_from_one_bot_that_lands_after_anothers_is_made_good(site, slack):
    await site.begin()
    for _ in range(4):
        slack.stall("reply", release := asyncio.Event())
        replies = slack.count("reply")
        await slack.push(*await site.turn())
        await slack.until(lambda replies=replies: slack.count("reply") > replies)
        await slack.push(*await site.turn())
        await site.answered()
        await site.sweep()
        release.set()
        await site.settle()
        assert await site.shows() == [True]


async def test_each_deadline_fires_once_and_each_reminder_is_posted_once(site, slack):
    await site.begin("odds-evens length=60 timer=30")
    await site.wait(61)
    table = await site.table()
    log = await site.read(lambda uow: uow.store.facts(uow.space, "log", subject=table.id))
    assert [line["seat"] for row in log for line in json.loads(row.body) if line["by"] == "clock"] in (
        [0, 1],
        [1, 0],
    )
    assert sum("nearly up" in message.text for message in slack.public()) == 2
    assert await site.shows() == [True]


async def test_each_table_of_a_class_gets_one_thread_and_one_board_however_long_posts_wait(
    site, slack, monkeypatch
):
    monkeypatch.setattr(jobs, "RENEW_SECONDS", 0.01)
    await site.say("teacher", "/class open odds-evens size=2 timer=0")
    await all_say(site, "/class join")
    release, posts = asyncio.Event(), slack.count("post")
    for _ in range(10):
        slack.stall("post", release)
    await slack.say("teacher", "/class start")
    await slack.until(lambda: slack.count("post") >= posts + 4)

    async def claims_are_fresh():
        claims = [
            posted.claimed_until for posted in await site.all(BoardMessage) if posted.subject == "table"
        ]
        return claims == [site.clock.now() + jobs.CLAIM_SECONDS] * 3

    site.clock.at += jobs.CLAIM_SECONDS - 1
    await eventually(claims_are_fresh)
    site.clock.at += jobs.CLAIM_SECONDS - 1
    for bot in site.bots:
        for table in await site.all(Table):
            bot.scheduler.attend(Key(slack.space, "posted", table.id))
    release.set()
    await site.settle()
    await site.wait(60)
    tables, (lesson,) = await site.all(Table), await site.all(Lesson)
    assert [await site.shows(table) for table in tables] == [[True]] * 3
    assert [site.boards(table)[0].ts for table in tables] == [table.thread for table in tables]
    assert len(slack.public()) == 3 + 1
    assert len(site.boards(lesson)) == 1


async def test_each_round_is_paired_and_called_once(site, slack):
    await site.say("teacher", "/tournament create rounds=3 questions=1")
    await all_say(site, "/tournament join")
    await site.say("teacher", "/tournament start")
    for _ in range(3):
        for text in ("/move start", "/answer a", "/answer 1"):  # one of which suits the question
            await all_say(site, text)
        await site.wait(1)
    (cup,) = await site.all(Tournament)
    assert (cup.status, [len(matches) for matches in cup.rounds]) == ("over", [3, 3, 3])
    assert len(await site.all(Table)) == 9
    calls = Counter(message.text for message in slack.public() if "your match is ready" in message.text)
    assert (list(calls.values()), await site.all(Notice)) == ([1, 1, 1], [])
