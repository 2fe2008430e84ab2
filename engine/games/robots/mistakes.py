"""Which well-known mistakes would lead to a wrong answer."""

from itertools import product
from typing import NamedTuple

from engine.games.robots.expressions import Expression, Term
from engine.games.robots.robot import Fighter, through
from engine.messages import msg, sentences
from engine.questions.slips import Slip


class Mistake(NamedTuple):
    """A mistake's name in the gradebook, and the hint that it earns."""

    name: str
    hint: str


# Games, events and marks store these keys, so they never change.
SLIPS = {
    "order": Mistake(
        msg("cards in the wrong order"),
        msg("Did you use the cards in the wrong order? The roll goes into the first one."),
    ),
    "stopped": Mistake(
        msg("stopped after one card"), msg("Did you stop after one card? The number goes through both.")
    ),
    "added": Mistake(
        msg("both cards applied to the roll and added"),
        msg("Did you put the roll into both cards and add? The second card takes the first card's result."),
    ),
    "times": Mistake(msg("2x read as 2 + x"), msg("Did you read 2x as 2 + x? It means 2 times x.")),
    "sign": Mistake(msg("a sign lost"), msg("Did you lose a minus sign? Check each one.")),
}
_DECLARED = {key: Slip(f"robots.{key}", mistake.name) for key, mistake in SLIPS.items()}
_NO_SLIP = msg(
    "Put the roll in place of x on the first card. Then put that result in place of x on the second."
)


def diagnose(fighter: Fighter, given: float) -> tuple[str, ...]:
    """List the slips that give this number, unless it is right."""
    if given == fighter.power:
        return ()
    return tuple(slip for slip, results in _results(fighter).items() if given in results)


def hint(slips: tuple[str, ...]) -> str:
    return sentences(*(SLIPS[slip].hint for slip in slips)) or _NO_SLIP


def revealed_slip(slips: tuple[str, ...]) -> str:
    """Name the slip that an answer shows. A number that two slips would give reveals neither."""
    return _DECLARED[slips[0]].message if len(slips) == 1 else ""


def _results(fighter: Fighter) -> dict[str, set[int]]:
    """Work out every number that each slip could lead to."""
    first, second = fighter.robot.rules

    def chain(*rules: Expression, x: int = fighter.roll) -> int:
        for rule in rules:
            x = through(rule, x, fighter.letters)
        return x

    def misread(first_as: Expression, second_as: Expression) -> set[int]:
        """Give the results of misreading either card, or both."""
        return {chain(*rules) for rules in product((first, first_as), (second, second_as))}

    # A minus sign can be lost from the answer, from the first card's result, or from a card itself.
    sign_lost = {-fighter.power, chain(second, x=abs(chain(first)))}
    sign_lost.update(chain(*rules) for rules in product(_signs_lost(first), _signs_lost(second)))
    return {
        "order": {chain(second, first)},
        "stopped": {chain(first), chain(second)},
        "added": {chain(first) + chain(second)},
        "times": misread(_times_as_plus(first), _times_as_plus(second)),
        "sign": sign_lost,
    }


def _times_as_plus(rule: Expression) -> Expression:
    terms: list[Term] = []
    for term in rule.terms:
        if term.letter == "x" and term.coefficient > 1:
            terms += [Term(term.coefficient), term._replace(coefficient=1)]
        else:
            terms.append(term)
    return Expression(tuple(terms))


def _signs_lost(rule: Expression) -> list[Expression]:
    """List the rule with every choice of its minus signs read as plus."""
    readings = [{term, term._replace(coefficient=abs(term.coefficient))} for term in rule.terms]
    return [Expression(terms) for terms in product(*readings)]
