"""Logging in, staying connected, shards, servers and the registered commands."""

import asyncio

import pytest

from adapters.chat import CannotStart, Command, Parameter
from adapters.discord.client import APPLICATION_NOTE
from tests.fakes.discord_limits import check_commands
from tests.fakes.discord_world import APPLICATION

pytestmark = pytest.mark.virtual_time


def noting(pauses):
    async def sleep(seconds):
        pauses.append(seconds)

    return sleep


async def test_commands_are_registered_only_when_they_change(connect, discord, bot):
    def registrations():
        return sum(call.startswith("PUT") for call in discord.calls)

    await connect()
    await connect()
    assert registrations() == 1
    play = next(command for command in discord.commands if command["name"] == "play")
    goal, dice, colour = play["options"][0]["options"]
    assert (goal["min_value"], dice["choices"][1], colour["autocomplete"]) == (
        0,
        {"name": "2", "value": 2},
        True,
    )

    for minimum, total in [(None, 2), (0, 3)]:
        await asyncio.sleep(60)  # Discord takes two registrations a minute
        bot.commands[0] = Command(("roll",), "Roll", (Parameter("dice", "Dice", "integer", minimum=minimum),))
        await connect()
        assert registrations() == total


async def test_a_refused_registration_does_not_stop_the_games(connect, discord, caplog):
    discord.fail("PUT *", status=429, retry_after=3600)
    await connect()
    assert "the old ones stay" in caplog.text


def test_the_check_refuses_commands_that_discord_would():
    crowded = Command(("roll",), "Roll", tuple(Parameter(f"p{number}", "P") for number in range(26)))
    for command in (crowded, Command(("Roll",), "Roll")):
        with pytest.raises(AssertionError):
            check_commands([command], {})


async def test_servers_are_noted_at_the_start_welcomed_on_joining_and_kept_through_an_outage(
    chat, discord, bot
):
    assert chat.first_seen == ("added", discord.guild.space, None)
    await chat._client.wait_until_ready()
    club = discord.add_guild("Club")
    club.channels[0].hidden = True
    games = discord.add_channel(club, "games")
    await discord.join(club)
    assert await bot.spaces.get() == ("added", club.space, str(games.id))
    await discord.leave(discord.guild, outage=True)
    await discord.leave(club)
    assert await bot.spaces.get() == ("removed", club.space)


async def test_a_server_that_removed_the_bot_while_it_was_stopped_is_noticed(connect, discord, bot):
    club = discord.add_guild("Club", shard=1)
    on_another_shard, gone = f"discord:{2 << 22}", f"discord:{3 << 22}"
    bot.known = [club.space, "slack:T1", on_another_shard, gone]
    bot.notes = {space: {APPLICATION_NOTE: str(APPLICATION)} for space in bot.known}
    await connect(shard_count=2, shard_ids=[1])
    assert await bot.spaces.get() == ("removed", gone)


async def test_a_process_serves_only_its_shards(connect, discord, bot, ana):
    club = discord.add_guild("Club", shard=1)
    chat = await connect(shard_count=2, shard_ids=[1])
    spaces = [club.space, discord.guild.space, f"slack:{club.id}", "discord:x"]
    assert [chat.serves(space) for space in spaces] == [True, False, False, False]
    await discord.type(ana, "/roll")
    await (await discord.type(ana, "/roll", club.channels[0])).reply()
    assert [request.place.space for request in bot.requests] == [club.space]


async def test_a_dropped_socket_is_resumed_and_nothing_is_missed(chat, discord, ana):
    await chat._client.wait_until_ready()
    assert chat.connected
    await discord.drop_sockets()
    assert (await (await discord.type(ana, "/roll")).reply()).text == "Pig\nAna to roll"
    assert (discord.gateway.logins, discord.gateway.resumes, chat.connected) == (1, 1, True)


async def test_failed_logins_back_off(connect, discord):
    discord.fail("GET /users/@me", status=503, times=10)
    await connect(sleep=noting(pauses := []))
    assert pauses == [2, 4, 5, 5, 5, 5, 5, 5, 5, 5]
    assert discord.gateway.logins == 1


async def test_the_last_logins_of_the_day_are_spread_out(connect, discord):
    discord.logins_left = 10
    await connect(sleep=noting(pauses := []))
    assert pauses == [360]


@pytest.mark.parametrize(
    ("settings", "close", "advice"),
    [
        ({"token": "wrong-secret"}, None, "Reset Token"),
        ({"token": "two\nsecret lines"}, None, "Reset Token"),
        ({"token": ""}, None, "Reset Token"),
        ({"shard_count": 2, "shard_ids": [2]}, None, "shard id"),
        ({}, 4004, "Reset Token"),
        ({}, 4011, "Raise the shard count"),
        ({}, 4014, "intents"),
    ],
)
async def test_what_cannot_work_stops_with_advice(new_chat, discord, bot, settings, close, advice):
    discord.gateway.refusal = close
    chat = new_chat(**settings)
    with pytest.raises(CannotStart, match=advice) as raised:
        await asyncio.wait_for(chat.run(bot), 10)
    assert "secret" not in str(raised.value)
    assert not chat.connected
