"""Running a piece of work against the store until it commits.

Work is tried with no lock. If it conflicts, it queues behind the others that conflicted on the same document and
is run again from fresh reads. The queue only saves effort, so several processes can share a database.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from adapters.storage.store import Change, Conflict, Key, Put, Record, Store, Unavailable, Wake
from bot.clock import Clock, Luck
from bot.ops import metrics
from bot.registry import Registry
from bot.store.documents import LIVE, kinds_in
from bot.store.unit_of_work import UnitOfWork, UnreadableDocument

T = TypeVar("T")

MOST_ATTEMPTS = 200


class Database:
    """The one way to the store.

    Attributes:
        listeners: Each is told of a unit of work once it has been committed.
        clock_for: Gives a space's clock. Until something replaces it, every space is on `clock`.
    """

    def __init__(self, store: Store, clock: Clock, luck: Luck, registry: Registry) -> None:
        self.store = store
        self.clock = clock
        self.luck = luck
        self.registry = registry
        self.listeners: list[Callable[[UnitOfWork], None]] = []
        self.clock_for: Callable[[str], Awaitable[Clock]] = self._shared_clock
        self._queues: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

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
        queue: AbstractAsyncContextManager[Any] = self._queue(contested) if contested else nullcontext()
        for _ in range(MOST_ATTEMPTS):
            try:
                async with queue:
                    return await self._attempt(space, work, delivery)
            except Conflict as conflict:
                queue = self._queue(conflict.key)
            except UnreadableDocument as unreadable:
                await self._set_aside(unreadable.key, unreadable.record)
        raise Unavailable("too many writers at once")  # not translated: it is for the log

    def on_clock(self, clock: Clock) -> "Database":
        """Give a way to the same store in which every space is on one clock, and which has no listeners."""
        return Database(self.store, clock, self.luck, self.registry)

    async def _shared_clock(self, _space: str) -> Clock:
        return self.clock

    def _queue(self, key: Key) -> asyncio.Lock:
        """Give one queue to a board and its subject, which share an id, so that a burst cannot starve the board."""
        return self._queues.setdefault((key.space, key.id), asyncio.Lock())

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
        self, space: str, work: Callable[[UnitOfWork], Awaitable[T]], delivery: str | None
    ) -> T:
        uow = UnitOfWork(self.store, space, await self.clock_for(space), self.luck, self.registry)
        scripted = len(uow.dice)
        result = await work(uow)
        if change := uow.change(delivery if uow.once_only else None):
            began = time.perf_counter()
            await self.store.commit(change)
            metrics.COMMIT.observe(time.perf_counter() - began)
        # Scripted dice are used up only now, since work that is run again must roll the same ones.
        for _ in range(min(scripted - len(uow.dice), len(self.luck.dice))):
            self.luck.dice.popleft()
        for listener in self.listeners:
            listener(uow)
        return result
