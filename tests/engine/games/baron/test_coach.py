from engine.screen import plain
from tests.engine.games.baron.flying import GAME, at, context, scene, view


def advice(state, seat=0):
    return plain(GAME.coach(view(state, seat), context(state))[0]).splitlines()


def test_it_counts_the_rolls_that_land_get_home_and_bring_a_fight():
    assert advice(scene(at("Madrid", 1, card="Lyon"))) == [
        "Landing exactly on Lyon: a 2 does it. That is 1 in 6, or 16.7%.",
        "Reaching England: a 4, 5 or 6 does it. That is 3 in 6, or 50.0%.",
        "A rival getting the Baron to you: a 3, 4, 5 or 6 does it. That is 4 in 6, or 66.7%.",
        "You win half your fights, so when a rival tries it you lose a VIP 33.3% of the time.",
    ]


def test_it_knows_that_the_baron_blocks_the_way():
    assert advice(scene(at("Madrid", card=None), baron="Lyon")) == [
        "Reaching England: no roll does it. That is 0 in 6, or 0.0%.",
        "A rival getting the Baron to you: any roll does it. That is 6 in 6, or 100.0%.",
        "You win half your fights, so when a rival tries it you are sent back to England 50.0% of the time.",
    ]


def test_it_coaches_a_pilot_who_is_waiting_in_england():
    assert advice(scene(at("Rome"), at("England", card="Madrid"), phase="flight", steps=1), seat=1) == [
        "Landing exactly on Madrid: a 4, 5 or 6 does it. That is 3 in 6, or 50.0%.",
        "The Baron cannot attack you in England.",
    ]


def test_it_compares_the_destinations():
    state = scene(at("Brest", 1, card="Paris"), phase="flight", steps=1, baron="Athens")
    header, *rows = advice(state)
    assert header.split() == ["Land", "in", "VIP", "Home", "Fight"]
    assert sorted(row.split() for row in rows) == [
        ["England", "66.7%", "now", "0.0%"],
        ["Paris", "now", "100.0%", "66.7%"],
    ]
    assert ["Paris", "now", "100.0%", "now"] in map(str.split, advice(state.with_sky(baron="Paris")))


def test_it_gives_the_chance_of_reaching_each_rival():
    assert advice(scene(at("Oslo"), at("Rome"), at("Naples"), at("England"), phase="scramble")) == [
        "Getting the Baron straight to Ben: a 2, 3, 4, 5 or 6 does it. That is 5 in 6, or 83.3%.",
        "Getting the Baron straight to Cy: no roll does it. That is 0 in 6, or 0.0%.",
    ]


def test_neither_call_is_better_in_a_fight():
    assert "either call wins the fight 50.0%" in advice(scene(at("Germany"), phase="defence", fought=(0,)))[0]


def test_a_finished_game_has_no_chances():
    assert advice(scene(at("England"), phase="over"))[0].startswith("The game is over")
