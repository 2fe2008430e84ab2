"""The base of everything that is stored."""

from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")


class FieldOf(Any, Generic[T]):  # type: ignore[misc]
    """For `**changes: FieldOf[Player]`, which has the type checker take only that model's fields, as `but` does."""


class Frozen(BaseModel):
    """An immutable model that refuses fields it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        """Return a shallow copy with some fields changed. Values are not validated, but names are."""
        if not changes.keys() <= self.__dict__.keys():
            raise AttributeError(f"{type(self).__name__} has no {changes.keys() - self.__dict__.keys()}")
        return self.model_copy(update=changes)


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Return the tuple with one item replaced."""
    return (*items[:index], item, *items[index + 1 :])
