import asyncio

import pytest

from adapters.chat import ChannelGone, ChatError, MessageGone, NotAllowed, TryLater
from adapters.discord import calls
from engine.screen import say
from tests.adapters.discord.scripted import BOARD, place_of

pytestmark = pytest.mark.virtual_time


@pytest.fixture
def general(discord):
    return place_of(discord.general)


def drawing(*texts):
    screens = map(say, texts)

    async def draw():
        return next(screens)

    return draw


async def test_a_message_is_posted_redrawn_and_retired(chat, discord, general):
    message = await chat.post(general, BOARD)
    await chat.edit(general, message, drawing("Ben to roll"), urgent=True)
    assert [(str(each.id), each.text, each.controls) for each in discord.general.public] == [
        (message, "Ben to roll", ())
    ]
    await chat.retire(general, message)
    assert (discord.general.public, len(discord.calls)) == ([], 3)
    await chat.retire(general, message)
    with pytest.raises(MessageGone):
        await chat.edit(general, message, drawing("Too late"), urgent=False)


async def test_a_nonce_makes_posting_again_harmless(chat, discord, general):
    discord.fail("POST /channels/*", drop=True, after=True)
    with pytest.raises(TryLater):
        await chat.post(general, BOARD, nonce="table-1")
    message = await chat.post(general, BOARD, nonce="table-1")
    assert [str(each.id) for each in discord.general.public] == [message]


async def test_a_post_that_meets_a_server_error_is_retried_and_appears_once(chat, discord, general):
    discord.fail("POST /channels/*", status=500, after=True)
    message = await chat.post(general, BOARD)
    assert [str(each.id) for each in discord.general.public] == [message]


async def test_a_board_is_drawn_anew_after_a_rate_limit(chat, discord, bot, general):
    message = await chat.post(general, BOARD)
    discord.fail("PATCH *", status=429)
    await chat.edit(general, message, drawing("old", "new"), urgent=False)
    assert discord.general.public[0].text == "new"
    assert bot.counts == [("discord", "rate limited", 0)]


async def test_a_long_rate_limit_says_how_long(chat, discord, general):
    message = await chat.post(general, BOARD)
    discord.fail("*", status=429, retry_after=120, times=2)
    for call in (chat.edit(general, message, drawing("x"), urgent=False), chat.post(general, BOARD)):
        with pytest.raises(TryLater) as raised:
            await call
        assert raised.value.seconds == 120


async def test_a_second_edit_is_drawn_only_when_the_first_is_done(chat, discord, general):
    message = await chat.post(general, BOARD)
    discord.fail("PATCH *", hold=(release := asyncio.Event()))

    async def add_to_what_is_shown():
        return say(discord.general.public[0].text + " second")

    edits = asyncio.gather(
        chat.edit(general, message, drawing("first"), urgent=False),
        chat.edit(general, message, add_to_what_is_shown, urgent=False),
    )
    await discord.until(lambda: discord.calls[-1].startswith("PATCH"))
    release.set()
    await edits
    assert discord.general.public[0].text == "first second"


async def test_each_of_discords_errors_says_what_to_do(chat, discord, general):
    message = await chat.post(general, BOARD)
    for how, kind, words in [
        ({"status": 404, "code": 10003}, ChannelGone, "deleted"),
        ({"status": 404, "code": 10008}, MessageGone, "deleted"),
        ({"code": 30046}, MessageGone, "too old"),
        ({"status": 429, "code": 30046}, MessageGone, "too old"),
        ({"code": 50083}, MessageGone, "opens it again"),
        ({"status": 403, "code": 160005}, NotAllowed, "teacher to unlock"),
        ({"status": 403, "code": 50013}, NotAllowed, "Edit Channel"),
        ({"status": 500}, TryLater, "Try again"),
        ({"status": 503}, TryLater, "Try again"),
        ({"drop": True}, TryLater, "Try again"),
        ({"status": 403, "code": 50005}, MessageGone, "another bot"),
        ({"code": 200000}, NotAllowed, "AutoMod"),
        ({"code": 50035}, ChatError, "error 50035"),
    ]:
        await asyncio.sleep(5)  # clear of the real limit on edits
        discord.fail("PATCH *", **how)
        with pytest.raises(kind, match=words):
            await chat.edit(general, message, drawing("x"), urgent=False)


async def test_a_call_that_is_never_answered_gives_up(chat, discord, general, monkeypatch):
    monkeypatch.setattr(calls, "ANSWER_SECONDS", 0.01)
    discord.fail("POST *", hold=asyncio.Event())
    with pytest.raises(TryLater):
        await chat.post(general, BOARD)


async def test_only_the_missing_permission_is_named(connect, discord, general):
    discord.guild.permissions &= ~(1 << 35)
    chat = await connect()
    discord.fail("POST *", status=403, code=50013)
    with pytest.raises(NotAllowed, match=r"channel: Create Public Threads\. "):
        await chat.open_thread(general, "Table 1")


async def test_an_archived_thread_is_opened_by_posting_the_board_again(chat, discord, general):
    await chat.open_thread(general, "Table 1")
    (thread,) = discord.general.threads
    message = await chat.post(place_of(thread), BOARD)
    thread.archived = True
    with pytest.raises(MessageGone):
        await chat.edit(place_of(thread), message, drawing("x"), urgent=False)
    await chat.post(place_of(thread), BOARD)
    assert not thread.archived
    discord.delete_channel(thread)
    with pytest.raises(ChannelGone):
        await chat.post(place_of(thread), BOARD)


async def test_nothing_is_posted_before_logging_in(new_chat, general):
    with pytest.raises(TryLater):
        await new_chat().post(general, BOARD)
