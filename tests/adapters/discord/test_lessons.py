"""The whole bot on the loopback Discord, with its limits and latency: threads, forums, crashes and tokens."""

import asyncio
import time

import pytest

from adapters.discord.client import APPLICATION_NOTE
from bot.spaces.housekeeping import REMOVED_DAYS
from bot.spaces.service import space_of
from engine.words import DAY
from tests.bot.conftest import _no_unexpected_faults
from tests.bot.platforms import hosted
from tests.fakes import discord_rates
from tests.fakes.discord_rest import NONCE_SECONDS
from tests.fakes.discord_world import APPLICATION

__all__ = ["_no_unexpected_faults"]
pytestmark = pytest.mark.virtual_time


@pytest.fixture
async def host(tmp_path):
    async with hosted("discord", tmp_path, latency=0.15) as host:
        yield host


@pytest.fixture
def discord(host):
    return host.room.discord


async def open_class(host, pupils, **where):
    await host.type("teacher", "/class open odds-evens timer=0", **where)
    for number in range(pupils):
        await host.type(f"pupil{number}", "/class join", **where)


def boards_of(table, discord):
    public = [message for channel in discord.guild.channels for message in channel.public]
    return [message for message in public if any(table.id in control.id for control in message.controls)]


async def make_a_move(host, table):
    """Have everybody press the board's first button, and say whether the game moved on."""
    (board,) = boards_of(table, host.room.discord)
    control = board.controls[0]
    for name in [
        name for name in host.room.discord.people if name.startswith("pupil") and name in board.text
    ]:
        await host.press(name, board, control)
    return next(now for now in await host.tables() if now.id == table.id).moves > table.moves


async def test_a_class_of_32_has_its_eight_threads_at_once(host, discord):
    await open_class(host, 32)
    began = time.monotonic()
    await host.type("teacher", "/class start")
    threads = discord.general.threads
    assert [len(thread.public) for thread in threads] == [1] * 8
    assert max(thread.public[0].made for thread in threads) - began < 1.5
    assert discord.limited == []


async def test_when_the_threads_run_out_the_other_tables_play_in_the_channel(host, discord):
    await open_class(host, 32)
    for _ in range(47):
        discord.rates.spend(discord_rates.THREADS, discord.guild.id)
    began = time.monotonic()
    await host.type("teacher", "/class start")
    tables = await host.tables()
    boards = [board for table in tables for board in boards_of(table, discord)]
    assert (len(boards), sum(board.channel is discord.general for board in boards)) == (8, 5)
    assert max(board.made for board in boards) - began < 6
    assert [await make_a_move(host, table) for table in tables] == [True] * 8


async def test_a_pupil_who_floods_the_channel_does_not_hold_up_the_boards(host, discord):
    await open_class(host, 32)
    for _ in range(30):
        await discord.type(discord.person("pupil0"), "/roll")
    began = time.monotonic()
    await discord.type(discord.person("teacher"), "/class start")
    await discord.until(lambda: sum(len(thread.public) for thread in discord.general.threads) == 8)
    assert time.monotonic() - began < 1.5


@pytest.fixture
async def post(host, discord):
    """Make the channel a forum, and give a post in it."""
    await host.stop()
    discord.general.forum = True
    post = discord.add_channel(discord.guild, "Games", discord.general)
    await host.start()
    return post


async def test_in_a_forum_each_table_gets_a_post(host, discord, post):
    await open_class(host, 8, thread=post.id)
    await host.type("teacher", "/class start", thread=post.id)
    assert len(discord.general.threads) == 3
    assert [await make_a_move(host, table) for table in await host.tables()] == [True, True]


async def test_a_forum_that_requires_tags_says_what_to_change_and_is_not_asked_again(host, discord, post):
    discord.general.requires_tag = True
    await open_class(host, 8, thread=post.id)
    await host.type("teacher", "/class start", thread=post.id)
    await host.wait(120)
    assert sum("stop requiring tags" in message.text for message in post.public) == 1
    discord.calls.clear()
    await host.wait(3600)
    assert discord.calls == []


async def crash_when(host, condition):
    """Stop the bot while Discord's answer is on its way, and start it when Discord has forgotten its nonces."""
    await host.room.discord.until(condition)
    await host.stop()
    await asyncio.sleep(NONCE_SECONDS + 1)
    await host.start()
    await host.wait(NONCE_SECONDS)


async def test_a_thread_opened_just_before_a_crash_is_used(host, discord):
    await open_class(host, 4)
    await discord.type(discord.person("teacher"), "/class start")
    await crash_when(host, lambda: discord.general.threads)
    (thread,) = discord.general.threads
    (table,) = await host.tables()
    assert [board.channel for board in boards_of(table, discord)] == [thread]
    assert await make_a_move(host, table)


async def test_a_board_posted_just_before_a_crash_is_used(host, discord):
    await open_class(host, 4)
    await discord.type(discord.person("teacher"), "/class start")
    await crash_when(host, lambda: any(thread.public for thread in discord.general.threads))
    (table,) = await host.tables()
    assert len(boards_of(table, discord)) == 1
    assert await make_a_move(host, table)


async def test_a_reply_that_was_a_board_is_found_after_a_crash(host, discord):
    await discord.type(discord.person("ana"), "/play odds-evens")
    await crash_when(host, lambda: discord.general.public)
    (lobby,) = discord.general.public
    await host.type("ben", "/table join")
    (board,) = boards_of((await host.tables())[0], discord)
    assert "ben" in board.text
    assert board is lobby or lobby not in discord.general.public


async def test_without_the_history_a_spare_board_is_removed_when_it_is_pressed(host, discord):
    discord.guild.permissions &= ~(1 << 16)  # Read Message History
    await open_class(host, 4)
    await discord.type(discord.person("teacher"), "/class start")
    await crash_when(host, lambda: any(thread.public for thread in discord.general.threads))
    (table,) = await host.tables()
    spare, board = boards_of(table, discord)
    for name in ("pupil0", "pupil1", "pupil2", "pupil3"):
        if spare in spare.channel.public:
            await host.press(name, spare, spare.controls[0])
    assert boards_of(table, discord) == [board]


@pytest.mark.parametrize(
    ("last_seen_by", "erased"),
    [(APPLICATION, True), (APPLICATION + 1, False), ("", False)],
    ids=["this application", "another application", "an application that left no note"],
)
async def test_a_server_is_erased_only_if_this_very_application_has_left_it(
    host, discord, last_seen_by, erased
):
    await host.type("ana", "/play odds-evens")
    assert (await host.bot.recall(host.space))[APPLICATION_NOTE] == str(APPLICATION)
    await host.bot.remember(host.space, APPLICATION_NOTE, str(last_seen_by))
    await host.stop()
    del discord.guilds[discord.guild.id]
    await host.start()
    await asyncio.sleep(1)
    assert ((await host.read(space_of)).removed is not None) == erased
    await host.wait((REMOVED_DAYS + 2) * DAY)
    assert (host.space not in await host.bot.known_spaces()) == erased
