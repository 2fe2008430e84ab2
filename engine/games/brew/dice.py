"""The dice table: what two kept dice do, and which pairs are worth offering."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from math import factorial, prod
from typing import NamedTuple

from engine.games.brew.model import Job, Power

MOST_PAIRS = 4
MOST_REROLLS = 2

Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class JobAttempt:
    """Everything besides the dice that decides what they do.

    Attributes:
        needs: The successes that would finish the drink or the trouble.
        prize: There is a treasure or a recipe left for doubles to find.
        nibbled: The goat eats one of the things found.
    """

    job: Job
    powers: frozenset[Power] = frozenset()
    needs: int = 9
    prize: bool = False
    nibbled: bool = False
    may_reroll: bool = False


class Effect(NamedTuple):
    """What a pair does. `gain` is things found, or successes."""

    gain: int
    prize: bool = False
    reroll: bool = False
    spills: int = 0
    harm: bool = False
    knocked_out: bool = False

    @property
    def merits(self) -> tuple[int, ...]:
        """Score each side of an effect so that higher is better, for `beats` to compare."""
        return self.gain, self.prize, self.reroll, -self.spills, -self.harm, -self.knocked_out

    @property
    def worth(self) -> float:
        """Weigh an effect roughly, to put the better pairs first."""
        return (
            self.gain
            + 0.9 * self.prize
            + 0.5 * (self.reroll - self.knocked_out)
            - 0.8 * self.spills
            - 0.3 * self.harm
        )


def effect(attempt: JobAttempt, pair: Pair) -> Effect:
    """Look a pair up. Against a trouble, the first die is the good one and the second the bad."""
    prize = attempt.prize and pair[0] == pair[1]
    match attempt.job:
        case "search":
            return _searching(attempt, pair, prize)
        case "brew":
            return _brewing(attempt, pair, prize)
        case "shoo":
            return _shooing(attempt, *pair)


def _searching(attempt: JobAttempt, pair: Pair, prize: bool) -> Effect:
    things = sum((die - 1) // 2 for die in pair)  # one for a 3 or 4, and two for a 5 or 6
    if "extra" in attempt.powers:
        things += 1
    if attempt.nibbled:
        things -= 1
    return Effect(max(0, things), prize)


def _brewing(attempt: JobAttempt, pair: Pair, prize: bool) -> Effect:
    lowest = 4 if "fours" in attempt.powers else 5
    successes = sum(die >= lowest for die in pair)
    if "sixes" in attempt.powers:
        successes += pair.count(6)
    if successes >= attempt.needs:
        return Effect(attempt.needs, prize)  # a roll that finishes a drink never spills
    spills = sum(die <= 2 for die in pair)
    if "tidy" in attempt.powers:
        spills -= 1
    return Effect(successes, prize, spills=max(0, spills))


def _shooing(attempt: JobAttempt, good: int, bad: int) -> Effect:
    successes = 0
    if good >= 5:
        successes += 2 if "twice" in attempt.powers else 1
    if bad >= 5 and "both" in attempt.powers:
        successes += 1
    return Effect(
        min(successes, attempt.needs),
        reroll=attempt.may_reroll and good in (3, 4) and bad > 2 and successes < attempt.needs,
        harm=bad <= (2 if "padded" in attempt.powers else 4),
        knocked_out=bad <= 2 and "steady" not in attempt.powers,
    )


@lru_cache(maxsize=4096)
def offers(attempt: JobAttempt, dice: tuple[int, ...]) -> dict[Pair, Effect]:
    """Give a few pairs whose effects differ, the best first. None is left out unless one given beats it."""
    # Only against a trouble does it matter which die of a pair is which.
    pairs = permutations if attempt.job == "shoo" else combinations
    found: dict[Effect, Pair] = {}
    for pair in sorted(set(pairs(sorted(dice, reverse=True), 2)), reverse=True):
        found.setdefault(effect(attempt, pair), pair)
    ranked = sorted(found, key=lambda one: (any(beats(other, one) for other in found), -one.worth))
    return {found[one]: one for one in ranked[:MOST_PAIRS]}


def beats(one: Effect, other: Effect) -> bool:
    """Say whether one effect is better in some way, and worse in none."""
    return one != other and all(a >= b for a, b in zip(one.merits, other.merits, strict=True))


@lru_cache(maxsize=16)
def rolls(dice: int) -> tuple[tuple[tuple[int, ...], float], ...]:
    """List every roll of a pool, in rising order, with its probability."""
    return tuple(
        (roll, factorial(dice) / prod(map(factorial, Counter(roll).values())) / 6**dice)
        for roll in combinations_with_replacement(range(1, 7), dice)
    )


@lru_cache(maxsize=1024)
def average_gain(attempt: JobAttempt, dice: int) -> float:
    """Give the average of the most that one roll can gain, which is what its two highest dice do."""
    return sum(chance * effect(attempt, (roll[-1], roll[-2])).gain for roll, chance in rolls(dice))
