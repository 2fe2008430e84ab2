"""Everything that the game says comes from the catalogue, in positions that random play seldom reaches."""

import pytest

from engine.games.robots.cards import CARDS
from engine.games.robots.mistakes import SLIPS, hint
from engine.render_context import RenderContext
from tests.engine.games.robots.tables import GAME, labels, play, player, table, view
from tests.engine.games.wording import english_in

NAMES = ("Φ", "Ψ")
each_style = pytest.mark.parametrize("context", [RenderContext(NAMES), RenderContext(NAMES, "text")])


def test_every_card_and_slip_is_translated():
    words = [text for card in CARDS.values() for text in (card.name, card.help)]
    words += [text for key, mistake in SLIPS.items() for text in (mistake.name, hint((key,)))]
    assert [text for text in words if english_in(text)] == []


@each_style
@pytest.mark.parametrize("moves", [(), ("0 refit-mirror",), ("0 salvage-2-1",), ("0 switch-1",)])
def test_a_hand_of_tools_is_translated(context, moves):
    ana = player("d4 champion juggler", hand="mirror salvage upgrade refit switch", junk=["d6 poke mirror"])
    state = play(table(ana, player("d8 poke square switch")), *moves).state
    mine = view(state, 0)
    assert english_in([*GAME.draw(mine, context), *GAME.coach(mine, context)]) == []
    assert [label for label in labels(state).values() if english_in(label)] == []


@each_style
def test_a_tie_and_its_deciding_battle_are_translated(context):
    last = player("d8 poke fire", junk=["d6 poke square switch"])
    spent = player(junk=["d6 poke square switch"], tokens=1)
    step = play(table(last, spent), "0 send-1", dice=(5,))
    for move in ("0 roll", "1 roll", "0 swap", "1 keep"):
        assert english_in(GAME.draw(view(step.state, int(move[0])), context)) == []
        step = step.then(play(step.state, move, dice=(3,)))
    assert {"tied", "swapped", "decided"} <= {event.what for event in step.events}
    assert [event for event in step.events if english_in(GAME.tell(event, context))] == []
