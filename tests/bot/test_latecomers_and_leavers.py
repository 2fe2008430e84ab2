"""The key and the marks hold for pupils who come late, practise first or walk out."""

import pytest

from tests.bot.quizzes import answer_all, tally, upload

HOMEWORK = "/play duel bank=capitals questions=3 minutes=600 seat=no"


@pytest.fixture(autouse=True)
async def capitals(school):
    await upload(school)
    await school.do("teacher", "/questions share capitals")


async def review(school, pupil):
    mine = await school.do(pupil, "/grades mine")
    return (await school.press(pupil, mine.control("Review answers"))).private


async def test_homework_that_nobody_has_joined_yet_is_shut_to_practice_until_it_ends(school):
    await school.do("teacher", HOMEWORK)
    await school.do("teacher", "/table start")
    practice = await school.say("ana", "/play duel bank=capitals", channel="corner")
    assert "is using every question" in practice.text
    await school.wait(601 * 60)
    await school.do("ana", "/play duel bank=capitals", channel="corner")


@pytest.mark.parametrize(
    ("word", "opening"), [("table", HOMEWORK), ("class", "/class open duel bank=capitals minutes=600")]
)
async def test_a_key_that_the_teacher_opened_stays_open_when_a_latecomer_joins(school, word, opening):
    await school.do("teacher", opening)
    await school.do("ana", f"/{word} join")
    await school.do("teacher", f"/{word} start")
    await answer_all(school, "ana")
    await school.do("teacher", "/grades key")
    await school.do("ben", f"/{word} join")
    assert "The answer: Paris" in await review(school, "ana")
    assert "Review answers" not in (await school.do("ben", "/grades mine")).labels
    await answer_all(school, "ben", France="Lyon")
    assert "The answer: Paris" in await review(school, "ben")


@pytest.mark.parametrize(("word", "opening"), [("class", "open samurai"), ("tournament", "create")])
async def test_a_club_that_opened_before_a_quiz_cannot_start_on_its_questions(school, word, opening):
    await school.do("teacher", "/recess settings clubs=on", channel="club")
    await school.do("ana", f"/{word} {opening} bank=capitals", channel="club")
    for pupil in ("ana", "ben"):
        await school.do(pupil, f"/{word} join", channel="club")
    await school.do("teacher", HOMEWORK)
    await school.do("cy", "/table join")
    await school.do("teacher", "/table start")
    assert "is using every question" in (await school.say("ana", f"/{word} start", channel="club")).text


async def seat_class(school, game):
    await school.do("teacher", f"/class open {game}")
    for pupil in ("ana", "ben"):
        await school.do(pupil, "/class join")
    return (await school.do("teacher", "/class start")).table


async def test_leaving_a_board_game_does_not_dodge_its_question(school):
    await seat_class(school, "samurai bank=capitals")
    await school.do("ana", "/table quit")
    assert await tally(school) == {"ana": (0, 0, 1)}
    # The question was only offered to a rival, who is free to ignore it.
    await school.do("ben", "/table quit")
    assert await tally(school) == {"ana": (0, 0, 1)}


async def test_leaving_does_not_dodge_a_robots_sum(school):
    table = await seat_class(school, "robots")
    while "form" not in [control["kind"] for control in (await school.do("ana", "/hand")).controls]:
        pupil = table["waiting_on"][0]
        choices = await school.choices(pupil)
        table = (await school.do(pupil, f"/move {'done' if 'done' in choices else choices[0]}")).table
    assert not (await school.do("teacher", "/grades export")).files  # there is no mark to put in one
    await school.do("ana", "/table quit")
    assert (await tally(school, "class"))["ana"] == (0, 0, 1)


async def test_leaving_before_a_sum_is_asked_costs_no_mark(school):
    table = await seat_class(school, "brew sums=add team=dealt")
    await school.do(table["waiting_on"][0], "/table quit")
    assert not (await school.do("teacher", "/grades export")).files  # there is no mark to put in one
