"""The two piles of questions, made from any bank.

A pile stores only what has been drawn from it, so its size follows the game's length and not the bank's.
"""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from engine.chance import Chance
from engine.frozen import Frozen
from engine.identity_cache import cache_by_identity
from engine.questions.model import Bank

MOST_SPACES = 4
# A kind of question outnumbered by more than this cannot make a pile without repeating all the time.
_OUTNUMBERED = 10


class Split(NamedTuple):
    """The indexes of the questions that belong in each pile."""

    training: Sequence[int]
    challenges: Sequence[int]


def split(bank: Bank) -> Split:
    """Train on choices and challenge with the rest. Short of either, challenge with the hardest third."""
    return _split(bank)


@cache_by_identity(maxsize=64)  # it reads the whole bank, and is needed for every question
def _split(bank: Bank) -> Split:
    questions = bank.questions
    choices = [index for index, question in enumerate(questions) if question.kind == "choice"]
    typed = [index for index, question in enumerate(questions) if question.kind != "choice"]
    if max(len(choices), len(typed)) <= _OUTNUMBERED * min(len(choices), len(typed)):
        return Split(choices, typed)

    def difficulty(index: int) -> int:
        return questions[index].difficulty or 0

    # Typing an answer is harder than picking one, whatever the bank says.
    ranked = sorted(choices, key=difficulty) + sorted(typed, key=difficulty)
    cut = 2 * len(ranked) // 3
    return Split(ranked[:cut] or ranked, ranked[cut:])  # a bank of one question serves for both


def value(bank: Bank, index: int, training: Sequence[int], chance: Chance) -> int:
    """Give the spaces that a question is worth: its difficulty, or any number if that says nothing.

    Were every question worth the same, pieces could step over a station for ever.
    """
    difficulty = bank.questions[index].difficulty
    if difficulty and any(bank.questions[other].difficulty != difficulty for other in training):
        return difficulty
    return 1 + chance.below(MOST_SPACES)


class Pile(Frozen):
    """No question repeats until all are used, and then those that were missed come back first."""

    used: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()
    coming_back: tuple[int, ...] = ()

    def draw(self, pool: Sequence[int], chance: Chance) -> tuple["Pile", int]:
        pile = Pile(coming_back=self.missed) if len(self.used) == len(pool) else self
        if pile.coming_back:
            index = pile.coming_back[0]
        else:
            index = chance.pick(list(filterfalse(set(pile.used).__contains__, pool)))
        return pile.but(used=(*pile.used, index), coming_back=pile.coming_back[1:]), index

    def miss(self) -> "Pile":
        """Remember that the question drawn last was missed."""
        return self.but(missed=(*self.missed, self.used[-1]))
