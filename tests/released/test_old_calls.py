"""Released names that must not only be there, but mean what they did."""

from dataclasses import replace

from engine.games.brew import Brew
from engine.games.duel import QuizDuel
from engine.games.odds import OddsEvens
from engine.games.samurai import BattlingSamurai
from engine.simulate import simulate
from engine.traits import Traits
from engine.words import count

TIMED = Traits(self_paced=True, personal_seats=True, fixed_deadline=True, scores_are_marks=True)


class Team(OddsEvens):
    cooperative = True


def test_count_takes_only_one_as_singular():
    assert [count(number, "space") for number in (0, 1, 2000)] == ["0 spaces", "1 space", "2,000 spaces"]
    assert count(2, "die", "dice") == "2 dice"


def test_a_built_in_game_can_be_made_cooperative():
    game = Team()
    assert game.traits == Team.traits == Traits(cooperative=True)
    assert simulate(game, players=2, games=1).wins == (1,)  # one figure, for the team
    assert not OddsEvens.cooperative


def test_a_built_in_game_that_is_made_to_forfeit_keeps_its_other_traits():
    class Strict(BattlingSamurai):
        forfeits = True

    assert Strict().traits == replace(TIMED, uses_bank=True)


def test_a_parents_flag_can_be_turned_off():
    class Rivals(Brew):
        cooperative = False

    class Lenient(QuizDuel):
        forfeits = False

    assert Rivals().traits == Traits()
    assert Lenient().traits == Traits(uses_bank=True, quiz=True)


def test_a_flag_may_come_from_a_parent_a_mixin_a_property_or_the_constructor():
    class Together:
        cooperative = True

    class Child(Team):
        pass

    class Mixed(Together, OddsEvens):
        pass

    class Computed(OddsEvens):
        cooperative = property(lambda _: True)

    class Constructed(OddsEvens):
        def __init__(self):
            self.cooperative = True

    for game in (Child, Mixed, Computed, Constructed):
        assert game().traits == Traits(cooperative=True), game


def test_declared_traits_beat_the_flags_above_them():
    class Declared(Team):
        traits = TIMED

    class Child(Declared):
        pass

    assert Declared().traits == Child().traits == TIMED
