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
from bot.records.desk import Desk
from bot.records.documents import ONLY, SYSTEM, Notice, Posted, Space
from bot.records.kinds import KINDS
from bot.upkeep import housekeeping
from bot.upkeep.boards import Boards
from bot.upkeep.jobs import Jobs
from bot.upkeep.notices import Courier
from bot.upkeep.subjects import SUBJECTS
from bot.upkeep.timekeeper import Timekeeper

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5
LOOK_SECONDS = 3600


class Sweeper:
    """Finds due documents in the spaces that this process serves, and starts a job for each."""

    def __init__(
        self,
        desk: Desk,
        jobs: Jobs,
        boards: Boards,
        chat_for: Callable[[str], Chat | None],
        chats: Sequence[Chat] = (),
    ) -> None:
        self._desk = desk
        self._jobs = jobs
        self._boards = boards
        self._courier = Courier(desk, chat_for)
        self._next_look = 0.0
        self.timekeeper = Timekeeper(desk, jobs, chat_for, chats)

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
        if (now := self._desk.clock.time_of_day()) >= self._next_look:
            self._next_look = now + LOOK_SECONDS
            self._jobs.ask(Key(SYSTEM, KINDS[Space].name, ONLY), self._tidy_overdue)

    async def _tidy_overdue(self, _: Key) -> None:
        """Tidy spaces that no platform reaches too, as when the bot was removed from its only workspace."""
        for key, _due in await self._desk.store.due(self._desk.clock.time_of_day()):
            if key.kind == KINDS[Space].name:
                clock = await self.timekeeper.ageing_clock_for(key.space)
                desk = Desk(self._desk.store, clock, self._desk.luck)
                desk.listeners = self._desk.listeners
                await desk.transact(key.space, housekeeping.tidy)

    async def keep_time(self) -> None:
        """Say that the bot is up, and if no process has said so lately, set play time back by the gap."""
        await self.timekeeper.keep_time()

    async def due(self, until: float) -> list[tuple[Key, float]]:
        """List what is due where the clocks are running, earliest first. Times are on the desk's clock."""
        found = await self._desk.store.due(until + self.timekeeper.most_ahead())
        behind: dict[str, float] = {}
        for space in {key.space for key, _ in found}:
            if self.timekeeper.is_running(space):
                behind[space] = (await self._desk.clock_for(space)).lag - self._desk.clock.lag
        times = [(key, at + behind[key.space]) for key, at in found if key.space in behind]
        return sorted(((key, at) for key, at in times if at <= until), key=lambda due: due[1])

    async def sweep(self) -> None:
        for key, _ in await self.due(self._desk.clock.now()):
            if key in self._jobs:
                continue
            if key.kind in SUBJECTS:
                self._jobs.ask(key, self._advance_if_reachable)
            else:
                self.attend(key)

    async def catch_up(self, clock: HeldClock, until: float) -> None:
        """Move a held clock on, stopping at each deadline to fire it."""
        fired: set[tuple[Key, float]] = set()  # so that one whose job fails is not tried for ever
        while waiting := [due for due in await self.due(until - clock.lag) if due not in fired]:
            clock.at = max(clock.at, waiting[0][1] + clock.lag)
            for key, at in waiting:
                if at <= max(clock.now(), waiting[0][1]):
                    fired.add((key, at))
                    self.attend(key)
            await self._jobs.settled()
        clock.at = until

    def attend(self, key: Key) -> None:
        if key.kind == KINDS[Posted].name:
            self._boards.refresh(key.space, key.id)
        elif key.kind == KINDS[Notice].name:
            self._jobs.ask(key, self._courier.deliver)
        else:
            self._jobs.ask(key, self._advance)

    async def _advance_if_reachable(self, key: Key) -> None:
        """Let a deadline pass only with fresh proof, since an outage may have begun and not been noticed yet."""
        if await self.timekeeper.prove(key.space):
            await self._advance(key)

    async def _advance(self, key: Key) -> None:
        if key.kind == KINDS[Space].name:
            await self._desk.transact(key.space, housekeeping.tidy)
        else:
            await self._desk.transact(key.space, lambda draft: SUBJECTS[key.kind].advance(draft, key.id))
