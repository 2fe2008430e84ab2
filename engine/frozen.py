"""The base of everything that is stored."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, cast

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")

_set = object.__setattr__  # which a frozen model does not refuse
_get = object.__getattribute__  # which fails sooner than a model's own way does


class FieldOf(Any, Generic[T]):  # type: ignore[misc]
    """For `**changes: FieldOf[Player]`, which has the type checker take only that model's fields, as `but` does."""


class Frozen(BaseModel):
    """An immutable model that refuses fields it does not know."""

    # A model's validator is built when it is first used, since a bot that is idle needs few of them.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """Return a shallow copy with some fields changed. Values are not validated, but names are."""
        old = self.__dict__
        new = old | changes
        if len(new) != len(old):
            raise AttributeError(f"{type(self).__name__} has no {changes.keys() - old.keys()}")
        if self.__pydantic_private__ is not None or self.__pydantic_extra__ is not None:
            return self.model_copy(update=changes)
        # A move makes about ten copies, and this is all that `model_copy` does, at much greater cost, for the rest.
        copy = object.__new__(type(self))
        _set(copy, "__dict__", new)
        _set(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(changes))
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy


def derived(work_out: Callable[[Any], T]) -> T:
    """Make a property of a model that is worked out only once. Its value is shared, and must not be changed.

    The model lists the property's name, after an underscore, in its `__slots__`. A slot is not stored, compared or
    copied, whereas `but` would copy what `functools.cached_property` kept.
    """
    slot = f"_{work_out.__name__}"

    def read(model: Frozen) -> Any:
        try:
            return _get(model, slot)
        except AttributeError:
            pass
        _set(model, slot, value := work_out(model))
        return value

    return cast("T", property(read, doc=work_out.__doc__))


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Return the tuple with one item replaced."""
    return (*items[:index], item, *items[index + 1 :])
