"""The hex map. A place is a hex's number, in reading order."""

from functools import cache

from engine.games.brew.world import WORLD
from engine.messages import msg_as

Place = int

HEXES = tuple(hex_ for row in WORLD.map for hex_ in row)
PLACES = range(len(HEXES))
GROWS = tuple(WORLD.terrains[hex_.terrain] for hex_ in HEXES)
SOURCES = {thing: tuple(place for place in PLACES if GROWS[place] == thing) for thing in WORLD.ingredients}
STILL = next(place for place in PLACES if HEXES[place].terrain == "still")
WIDEST = max(map(len, WORLD.map))

# Across is counted in half hexes, which is how far each row is set in from the next.
SPOTS = tuple(
    (WIDEST - len(row) + 2 * across, down) for down, row in enumerate(WORLD.map) for across in range(len(row))
)


def _offset(start: Place, end: Place) -> tuple[int, int]:
    start_across, start_down = SPOTS[start]
    end_across, end_down = SPOTS[end]
    return end_across - start_across, end_down - start_down


@cache
def distance(start: Place, end: Place) -> int:
    across, down = map(abs, _offset(start, end))
    # Each step to another row also goes half a hex across.
    return down + max(0, across - down) // 2


EDGE = tuple(place for place in PLACES if distance(place, STILL) == 2)

# By whether the way is up (-1) or down (1), and then left (-1) or right (1).
_DIRECTIONS = {
    (-1, -1): msg_as("direction", "up-left"),
    (-1, 0): msg_as("direction", "up"),
    (-1, 1): msg_as("direction", "up-right"),
    (0, -1): msg_as("direction", "left"),
    (0, 1): msg_as("direction", "right"),
    (1, -1): msg_as("direction", "down-left"),
    (1, 0): msg_as("direction", "down"),
    (1, 1): msg_as("direction", "down-right"),
}


def direction(start: Place, end: Place) -> str:
    """Give the way to go as it looks on the screen: "up-left"."""
    across, down = _offset(start, end)
    return _DIRECTIONS.get((_sign(down), _sign(across)), "")


def _sign(number: int) -> int:
    return max(-1, min(1, number))


@cache
def neighbours(place: Place) -> tuple[Place, ...]:
    return tuple(other for other in PLACES if distance(place, other) == 1)


def between(start: Place, end: Place) -> list[Place]:
    return [place for place in neighbours(start) if place in neighbours(end)]


@cache
def inwards(place: Place) -> Place:
    """Give the neighbour that a trouble steps to: the nearest to the still, and off the road if it can be."""
    return min(neighbours(place), key=lambda other: (distance(other, STILL), HEXES[other].road))


@cache
def reach(start: Place, stride: bool, roads: bool) -> tuple[Place, ...]:
    """List where one move can end: a hex away, or two by road, by dragonfly or with a long stride."""
    far = stride or HEXES[start].dragonfly
    return tuple(
        end
        for end in PLACES
        if distance(start, end) == 1
        or (distance(start, end) == 2 and (far or (roads and _by_road(start, end))))
    )


def flies(start: Place, end: Place) -> bool:
    """Say whether a move is a ride on a dragonfly."""
    return HEXES[start].dragonfly and distance(start, end) > 1


def _by_road(start: Place, end: Place) -> bool:
    return HEXES[start].road and HEXES[end].road and any(HEXES[place].road for place in between(start, end))


@cache
def moves_from(start: Place, stride: bool, roads: bool) -> tuple[int, ...]:
    """Count the moves that it takes to get to each place."""
    moves = {start: 0}
    queue = [start]  # a breadth-first search, so the list grows as it is read
    for place in queue:
        for end in reach(place, stride, roads):
            if end not in moves:
                moves[end] = moves[place] + 1
                queue.append(end)
    return tuple(moves[place] for place in PLACES)
