"""The adapter keeps to the limits that Discord announces, and shares them fairly."""

import asyncio
import time

import pytest

from adapters.chat import NotAllowed
from engine.screen import say
from tests.adapters.discord.scripted import BOARD, place_of

pytestmark = pytest.mark.virtual_time
LATENCY = 0.15


@pytest.fixture
async def chat(chat, discord):
    discord.latency = LATENCY
    await asyncio.sleep(1)  # so that logging in no longer counts towards the global limit
    return chat


async def seconds_for(*calls):
    began = time.monotonic()
    await asyncio.gather(*calls)
    return time.monotonic() - began


async def test_eight_threads_open_at_once(chat, discord):
    opening = [chat.open_thread(place_of(discord.general), f"Table {number}") for number in range(8)]
    assert await seconds_for(*opening) < 3 * LATENCY
    assert (len(discord.general.threads), discord.limited) == (8, [])


async def test_the_last_thread_is_used_and_the_next_is_refused_without_waiting(chat, discord):
    place = place_of(discord.general)
    began = time.monotonic()
    outcomes = await asyncio.gather(
        *(chat.open_thread(place, "T") for _ in range(55)), return_exceptions=True
    )
    assert time.monotonic() - began < 3
    assert [type(outcome) for outcome in outcomes] == [str] * 50 + [NotAllowed] * 5
    assert discord.limited == []
    await asyncio.sleep(300)
    assert int(await chat.open_thread(place, "T")) == discord.general.threads[50].id


async def test_threads_that_another_channel_has_spent_are_learnt_of_from_one_refusal(chat, discord):
    await asyncio.gather(*(chat.open_thread(place_of(discord.general), "T") for _ in range(50)))
    maths = place_of(discord.add_channel(discord.guild, "maths"))
    for _ in range(3):
        with pytest.raises(NotAllowed, match="five minutes"):
            await chat.open_thread(maths, "T")
    assert len(discord.limited) == 1


async def test_a_flood_of_posts_and_edits_is_never_refused(chat, discord):
    place = place_of(discord.general)
    messages = await asyncio.gather(*(chat.post(place, BOARD) for _ in range(20)))

    async def draw():
        return say("Edited")

    assert await seconds_for(*(chat.edit(place, message, draw, False) for message in messages)) < 17
    assert [message.text for message in discord.general.public] == ["Edited"] * 20
    assert discord.limited == []


async def test_a_busy_server_does_not_hold_up_a_class_or_break_the_global_limit(chat, discord):
    busy = discord.add_guild("Busy")
    channels = [discord.add_channel(busy, str(number)) for number in range(100)]
    flood = asyncio.gather(*(chat.post(place_of(channel), BOARD) for channel in channels * 4))
    await asyncio.sleep(1)

    async def set_table(number):
        thread = await chat.open_thread(place_of(discord.general), f"Table {number}")
        await chat.post(place_of(discord.channels[int(thread)]), BOARD)

    assert await seconds_for(*map(set_table, range(8))) < 1.5
    assert not flood.done()
    assert (len(await flood), discord.limited) == (400, [])


async def test_a_pupils_late_replies_do_not_hold_up_a_board(connect, discord, bot, ana):
    """A slow command's public reply is a post, so it draws on the same bucket as the boards."""
    chat = await connect(defer_after=0.5)
    bot.ready.clear()
    for _ in range(30):
        await discord.type(ana, "/roll")
    await asyncio.sleep(1)
    bot.ready.set()
    await asyncio.sleep(1)
    assert await seconds_for(chat.post(place_of(discord.general), say("The board"))) < 5
    assert len(discord.general.public) <= 10
    await discord.until(lambda: len(discord.general.public) == 31, 40)
    assert discord.limited == []


async def test_boards_overtake_reminders_but_not_for_ever(chat, discord, ana):
    place = place_of(discord.general)
    await asyncio.gather(*(chat.post(place, BOARD) for _ in range(5)))
    reminder = asyncio.create_task(chat.post(place, say("Hurry"), ping=[str(ana.id)]))
    boards = []
    for _ in range(60):  # twice as many as Discord takes
        boards.append(asyncio.create_task(chat.post(place, BOARD)))
        await asyncio.sleep(0.5)
    assert reminder.done()
    assert int(boards[0].result()) < int(reminder.result())
    await asyncio.gather(*boards)


async def test_two_processes_share_the_global_limit(connect, discord):
    guilds = [discord.guild, discord.add_guild("Club", shard=1)]
    chats = [await connect(shard_count=2, shard_ids=[shard]) for shard in (0, 1)]
    await asyncio.sleep(1)
    posts = [
        chat.post(place_of(discord.add_channel(guild, str(number))), BOARD)
        for chat, guild in zip(chats, guilds, strict=True)
        for number in range(100)
    ]
    assert await seconds_for(*posts) < 5
    assert discord.limited == []
