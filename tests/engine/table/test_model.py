import json

import pytest
from pydantic import ValidationError

from engine.games.registry import GAMES
from engine.table.model import Table
from tests.engine.games.playing import started
from tests.pig import Pig

pytestmark = pytest.mark.usefixtures("pig_on_offer")


class LaterPig(Pig):
    """A release in which a point is worth two, and then a release in which the pot starts at one."""

    version = 3

    def upgrade(self, state, version):
        return {**state, "goal": state["goal"] * 2} if version == 1 else {**state, "pot": state["pot"] + 1}


@pytest.fixture
def stored():
    return started(Pig(), 2).table.model_dump_json()


def test_a_stored_state_is_upgraded_a_version_at_a_time_and_only_once(stored, monkeypatch):
    monkeypatch.setitem(GAMES, "pig", LaterPig())
    table = Table.model_validate_json(stored)
    assert (table.version, table.state.goal, table.state.pot) == (3, 100, 1)
    assert Table.model_validate_json(table.model_dump_json()) == table


@pytest.mark.parametrize(
    "damage", [{"version": 2}, {"version": 0}, {"game": "chess"}, {"state": {"goal": 5}}]
)
def test_a_table_that_this_version_cannot_play_is_not_read(stored, damage):
    with pytest.raises(ValidationError):
        Table.model_validate_json(json.dumps({**json.loads(stored), **damage}))


def test_a_misspelt_field_is_refused(stored):
    with pytest.raises(AttributeError, match="statuss"):
        Table.model_validate_json(stored).but(statuss="over")


def test_the_parts_are_stored_as_one_flat_document_in_the_released_order(stored):
    assert " ".join(json.loads(stored)) == (
        "id game version options seed channel thread wants_thread hidden host players shared timer style rated "
        "practice bank questions group number match needs_winner sealed status state moves recent clocks opened "
        "touched ends_at last_round paused_by ending winners rematch"
    )
