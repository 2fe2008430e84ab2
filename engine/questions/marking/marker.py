"""Comparing an answer with a key."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from engine.questions.marking import verdicts
from engine.questions.marking.amounts import Amount, read_amount, units_agree
from engine.questions.marking.forms import KEYS_IN_PLAY, key_forms, must_be_exact, readings
from engine.questions.marking.languages.cues import NO_CUES, Cues
from engine.questions.marking.languages.locales import units_named_in
from engine.questions.marking.languages.slips import changes_ending, is_another_word_in
from engine.questions.marking.latex import without_latex
from engine.questions.marking.letters import tidy
from engine.questions.marking.reading import ParsedAnswer, Token, is_formula
from engine.questions.marking.typos import (
    Typo,
    find_typos,
    is_another_answer,
    is_another_word,
    is_plural,
    too_many,
)
from engine.questions.marking.verdicts import Verdict, best
from engine.questions.model import Bank, Question

_ASKS_FOR_SPELLING = re.compile(
    r"\bspell(?:ing|ed|t)?\b(?<!a spell)(?<!which spell)(?<!what spell)", re.IGNORECASE
)
_ASKS_FOR_GRAMMAR = re.compile(r"\b(?:plural|singular|conjugat|tense\b|verb\b)", re.IGNORECASE)
_ASKS_FOR_FORM = re.compile(
    r"\b(?:roman numerals?|in (?:words|digits|figures)|as an? (?:decimal|fraction|mixed|improper)"
    r"|(?:to|into) an? (?:decimal|fraction|mixed|improper)|simplify|simplest|lowest terms"
    r"|standard form|scientific notation)\b",
    re.IGNORECASE,
)
# The zeros of 007 and the mark of 5! are part of the answer.
_EVERY_CHARACTER_COUNTS = re.compile(r"0\d+|(?:\d+|[a-z])!")


class _KeyForm(NamedTuple):
    """One form of a key, with all that can be known of it before anybody answers."""

    text: str
    formula: bool
    exact: bool
    amount: Amount | None
    readings: tuple[ParsedAnswer, ...]


@lru_cache(maxsize=KEYS_IN_PLAY)
def _forms_of(key: str, keep_accents: bool, english: bool) -> tuple[_KeyForm, ...]:
    forms = []
    for text in key_forms(key):
        formula = is_formula(text)
        read = readings(text, formula=formula, keep_accents=keep_accents, english=english)
        forms.append(_KeyForm(text, formula, must_be_exact(text), read_amount(text), read))
    return tuple(forms)


@dataclass(frozen=True)
class Marker:
    """Marks tidy text, knowing as much of the question and its bank as there is.

    For English, `language` is empty and there are no `cues`.
    """

    question: Question | None = None
    bank: Bank | None = None
    strict_accents: bool = False
    language: str = ""
    cues: Cues = NO_CUES

    @property
    def prompt(self) -> str:
        return without_latex(self.question.prompt) if self.question else ""

    @property
    def _prompt_with_units(self) -> str:
        """The prompt, and the English for any units that it names."""
        if not self.language:
            return self.prompt
        return f"{self.prompt} {units_named_in(self.prompt, self.language)}"

    def against(self, key: str, typed: str) -> Verdict:
        if not any(map(str.isalnum, key)) or _EVERY_CHARACTER_COUNTS.fullmatch(key):
            return verdicts.SAME if _squeezed(key) == _squeezed(typed) else verdicts.DIFFERENT
        if "=" in key and "=" in typed and key[0].casefold() != typed[0].casefold():
            return verdicts.DIFFERENT  # y = 5 is not x = 5, though 5 would do for either.
        forms = _forms_of(key, self.strict_accents, not self.language)
        verdict = best([self._against_form(form, typed) for form in forms])
        if verdict.right or not self.strict_accents:
            return verdict
        lenient = replace(self, strict_accents=False).against(key, typed)
        return verdicts.ACCENTS if lenient.right else verdict

    def in_ranges(self, question: Question, typed: str) -> Verdict:
        amount = read_amount(typed)
        if amount is None:
            return verdicts.NOT_A_NUMBER
        if not any(amount.within(*limits) for limits in question.ranges):
            return verdicts.NUMBER
        key = read_amount(tidy(without_latex(question.correct[0])))
        key_unit = key.unit if key else ""
        if amount.unit and not units_agree(key_unit, amount.unit, self._prompt_with_units):
            return verdicts.UNIT
        return verdicts.IN_RANGE

    def _against_form(self, key: _KeyForm, typed: str) -> Verdict:
        if key.text == typed:
            return verdicts.SAME
        answers = readings(
            typed, formula=key.formula, keep_accents=self.strict_accents, english=not self.language
        )
        pairs = [(a, b) for a in key.readings for b in answers]
        if any(a.literal == b.literal != "" for a, b in pairs):
            return verdicts.SAME
        by_meaning = [self._by_meaning(a, b, key.exact) for a, b in pairs]
        verdict = best(by_meaning + self._by_amount(key.amount, typed))
        if verdict.right and self._dodges_question(key.text, typed):
            return verdicts.FORM
        return verdict

    def _dodges_question(self, key: str, typed: str) -> bool:
        """Catch 1/2 as the answer to "Write 1/2 as a decimal", and a flash card's front given as its back."""
        if _squeezed(tidy(self.prompt)) == _squeezed(typed):
            return True
        asks_for_form = self.cues.form or _ASKS_FOR_FORM.search(self.prompt) is not None
        return asks_for_form and _notation(key) != _notation(typed)

    def _by_amount(self, wanted: Amount | None, typed: str) -> list[Verdict]:
        given = read_amount(typed) if wanted else None
        if not wanted or not given:
            return []
        if not wanted.values & given.values:
            return [verdicts.NUMBER]
        if not units_agree(wanted.unit, given.unit, self._prompt_with_units):
            return [verdicts.UNIT]
        return [verdicts.SAME_MEANING]

    def _by_meaning(self, key: ParsedAnswer, typed: ParsedAnswer, exact: bool) -> Verdict:
        typos = _typos_between(key, typed, self.language)
        if typos is None or too_many(typos):
            return verdicts.DIFFERENT
        if not typos:
            return verdicts.SAME_MEANING
        if exact or self.cues.spelling or _ASKS_FOR_SPELLING.search(self.prompt):
            return verdicts.SPELLING
        if any(is_plural(*typo) and self._number_counts(*typo) for typo in typos):
            return verdicts.FORM
        if any(is_another_answer(word, self.question, self.bank) for _, word in typos):
            return verdicts.ANOTHER_ANSWER
        if any(self._is_another_word(*typo) for typo in typos):
            return verdicts.ANOTHER_WORD
        if self.cues.lesson and any(changes_ending(*typo) for typo in typos):
            return verdicts.SPELLING
        return verdicts.SLIP

    def _is_another_word(self, word: str, typed: str) -> bool:
        return (
            is_another_word_in(self.language, word, typed) if self.language else is_another_word(word, typed)
        )

    def _number_counts(self, word: str, typed: str) -> bool:
        """Tell whether singular or plural is the point, as it is in "One baby, two ..."."""
        words = re.findall(r"\w+", self.prompt.casefold())
        return _ASKS_FOR_GRAMMAR.search(self.prompt) is not None or (typed in words and word not in words)


def _typos_between(key: ParsedAnswer, typed: ParsedAnswer, language: str) -> list[Typo] | None:
    """Match numbers and signs exactly, and words but for typos."""
    wanted = key.gathered
    given = typed.gathered
    if not wanted or len(wanted) != len(given):
        return None
    typos: list[Typo] = []
    for a, b in zip(wanted, given, strict=True):
        if isinstance(a, Token) and isinstance(b, Token) and set(a.meanings) & set(b.meanings):
            continue
        if isinstance(a, Token) or isinstance(b, Token):
            return None
        found = find_typos(a, b, language)
        if found is None:
            return None
        typos += found
    return typos


def _squeezed(text: str) -> str:
    return text.replace(" ", "").casefold()


def _notation(text: str) -> tuple[list[str], bool, bool, bool]:
    """Sum up how a number is written: its fraction, and whether it has digits, a power or Roman numerals."""
    text = text.casefold()
    fraction = re.findall(r"\d+", text) if "/" in text else []
    has_digits = any(map(str.isdecimal, text))
    has_power = re.search(r"\^|\*\*|\d\.? ?e", text) is not None
    is_roman = re.fullmatch("[ivxlcdm]+", text) is not None
    return fraction, has_digits, has_power, is_roman
