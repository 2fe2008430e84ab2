"""Every command and button, with the bot set to the pseudo-language.

`School` fails on any screen that has English which did not come through the catalogue. Here the screens have been
translated on their way out, so this also shows that nothing is sent around the translation.
"""

import re
from dataclasses import replace

import pytest

from adapters.chat import Place, Request, User
from bot.features import build_catalogue
from bot.routing.section import Section
from engine.controls import read_control
from engine.messages import msg
from engine.screen import Button, say
from tests.bot.quizzes import upload
from tests.bot.school import School
from tests.pseudo import PSEUDO

CATALOGUE = build_catalogue()
PLAUSIBLE = {"person": "@ana", "mentionable": "@ana", "integer": "2", "text": "duel"}
# Latin words that are followed by a space and another, which no name, id or option here is.
ENGLISH = re.compile(r"\b(the|you|your|is|are|has|to|and|of) [a-z]", re.IGNORECASE)


@pytest.fixture
async def school(tmp_path):
    school = School(tmp_path / "recess.db", language=PSEUDO)
    await school.start()
    yield school
    await school.stop()


def typed(entry):
    required = (each for each in entry.parameters if each.required)
    values = (f"{each.name}={each.choices[0] if each.choices else PLAUSIBLE[each.kind]}" for each in required)
    return " ".join([f"/{entry.name}", *values])


async def start_everything(school):
    await upload(
        school, "Question,Answer\n" + "".join(f"{n}+{n}?,{n + n}\n" for n in range(9)), name="sums.csv"
    )
    await school.do("teacher", "/questions use sums")
    for opening, word in (
        ("/class open duel", "class"),
        ("/tournament create", "tournament"),
        ("/play duel", "table"),
    ):
        await school.do("teacher", opening)
        for pupil in ("ana", "ben"):
            await school.do(pupil, f"/{word} join")
        await school.do("teacher", f"/{word} start")


async def test_no_command_or_button_answers_in_english(school):
    await start_everything(school)
    pressed = set()
    for entry in CATALOGUE.entries.values():
        for user in ("ana", "teacher"):
            if entry.summary:
                lines = [{"text": f"/recess help {entry.name}"}, {"text": typed(entry)}]
            else:
                lines = [{"press": entry.name.replace(" ", ".") + ":"}]
            while lines:
                said = await school.send(user=user, **lines.pop(0))
                assert said.text, entry.name
                assert not ENGLISH.search(" ".join([said.text, *said.labels])), said.text
                for control in said.controls:
                    command, target = read_control(control["id"])
                    if (user, command, len(target)) not in pressed:
                        pressed.add((user, command, len(target)))
                        lines.append({"press": control["id"]})
    assert len(pressed) > 50


async def test_reminders_boards_forms_and_suggestions_are_translated_too(school):
    await school.begin("odds-evens", "ana", "ben")
    reminded = await school.wait(61)
    assert PSEUDO.gettext("Time is nearly up!") in reminded.public
    assert PSEUDO.gettext("ran out of time") in (await school.wait(30)).public

    replies = []

    async def respond(reply):
        replies.append(reply)

    request = Request(
        Place("console:local", "general"), User("teacher", "teacher", admin=True), "/questions add"
    )
    await school.bot.serve(request, respond)
    assert replies[0].form.title == PSEUDO.gettext("Add a question")
    assert replies[0].form.fields[0].label == PSEUDO.gettext("Question")
    (suggestion,) = await school.bot.complete(replace(request, text="/nomin"))
    assert suggestion.label == PSEUDO.gettext("Call your next roll")


@pytest.mark.parametrize(
    "screen",
    [
        say("Well done!"),
        say(f"{msg('Well done!')} 🎉"),
        say(msg("You are {state}.", state="out")),
        say(msg("Ready?"), Button("table.join:x", "Join")),
        say(" ".join([msg("Ready?"), msg("Go!")])),
    ],
)
async def test_a_command_that_bypasses_the_catalogue_is_caught(school, screen):
    section = Section()

    @section.command("slip", msg("Make a slip"))
    async def slip(call):
        return call.private(screen)

    school.bot.catalogue.typed["slip"] = section.entries[0]
    with pytest.raises(AssertionError, match="not through the catalogue"):
        await school.say("ana", "/slip")
