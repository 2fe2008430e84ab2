"""The sum or product of the kept dice. It goes to the gradebook, and never changes the game."""

import re
import unicodedata

from engine.games.brew.state import State
from engine.moves import Answer, Step, happened
from engine.refusals import IllegalMove

_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(\.[0-9]{1,9})?")


def question(state: State) -> str:
    first, second = state.turn.kept
    return f"{first} {'+' if state.options.sums == 'add' else '×'} {second}"


def answer(state: State, text: str | None) -> Step[State]:
    """Mark a typed answer. None is no answer, which is not a wrong one."""
    first, second = state.turn.kept
    adding, seat, asked = state.options.sums == "add", state.turn.seat, question(state)
    total = first + second if adding else first * second
    given = None if text is None else unicodedata.normalize("NFKC", text).strip(" \t\n=!").removesuffix(".")
    if given is not None and not _NUMBER.fullmatch(given):
        raise IllegalMove(f"What is {asked}? Type just a number, like 7.")
    right = given is not None and float(given) == total
    mark = "shown" if given is None else "right" if right else "wrong"
    line = Answer(seat, f"What is {asked}?", "Adding" if adding else "Multiplying", str(total), given, right)
    return Step(state, (happened("summed", seat, sum=asked, total=total, mark=mark),), (line,))
