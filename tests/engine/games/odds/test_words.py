"""The words that the common suite's games do not reach also come from the catalogue."""

from engine.game import Played
from engine.moves import happened
from engine.render_context import RenderContext
from engine.screen import Screen, say
from tests.engine.games.odds.racing import EVENS_UP, Racing, text
from tests.pseudo import bypassing


def test_a_rival_who_cannot_be_sent_back():
    race = Racing(0, 0, game=EVENS_UP).roll(2, 2, 2)
    story = EVENS_UP.tell(race.events[-1], race.context())
    assert "cannot be sent back" in story
    assert bypassing(say(story), ["Ben"]) == []


def test_the_debrief_of_a_race_with_no_rolls():
    race = Racing(0, 0, game=EVENS_UP)
    blocks = EVENS_UP.debrief([Played(race.options, [], race.context())])
    assert "No dice were rolled" in text(blocks)
    assert bypassing(Screen(tuple(blocks))) == []


def test_the_debrief_of_more_players_than_can_be_listed():
    race = Racing(0, 0, game=EVENS_UP).roll(1, 1)
    events = [happened("lined up", 0, seats=2), *race.events]
    blocks = EVENS_UP.debrief([Played(race.options, events, RenderContext(("1", "2")))] * 80)
    assert "with middling luck" in text(blocks)
    assert bypassing(Screen(tuple(blocks))) == []
