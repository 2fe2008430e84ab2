"""A control's id: the command that it runs, then what it runs on. It holds no secret and needs no memory.

Ids are made only by a `Route`, to which the command's handler is bound, so a button cannot name a command that
does not exist or carry what its handler cannot read. Posted buttons outlive a release, so a route may gain parts
at its end, and may never lose or reorder one.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, ParamSpec, get_args, get_type_hints

P = ParamSpec("P")

MOST_DIGITS = 9


class Nothing(NamedTuple):
    """The target of a control that is the same wherever it is pressed."""


class AtPage(NamedTuple):
    """A page of a long list, from 0."""

    page: int | None = None


class Route(Generic[P]):
    """A command that can be pressed, with a NamedTuple that lists the parts of its target.

    Call it with those parts to make a control's id: `JOIN(table.id)` is `table.join:k3f9x2ab`.
    """

    def __init__(self, command: str, target: Callable[P, tuple[Any, ...]]) -> None:
        self.command = command
        self.parts: dict[str, Any] = get_type_hints(target)
        self._target = target
        self._stem = command.replace(" ", ".")
        self._numbers = {name for name, type_ in self.parts.items() if int in (type_, *get_args(type_))}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> str:
        control_id = self._stem
        colons = ""  # a part that is None keeps its place only if another follows
        for part in self._target(*args, **kwargs):
            colons += ":"
            if part is not None:
                control_id = f"{control_id}{colons}{part}"
                colons = ""
        return control_id

    def read(self, target: Sequence[str]) -> dict[str, str | int]:
        """Give the parts of a pressed control's target by name, less those that are empty."""
        return {
            name: whole(part) if name in self._numbers else part
            for name, part in zip(self.parts, target, strict=False)
            if part
        }


def read_control(control_id: str) -> tuple[str, tuple[str, ...]]:
    command, *target = control_id.split(":")
    return command.replace(".", " "), tuple(target)


def whole(text: str) -> int:
    """Read a number from a control's id, where anything else counts as 0."""
    if text.isascii() and text.isdigit() and len(text) <= MOST_DIGITS:
        return int(text)
    return 0
