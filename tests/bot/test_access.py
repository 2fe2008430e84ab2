"""Who may do what, generated from the catalogue, and the settings that decide it."""

import pytest

from adapters.chat import Place, Request, User
from bot.features import build_catalogue
from tests.screens import forged_control, words

GUARDED = [entry for entry in build_catalogue().entries.values() if entry.access != "anyone"]
PLAUSIBLE = {"person": "@ana", "mentionable": "@ana", "integer": "2", "text": "duel"}


def typed(entry):
    given = (p for p in entry.parameters if p.kind != "file" and (p.required or p.kind == "person"))
    return " ".join(
        [f"/{entry.name}", *(f"{p.name}={p.choices[0] if p.choices else PLAUSIBLE[p.kind]}" for p in given)]
    )


async def stored(school):
    kinds = ("table", "lesson", "tournament", "space", "channel", "person", "shelved", "appeal")
    return {kind: await school.store.find("console:local", kind) for kind in kinds}


@pytest.fixture
async def busy(school):
    """A space with a class and a tournament under way. Gives the id of everything in it."""
    for opening, group in (("/class open duel", "class"), ("/tournament create", "tournament")):
        await school.do("teacher", opening)
        for pupil in ("ana", "ben"):
            await school.do(pupil, f"/{group} join")
        await school.do("teacher", f"/{group} start")
    await school.do("teacher", '/questions add bank=friday question="Secret sum?" answer=seventeen')
    return [record.id for records in (await stored(school)).values() for record in records]


async def test_every_teacher_command_and_control_is_refused_to_a_pupil(school, busy):
    before = await stored(school)
    for entry in GUARDED:
        tries = [{"press": forged_control(entry.name, *target)} for target in ((), *((id_,) for id_ in busy))]
        for attempt in [*tries, *([{"text": typed(entry)}] if entry.summary else [])]:
            said = await school.send(user="ana", **attempt)
            assert (said.ok, said.public) == (False, ""), attempt
            assert "/recess teacher" in said.private
    assert await stored(school) == before


async def test_a_teacher_of_another_space_reaches_nothing_here(school, busy):
    before = await stored(school)
    for entry in build_catalogue().entries.values():
        tries = [{"press": forged_control(entry.name, id_)} for id_ in busy]
        for attempt in [*tries, *([{"text": typed(entry).replace("@ana", "ana")}] if entry.summary else [])]:
            said = await school.send(user="teacher", space="other", **attempt)
            assert not any(secret in said.text + str(said.files) for secret in ("Secret sum", "ben"))
            assert not {table["id"] for table in said["tables"]} & set(busy)
    assert await stored(school) == before


async def test_a_teacher_can_add_and_remove_another(school):
    await school.do("teacher", "/recess teacher @ana")
    await school.do("ana", "/recess settings style=text")
    assert not (await school.say("ana", "/recess settings", space="other")).ok
    assert "So are ana" in (await school.do("ana", "/recess teacher")).private
    await school.do("teacher", "/recess teacher remove ana")
    assert not (await school.say("ana", "/recess settings")).ok


async def test_a_change_of_style_redraws_the_channels_boards(school):
    await school.begin("evens-up", "ana", "ben")
    assert (await school.do("teacher", "/recess settings style=text")).public.isascii()
    assert not (await school.do("ana", "/play duel", channel="other")).public.isascii()


async def test_a_teacher_chooses_which_games_pupils_may_start(school):
    await school.do("teacher", "/recess settings games=duel, evens-up")
    assert (await school.do("ana", "/play")).labels == ["Odds Down Evens Up", "Quiz duel"]
    assert "You can start duel or evens-up" in (await school.say("ana", "/play baron")).private
    await school.do("teacher", "/play baron")


async def test_in_a_club_members_run_their_own_classes_but_see_no_grades(school):
    await school.do("teacher", "/recess settings clubs=on")
    assert "teacher" not in str(await school.do("ana", "/class open evens-up"))
    await school.do("ben", "/class join")
    assert not (await school.say("ben", "/class start")).ok
    await school.do("ana", "/class start")
    assert not (await school.say("ana", "/grades report")).ok
    assert not (await school.say("ana", "/class open evens-up", channel="other")).ok


async def test_a_role_can_be_made_of_teachers(school):
    async def ask(user, text):
        replies = []

        async def respond(reply):
            replies.append(reply)

        await school.bot.serve(
            Request(Place("console:local", "general"), user, text, named={"<@&7>": "Staff"}), respond
        )
        return replies[0]

    teacher, helper = User("t", "t", admin=True), User("h", "h", roles=frozenset({"7"}))
    assert not (await ask(helper, "/recess settings")).ok
    assert "Staff" in words((await ask(teacher, "/recess teacher <@&7>")).screen)
    assert (await ask(helper, "/recess settings")).ok
    await ask(teacher, "/recess teacher remove <@&7>")
    assert not (await ask(helper, "/recess settings")).ok


@pytest.mark.parametrize(
    ("command", "values"),
    [
        ("play evens-up", {"computers": "99999"}),
        ("play evens-up", {"style": "plaid"}),
        ("class open", {"game": "duel", "size": "four"}),
        ("recess settings", {"retention": "0"}),
    ],
)
async def test_values_that_come_with_a_press_are_checked_as_typed_ones_are(school, command, values):
    said = await school.press("teacher", forged_control(command, "made-up"), value=values)
    assert not said.ok
    assert said.private.startswith(list(values)[-1])
