"""A frozen dataclass for the things that every move makes dozens of."""

from dataclasses import dataclass, field
from inspect import unwrap
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value_class(cls: type[T]) -> type[T]:
    """Make a dataclass with slots, equality and a hash, whose fields the type checker refuses to let anybody set.

    `frozen=True` would refuse at run time too, but by a means that makes each one several times slower to create.
    """
    made: Any = dataclass(slots=True, unsafe_hash=True, init="__init__" not in vars(cls))(cls)
    made.__dataclass_params__.frozen = True  # so that a frozen dataclass may inherit from it
    # A board's digest is made of `repr`s, whose guard against a value that holds itself is slow and needless.
    made.__repr__ = unwrap(made.__repr__)
    return made  # type: ignore[no-any-return]
