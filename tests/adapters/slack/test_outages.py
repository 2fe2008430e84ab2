"""The adapter knows when Slack is down, comes back with it, and still sends what it owed."""

import asyncio
import time
from contextlib import suppress

import pytest

from adapters.chat import Connections, Reply, TryLater
from adapters.slack import SlackChat, retries
from engine.screen import say
from tests.adapters.slack.scripted import BOARD

pytestmark = pytest.mark.virtual_time
HOWS = ("cut", "silent", "errors")


async def seconds_until(rig, *, up):
    """Ask every two seconds, as the bot does."""
    began = time.monotonic()
    while await rig.chat.is_up("slack") != up and time.monotonic() - began < 60:  # noqa: ASYNC110
        await asyncio.sleep(2)
    return time.monotonic() - began


async def test_it_has_one_connection_which_is_down_until_it_runs():
    chat = SlackChat("xoxb-unused", "xapp-unused")
    assert isinstance(chat, Connections)
    assert (chat.connections, chat.connection_of("slack:T1")) == (("slack",), "slack")
    assert not await chat.is_up("slack")


async def test_asking_is_cheap(timed):
    timed.slack.calls.clear()
    for _ in range(30):
        assert await timed.chat.is_up("slack")
        await asyncio.sleep(2)
    assert set(timed.slack.calls) == {"auth.test"}
    assert len(timed.slack.calls) <= 15
    assert timed.slack.sockets.opened == 1


@pytest.mark.parametrize("how", HOWS)
@pytest.mark.parametrize("only", [None, "web", "sockets"])
async def test_an_outage_is_noticed_and_so_is_its_end(timed, how, only):
    assert await timed.chat.is_up("slack")
    timed.slack.go_down(how, only=only)
    assert await seconds_until(timed, up=False) < 7
    ends = time.monotonic() + 120
    while time.monotonic() < ends:
        assert not await timed.chat.is_up("slack")
        await asyncio.sleep(2)
    timed.slack.come_back()
    assert await seconds_until(timed, up=True) < 13
    assert (await timed.do(timed.slack.command("ana", "/roll"))).error is None
    assert timed.slack.limited == []


async def test_a_socket_that_dies_silently_is_replaced_within_seconds(timed):
    timed.slack.sockets.silence()
    assert await seconds_until(timed, up=False) + await seconds_until(timed, up=True) < 10


async def test_the_old_socket_keeps_slack_up_while_a_new_one_is_refused(timed):
    timed.slack.fail("socket", 503, times=100)
    await timed.slack.sockets.give_notice()
    await asyncio.sleep(30)
    assert await timed.chat.is_up("slack")


async def test_slack_is_down_while_it_fails_real_work_though_it_passes_the_probe(timed):
    timed.slack.fail("chat.postMessage", 500, times=3)
    for _ in range(3):
        with suppress(TryLater):
            await timed.board()
    assert not await timed.chat.is_up("slack")
    assert await seconds_until(timed, up=True) < 5


async def test_a_rate_limit_is_not_an_outage(timed):
    await asyncio.sleep(10)
    timed.slack.fail("auth.test", 429)
    assert await timed.chat.is_up("slack")


async def ask_as_slack_goes_down(rig, how, reply):
    rig.bot.reply = reply
    rig.bot.ready.clear()
    await rig.slack.command("ana", "/roll")
    rig.slack.go_down(how)
    rig.bot.ready.set()


@pytest.mark.parametrize("how", HOWS)
@pytest.mark.parametrize("to", ["caller", "channel"])
async def test_a_reply_that_an_outage_caught_arrives_after_it_and_once(timed, how, to):
    await ask_as_slack_goes_down(timed, how, Reply(BOARD, to))
    await asyncio.sleep(120)
    timed.slack.come_back()
    await timed.slack.until(lambda: timed.slack.messages(to="ana"), 5)
    await asyncio.sleep(60)
    assert [message.text.splitlines()[0] for message in timed.slack.messages(to="ana")] == ["Ana to roll"]
    assert timed.slack.messages() == []


async def test_replies_that_were_held_up_keep_their_order(timed):
    timed.bot.reply = lambda request: Reply(say(request.text))
    timed.slack.go_down("errors", only="web")
    typed = [f"/answer {number}" for number in range(3)]
    for text in typed:
        await timed.do(timed.slack.command("ana", text))
    timed.slack.come_back()
    await asyncio.sleep(10)
    assert [message.text for message in timed.slack.messages(to="ana")] == typed


async def test_a_reply_is_given_up_after_half_an_hour(timed, caplog):
    await ask_as_slack_goes_down(timed, "silent", Reply(BOARD))
    await asyncio.sleep(retries.KEPT_SECONDS + 60)
    timed.slack.come_back()
    await asyncio.sleep(30)
    assert timed.slack.messages(to="ana") == []
    assert "Giving up on a private reply" in caplog.text
