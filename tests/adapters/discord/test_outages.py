"""Each shard's downtime is noticed, ended and refunded by itself."""

import asyncio
import time
from contextlib import AsyncExitStack

import pytest

from adapters.storage.sqlite import SqliteStore
from bot.scheduler.uptime import BEAT_SECONDS
from tests.fakes.slack_class import start_chat, stop_chat
from tests.faults.test_downtime import TIMER, Running

pytestmark = pytest.mark.virtual_time
every_kind = pytest.mark.parametrize("how", [{}, {"silently": True}, {"errors": True}], ids=str)


async def seconds_until(chat, connection, *, up):
    began = time.monotonic()
    async with asyncio.timeout(60):
        while await chat.is_up(connection) != up:  # noqa: ASYNC110
            await asyncio.sleep(0.25)
    return time.monotonic() - began


@every_kind
@pytest.mark.parametrize("only", [None, "rest", "gateway"])
@pytest.mark.parametrize("seconds", [20, 900])
async def test_an_outage_is_noticed_and_so_is_its_end(chat, discord, ana, how, only, seconds):
    (connection,) = chat.connections
    await seconds_until(chat, connection, up=True)
    discord.go_down(only=only, **how)
    assert await seconds_until(chat, connection, up=False) <= 7
    await asyncio.sleep(seconds)
    assert not await chat.is_up(connection)
    discord.come_back()
    assert await seconds_until(chat, connection, up=True) <= 15
    assert await (await discord.type(ana, "/roll")).reply()
    assert discord.gateway.logins <= 2


@pytest.mark.parametrize("gap", [0.05, 7])
async def test_a_shard_stays_up_on_one_socket_however_often_it_is_checked(chat, discord, gap):
    await seconds_until(chat, "discord:0", up=True)
    for _ in range(150):
        await asyncio.sleep(gap)
        assert all(await asyncio.gather(*(chat.is_up("discord:0") for _ in range(5))))
    assert (discord.gateway.logins, discord.gateway.resumes) == (1, 0)


@pytest.mark.parametrize("silently", [False, True])
@pytest.mark.parametrize("spare", [0.3, 1, 4, 30])
async def test_a_dead_shard_stops_its_own_clocks_and_no_others(discord, new_chat, tmp_path, silently, spare):
    school, club = discord.guild, discord.add_guild("Club", shard=1)
    chat = new_chat(shard_count=2)
    async with AsyncExitStack() as stack:
        store = await SqliteStore.open(tmp_path / "recess.db")
        stack.push_async_callback(store.close)
        running = Running(store, chat)
        stack.push_async_callback(stop_chat, await start_chat(chat, running.bot))
        await stack.enter_async_context(running)
        await asyncio.sleep(10)
        game = f"/play odds-evens length=60 timer={TIMER}"
        for guild in (school, club):
            for who, text in (("ana", game), ("ben", "/table join"), ("ana", "/table start")):
                await (await discord.type(discord.person(who), text, guild.channels[0])).reply()

        await asyncio.sleep(TIMER - spare)
        discord.go_down(shard=1, silently=silently)
        await asyncio.sleep(120)
        assert await running.left(school.space) is None
        discord.come_back()
        await seconds_until(chat, chat.connection_of(club.space), up=True)
        left = await running.left(club.space)
        assert left is not None
        assert spare - 0.2 <= left <= spare + BEAT_SECONDS + 1
        await asyncio.sleep(left + 15)
        assert await running.left(club.space) is None
