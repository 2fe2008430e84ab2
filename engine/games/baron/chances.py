"""How many of a die's six faces bring something about."""

from functools import cache

from engine.games.baron.europe import ENGLAND, FACES, Place, baron_steps, flights
from engine.games.baron.rules import BARON_SPEED


@cache
def landing_rolls(start: Place, target: Place, baron: Place) -> tuple[int, ...]:
    """List the rolls that reach England, or that land exactly on any other target."""
    by_roll = flights(start, baron)
    if target == ENGLAND:
        return tuple(die for die in FACES if target in by_roll[die].ends)
    return tuple(die for die in FACES if target in by_roll[die].exact)


@cache
def attacking_rolls(baron: Place, target: Place, planes: frozenset[Place] = frozenset()) -> tuple[int, ...]:
    """List the rolls that take the Baron to a place without passing `planes`."""
    steps = baron_steps(baron, planes).get(target)
    if steps is None:
        return ()
    return tuple(die for die in FACES if BARON_SPEED * die >= steps)
