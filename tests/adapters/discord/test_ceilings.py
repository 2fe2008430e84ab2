"""Each game's boards and hands stay under the ceilings on emoji and bytes, with nothing cut or shown as code."""

from itertools import islice

import pytest

from engine.games.registry import GAMES
from engine.render_context import RenderContext
from engine.screen import MAX_NAME
from engine.table import board
from tests.engine.games.playing import moves, started
from tests.fakes.discord_limits import check_screen


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("letter", ["🎲", "語"])
def test_the_most_players_with_the_heaviest_names_fit(game, letter):
    players = game.seats(game.options_type())[-1]
    context = RenderContext(tuple(f"{seat}".rjust(MAX_NAME, letter) for seat in range(players)), "emoji")
    for _, seat, _, after in islice(moves(started(game, players, {}), wildness=0.1), 200):
        check_screen(board.board(after.table, after.materials, context))
        check_screen(board.hand(after.table, seat, after.materials, context))
