"""Where each pilot is going, and who is ahead. The board, the picture and the bell all go by this."""

from engine.games.baron.europe import ENGLAND, PLACES, Place, shortest_way
from engine.games.baron.state import Pilot, Sky
from engine.moves import Seat

_FURTHEST = len(PLACES)  # more steps than any journey takes


def next_stop(pilot: Pilot) -> Place | None:
    """Give England for a plane with a VIP aboard, and for an empty one the place on its card."""
    return ENGLAND if pilot.aboard else pilot.card


def steps_to(pilot: Pilot, place: Place) -> int:
    return len(shortest_way(pilot.place, place))


def progress(pilot: Pilot) -> int:
    """Rank by the VIPs aboard, and then by how near the next stop is."""
    stop = next_stop(pilot)
    if stop is None:
        return 0
    return _FURTHEST * (pilot.aboard + 1) - steps_to(pilot, stop)


def leader(sky: Sky) -> Seat | None:
    """Give whoever would win if the game were stopped now, or None while it is too close to say."""
    first, *others = front_runners(sky)
    return None if others else first


def front_runners(sky: Sky) -> list[Seat]:
    # Whoever starts has a card before the others do, which is no lead.
    if sky.turn <= len(sky.pilots) and not any(pilot.aboard or pilot.delivered for pilot in sky.pilots):
        return list(range(len(sky.pilots)))
    merits = [(pilot.delivered, progress(pilot)) for pilot in sky.pilots]
    best = max(merits)
    return [seat for seat, merit in enumerate(merits) if merit == best]
