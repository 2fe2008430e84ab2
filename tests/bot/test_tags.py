"""A table's tags are written again whenever they change, although most moves skip working them out."""

import pytest

from bot.tables.models import TABLE
from engine.games.registry import GAMES
from engine.table.model import Player, Table

GAME = GAMES["odds-evens"]
PLAYING = Table(
    id="table",
    game=GAME.key,
    version=GAME.version,
    options=GAME.options_type(),
    seed="seed",
    channel="general",
    host="teacher",
    players=(Player(person="ana"), Player(person="ben")),
    status="playing",
)


@pytest.mark.parametrize(
    "after",
    [
        PLAYING.but(status="over"),
        PLAYING.but(host="colleague"),
        PLAYING.but(channel="maths"),
        PLAYING.but(bank="fractions"),
        PLAYING.with_player(1, left=True),
    ],
)
def test_a_change_to_what_a_table_is_found_by_gives_all_its_tags(after):
    assert TABLE.new_tags(PLAYING, after) == TABLE.new_tags(None, after) == set(TABLE.tags(after))


@pytest.mark.parametrize(
    "after", [PLAYING.but(moves=1), PLAYING.but(status="paused"), PLAYING.with_player(1, acted=True)]
)
def test_any_other_change_leaves_them_alone(after):
    assert TABLE.new_tags(PLAYING, after) is None
