"""The ring as a drawing: a path round a castle garden, with each player standing beside their space."""

from collections.abc import Mapping, Sequence
from functools import cache

from engine.games.samurai.board import ARMOUR, RING
from engine.games.samurai.state import Samurai
from engine.messages import computed, join, msg, msg_as
from engine.render_context import RenderContext
from engine.screen import Block, Mono, Note, Picture

Cell = tuple[int, int]  # row and column

_WIDTH = len(RING) // 2 - 1
# Where each space is drawn: along the top, down the right, back along the bottom and up the left.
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


# Translators: marks the first space of the ring, in at most three letters.
_START = msg_as("space of the ring", "GO")
_STATIONS = join(", ", (f"[{number}] " + piece.part for number, piece in ARMOUR.items()))
_TEXT_KEY = Note(msg("Clockwise from {start}. Stations: {stations}.", start=_START, stations=_STATIONS))
_EMOJI_KEY = Note(msg("Land on armour for a chance to win it."), role="legend")
_ALT = msg("The ring, played clockwise")


def draw_ring(everyone: Sequence[Samurai], context: RenderContext) -> list[Block]:
    grid = dict(_empty_ring(emoji=context.emoji))
    for seat, samurai in enumerate(everyone):
        ahead = sum(other.space == samurai.space for other in everyone[:seat])
        grid[_beside(samurai.space, ahead)] = context.piece(seat)
    # There is always a margin to stand in, so that the picture seldom changes size.
    top = min(-1, *(row for row, _ in grid))
    bottom = max(3, *(row for row, _ in grid))
    blank = "🟩" if context.emoji else ""
    rows = [
        [grid.get((row, column), blank) for column in range(-1, _WIDTH + 1)] for row in range(top, bottom + 1)
    ]
    if context.emoji:
        return [Picture(tuple("".join(row) for row in rows), _ALT, ground="green"), _EMOJI_KEY]
    return [Mono(tuple(computed(_text_row, row) for row in rows if any(row))), _TEXT_KEY]


@cache
def _empty_ring(*, emoji: bool) -> Mapping[Cell, str]:
    grid = dict(_GARDEN) if emoji else {}
    for space, cell in enumerate(_CELLS):
        grid[cell] = _space(space, emoji=emoji)
    return grid


def _text_row(cells: Sequence[str]) -> str:
    return "".join(cell.center(3) for cell in cells).rstrip()


def _beside(space: int, ahead: int) -> Cell:
    """Queue outwards from the ring. At its two ends there is room for one, so others wait in the garden."""
    row, column = _CELLS[space]
    if row == 0:
        return -1 - ahead, column
    if row == 2:
        return 3 + ahead, column
    inwards = 1 if column == 0 else -1
    if ahead == 0:
        return row, column - inwards
    return row, column + inwards * ahead


def _space(space: int, *, emoji: bool) -> str:
    station = RING[space].station
    if station:
        return ARMOUR[station].emoji if emoji else f"[{station}]"
    if RING[space].arrows:
        return _arrows(space, emoji=emoji)
    if space == 0:
        return "⛩️" if emoji else _START
    return "⬜" if emoji else "."


def _arrows(space: int, *, emoji: bool) -> str:
    """Point at the neighbour towards which the arrows push, which at a corner is round it."""
    arrows = RING[space].arrows
    neighbour = space + 1 if arrows > 0 else space - 1
    row, column = _CELLS[space]
    next_row, next_column = _CELLS[neighbour % len(RING)]
    single, double, letter = _ARROWS[next_row - row, next_column - column]
    if not emoji:
        return letter * abs(arrows)
    return single if abs(arrows) == 1 else double
