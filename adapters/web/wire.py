"""What passes between the page and the room, as JSON. The page sets every string as text.

A frame may hold messages anywhere in it. They are put into the room's language by `encode`, as it is sent.
"""

import json
from base64 import b64encode
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from adapters.chat import File
from adapters.mathml import typeset
from adapters.web.limits import Refused
from adapters.web.scenes import scene_json
from engine.meanings import Meaning
from engine.messages import Language, msg, translate
from engine.options import Option
from engine.screen import Block, Control, Formula, Screen, Span, Text

Frame = dict[str, Any]
Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True, slots=True)
class Offer:
    """A game on the room's front page. One that is `hosted` is set up first, from its `options`.

    `short` is its Short preset as it is typed, on which a whole class starts.
    """

    key: str
    title: str
    emoji: str
    summary: str
    hosted: bool = False
    options: tuple[Option, ...] = ()
    short: str = ""


class PageRequest(BaseModel):
    """A typed command, a press, a wish for suggestions, or word of which thread the page is looking at.

    `board` is the key of the board that was pressed.
    """

    kind: Literal["type", "press", "complete", "look"]
    text: str
    thread: str | None = None
    board: str = ""
    values: dict[str, str] = {}


class Credentials(BaseModel):
    """What somebody signs in with.

    It is a teacher's ticket, a seat code, the room's code and a nickname, or a card (a pupil's id) and its
    pictures. With `resume`, it is their word that they are whoever used the device last.
    """

    ticket: str = ""
    code: str = ""
    nickname: str = ""
    card: str = ""
    pictures: list[str] = []
    resume: bool = False


class AdminAction(BaseModel):
    """Something that a teacher does to the room or to one person. `pupil` can also be a teacher's id."""

    do: Literal[
        "lock",
        "unlock",
        "new code",
        "new link",
        "rename",
        "remove",
        "seat",
        "merge",
        "cards",
        "new card",
        "unlock cards",
        "add teacher",
    ]
    pupil: str = ""
    nickname: str = ""
    into: str = ""  # the pupil who is left after a merge


def read(model: type[Model], text: str | bytes) -> Model:
    try:
        return model.model_validate_json(text)
    except ValidationError:
        raise Refused(msg("I could not read that. Reload the page and try again.")) from None


def encode(frame: Frame | list[Frame], language: Language | None) -> str:
    return json.dumps(frame if language is None else _translated(frame, language))


def _translated(value: Any, language: Language) -> Any:
    if isinstance(value, dict):
        return {name: _translated(each, language) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_translated(each, language) for each in value]
    return translate(value, language)


def as_json(value: Any) -> Any:
    """Turn dataclasses into dictionaries. `dataclasses.asdict` would build every message again, to copy it."""
    if isinstance(value, tuple):
        return [as_json(each) for each in value]
    kind: type = type(value)
    names = _field_names(kind)
    return value if names is None else {name: as_json(getattr(value, name)) for name in names}


@cache
def _field_names(kind: type) -> tuple[str, ...] | None:
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) else None


def screen_json(screen: Screen) -> Frame:
    frame = {
        "blocks": [_part(block) for block in screen.blocks],
        "controls": [_part(control) for control in screen.controls],
        "subject": as_json(screen.subject),
    }
    if screen.illustration and (scene := scene_json(screen.illustration, screen.language)):
        frame["scene"] = scene
    return frame


def _part(part: Block | Control | Span | Meaning) -> Frame:
    if isinstance(part, str):
        return {"kind": "words", "text": part}
    if isinstance(part, Text):
        text: Frame = {"kind": "text", "spans": [_part(span) for span in part.spans], "role": part.role}
        if part.meaning:
            text["meaning"] = _part(part.meaning)
        return text
    if isinstance(part, Formula):
        return {"kind": "formula", "text": part.text, "mathml": typeset(part.latex)}
    return {"kind": type(part).__name__.lower(), **as_json(part)}


def file_json(file: File) -> Frame:
    return {"name": file.name, "base64": b64encode(file.content).decode()}
