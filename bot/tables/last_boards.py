"""The boards that were drawn last, since a browser room asks for each move's three times.

It is wanted for the reply, for the room's list of boards, and to find what each hand adds to it.
"""

from adapters.recent import Recent
from engine.moves import Materials
from engine.render_context import RenderContext
from engine.screen import Screen
from engine.table import board
from engine.table.model import Table

MOST_BOARDS = 32

_drawn: Recent[str, tuple[Table, tuple[object, ...], Screen]] = Recent(MOST_BOARDS)


def draw(
    table: Table, materials: Materials, context: RenderContext, *, host: str = "", lag: float = 0
) -> Screen:
    """Do as `engine.table.board.board`, unless this very table has just been drawn with the same things."""
    others = (materials, context, host, lag)
    last = _drawn.get(table.id)
    if last and last[0] is table and last[1] == others:
        return last[2]
    screen = board.board(table, materials, context, host=host, lag=lag)
    _drawn.put(table.id, (table, others, screen), 1)
    return screen
