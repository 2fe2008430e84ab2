"""Numbers in digits, in words and in Roman numerals.

Not translated: these words are matched against answers, and are never shown.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

DIGITS = r"""
    (?:\d+\ )?\d+\ ?/\ ?\d+(?![\d/]|[.,]\d)                      # 3/4, 1 1/2
  | \d+(?:\.\d+)?(?:e|\ ?[x*]\ ?10\ ?\^\ ?)[-+]?\d{1,3}(?!\w)    # 3e8, 3 x 10^8
  | \d+(?:st|nd|rd|th)\b
  | [1-9]\d{0,2}(?:\ \d{3})+(?:[.,]\d+)?(?!\d)                   # 1 000 000
  | (?:(?<![\w.])\.)?\d+(?:[.,]\d+)*
"""

_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|[1-9]\d?(?:,\d\d)+,\d{3}")
_GROUPED_BY_POINTS = re.compile(r"[1-9]\d{0,2}(?:(?:\.\d{3}){2,}|(?:\.\d{3})+,\d+)")
_DECIMAL = re.compile(r"\d*[.,]?\d+(?:e[-+]?\d+)?")

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINALS = {
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    "nought": 0,
    "fourty": 40,
    "ninty": 90,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
_ORDINALS = {
    **{re.sub("y$", "ie", word) + "th": value for word, value in _CARDINALS.items()},
    "first": 1,
    "second": 2,
    "third": 3,
    "fifth": 5,
    "eighth": 8,
    "ninth": 9,
    "twelfth": 12,
    "eigth": 8,
    "twelth": 12,
}
_WORDS = _CARDINALS | _ORDINALS
_PARTS = {
    **{word + s: value for word, value in _ORDINALS.items() if value > 2 for s in ("", "s")},
    "half": 2,
    "halves": 2,
    "quarter": 4,
    "quarters": 4,
}
_RUN_TOGETHER = re.compile(f"({_TENS.replace(' ', '|')})(.+)")

_ROMAN = re.compile("m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_LETTERS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
# Well-formed numerals that are nearly always a word, a unit or initials.
_NOT_ROMAN = re.compile("[lcdm]|.?[cdm].?(?<!...)|mix|div|dix|mmi|cli|mdx")
_ROMAN_ONLY_AFTER_A_WORD = frozenset({"i", "v", "x", "li", "liv"})


def digit_values(text: str) -> list[Fraction]:
    """List what a match of `DIGITS` may mean: 1,192 has two readings, and 1,2,3 has none."""
    if "/" in text:
        *whole, top, bottom = map(int, re.findall(r"\d+", text))
        # 14/2 is a sum still to be done, not a way to write 7.
        if not bottom or top % bottom == 0:
            return []
        return [sum(whole) + Fraction(top, bottom)]
    text = re.sub(r"[x*]10\^", "e", text.replace(" ", "")).rstrip("stndrh")
    values = []
    if _GROUPED.fullmatch(text):
        values.append(Fraction(text.replace(",", "")))
    if _GROUPED_BY_POINTS.fullmatch(text):
        text = text.replace(".", "")
    if _DECIMAL.fullmatch(text):
        values.append(Fraction(text.replace(",", ".")))
    return values


def roman_value(word: str, *, after_word: bool) -> int | None:
    """Read a Roman numeral, where it is likely to be one: V is a number in Henry V, and vanadium alone."""
    if not _ROMAN.fullmatch(word) or _NOT_ROMAN.fullmatch(word):
        return None
    if word in _ROMAN_ONLY_AFTER_A_WORD and not after_word:
        return None
    values = [_ROMAN_LETTERS[letter] for letter in word]
    total = 0
    for value, following in pairwise([*values, 0]):
        total += -value if value < following else value  # the I of IV is taken away
    return total


def multiplier(word: str) -> int | None:
    """Read the word that may follow digits, as in 1.5 million."""
    value = _CARDINALS.get(word, 0)
    return value if value >= 100 else None


def spelt_value(words: Sequence[str]) -> tuple[Fraction, int] | None:
    """Read the number that the words begin with. Return it and how many words it took."""
    if words[0] in ("half", "quarter"):
        return Fraction(1, _PARTS[words[0]]), 1
    whole, used = _whole(words)
    if not used:
        return None
    match words[used:]:
        case [part, *_] if part in _PARTS and words[used - 1] in _CARDINALS and _is_share(whole, part):
            return Fraction(whole, _PARTS[part]), used + 1
        case ["and", top, part, *_] if part in _PARTS and (top == "a" or top in _CARDINALS):
            return whole + Fraction(_CARDINALS.get(top, 1), _PARTS[part]), used + 3
        case ["point", *rest] if decimals := _single_digits(rest):
            return Fraction(f"{whole}.{decimals}"), used + 1 + len(decimals)
    return Fraction(whole), used


def _is_share(top: int, part: str) -> bool:
    return top == 1 or part.endswith("s")


def _single_digits(words: Sequence[str]) -> str:
    digits = ""
    for word in words:
        if _CARDINALS.get(word, 10) > 9:
            break
        digits += str(_CARDINALS[word])
    return digits


def _word_value(word: str) -> int | None:
    if word in _WORDS:
        return _WORDS[word]
    pair = _RUN_TOGETHER.fullmatch(word)  # twentyone
    if pair and 0 < _WORDS.get(pair[2], 0) < 10:
        return _WORDS[pair[1]] + _WORDS[pair[2]]
    return None


def _whole(words: Sequence[str]) -> tuple[int, int]:
    """Read a whole number from the first words. Return it and how many words it took."""
    total = 0  # the thousands, millions and so on that are complete
    group = 0  # what has been read since
    used = 0
    room = 10**15  # The next word must be worth less, or it begins another number.
    for index, word in enumerate(words):
        if word == "and" and used == index and room in (100, 1000):
            continue
        value = _word_value(word)
        if value is None or (used and word in _ORDINALS and _ends_fraction(words, index)):
            break
        if value == 100 and group < 100:
            group = (group or 1) * 100
            room = 100
        elif value >= 1000 and (group or not used):
            total += (group or 1) * value
            group = 0
            room = 1000
        elif value < min(room, 100):
            group += value
            is_tens = value >= 20 and value % 10 == 0
            room = 10 if is_tens else 0
        elif used == 1 and 10 <= group <= 20 and 10 <= value < 100:  # A year: ten sixty-six.
            group = group * 100 + value
            room = 10
        else:
            break
        used = index + 1
        if word in _ORDINALS:
            break
    return total + group, used


def _ends_fraction(words: Sequence[str], index: int) -> bool:
    return index == 1 and words[0] == "one"
