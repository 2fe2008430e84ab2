"""Europe as the picture has it: the coasts, the paths and the names, and room for pieces beside each place."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from math import dist
from typing import Literal

from engine.art import WHITE, around
from engine.games.baron.europe import ENGLAND, NEIGHBOURS, PLACES, SITES, Place
from engine.games.baron.names import PLACE_NAMES
from engine.scene import INK, Box, Caption, Disc, Point, Polygon, Shape, Stroke

WIDTH = 720
HEIGHT = 566
PIECE_ROOM = 46  # between the middles of two pieces

_SEA = "#a9dcf5"
_LAND = "#e4efc2"
_SHORE = "#7fae8e"
_PATH = "#b08a5a"
_NAME_SIZE = 19
_LETTER_WIDTH = 11  # roughly, at that size
_NAME_OFFSETS = {"above": (0, -19), "below": (0, 19), "left": (-13, 0), "right": (13, 0)}
_NAME_ANCHORS: dict[str, Literal["start", "middle", "end"]] = {
    "above": "middle",
    "below": "middle",
    "left": "end",
    "right": "start",
}
_EDGE = 30  # that the middle of a piece keeps from the picture's
_COVERING = 45  # a piece goes up to this much further from its place so as to hide no name or dot


def project(east: float, north: float) -> Point:
    """Turn degrees into pixels. Equal steps keep the crowded middle of Europe as large as the empty north."""
    return round((east + 7) * 18), round((61.6 - north) * 23)


POINTS = {place: project(east, north) for place, (east, north, _) in SITES.items()}


@cache
def europe() -> tuple[Shape, ...]:
    paths = (Stroke((POINTS[a], POINTS[b]), _PATH, 3) for a in PLACES for b in NEIGHBOURS[a] if a < b)
    dots = (Disc(*POINTS[place], 9 if place == ENGLAND else 6, WHITE, INK) for place in PLACES)
    return (Box(0, 0, WIDTH, HEIGHT, _SEA), *_land(), *paths, *dots, *map(name_of, PLACES))


def _land() -> Iterator[Polygon]:
    coast = tomllib.loads(files(__package__).joinpath("coast.toml").read_text(encoding="utf-8"))
    for outline in coast["land"]:
        pairs = (point.split(",") for point in outline.split())
        yield Polygon(tuple((int(x), int(y)) for x, y in pairs), _LAND, _SHORE, 1.5)


@cache
def name_of(place: Place) -> Caption:
    side = SITES[place][2]
    across, down = _NAME_OFFSETS[side]
    x, y = POINTS[place]
    anchor = _NAME_ANCHORS[side]
    return Caption(x + across, y + down, PLACE_NAMES[place], _NAME_SIZE, INK, anchor, halo=WHITE, most=122)


def free_spot(place: Place, taken: Sequence[Point]) -> Point:
    """Find the best spot for a piece at a place, clear of the pieces that are on the map already."""
    return next(spot for spot in _spots(place) if all(dist(spot, other) >= PIECE_ROOM for other in taken))


@cache
def _spots(place: Place) -> list[Point]:
    """List the spots around a place, best first."""
    x, y = POINTS[place]
    ring = (offset for radius in (31, 44, 60, 80, 105, 130) for offset in around(16, radius))
    spots = [(round(x + across), round(y + down)) for across, down in ring]
    inside = [(x, y) for x, y in spots if _EDGE <= x <= WIDTH - _EDGE and _EDGE <= y <= HEIGHT - _EDGE]
    return sorted(inside, key=lambda spot: _badness(spot, place))


def _badness(spot: Point, place: Place) -> float:
    away = dist(spot, POINTS[place])
    covered = _covered_by(spot)
    seems_elsewhere = min([dist(spot, point) for point in POINTS.values()]) < away
    return away + _COVERING * (len(covered) + (place in covered) + seems_elsewhere / 2)


def _covered_by(spot: Point) -> list[Place]:
    """List the places whose name or dot a piece would hide."""
    x, y = spot
    return [
        place
        for place, (middle, level, width) in _name_extents().items()
        if (abs(y - level) < 24 and abs(x - middle) < width / 2 + 16) or dist(spot, POINTS[place]) < 22
    ]


@cache
def _name_extents() -> dict[Place, tuple[float, float, int]]:
    """Give the middle of each name, across and down, and its width."""
    extents = {}
    for place in PLACES:
        name = name_of(place)
        width = _LETTER_WIDTH * len(name.text)
        middle = name.x + {"start": width / 2, "middle": 0, "end": -width / 2}[name.anchor]
        extents[place] = (middle, name.y, width)
    return extents
