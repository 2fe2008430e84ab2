"""The computer player, the coach, and whole games."""

from collections import Counter

import pytest

from engine.chance import Chance
from engine.games.robots.cards import deck
from engine.games.robots.state import Options
from engine.moves import Action
from engine.screen import plain
from engine.simulate import simulate
from tests.engine.games.robots.tables import (
    EMOJI,
    GAME,
    NOTHING,
    TEXT,
    play,
    player,
    rival,
    robot,
    table,
    view,
)


def choice(state):
    return GAME.computer(view(state, 0), "normal", Chance("any"))


def builds(*stations, **more):
    """Give the computer's side of the table once it is ready."""
    state = table(player(*stations, **more), rival())
    while 0 in GAME.prompts(state):
        state = play(state, f"0 {choice(state).key}").state
    return view(state, 0).me


@pytest.mark.parametrize(
    ("stations", "hand", "sent"),
    [
        ((), "d4 d12 speed fire magic", "d12 magic fire"),
        ((), "d4 fire poke", "d4 poke fire"),
        (("d4 fire",), "poke", "d4 poke fire"),
        ((), "d6 square backfire poke", "d6 backfire square"),
        ((), "d6 backfire poke speed", "d6 poke speed"),
        (("d4 poke poke",), "d12 magic magic", "d12 magic magic"),
        (("d4 poke fire",), "upgrade switch", "d10 poke fire switch"),
        (("d12 backfire magic",), "refit square", "d12 backfire square"),
        (("d12 magic magic",), "refit d4", "d12 magic magic"),
    ],
)
def test_it_builds_and_sends_the_highest_average_power(stations, hand, sent):
    own = builds(*stations, hand=hand)
    assert own.bench.stations[own.sending] == robot(sent)


def test_it_salvages_its_best_robot():
    own = builds(hand="salvage", junk=["d4 poke poke", "d12 poke fire", "d6 poke poke"])
    assert own.bench.stations[own.sending] == robot("d12 poke fire")


def test_it_redraws_only_when_it_could_not_fight():
    cards = {"hand": "poke poke fire fire fire", "pile": "d4"}
    assert choice(table(player(**cards), rival())).key == "redraw"
    assert choice(table(player("d6", **cards), rival())).key == "poke-1"


def test_it_builds_a_powerless_robot_only_when_no_better_card_can_come():
    cards = "backfire d4 d6 d8 d10"
    assert builds("d6 poke", "d4", "d4", hand=cards, pile="fire").sending is None
    assert builds("d6 poke", "d4", "d4", hand=cards).sending == 0


@pytest.mark.parametrize(("roll", "key"), [(1, "keep"), (4, "swap")])
def test_it_uses_a_switch_when_the_roll_favours_the_other_order(roll, key):
    state = table(player("d4 square fire switch"), rival())
    assert choice(play(state, "0 send-1", "1 send-1", dice=(roll, 1)).state).key == key


@pytest.mark.parametrize("players", range(2, 7))
def test_standard_games_end_in_a_median_of_8_to_14_rounds(players):
    result = simulate(GAME, players, 11, options=Options(maths="auto"))
    assert len(result.lengths) == 11
    assert 8 <= result.median <= 14


@pytest.mark.parametrize("kind", ["standard", "advanced"])
@pytest.mark.parametrize("at_random", [False, True])
def test_first_or_random_choices_end_the_game_and_no_card_appears_from_nowhere(kind, at_random):
    for seed in range(6):
        chance = Chance(str(seed))
        state = GAME.setup(3, Options(maths="auto", deck=kind), NOTHING, chance).state
        for _ in range(1000):
            for seat in list(GAME.prompts(state))[:1]:
                offered = GAME.choices(view(state, seat))
                key = (chance.pick(offered) if at_random else offered[0]).key
                state = GAME.play(state, seat, Action(key), NOTHING, chance).state
        assert GAME.standing(state).over
        for each in state.players:
            bench = each.bench
            robots = [r for r in (*bench.stations, bench.recharging, *bench.junkyard) if r]
            cards = Counter([*each.pile, *bench.hand, *(part for r in robots for part in r.parts)])
            assert (
                cards == Counter(deck(kind)) if kind == "standard" else cards <= Counter([*deck(kind), "d10"])
            )


def coached(state, context=EMOJI):
    return [plain(block) for block in GAME.coach(view(state, 0), context)]


def test_the_coach_gives_the_range_and_average_in_each_order():
    state = table(player("d8 fire poke", recharging="d4 backfire champion", tokens=1), rival())
    assert coached(state)[:2] == [
        (
            "Robot 1: a d8\n2x − 1 then x + 4: from 5 to 19, average 12.0\n"
            "x + 4 then 2x − 1: from 9 to 23, average 16.0"
        ),
        (
            "Recharging: a d4\n−x − 5 then x + 4a: from −5 to −2, average −3.5\n"
            "x + 4a then −x − 5: from −13 to −10, average −11.5\nThat is with a = 1, as now."
        ),
    ]
    assert "".join(coached(state, TEXT)).isascii()


def test_the_coach_weighs_the_three_best_robots_that_the_hand_can_make():
    ideas = coached(table(player(hand="d4 d12 poke magic magic"), rival()))[:-1]
    assert [idea.split("\n")[:2] for idea in ideas] == [
        ["You could build: a d12", "2x + 1 then 2x + 1: from 7 to 51, average 29.0"],
        ["You could build: a d12", "x + 4 then 2x + 1: from 11 to 33, average 22.0"],
        ["You could build: a d4", "x + 4 then 2x + 1: from 11 to 17, average 14.0"],
    ]


def test_the_coach_suggests_nothing_that_is_out_of_reach_this_round():
    state = play(table(player(hand="d4 d12 poke magic"), rival()), "0 d4-1", "0 d12-2").state
    assert coached(state) == ["There is no robot to weigh up yet. A robot needs a base and two enhancements."]


def test_the_coach_does_not_do_a_pupils_sum():
    state = play(table(rival(), rival(), maths="pupils"), "0 send-1", "1 send-1").state
    assert not any(letter.isdigit() for letter in "".join(coached(state)))
