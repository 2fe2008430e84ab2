"""Greek letters and signs, typed by name.

Not translated: these names are matched against answers, and are never shown.
"""

import re
import unicodedata

from engine.questions.marking.greek import GREEK_LETTERS

_NAMES = {
    **{letter: name for name, letter in GREEK_LETTERS.items()},
    "λ": "lamb?da",
    "∞": "infinity",
    "±": "plus[ -](?:or[ -])?minus",
    "≤": "less than or equal(?: to)?",
    "≥": "(?:greater|more) than or equal(?: to)?",
    "≠": "not equal(?: to)?|does not equal",
    "≈": "approximately(?: equal(?: to)?)?",
    "∝": "proportional to",
    "√": "square root(?: of)?|root",
    "∫": "integral",
    "∑": "sigma|summation",
    "∆": "delta",
    "∅": "empty set",
    "∪": "union",
    "∩": "intersection",
    "∴": "therefore",
}
# These are also punctuation, or have rules of their own beside numbers. Their names count only away from words.
_NAMES_WHEN_ALONE = {
    "+": "plus|positive",
    "-": "minus|negative",
    "−": "minus|negative",
    "×": "times|multiply|multiplication",
    "÷": "divided? by|divide|division",
    "=": "equals?(?: to)?",
    "<": "less than",
    ">": "(?:greater|more) than",
    "%": "per ?cent|percentage",
    "°": "degrees?",
    "&": "ampersand",
    "@": "at",
    "#": "hash",
    "*": "asterisk",
    "£": "pounds?",
    "$": "dollars?",
    "€": "euros?",
    "¥": "yen",
}
_GREEK_WORD = re.compile("[Ͱ-Ͽἀ-῿]{3,}")


def with_signs_named_alike(key: str, typed: str, prompt: str) -> tuple[str, str]:
    """Where one has a sign and the other its name, give both the sign."""
    alike = _with_signs_of(typed, key), _with_signs_of(key, typed)
    if alike != (key, typed) and _is_shown_in(prompt, typed):
        return key, typed  # Ω does not answer "Name the letter Ω", nor omega "What is the symbol for omega?"
    return alike


def _is_shown_in(prompt: str, typed: str) -> bool:
    bare = re.sub(r"^the | (?:sign|symbol)$", "", _plain(typed).strip(" .!?\"'"))
    return bool(bare) and re.search(rf"(?<![a-z]){re.escape(bare)}(?![a-z])", _plain(prompt)) is not None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _with_signs_of(model: str, text: str) -> str:
    is_alone = not any(map(str.isalnum, model))
    if model.isascii() and not is_alone:
        return text  # none of `_NAMES` is ASCII
    signs = _GREEK_WORD.sub("", _plain(model))
    names = _NAMES | _NAMES_WHEN_ALONE if is_alone else _NAMES
    # A name may be run into a number, as in 2theta, or a letter, as in sintheta, but not into a word: pin, beta.
    for sign, name in names.items():
        if sign in signs:
            named = (
                rf"(?:\bthe )?(?:(?<![a-z])|(?<=sin|cos|tan))(?:{name})(?: sign| symbol)?(?![a-z])(?:[.!]$)?"
            )
            text = re.sub(named, sign, text, flags=re.IGNORECASE)
    return text
