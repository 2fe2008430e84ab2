"""The JSON of the Open Trivia Database, which does not say which of its encodings it is in."""

import base64
import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import unquote_plus

from adapters.question_files import locations
from adapters.question_files.limits import Unplayable, UnreadableFile, too_deep
from adapters.question_files.markup import unescape
from adapters.question_files.question_draft import QuestionDraft
from adapters.question_files.reading import Tally
from engine.messages import msg

_START = re.compile(r'(?:\s*+//.*+)*+\s*+(?=\{\s*+["}]|\[\s*+[\[{\]])')


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str, tally: Tally) -> None:
    records = [record for document in _documents(text, tally) for record in _records(document)]
    tally.expect(len(records))
    if records and not any("question" in _fields(record) for record in records):
        raise UnreadableFile(
            msg(
                'This JSON file is not in the Open Trivia Database\'s layout: a list of "results", each '
                'with "question", "correct_answer" and "incorrect_answers".'
            )
        )
    for number, record in enumerate(records, 1):
        tally.take(locations.question(number), _question, _fields(record))


def _documents(text: str, tally: Tally) -> list[Any]:
    """Read one document, or several saved one after another. Numbers stay as they were written."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
    opening = _START.match(text)
    more = re.compile(r"\S")
    documents = []
    at = opening.end() if opening else 0
    try:
        while start := more.search(text, at):
            document, at = decoder.raw_decode(text, start.start())
            documents.append(document)
            tally.expect(len(documents))
    except RecursionError as error:
        raise too_deep() from error
    except json.JSONDecodeError as error:
        raise UnreadableFile(
            msg(
                "This JSON file is damaged at line {line}, column {column}. Mend it, or download it again.",
                line=error.lineno,
                column=error.colno,
            )
        ) from error
    return documents


def _records(document: Any) -> list[Any]:
    records = []
    parts = document if isinstance(document, list) else [document]
    for part in parts:
        inner = None
        if isinstance(part, dict):
            inner = part.get("results", part.get("questions"))
        if isinstance(inner, list):
            records += inner
        else:
            records.append(part)
    return records


def _fields(record: Any) -> dict[str, Any]:
    if not isinstance(record, dict):
        return {}
    return {name.lower().replace("_", ""): value for name, value in record.items()}


def _question(fields: dict[str, Any]) -> QuestionDraft:
    wrong = fields.get("incorrectanswers") or []
    if not isinstance(wrong, list):
        raise Unplayable(msg("its incorrect_answers should be a list"))
    names = ("question", "correctanswer", "category", "difficulty")
    texts = [_text(value) for value in (*map(fields.get, names), *wrong)]
    prompt, correct, topic, difficulty, *others = map(_decoder(texts), texts)
    return QuestionDraft(
        "choice" if others else "typed", prompt, [correct], others, topic=topic, difficulty=difficulty
    )


def _text(value: Any) -> str:
    return str(value) if isinstance(value, str | bool) else ""


def _decoder(texts: Sequence[str]) -> Callable[[str], str]:
    """Tell HTML entities from base 64 and from URL encoding. Only the first of them leaves spaces in."""
    if any(" " in text for text in texts):
        return unescape
    with suppress(ValueError):
        if all(_from_base64(text) for text in texts if text):
            return _from_base64
    if re.search(r"%[0-9A-Fa-f]{2}|[a-z]{2}\+[a-z]{2}", texts[0]):
        return unquote_plus
    return unescape


def _from_base64(text: str) -> str:
    return base64.b64decode(text, validate=True).decode()
