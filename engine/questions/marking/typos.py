"""Telling a typo from a different word."""

import re
from collections.abc import Sequence

from engine.identity_cache import cache_by_identity
from engine.questions.marking.languages.slips import is_plural_in
from engine.questions.marking.languages.word_lists import is_listed
from engine.questions.marking.letters import without_accents
from engine.questions.model import Bank, Question

ONE_TYPO_FROM = 5  # letters in a word
TWO_TYPOS_FROM = 11
MOST_TYPOS = 2  # in a whole answer

# Latin, Greek, Cyrillic and Armenian. Elsewhere one character may be a syllable or a whole word.
_ALPHABETIC = re.compile("[a-\u058f\u1e00-\u1fff]+")
_WORD = re.compile(r"[^\W\d_]+")
_TAKES_ES = re.compile(r"\w{2,}(?:[sxzo]|[cs]h)")
# Each is a name, or the plural of some other word than the one that its ending suggests.
_ONLY_LOOK_PLURAL = frozenset(
    {"bases", "cases", "doses", "hoses", "loses", "noses", "poses", "roses", "pleases", "tenses", "dies"}
    | {"moses", "hermes", "indies", "rockies", "maries", "cookies", "species", "posses", "shoes"}
)
_BY_EAR = str.maketrans("yz", "is")
_BRITISH_TO_AMERICAN = tuple(
    (re.compile(british), american)
    for british, american in (
        (r"(?<=\w\w)(?<!fl)(?<!sc)our(?=s?$|[aeif])", "or"),
        (r"(?<=\w\w[tbv])re(?=s?$)", "er"),
        (r"(?<=\w{3}[iy])s(?=e[sdr]?$|ing|ation)", "z"),
        (r"[ao]e(?=\w{3})", "e"),
        (r"(?<=\w{3}e)ll(?=ed|er|ing)", "l"),
        (r"(?<=[fc]en)ce", "se"),
        (r"(?<=log)ue", ""),
        ("sulph", "sulf"),
        ("^grey", "gray"),
        ("^tyre", "tire"),
        ("^plough", "plow"),
        ("^mould", "mold"),
        ("^aluminium", "aluminum"),
        ("^programme", "program"),
    )
)

Typo = tuple[str, str]  # a word of the key, and how it was typed


def find_typos(key: Sequence[str], typed: Sequence[str], language: str = "") -> list[Typo] | None:
    """Pair each word of the key with how it was mistyped. Return None if it takes more than typos.

    `language` is empty for English.
    """
    if "".join(key) == "".join(typed):
        return []
    if len(typed) < len(key) and not set(typed) <= set(key):
        return _run_together(key, "".join(typed), MOST_TYPOS)
    if len(typed) != len(key):
        return None
    typos = [(a, b) for a, b in zip(key, typed, strict=True) if a != b]
    if not language:
        typos = [(a, b) for a, b in typos if _american(a) != _american(b)]
    are_small = (_within_allowance(*typo) or _is_plural_of_long_word(*typo, language) for typo in typos)
    return typos if all(are_small) else None


def _is_plural_of_long_word(word: str, typed: str, language: str) -> bool:
    return min(len(word), len(typed)) >= ONE_TYPO_FROM and is_plural_in(language, word, typed)


def _run_together(key: Sequence[str], typed: str, spare: int) -> list[Typo] | None:
    """Find the typos in words that were typed without their spaces."""
    if not key and not typed:
        return []
    if not key or not typed:
        return None
    word = key[0]
    for length in range(max(1, len(word) - spare), min(len(typed), len(word) + spare) + 1):
        piece = typed[:length]
        cost = _distance(word, piece)
        if cost <= spare and (not cost or _within_allowance(word, piece)):
            rest = _run_together(key[1:], typed[length:], spare - cost)
            if rest is not None:
                return [(word, piece), *rest] if cost else rest
    return None


def _within_allowance(word: str, typed: str) -> bool:
    if _is_long_plural(word, typed):
        return True
    allowed = sum(len(word) >= length for length in (ONE_TYPO_FROM, TWO_TYPOS_FROM))
    return (
        _distance(word, typed) <= allowed
        and _ALPHABETIC.fullmatch(word) is not None
        and _accented(word) == _accented(typed)  # Accents are still here only where they must be right.
    )


def is_plural(word: str, typed: str) -> bool:
    """Tell whether either is the plural of the other."""
    shorter, longer = sorted((word, typed), key=len)
    return (longer == f"{shorter}s" and not shorter.endswith("s")) or _is_long_plural(word, typed)


def _is_long_plural(word: str, typed: str) -> bool:
    """Tell whether one is the other's plural in -es or -ies."""
    singular, plural = sorted((word, typed), key=len)
    if re.fullmatch(r"\w+[^aeiou]y", singular):
        is_regular = plural == f"{singular[:-1]}ies"
    elif singular.endswith("iz"):
        is_regular = plural == f"{singular}zes"
    else:
        is_regular = plural == f"{singular}es" and _TAKES_ES.fullmatch(singular) is not None
    return is_regular and plural not in _ONLY_LOOK_PLURAL and is_english(singular) and is_english(plural)


def _accented(word: str) -> list[str]:
    return [letter for letter in word if without_accents(letter) != letter]


def _american(word: str) -> str:
    for british, american in _BRITISH_TO_AMERICAN:
        word = british.sub(american, word)
    return word


def too_many(slips: Sequence[Typo]) -> bool:
    return sum(1 if is_plural(*typo) else _distance(*typo) for typo in slips) > MOST_TYPOS


def is_another_word(word: str, typed: str) -> bool:
    """Tell whether the typo spells an English word of its own, as house does for horse.

    A plural does not, and nor does a spelling by ear, though the word list has Brasil and Kioto.
    """
    if is_plural(word, typed) or word.translate(_BY_EAR) == typed.translate(_BY_EAR):
        return False
    return is_english(typed) or is_english(_american(typed))


def is_english(word: str) -> bool:
    return is_listed(word, "en", accents=True)


def is_another_answer(typed: str, question: Question | None, bank: Bank | None) -> bool:
    """Tell whether the mistyped word belongs to an answer or an option."""
    word = without_accents(typed)
    if question and word in _words_of([question]):
        return True
    return bank is not None and word in _bank_words(bank)


@cache_by_identity(maxsize=16)
def _bank_words(bank: Bank) -> frozenset[str]:
    return _words_of(bank.questions)


def _words_of(questions: Sequence[Question]) -> frozenset[str]:
    answers = " ".join(answer for question in questions for answer in (*question.correct, *question.wrong))
    return frozenset(map(without_accents, set(_WORD.findall(answers.casefold()))))


def _distance(word: str, typed: str) -> int:
    """Count the letters that were added, dropped, changed or swapped with a neighbour."""
    from rapidfuzz.distance import OSA

    return OSA.distance(word, typed)
