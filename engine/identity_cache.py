"""Remembering what has been worked out from one frozen model, such as a game's state or a bank."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast
from weakref import ref

F = TypeVar("F", bound=Callable[..., Any])


def cache_by_identity(maxsize: int) -> Callable[[F], F]:
    """Do as `lru_cache` does, but know the first argument by identity. Any others must be given by position.

    Hashing a model visits all that it holds, which can cost more than the work that is saved. The cache does not
    keep the model alive, unless the result refers to it.
    """

    def decorate(function: F) -> F:
        @lru_cache(maxsize)
        def slot_for(*_key: Hashable) -> list[Any]:
            return [None]

        @wraps(function)
        def cached(model: Any, *arguments: Hashable) -> Any:
            slot = slot_for(id(model), *arguments)
            kept = slot[0]
            # A new model may have the id of one that has gone.
            if kept is None or kept[0]() is not model:
                kept = slot[0] = (ref(model), function(model, *arguments))
            return kept[1]

        vars(cached).update(cache_clear=slot_for.cache_clear, cache_info=slot_for.cache_info)
        return cast("F", cached)

    return decorate
