"""The adapter's own words reach Discord in the reader's language, and its errors are left as messages."""

import pytest
from pydantic import TypeAdapter

from adapters.chat import ChatError, Command, File, Parameter, Reply
from adapters.discord import diagnose, setup_steps
from adapters.discord.commands import describe
from adapters.discord.render import render
from adapters.rehearsal import rehearse
from engine.messages import StoredMessage, msg
from engine.screen import Moment, Screen, Text, say
from engine.translation import translate_screen
from tests.adapters.discord.scripted import place_of
from tests.adapters.wording import english_in
from tests.pseudo import PSEUDO, words_in

pytestmark = pytest.mark.virtual_time

SCREEN = say("1")
STORED = TypeAdapter(StoredMessage)


@pytest.mark.parametrize(
    ("screen", "language"),
    [(SCREEN, PSEUDO), (translate_screen(SCREEN, PSEUDO), None)],
    ids=["chat", "screen"],
)
async def test_its_own_replies_take_the_screens_language_or_else_the_chats(
    connect, discord, bot, ana, screen, language
):
    await connect(language=language)
    bot.reply = Reply(screen, "channel", files=(File("a.csv", b"1"),))
    await discord.type(ana, "/roll")
    await bot.outcomes.get()
    discord.fail("POST /interactions/*", status=403, code=50013)
    await discord.type(ana, "/roll")
    await bot.outcomes.get()
    with_file, refusal = (message.text for message in discord.general.messages.values() if message.to)
    assert with_file == PSEUDO.gettext("This is for you.")
    assert PSEUDO.gettext("View Channel") in refusal
    assert words_in(refusal) == set()


@pytest.mark.parametrize("code", [10003, 40005, 50013, 50035, 160005, 200000])
async def test_an_error_can_be_stored_and_translated_later(chat, discord, code):
    discord.fail("POST /channels/*/messages", status=400, code=code)
    with pytest.raises(ChatError) as caught:
        await chat.post(place_of(discord.general), SCREEN)
    assert english_in(STORED.validate_json(STORED.dump_json(str(caught.value)))) == set()


async def test_a_rehearsal_posts_in_the_chats_language_and_reports_in_messages(discord, new_chat):
    discord.fail("DELETE /channels/*/messages/*", status=403, code=50013, times=10)
    findings = []
    await rehearse(new_chat(language=PSEUDO), str(discord.general.id), findings.append)
    assert not findings[-1].ok
    assert english_in(*(finding.text for finding in findings)) == set()
    left = [message.text for message in discord.general.public]
    assert PSEUDO.gettext("This file is a rehearsal.") in left
    assert words_in(*left, *(thread.name for thread in discord.general.threads)) == set()


async def test_the_doctor_and_the_setup_steps_keep_only_names_and_addresses(discord):
    findings = await diagnose(discord.token, discord.api_url, discord.gateway_url)
    assert english_in(*(finding.text for finding in findings)) <= {"recess"}
    assert english_in(setup_steps(None)) == words_in("https://discord.com/developers/applications")


def test_commands_are_described_in_the_chats_language():
    command = Command(("play", "pig"), msg("Play Pig"), (Parameter("goal", msg("Points to win")),))
    [group] = describe([command], {"play": msg("Start a game")}, PSEUDO)
    [pig] = group["options"]
    assert words_in(group["description"], pig["description"], pig["options"][0]["description"]) == set()


def test_a_countdown_that_is_shown_as_code_is_translated():
    screen = translate_screen(Screen((Text("🎲" * 200, Moment(1)),)), PSEUDO)
    assert PSEUDO.gettext("soon") in render(screen).children[0].content
