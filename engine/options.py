"""A game's options as people type them, described from its pydantic model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from engine.frozen import Frozen
from engine.messages import msg, sentences
from engine.refusals import BadInput
from engine.words import did_you_mean, listed, shown


@dataclass(frozen=True, slots=True)
class Option:
    """One option: a word from `choices`, a whole number between bounds, or any text."""

    name: str
    summary: str
    default: Any
    choices: tuple[str, ...] = ()
    minimum: int | None = None
    maximum: int | None = None


def describe(model: type[Frozen]) -> tuple[Option, ...]:
    return tuple(
        Option(
            name=name,
            summary=field.description or "",
            default=field.default,
            choices=tuple(map(str, get_args(field.annotation))),
            minimum=_bound(field, "ge"),
            maximum=_bound(field, "le"),
        )
        for name, field in model.model_fields.items()
    )


def _bound(field: FieldInfo, name: str) -> int | None:
    """Find a bound that was given to `Field`, which keeps each in an object of its own."""
    for constraint in field.metadata:
        if hasattr(constraint, name):
            bound: int = getattr(constraint, name)
            return bound
    return None


def read_options(model: type[Frozen], given: Mapping[str, Any]) -> Frozen:
    """Make options from what was typed, or raise BadInput saying what would do."""
    known = {option.name: option for option in describe(model)}
    for name in given:
        if name not in known:
            raise BadInput(_no_such_option(name, known))
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise BadInput(_advice(error.errors()[0], known)) from None


def _no_such_option(name: str, known: Mapping[str, Option]) -> str:
    problem = msg("There is no option called {name}.", name=shown(name))
    if not known:
        return sentences(problem, msg("This game has no options."))
    hint = did_you_mean(name, known) or msg("The options are {names}.", names=listed(known))
    return sentences(problem, hint)


def _advice(problem: Mapping[str, Any], known: Mapping[str, Option]) -> str:
    if problem["type"] == "value_error":
        # The game's own validator said why. Its message is taken from the exception, since pydantic's copy
        # is plain English.
        return str(problem["ctx"]["error"])
    option = known.get(str(problem["loc"][0])) if problem["loc"] else None
    if option is None:
        return str(problem["msg"])
    if option.choices:
        return msg("{option} can be {words}.", option=option.name, words=listed(option.choices, "or"))
    return msg(
        "{option} must be a whole number from {minimum} to {maximum}.",
        option=option.name,
        minimum=option.minimum,
        maximum=option.maximum,
    )
