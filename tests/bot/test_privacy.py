import json

import pytest

from adapters.storage.store import Unavailable
from bot.grades import personal_data
from bot.grades.models import ACTIVITY_SUMS, ATTEMPT, MARK
from engine.person import Person
from tests.bot.platforms import hosted
from tests.bot.quizzes import answer_all, duel, seat, tally, upload
from tests.postgres import database, postgres, postgres_url

__all__ = ["database", "postgres", "postgres_url"]

USER, NAME = "u-80417", "Zebedee Quill"
SPACE = "console:local"


@pytest.fixture(autouse=True)
async def _capitals(school):
    await upload(school)


def stored(school):
    return b"".join(path.read_bytes() for path in school.path.parent.glob("recess.db*")).lower()


async def forget(school, user, whom="", **more):
    asked = await school.do(user, f"/recess forget {whom}", **more)
    done = await school.press(user, asked.control("Yes"), **more)
    assert done.ok, done.text
    return done


async def record(school, user, whom=""):
    said = await school.do(user, f"/recess export {whom}")
    assert not said.public
    return json.loads(said.files["recess-record.json"]["text"])


async def test_no_byte_of_a_forgotten_pupil_is_left_and_their_game_carries_on(school):
    played = await duel(school, **{USER: {"France": "Xanadu", "Peru": "Shangri"}, "ben": {}})
    for country in ("France", "Peru"):
        await school.press(USER, played[USER][country].control("Appeal"))
    await school.press("teacher", (await school.do("teacher", "/questions appeals")).control("Refuse"))
    await school.bot.remember("console:local", USER, f"ticket of {NAME}")
    await school.do("teacher", f"/class apart @{USER} @ben")
    await seat(school, USER, "ben", "cy")
    await school.do(USER, "/hand", name=NAME)
    traces = [word.lower().encode() for word in (USER, "Zebedee", "Xanadu", "Shangri")]
    assert all(trace in stored(school) for trace in traces)

    await forget(school, "teacher", NAME)

    assert [trace for trace in traces if trace in stored(school)] == []
    assert "nobody" in (await school.do("teacher", "/class apart")).text
    assert "No appeals" in (await school.do("teacher", "/questions appeals")).text
    for pupil in ("ben", "cy"):
        await answer_all(school, pupil)
    assert {table["status"] for table in await school.tables()} == {"over"}
    assert await tally(school) == {"ben": (6, 0, 0), "cy": (3, 0, 0)}


@pytest.fixture
async def half_erased(school, database, monkeypatch):
    """Give a school whose database refuses to erase the second of Zebedee's two quizzes, and the button."""
    monkeypatch.setattr(personal_data, "MOST_ACTIVITIES_ERASED", 1)
    bank = school.path.with_name("capitals.csv")
    school.path = database
    await school.restart()
    await school.do("teacher", "/questions import", file=str(bank))
    for _ in range(2):
        await duel(school, **{USER: {"France": "Xanadu"}, "ben": {}})
    assert "Xanadu" in (await school.do("teacher", "/grades missed")).text  # which stores the sums
    yes = (await school.do("teacher", f"/recess forget @{USER}")).control("Yes")
    commit = school.store.commit

    async def fail_after_one_piece(change):
        if change.erasures and len(await school.store.facts(SPACE, MARK)) < 6 + 6:
            raise Unavailable
        await commit(change)

    school.store.commit = fail_after_one_piece
    said = await school.press("teacher", yes)
    assert "could not finish" in said.text
    return school, yes


async def check_only_ben_is_left(school):
    [ben] = {fact.person for fact in await school.store.facts(SPACE, MARK)}
    for kind in (ATTEMPT, ACTIVITY_SUMS):
        assert not any("Xanadu" in each.body for each in await school.store.find(SPACE, kind.name))
    assert [ben in each.body for each in await school.store.find(SPACE, ATTEMPT.name)] == [True, True]


async def test_an_interrupted_erasure_shows_nothing_and_finishes_by_itself(half_erased, tmp_path):
    school, _ = half_erased
    assert await tally(school) == {"ben": (6, 0, 0)}
    for command in ("/grades missed", "/grades regrade capitals France"):
        assert "Xanadu" not in (await school.do("teacher", command)).text
    assert len(await school.store.facts(SPACE, MARK)) == 6 + 3

    await school.restart()
    await school.wait(1)

    await check_only_ben_is_left(school)
    assert not any(b"Xanadu" in path.read_bytes() for path in tmp_path.glob("*.db*"))


