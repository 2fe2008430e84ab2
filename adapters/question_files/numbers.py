"""Numbers as files write them, and questions whose answer is one."""

import re
from collections.abc import Iterable
from decimal import Decimal

from adapters.question_files.limits import Unplayable
from adapters.question_files.question_draft import QuestionDraft
from engine.messages import msg

Span = tuple[Decimal, Decimal, Decimal]  # the answer to show, then the least and the most that count

_NUMBER = re.compile(
    r"[+-]?(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:e[+-]?\d{1,2})?", re.ASCII | re.IGNORECASE
)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})++(?:\.\d*+)?")


def parse(text: str) -> Decimal | None:
    """Read a number. A comma is a decimal comma unless it sets off thousands."""
    text = text.strip().replace("−", "-")
    text = text.replace(",", "" if _THOUSANDS.fullmatch(text) else ".")
    return Decimal(text) if _NUMBER.fullmatch(text) else None


def need(text: str) -> Decimal:
    if not text.strip():
        raise Unplayable(msg("a number is missing"))
    value = parse(text)
    if value is None:
        raise Unplayable(msg("“{text}” is not a number", text=text.strip()[:30]))
    return value


def around(value: str, tolerance: str = "") -> Span:
    middle = need(value)
    margin = abs(need(tolerance.strip() or "0"))
    return middle, middle - margin, middle + margin


def between(one: str, other: str) -> Span:
    low, high = sorted((need(one), need(other)))
    return (low + high) / 2, low, high


def number(prompt: str, spans: Iterable[Span]) -> QuestionDraft:
    accepted = list(spans)
    return QuestionDraft(
        "number",
        prompt,
        correct=[f"{value.normalize():f}" for value, _, _ in accepted],
        ranges=[(float(low), float(high)) for _, low, high in accepted if low != high],
    )
