"""Work that is left out because it is not needed, and is still done when it is."""

import asyncio

import pytest

from bot.delivery.models import BOARD_MESSAGE, BoardMessage
from bot.delivery.postings import digest
from bot.delivery.subjects import draw_board
from bot.tables import changes
from engine.table import board

pytestmark = pytest.mark.parametrize("platform", ["discord"], indirect=True)


def counting(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args, **kwargs: calls.append(args) or real(*args, **kwargs))
    return calls


async def is_written_down(site):
    (posted,) = await site.all(BoardMessage)
    drawing = await site.read(lambda uow: draw_board(uow, posted))
    return posted.digest == digest(drawing.screen)


async def test_a_pressed_move_is_one_drawing_and_one_commit(site, platform, monkeypatch):
    await site.begin()
    turn = await site.turn()
    drawings = counting(monkeypatch, board, "board")
    commits = counting(monkeypatch, site.bots[0].database.store, "commit")
    await site.do(platform.push(*turn))
    assert (len(drawings), len(commits)) == (1, 1)


async def test_what_a_board_shows_is_written_down_once_for_several_moves(site, platform, monkeypatch):
    await site.begin()
    for _ in range(3):
        await site.move()
    commits = counting(monkeypatch, site.bots[0].database.store, "commit")
    edits = counting(monkeypatch, site.bots[0].chats[0], "edit")
    searches = counting(monkeypatch, site.bots[0].chats[0], "recent_posts")
    await site.wait(60)
    assert (len(commits), edits, searches) == (1, [], [])
    assert await is_written_down(site)


async def test_stopping_writes_down_what_each_board_shows(site):
    await site.begin()
    await site.move()
    assert not await is_written_down(site)
    await site.bots[0].stop_taking_requests()
    await site.bots[0].drained()
    assert await is_written_down(site)


@pytest.mark.parametrize(("crashes", "sweeps"), [(False, False), (True, True), (True, False)])
async def test_a_board_that_changes_back_to_what_was_last_written_down_is_redrawn(site, crashes, sweeps):
    await site.begin()
    (message,) = site.boards(await site.table())
    await site.say("teacher", "/recess settings style=text")
    await site.wait(60)
    await site.say("teacher", "/recess settings style=emoji")
    assert "👉" in message.text
    assert not await is_written_down(site)
    if crashes:
        await site.restart()
    if sweeps:
        await site.bots[0].scheduler.sweep()
    await site.say("teacher", "/recess settings style=text")
    assert "👉" not in message.text


async def test_a_change_that_does_not_show_costs_no_edit(site, monkeypatch):
    await site.begin()
    await site.move()
    edits = counting(monkeypatch, site.bots[0].chats[0], "edit")
    await site.say("teacher", "/recess settings style=emoji")
    assert edits == []


async def test_a_change_that_does_not_show_is_one_commit(site, monkeypatch):
    await site.begin()
    await site.wait(15)  # so that only the store knows what the board shows
    commits = counting(monkeypatch, site.bots[0].database.store, "commit")
    await site.say("teacher", "/recess settings style=emoji")
    assert len(commits) == 1
    await site.wait(15)
    assert await is_written_down(site)


async def test_a_typed_moves_new_board_is_drawn_once_and_replaces_the_old(site, platform, monkeypatch):
    await site.begin()
    who, *_ = await site.turn()
    drawings = counting(monkeypatch, board, "board")
    await site.say(who, "/roll evens")
    assert len(drawings) == 1
    assert await site.shows() == [True]


async def test_a_typed_move_waits_for_the_disk_and_the_id_of_its_new_board_does_not(site, monkeypatch):
    await site.begin()
    who, *_ = await site.turn()
    commits = counting(monkeypatch, site.bots[0].database.store, "commit")
    await site.say(who, "/roll evens")
    (move,), (note,) = commits
    assert ("table" in [put.key.kind for put in move.puts], move.can_be_redone) == (True, False)
    assert ([put.key.kind for put in note.puts], note.can_be_redone) == ([BOARD_MESSAGE.name], True)


async def test_a_change_that_is_not_a_move_still_redraws_a_reply_that_it_overtook(site, platform):
    await site.begin()
    who, message, control = await site.turn()
    platform.stall("reply", release := asyncio.Event())
    replies = platform.count("reply")
    await platform.push(who, message, control)
    await platform.until(lambda: platform.count("reply") > replies)
    await platform.say("teacher", "/recess settings style=text")
    await site.answered()
    release.set()
    await site.settle()
    assert "👉" not in message.text


async def test_presses_at_once_at_one_table_each_run_the_rules_once(site, platform, monkeypatch):
    pupils = [f"pupil{number}" for number in range(6)]
    await site.begin("duel", pupils)
    table = await site.table()
    (message,) = site.boards(table)
    start = next(key for key in platform.buttons(message) if key.startswith("move:"))
    runs = counting(monkeypatch, changes, "change")
    await asyncio.gather(*(platform.push(pupil, message, start) for pupil in pupils))
    await site.settle(len(pupils))
    assert len(runs) == (await site.table()).moves - table.moves == len(pupils)
