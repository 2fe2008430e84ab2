"""Which well-known mistakes would lead to a wrong answer."""

from itertools import product
from typing import NamedTuple

from engine.games.robots.expressions import Expression, Term
from engine.games.robots.robot import Fighter, through


class Slip(NamedTuple):
    """A mistake's name in the gradebook, and the hint that it earns."""

    name: str
    hint: str


SLIPS = {
    "order": Slip(
        "cards in the wrong order",
        "Did you use the cards in the wrong order? The roll goes into the first one.",
    ),
    "stopped": Slip("stopped after one card", "Did you stop after one card? The number goes through both."),
    "added": Slip(
        "both cards applied to the roll and added",
        "Did you put the roll into both cards and add? The second card takes the first card's result.",
    ),
    "times": Slip("2x read as 2 + x", "Did you read 2x as 2 + x? It means 2 times x."),
    "sign": Slip("a sign lost", "Did you lose a minus sign? Check each one."),
}
_NO_SLIP = "Put the roll in place of x on the first card. Then put that result in place of x on the second."


def diagnose(fighter: Fighter, given: float) -> tuple[str, ...]:
    """List the slips that give this number, unless it is right."""
    if given == fighter.power:
        return ()
    return tuple(slip for slip, results in _results(fighter).items() if given in results)


def hint(slips: tuple[str, ...]) -> str:
    return " ".join(SLIPS[slip].hint for slip in slips) or _NO_SLIP


def _results(fighter: Fighter) -> dict[str, set[int]]:
    first, second = fighter.robot.rules

    def chain(*rules: Expression, x: int = fighter.roll) -> int:
        for rule in rules:
            x = through(rule, x, fighter.letters)
        return x

    def misread(first_as: Expression, second_as: Expression) -> set[int]:
        return {chain(*rules) for rules in product((first, first_as), (second, second_as))}

    dropped = {-fighter.power, chain(second, x=abs(chain(first)))}
    return {
        "order": {chain(second, first)},
        "stopped": {chain(first), chain(second)},
        "added": {chain(first) + chain(second)},
        "times": misread(_times_as_plus(first), _times_as_plus(second)),
        "sign": dropped.union(
            *(misread(*rules) for rules in product(_signs_lost(first), _signs_lost(second)))
        ),
    }


def _times_as_plus(rule: Expression) -> Expression:
    terms: list[Term] = []
    for term in rule.terms:
        doubled = term.letter == "x" and term.coefficient > 1
        terms += [Term(term.coefficient), term._replace(coefficient=1)] if doubled else [term]
    return Expression(tuple(terms))


def _signs_lost(rule: Expression) -> list[Expression]:
    """List the rule with every choice of its minus signs read as plus."""
    readings = [(term, term._replace(coefficient=abs(term.coefficient))) for term in rule.terms]
    return [Expression(terms) for terms in product(*readings)]
