"""Seating a class at even tables."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, product
from math import ceil

from engine.chance import Chance
from engine.ids import PersonId

Pair = tuple[PersonId, PersonId]

UNKNOWN_ACCURACY = 0.5  # of a pupil who has not answered anything
ATTEMPTS = 20  # fresh deals, since swapping can get stuck


def table_count(pupils: int, size: int, most: int) -> int:
    """Give the fewest tables of `size`, or one fewer where that would leave somebody alone and `most` allows."""
    tables = ceil(pupils / size)
    leaves_one_alone = tables > 1 and pupils < 2 * tables
    if leaves_one_alone and most > size:
        return tables - 1
    return tables


def clashes(tables: Sequence[Sequence[PersonId]], apart: Collection[Pair]) -> list[Pair]:
    """List the pairs who should be apart and are not."""
    where = {pupil: number for number, table in enumerate(tables) for pupil in table}
    return [(one, other) for one, other in apart if one in where and where[one] == where.get(other)]


def seat_class(
    pupils: Sequence[PersonId],
    tables: int,
    chance: Chance,
    apart: Collection[Pair],
    accuracy: Mapping[PersonId, float] | None,
) -> list[list[PersonId]]:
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


def _deal(order: Sequence[PersonId], tables: int) -> list[list[PersonId]]:
    """Deal there and back again, so that no table always gets the best of each lot."""
    plan: list[list[PersonId]] = [[] for _ in range(tables)]
    for index, pupil in enumerate(order):
        lot, place = divmod(index, tables)
        if lot % 2:
            place = tables - 1 - place
        plan[place].append(pupil)
    return plan


def _swap_a_clash(plan: list[list[PersonId]], apart: Collection[Pair]) -> bool:
    """Make one swap that leaves fewer clashes, between pupils as close in the order as can be."""
    for one, other in combinations(plan, 2):
        before = len(clashes((one, other), apart))
        if not before:
            continue
        seats = sorted(product(range(len(one)), range(len(other))), key=lambda pair: abs(pair[0] - pair[1]))
        for here, there in seats:
            one[here], other[there] = other[there], one[here]
            if len(clashes((one, other), apart)) < before:
                return True
            one[here], other[there] = other[there], one[here]
    return False
