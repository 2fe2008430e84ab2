"""Exact chances for two players, worked out when first asked for and then kept."""

from functools import lru_cache
from importlib import import_module
from threading import Lock

from engine.games.odds.track import Track

Chances = tuple[tuple[float, ...], ...]

KEPT = 32  # tracks


class _Solution:
    """One track's chances. Threads that want the same track wait for one solving; other tracks do not."""

    def __init__(self, track: Track) -> None:
        self._track = track
        self._lock = Lock()
        self._chances: Chances = ()

    def get(self) -> Chances:
        with self._lock:
            if not self._chances:
                # NumPy is slow to import and large, and most tables never need it.
                table = import_module("engine.games.odds.iteration").iterate(self._track)
                self._chances = tuple(map(tuple, table.tolist()))
            return self._chances


_solution = lru_cache(maxsize=KEPT)(_Solution)
_finding = Lock()  # without it, two threads could each make a solution for the same track


def solve(track: Track) -> Chances:
    """Give the chance that the player about to move wins with best play, by their position and their rival's."""
    with _finding:
        solution = _solution(track)
    return solution.get()
