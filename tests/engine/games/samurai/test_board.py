from itertools import combinations

import pytest

from engine.games.samurai.board import ARMOUR, RING, RingSpace, landing


def test_the_ring_has_a_plain_start_and_a_station_for_each_piece():
    assert (len(RING), RING[0]) == (20, RingSpace())
    assert [space.station for space in RING if space.station] == list(ARMOUR) == [1, 2, 3, 4, 5]
    assert [piece.name for piece in ARMOUR.values()] == ["kabuto", "dō", "sode", "kote", "suneate"]


def test_arrows_can_be_drawn_and_never_chain_or_cross_the_start():
    for number, space in enumerate(RING):
        if space.arrows:
            assert (space.station, abs(space.arrows) <= 2) == (None, True)
            assert 0 < number + space.arrows < len(RING)
            assert not RING[number + space.arrows].arrows


@pytest.mark.parametrize("values", list(combinations((1, 2, 3, 4), 2)))
def test_any_two_values_reach_every_station_from_everywhere(values):
    for start in range(len(RING)):
        reached = {start}
        for _ in RING:
            reached |= {landing(space, steps).space for space in reached for steps in values}
        assert {RING[space].station for space in reached} >= set(ARMOUR)
