import pytest

from engine.games.brew import valley
from engine.games.brew.model import JOBS
from engine.games.brew.valley import EDGE, HEXES, STILL
from engine.games.brew.world import WORLD
from tests.engine.games.brew.scenes import place


def test_the_map_is_two_rings_round_the_still():
    assert sorted(valley.distance(STILL, other) for other in valley.PLACES) == [0] + [1] * 6 + [2] * 12
    assert len({hex_.name for hex_ in HEXES}) == 19


def test_there_are_at_least_six_of_everything():
    for things in (WORLD.personalities, WORLD.kinds, WORLD.recipes, WORLD.troubles, WORLD.treasures):
        assert len(things) >= 6


def test_every_recipe_needs_something_from_the_edge_and_can_be_gathered():
    for recipe in WORLD.recipes.values():
        assert all(valley.SOURCES[thing] for thing in recipe.takes)
        assert any(set(valley.SOURCES[thing]) <= set(EDGE) for thing in recipe.takes)


def test_personalities_cover_every_order_of_the_jobs():
    assert len({half.ranks for half in WORLD.personalities.values() if set(half.ranks) == set(JOBS)}) == 6


def test_every_ability_does_one_thing_and_names_real_terrains():
    for ability in (*WORLD.personalities.values(), *WORLD.kinds.values(), *WORLD.treasures.values()):
        assert (ability.power is None) != (ability.die is None)
        assert not ability.die or set(ability.die.on) <= set(WORLD.terrains)


def test_a_key_names_an_ingredient_or_a_treasure_but_not_both():
    assert not {*WORLD.ingredients, "all"} & set(WORLD.treasures)


def test_troubles_step_one_hex_nearer():
    for start in set(valley.PLACES) - {STILL}:
        end = valley.inwards(start)
        assert (valley.distance(start, end), valley.distance(end, STILL)) == (
            1,
            valley.distance(start, STILL) - 1,
        )


@pytest.mark.parametrize(
    ("end", "way"),
    [
        ("Ginger Hill", "up-left"),
        ("Windy Top", "up"),
        ("Mill Pond", "up-right"),
        ("Reed Pool", "left"),
        ("Lemon Grove", "right"),
        ("Pip Corner", "down"),
    ],
)
def test_directions_are_as_they_look(end, way):
    assert valley.direction(STILL, place(end)) == way


def test_journeys_use_roads_and_dragonflies():
    moves = valley.moves_from(STILL, False, True)
    assert (moves[STILL], moves[place("Ginger Hill")], moves[place("Apple Farm")]) == (0, 1, 2)
    assert valley.moves_from(place("Apple Farm"), False, True)[STILL] == 1
    assert valley.moves_from(STILL, False, False)[place("Ginger Hill")] == 2
