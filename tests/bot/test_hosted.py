"""A game that its host moves on, played through the console by a teacher who has no seat."""

import asyncio

import pytest

from bot.tables import play_commands
from bot.tables.typed_moves import MOVED_ON
from engine.games.registry import GAMES
from engine.messages import msg
from engine.moves import Choice
from tests.hosted_game import HeadsOrTails

HEADS = 1  # the die that tosses it


@pytest.fixture(autouse=True)
def on_offer(monkeypatch):
    monkeypatch.setitem(GAMES, HeadsOrTails.key, HeadsOrTails())
    section = play_commands.section
    monkeypatch.setattr(section, "entries", list(section.entries))
    play_commands.add_game(section, GAMES[HeadsOrTails.key])


@pytest.fixture
async def begun(school):
    """Give the first board of a game between Ana and Ben."""
    await school.do("teacher", "/play heads-or-tails seat:no")
    await school.do("ana", "/table join")
    await school.do("ben", "/table join")
    return await school.do("teacher", "/table start")


async def press(school, user, control_id):
    said = await school.press(user, control_id)
    assert said.ok, said.text
    return said


async def test_the_board_and_an_early_pupil_are_told_that_the_host_is_awaited(school, begun):
    assert begun.table["players"] == ["ana", "ben"]
    assert "Waiting for the host." in begun.public
    assert begun.labels == ["Open the round", "Rules"]
    early = await school.say("ana", "/move heads")
    assert not early.ok
    assert "Waiting for the host." in early.private


async def test_a_whole_game_by_typing(school, begun):
    for _ in range(2):
        assert "Make your calls." in (await school.do("teacher", "/move open")).public
        await school.do("ana", "/move heads")
        await school.do("ben", "/move tails")
        await school.dice(HEADS)
        said = await school.do("teacher", "/move toss")
        assert "It is heads." in said.public
    assert (said.table["status"], said.table["winners"]) == ("over", ["ana"])


async def test_a_whole_game_by_pressing(school, begun):
    said = begun
    for _ in range(2):
        said = await press(school, "teacher", said.control("Open"))
        said = await press(school, "ana", said.control("Tails"))
        said = await press(school, "ben", said.control("Heads"))
        await school.dice(HEADS)
        said = await press(school, "teacher", said.control("Toss"))
    assert (said.table["status"], said.table["winners"]) == ("over", ["ben"])


async def test_autocomplete_offers_each_person_their_own_moves(school, begun):
    assert await school.choices("teacher") == ["open"]
    assert await school.choices("ana") == []
    await school.do("teacher", "/move open")
    assert await school.choices("teacher") == ["toss"]
    assert await school.choices("ana") == ["heads", "tails"]


async def test_a_typed_move_that_is_not_on_offer_is_refused(school, begun):
    said = await school.say("teacher", "/move toss")
    assert not said.ok
    assert await school.choices("teacher") == ["open"]


async def test_the_hosts_button_outlasts_the_pupils_answers_and_a_restart(school, begun):
    opened = await press(school, "teacher", begun.control("Open"))
    await school.do("ana", "/move heads")
    await school.restart()
    await school.do("ben", "/move tails")
    await school.dice(HEADS)
    assert "It is heads." in (await press(school, "teacher", opened.control("Toss"))).public


async def test_a_double_tap_moves_the_game_on_once(school, begun, monkeypatch):
    # With one key for every step, as "Next" would be, the second tap's choice is still on offer.
    game = GAMES[HeadsOrTails.key]
    monkeypatch.setattr(game, "host_choices", lambda _: [Choice("next", msg("Next"))])
    monkeypatch.setattr(game, "host_move", open_or_toss)
    await school.restart()  # since the board is remembered as it was drawn with the game's own choices
    button = (await school.do("teacher", "/board")).control("Next")
    await press(school, "teacher", button)
    again = await school.press("teacher", button)
    assert (again.ok, again.private) == (False, MOVED_ON)
    assert await school.choices("ana") == ["heads", "tails"]


async def test_a_move_that_is_typed_twice_at_once_moves_the_game_on_once(school, begun, monkeypatch):
    game = GAMES[HeadsOrTails.key]
    monkeypatch.setattr(game, "host_choices", lambda _: [Choice("next", msg("Next"))])
    monkeypatch.setattr(game, "host_move", open_or_toss)
    both = await asyncio.gather(school.say("teacher", "/move next"), school.say("teacher", "/move next"))
    assert sorted(said.ok for said in both) == [False, True]
    assert await school.choices("ana") == ["heads", "tails"]


def open_or_toss(state, _, materials, chance):
    return HeadsOrTails().host_move(state, "toss" if state.calls else "open", materials, chance)


async def test_last_rounds_button_does_not_open_this_round(school, begun):
    await school.do("teacher", "/move open")
    await school.do("teacher", "/move toss")
    stale = await school.press("teacher", begun.control("Open"))
    assert (stale.ok, stale.private) == (False, MOVED_ON)
    assert await school.choices("teacher") == ["open"]


async def test_a_button_whose_choice_has_been_withdrawn_is_refused(school, begun, monkeypatch):
    monkeypatch.setattr(GAMES[HeadsOrTails.key], "host_choices", lambda _: [Choice("wait", "Wait")])
    said = await school.press("teacher", begun.control("Open"))
    assert (said.ok, said.private) == (False, "That is not one of your moves just now.")


async def test_a_pupil_cannot_make_the_hosts_move(school, begun):
    pressed = await school.press("ana", begun.control("Open"))
    assert (pressed.ok, pressed.private, pressed.public) == (
        False,
        "Only the host or a teacher can do that.",
        "",
    )
    assert not (await school.say("ana", "/move open")).ok
    await press(school, "teacher", begun.control("Open"))  # which has not gone stale
