"""Taking turns at a document that many want at once, as when a whole class answers a question.

Whoever finds nobody there goes straight ahead. Those who come meanwhile are served in batches: each is worked out
on top of the one before, and they share one commit. Nobody hears anything until that has been made.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, NoReturn, TypeVar

from adapters.storage.store import Key, Repeated, Store
from bot.store.pending import NeedsCommit, PendingStore

T = TypeVar("T")

# Does some work and commits it to a store. It gives a function to call for the result, once that is durable.
Attempt = Callable[[Store], Awaitable[Callable[[], T]]]


class _Turn(NamedTuple):
    attempt: Attempt[Any]
    outcome: asyncio.Future[Any]


class Queues:
    """A queue for each document that is wanted. `batch_size` says how many may share a commit just now."""

    def __init__(self, store: Store, batch_size: Callable[[], int]) -> None:
        self._store = store
        self._batch_size = batch_size
        self._waiting: dict[tuple[str, str], deque[_Turn]] = {}
        self._serving: set[asyncio.Task[None]] = set()

    async def take_turn(self, key: Key, attempt: Attempt[T]) -> T:
        # A board and its subject share an id, and so a queue, or else a burst could starve the board.
        name = (key.space, key.id)
        if name in self._waiting:
            outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
            self._waiting[name].append(_Turn(attempt, outcome))
            return await outcome
        waiting = self._waiting[name] = deque()
        try:
            return (await attempt(self._store))()
        finally:
            if waiting:
                task = asyncio.create_task(self._serve(name, waiting))
                self._serving.add(task)
                task.add_done_callback(self._serving.discard)
            else:
                del self._waiting[name]

    async def _serve(self, name: tuple[str, str], waiting: deque[_Turn]) -> None:
        try:
            while waiting:
                await self._serve_batch(waiting, self._batch_size())
        finally:
            del self._waiting[name]
            for turn in waiting:  # there are some only if the bot is stopping
                turn.outcome.cancel()

    async def _serve_batch(self, waiting: deque[_Turn], size: int) -> None:
        """Serve the first few. Each stays in the queue until it has its outcome."""
        pending = PendingStore(self._store)
        finishes = await _work_out(list(waiting)[:size], pending)
        try:
            if change := pending.together():
                await self._store.commit(change)
        except Exception as error:
            is_down_to_one = isinstance(error, Repeated | ValueError)  # pydantic could not write a document
            if is_down_to_one and len(finishes) > 1:
                for _ in finishes:
                    await self._serve_batch(waiting, 1)
                return
            finishes = [partial(_raise, error)] * len(finishes)
        for finish in finishes:
            _settle(waiting.popleft().outcome, finish)


async def _work_out(turns: list[_Turn], pending: PendingStore) -> list[Callable[[], Any]]:
    """Do the work of as many turns as can share a commit, and give the way to finish each."""
    finishes: list[Callable[[], Any]] = []
    for turn in turns:
        try:
            finishes.append(_nothing if turn.outcome.cancelled() else await turn.attempt(pending))
        except NeedsCommit:
            break
        except Exception as error:  # it may rest on what is pending, so it too waits for the commit
            finishes.append(partial(_raise, error))
    return finishes


def _settle(outcome: asyncio.Future[Any], finish: Callable[[], Any]) -> None:
    try:
        result = finish()
    except Exception as error:
        if not outcome.cancelled():
            outcome.set_exception(error)
    else:
        if not outcome.cancelled():
            outcome.set_result(result)


def _raise(error: Exception) -> NoReturn:
    raise error


def _nothing() -> None:
    return None
