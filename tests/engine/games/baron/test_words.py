"""Everything that the game says comes from the catalogue, in positions that random play seldom reaches."""

import pytest

from engine.games.baron.europe import PLACES
from engine.games.baron.map_drawing import draw_map
from engine.games.baron.names import PLACE_NAMES
from engine.messages import computed, translate
from engine.render_context import RenderContext
from tests.engine.games.baron.flying import GAME, at, scene, view
from tests.engine.games.wording import english_in
from tests.pseudo import Pseudo

NAMES = ("Φ", "Ψ", "Δ")
SCENES = [
    scene(at("Zurich", 2, 4, "Lyon"), phase="flight", steps=2, baron="Lyon"),
    scene(at("Lyon"), at("Lyon", 1), at("Lyon"), phase="scramble", baron="Lyon"),
    scene(at("Madrid"), at("Naples"), at("Milan", 2), phase="hunt", steps=12, baron="Rome"),
    scene(at("Germany"), phase="defence", fought=(0,)),
    scene(at("Germany", 1), phase="counter", fought=(0,)),
    scene(at("Germany", 1), phase="drive", fought=(0,), steps=1),
    scene(at("England", delivered=6), phase="over"),
]


@pytest.mark.parametrize("style", ["emoji", "text"])
@pytest.mark.parametrize("state", SCENES, ids=lambda state: state.sky.phase)
def test_the_board_the_coach_and_the_moves_are_translated(state, style):
    context = RenderContext(NAMES, style)
    mine = view(state, 0)
    labels = [computed(str.replace, choice.label, "{rival}", "") for choice in GAME.choices(mine)]
    assert english_in([*GAME.draw(mine, context), *GAME.coach(mine, context)]) == []
    assert [line for label in labels for line in english_in(label)] == []


def test_every_place_has_a_name():
    assert set(PLACE_NAMES) == set(PLACES)


def test_the_text_map_lines_up_however_short_the_names():
    class Terse(Pseudo):
        def pgettext(self, context, message):
            return "ж"

    rows = draw_map(SCENES[0].sky, RenderContext(NAMES, "text"))[0].rows
    translated = translate(rows, Terse())
    assert "ж  --ж  --ж" in translated[3]
    assert list(map(len, translated)) == list(map(len, rows))


def test_a_crowded_place_is_not_taken_for_a_word_but_a_label_is():
    assert english_in("AB+--ab*") == []
    assert english_in("AB+--Osl") == ["AB+--Osl"]
