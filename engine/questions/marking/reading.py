"""Reading an answer as a row of words, numbers and signs."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from engine.questions.marking.numerals import DIGITS, digit_values, multiplier, roman_value, spelt_value
from engine.questions.marking.units import unit_named


@dataclass(frozen=True)
class Token:
    """A word, a number or a sign. A word has no `meanings`; the others match when they share one."""

    text: str
    meanings: tuple[str | Fraction, ...] = ()

    @property
    def values(self) -> list[Fraction]:
        return [meaning for meaning in self.meanings if isinstance(meaning, Fraction)]


@dataclass(frozen=True)
class ParsedAnswer:
    """One way to read an answer: `literal` is what was written, and `tokens` what it means."""

    literal: str
    tokens: tuple[Token, ...]

    def parts(self) -> list[Token | list[str]]:
        """List the tokens, with each run of words gathered together."""
        parts: list[Token | list[str]] = []
        for are_words, run in groupby(self.tokens, lambda token: not token.meanings):
            tokens = list(run)
            if are_words:
                parts.append([token.text for token in tokens])
            else:
                parts.extend(tokens)
        return parts

    @cached_property
    def gathered(self) -> Sequence[Token | list[str]]:
        """Its `parts`, kept because each reading of a key is compared with each of every answer."""
        return self.parts()


_PIECE = re.compile(rf"{DIGITS} | [^\s\d!-@\[-`{{-~]+ | \S", re.VERBOSE)
_PROSE_WORD = re.compile(r"(?!(?:sin|cos|tan|log|sqrt|abs)\b)(?<![^\W\d_])[^\W\d_]{3,}")
_MODEL_NAME = re.compile(r"[A-Z][A-Z\d -]*\d[A-Z\d -]*")  # B-52, R2-D2
_MATHS = re.compile(r"[\d+*^<>]|^-|^\w$|\b\w ?[-/:] ?\w\b|\w\(\w\)")

_SIGNS = "+=<>^%$#*/:-"
_FORMULA_SIGNS = "()[]{}|'"
_IGNORED = (
    re.compile(r"#(?<!\w#)|^\+(?= ?\d)|(?<!\w):(?! ?\w)|:(?!\s*[\w(-])|'(?!\()"),
    re.compile(r"(?<=[a-z]{2})\^(?=\d)|(?<=\b[ms])\^(?=\d)"),  # cm^2 is often typed cm2.
)
_PROSE_PUNCTUATION = re.compile(
    r"""
    (?<!\d)(?<!\d\ )[:/] | [:/](?!\ ?\d)
  | (?<=[^\W\d])\*(?=\w)
  | (?<=[^\W\d])-(?=\ ?\w) | (?<=[^\W\d]\ )-(?!\.?\d) | -(?=\ ?[^\W\d]) | (?<=\w{3})-$ | --+
    """,
    re.VERBOSE,
)
_FORMULA_PUNCTUATION = re.compile(
    r"(?<=[a-z]{3})-(?=[a-z]{3})|\*(?= ?[a-z(])|(?:(?<=\^)|(?<=sqrt)) ?\((-?\w+)\)"
)
_WRAPPED = re.compile(r"\*+([^*]+)\*+|\(([^()]+)\)")
_SIGN_WORDS = {"plus": "+", "minus": "-", "negative": "-", "positive": "+", "sharp": "#", "equals": "="}
_SIGNS_BETWEEN_NUMBERS = {"x": ("*",), "times": ("*",), "by": ("*",), "to": ("-", ":")}
_SHORT_FORMS = {"doctor": "dr", "saint": "st", "mount": "mt", "mister": "mr", "versus": "vs"}


def is_formula(text: str) -> bool:
    """Tell whether every sign and bracket in the text counts, as they do in 2(x-1) and not in Spider-Man."""
    if "=" in text:
        return True
    return bool(_MATHS.search(text)) and not _PROSE_WORD.search(text) and not _MODEL_NAME.fullmatch(text)


def read(text: str, *, formula: bool) -> ParsedAnswer:
    """Read tidy, lower-case text."""
    pieces = list(_pieces(_without_punctuation(text, formula), formula))
    tokens: list[Token] = []
    at = 0
    while at < len(pieces):
        token, used = _next_token(pieces[at:], tokens[-1] if tokens else None)
        follows_article = len(tokens) > 1 and tokens[-1].text in ("the", "a")
        if token.values and follows_article and not formula:
            tokens.pop()  # Henry the Eighth
        tokens.append(token)
        at += used
    return ParsedAnswer(_literal(pieces), tuple(_in_usual_order(tokens)))


def _literal(pieces: list[str]) -> str:
    """Run the pieces together, but keep two numbers apart, or 1 2 would be 12."""
    literal = ""
    previous = ""
    for piece in pieces:
        if _is_digits(previous) and _is_digits(piece):
            literal += ","
        literal += piece
        previous = piece
    return literal


def _without_punctuation(text: str, formula: bool) -> str:
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1] or wrapped[2]
    text = text.replace("**", "^")
    for ignored in _IGNORED:
        text = ignored.sub("", text)
    if formula:
        text = _FORMULA_PUNCTUATION.sub(lambda match: match[1] or " ", text)
    else:
        text = _PROSE_PUNCTUATION.sub(" ", text)
    return text if text.isascii() else "".join(map(_set_apart, text))


def _set_apart(character: str) -> str:
    category = unicodedata.category(character)
    if character.isascii() or category[0] in "LMN":
        return character
    if (
        category in ("Sm", "Sc") or character in "°‰"
    ):  # signs of maths and money count, and other marks do not
        return f" {character} "
    return " "


def _pieces(text: str, formula: bool) -> Iterator[str]:
    for piece in _PIECE.findall(text):
        if not _is_digits(piece):
            if _counts(piece, formula):
                yield piece
        elif digit_values(piece):
            yield piece
        else:  # 2,3,5 is a list, and 1/2/2020 a date.
            yield from re.findall(r"\d+|/", piece)


def _counts(piece: str, formula: bool) -> bool:
    """Tell a word or a sign from punctuation."""
    if piece.isalpha() or not piece.isascii() or piece in _SIGNS:
        return True
    return formula and piece in _FORMULA_SIGNS


def _is_digits(piece: str) -> bool:
    return piece.lstrip(".")[:1].isdecimal()


def _next_token(pieces: list[str], before: Token | None) -> tuple[Token, int]:
    piece = pieces[0]
    following = pieces[1] if len(pieces) > 1 else ""
    if _is_digits(piece):
        return _digits(piece, following, before)
    if before and before.values and piece in _SIGNS_BETWEEN_NUMBERS and _begins_number(pieces[1:]):
        return Token(piece, _SIGNS_BETWEEN_NUMBERS[piece]), 1
    if before and before.meanings and (unit := unit_named(pieces)):
        return Token(piece, (unit[0],)), unit[1]
    if pieces == ["second"] and not before:
        return Token(piece, ("2nd",)), 1  # Alone it may be the unit of time, which is not 2.
    if spelt := spelt_value(pieces):
        return Token(piece, (spelt[0],)), spelt[1]
    return _word_or_sign(piece, before), 1


def _begins_number(pieces: list[str]) -> bool:
    return bool(pieces) and (_is_digits(pieces[0]) or spelt_value(pieces) is not None)


def _digits(piece: str, following: str, before: Token | None) -> tuple[Token, int]:
    if before and before.text == ":" and piece.startswith("0") and len(piece) == 2:
        return Token(piece, (piece,)), 1  # 12:05 is not 12:5.
    values = digit_values(piece)
    if times := multiplier(following):
        return Token(piece, tuple(value * times for value in values)), 2
    return Token(piece, (*values, piece)), 1


def _word_or_sign(piece: str, before: Token | None) -> Token:
    if roman := roman_value(piece, after_word=before is not None and not before.meanings):
        return Token(piece, (Fraction(roman),))
    if piece in _SIGN_WORDS or unicodedata.category(piece[0])[0] not in "LMN":
        return Token(piece, (_SIGN_WORDS.get(piece, piece),))
    return Token(_SHORT_FORMS.get(piece, piece))


def _in_usual_order(tokens: list[Token]) -> list[Token]:
    """Put a unit after its number, even in $5 and AD 794."""
    if len(tokens) == 2 and tokens[1].values and tokens[0].text in ("$", "£", "€", "¥", "ad"):
        return [tokens[1], Token(tokens[0].text, (tokens[0].text,))]
    return tokens
