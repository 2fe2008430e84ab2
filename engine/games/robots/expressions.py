"""The algebra on the cards: an expression is a sum of terms, each a number times a power of a letter."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import product
from math import prod
from typing import NamedTuple

MINUS = "−"

_TERM = re.compile(r"([+-]?)(\d*)(?:([xab])(?:\^([2-4]))?)?")
_RAISED = {1: "", 2: "²", 3: "³", 4: "⁴"}
_ASCII = str.maketrans({MINUS: "-", "→": "->", "×": "*", "²": "^2", "³": "^3", "⁴": "^4"})


def number(value: int) -> str:
    return str(value).replace("-", MINUS)


def in_ascii(maths: str) -> str:
    return maths.translate(_ASCII)


class Term(NamedTuple):
    """A number times a power of a letter, or with no letter just the number."""

    coefficient: int
    letter: str = ""
    exponent: int = 1

    def value(self, letters: Mapping[str, int]) -> int:
        if not self.letter:
            return self.coefficient
        return self.coefficient * int(letters[self.letter] ** self.exponent)

    def written(self, letters: Mapping[str, int | str], *, leading: bool) -> str:
        """Write the term without its sign, putting brackets round what replaces its letter if it needs them."""
        size = abs(self.coefficient)
        if not self.letter:
            return str(size)
        put = letters.get(self.letter, self.letter)
        shown = put if isinstance(put, str) else number(put)
        # "−3 + 4" and "3²" are clear as they are. "2(3)", "(−3)²" and "(x + 4)²" need their brackets.
        opens_the_sum = leading and self == Term(1, self.letter) and isinstance(put, int)
        is_bare_number = size == 1 and shown.isdigit()
        if shown != self.letter and not opens_the_sum and not is_bare_number:
            shown = f"({shown})"
        multiplier = "" if size == 1 else str(size)
        return multiplier + shown + _RAISED[self.exponent]


class Expression(NamedTuple):
    """A sum of terms."""

    terms: tuple[Term, ...]

    def value(self, letters: Mapping[str, int]) -> int:
        return sum(term.value(letters) for term in self.terms)

    def uses(self, letter: str) -> bool:
        return any(term.letter == letter for term in self.terms)

    def written(self, **letters: int | str) -> str:
        """Give "2x − 1", or with x=9 "2(9) − 1"."""
        first, *rest = self.terms
        parts = [(MINUS if first.coefficient < 0 else "") + first.written(letters, leading=True)]
        for term in rest:
            parts += [MINUS if term.coefficient < 0 else "+", term.written(letters, leading=False)]
        return " ".join(parts)


def parse(rule: str) -> Expression:
    """Read a rule such as "2x - 1" or "x^2"."""
    terms = []
    for piece in re.split(r"(?<=.)(?=[+-])", rule.replace(" ", "")):
        found = _TERM.fullmatch(piece)
        if found is None or not (found[2] or found[3]):
            # Not translated: it is for whoever adds a card.
            raise ValueError(f"{rule!r} is not a sum of terms such as 2x, x^2, 4a or 5.")
        sign, digits, letter, exponent = found.groups("")
        terms.append(Term(int(sign + (digits or "1")), letter, int(exponent or 1)))
    return Expression(tuple(terms))


def compose(first: Expression, second: Expression, letters: Mapping[str, int]) -> Expression:
    """Simplify second(first(x)), with numbers for the other letters."""
    inner = _by_power(first, letters)
    total: Counter[int] = Counter()
    for power, coefficient in _by_power(second, letters):
        # Multiply out the brackets, taking one term from each in every possible way.
        for factors in product(inner, repeat=power):
            exponent = sum(each for each, _ in factors)
            total[exponent] += coefficient * prod(each for _, each in factors)
    terms = []
    for exponent, coefficient in sorted(total.items(), reverse=True):
        if coefficient:
            terms.append(Term(coefficient, "x", exponent) if exponent else Term(coefficient))
    return Expression(tuple(terms or [Term(0)]))


def _by_power(expression: Expression, letters: Mapping[str, int]) -> list[tuple[int, int]]:
    """List each term as its power of x and its coefficient."""
    return [
        (term.exponent, term.coefficient) if term.letter == "x" else (0, term.value(letters))
        for term in expression.terms
    ]
