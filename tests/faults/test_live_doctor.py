"""`recess doctor --live` as an operator runs it, and Discord's side of the rehearsal."""

import pytest
from discord import Permissions

from adapters.rehearsal import rehearse
from tests.faults.on_discord import Discord

STEPS = [
    "Post a message",
    "Edit the message",
    "Open a thread",
    "Post in the thread",
    "Send a file",
    "Clean up",
]


@pytest.fixture
async def discord():
    async with Discord(limits=True) as server:
        yield server


def set_permissions(discord, **changes):
    permissions = Permissions(discord.guild.permissions)
    permissions.update(**changes)
    discord.guild.permissions = permissions.value


async def doctor(processes, arguments, *platforms):
    """Give the exit code and all that was printed."""
    process = await processes.start(f"doctor {arguments}", *platforms)
    printed = await process.child.stdout.read()
    return await process.ended(), printed.decode() + process.log


async def failures(discord, channel=None):
    findings = []
    await rehearse(discord.chat(), channel or str(discord.general.id), findings.append)
    return [finding.text for finding in findings if not finding.ok]


async def test_it_rehearses_on_both_platforms_and_leaves_no_message(processes, discord, slack):
    arguments = f"--live --channel {discord.general.id} --channel {slack.channel().id}"
    code, printed = await doctor(processes, arguments, discord, slack)
    assert code == 0, printed
    assert [printed.count(f"ok    {step}.") for step in STEPS] == [2] * len(STEPS)
    assert (discord.public(), discord.general.announcements, slack.public()) == ([], {}, [])


async def test_a_step_that_fails_makes_the_command_fail(processes, slack):
    slack.channel().has_bot = False
    code, printed = await doctor(processes, f"--live --channel {slack.channel().id}", slack)
    assert (code, "MEND  Find the channel: I am not in that channel yet" in printed) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("--live", "Say where to rehearse"),
        ("--channel C123", "Add --live"),
        ("--live --channel 123456789012345678", "recess setup discord"),
    ],
)
async def test_nothing_is_tried_without_a_channel_that_will_do(processes, slack, arguments, advice):
    code, printed = await doctor(processes, arguments, slack)
    assert (code, advice in printed, slack.calls) == (1, True, [])


@pytest.mark.virtual_time
@pytest.mark.parametrize("may_delete", [True, False])
async def test_discords_thread_is_deleted_or_else_closed(discord, may_delete):
    set_permissions(discord, manage_threads=may_delete)
    link = f"https://127.0.0.1/channels/{discord.guild.id}/{discord.general.id}"
    assert await failures(discord, link) == []
    assert [thread.archived for thread in discord.general.threads] == ([] if may_delete else [True])
    assert (discord.public(), discord.connections, discord.limited) == ([], [], [])


@pytest.mark.virtual_time
@pytest.mark.parametrize(
    ("permission", "step", "name"),
    [
        ("create_public_threads", "Open a thread", "Create Public Threads"),
        ("send_messages_in_threads", "Post in the thread", "Send Messages in Threads"),
        ("attach_files", "Send a file", "Attach Files"),
    ],
)
async def test_a_permission_that_discord_withholds_is_named(discord, permission, step, name):
    set_permissions(discord, **{permission: False})
    [failure] = await failures(discord)
    assert (failure.startswith(step), name in failure, discord.public()) == (True, True, [])


@pytest.mark.virtual_time
async def test_a_discord_channel_that_will_not_do_is_explained(discord):
    assert "not a Discord channel's link" in (await failures(discord, "general"))[0]
    assert "no such channel" in (await failures(discord, str(discord.new_id())))[0]
    discord.general.hidden = True
    assert "View Channel" in (await failures(discord))[0]
