import pytest

from engine.moves import Action, Prompt
from engine.render_context import RenderContext
from engine.screen import plain
from tests.engine.games.samurai.dojo import GAME, NAMES, Dojo


def wearing(*armour, **options):
    dojo = Dojo(len(armour), **options)
    for seat, pieces in enumerate(armour):
        dojo.arrange(seat, armour=pieces)
    return dojo


def test_only_the_player_may_call_one_and_only_with_armour():
    dojo = wearing((1,), (1,))
    assert (dojo.keys(0), dojo.keys(1)) == ([*"abcd", "skirmish"], list("abcd"))
    assert wearing((), (1,)).keys(0) == list("abcd")
    dojo.answer(0, "bad")
    assert dojo.keys(1) == list("abcd")


def test_a_struck_caller_loses_the_newest_piece_and_the_skirmish_ends():
    dojo = wearing((5, 2), (1,))
    dojo.roll(0, "skirmish", 3)
    assert dojo.story == [
        "Ana calls a skirmish!",
        "Ana rolled 3, has no sode (shoulders) and loses the dō (chest)!",
    ]
    assert (dojo.armour, dojo.state.phase, dojo.keys(0)) == ([(5,), (1,)], "training", list("abcd"))


@pytest.mark.parametrize(
    ("die", "story"), [(4, "the blow bounces off the kote (arms)."), (6, "the blow misses.")]
)
def test_a_safe_caller_makes_every_rival_roll(die, story):
    dojo = wearing((4,), (1, 2), (), (3,))
    dojo.roll(0, "skirmish", die)
    assert dojo.story[1] == f"Ana rolled {die}: {story}"
    assert dojo.prompts == dict.fromkeys((1, 2, 3), Prompt("blow1"))
    assert "must wait" in GAME.explain(dojo.view(1), "answer")
    dojo.roll(2, "roll", 1)
    assert dojo.story[-1].endswith("rolled 1, but has no armour to lose.")
    dojo.roll(3, "roll", 3)
    assert list(dojo.prompts) == [1]
    dojo.time_out(1, 5)
    assert (dojo.armour, dojo.answers) == ([(4,), (1,), (), (3,)], [])


def test_the_question_and_its_locked_answers_wait_for_the_skirmish():
    dojo = wearing((4,), (), ())
    asked = dojo.view(0).asked
    dojo.worth(1)
    dojo.answer(2, "good")
    for seat, key in enumerate(("skirmish", "roll", "roll")):
        dojo.roll(seat, key, 6)
    assert dojo.view(0).asked == asked
    assert {seat: prompt.id for seat, prompt in dojo.prompts.items()} == {0: "q1b", 1: "q1b"}
    dojo.answer(0, "bad")
    assert dojo.spaces == [0, 0, 1]


@pytest.mark.parametrize(
    ("pace", "space", "again"),
    [("full", 0, True), ("quick", 0, False), ("quick", 18, False), ("quick", 19, True)],
)
def test_a_quick_game_allows_one_a_lap(pace, space, again):
    dojo = wearing((5,), (), pace=pace)
    dojo.arrange(0, space=space)
    dojo.roll(0, "skirmish", 6)
    dojo.roll(1, "roll", 6)
    for seat in range(2):
        dojo.worth(1)
        dojo.answer(seat, "good")
    assert ("skirmish" in dojo.keys(0)) == again


@pytest.mark.parametrize(
    ("pieces", "calls"),
    [((4, 3), True), ((4, 4), False), ((3, 1), True), ((3, 2), False), ((2, 1), False), ((4, 0), False)],
)
def test_a_computer_skirmishes_only_when_it_expects_to_gain(pieces, calls):
    dojo = wearing(*(tuple(range(1, held + 1)) for held in pieces))
    assert (GAME.computer(dojo.view(0), "normal", dojo.chance) == Action("skirmish")) == calls


def coached(dojo, seat):
    return [plain(block) for block in GAME.coach(dojo.view(seat), RenderContext(NAMES, "text"))]


def test_the_coach_gives_everyones_risk():
    dojo = wearing((1, 2, 5, 3), (4,), ())
    assert coached(dojo, 0)[1:] == [
        (
            "1  helmet     safe\n2  chest      safe\n3  shoulders  safe\n"
            "4  arms       ouch!\n5  shins      safe\n6  a miss     safe"
        ),
        (
            "You lose your sode (shoulders) on 1 of the 6 rolls: 16.7%. "
            "Otherwise your rivals must roll. Counting both rolls:"
        ),
        "Ben loses a piece: 55.6%\nCy loses a piece: 0.0%",
        "On average a rival loses more than you do, so a skirmish is worth the risk.",
    ]
    assert "not worth" in coached(dojo, 1)[-1]
    assert "no armour yet" in coached(dojo, 2)[0]


def test_a_blow_takes_only_one_piece_however_many_are_worn():
    dojo = wearing((5, 2, 4, 1), ())
    dojo.roll(0, "skirmish", 3)
    assert dojo.armour[0] == (5, 2, 4)