async def test_a_second_press_is_not_answered_until_an_interrupted_erasure_is_finished(half_erased):
    school, yes = half_erased
    assert "could not finish" in (await school.press("teacher", yes)).text
    del school.store.commit
    assert "I keep nothing about them" in (await school.press("teacher", yes)).text
    await check_only_ben_is_left(school)


async def test_nothing_is_forgotten_without_the_right_persons_press(school):
    await duel(school, ana={}, ben={})
    asked = await school.do("ana", "/recess forget")
    assert not (await school.press("ben", asked.control("Yes"))).ok
    assert not (await school.press("teacher", asked.control("Yes"), space="elsewhere")).ok
    for command in ("forget", "export"):
        assert "Only a teacher" in (await school.say("ben", f"/recess {command} @ana")).text
    assert "ana" in await tally(school)
    await school.press("ana", asked.control("Yes"))
    assert "ana" in await tally(school)
    await school.press("teacher", (await school.do("teacher", "/recess requests")).control("Yes"))
    assert "ana" not in await tally(school)
    assert "I keep nothing about you" in (await school.do("ana", "/recess forget")).text


async def test_a_ruling_still_regrades_others_when_whoever_asked_is_forgotten(school):
    played = await duel(school, ana={"France": "Lutetia"}, ben={"France": "Lutetia"})
    await school.press("ana", played["ana"]["France"].control("Appeal"))
    await school.press("teacher", (await school.do("teacher", "/questions appeals")).control("Accept"))
    await forget(school, "teacher", "@ana")
    assert await tally(school) == {"ben": (3, 0, 0)}


async def test_a_guest_can_be_forgotten(school):
    await school.do("teacher", "/play duel bank=capitals screen=shared")
    for name in (NAME, "Ben", "Cy"):
        await school.do("teacher", f"/table add {name}")
    await school.do("teacher", "/table start")
    done = await forget(school, "teacher", NAME)
    assert done.table["status"] == "playing"
    assert b"zebedee" not in stored(school)


@pytest.mark.parametrize(("word", "opening"), [("class", "open duel"), ("tournament", "create")])
@pytest.mark.parametrize("started", [False, True])
async def test_a_class_or_tournament_goes_on_to_its_end_without_them(school, word, opening, started):
    await school.do("teacher", f"/{word} {opening} bank=capitals questions=3")
    for pupil in ("ana", "ben", "cy", "dee"):
        await school.do(pupil, f"/{word} join")
    if started:
        await school.do("teacher", f"/{word} start")
    await forget(school, "teacher", "@ana")
    if not started:
        await school.do("teacher", f"/{word} start")
    earlier = {table["id"] for table in await school.tables()} if started else set()
    for _ in range(10):
        for table in await school.tables():
            assert table["id"] in earlier or "Somebody" not in table["players"]
            await school.finish(table)
        await school.say("teacher", f"/{word} next")
    assert {table["status"] for table in await school.tables()} == {"over"}
    assert {"cy", "dee"} <= set(await tally(school)) <= {"ben", "cy", "dee"}  # ben may win by forfeit


@pytest.mark.virtual_time
@pytest.mark.parametrize("platform", ["discord", "slack"])
async def test_no_byte_is_left_of_a_pupil_who_came_through_the_real_client(platform, tmp_path_factory):
    async with hosted(platform, tmp_path_factory.mktemp(platform)) as host:
        await host.type("zebedee", "/play duel")
        [person] = await host.read(lambda uow: uow.find(Person))
        assert person.account.lower().encode() in stored(host)
        await host.press("teacher", await host.type("teacher", "/recess forget @zebedee"), "Yes")
        assert not any(trace.lower().encode() in stored(host) for trace in (person.account, "zebedee"))


async def test_a_record_has_a_pupils_own_answers_and_gives_nothing_away(school):
    await duel(school, ana={"France": "Lyon"}, ben={"Peru": "Cusco"})
    await school.do("teacher", "/class apart @ana @ben")
    await seat(school, "ana", "ben")
    await answer_all(school, "ana", France="Nice")
    own = await record(school, "ana")
    results = {answer["answer"]: answer["result"] for answer in own["answers"]}
    assert (results["Lyon"], results["Nice"]) == ("wrong", "the game is still going on")
    assert [(result["score"], result["won"]) for result in own["results"]] == [(2, True)]
    assert not any(word in json.dumps(own) for word in ("Paris", "Cusco", "ben"))
    assert (await record(school, "teacher", "@ana"))["kept apart from"] == ["ben"]
