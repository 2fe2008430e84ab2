"""The records that a store has lately read or written, for a database that no other process writes to.

A key is in doubt from when a change to it is handed in until the outcome is known, and is then read from the
database. So the cache never gives anything older than the database would.
"""

from sys import getsizeof

from adapters.recent import Recent
from adapters.storage.store import ABSENT, Change, Key, Record

MOST_BYTES = 16_000_000
_OVERHEAD = 300  # bytes that an entry takes besides its id and its body


class RecordCache:
    """Call `begin` before a change is written, and `end` once it has been or has failed."""

    def __init__(self) -> None:
        self._records: Recent[tuple[str, str, str], Record] = Recent(MOST_BYTES)
        self._in_doubt: dict[tuple[str, str, str], int] = {}  # how many changes to each are under way
        self._purges = 0

    def get(self, key: tuple[str, str, str]) -> Record | None:
        return None if self._purges or key in self._in_doubt else self._records.get(key)

    def note(self, key: tuple[str, str, str], record: Record) -> None:
        """Keep what has just been read, with no wait in between."""
        if not (self._purges or key in self._in_doubt):
            self._keep(key, record)

    def begin(self, change: Change) -> None:
        self._purges += change.purge
        for key in _keys(change):
            self._in_doubt[key] = self._in_doubt.get(key, 0) + 1

    def end(self, change: Change, *, was_stored: bool) -> None:
        for key in _keys(change):
            if others := self._in_doubt.pop(key) - 1:
                self._in_doubt[key] = others
            if not was_stored:
                self._records.drop(key)
        if was_stored:
            self._apply(change)
        if change.purge:
            self._purges -= 1
            self.clear()

    def clear(self) -> None:
        self._records.clear()

    def _apply(self, change: Change) -> None:
        for put in change.puts:
            self._keep(put.key, put.record or ABSENT)
        for key, at in change.wakes:
            record = self._records.get(key)
            if record and record.version:
                self._keep(key, record.woken(at))

    def _keep(self, key: tuple[str, str, str], record: Record) -> None:
        # An id can be whatever somebody has sent, and one emoji makes every character of a text take four bytes.
        self._records.put(key, record, getsizeof(key[2]) + getsizeof(record.body) + _OVERHEAD)


def _keys(change: Change) -> list[Key]:
    return [put.key for put in change.puts] + [wake.key for wake in change.wakes]
