import asyncio
from contextlib import AsyncExitStack, suppress

import pytest

from adapters.discord import DiscordChat
from tests.adapters.discord.scripted import ScriptedBot
from tests.fakes.discord_server import DiscordServer


@pytest.fixture
def bot():
    return ScriptedBot()


@pytest.fixture
async def discord():
    async with DiscordServer() as server:
        yield server


@pytest.fixture
def new_chat(discord):
    def make(token=discord.token, **settings):
        settings.setdefault("defer_after", 60)
        return DiscordChat(token, api_url=discord.api_url, gateway_url=discord.gateway_url, **settings)

    return make


@pytest.fixture
async def connect(discord, bot, new_chat):
    """Give a function that runs a chat until the test ends, and returns once it has seen its first server."""

    async def stop(task):
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    async def start(**settings):
        chat = new_chat(**settings)
        running = asyncio.create_task(chat.run(bot))
        stack.push_async_callback(stop, running)
        chat.first_seen = await asyncio.wait_for(bot.spaces.get(), 120)
        return chat

    async with AsyncExitStack() as stack:
        yield start


@pytest.fixture
async def chat(connect, discord):
    chat = await connect()
    discord.calls.clear()
    return chat


@pytest.fixture
def ana(discord):
    return discord.person("ana")
