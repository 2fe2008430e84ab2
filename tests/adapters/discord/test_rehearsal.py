"""`recess doctor --live`, against the emulator."""

import asyncio
import math

import pytest
from discord import Permissions

from adapters.rehearsal import rehearse
from tests.bot.test_cli import recess

__all__ = ["recess"]

STEPS = [
    "Find the channel.",
    "Post a message.",
    "Edit the message.",
    "Open a thread.",
    "Post in the thread.",
    "Send a file.",
    "Clean up.",
]


def link_to(channel):
    return f"https://discord.com/channels/{channel.guild.id}/{channel.id}"


def left_in(channel):
    """Give all that somebody looking at the channel would still see."""
    in_threads = [message for thread in channel.threads for message in thread.public]
    open_threads = [thread for thread in channel.threads if not thread.archived]
    return [*channel.public, *channel.announcements, *in_threads, *open_threads]


@pytest.fixture
def problems(discord, new_chat):
    async def run(channel=None, **settings):
        findings = []
        worked = await rehearse(new_chat(**settings), channel or link_to(discord.general), findings.append)
        assert worked == all(finding.ok for finding in findings)
        return [finding.text for finding in findings if not finding.ok]

    return run


async def test_the_command_reports_each_step_and_fails_if_one_does(discord, recess, monkeypatch):
    for name, value in discord.environment.items():
        monkeypatch.setenv(name, value)
    command = "doctor", "--live", "--channel", link_to(discord.general)
    code, printed = await asyncio.to_thread(recess, *command)
    assert (code, printed.splitlines()[-len(STEPS) :]) == (0, [f"ok    {step}" for step in STEPS])
    assert (left_in(discord.general), discord.gateway.logins) == ([], 0)

    discord.fail("POST /channels/*/threads", status=403, code=50013)
    code, printed = await asyncio.to_thread(recess, *command)
    assert (code, "MEND  Open a thread" in printed, discord.token in printed) == (1, True, False)


@pytest.mark.virtual_time
@pytest.mark.parametrize("form", ["{}", "<#{}>", " https://ptb.discord.com/channels/1/{}/ "])
async def test_a_channel_may_be_named_by_its_id_or_its_link(discord, problems, form):
    assert await problems(form.format(discord.general.id)) == []
    assert left_in(discord.general) == []


@pytest.mark.virtual_time
async def test_the_thread_is_deleted_if_the_bot_may_and_otherwise_closed(discord, problems):
    assert await problems() == []
    (closed,) = discord.general.threads
    discord.guild.permissions |= Permissions(manage_threads=True).value
    assert await problems() == []
    assert (discord.general.threads, closed.archived) == ([closed], True)


@pytest.mark.virtual_time
@pytest.mark.parametrize(
    ("permission", "step", "name"),
    [
        ("send_messages", "Post a message", "Send Messages"),
        ("create_public_threads", "Open a thread", "Create Public Threads"),
        ("send_messages_in_threads", "Post in the thread", "Send Messages in Threads"),
        ("attach_files", "Send a file", "Attach Files"),
    ],
)
async def test_a_missing_permission_is_named_and_the_rest_is_cleaned_up(
    discord, problems, permission, step, name
):
    discord.guild.permissions &= ~Permissions(**{permission: True}).value
    first, *_ = await problems()
    assert (first.startswith(step), name in first, "Edit Channel" in first) == (True, True, True)
    assert left_in(discord.general) == []


@pytest.mark.virtual_time
async def test_a_channel_that_will_not_do_is_explained(discord, problems):
    forum, hidden = (discord.add_channel(discord.guild, name) for name in ("forum", "hidden"))
    forum.forum = hidden.hidden = True
    for channel, advice in [
        ("#general", "Copy Link"),
        (str(discord.new_id()), "no such channel"),
        (link_to(forum), "needs a text channel"),
        (link_to(discord.add_channel(discord.guild, "thread", discord.general)), "needs a text channel"),
        (link_to(hidden), "View Channel"),
    ]:
        (problem,) = await problems(channel)
        assert advice in problem


@pytest.mark.virtual_time
async def test_a_wrong_token_is_explained(problems):
    (problem,) = await problems(token="wrong")
    assert "Reset Token" in problem


@pytest.mark.virtual_time
@pytest.mark.parametrize(
    ("how", "advice"),
    [({}, "could not reach"), ({"silently": True}, "could not reach"), ({"errors": True}, "having trouble")],
)
async def test_an_outage_is_explained(discord, problems, how, advice):
    discord.go_down(**how)
    (problem,) = await problems()
    assert (advice in problem, "Try again" in problem) == (True, True)


@pytest.mark.virtual_time
async def test_what_cannot_be_removed_is_listed(discord, problems):
    discord.fail("DELETE /channels/*/messages/*", status=403, code=50013, times=2)
    (problem,) = await problems()
    left = left_in(discord.general)
    assert len(left) == 2
    assert all(f"message {message.id} by hand" in problem for message in left)


@pytest.mark.virtual_time
async def test_when_discord_fails_throughout_the_clean_up_it_still_says_what_is_left(discord, problems):
    discord.fail("DELETE /channels/*", status=500, times=math.inf)
    (problem,) = await problems()
    assert all(f"message {message.id} by hand" in problem for message in discord.general.public)
    assert f"thread {discord.general.threads[0].id} by hand" in problem
