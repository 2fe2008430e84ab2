"""The adapter's own words reach Slack in the reader's language, and its errors are left as messages."""

import json

import pytest
from pydantic import TypeAdapter

from adapters.chat import Command, File, Reply
from adapters.rehearsal import rehearse
from adapters.slack import SlackChat, diagnose, errors, manifest, setup_steps
from adapters.slack.blocks import BlockKit
from adapters.slack.install import missing_scopes
from adapters.slack.tokens import mistakes
from engine.messages import StoredMessage, msg
from engine.screen import Field, Form, Moment, Screen, Text, say
from engine.translation import translate_screen
from tests.adapters.slack.scripted import running
from tests.adapters.wording import english_in
from tests.pseudo import PSEUDO, words_in

SCREEN = say("1")
STORED = TypeAdapter(StoredMessage)
COMMANDS = (Command(("roll",), msg("Roll the dice")),)

each_source_of_language = pytest.mark.parametrize(
    ("screen", "language"),
    [(SCREEN, PSEUDO), (translate_screen(SCREEN, PSEUDO), None)],
    ids=["chat", "screen"],
)


@each_source_of_language
async def test_its_own_replies_take_the_screens_language_or_else_the_chats(screen, language):
    with_file = Reply(screen, files=(File("1", b"1"),))
    async with running(language=language) as rig:
        await rig.do(rig.slack.command("ana", "/hand"), with_file)
        rig.slack.fail("files.completeUploadExternal", "messages_tab_disabled")
        await rig.do(rig.slack.command("ana", "/hand"), with_file)
        rig.slack.fail("chat.postMessage", "not_in_channel")
        await rig.do(rig.slack.command("ana", "/roll"), Reply(screen, "channel"))
        said = [message.text for message in rig.slack.messages(to="ana") if not message.files]
    assert [len(text) > 40 for text in said] == [True] * 3
    assert words_in(*said) == set()


@each_source_of_language
def test_a_forms_buttons_are_translated(screen, language):
    form = Form("f", "1", (Field("a", "2"),))
    view = BlockKit("", str, language).modal(form, "", screen.language)
    assert (view["submit"]["text"], view["close"]["text"]) == (
        PSEUDO.gettext("Send"),
        PSEUDO.gettext("Cancel"),
    )


def test_a_countdown_is_in_the_language_of_its_sentence():
    message = BlockKit("", str).message(translate_screen(Screen((Text(Moment(1)),)), PSEUDO))
    [date] = message["blocks"][0]["elements"][0]["elements"]
    assert message["text"] == date["fallback"] == PSEUDO.gettext("soon")
    assert date["format"] == "{date_short_pretty} " + PSEUDO.gettext("at") + " {time_secs}"


async def test_a_thread_is_headed_in_the_chats_language():
    async with running(language=PSEUDO) as rig:
        head = rig.slack.by_id[await rig.chat.open_thread(rig.place, "1")]
    assert PSEUDO.gettext("Open this thread to play or watch.") in head.text


@pytest.mark.parametrize(
    "code",
    ["ratelimited", "fatal_error", "invalid_auth", "missing_scope", "not_in_channel", "is_archived", "7"],
)
def test_an_error_can_be_stored_and_translated_later(code):
    text = str(errors.from_code(code, needed="1"))
    assert english_in(STORED.validate_json(STORED.dump_json(text))) == set()


@pytest.mark.virtual_time
async def test_a_rehearsal_posts_in_the_chats_language_and_reports_in_messages():
    async with running(manual_time=False) as rig:
        slack = rig.slack
        slack.fail("chat.delete", "cant_delete_message", times=10)
        chat = SlackChat(slack.bot_token, slack.app_token, api_url=slack.api_url, language=PSEUDO)
        findings = []
        await rehearse(chat, slack.channel().id, findings.append)
        left = [message.text for message in slack.messages()]
    assert not findings[-1].ok
    assert english_in(*(finding.text for finding in findings)) == set()
    assert PSEUDO.gettext("Recess rehearsal") in left
    assert words_in(*left) == set()


async def test_what_the_doctor_says_keeps_only_names(slack):
    findings = await diagnose(slack.bot_token, slack.app_token, slack.api_url)
    workspace = findings[0].text.values["name"]
    assert english_in(*(finding.text for finding in findings)) == words_in(workspace)
    assert english_in(*mistakes("", "1"), *missing_scopes(set())) == {"slack", "bot", "app", "token"}


def test_the_setup_steps_are_messages_round_a_manifest_in_the_workspaces_language():
    app = manifest(COMMANDS, {}, language=PSEUDO)
    commands = app["features"]["slash_commands"]
    descriptions = [each["description"] for each in (app["display_information"], *commands)]
    assert words_in(*descriptions, commands[-1]["usage_hint"]) == set()
    assert english_in(setup_steps(COMMANDS, {}, language=PSEUDO)) == words_in(
        json.dumps(app, indent=2), "play menu"
    )
