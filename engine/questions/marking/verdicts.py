"""What marking can decide. No reason quotes the key, so any may be shown to a pupil."""

from dataclasses import dataclass

from engine.messages import msg


@dataclass(frozen=True)
class Verdict:
    """Whether an answer counts, and why."""

    right: bool
    reason: str


SAME = Verdict(True, msg("That matches the answer."))
SAME_MEANING = Verdict(True, msg("That is another way to write the answer."))
IN_RANGE = Verdict(True, msg("That is close enough."))
SLIP = Verdict(True, msg("That is the answer, with a small slip in the spelling."))

ACCENTS = Verdict(False, msg("The accents must be right too."))
# Translators: An article is a word such as "the" or "a".
ARTICLE = Verdict(False, msg("The article must be right too."))
SPELLING = Verdict(False, msg("The spelling must be exact for this one."))
FORM = Verdict(False, msg("That is not written the way the question asks."))
COPIED = Verdict(False, msg("That is what the question gave you. It asks for it in another form."))
NOT_EXPANDED = Verdict(False, msg("That is equal to the answer, but it is not fully expanded."))
NOT_FACTORISED = Verdict(False, msg("That is equal to the answer, but it is not fully factorised."))
NOT_SIMPLIFIED = Verdict(False, msg("That is equal to the answer, but it can be made simpler."))
ANOTHER_ANSWER = Verdict(
    False, msg("That is spelt like the answer, but it is a different answer in this bank.")
)
ANOTHER_WORD = Verdict(False, msg("That is spelt like the answer, but it is a different word."))
UNIT = Verdict(False, msg("The number is right, but the unit is not."))
NUMBER = Verdict(False, msg("That is a different number."))
NOT_A_NUMBER = Verdict(False, msg("The answer is one number, such as 12, -3, 0.5 or 3/4."))
DIFFERENT = Verdict(False, msg("That is a different answer."))
EMPTY = Verdict(False, msg("No answer was typed."))
TOO_LONG = Verdict(False, msg("That is too long to be the answer."))
UNREADABLE = Verdict(
    False, msg("I cannot read that as algebra. Type it like 3x^2 - 1, (x + 1)/(2x), sqrt(x) or y >= 2x.")
)

# An answer is compared with every form of every key, and gets the earliest of these that it earns.
_BEST_FIRST = (
    *(SAME, SAME_MEANING, IN_RANGE, SLIP),
    *(ACCENTS, ARTICLE, SPELLING, FORM, COPIED, NOT_EXPANDED, NOT_FACTORISED, NOT_SIMPLIFIED),
    *(ANOTHER_ANSWER, ANOTHER_WORD, UNIT, NUMBER, NOT_A_NUMBER, DIFFERENT, UNREADABLE),
)
_RANKS = {verdict: rank for rank, verdict in enumerate(_BEST_FIRST)}


def best(verdicts: list[Verdict]) -> Verdict:
    if len(verdicts) == 1:  # as it mostly is, and looking up a rank is slow
        return verdicts[0]
    return min(verdicts, key=_RANKS.__getitem__, default=DIFFERENT)


def worst(verdicts: list[Verdict]) -> Verdict:
    """Mark an answer of several parts, all of which must be right."""
    return max(verdicts, key=_RANKS.__getitem__)
