"""Whatever a platform does, no move is lost or doubled, one board ends up current, and nothing private leaks."""

import asyncio
import re
from functools import partial

import pytest

from adapters.discord import calls
from adapters.slack import Timing
from adapters.storage.store import Unavailable
from bot.delivery.models import BoardMessage, Notice
from engine.classroom.lesson import Lesson
from engine.table.model import Table
from tests.faults.bots import Site, eventually

on_discord = pytest.mark.parametrize("platform", ["discord"], indirect=True)
on_slack = pytest.mark.parametrize("platform", ["slack"], indirect=True)


async def moves(site):
    return (await site.table()).moves


async def table_in_a_thread(site):
    await site.say("cy", "/play evens-up")
    await site.begin("odds-evens length=60 timer=0 computers=1", ["ana"])
    return next(table for table in await site.all(Table) if table.thread)


async def test_twenty_simultaneous_presses_make_one_move(site, platform):
    await site.begin()
    before, turn = await moves(site), await site.turn()
    presses = await asyncio.gather(*(platform.push(*turn) for _ in range(20)))
    await site.settle(20)
    assert await moves(site) == before + 1
    assert sorted(press.shown[0].to is None for press in presses) == [False] * 19 + [True]
    assert await site.shows() == [True]
    assert platform.count("edit") == 0


async def test_a_repeated_delivery_changes_nothing_however_late_it_comes(site, platform):
    await site.begin()
    who, _, _ = await site.turn()
    typed = await site.say(who, "/roll odds")
    sent = [typed, *[await site.move() for _ in range(3)]]
    await site.restart()  # so that only the database remembers them
    before, replies = await site.table(), platform.count("reply")
    for action in reversed(sent):
        await site.do(platform.deliver(action))
    assert (await site.table(), platform.count("reply"), await site.shows()) == (before, replies, [True])


async def test_a_press_that_was_overtaken_is_refused_privately(site, platform):
    await site.begin()
    late = await site.turn()
    for _ in range(2):
        await site.move()
    before = await site.table()
    assert (await site.do(platform.push(*late))).shown[0].to.name == late[0]
    assert (await site.table(), await site.shows()) == (before, [True])


async def test_a_reply_that_is_overtaken_does_not_leave_an_old_drawing(site, platform):
    await site.begin()
    platform.stall("reply", release := asyncio.Event())
    replies = platform.count("reply")
    await platform.push(*await site.turn())
    await platform.until(lambda: platform.count("reply") > replies)
    await platform.push(*await site.turn())
    await site.answered()
    release.set()
    await site.settle()
    assert await site.shows() == [True]


async def test_an_edit_that_is_overtaken_does_not_leave_an_old_drawing(site, platform):
    await site.begin("odds-evens length=60 timer=30")
    await site.wait(29)
    edits = platform.count("edit")
    platform.stall("edit", release := asyncio.Event())
    timing_out = asyncio.create_task(site.wait(2))
    await platform.until(lambda: platform.count("edit") > edits)
    await platform.push(*await site.turn())
    await site.answered()
    release.set()
    await timing_out
    assert await site.shows() == [True]


@pytest.mark.parametrize("status", [429, 500])
async def test_a_platform_in_trouble_only_delays_the_board(site, platform, status):
    await site.begin()
    before = await moves(site)
    platform.expire_replies()
    platform.spoil("edit", status, times=5)
    await site.move()
    assert (await moves(site), await site.shows()) == (before + 1, [False])
    await site.wait(120)
    assert await site.shows() == [True]
    assert [posted.due for posted in await site.all(BoardMessage)] == [None]


@on_slack
@pytest.mark.parametrize("status", [429, 500])
async def test_a_board_or_reminder_that_cannot_be_posted_is_posted_later_and_once(site, platform, status):
    platform.spoil("post", status, times=3)
    assert "Only you can see this" in (await site.say("ana", "/play odds-evens")).shown[0].text
    await site.wait(30)
    assert await site.shows() == [True]
    await site.say("ben", "/table join")
    await site.say("ana", "/table start")
    platform.spoil("post", status)
    await site.wait(89)
    assert sum("nearly up" in message.text for message in platform.public()) == 1
    assert await site.all(Notice) == []


@on_discord
async def test_a_post_whose_answer_is_lost_is_not_doubled(site, platform):
    await site.begin()
    platform.delete((turn := await site.turn())[1])
    platform.fail("POST /channels/*/messages", drop=True, after=True)
    await site.do(platform.push(*turn))
    await site.wait(60)
    assert await site.shows() == [True]


async def test_a_call_that_is_never_answered_times_out_and_is_made_again(platform, tmp_path, monkeypatch):
    monkeypatch.setattr(calls, "ANSWER_SECONDS", 0.5)
    monkeypatch.setattr("tests.faults.on_slack.Timing", partial(Timing, timeout=0.5))
    async with Site(platform, str(tmp_path / "recess.db")) as site:
        await site.add_bot()
        await site.begin()
        platform.expire_replies()
        platform.spoil("edit", 500)
        await site.move()
        platform.stall("edit", asyncio.Event())
        await site.wait(120)
        assert await site.shows() == [True]


