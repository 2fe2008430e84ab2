from itertools import product

import pytest

from engine.games.brew.heroes import born_with, pool
from engine.games.brew.model import JOBS
from engine.games.brew.world import WORLD
from tests.engine.games.brew.scenes import far_friend, hero, labels, place, play, scene, told, trouble


def test_the_halves_give_every_pool_from_two_to_five_and_ten_dice_in_all():
    pools = [
        [born_with(*halves, job) for job in JOBS] for halves in product(WORLD.personalities, WORLD.kinds)
    ]
    assert {tuple(sorted(three)) for three in pools} == {(2, 3, 5), (2, 4, 4), (3, 3, 4)}


@pytest.mark.parametrize(
    ("halves", "dice"), [("loud giant", 2), ("brave giant", 3), ("brave pixie", 4), ("speedy elf", 5)]
)
def test_the_whole_pool_is_rolled(halves, dice):
    step = play(scene(hero(halves), far_friend()), "search", dice=(1, 2, 3, 4, 5, 6))
    assert step.events[0].facts["dice"] == [1, 2, 3, 4, 5][:dice]


@pytest.mark.parametrize(
    ("character", "job", "dice"),
    [
        (hero("brave giant", "Bee Lane"), "shoo", 6),
        (hero("brave giant", "Mill Pond"), "shoo", 5),
        (hero("speedy elf", "Deep Wood"), "search", 6),
        (hero("speedy elf", "Pip Corner"), "search", 6),
        (hero("speedy elf", "Deep Wood"), "shoo", 3),
        (hero("speedy elf", "Ginger Hill"), "search", 5),
        (hero("clever gnome"), "brew", 5),
        (hero(treasures=("lantern",)), "search", 5),
        (hero(treasures=("drum",)), "shoo", 5),
        (hero(treasures=("spoon",)), "brew", 3),
        (hero(treasures=("spoon",)), "search", 4),
        (hero(bumps=1), "search", 3),
        (hero(bumps=3), "search", 2),
    ],
)
def test_bonus_dice_and_bumps(character, job, dice):
    assert pool(scene(character, far_friend()), 0, job) == dice


def test_a_gnome_brews_better_beside_a_friend():
    assert pool(scene(hero("clever gnome"), hero()), 0, "brew") == 6


@pytest.mark.parametrize(("at", "brew", "search"), [("Mill Pond", 4, 3), ("Lily Pond", 5, 3)])
def test_the_rain_cloud_takes_a_brewing_die_once_it_is_next_to_the_still(at, brew, search):
    state = scene(hero("clever genie"), troubles=(trouble("cloud", at),))
    assert (pool(state, 0, "brew"), pool(state, 0, "search")) == (brew, search)


@pytest.mark.parametrize(("practice", "dice"), [(3, 2), (4, 3), (9, 3)])
def test_the_fifth_turn_at_a_job_earns_one_die(practice, dice):
    step = play(scene(hero("loud giant", practice=(0, practice, 0)), far_friend()), "search", dice=(1, 2, 1))
    step = step if step.state.turn.seat else play(step.state, "keep-2-1")
    assert pool(step.state, 0, "search") == dice
    assert ("Practice pays! Ana now has 1 more die to search." in told(step)) == (practice == 4)


def goes(state):
    return {int(key[3:]) for key in labels(state) if key.startswith("go-")}


def test_a_move_is_one_hex_or_two_along_a_road():
    near = ["Clover Lane", "Mill Pond", "Reed Pool", "Bee Lane", "Old Bridge", "Poppy Field"]
    assert goes(scene(hero())) == set(map(place, [*near, "Ginger Hill", "Lemon Grove", "Berry Wood"]))
    assert goes(scene(hero(), troubles=(trouble("wind", "Mill Pond"),))) == set(map(place, near))
    assert len(goes(scene(hero(), troubles=(trouble("wind", "Lily Pond"),)))) == 9
    assert goes(play(scene(hero()), f"go-{place('Mill Pond')}").state) == set()


def test_a_dragonfly_carries_a_character_two_hexes():
    state = scene(hero(at="Apple Farm"))
    assert len(goes(state)) == 8
    assert place("the Still") in goes(state)
    assert told(play(state, f"go-{place('the Still')}")) == ["Ana rode a dragonfly to the Still."]
    assert told(play(state, f"go-{place('Pip Corner')}")) == ["Ana went to Pip Corner."]


@pytest.mark.parametrize("character", [hero("speedy elf"), hero(treasures=("boots",))])
def test_a_long_stride_is_two_hexes_and_no_more(character):
    assert (
        goes(play(scene(character), f"go-{place('Mill Pond')}", f"go-{place('Sunny Grove')}").state) == set()
    )
    assert goes(play(scene(character), f"go-{place('Ginger Hill')}").state) == set()


@pytest.mark.parametrize(
    ("halves", "friend_at", "can"),
    [
        ("brave elf", "the Still", True),
        ("brave elf", "Bee Lane", False),
        ("brave pixie", "Bee Lane", True),
        ("brave pixie", "Lemon Grove", False),
    ],
)
def test_gifts_go_to_the_same_hex_or_from_a_pixie_to_the_next(halves, friend_at, can):
    assert ("give" in labels(scene(hero(halves, bag=("water",)), hero(at=friend_at)))) == can


def test_a_friend_on_the_next_hex_is_no_help_to_a_gnome():
    assert pool(scene(hero("clever gnome"), hero(at="Mill Pond")), 0, "brew") == 5
