"""The forms in which a key or an answer may be read: with or without its article, brackets and accents."""

import re
from functools import lru_cache

from engine.questions.marking.letters import spellings
from engine.questions.marking.reading import ParsedAnswer, is_formula, read

# For how many keys to remember what depends on the key alone. A whole class is marked against the same ones.
KEYS_IN_PLAY = 1024

# The A of "A minor", "A or B" and "A positive" is a name.
_ARTICLE = re.compile(
    r"""^[\s"'“«¿¡*_]*(?:the\ (?=\W?\w)|an\ (?=\W?\w\w)
    |a\ (?!(?:major|minor|flat|sharp|positive|negative|plus|minus)$|(?:and|or)\b)(?=\W?\w\w))""",
    re.VERBOSE,
)
_ASIDE = re.compile(
    r"""
    \((?![IVX]+\))(?=[^()]*(?:[^\W\d_A-Z]{2}|\ [^\W\d_]{2}))[^()+=^]*\)(?!\d)  # Edo (Tokyo), but not iron(III)
  | (?<=[^\W\d_]{3}\ )\((?![IVX]+\))[^()]*\)                                   # Hastings (1066)
  | (?<=[^\W\d_]{3})(?<!sin|cos|tan|log)\([a-z]\)                              # sword(s)
    """,
    re.VERBOSE,
)
_UNKNOWN = re.compile(r"^[a-z](?:\([^=]*\))? ?= ?(?=[-+]?[\d.,/ ]+$)")
_CHEMICAL = re.compile(r"\b(?=\w*[a-z\d])(?:[A-Z][a-z]?\d*){2,}\b")


def without_article(text: str) -> str:
    return _ARTICLE.sub("", text)


def without_unknown(text: str) -> str:
    """Turn x = 5 into 5."""
    return _UNKNOWN.sub("", text)


def key_forms(key: str) -> list[str]:
    """List the tidy key as it stands, and without what is optional."""
    short = " ".join(_ASIDE.sub("", key).split())
    if not any(map(str.isalnum, short)):
        short = key  # it is all in brackets, so they are no aside
    return list(dict.fromkeys((key, short, without_unknown(key))))


def must_be_exact(key: str) -> bool:
    """Tell whether one wrong letter would make something else, as it does in NaHCO3."""
    return is_formula(key) or _CHEMICAL.search(key) is not None


@lru_cache(maxsize=KEYS_IN_PLAY)
def readings(
    text: str, *, formula: bool, keep_accents: bool, english: bool = True
) -> tuple[ParsedAnswer, ...]:
    """Read tidy text in each of its forms, the plainest first."""
    lower = text.casefold()
    spelt = [lower] if keep_accents else spellings(lower)
    # In another language, the A of "a veces" is no article.
    forms = dict.fromkeys(
        form for whole in spelt for form in (without_article(whole) if english else whole, whole)
    )
    return tuple(read(form, formula=formula) for form in forms)
