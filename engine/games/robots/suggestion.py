"""The robot that one press builds."""

from functools import lru_cache

from engine.games.robots.bench import Bench, Play, completions, with_card
from engine.games.robots.robot import Letters, Robot, strength

SUGGESTED = "build"  # the key of its choice


@lru_cache(maxsize=2048)  # it is found for a hand's buttons, and again to check and to make the move
def suggested_plays(bench: Bench, tokens: int) -> tuple[Play, ...]:
    """Give the plays that finish a strong robot this round, or none if the hand cannot.

    Its enhancements go on as they lie in the hand, so whether the other order is better is left to the pupil.
    """
    if bench.fitting:
        return ()
    ways = [
        (station, begun, robot)
        for station, begun in bench.open_stations()
        if not begun.complete
        for robot in sorted(completions(begun, bench.hand, bench.plays_left))
    ]

    def average_power(way: tuple[int, Robot, Robot]) -> float:
        _, begun, robot = way
        cards_played = len(robot.parts) - len(begun.parts)
        return strength(robot, Letters(tokens, len(bench.hand) - cards_played))

    return _plays(*max(ways, key=average_power)) if ways else ()


def _plays(station: int, begun: Robot, finished: Robot) -> tuple[Play, ...]:
    base = () if begun.base else (finished.base,)
    plays = []
    robot = begun
    for card in (*base, *finished.enhancements[len(begun.enhancements) :]):
        built = with_card(robot, card)
        assert built, "it is one of the robot's completions"
        plays.append(Play(card, station, built))
        robot = built
    return tuple(plays)
