from types import SimpleNamespace

import pytest

from engine.moves import Materials, Standing
from engine.questions.built_in import DEFAULT_BANK
from engine.refusals import Refusal
from engine.simulate import Simulation, materials_for, play_out, simulate
from engine.traits import Traits
from tests.pig import Options, Pig

SHORT = Options(goal=10)


def decided(winners, first=0, cooperative=False):
    """Make a game that is over as soon as it is set up."""
    result = Standing(1, (0, 0, 0), 4, True, winners, first)
    return type(
        "Decided", (Pig,), {"standing": lambda *_: result, "traits": Traits(cooperative=cooperative)}
    )()


def test_a_seed_gives_the_same_games_every_time_and_they_differ_from_each_other():
    simulation = simulate(Pig(), 2, 12, options=SHORT)
    assert simulation == simulate(Pig(), 2, 12, 0, SHORT) != simulate(Pig(), 2, 12, 1, SHORT)
    assert (sum(simulation.wins), len(simulation.lengths)) == (12, 12)
    assert simulation.lengths[0] < simulation.lengths[-1] < simulate(Pig(), 2, 1).median


def test_wins_are_counted_by_turn_order_and_a_shared_win_is_split():
    assert simulate(decided((0,), first=1), 3, 2).wins == (0, 0, 2)
    assert simulate(decided((0, 1)), 3, 3).wins == (1.5, 1.5, 0)


@pytest.mark.parametrize(("winners", "rate"), [((0, 1, 2), 1), ((), 0)])
def test_a_team_has_one_win_rate(winners, rate):
    assert simulate(decided(winners, cooperative=True), 3, 4).win_rates == [rate]


def test_a_computer_that_will_not_move_runs_out_of_time():
    class Sleepy(Pig):
        def computer(self, view, level, chance):
            return None

    assert play_out(Sleepy(), SHORT, ["normal"] * 2, Materials(), "seed").over


def test_a_game_that_never_ends_is_given_up_and_has_no_length(monkeypatch):
    monkeypatch.setattr("engine.simulate.MOST_MOVES", 2)
    simulation = simulate(Pig(), 2, 3)
    assert (simulation.wins, simulation.lengths, simulation.median, simulation.p95) == ((0, 0), (), 0, 0)


def test_the_statistics_match_the_textbook():
    simulation = Simulation(100, (50, 10, 0), tuple(range(1, 101)))
    assert (simulation.median, simulation.p95) == (50.5, 95)
    rounded = [(round(low, 4), round(high, 4)) for low, high in simulation.intervals]
    assert rounded == [(0.4038, 0.5962), (0.0552, 0.1744), (0, 0.037)]


def test_computers_play_only_built_in_banks():
    assert materials_for(SHORT).bank is None
    assert materials_for(SimpleNamespace(bank="")).bank.name == DEFAULT_BANK
    assert materials_for(SimpleNamespace(bank="arithmetic-2")).bank.name == "arithmetic-2"
    with pytest.raises(Refusal, match="built-in"):
        materials_for(SimpleNamespace(bank="mine"))
