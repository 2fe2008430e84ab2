"""Firing whatever is due, down the same path as a move.

Two processes may find the same deadline. Both work it out, one commits, and the other reads again and finds
nothing left to do.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence

from adapters.chat import Chat
from adapters.storage.store import Key, Unavailable
from bot.clock import HeldClock
from bot.delivery.boards import Boards
from bot.delivery.models import BOARD_MESSAGE, NOTICE, Notice
from bot.delivery.notices import NoticeSender
from bot.jobs import Jobs
from bot.scheduler.tasks import tasks_in
from bot.scheduler.timekeeper import Timekeeper
from bot.store.database import Database
from bot.store.documents import ONLY, SYSTEM, kinds_in
from bot.store.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5  # between two searches for what is due
LOOK_SECONDS = 3600  # between two looks at the spaces that cannot be reached


class Scheduler:
    """Finds due documents in the spaces that this process serves, and starts a job for each."""

    def __init__(
        self,
        database: Database,
        jobs: Jobs,
        boards: Boards,
        chat_for: Callable[[str], Chat | None],
        chats: Sequence[Chat] = (),
    ) -> None:
        self._database = database
        self._jobs = jobs
        self._boards = boards
        self._notices = NoticeSender(database, chat_for)
        self._tasks = tasks_in(database.registry)
        kinds = kinds_in(database.registry).values()
        self._wall_clock_kinds = [kind.name for kind in kinds if kind.on_the_wall_clock]
        self._next_look = 0.0
        self.timekeeper = Timekeeper(database, jobs, chat_for, chats)

    async def run(self, connected: Callable[[], bool] = lambda: True) -> None:
        """Sweep for ever. While `connected` is False every platform counts as down, whatever it says."""
        self.timekeeper.watch(connected)
        while True:
            try:
                self._look_in_on_spaces()
                self.timekeeper.check_connections()
                await self.sweep()
            except Unavailable as error:
                log.warning("The database is unavailable: %s", error)
            except Exception:
                log.exception("A sweep failed")
            await asyncio.sleep(SWEEP_SECONDS)

    def _look_in_on_spaces(self) -> None:
        if (now := self._database.clock.time_of_day()) >= self._next_look:
            self._next_look = now + LOOK_SECONDS
            self._boards.write_down()  # those of erased spaces will never fall due
            self._jobs.ask(Key(SYSTEM, "overdue", ONLY), self._run_overdue)

    async def _run_overdue(self, _: Key) -> None:
        """Do the chores of spaces that no platform reaches too, as when the bot was removed from its workspace."""
        for key, _due in await self._database.store.due(self._database.clock.time_of_day()):
            task = self._tasks.get(key.kind)
            if task and not task.is_deadline:
                database = self._database.on_clock(await self.timekeeper.ageing_clock_for(key.space))
                database.listeners = self._database.listeners
                await self._run_task(database, key)

    async def keep_time(self) -> None:
        """Say that the bot is up, and if no process has said so lately, set play time back by the gap."""
        await self.timekeeper.keep_time()

    async def due(self, until: float) -> list[tuple[Key, float]]:
        """List what is due where the clocks are running, earliest first. Times are on the database's clock."""
        found = await self._database.store.due(until + self.timekeeper.most_ahead())
        behind: dict[str, float] = {}
        for space in {key.space for key, _ in found}:
            if self.timekeeper.is_running(space):
                behind[space] = (await self._database.clock_for(space)).lag - self._database.clock.lag
        times = {key: at + behind[key.space] for key, at in found if key.space in behind}
        times |= await self._due_by_the_wall_clock(until)
        return sorted(((key, at) for key, at in times.items() if at <= until), key=lambda due: due[1])

    async def _due_by_the_wall_clock(self, until: float) -> dict[Key, float]:
        lag = self._database.clock.lag
        times = {}
        for kind in self._wall_clock_kinds:
            for key, at in await self._database.store.due(until + lag, kind):
                if self.timekeeper.is_running(key.space):
                    times[key] = at - lag
        return times

    async def sweep(self) -> None:
        await self._boards.recover()
        for key, _ in await self.due(self._database.clock.now()):
            if key in self._jobs:
                continue
            if key.kind in self._tasks and self._tasks[key.kind].is_deadline:
                self._jobs.ask(key, self._advance_if_reachable)
            else:
                self.attend(key)

    async def catch_up(self, clock: HeldClock, until: float) -> None:
        """Move a held clock on, stopping at each deadline to fire it."""
        await self._boards.recover()
        fired: set[tuple[Key, float]] = set()  # so that one whose job fails is not tried for ever
        while waiting := [due for due in await self.due(until - clock.lag) if due not in fired]:
            clock.at = max(clock.at, waiting[0][1] + clock.lag)
            for key, at in waiting:
                if at <= max(clock.now(), waiting[0][1]):
                    fired.add((key, at))
                    self.attend(key)
            await self._jobs.settled()
        clock.at = until

    def follow_up(self, uow: UnitOfWork) -> None:
        """Start at once on what a commit has made due, which a sweep would otherwise find later."""
        for key in uow.woken_keys():
            self.attend(key)
        for notice in uow.saved(Notice):
            if notice.due <= uow.now:
                self.attend(Key(uow.space, NOTICE.name, notice.id))

    def attend(self, key: Key) -> None:
        """Start the job that a document is waiting for."""
        if key.kind == BOARD_MESSAGE.name:
            self._boards.refresh(key.space, key.id)
        elif key.kind == NOTICE.name:
            self._jobs.ask(key, self._notices.deliver)
        else:
            self._jobs.ask(key, self._advance)

    async def _advance_if_reachable(self, key: Key) -> None:
        """Let a deadline pass only with fresh proof, since an outage may have begun and not been noticed yet."""
        if await self.timekeeper.prove(key.space):
            await self._advance(key)

    async def _advance(self, key: Key) -> None:
        await self._run_task(self._database, key)

    async def _run_task(self, database: Database, key: Key) -> None:
        await database.transact(key.space, lambda uow: self._tasks[key.kind].run(uow, key.id))
