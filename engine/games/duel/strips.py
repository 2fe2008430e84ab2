"""A row of cells for each player, which shows how far they have got."""

from functools import cache, lru_cache

from engine.games.duel.state import HIDDEN, RIGHT, TIMED_OUT, WRONG
from engine.games.duel.view import View
from engine.messages import join, msg
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import EMOJI_COLUMNS, Block, Mono, Note, Picture, Role

# A cell is a mark, or one of these.
_THINKING = "?"
_TO_COME = "."

CELL_EMOJI = {RIGHT: "✅", WRONG: "❌", TIMED_OUT: "⏰", HIDDEN: "🟦", _THINKING: "🤔", _TO_COME: "⬜"}
_CELL_ASCII = {RIGHT: "+", WRONG: "x", TIMED_OUT: "-", HIDDEN: "#", _THINKING: "?", _TO_COME: "."}
# Translators: these explain the cells of a player's row, each after its sign.
_CELL_NAMES = {
    RIGHT: msg("right"),
    WRONG: msg("wrong"),
    TIMED_OUT: msg("out of time"),
    HIDDEN: msg("done"),
    _THINKING: msg("answering"),
    _TO_COME: msg("to come"),
}
_BAR_ORDER = list(CELL_EMOJI)
_MOST_CELLS = EMOJI_COLUMNS - 1  # the player's piece comes first

_MARKS_ALT = msg("Right and wrong answers so far")
_PROGRESS_ALT = msg("Questions done so far")


def draw_strips(
    view: View, seats: list[Seat], context: RenderContext, role: Role = "body"
) -> tuple[Block, Note]:
    """Give the rows, and a key to the kinds of cell that are on show."""
    style = context.nameless
    rows = []
    shown = ""
    for seat in seats:
        duellist = view.duellists[seat]
        cells = _cells(duellist.marks, duellist.quota, duellist.thinking and not view.over)
        rows.append(_strip(seat, cells, style))
        shown += cells
    key = _key(frozenset(shown), emoji=context.emoji)
    if not context.emoji:
        return Mono(tuple(rows), role), key
    return Picture(tuple(rows), _MARKS_ALT if view.shows_total(seats[0]) else _PROGRESS_ALT, role=role), key


@lru_cache(maxsize=2048)  # a move changes only one
def _strip(seat: Seat, cells: str, context: RenderContext) -> str:
    if context.emoji:
        return context.piece(seat) + "".join(CELL_EMOJI[cell] for cell in cells)
    return " ".join([context.piece(seat), *(_CELL_ASCII[cell] for cell in cells)])


@cache
def _key(shown: frozenset[str], *, emoji: bool) -> Note:
    signs = CELL_EMOJI if emoji else _CELL_ASCII
    meanings = (join(" ", (signs[cell], name)) for cell, name in _CELL_NAMES.items() if cell in shown)
    return Note(join(", ", meanings), role="map")


def _cells(marks: str, quota: int, thinking: bool) -> str:
    """Give a cell for each question, or where they would not fit a bar with the same shares."""
    cells = (marks + _THINKING if thinking else marks).ljust(quota, _TO_COME)
    if len(cells) <= _MOST_CELLS:
        return cells
    # Sort like with like, cut that into equal stretches, and take the cell in the middle of each.
    bar = sorted(cells, key=_BAR_ORDER.index)
    middles = ((2 * stretch + 1) * len(bar) // (2 * _MOST_CELLS) for stretch in range(_MOST_CELLS))
    return "".join(bar[middle] for middle in middles)
