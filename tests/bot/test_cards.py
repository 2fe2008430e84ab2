from bot.cards import service as cards
from bot.tables.materials import materials_of
from engine.table.model import Table


async def held(school, pupil):
    return (await school.do(pupil, "/cards list")).private


async def test_awarded_cards_reach_the_pupils_game_oldest_first(school):
    await school.do("teacher", "/cards award @ana Square Ray")
    menu = (await school.do("teacher", "/cards award @ana")).controls[0]
    await school.press("teacher", menu["id"], value=menu["options"][0]["value"])
    assert "Square Ray x², Backfire" in await held(school, "ana")
    assert "/play robots deck=personal" in await held(school, "ana")
    table = (await school.begin("robots deck=personal", "ben", "ana")).table

    async def awards(uow):
        return (await materials_of(uow, await uow.get(Table, table["id"]))).awards

    assert await school.bot.database.transact("console:local", awards) == {1: ("square", "backfire")}


async def test_a_pupil_sees_only_their_own_and_a_teacher_everybodys(school):
    await school.do("teacher", "/cards award @ana mirror")
    await school.do("teacher", "/cards award @ben switch")
    assert "Switch" not in await held(school, "ana")
    assert not (await school.say("ana", "/cards list @ben")).ok
    assert not (await school.say("ana", "/cards award @ana mirror")).ok
    assert "ana: Mirror\nben: Switch" in await held(school, "teacher")


async def test_cards_are_taken_back_singly_by_pupil_or_from_everybody_once_confirmed(school):
    for pupil, card in (
        ("ana", "mirror"),
        ("ana", "refit"),
        ("ana", "mirror"),
        ("ben", "switch"),
        ("cy", "refit"),
    ):
        await school.do("teacher", f"/cards award @{pupil} {card}")
    assert "now has Refit, Mirror" in (await school.do("teacher", "/cards take @ana mirror")).text
    assert not (await school.say("teacher", "/cards take @ana switch")).ok
    await school.do("teacher", "/cards take @ana")
    assert "no cards" in await held(school, "ana")
    asked = await school.do("teacher", "/cards take everybody")
    assert "Switch" in await held(school, "ben")
    await school.press("teacher", asked.control("Yes"))
    assert "Nobody has a card" in await held(school, "teacher")


async def test_an_unclear_card_and_a_full_collection_get_advice(school, monkeypatch):
    monkeypatch.setattr(cards, "MOST_AWARDS", 1)
    assert "Type backfire, square" in (await school.say("teacher", "/cards award @ana dragon")).text
    await school.do("teacher", "/cards award @ana refit")
    assert "Take one back first" in (await school.say("teacher", "/cards award @ana refit")).text
