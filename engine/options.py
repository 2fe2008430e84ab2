"""A game's options as people type them, described from its pydantic model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError

from engine.frozen import Frozen
from engine.refusals import IllegalMove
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
            name,
            field.description or "",
            field.default,
            tuple(map(str, get_args(field.annotation))),
            next((rule.ge for rule in field.metadata if hasattr(rule, "ge")), None),
            next((rule.le for rule in field.metadata if hasattr(rule, "le")), None),
        )
        for name, field in model.model_fields.items()
    )


def read_options(model: type[Frozen], given: Mapping[str, Any]) -> Frozen:
    """Make options from what was typed, or raise IllegalMove saying what would do."""
    known = {option.name: option for option in describe(model)}
    for name in given.keys() - known.keys():
        offer = f"The options are {listed(known)}." if known else "This game has no options."
        raise IllegalMove(f"There is no option called {shown(name)}. {did_you_mean(name, known) or offer}")
    try:
        return model.model_validate(given)
    except ValidationError as error:
        problem = error.errors()[0]
        raise IllegalMove(
            _advice(known.get(str(problem["loc"][0])) if problem["loc"] else None, problem)
        ) from None


def _advice(option: Option | None, problem: Mapping[str, Any]) -> str:
    if option is None or problem["type"] == "value_error":
        return str(problem["msg"]).removeprefix("Value error, ")
    if option.choices:
        return f"{option.name} can be {listed(option.choices, 'or')}."
    return f"{option.name} must be a whole number from {option.minimum} to {option.maximum}."
