"""The words that the common suite's games do not reach also come from the catalogue."""

import pytest

from engine.moves import Action
from engine.render_context import RenderContext
from engine.screen import Screen, plain
from tests.engine.games.samurai.dojo import GAME, NAMES, Dojo
from tests.pseudo import bypassing


def test_a_rival_who_has_had_their_go():
    dojo = Dojo()
    dojo.answer(1, "bad")
    dojo.answer(0, "bad")
    note = GAME.draw(dojo.view(1), RenderContext(NAMES))[-1]
    assert plain(note) == "You have had your go at this one."
    assert bypassing(Screen((note,))) == []


@pytest.mark.parametrize("shared", [False, True])
def test_locking_in_after_a_computer_has_answered(shared):
    dojo = Dojo()
    dojo.play(0, Action(accuracy=1))
    blocks = GAME.draw(dojo.view(None), RenderContext(NAMES, shared=shared))
    assert any("Ana has answered" in plain(block) for block in blocks)
    asked = dojo.view(None).asked
    assert bypassing(Screen(tuple(blocks)), [*NAMES, asked.prompt, *asked.options]) == []
