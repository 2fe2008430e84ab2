import pytest

from engine.games.registry import GAMES, game_called
from engine.refusals import NotFound
from engine.screen import say
from tests.pseudo import bypassing


@pytest.mark.parametrize("typed", ["duel", " DUEL ", "quiz Duel"])
def test_a_game_is_found_by_its_key_or_its_title(typed):
    assert game_called(typed) is GAMES["duel"]


@pytest.mark.parametrize(
    ("typed", "hint"), [("dual", "Did you mean duel?"), ("zzz", "The games are odds-evens, evens-up, ")]
)
def test_an_unknown_game_gets_a_hint(typed, hint):
    with pytest.raises(NotFound) as refusal:
        game_called(typed)
    assert str(refusal.value).startswith(f'There is no game called "{typed}". {hint}')
    assert bypassing(say(str(refusal.value)), [typed, *GAMES]) == []
