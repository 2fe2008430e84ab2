"""`recess doctor --live`, against the emulator."""

import pytest

from adapters.rehearsal import rehearse
from adapters.slack import SlackChat
from tests.fakes.slack_server import FakeSlack

pytestmark = pytest.mark.virtual_time


@pytest.fixture
async def slack():
    async with FakeSlack(limits=True) as slack:
        yield slack


async def failures(slack, channel=None, bot_token=None):
    """Rehearse, and give what was said of the steps that failed."""
    findings = []
    chat = SlackChat(bot_token or slack.bot_token, slack.app_token, api_url=slack.api_url)
    await rehearse(chat, channel or slack.channel().id, findings.append)
    return [finding.text for finding in findings if not finding.ok]


@pytest.mark.parametrize(
    "written", ["{}", "http://127.0.0.1/archives/{}", "http://127.0.0.1/client/T1/{}?x=1"]
)
async def test_it_makes_a_lessons_calls_and_leaves_nothing(slack, written):
    assert await failures(slack, written.format(slack.channel().id)) == []
    assert {"chat.postMessage", "chat.update", "upload", "chat.delete", "files.delete"} <= set(slack.calls)
    assert (slack.messages(), slack.sockets.opened, slack.limited, slack.malformed) == ([], 0, [], [])


@pytest.mark.parametrize(
    ("state", "advice"),
    [
        ({"has_bot": False}, "I am not in that channel yet. Type /invite @Recess"),
        ({"has_bot": False, "private": True}, "If it is private, type /invite @Recess"),
        ({"archived": True}, "archived"),
    ],
)
async def test_a_channel_that_will_not_do_is_explained(slack, state, advice):
    vars(slack.channel()).update(state)
    [failure] = await failures(slack)
    assert failure.startswith("Find the channel: ")
    assert advice in failure


async def test_a_wrong_name_or_token_or_an_outage_is_explained(slack):
    assert "Copy link" in (await failures(slack, "#general"))[0]
    assert "does not accept SLACK_BOT_TOKEN" in (await failures(slack, bot_token="xoxb-wrong"))[0]
    slack.go_down("silent")
    assert "HTTPS_PROXY" in (await failures(slack))[0]


@pytest.mark.parametrize(
    ("call", "fault", "step", "advice"),
    [
        ("chat.postMessage", "restricted_action", "Post a message", "posting permissions"),
        ("chat.update", 429, "Edit the message", "Try again in 1 s"),
        ("files.getUploadURLExternal", "file_uploads_disabled", "Send a file", "allow file uploads"),
        ("upload", 500, "Send a file", "Check the network"),
    ],
)
async def test_a_step_that_fails_is_explained_and_the_rest_is_cleaned_up(slack, call, fault, step, advice):
    slack.fail(call, fault)
    [failure] = await failures(slack)
    assert failure.startswith(f"{step}: ")
    assert advice in failure
    assert slack.messages() == []


async def test_a_missing_scope_is_named(slack):
    slack.scopes.remove("files:write")
    [failure] = await failures(slack)
    assert "files:write" in failure


@pytest.mark.parametrize(
    ("call", "fault"), [("files.delete", "file_deleting_disabled"), ("chat.delete", "cant_delete_message")]
)
async def test_what_cannot_be_removed_is_counted(slack, call, fault):
    slack.fail(call, fault)
    [failure] = await failures(slack)
    assert failure.startswith("Clean up: I could not remove 1 of the 4 things")
    assert len(slack.messages()) == 1
