"""A cache that holds what has been used lately, up to a total size."""

from collections.abc import Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Recent(Generic[K, V]):
    """Two generations, each of half the size. When the young one is full the old one is dropped.

    Unlike a true least-recently-used cache, a hit on something young costs one look-up and changes nothing.
    """

    def __init__(self, most_size: int) -> None:
        self._generation_size = most_size // 2
        self._largest = self._generation_size // 4  # anything more would push out too much else
        self._young: dict[K, tuple[V, int]] = {}
        self._old: dict[K, tuple[V, int]] = {}
        self._young_size = 0

    def get(self, key: K) -> V | None:
        if entry := self._young.get(key):
            return entry[0]
        if entry := self._old.get(key):
            self.put(key, *entry)
            return entry[0]
        return None

    def put(self, key: K, value: V, size: int) -> None:
        self.drop(key)
        if size > self._largest:
            return
        if self._young_size + size > self._generation_size:
            self._old = self._young
            self._young = {}
            self._young_size = 0
        self._young[key] = value, size
        self._young_size += size

    def drop(self, key: K) -> None:
        self._old.pop(key, None)
        if entry := self._young.pop(key, None):
            self._young_size -= entry[1]

    def clear(self) -> None:
        self._young = {}
        self._old = {}
        self._young_size = 0
