"""Plain dice, such as `2d6+1`."""

import re
from dataclasses import dataclass

from engine.chance import Chance
from engine.refusals import IllegalMove
from engine.words import shown

MOST_DICE, MOST_SIDES, MOST_BONUS = 100, 1000, 1000
_NOTATION = re.compile(r"([0-9]{0,9})d([0-9]{1,9})(?: *([-+−]) *([0-9]{1,9}))?", re.IGNORECASE)
_LIMITS = f"1 to {MOST_DICE} dice with 2 to {MOST_SIDES} sides, plus or minus up to {MOST_BONUS}"


@dataclass(frozen=True, slots=True)
class Dice:
    """Some dice of one size, and a number to add."""

    number: int = 1
    sides: int = 6
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}{f'{self.bonus:+}' if self.bonus else ''}"

    def roll(self, chance: Chance) -> tuple[str, int]:
        """Give the working, which is empty for one bare die, and the total."""
        faces = [chance.roll(self.sides) for _ in range(self.number)]
        working = " + ".join(map(str, faces))
        if self.bonus:
            working += f" {'+' if self.bonus > 0 else '-'} {abs(self.bonus)}"
        return working if self.number > 1 or self.bonus else "", sum(faces) + self.bonus


def looks_like_dice(typed: str) -> bool:
    return any(map(str.isdigit, typed))


def read_dice(typed: str) -> Dice:
    """Read dice notation exactly, or raise IllegalMove."""
    if not typed.strip():
        return Dice()
    match = _NOTATION.fullmatch(typed.strip())
    if not match:
        raise IllegalMove(
            f"I cannot read {shown(typed)} as dice. Write them like d8, 2d6 or 2d6+1: {_LIMITS}."
        )
    number, sides, sign, bonus = match.groups()
    dice = Dice(int(number or 1), int(sides), int(bonus or 0) * (1 if sign == "+" else -1))
    if not (
        1 <= dice.number <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES and abs(dice.bonus) <= MOST_BONUS
    ):
        raise IllegalMove(f"I can roll {_LIMITS}. Try 2d6+1.")
    return dice
