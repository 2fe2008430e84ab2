"""The loopback Discord is as hard as the real one. These tests call it directly, with no library to be polite."""

import asyncio
import time

import aiohttp
import pytest

from tests.fakes.discord_limits import BYTES_FOR_EACH_TEXT, COMPONENTS_V2, MAX_BYTES, MAX_EMOJI

pytestmark = pytest.mark.virtual_time


def saying(text):
    return {"flags": COMPONENTS_V2, "components": [{"type": 10, "content": text}]}


@pytest.fixture
async def call(discord):
    async def make(method, path, body=None):
        async with session.request(method, discord.api_url + path, json=body) as response:
            await response.read()
            return response

    headers = {"Authorization": f"Bot {discord.token}"}
    async with aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout(total=30)) as session:
        yield make


@pytest.fixture
def post(call, discord):
    def make(text="Hello", channel=discord.general):
        return call("POST", f"/channels/{channel.id}/messages", saying(text))

    return make


async def test_each_channel_takes_five_posts_in_five_seconds(discord, post):
    taken = [await post() for _ in range(5)]
    assert [each.headers["X-RateLimit-Remaining"] for each in taken] == ["4", "3", "2", "1", "0"]
    await asyncio.sleep(1.5)
    refused = await post()
    assert (refused.status, refused.headers["Retry-After"]) == (429, "4")
    assert (await refused.json())["retry_after"] == pytest.approx(3.5, abs=0.01)
    assert (await post(channel=discord.add_channel(discord.guild, "maths"))).status == 200
    await asyncio.sleep(3.5)
    assert (await post()).status == 200
    assert len(discord.general.public) == 6


async def test_a_channels_messages_share_five_edits_which_cost_no_posts(discord, call, post):
    await post()
    await post()
    paths = [f"/channels/{discord.general.id}/messages/{message.id}" for message in discord.general.public]
    statuses = [(await call("PATCH", path, saying("Again"))).status for path in paths * 3]
    assert statuses == [200] * 5 + [429]
    assert (await post()).status == 200


async def test_a_servers_channels_share_fifty_threads_in_five_minutes(discord, call):
    async def open_in(channel):
        await asyncio.sleep(0.1)
        return await call("POST", f"/channels/{channel.id}/threads", {"name": "Table"})

    first = await open_in(discord.general)
    announced = [first.headers[f"X-RateLimit-{name}"] for name in ("Limit", "Remaining", "Reset-After")]
    assert announced == ["50", "49", "300.000"]
    maths = discord.add_channel(discord.guild, "maths")
    assert [(await open_in(maths)).status for _ in range(50)] == [200] * 49 + [429]
    assert (await open_in(discord.add_guild("Club").channels[0])).status == 200


async def test_fifty_calls_a_second_is_the_most_anywhere(call):
    assert {(await call("GET", "/users/@me")).status for _ in range(50)} == {200}
    refused = await call("GET", "/gateway")
    assert (refused.status, refused.headers["X-RateLimit-Scope"]) == (429, "global")
    await asyncio.sleep(1)
    assert (await call("GET", "/gateway")).status == 200


async def test_the_ceilings_on_emoji_and_bytes_are_exact(post):
    assert (await post("🎲" * MAX_EMOJI)).status == 200
    assert (await post("🎲" * (MAX_EMOJI + 1))).status == 400
    fullest = "語" * ((MAX_BYTES - BYTES_FOR_EACH_TEXT) // 3)
    assert (await post(fullest)).status == 200
    assert (await post(fullest + "x")).status == 500


async def test_a_call_takes_the_latency(discord, post):
    discord.latency = 0.15
    began = time.monotonic()
    await post()
    assert time.monotonic() - began == pytest.approx(0.15, abs=0.005)


async def test_an_outage_cuts_hangs_or_refuses_calls_until_it_ends(discord, post):
    discord.go_down()
    with pytest.raises(aiohttp.ClientConnectionError):
        await post()
    discord.go_down(silently=True)
    with pytest.raises(TimeoutError):
        await post()
    discord.go_down(errors=True)
    assert (await post()).status == 503
    assert discord.general.public == []
    discord.come_back()
    assert (await post()).status == 200
