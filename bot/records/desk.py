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
from bot import metrics
from bot.clock import Clock, Luck
from bot.records.draft import Draft, Unreadable
from bot.records.kinds import KINDS, LIVE
from engine.classroom.lesson import Lesson
from engine.tournament.model import Tournament

T = TypeVar("T")

MOST_ATTEMPTS = 200


class Desk:
    """The one way to the store.

    Attributes:
        listeners: Each is told of a draft once it has been committed.
        clock_for: Gives a space's clock. Until something replaces it, every space is on `clock`.
    """

    def __init__(self, store: Store, clock: Clock, luck: Luck) -> None:
        self.store, self.clock, self.luck = store, clock, luck
        self.listeners: list[Callable[[Draft], None]] = []
        self.clock_for: Callable[[str], Awaitable[Clock]] = self._shared_clock
        self._queues: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def transact(
        self,
        space: str,
        work: Callable[[Draft], Awaitable[T]],
        delivery: str | None = None,
        contested: Key | None = None,
    ) -> T:
        """Run `work`, perhaps more than once, and commit what it drafts. Raises Repeated or Unavailable.

        Work that names a `contested` document queues for it at once, so that a burst is not all run twice.
        """
        queue: AbstractAsyncContextManager[Any] = self._queue(contested) if contested else nullcontext()
        for _ in range(MOST_ATTEMPTS):
            try:
                async with queue:
                    return await self._attempt(space, work, delivery)
            except Conflict as conflict:
                queue = self._queue(conflict.key)
            except Unreadable as unreadable:
                await self._set_aside(unreadable.key, unreadable.record)
        raise Unavailable("too many writers at once")

    async def _shared_clock(self, _space: str) -> Clock:
        return self.clock

    def _queue(self, key: Key) -> asyncio.Lock:
        """Give one queue to a board and its subject, which share an id, so that a burst cannot starve the board."""
        return self._queues.setdefault((key.space, key.id), asyncio.Lock())

    async def _set_aside(self, key: Key, record: Record) -> None:
        """File a document's bytes out of the way, and wake the groups, since one may be waiting for it."""
        aside = Key(key.space, "unreadable", f"{key.kind}/{key.id}/{record.version}")
        clock = await self.clock_for(key.space)
        wakes = [
            Wake(Key(key.space, kind, group.id), clock.now())
            for kind in (KINDS[Lesson].name, KINDS[Tournament].name)
            for group in await self.store.find(key.space, kind, LIVE)
            if group.id != key.id
        ]
        with suppress(Conflict):
            await self.store.commit(
                Change(key.space, (Put(key, record.version, None), Put(aside, 0, record.body)), wakes)
            )

    async def _attempt(self, space: str, work: Callable[[Draft], Awaitable[T]], delivery: str | None) -> T:
        draft = Draft(self.store, space, await self.clock_for(space), self.luck)
        scripted = len(draft.dice)
        result = await work(draft)
        if change := draft.change(delivery if draft.once_only else None):
            began = time.perf_counter()
            await self.store.commit(change)
            metrics.COMMIT.observe(time.perf_counter() - began)
        for _ in range(min(scripted - len(draft.dice), len(self.luck.dice))):
            self.luck.dice.popleft()
        for listener in self.listeners:
            listener(draft)
        return result
