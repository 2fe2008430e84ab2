"""Plain dice, such as `2d6+1`."""

import re
from dataclasses import dataclass

from engine.chance import Chance
from engine.messages import msg
from engine.refusals import BadInput
from engine.words import shown

MOST_DICE = 100
MOST_SIDES = 1000
MOST_BONUS = 1000

# Digits are limited, so that a huge number is refused before it is converted. A true minus sign will do.
_NOTATION = re.compile(r"([0-9]{0,9})d([0-9]{1,9})(?: *([-+−]) *([0-9]{1,9}))?", re.IGNORECASE)
_LIMITS = {"dice": MOST_DICE, "sides": MOST_SIDES, "bonus": MOST_BONUS}


@dataclass(frozen=True, slots=True)
class Dice:
    """Some dice of one size, and a number to add."""

    number: int = 1
    sides: int = 6
    bonus: int = 0

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.number}d{self.sides}{bonus}"

    def roll(self, chance: Chance) -> tuple[str, int]:
        """Give the working, which is empty for one bare die, and the total."""
        faces = [chance.roll(self.sides) for _ in range(self.number)]
        total = sum(faces) + self.bonus
        if self.number == 1 and not self.bonus:
            return "", total
        working = " + ".join(map(str, faces))
        if self.bonus:
            sign = "+" if self.bonus > 0 else "-"
            working += f" {sign} {abs(self.bonus)}"
        return working, total


def looks_like_dice(typed: str) -> bool:
    """Tell `/roll 2d6` from a move in a game, such as `/roll evens`."""
    return any(map(str.isdigit, typed))


def read_dice(typed: str) -> Dice:
    """Read dice notation exactly, or raise BadInput."""
    if not typed.strip():
        return Dice()
    match = _NOTATION.fullmatch(typed.strip())
    if not match:
        raise BadInput(
            msg(
                "I cannot read {typed} as dice. Write them like d8, 2d6 or 2d6+1: "
                "1 to {dice} dice with 2 to {sides} sides, plus or minus up to {bonus}.",
                typed=shown(typed),
                **_LIMITS,
            )
        )
    number, sides, sign, size_of_bonus = match.groups()
    bonus = int(size_of_bonus or 0)
    dice = Dice(int(number or 1), int(sides), bonus if sign == "+" else -bonus)
    if not (1 <= dice.number <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES and bonus <= MOST_BONUS):
        raise BadInput(
            msg(
                "I can roll 1 to {dice} dice with 2 to {sides} sides, plus or minus up to {bonus}. Try 2d6+1.",
                **_LIMITS,
            )
        )
    return dice
