"""The samurai's road as a picture, with everybody's armour inside it. It is low, to leave room for a question."""

from collections.abc import Iterator
from functools import cache

from engine.art import WHITE, arrow, piece, scaled
from engine.games.samurai import art
from engine.games.samurai.board import ARMOUR, RING, landing
from engine.games.samurai.ring import CELLS, heading
from engine.games.samurai.view import View
from engine.messages import msg, msg_as
from engine.render_context import RenderContext
from engine.scene import Box, Caption, GameScene, Point, Shape, Sprite, Stroke

WIDTH = 720
HEIGHT = 400

_SPACE_WIDTH = 74
_SPACE_HEIGHT = 92
_COLUMN = 79
_ROW = 149
_PLAYER_WIDTH = 134

_GARDEN = "#cfe8b8"
_ROAD = "#b08d57"
_ON = "#1f7a3d"
_BACK = "#c62828"
_TARGET = (
    Box(-_SPACE_WIDTH / 2, -_SPACE_HEIGHT / 2, _SPACE_WIDTH, _SPACE_HEIGHT, "", "#5b3fd0", 6, radius=10),
)
# By how many share a space: their radius, and where each stands.
_CROWDS: dict[int, tuple[float, tuple[Point, ...]]] = {
    1: (25, ((0, 15),)),
    2: (19, ((-17, 0), (17, 25))),
    3: (16, ((-18, -2), (18, -2), (0, 29))),
    4: (16, ((-18, -3), (18, -3), (-18, 30), (18, 30))),
}


def scene(view: View, context: RenderContext) -> GameScene:
    return GameScene(WIDTH, HEIGHT, _backdrop(), (*_target(view), *_players(view, context), *_pieces(view)))


def _centre(space: int) -> Point:
    row, column = CELLS[space]
    return WIDTH / 2 + (column - 4) * _COLUMN, HEIGHT / 2 + (row - 1) * _ROW


@cache
def _backdrop() -> tuple[Shape, ...]:
    spaces = range(len(RING))
    shapes: list[Shape] = [
        Box(0, 0, WIDTH, HEIGHT, _GARDEN),
        Stroke(tuple(map(_centre, (*spaces, 0))), _ROAD, 44),
    ]
    for space in spaces:
        shapes += scaled(_space(space), 1, *_centre(space))
    # The two gaps in each side show which way the road runs.
    for space in spaces:
        x, y = _centre(space)
        _, next_y = _centre((space + 1) % len(RING))
        if next_y != y:
            shapes += arrow((x, y + 0.39 * (next_y - y)), (x, y + 0.61 * (next_y - y)), WHITE, 5)
    return tuple(shapes)


def _space(space: int) -> tuple[Shape, ...]:
    station = RING[space].station
    name = str(space)
    colour = "#fdf6e3"
    sign: tuple[Shape, ...] = ()
    if station:
        name = ARMOUR[station].part
        colour = "#ffd766"
        sign = scaled(art.armour(station), 1.05, 0, 13)
    elif RING[space].arrows:
        sign = _push(space)
    elif space == 0:
        name = msg_as("space of the ring", "Start")
        sign = scaled(art.GATE, 1, 0, 14)
    slab = Box(-_SPACE_WIDTH / 2, -_SPACE_HEIGHT / 2, _SPACE_WIDTH, _SPACE_HEIGHT, colour, _ROAD, radius=10)
    return slab, Caption(0, -32, name, 20, bold=True, most=_SPACE_WIDTH - 4), *sign


def _push(space: int) -> tuple[Shape, ...]:
    arrows = RING[space].arrows
    colour = _ON if arrows > 0 else _BACK
    down, across = heading(space)
    pointer = arrow((-22 * across, -17 * down), (22 * across, 17 * down), colour, 6)
    return *pointer, Caption(0, 31, f"{arrows:+}", 22, colour, bold=True)


def _target(view: View) -> Iterator[Sprite]:
    """Frame the space that is being played for."""
    space = view.samurai[view.player].space
    if view.phase == "training":
        yield Sprite(*_centre(landing(space, view.value).space), _TARGET)
    elif view.phase == "challenge":
        yield Sprite(*_centre(space), _TARGET)


def _pieces(view: View) -> Iterator[Sprite]:
    for seat, samurai in enumerate(view.samurai):
        crowd = [other for other, each in enumerate(view.samurai) if each.space == samurai.space]
        radius, offsets = _CROWDS[len(crowd)]
        across, down = offsets[crowd.index(seat)]
        x, y = _centre(samurai.space)
        yield Sprite(x + across, y + down, piece(seat, radius), f"samurai-{seat}")


def _players(view: View, context: RenderContext) -> Iterator[Sprite]:
    """Stand everybody in the garden, in the armour that they have won."""
    most = _PLAYER_WIDTH - 14
    for seat, samurai in enumerate(view.samurai):
        x = WIDTH / 2 + (seat - (len(view.samurai) - 1) / 2) * _PLAYER_WIDTH
        score = msg("{worn} of {goal}", worn=len(samurai.armour), goal=view.goal)
        # Each is a sprite of its own, so that winning a piece redraws little, and tables share all but the name.
        card = (Box(-most / 2 - 3, -95, most + 6, 190, "#ffffffc0", radius=12),)
        name = (Caption(0, -79, context.names[seat], 22, bold=True, most=most),)
        figure = art.samurai(seat, frozenset(samurai.armour))
        for shapes in (card, name, figure, (Caption(0, 80, score, 22, bold=True, most=most),)):
            yield Sprite(x, HEIGHT / 2, shapes)
        if seat == view.leader:
            yield Sprite(x + 44, HEIGHT / 2 - 52, art.CROWN, "crown")
