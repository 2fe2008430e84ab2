"""Which moves are best. Choices are offered in this order, and the computer takes the first.

A position is judged by how many turns the pilot's present errand should still take. A turn with a VIP aboard
counts for more than one, because every rival gets a chance to attack.
"""

from collections.abc import Iterable, Mapping
from functools import cache

from engine.games.baron.chances import attacking_rolls
from engine.games.baron.europe import ENGLAND, FACES, PLACES, Place, baron_steps, flights
from engine.games.baron.rules import lands_on_pickup
from engine.games.baron.state import Sky
from engine.moves import Seat

VIP_WORTH = 5.0  # the turns that it takes to replace a lost VIP
CARRYING_COST = 1.0  # the turns at risk for each rival, each time round the table with a VIP aboard
FIGHT_LOST = 0.5
# The least that being sent home is taken to cost, so that nobody picks a fight for nothing.
_LEAST_LOSS = 0.5
_SWEEPS = 30  # rounds of value iteration


@cache
def turns_to(target: Place) -> Mapping[Place, float]:
    """Give the average turns from each place to a landing on the target, flown well in an empty sky."""
    turns = dict.fromkeys(PLACES, 0.0)
    for _ in range(_SWEEPS):
        for start in PLACES:
            misses = [roll for roll in flights(start, None).values() if target not in roll.ends]
            after = [min(turns[end] for end in roll.ends) for roll in misses]
            turns[start] = 1 + sum(after) / len(FACES)
    return turns


def plan(sky: Sky, seat: Seat, place: Place) -> tuple[float, Place]:
    """Give the turns that a pilot's errand should take from a place, and where to head for first."""
    pilot = sky.pilots[seat]
    turns_home = turns_to(ENGLAND)
    laden_turn = 1 + CARRYING_COST * (len(sky.pilots) - 1)
    deliver = 0.0 if place == ENGLAND else laden_turn * turns_home[place]
    if pilot.card is None or pilot.aboard + pilot.delivered >= sky.goal:
        return deliver, ENGLAND
    fetch = turns_to(pilot.card)
    bring_back = laden_turn * turns_home[pilot.card]
    if not pilot.aboard or place == ENGLAND:
        return fetch[place] + bring_back, pilot.card
    deliver_first = deliver + fetch[ENGLAND] + bring_back
    fetch_first = laden_turn * fetch[place] + bring_back
    return min((deliver_first, ENGLAND), (fetch_first, pilot.card))


def best_flights(sky: Sky) -> list[Place]:
    """Put a winning flight first, and the rest by the turns that they leave to fly, fights included."""
    seat = sky.mover
    pilot = sky.pilots[seat]
    ends = flights(pilot.place, sky.baron)[sky.steps].ends
    turns_from_home, _ = plan(sky, seat, ENGLAND)

    def cost(place: Place) -> tuple[bool, float]:
        turns, _ = plan(sky, seat, place)
        loss = VIP_WORTH if pilot.aboard else max(_LEAST_LOSS, turns_from_home - turns)
        if lands_on_pickup(sky, place):
            turns -= VIP_WORTH
        fights = len(attacking_rolls(sky.baron, place)) / len(FACES)
        if place == sky.baron:
            fights += 1
        wins = place == ENGLAND and pilot.aboard + pilot.delivered >= sky.goal
        # Rounded, so that equally good places keep their order whatever the error in the floats.
        return not wins, round(turns + fights * FIGHT_LOST * loss, 6)

    return sorted(ends, key=cost)


def best_targets(sky: Sky, targets: Iterable[Seat]) -> list[Seat]:
    """Put planes with a VIP to lose first, and among those the leader."""

    def menace(seat: Seat) -> tuple[bool, int]:
        pilot = sky.pilots[seat]
        return pilot.aboard > 0, pilot.delivered + pilot.aboard

    return sorted(targets, key=menace, reverse=True)


def best_baron_places(sky: Sky, places: Iterable[Place]) -> list[Place]:
    """Put first the places for the Baron that are furthest from the awaited pilot's plane."""
    away = baron_steps(sky.pilots[sky.awaited].place)
    return sorted(places, key=lambda place: -away[place])
