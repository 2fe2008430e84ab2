"""The valley as a picture: named hexes under the team's score, with a key to the heroes and troubles below."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import ceil

from engine.art import WHITE, piece, scaled
from engine.games.brew import art, heroes
from engine.games.brew.days import nights_away
from engine.games.brew.map_drawing import nearest_troubles, warning
from engine.games.brew.state import State, View
from engine.games.brew.valley import GROWS, HEXES, PLACES, SPOTS, STILL, Place, neighbours
from engine.games.brew.world import WORLD
from engine.messages import computed, msg, plural
from engine.render_context import RenderContext
from engine.scene import PAPER, Box, Caption, Disc, GameScene, Point, Polygon, Shape, Sprite, Stroke

SIZE = 660

_HALF_WIDTH = 65  # of a hex, which is wider than it is tall so that its name fits
_HALF_SIDE = 33
_TIP = 26
_TOP_ROW = 99  # the middle of the first row of hexes
_TEAM_TOP = 542
_TROUBLES_TOP = 593
_KEY_COLUMNS = 3
_KEY_ROW = 25

_RED = "#c62828"
_GROUNDS = {
    "still": "#f6d7b0",
    "hills": "#d5cfa0",
    "grove": "#dff0a0",
    "woods": "#86bf86",
    "orchard": "#b5e0a0",
    "meadow": "#fdeaa0",
    "pond": "#b3def5",
}
_OUTLINE: tuple[Point, ...] = (
    (0, -_HALF_SIDE - _TIP),
    (_HALF_WIDTH, -_HALF_SIDE),
    (_HALF_WIDTH, _HALF_SIDE),
    (0, _HALF_SIDE + _TIP),
    (-_HALF_WIDTH, _HALF_SIDE),
    (-_HALF_WIDTH, -_HALF_SIDE),
)
# The middle of a hex, which a browser rings when it can be pressed. A ring round the whole would cross the next.
_PRESSABLE = (Box(-54, -38, 108, 80, "#ffffff00"),)
_DUST = tuple(Disc(x, y, 13, "#cfc6b8") for x, y in ((-10, 3), (0, -5), (10, 3)))
_ROADS = tuple(
    (start, end)
    for start in PLACES
    for end in neighbours(start)
    if start < end and HEXES[start].road and HEXES[end].road
)


def scene(view: View, context: RenderContext) -> GameScene:
    state = view.state
    sprites = (*_score(state), *_dust(state), *_pieces(state), *_journeys(state), *_key(state, context))
    return GameScene(SIZE, SIZE, _backdrop(), sprites)


def _centre(place: Place) -> Point:
    across, down = SPOTS[place]
    return SIZE / 2 + (across - SPOTS[STILL][0]) * _HALF_WIDTH, _TOP_ROW + down * (2 * _HALF_SIDE + _TIP)


@cache
def _backdrop() -> tuple[Shape, ...]:
    shapes: list[Shape] = [Box(0, 0, SIZE, SIZE, PAPER)]
    for place in PLACES:
        shapes += scaled((Polygon(_OUTLINE, _GROUNDS[HEXES[place].terrain], WHITE, 4),), 1, *_centre(place))
    shapes += (Stroke((_centre(start), _centre(end)), "#c39a62", 13) for start, end in _ROADS)
    for place in PLACES:
        shapes += scaled(_signs(place), 1, *_centre(place))
    return tuple(shapes)


def _signs(place: Place) -> tuple[Shape, ...]:
    """Draw what grows on a hex, above its name."""
    hex_ = HEXES[place]
    sign = art.STILL if place == STILL else art.INGREDIENTS[GROWS[place]]
    dragonfly = scaled(art.DRAGONFLY, 0.85, 33, -30) if hex_.dragonfly else ()
    name = Caption(0, -9, hex_.name, 20, bold=True, halo=_GROUNDS[hex_.terrain], most=2 * _HALF_WIDTH - 12)
    return *scaled(sign, 0.85, 0, -36), *dragonfly, name


def _score(state: State) -> Iterator[Sprite]:
    made = len(state.served)
    drinks = msg("Team's drinks: {made} of {total}", made=made, total=made + len(state.order))
    day = msg("Day {day} of {days}", day=state.day, days=state.days)
    yield Sprite(12, 21, (Caption(0, 0, drinks, 28, anchor="start", bold=True, most=400),))
    yield Sprite(SIZE - 12, 21, (Caption(0, 0, day, 28, anchor="end", bold=True, most=220),))


def _dust(state: State) -> Iterator[Sprite]:
    if not heroes.roads_open(state):
        for start, end in _ROADS:
            (x, y), (next_x, next_y) = _centre(start), _centre(end)
            yield Sprite((x + next_x) / 2, (y + next_y) / 2, _DUST)


def _journeys(state: State) -> Iterator[Sprite]:
    """Mark wherever anybody can go. A browser lets each player press only their own."""
    movers = (state.turned_to(turn.seat) for turn in state.awaited if turn.phase == "move")
    for place in sorted({place for mover in movers for place in heroes.destinations(mover)}):
        yield Sprite(*_centre(place), _PRESSABLE, move=f"go-{place}")


@cache
def _trouble(kind: str, radius: float) -> tuple[Shape, ...]:
    """Draw a trouble on a red-edged square, which no hero has."""
    return scaled((Box(-21, -21, 42, 42, "#ffe9e4", _RED, 3, 7), *art.TROUBLES[kind]), radius / 20)


def _pieces(state: State) -> Iterator[Sprite]:
    """Stand everybody under their hex's name, smaller and in rows where there is a crowd."""
    crowds: dict[Place, list[int | str]] = defaultdict(list)  # of seats and kinds of trouble
    for seat, hero in enumerate(state.heroes):
        crowds[hero.at].append(seat)
    for trouble in state.troubles:
        crowds[trouble.at].append(trouble.kind)
    kinds = [trouble.kind for trouble in state.troubles]
    for place, crowd in crowds.items():
        x, y = _centre(place)
        for member, (across, down, radius) in zip(crowd, _standing_room(len(crowd)), strict=True):
            if isinstance(member, int):
                yield Sprite(x + across, y + down, piece(member, radius), f"hero-{member}")
            else:
                # Two of a kind cannot be told apart, so neither is shown travelling.
                name = f"trouble-{member}" if kinds.count(member) == 1 else ""
                yield Sprite(x + across, y + down, _trouble(member, radius), name)


