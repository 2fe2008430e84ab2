"""Nobody can spend another's share of Slack's limits."""

import asyncio
import time
from dataclasses import replace

import pytest

from adapters.chat import ChatError, MessageGone, Reply
from adapters.slack import Timing, presses, sharing
from engine.screen import say
from tests.adapters.slack.scripted import BOARD, Rig, drawing
from tests.fakes.slack_class import start_chat, stop_chat

pytestmark = pytest.mark.virtual_time


async def seconds_for(work):
    began = time.monotonic()
    await work
    return time.monotonic() - began


def edit(rig, board, text="Edited", urgent=True):
    place = replace(rig.place, channel=board.channel.id)
    return asyncio.create_task(rig.chat.edit(place, board.ts, drawing(say(text)), urgent))


async def test_thirty_rolls_do_not_hold_up_a_board_and_each_is_answered(timed):
    timed.bot.reply = Reply(say("Rolled"), "channel")
    await asyncio.gather(*(timed.slack.command("pest", "/roll") for _ in range(30)))
    await timed.next_served()
    assert await seconds_for(timed.board()) < 1.5
    for _ in range(29):
        await timed.next_served()
    answers = [*timed.slack.messages(), *timed.slack.messages(to="pest")]
    assert sum(message.text.startswith("Rolled") for message in answers) == 30
    assert timed.slack.limited == []


async def test_a_flood_leaves_room_for_another_pupils_roll(timed):
    timed.bot.reply = lambda request: Reply(say(request.user.name), "channel")
    await asyncio.gather(*(timed.slack.command("pest", "/roll") for _ in range(30)))
    await timed.slack.command("ana", "/roll")
    await timed.slack.until(lambda: any(message.text == "ana" for message in timed.slack.messages()), 3)


async def test_a_board_goes_before_reminders(timed):
    ping = [timed.slack.person("ana").id]
    reminders = [asyncio.create_task(timed.chat.post(timed.place, BOARD, ping=ping)) for _ in range(10)]
    await asyncio.sleep(0)
    assert await seconds_for(timed.board()) < 1.5
    await asyncio.gather(*reminders)


async def test_a_refused_post_is_not_charged(timed):
    timed.slack.latency = 0
    timed.slack.fail("chat.postMessage", "restricted_action", times=10)
    began = time.monotonic()
    for _ in range(10):
        with pytest.raises(ChatError):
            await timed.board()
    await timed.board()
    assert time.monotonic() - began < 0.1


async def test_a_busy_channel_takes_turns_with_a_quiet_one(timed):
    busy = await timed.board()
    art = replace(timed.place, channel=timed.slack.channel("art").id)
    quiet = timed.slack.by_id[await timed.chat.post(art, BOARD)]
    backlog = [edit(timed, busy) for _ in range(40)]
    await asyncio.sleep(1)
    assert await seconds_for(edit(timed, quiet, urgent=False)) < 2 * Timing().edits.gap
    await asyncio.gather(*backlog)


async def test_a_routine_edit_is_not_put_off_for_ever(timed):
    board = await timed.board()
    backlog = [edit(timed, board) for _ in range(60)]
    await asyncio.sleep(1)
    assert 5 < await seconds_for(edit(timed, board, urgent=False)) < 25
    await asyncio.gather(*backlog)


async def test_two_processes_share_the_edits_until_one_stops(timed):
    board = await timed.board()
    other = Rig(timed.slack, None)
    other.bot.notes = timed.bot.notes  # as they would share a database
    running = await start_chat(other.chat, other.bot)

    async def keep_editing(rig, edits):
        for _ in range(edits):
            await edit(rig, board)

    await asyncio.gather(keep_editing(timed, 60), keep_editing(other, 60))
    assert timed.slack.limited == []
    await stop_chat(running)
    await asyncio.sleep(sharing.NOTE_SECONDS)
    assert await seconds_for(keep_editing(timed, 40)) < 60
    assert len(await timed.bot.recall(timed.place.space)) == 1


async def pressed_board(rig):
    board = await rig.board()
    await rig.do(rig.slack.press("ana", board, "roll:1"), Reply(say("Your hand")))
    rig.slack.calls.clear()
    return board


async def test_a_press_pays_for_four_more_redraws(timed):
    board = await pressed_board(timed)
    for number in range(5):
        await edit(timed, board, f"Move {number}")
        assert board.text == f"Move {number}"
    assert timed.slack.calls == ["response_url"] * 4 + ["chat.update"]


async def test_an_old_press_is_not_used(timed):
    board = await pressed_board(timed)
    await asyncio.sleep(presses.LASTS)
    await edit(timed, board)
    assert timed.slack.calls == ["chat.update"]


async def test_a_press_on_a_private_message_never_redraws_a_board(timed):
    board = await timed.board()
    await timed.do(timed.slack.command("ana", "/hand"), Reply(BOARD))
    [hand] = timed.slack.messages(to="ana")
    await timed.do(timed.slack.press("ana", hand, "roll:1"), Reply(say("Played"), "pressed"))
    await edit(timed, board)
    assert (board.text, hand.text) == ("Edited", "Played")


async def test_a_board_that_is_waiting_for_the_budget_goes_by_a_new_press(timed):
    board, other = await timed.board(), await timed.board()
    backlog = [edit(timed, other) for _ in range(20)]
    waiting = edit(timed, board)
    await timed.do(timed.slack.press("ana", board, "roll:1"), Reply(say("Your hand")))
    assert await seconds_for(waiting) < 0.5
    await asyncio.gather(*backlog)


async def test_a_deleted_board_is_noticed_despite_its_presses(timed):
    board = await pressed_board(timed)
    board.deleted = True
    with pytest.raises(MessageGone):
        await edit(timed, board)


async def test_a_429_from_a_response_url_only_delays_the_board(timed):
    board = await pressed_board(timed)
    timed.slack.fail("response_url", 429)
    for text in ("First", "Second"):
        await edit(timed, board, text)
        assert board.text == text
    assert timed.slack.calls == ["response_url", "chat.update", "chat.update"]


async def test_a_press_whose_board_must_wait_is_answered_privately(timed):
    board = await timed.board()
    timed.slack.fail("response_url", 429)
    await timed.do(timed.slack.press("ana", board, "roll:1"), Reply(say("Ben to roll"), "pressed"))
    assert timed.slack.messages(to="ana")[0].text == "Ben to roll\nOnly you can see this. Slack is busy."


async def test_an_old_board_is_removed_after_a_429(timed):
    board = await timed.board()
    timed.slack.fail("chat.delete", 429, retry_after=20)
    assert await seconds_for(timed.chat.retire(timed.place, board.ts)) >= 20
    assert timed.slack.messages() == []
