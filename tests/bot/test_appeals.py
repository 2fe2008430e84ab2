import pytest

from tests.bot.quizzes import CAPITALS_CSV, answer_all, duel, seat, tally, upload


@pytest.fixture(autouse=True)
async def _capitals(school):
    await upload(school)


async def rule(school, label):
    return await school.press("teacher", (await school.do("teacher", "/questions appeals")).control(label))


async def test_an_appeal_is_one_private_press_that_leaves_the_hand_alone(school):
    await seat(school, "ana", "ben")
    hand = (await answer_all(school, "ana", France="Lutetia"))["France"]
    sent = await school.press("ana", hand.control("Appeal"))
    assert [(message["to"], message["replaces"]) for message in sent["messages"]] == [("ana", None)]
    assert "Paris" not in sent.text
    await school.press("ana", hand.control("Appeal"))
    assert not (await school.press("ben", hand.control("Appeal"))).ok
    waiting = await school.do("teacher", "/questions appeals")
    assert "Appeal 1 of 1" in waiting.text
    assert "They typed: Lutetia\nFrom ana." in waiting.text


async def test_accepting_regrades_everybody_who_gave_the_answer_and_mends_the_bank(school):
    played = await duel(school, ana={"France": "Lutetia"}, ben={"France": "lutetia!"}, cy={"Peru": "Lutetia"})
    await school.press("ana", played["ana"]["France"].control("Appeal"))
    await rule(school, "Accept")
    await school.restart()
    assert await tally(school) == {"ana": (3, 0, 0), "ben": (3, 0, 0), "cy": (2, 1, 0)}
    assert "Accepted on appeal" in (await school.do("ben", "/grades mine")).text
    assert (await school.tables())[0]["scores"]["ana"] == 2
    again = await duel(school, dee={"France": "Lutetia"}, eve={})
    assert "Right!" in again["dee"]["France"].private
    assert not (await school.say("ana", "/play duel bank=capitals")).ok


async def test_a_ruling_can_be_undone_and_a_refusal_stands(school):
    played = await duel(school, ana={"France": "Lyon"}, ben={"France": "Lyon"})
    await school.press("ana", played["ana"]["France"].control("Appeal"))
    undone = await school.press("teacher", (await rule(school, "Accept")).control("Undo"))
    assert "Lyon" not in (await school.do("teacher", "/questions show capitals")).text
    assert "No appeals are waiting" in (await school.press("teacher", undone.control("Refuse"))).text
    assert "does not count" in (await school.press("ben", played["ben"]["France"].control("Appeal"))).text
    assert await tally(school) == {"ana": (2, 1, 0), "ben": (2, 1, 0)}


async def test_a_pupil_can_appeal_later_from_their_grades_and_the_commonest_comes_first(school):
    await duel(school, ana={"Peru": "Cusco"}, ben={"Italy": "Roma"}, cy={"Italy": "roma"})
    for pupil in ("ana", "ben", "cy"):
        await school.press(pupil, (await school.do(pupil, "/grades mine")).control("Appeal 1"))
    assert (await school.do("ana", "/grades mine")).labels == ["Review answers"]
    first = await school.press("teacher", (await school.do("teacher", "/grades report")).control("2 appeals"))
    assert "From ben and cy." in first.text
    assert "Cusco" in (await school.press("teacher", first.control("Skip"))).text


async def test_where_accents_are_strict_a_ruling_covers_only_that_spelling(school):
    await upload(school, CAPITALS_CSV.replace("Lima", "Limá"), "accents=strict")
    played = await duel(school, ana={"Peru": "Límá"}, ben={"Peru": "Lima"})
    await school.press("ana", played["ana"]["Peru"].control("Appeal"))
    await rule(school, "Accept")
    assert await tally(school) == {"ana": (3, 0, 0), "ben": (2, 1, 0)}


async def test_an_appeal_outlasts_its_bank(school):
    played = await duel(school, ana={"France": "Lutetia"}, ben={})
    await school.press("ana", played["ana"]["France"].control("Appeal"))
    await school.do("teacher", "/questions remove capitals")
    assert "New games" not in (await rule(school, "Accept")).text
    assert (await tally(school))["ana"] == (3, 0, 0)
    assert not (await school.say("teacher", "/questions show capitals")).ok


async def test_a_built_in_bank_is_mended_in_this_space_alone(school):
    await school.begin("duel bank=arithmetic-1", "ana", "ben")
    while await school.choices("ana"):
        await school.step("ana")
    await school.press("ana", (await school.do("ana", "/answer umpteen")).control("Appeal"))
    await rule(school, "Accept")
    for space, mended in (("local", True), ("elsewhere", False)):
        exported = await school.do("teacher", "/questions export arithmetic-1", space=space)
        assert ("umpteen" in exported.files["arithmetic-1.csv"]["text"]) == mended
    await school.do("cy", "/play duel bank=arithmetic-1", channel="other")
