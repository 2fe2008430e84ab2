"""The map is sound, and both drawings, read back as a player sees them, show exactly its paths."""

import re
from itertools import combinations, product

import pytest

from engine.games.baron.europe import FACES, NEIGHBOURS, PICKUPS, PLACES, baron_steps, flights
from engine.screen import EMOJI_COLUMNS
from tests.engine.games.baron.flying import GAME, at, context, scene, view

PATHS = sorted({tuple(sorted((place, other))) for place in PLACES for other in NEIGHBOURS[place]})

ACROSS, UPRIGHT = ((0, -1), (0, 1)), ((-1, 0), (1, 0))
# The neighbouring cells that each kind of path leads into.
LEADS = {
    "emoji": {"🟨": ACROSS + UPRIGHT, "↔️": ACROSS, "↕️": UPRIGHT},
    "text": {"-": ACROSS, "|": UPRIGHT, "/": ((-1, 1), (1, -1)), "\\": ((-1, -1), (1, 1))},
}
SCENERY = {"emoji": {"🟦", "🟩", "🦊", "🐸"}, "text": set(" .:'AB")}


def cells(style, baron):
    state = scene(at("England", card=None), at("England", card=None), baron=baron)
    rows = GAME.draw(view(state), context(state, style))[0].rows
    return {(y, x): cell for y, row in enumerate(rows) for x, cell in enumerate(re.findall(".\ufe0f?", row))}


def spots(style):
    """Find the cells of each place by seeing where the Baron is drawn when he is there."""
    found = {}
    for place in PLACES:
        marks = {"🏠"} if place == "England" else {"👹"}
        if style == "text":
            marks = set("[X]")
        found |= {spot: place for spot, cell in cells(style, place).items() if cell in marks}
    return found


def drawn_paths(style):
    """Follow every run of path cells, and list the places that each one leads into."""
    drawing, places, leads = cells(style, "Germany"), spots(style), LEADS[style]
    assert {cell for spot, cell in drawing.items() if spot not in places} <= SCENERY[style] | set(leads)
    unread, found = {spot for spot, cell in drawing.items() if cell in leads}, []
    while unread:
        run, ends = [unread.pop()], []
        for y, x in run:
            onward = [(y + down, x + right) for down, right in leads[drawing[y, x]]]
            assert sum(spot in places or drawing.get(spot) in leads for spot in onward) == 2, (y, x)
            ends += [places[spot] for spot in onward if spot in places]
            run += unread.intersection(onward)
            unread.difference_update(onward)
        found.append(tuple(sorted(ends)))
    return sorted(found)


@pytest.mark.parametrize("style", ["emoji", "text"])
def test_the_drawing_shows_exactly_the_paths_that_the_rules_use(style):
    assert drawn_paths(style) == PATHS


@pytest.mark.parametrize(("style", "width"), [("emoji", 1), ("text", 3)])
def test_every_place_is_drawn_once_and_touches_no_other(style, width):
    places = spots(style)
    assert sorted(places.values()) == sorted(PLACES * width)
    for (y, x), (down, right) in product(places, ACROSS + UPRIGHT):
        assert places.get((y + down, x + right)) in (None, places[y, x])


def test_the_emoji_map_is_a_full_rectangle():
    assert set(cells("emoji", "Germany")) == set(product(range(16), range(EMOJI_COLUMNS)))


@pytest.mark.parametrize("style", ["emoji", "text"])
def test_places_lie_where_they_do_in_europe(style):
    where = {place: spot for spot, place in spots(style).items()}
    southwards = ["Oslo", "Copenhagen", "Warsaw", "Paris", "Milan", "Rome", "Athens"]
    eastwards = ["Madrid", "Paris", "Amsterdam", "Germany", "Warsaw", "Kyiv"]
    assert all(where[a][0] < where[b][0] for a, b in combinations(southwards, 2))
    assert all(where[a][1] < where[b][1] for a, b in combinations(eastwards, 2))


def test_the_map_is_the_size_that_plays_well():
    assert (len(PLACES), len(PATHS), len(set(PICKUPS))) == (26, 34, 12)
    assert sum(map(len, NEIGHBOURS.values())) == 2 * len(PATHS)
    assert len({place[:3] for place in PLACES}) == len(PLACES)


def test_the_map_is_connected_even_for_the_baron():
    assert set(baron_steps("Germany")) == set(PLACES) - {"England"}
    assert set(baron_steps("England")) == set(PLACES)


def test_every_pickup_point_can_be_landed_on_within_two_flights():
    def landings(start):
        return set().union(*(roll.exact for roll in flights(start, "Germany").values()))

    assert set(PICKUPS) <= set().union(*map(landings, landings("England") - {"Germany"}))
    assert not {"England", "Germany"} & set(PICKUPS)


def test_no_roll_ever_leaves_a_plane_with_nowhere_to_go():
    for start, baron in product(PLACES, baron_steps("Germany")):
        assert all(flights(start, baron)[die].ends for die in FACES), (start, baron)
