"""Moodle XML, and the rules of Moodle's that GIFT shares."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from adapters.question_files import locations, numbers
from adapters.question_files.limits import Unplayable
from adapters.question_files.markup import plain, plain_if_html
from adapters.question_files.question_draft import (
    SELECT_ALL,
    QuestionDraft,
    choice,
    refuse_type,
    true_or_false,
)
from adapters.question_files.reading import Tally
from adapters.question_files.xml_tree import inner_html
from engine.messages import msg

FULL_CREDIT = 100.0


def read(quiz: Element, tally: Tally, prefix: str = "") -> None:
    category = ""
    number = 0
    for item in quiz.iterfind("question"):
        if item.get("type") == "category":
            category = topic(item.findtext("category/text", ""))
        else:
            number += 1
            tally.take(prefix + locations.question(number), _question, item, category)


def topic(category: str) -> str:
    """Give the last part of a category's path, unless Moodle made it up. A doubled slash is a real one."""
    name = re.split(r"(?<!/)/(?!/)", category.strip().rstrip("/"))[-1].replace("//", "/").strip()
    # Not translated: this is what Moodle writes.
    if name == "top" or name.startswith(("$", "Default for ")):
        return ""
    return name


def weighted_choice(
    prompt: str, options: Sequence[tuple[str, float]], several: bool | None = None
) -> QuestionDraft:
    """Draft a choice in which only full credit is right. `several` is whether pupils tick more than one."""
    credits_given = [credit for _, credit in options if credit > 0]
    if several is None:
        several = FULL_CREDIT not in credits_given
    if several and len(credits_given) > 1:
        raise Unplayable(SELECT_ALL)
    return choice(prompt, ((text, credit >= FULL_CREDIT) for text, credit in options))


def short_answer(prompt: str, answers: Sequence[str]) -> QuestionDraft:
    """Draft a typed question. A star at either end of an answer is Moodle's wildcard, and is dropped."""
    # An escaped star is a real one, so a control code stands in for it while the wildcards are stripped.
    bare = (answer.strip().replace("\\*", "\x01").strip("*").replace("\x01", "*") for answer in answers)
    return QuestionDraft("typed", prompt, list(bare))


def _question(item: Element, category: str) -> QuestionDraft:
    kind = item.get("type", "")
    refuse_type(kind)
    prompt = _text(item.find("questiontext"))
    answers = [
        (answer, float(numbers.parse(answer.get("fraction", "")) or 0)) for answer in item.iterfind("answer")
    ]
    right = [answer for answer, credit in answers if credit >= FULL_CREDIT]
    if kind == "truefalse" and len(right) == 1 and _raw(right[0]).lower() in ("true", "false"):
        draft = true_or_false(prompt, _raw(right[0]).lower() == "true")
    elif kind in ("multichoice", "multichoiceset", "oumultiresponse", "truefalse"):
        several = kind.endswith(("set", "response")) or item.findtext("single", "").strip() in ("false", "0")
        draft = weighted_choice(prompt, [(_text(answer), credit) for answer, credit in answers], several)
    elif kind == "shortanswer":
        draft = short_answer(prompt, [_raw(answer) for answer in right])
    elif kind == "numerical":
        exact = (answer for answer in right if _raw(answer) != "*")
        draft = numbers.number(
            prompt, (numbers.around(_raw(one), one.findtext("tolerance", "")) for one in exact)
        )
    else:
        raise Unplayable(msg("questions of the type “{kind}” cannot be played", kind=kind[:30]))
    feedback = _text(item.find("generalfeedback"))
    if right and not feedback:
        feedback = _text(right[0].find("feedback"))
    return draft.about(category, feedback)


def _raw(holder: Element) -> str:
    return holder.findtext("text", holder.text or "").strip()


def _text(holder: Element | None) -> str:
    if holder is None:
        return ""
    text = holder.find("text")
    if text is not None and len(text):  # the HTML was written as XML, and not escaped
        return plain(inner_html(text))
    style = holder.get("format", "")
    if style == "plain_text":
        return _raw(holder)
    if style == "html":
        return plain(_raw(holder))
    return plain_if_html(_raw(holder))
