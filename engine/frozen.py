"""The base of everything that is stored."""

from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")

_set = object.__setattr__  # which a frozen model does not refuse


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


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Return the tuple with one item replaced."""
    return (*items[:index], item, *items[index + 1 :])
