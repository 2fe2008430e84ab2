"""What passes between the page and the room, as JSON. The page sets every string as text."""

from base64 import b64encode
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from adapters.chat import File
from adapters.web.limits import Refused
from engine.screen import Block, Control, Screen, Span, Text

Frame = dict[str, Any]
Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True, slots=True)
class Offer:
    """A game on the room's front page."""

    key: str
    title: str
    emoji: str
    summary: str


class Ask(BaseModel):
    """A typed command, a press or a wish for suggestions. `board` is the key of the board that was pressed."""

    kind: Literal["type", "press", "complete"]
    text: str
    thread: str | None = None
    board: str = ""
    values: dict[str, str] = {}


class Knock(BaseModel):
    """What somebody offers at the door.

    It is a teacher's ticket, a seat code, the room's code and a nickname, or a card (a pupil's id) and its
    pictures. With `resume`, it is their word that they are whoever used the device last.
    """

    ticket: str = ""
    code: str = ""
    nickname: str = ""
    card: str = ""
    pictures: list[str] = []
    resume: bool = False


class Order(BaseModel):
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
        raise Refused("I could not read that. Reload the page and try again.") from None


def screen_json(screen: Screen) -> Frame:
    return {"blocks": list(map(_part, screen.blocks)), "controls": list(map(_part, screen.controls))}


def _part(part: Block | Control | Span) -> Frame:
    if isinstance(part, str):
        return {"kind": "words", "text": part}
    if isinstance(part, Text):
        return {"kind": "text", "spans": list(map(_part, part.spans))}
    return {"kind": type(part).__name__.lower(), **asdict(part)}


def file_json(file: File) -> Frame:
    return {"name": file.name, "base64": b64encode(file.content).decode()}
