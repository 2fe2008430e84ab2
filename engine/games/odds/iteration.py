"""Value iteration over both positions of a race for two.

A table holds the chance that the player about to move wins, by their position and then their rival's. One
sweep looks ahead through a turn from every pair of positions at once. The arrays are small, so each
NumPy call is over quickly and other threads are not kept waiting.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.games.odds.lookahead import Ending, Lookahead
from engine.games.odds.track import Track

ChanceTable = NDArray[np.float64]

_SETTLED = 1e-12
_REMEMBERED = 10  # sweeps to each blend


def sweep(track: Track, table: ChanceTable) -> ChanceTable:
    swept: ChanceTable = Lookahead(track, endings(track, table), np.maximum).best()
    return swept


def iterate(track: Track) -> ChanceTable:
    """Sweep until nothing changes.

    Long races take thousands of plain sweeps, so every few are blended into the table that they are heading for
    (reduced rank extrapolation). A blend is kept only if it is nearer to settled.
    """
    table: ChanceTable = np.full((track.length, track.length), 0.5)
    while True:
        tables = [table]
        for _ in range(_REMEMBERED):
            tables.append(sweep(track, tables[-1]))
        table = tables[-1]
        change = np.abs(table - tables[-2]).max()
        if change < _SETTLED:
            return table
        blend = _blend(np.array(tables))
        if np.abs(sweep(track, blend) - blend).max() < change:
            table = blend


def _blend(tables: ChanceTable) -> ChanceTable:
    """Give the weighted mean of the tables whose changes most nearly cancel out."""
    changes = np.diff(tables.reshape(len(tables), -1), axis=0)
    gaps = changes[:-1] - changes[-1]
    # einsum stays on this thread, where a matrix product would set every core spinning.
    weights = np.linalg.lstsq(np.einsum("ik,jk", gaps, gaps), -np.einsum("ik,k", gaps, changes[-1]))[0]
    blend: ChanceTable = tables[-1] + np.einsum("i,ijk", weights, tables[1:-1] - tables[-1])
    return blend


def endings(track: Track, rival: ChanceTable) -> Ending:
    """Value each end of a turn, given the table of the rival who moves next."""
    # By my position and then the rival's. The extra row is for having reached the finish.
    waiting = np.vstack((1 - rival.T, np.ones(track.length)))
    sent_back = waiting[:, [track.base(position) for position in range(track.length)]]

    def ending(steps: int, sends: bool) -> ChanceTable:
        table = sent_back if sends else waiting
        return table[_reached(track, steps)]

    return ending


@lru_cache(maxsize=256)
def _reached(track: Track, steps: int) -> NDArray[np.intp]:
    return np.minimum([track.move(position, steps) for position in range(track.length)], track.length)
