import pytest

from engine.chance import Chance
from engine.games.brew.heroes import role
from engine.games.brew.model import JOBS
from engine.games.brew.state import Options
from engine.games.brew.world import WORLD
from tests.engine.games.brew.scenes import GAME, NOTHING, labels, play, told


def begin(seats, seed="seed", **options):
    return GAME.setup(seats, Options(**options), NOTHING, Chance(seed)).state


def test_a_character_is_picked_in_two_presses():
    step = play(begin(2), "clever", "dragon")
    assert (told(step), step.state.turn.seat) == (["Ana is a Scholar: the Clever Dragon."], 1)
    state = play(step.state, "speedy", "elf").state
    assert (state.turn.seat, state.turn.phase, state.day, len(state.troubles)) == (0, "move", 1, 1)


def test_what_the_team_lacks_is_offered_first():
    state = play(begin(3), "clever", "genie", "curious", "elf").state
    assert list(labels(state))[:2] == ["brave", "loud"]
    assert list(labels(play(state, "loud").state))[:2] == ["dragon", "giant"]


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_a_dealt_team_covers_every_job_with_no_twins(seats):
    for seed in "abcde":
        team = begin(seats, seed, team="dealt").heroes
        assert set(map(role, team)) == set(JOBS)
        assert len({one.personality for one in team}) == len({one.kind for one in team}) == seats


@pytest.mark.parametrize(
    ("team", "offered"),
    [("warriors", {"brave", "loud"}), ("rogues", {"speedy", "curious"}), ("scholars", {"clever", "patient"})],
)
def test_a_team_can_be_made_all_alike(team, offered):
    assert set(labels(begin(3, team=team))) == offered


@pytest.mark.parametrize("pace", ["full", "quick"])
def test_the_order_grows_with_the_team_and_never_needs_a_surprise(pace):
    games = [begin(seats, pace=pace) for seats in range(1, 7)]
    sizes = [len(game.order) for game in games]
    assert sizes[1:] == sorted(sizes[1:])
    assert sizes[1] < sizes[5]
    assert games[0].but(heroes=()) == games[2].but(heroes=())
    for game in games:
        assert game.order[0] == "ginger-beer"
        assert not any(WORLD.recipes[key].surprise for key in game.order)
        assert game.coming[0] == 1 < game.coming[-1]
        assert list(game.coming) == sorted(game.coming)
        assert game.coming[-1] <= game.days - 3


@pytest.mark.parametrize(("pace", "days"), [("full", [14, 12, 10]), ("quick", [8, 7, 6])])
def test_difficulty_sets_the_days(pace, days):
    assert [begin(3, pace=pace, difficulty=level).days for level in ("easy", "normal", "hard")] == days
