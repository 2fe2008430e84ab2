"""Running a piece of work against the store until it commits.

Work is tried with no lock. If it conflicts, it queues behind the others that conflicted on the same document and
is run again from fresh reads. The queue only saves effort, so several processes can share a database.
"""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from adapters.storage.store import (
    ABSENT,
    Change,
    Conflict,
    Key,
    Put,
    Record,
    Store,
    Unavailable,
    Wake,
    cache_of,
)
from bot.clock import Clock, Luck
from bot.ops import metrics
from bot.registry import Registry
from bot.store.documents import LIVE, D, kinds_in
from bot.store.older_store import OlderStore, up_to_date
from bot.store.parsed import ParsedDocuments
from bot.store.queues import Queues
from bot.store.unit_of_work import UnitOfWork, UnreadableDocument

T = TypeVar("T")

MOST_ATTEMPTS = 200
MOST_TOGETHER = 20  # requests in one commit. The first of them waits while the rest are worked out


class Database:
    """The one way to the store.

    Attributes:
        listeners: Each is told of a unit of work once it has been committed.
        clock_for: Gives a space's clock. Until something replaces it, every space is on `clock`.
    """

    def __init__(self, store: Store, clock: Clock, luck: Luck, registry: Registry) -> None:
        self.store = store = up_to_date(store)
        self.clock = clock
        self.luck = luck
        self.registry = registry
        self.listeners: list[Callable[[UnitOfWork], None]] = []
        self.clock_for: Callable[[str], Awaitable[Clock]] = self._shared_clock
        self._cached = cache_of(store)
        self._parsed = ParsedDocuments()
        self._queues = Queues(store, self._batch_size)

    async def transact(
        self,
        space: str,
        work: Callable[[UnitOfWork], Awaitable[T]],
        delivery: str | None = None,
        contested: Key | None = None,
    ) -> T:
        """Run `work`, perhaps more than once, and commit what it saves. Raises Repeated or Unavailable.

        Work that names a `contested` document queues for it at once, so that a burst is not all run twice.
        """
        attempt = partial(self._attempt, space, work, delivery)
        for _ in range(MOST_ATTEMPTS):
            try:
                if contested:
                    return await self._queues.take_turn(contested, attempt)
                return (await attempt(self.store))()
            except Conflict as conflict:
                contested = conflict.key
            except UnreadableDocument as unreadable:
                await self._set_aside(unreadable.key, unreadable.record)
        raise Unavailable("too many writers at once")  # not translated: it is for the log

    def peek(self, model: type[D], key: Key) -> tuple[D, Record] | None:
        """Give a document that the store has in memory, with its record. None may mean only that it has not."""
        record = self._cached(key)
        if record is None or record is ABSENT:
            return None
        return self._parsed.read(key.space, model, record, keep=True), record

    def on_clock(self, clock: Clock) -> "Database":
        """Give a way to the same store in which every space is on one clock, and which has no listeners."""
        return Database(self.store, clock, self.luck, self.registry)

    async def _shared_clock(self, _space: str) -> Clock:
        return self.clock

    def _batch_size(self) -> int:
        # Scripted dice are used up only by a commit.
        return 1 if self.luck.dice or isinstance(self.store, OlderStore) else MOST_TOGETHER

    async def _set_aside(self, key: Key, record: Record) -> None:
        """File a document's bytes out of the way, and wake those that may be waiting for it."""
        aside = Key(key.space, "unreadable", f"{key.kind}/{key.id}/{record.version}")
        clock = await self.clock_for(key.space)
        wakes = [
            Wake(Key(key.space, kind.name, waiting.id), clock.now())
            for kind in kinds_in(self.registry).values()
            if kind.waits_on_others
            for waiting in await self.store.find(key.space, kind.name, LIVE)
            if waiting.id != key.id
        ]
        with suppress(Conflict):
            await self.store.commit(
                Change(key.space, (Put(key, record.version, None), Put(aside, 0, record.body)), wakes)
            )

    async def _attempt(
        self, space: str, work: Callable[[UnitOfWork], Awaitable[T]], delivery: str | None, store: Store
    ) -> Callable[[], T]:
        uow = UnitOfWork(store, space, await self.clock_for(space), self.luck, self.registry, self._parsed)
        scripted = len(uow.dice)
        result = await work(uow)
        began = time.perf_counter()
        if change := uow.change(delivery if uow.once_only else None):
            await store.commit(change)

        def finish() -> T:
            if change:
                metrics.COMMIT.observe(time.perf_counter() - began)
            # Scripted dice are used up only now, since work that is run again must roll the same ones.
            for _ in range(min(scripted - len(uow.dice), len(self.luck.dice))):
                self.luck.dice.popleft()
            for listener in self.listeners:
                listener(uow)
            return result

        return finish
