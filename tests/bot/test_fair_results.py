"""Places, byes, medals and ratings go to those who played for them."""

import re

import pytest

from tests.bot.cups import NAMES, Cup
from tests.bot.quizzes import rows


@pytest.fixture
def cup(school):
    return Cup(school)


async def seat_class(school, owner="teacher", pupils=("ana", "ben", "cy")):
    await school.do(owner, "/class open odds-evens length=30 timer=0")
    for pupil in pupils:
        await school.do(pupil, "/class join")
    return (await school.do(owner, "/class start")).table


async def take_the_lead(school):
    """Have whoever is to move go 12 spaces ahead, and give them."""
    leader = (await school.tables())[-1]["waiting_on"][0]
    await school.dice(6, 6)
    await school.do(leader, "/roll evens")
    if (await school.tables())[-1]["waiting_on"] == [leader]:
        await school.step(leader)
    scores = (await school.tables())[-1]["scores"]
    assert scores[leader] > max(score for pupil, score in scores.items() if pupil != leader)
    return leader


@pytest.mark.parametrize("how", ["absent", "remove"])
async def test_a_stand_in_takes_no_place_at_the_bell(school, how):
    await seat_class(school)
    leader = await take_the_lead(school)
    await school.do("teacher", f"/class {how} @{leader}")
    ended = await school.do("teacher", "/class end")
    assert set(ended.table["winners"]) == {"ana", "ben", "cy"} - {leader}
    assert re.search(f"1st \\w+, 1st \\w+, a stand-in for {leader}", ended.public)


async def test_a_stand_in_that_gets_home_first_is_named_as_one(school):
    await school.begin("odds-evens length=10 timer=0", "ana", "ben")
    leaver = (await school.tables())[0]["waiting_on"][0]
    await school.dice(*[6] * 20)
    said = await school.do(leaver, "/table quit")
    while said.table["status"] == "playing":
        await school.dice(1, 2, *[6] * 20)
        said = await school.do(said.table["waiting_on"][0], "/roll evens")
    assert said.table["winners"] == [leaver]
    assert f"The stand-in for {leaver} finished first" in said.public
    assert f"{leaver} wins" not in said.public


@pytest.mark.parametrize("options", ["minutes=25", "minutes=25 format=knockout questions=10", ""])
@pytest.mark.parametrize("percent", [100, 200])
async def test_a_round_is_long_enough_for_the_slowest_clock(school, cup, options, percent):
    await school.do("teacher", f"/class extra @ana {percent}")
    await school.do("teacher", f"/tournament create {options}")
    for pupil in NAMES[:8]:
        await school.do(pupil, "/tournament join")
    await school.do("teacher", "/tournament start")
    for _ in range((await cup.stored()).game_options.questions):
        await school.step("ana")
        await school.wait(30 * (1 + percent / 100) - 1)
        await school.step("ana")
    assert await cup.round() == 1


async def test_a_button_of_a_match_that_is_over_points_to_the_tournament(school, cup):
    await cup.open(4)
    start = (await school.do("ana", "/tournament play")).control("Start my")
    await cup.run_out()
    assert "/tournament play" in (await school.press("ana", start)).text


async def test_whoever_forfeits_gets_no_bye_and_finishes_below_those_who_played(school, cup):
    await cup.open(5, "rounds=2")
    absentee = (await cup.pairs())[0][0]
    for number in (1, 2):
        assert (absentee,) not in await cup.seating()
        for pupil in (pupil for pair in await cup.pairs() for pupil in pair if pupil != absentee):
            await cup.answer(pupil, right=number == 1 and pupil == "ana")
        await cup.run_out()
    assert (await cup.lines())[absentee].place == 5


async def test_neither_an_absentee_nor_whoever_withdrew_gets_a_medal(school, cup):
    await cup.open(4, "rounds=2")
    (leaver, loser), (player, absentee) = await cup.pairs()
    await cup.beat(leaver, loser)
    await cup.answer(player)
    await school.do(leaver, "/tournament drop")
    podium = re.findall("[🥇🥈🥉].*: (.*)", (await school.do("teacher", "/tournament end")).public)
    assert list(dict.fromkeys(podium)) == [player, loser]
    assert {(await cup.lines())[pupil].place for pupil in (leaver, absentee)} == {3, 4}


async def test_an_absentee_is_dropped_after_two_rounds_that_the_teacher_ended(school, cup):
    await cup.open(4, "rounds=3")
    for _ in range(2):
        for pupil in ("ben", "cy", "dee"):
            await cup.answer(pupil)
        await school.do("teacher", "/tournament next")
    assert all("ana" not in players for players in await cup.seating())


@pytest.mark.parametrize(
    "command", ["/table end", "/tournament end", "/tournament result @{me} draw", "/tournament drop @ben"]
)
async def test_an_organiser_who_ends_a_game_that_they_are_losing_loses_it(school, command):
    await school.do("teacher", "/recess settings clubs=on")
    word, opening = ("class", "open") if command == "/table end" else ("tournament", "create")
    await school.do("ana", f"/{word} {opening} odds-evens length=30")
    for pupil in ("ana", "ben"):
        await school.do(pupil, f"/{word} join")
    await school.do("ana", f"/{word} start")
    while (await school.tables())[-1]["waiting_on"] == ["ana"]:
        await school.dice(1, 2)
        await school.do("ana", "/roll evens")
    assert await take_the_lead(school) == "ben"
    await school.do("ana", command.format(me="ana"))
    ladder = await school.do("ben", "/recess leaderboard")
    assert re.findall(r"\w\w: (\w+), \d", ladder.text) == ["ben", "ana"]


@pytest.mark.parametrize("how", ["remove", "absent"])
async def test_an_organiser_who_is_behind_cannot_take_the_leader_out(school, how):
    await school.do("teacher", "/recess settings clubs=on")
    await seat_class(school, owner="ana", pupils=("ana", "ben"))
    while (await school.tables())[-1]["waiting_on"] == ["ana"]:
        await school.dice(1, 2)
        await school.do("ana", "/roll evens")
    assert await take_the_lead(school) == "ben"
    assert "You are behind" in (await school.say("ana", f"/class {how} @ben")).text
    await school.do("teacher", f"/class {how} @ben")


@pytest.mark.parametrize(("marks", "places"), [("private", {"1"}), ("public", {"1", "3"})])
async def test_places_do_not_list_the_class_by_private_marks(school, cup, marks, places):
    await school.do("teacher", f"/recess settings marks={marks}")
    await cup.open(4, "rounds=2")
    (good, also_good), (poor, also_poor) = await cup.pairs()
    for pupil in (good, also_good, poor, also_poor):
        await cup.answer(pupil, right=pupil in (good, also_good))
    board = await school.do(poor, "/tournament standings")
    assert set(re.findall(r"^ +(\d) \w+ ", board.private, re.MULTILINE)) == places
    sheet = (await school.do(poor, "/tournament export")).files["tournament.csv"]["text"]
    assert {row["Place"] for row in rows(sheet)} == places
