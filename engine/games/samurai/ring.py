"""The ring as a drawing: a path round a castle garden, with each player standing beside their space."""

from collections.abc import Sequence

from engine.games.samurai.board import ARMOUR, RING
from engine.games.samurai.state import Samurai
from engine.render_context import RenderContext
from engine.screen import Block, Mono, Note, Picture

Cell = tuple[int, int]  # row and column

_WIDTH = len(RING) // 2 - 1
_CELLS: tuple[Cell, ...] = (
    *((0, column) for column in range(_WIDTH)),
    (1, _WIDTH - 1),
    *((2, column) for column in reversed(range(_WIDTH))),
    (1, 0),
)
_GARDEN = {(1, _WIDTH // 2 - 1): "🌸", (1, _WIDTH // 2): "🏯", (1, _WIDTH // 2 + 1): "🌸"}
# For each way that an arrow can point: one arrow, two arrows, and the letter that draws one in text.
_ARROWS = {
    (0, 1): ("➡️", "⏩", ">"),
    (0, -1): ("⬅️", "⏪", "<"),
    (1, 0): ("⬇️", "⏬", "v"),
    (-1, 0): ("⬆️", "⏫", "^"),
}


def draw_ring(everyone: Sequence[Samurai], context: RenderContext) -> list[Block]:
    grid = dict(_GARDEN) if context.emoji else {}
    grid |= {cell: _space(space, context) for space, cell in enumerate(_CELLS)}
    for seat, samurai in enumerate(everyone):
        ahead = sum(other.space == samurai.space for other in everyone[:seat])
        grid[_beside(samurai.space, ahead)] = context.piece(seat)
    rows = range(min(-1, *(row for row, _ in grid)), max(3, *(row for row, _ in grid)) + 1)
    columns = range(-1, _WIDTH + 1)
    if context.emoji:
        picture = tuple("".join(grid.get((row, column), "🟩") for column in columns) for row in rows)
        return [
            Picture(picture, "The ring, played clockwise", ground="green"),
            Note("Land on armour for a chance to win it.", role="legend"),
        ]
    text = ("".join(grid.get((row, column), "").center(3) for column in columns).rstrip() for row in rows)
    key = ", ".join(f"[{number}] {piece.part}" for number, piece in ARMOUR.items())
    return [Mono(tuple(filter(None, text))), Note(f"Clockwise from GO. Stations: {key}.")]


def _beside(space: int, ahead: int) -> Cell:
    """Queue outwards from the ring. At its two ends there is room for one, so others wait in the garden."""
    row, column = _CELLS[space]
    if row != 1:
        return (-1 - ahead if row == 0 else 3 + ahead), column
    inwards = 1 if column == 0 else -1
    return row, column + inwards * (ahead or -1)


def _space(space: int, context: RenderContext) -> str:
    station, arrows = RING[space].station, RING[space].arrows
    if station:
        return ARMOUR[station].emoji if context.emoji else f"[{station}]"
    if arrows:
        here, there = _CELLS[space], _CELLS[(space + (1 if arrows > 0 else -1)) % len(RING)]
        *emoji, letter = _ARROWS[there[0] - here[0], there[1] - here[1]]
        return emoji[abs(arrows) - 1] if context.emoji else letter * abs(arrows)
    if space == 0:
        return "⛩️" if context.emoji else "GO"
    return "⬜" if context.emoji else "."
