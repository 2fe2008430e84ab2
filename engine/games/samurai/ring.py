"""The ring as a drawing: a path round a castle garden, with each player on their space."""

from collections.abc import Sequence
from functools import cache, lru_cache

from engine.games.samurai.board import ARMOUR, RING
from engine.games.samurai.state import Samurai
from engine.messages import computed, join, msg, msg_as
from engine.render_context import RenderContext
from engine.screen import Block, Mono, Note, Picture

Cell = tuple[int, int]  # row and column

_WIDTH = len(RING) // 2 - 1
# Where each space is drawn: along the top, down the right, back along the bottom and up the left.
CELLS: tuple[Cell, ...] = (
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
_TEXT_KEY = Note(
    msg(
        "Go clockwise from {start}. Arrows push you. Land on a station to try for armour: {stations}.",
        start=_START,
        stations=_STATIONS,
    ),
    role="map",
)
_EMOJI_KEY = Note(msg("Go clockwise. Arrows push you. Land on armour to try to win it."), role="map")
_ALT = msg("The ring, played clockwise")
_CROWD = "👥"
_CROWD_KEY = Note(msg("{crowd} is several players on one space.", crowd=_CROWD), role="map")
_CELL_WIDTH = 3  # in text


def draw_ring(everyone: Sequence[Samurai], context: RenderContext) -> list[Block]:
    return list(_ring(tuple([samurai.space for samurai in everyone]), context.nameless))


@lru_cache(maxsize=1024)  # most answers move nobody
def _ring(spaces: tuple[int, ...], context: RenderContext) -> Sequence[Block]:
    emoji = context.emoji
    pieces: dict[int, list[str]] = {}
    for seat, space in enumerate(spaces):
        pieces.setdefault(space, []).append(context.piece(seat))
    rows = list(map(list, _empty_ring(emoji=emoji)))
    for space, on_it in pieces.items():
        row, column = CELLS[space]
        rows[row][column] = on_it[0] if len(on_it) == 1 else _crowd(on_it, emoji=emoji)
    if emoji:
        ring = Picture(tuple(map("".join, rows)), _ALT, ground="green", role="map")
        return [ring, _EMOJI_KEY, _CROWD_KEY] if len(pieces) < len(spaces) else [ring, _EMOJI_KEY]
    return [Mono(tuple(computed(_text_row, row) for row in rows), role="map"), _TEXT_KEY]


def _crowd(pieces: Sequence[str], *, emoji: bool) -> str:
    """Fit those who share a space into its cell. The lines under the ring say who they are."""
    if emoji:
        return _CROWD
    return "".join(pieces) if len(pieces) <= _CELL_WIDTH else f"{pieces[0]}-{pieces[-1]}"


@cache
def _empty_ring(*, emoji: bool) -> Sequence[Sequence[str]]:
    grid = dict(_GARDEN) if emoji else {}
    for space, cell in enumerate(CELLS):
        grid[cell] = _space(space, emoji=emoji)
    blank = "🟩" if emoji else ""
    return [[grid.get((row, column), blank) for column in range(_WIDTH)] for row in range(3)]


def _text_row(cells: Sequence[str]) -> str:
    return "".join(cell.center(_CELL_WIDTH) for cell in cells).rstrip()


def _space(space: int, *, emoji: bool) -> str:
    station = RING[space].station
    if station:
        return ARMOUR[station].emoji if emoji else f"[{station}]"
    if RING[space].arrows:
        return _arrows(space, emoji=emoji)
    if space == 0:
        return "⛩️" if emoji else _START
    return "⬜" if emoji else "."


def heading(space: int) -> Cell:
    """Give the step to the neighbour towards which a space's arrows push, which at a corner is round it."""
    neighbour = space + 1 if RING[space].arrows > 0 else space - 1
    row, column = CELLS[space]
    next_row, next_column = CELLS[neighbour % len(RING)]
    return next_row - row, next_column - column


def _arrows(space: int, *, emoji: bool) -> str:
    arrows = RING[space].arrows
    single, double, letter = _ARROWS[heading(space)]
    if not emoji:
        return letter * abs(arrows)
    return single if abs(arrows) == 1 else double
