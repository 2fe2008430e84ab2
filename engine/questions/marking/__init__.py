"""Marking typed answers as a fair teacher would. The rules are in docs/marking.md."""

from functools import lru_cache, partial

from engine.questions.marking import verdicts
from engine.questions.marking.algebra.expressions import mark_expression
from engine.questions.marking.algebra.parser import parse
from engine.questions.marking.forms import KEYS_IN_PLAY, readings
from engine.questions.marking.languages.comparing import as_amounts, compare_in
from engine.questions.marking.languages.cues import cues_in
from engine.questions.marking.languages.lexicons import is_english_code
from engine.questions.marking.languages.numbers import with_english_marks
from engine.questions.marking.latex import without_latex
from engine.questions.marking.letters import tidy
from engine.questions.marking.marker import Marker
from engine.questions.marking.other_names import other_names
from engine.questions.marking.reading import Token, is_formula
from engine.questions.marking.reordering import reordered
from engine.questions.marking.signs import with_signs_named_alike
from engine.questions.marking.verdicts import Verdict, best
from engine.questions.model import MAX_ANSWER, MAX_PROMPT, Bank, Kind, Question

__all__ = ["Verdict", "is_expression", "is_unreadable", "mark", "mark_key", "same_answer"]

# Room for the longest key to be written out at greater length. It bounds the work done on any input.
_LONGEST = 2 * MAX_ANSWER


def mark(question: Question, typed: str, bank: Bank | None = None) -> Verdict:
    """Mark an answer to a question that is typed. The bank says in what language, and how strictly."""
    return _mark(_marker(question, bank), question.correct, typed)


def mark_key(key: str, typed: str, *, kind: Kind = "typed", prompt: str = "", language: str = "") -> Verdict:
    """Mark an answer against one key, with no bank."""
    # Not validated, since a key of any length may be tried, and with no prompt.
    question = Question.model_construct(
        kind=kind, prompt=prompt[:MAX_PROMPT], correct=(key,), language=language
    )
    return _mark(_marker(question, None), (key,), typed)


def is_expression(text: str) -> bool:
    """Tell whether the text can be the key of an `expression` question."""
    return parse(text) is not None


def is_unreadable(verdict: Verdict) -> bool:
    """Tell whether an answer was not algebra at all, so that the pupil may type it again at no cost."""
    return verdict == verdicts.UNREADABLE


def same_answer(text: str) -> str:
    """Return a form that the ways of writing one answer share. It is for grouping, and not for showing."""
    text = _clipped(text).casefold()
    tokens = readings(text, formula=is_formula(text), keep_accents=False)[0].tokens
    return " ".join("".join(map(_canonical, tokens)).split()) or text


def _canonical(token: Token) -> str:
    return f" {token.meanings[0]} " if token.meanings else token.text


def _clipped(text: str) -> str:
    # Tidying can lengthen text, so it is cut again afterwards.
    return tidy(text.strip()[: _LONGEST + 1])[: _LONGEST + 1]


def _marker(question: Question, bank: Bank | None) -> Marker:
    strict_accents = bank is not None and bank.strict_accents
    language = question.language or (bank.language if bank else "")
    if is_english_code(language):
        return Marker(question, bank, strict_accents)
    cues = cues_in(question.prompt, language, strict_accents=strict_accents)
    return Marker(question, bank, cues.accents, language, cues)


def _mark(marker: Marker, keys: tuple[str, ...], typed: str) -> Verdict:
    question = marker.question
    answer = _clipped(typed)
    if not answer:
        return verdicts.EMPTY
    if max(len(typed.strip()), len(answer)) > _LONGEST:
        return verdicts.TOO_LONG
    if question and typed.strip() in question.wrong and typed.strip() not in keys:
        return verdicts.DIFFERENT  # CO is not Co, if the question says so.
    found = [_against_key(marker, key.strip()[:_LONGEST], typed.strip()) for key in keys]
    if question and (question.kind == "number" or question.ranges):
        amount = without_latex(typed)
        amounts = as_amounts(amount, marker.language, marker.cues) if marker.language else [amount]
        found += [marker.in_ranges(question, _clipped(each)) for each in amounts]
    return best(found)


def _against_key(marker: Marker, key: str, typed: str) -> Verdict:
    is_algebra = marker.question is not None and marker.question.kind == "expression"
    if is_algebra and (verdict := _as_algebra(marker, key, typed)):
        return verdict
    key = without_latex(key)
    typed = without_latex(typed)
    if marker.language:
        return compare_in(marker.language, marker.cues, marker.prompt, key, typed, partial(_as_text, marker))
    return _as_text(marker, key, typed)


def _as_algebra(marker: Marker, key: str, typed: str) -> Verdict | None:
    if marker.language:
        key = with_english_marks(key, marker.language, is_key=True, is_algebra=True)
        typed = with_english_marks(typed, marker.language, is_algebra=True)
    return mark_expression(key, typed, marker.prompt)


def _as_text(marker: Marker, key: str, typed: str) -> Verdict:
    answer = _clipped(typed)
    if not answer:
        return verdicts.DIFFERENT  # It was an empty formula.
    prompt = marker.prompt
    found = []
    for name, tidy_name in _names_in(key, prompt):
        found.append(marker.against(tidy_name, answer))
        wanted, given = with_signs_named_alike(name, typed, prompt)
        if (wanted, given) != (name, typed):
            found.append(marker.against(_clipped(wanted), _clipped(given)))
    verdict = best(found)
    if verdict.right or verdict == verdicts.FORM:
        return verdict
    return best([verdict, reordered(key, typed, prompt)])


@lru_cache(maxsize=KEYS_IN_PLAY)
def _names_in(key: str, prompt: str) -> tuple[tuple[str, str], ...]:
    """List the key and any other names that it gives, each as written and then tidied."""
    return tuple((name, _clipped(name)) for name in (key, *other_names(_clipped(key), prompt)))