async def test_play_goes_on_after_the_socket_is_dropped(site, platform):
    await site.begin()
    await platform.cut_sockets()
    await platform.connected()
    await eventually(lambda: site.bots[0].chats[0].connected)
    before = await moves(site)
    await site.move()
    assert (await moves(site), await site.shows()) == (before + 1, [True])


async def test_a_move_whose_reply_has_expired_is_kept_and_drawn(site, platform):
    await site.begin()
    before = await moves(site)
    platform.expire_replies()
    await site.move()
    assert (await moves(site), await site.shows()) == (before + 1, [True])


@pytest.mark.parametrize("fault", ["expired", 400])
async def test_a_private_reply_that_fails_is_never_made_public(site, platform, fault):
    await site.begin("robots timer=0")
    (board,) = platform.public()
    shown, edits = board.text, platform.count("edit")
    hand = next(key for key in platform.buttons(board) if key.startswith("hand"))
    platform.expire_replies() if fault == "expired" else platform.spoil("reply", fault, times=100)
    await site.say("ana", "/hand")
    await site.do(platform.push("ben", board, hand))
    await site.wait(60)
    assert ([message.text for message in platform.public()], platform.count("edit")) == ([shown], edits)


async def test_a_deleted_board_is_posted_again(site, platform):
    await site.begin()
    platform.delete((turn := await site.turn())[1])
    await site.do(platform.push(*turn))
    assert await site.shows() == [True]


async def test_an_old_board_that_is_slow_to_go_does_not_hold_up_the_new_one(site, platform):
    await site.begin()
    platform.stall("retire", release := asyncio.Event())
    await platform.say("ana", "/board")
    await site.answered()
    platform.expire_replies()
    platform.spoil("edit", 500)
    await platform.push(*await site.turn())

    async def new_board_is_current():
        await site.bots[0].scheduler.sweep()
        site.clock.at += 1
        return await site.shows() == [False, True]

    await eventually(new_board_is_current)
    release.set()
    await site.settle()
    assert await site.shows() == [True]


async def test_a_deleted_channel_closes_its_table_and_its_class(site, platform):
    await site.say("teacher", "/class open odds-evens")
    for pupil in ("ana", "ben"):
        await site.say(pupil, "/class join")
    await site.say("teacher", "/class start")
    platform.remove_channel()
    await site.wait(200)
    assert [each.status for each in (*await site.all(Table), *await site.all(Lesson))] == ["over", "over"]
    assert await site.all(BoardMessage) == await site.all(Notice) == []


@on_discord
async def test_an_archived_thread_is_opened_again_by_a_new_board(site, platform):
    table = await table_in_a_thread(site)
    (thread,) = platform.general.threads
    thread.archived = True
    await site.say("ana", "/roll odds")
    assert (thread.archived, await site.shows(table)) == (False, [True])


async def test_a_permission_lost_mid_game_is_named_and_the_board_recovers_with_it(site, platform):
    table = await table_in_a_thread(site)
    platform.forbid()
    await site.say("ana", "/roll odds")
    assert await site.shows(table) == [False]
    told = (await site.say("ana", "/board")).shown[0]
    assert told.to.name == "ana"
    assert re.search("I need permission in this channel|Type /invite @Recess", told.text)
    platform.mend()
    await site.wait(30)
    assert await site.shows(table) == [True]
    assert not any(posted.problem for posted in await site.all(BoardMessage))


@on_slack
async def test_a_bot_token_that_expires_mid_game_loses_no_move(site, platform):
    await site.begin()
    before, token, platform.bot_token = await moves(site), platform.bot_token, "xoxb-another"
    typed = await site.say((await site.turn())[0], "/roll odds")
    assert "no longer accepts my token" in typed.shown[0].text
    platform.bot_token = token
    await site.wait(30)
    assert (await moves(site), await site.shows()) == (before + 1, [True])


async def test_a_board_posted_as_the_database_fails_is_not_posted_again(site, platform, monkeypatch):
    store = site.bots[0].database.store
    commit = store.commit

    async def only_requests(change):
        if not change.delivery:
            raise Unavailable("full")
        await commit(change)

    with monkeypatch.context() as outage:
        outage.setattr(store, "commit", only_requests)
        await site.say("ana", "/play odds-evens")
    await site.wait(60)
    assert await site.shows() == [True]


async def test_a_board_posted_just_before_a_crash_is_known_again_by_a_press(site, platform):
    await site.bots[0].jobs.close()
    await site.say("ana", "/play odds-evens")
    await site.restart()
    (lobby,) = platform.public()
    await site.do(platform.push("ben", lobby, next(iter(platform.buttons(lobby)))))
    await site.wait(60)
    assert (platform.public(), "ben" in lobby.text) == ([lobby], True)
