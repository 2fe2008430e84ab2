"""Seating a class at even tables."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, product
from math import ceil

from engine.chance import Chance
from engine.ids import PersonId

Pair = tuple[str, str]

UNKNOWN_ACCURACY = 0.5
ATTEMPTS = 20


def table_count(pupils: int, size: int, most: int) -> int:
    """Give the fewest tables of `size`, or one fewer where that would leave somebody alone and `most` allows."""
    tables = ceil(pupils / size)
    return tables - 1 if tables > 1 and pupils < 2 * tables and most > size else tables


def clashes(tables: Sequence[Sequence[str]], apart: Collection[Pair]) -> list[Pair]:
    """List the pairs who should be apart and are not."""
    where = {pupil: number for number, table in enumerate(tables) for pupil in table}
    return [(one, other) for one, other in apart if one in where and where[one] == where.get(other)]


def seat_class(
    pupils: Sequence[PersonId],
    tables: int,
    chance: Chance,
    apart: Collection[Pair],
    accuracy: Mapping[str, float] | None,
) -> list[list[str]]:
    """Seat pupils at random, or with `accuracy` so that every table has a mix. Pairs are parted if they can be."""
    plans = []
    for _ in range(ATTEMPTS):
        order = chance.shuffled(pupils)
        if accuracy is not None:
            order.sort(key=lambda pupil: -accuracy.get(pupil, UNKNOWN_ACCURACY))
        plan = _deal(order, tables)
        while clashes(plan, apart) and _swap_a_clash(plan, apart):
            pass
        plans.append(plan)
        if not clashes(plan, apart):
            break
    best = min(plans, key=lambda plan: len(clashes(plan, apart)))
    # Shuffled again, or the order of the seats would give away the order of the marks.
    return sorted((chance.shuffled(table) for table in chance.shuffled(best)), key=len, reverse=True)


def _deal(order: Sequence[str], tables: int) -> list[list[str]]:
    """Deal there and back again, so that no table always gets the best of each lot."""
    plan: list[list[str]] = [[] for _ in range(tables)]
    for index, pupil in enumerate(order):
        lot, place = divmod(index, tables)
        plan[-1 - place if lot % 2 else place].append(pupil)
    return plan


def _swap_a_clash(plan: list[list[str]], apart: Collection[Pair]) -> bool:
    """Make one swap that leaves fewer clashes, between pupils as close in the order as can be."""
    for one, other in combinations(plan, 2):
        before = len(clashes((one, other), apart))
        seats = sorted(product(range(len(one)), range(len(other))), key=lambda pair: abs(pair[0] - pair[1]))
        for here, there in seats if before else ():
            one[here], other[there] = other[there], one[here]
            if len(clashes((one, other), apart)) < before:
                return True
            one[here], other[there] = other[there], one[here]
    return False
