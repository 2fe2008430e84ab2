"""A frozen dataclass for the things that every move makes dozens of."""

from dataclasses import dataclass, field, fields
from functools import wraps
from inspect import unwrap
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value_class(cls: type[T]) -> type[T]:
    """Make a dataclass with slots, equality and a hash, whose fields the type checker refuses to let anybody set.

    `frozen=True` would refuse at run time too, but by a means that makes a whole move about a tenth slower.
    """
    made: Any = dataclass(slots=True, unsafe_hash=True, init="__init__" not in vars(cls))(cls)
    # A board's digest is made of `repr`s, whose guard against a value that holds itself is slow and needless.
    made.__repr__ = unwrap(made.__repr__)
    _allow_frozen_subclasses(made)
    return made  # type: ignore[no-any-return]


def _allow_frozen_subclasses(base: Any) -> None:
    """Such a subclass refuses plain assignment, which its base would use to make, copy or unpickle it."""
    quick_init = base.__init__

    @wraps(quick_init)
    def careful_init(self: Any, /, *args: Any, **kwargs: Any) -> None:
        plain = object.__new__(base)
        quick_init(plain, *args, **kwargs)
        _set_state(self, _state_of(plain))

    def be_careful(subclass: type, /) -> None:
        if subclass.__module__ != base.__module__:  # one that is beside its base is ours, and is not frozen
            base.__init__ = careful_init

    base.__init_subclass__ = classmethod(be_careful)
    base.__getstate__ = _state_of
    base.__setstate__ = _set_state
    base.__dataclass_params__.frozen = True


def _state_of(value: Any) -> list[Any]:
    return [getattr(value, each.name) for each in fields(value)]


def _set_state(value: Any, state: list[Any]) -> None:
    for each, item in zip(fields(value), state, strict=False):  # a subclass's own fields come last
        object.__setattr__(value, each.name, item)
