import pytest

from adapters.discord import diagnose, setup_steps
from tests.fakes.discord_world import APPLICATION

LINK = f"client_id={APPLICATION}&scope=bot+applications.commands&permissions=309237763072"


async def problems(discord, token=None):
    return [
        finding.text for finding in await diagnose(token or discord.token, discord.api_url) if not finding.ok
    ]


async def test_the_steps_hold_the_invite_link_and_not_the_token(discord):
    steps = setup_steps(discord.token)
    assert LINK in steps
    assert ("secret" in steps, discord.calls) == (False, [])


@pytest.mark.parametrize(
    ("token", "advice"),
    [
        (None, "It will print the link"),
        ("123456", "Copy it again"),
        ("é.b.c", "Copy it again"),
        ("..", "Copy it again"),
    ],
)
def test_without_a_token_the_steps_say_how_to_get_the_link(token, advice):
    assert advice in setup_steps(token)


async def test_a_healthy_bot_is_counted_in_every_server_without_a_login(discord):
    for number in range(200):
        discord.add_guild(str(number))
    assert [(finding.ok, finding.text) for finding in await diagnose(discord.token, discord.api_url)] == [
        (True, "Discord accepts the token of Recess."),
        (True, "The bot is in 201 Discord servers."),
    ]
    assert discord.gateway.logins == 0


async def test_missing_permissions_are_named_for_each_server(discord):
    discord.guild.permissions &= ~(1 << 38)
    discord.add_guild("Club").permissions = 1 << 3  # Administrator
    (problem,) = await problems(discord)
    assert problem.startswith("In School the bot lacks Send Messages in Threads. ")
    assert LINK in problem


async def test_an_uninvited_bot_and_a_stray_endpoint_are_found(discord):
    discord.guilds.clear()
    discord.application["interactions_endpoint_url"] = discord.api_url
    endpoint, uninvited = await problems(discord)
    assert ("Interactions Endpoint URL" in endpoint, LINK in uninvited) == (True, True)


async def test_a_wrong_token_and_an_outage_are_told_apart(discord):
    (wrong,) = await problems(discord, "wrong")
    discord.fail("*", status=500)
    (outage,) = await problems(discord)
    assert ("Reset Token" in wrong, "could not be checked" in outage) == (True, True)


@pytest.mark.parametrize("token", [None, "OTAw.b.c"])
def test_the_steps_say_to_keep_the_bot_private(token):
    assert "untick Public Bot" in setup_steps(token)


async def test_a_network_that_stops_websockets_is_found(discord):
    discord.go_down(only="gateway")
    (problem,) = await problems(discord)
    assert "allow WebSockets" in problem
