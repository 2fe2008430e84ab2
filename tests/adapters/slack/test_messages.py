import asyncio
from dataclasses import replace

import pytest

from adapters.chat import ChannelGone, ChatError, MessageGone, NotAllowed, Reply, TryLater
from adapters.slack.budget import Budget, ChannelBudgets
from adapters.slack.timing import Rate, Timing
from engine.screen import Button, say
from tests.adapters.slack.scripted import BOARD, drawing, running


def edit(rig, board, text, urgent=False):
    return asyncio.create_task(rig.chat.edit(rig.place, board.ts, drawing(say(text)), urgent))


async def use_up_edits(rig, board):
    await asyncio.gather(*(edit(rig, board, "early") for _ in range(Timing().edits.burst)))


async def test_a_message_is_posted_edited_and_retired(rig):
    board = await rig.board()
    await edit(rig, board, "Ben to roll")
    assert (board.text, board.controls) == ("Ben to roll", [])
    for _ in range(2):
        await rig.chat.retire(rig.place, board.ts)
    assert rig.slack.messages() == []
    with pytest.raises(MessageGone):
        await edit(rig, board, "Too late")


async def test_a_thread_opened_from_a_thread_starts_in_the_channel(rig):
    first = await rig.chat.open_thread(rig.place, "Table 1")
    second = rig.slack.by_id[await rig.chat.open_thread(replace(rig.place, thread=first), "Table *2*")]
    assert (second.thread, second.text.splitlines()[0]) == (None, "Table *2*")


async def test_only_those_asked_for_are_pinged(rig):
    ana, ben = rig.slack.person("ana").id, rig.slack.person("ben").id
    ts = await rig.chat.post(rig.place, say(f"Your turn, <!channel> <@{ben}> @everyone"), ping=[ana])
    assert rig.slack.by_id[ts].pings == [ana]


@pytest.mark.parametrize(
    ("fault", "kind", "words"),
    [
        ("edit_window_closed", MessageGone, "no longer"),
        ("channel_not_found", ChannelGone, "/invite"),
        ("is_archived", ChannelGone, "archived"),
        ("thread_not_found", ChannelGone, "thread"),
        ("not_in_channel", NotAllowed, "/invite"),
        ("restricted_action_read_only_channel", NotAllowed, "posting permissions"),
        ("token_revoked", NotAllowed, "recess doctor"),
        ("is_inactive", ChannelGone, "archived"),
        ("block_mismatch", MessageGone, "no longer"),
        ("rate_limited", TryLater, "busy"),
        ("message_limit_exceeded", TryLater, "busy"),
        ("update_failed", TryLater, "Try again"),
        ("internal_error", TryLater, "Try again"),
        (503, TryLater, "Try again"),
        (403, TryLater, "Try again"),
        ("something_new", ChatError, "something_new"),
    ],
)
async def test_a_failure_has_its_kind_and_advice(rig, fault, kind, words):
    board = await rig.board()
    rig.slack.fail("chat.update", fault)
    with pytest.raises(ChatError, match=words) as caught:
        await edit(rig, board, "Ben to roll")
    assert next(k for k in type(caught.value).__mro__ if k.__module__ == "adapters.chat") is kind


async def test_a_call_that_hangs_is_given_up():
    async with running(timeout=0.3) as rig:
        rig.slack.hold("chat.postMessage")
        with pytest.raises(TryLater):
            await rig.board()


async def test_a_flood_of_edits_keeps_within_the_workspaces_limit(rig):
    board = await rig.board()
    for number in range(100):
        task = edit(rig, board, f"Move {number}")
        if number >= Timing().edits.burst:
            await rig.time.skip()
        await task
    assert (board.text, rig.slack.limited) == ("Move 99", [])
    assert rig.time.now() < 130


async def test_an_urgent_edit_goes_first_and_each_is_drawn_after_its_wait(rig):
    board = await rig.board()
    await use_up_edits(rig, board)

    async def draw():
        return say(f"Drawn at {rig.time.now():.1f}")

    routine = asyncio.create_task(rig.chat.edit(rig.place, board.ts, draw, False))
    urgent = edit(rig, board, "Ben to roll", urgent=True)
    await rig.time.skip()
    await urgent
    assert (board.text, routine.done()) == ("Ben to roll", False)
    await rig.time.skip()
    await routine
    assert board.text == f"Drawn at {2 * Timing().edits.gap:.1f}"


async def test_a_429_holds_back_every_edit_for_as_long_as_slack_asks(rig):
    board = await rig.board()
    rig.slack.fail("chat.update", 429, retry_after=20)
    with pytest.raises(TryLater) as caught:
        await edit(rig, board, "Refused")
    assert (caught.value.seconds, rig.bot.counts) == (20, [("slack", "rate limited")])
    later = edit(rig, board, "Ben to roll", urgent=True)
    await rig.time.skip()
    await later
    assert rig.time.now() == pytest.approx(20)


async def test_posts_wait_their_turn_in_their_own_channel_only(rig):
    for _ in range(Timing().posts.burst):
        await rig.board()
    for _ in range(10):
        waiting = asyncio.create_task(rig.board())
        await rig.time.someone_sleeps()
        await rig.chat.post(replace(rig.place, channel=rig.slack.channel("art").id), BOARD)
        await rig.time.skip()
        await waiting
    assert (rig.time.now(), rig.slack.limited) == (pytest.approx(10.5), [])


async def test_no_private_reply_or_pressed_board_waits_on_a_budget(rig):
    board, unpressed = await rig.board(), await rig.board()
    await use_up_edits(rig, board)
    waiting = [edit(rig, unpressed, "Later"), asyncio.create_task(rig.board())]
    for to in ("caller", "pressed"):
        assert (await rig.do(rig.slack.press("ana", board, "roll:1"), Reply(say("Now"), to))).error is None
    assert [task.cancel() for task in waiting] == [True, True]


async def test_a_caller_that_gives_up_costs_no_turn(time):
    budget = Budget(Rate(burst=1, gap=10), Timing(time.now, time.sleep))
    await budget.take()
    quitter, stayer = asyncio.create_task(budget.take()), asyncio.create_task(budget.take())
    await time.someone_sleeps()
    quitter.cancel()
    await time.skip()
    await asyncio.wait_for(stayer, 10)
    assert time.now() == pytest.approx(10)


async def test_a_quiet_channels_budget_is_forgotten(time):
    budgets = ChannelBudgets(Rate(burst=1, gap=1), Timing(time.now, time.sleep))
    first = budgets["C1"]
    first.spend()
    budgets["C2"].spend()
    assert budgets["C1"] is first
    time.advance(1)
    budgets["C3"].spend()
    assert budgets["C1"] is not first


async def test_what_slack_says_about_a_refusal_is_logged(rig, caplog):
    with pytest.raises(ChatError, match="invalid_blocks"):
        await rig.chat.post(rig.place, say("Go", Button("same", "One"), Button("same", "Two")))
    assert "action_id is repeated" in caplog.text
    rig.slack.malformed.clear()