def _standing_room(crowd: int) -> Iterator[tuple[float, float, float]]:
    """Give each of a crowd its offset from the middle of a hex, and its radius."""
    columns = crowd if crowd <= 4 else ceil(crowd / 2)
    radius = min(19 if crowd <= 4 else 14, 58 // columns)
    top = 27 if crowd <= 4 else 17
    for number in range(crowd):
        row, column = divmod(number, columns)
        in_row = min(columns, crowd - row * columns)
        yield (column - (in_row - 1) / 2) * 2.15 * radius, top + row * 2.1 * radius, radius


def _key(state: State, context: RenderContext) -> Iterator[Sprite]:
    for seat in range(len(state.heroes)):
        yield from _key_entry(_TEAM_TOP, seat, piece(seat, 11), context.names[seat])
    if state.ending or not (state.troubles or state.arrivals):
        return
    danger = Caption(0, 0, warning(state.arrivals), 21, _RED, "start", True, most=SIZE - 24)
    yield Sprite(12, _TROUBLES_TOP, (danger,))
    for number, trouble in enumerate(nearest_troubles(state.troubles)):
        name = computed(str.capitalize, WORLD.troubles[trouble.kind].name)
        words = plural(
            "{trouble}: {count} night", "{trouble}: {count} nights", nights_away(trouble), trouble=name
        )
        yield from _key_entry(_TROUBLES_TOP + _KEY_ROW, number, _trouble(trouble.kind, 11), words)


def _key_entry(top: float, number: int, sign: tuple[Shape, ...], words: str) -> Iterator[Sprite]:
    row, column = divmod(number, _KEY_COLUMNS)
    width = SIZE / _KEY_COLUMNS
    caption = Caption(18, 0, words, 21, anchor="start", most=width - 42)
    for shapes in (sign, (caption,)):  # apart, so that new words do not redraw the sign
        yield Sprite(24 + column * width, top + row * _KEY_ROW, shapes)
