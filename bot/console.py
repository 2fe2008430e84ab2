"""Running the bot for the console, on a clock that moves only when told to and is kept in the database."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Self

from adapters.console import json_lines
from adapters.console.chat import PLATFORM, ConsoleChat, channel_name
from adapters.console.people import GREETING, Terminal
from adapters.storage.store import Repeated, Store, Unavailable
from bot.clock import HeldClock, Luck
from bot.features import REGISTRY
from bot.ops.interrupts import Interrupts
from bot.people.names import seat_names
from bot.recess import Recess
from bot.registry import Registry
from bot.scheduler.models import ConsoleRun
from bot.store.database import Database
from bot.store.documents import SYSTEM
from bot.store.unit_of_work import UnitOfWork
from engine.messages import Language, msg, translate
from engine.person import Person
from engine.table.model import Table

NO_DATABASE = msg("The database cannot be used just now. Check its disk or server, then try again.")


class Console:
    """The bot, its console and the `Harness` that joins them."""

    def __init__(
        self,
        store: Store,
        run: ConsoleRun,
        seed: int | None,
        *,
        registry: Registry = REGISTRY,
        language: Language | None = None,
    ) -> None:
        self._run = run
        self._clock = HeldClock(run.at)
        self._touched: dict[tuple[str, str], None] = {}
        self.chat = ConsoleChat(str(run.number), language=language)
        luck = Luck(None if seed is None else f"{seed}/{run.number}")
        self.bot = Recess(store, [self.chat], self._clock, luck, registry=registry, language=language)
        self.bot.database.listeners.append(self._watch)

    @classmethod
    async def open(
        cls,
        store: Store,
        seed: int | None = None,
        *,
        registry: Registry = REGISTRY,
        language: Language | None = None,
    ) -> Self:
        async def next_run(uow: UnitOfWork) -> ConsoleRun:
            last = await uow.get(ConsoleRun, PLATFORM) or ConsoleRun(id=PLATFORM, at=int(time.time()))
            run = last.but(number=last.number + 1)  # so that one seed does not give the same ids twice
            uow.save(run)
            return run

        run = await Database(store, HeldClock(0), Luck(), registry).transact(SYSTEM, next_run)
        console = cls(store, run, seed, registry=registry, language=language)
        await console.bot.scheduler.catch_up(console._clock, console.now)  # whatever a crash left due
        return console

    @property
    def now(self) -> float:
        return self._clock.at

    async def settle(self) -> None:
        await self.bot.jobs.settled()

    async def wait(self, seconds: float, delivery: str | None = None) -> None:
        until = self.now + seconds
        # The time is stored first, so that a crash among the deadlines cannot turn the clock back.
        with suppress(Repeated):
            await self.bot.database.transact(SYSTEM, lambda uow: self._store_time(uow, until), delivery)
            await self.bot.scheduler.catch_up(self._clock, until)

    def script(self, dice: Sequence[int]) -> None:
        self.bot.database.luck.dice.clear()
        self.bot.database.luck.dice.extend(dice)

    async def tables(self, space: str | None = None) -> list[dict[str, Any]]:
        wanted = list(self._touched)
        if space:
            everything = await self.bot.database.transact(space, lambda uow: uow.find(Table))
            wanted = [
                (space, table.id)
                for table in sorted(everything, key=lambda table: (table.opened, table.number))
            ]
        described = [
            await self.bot.database.transact(space, partial(_describe, id_)) for space, id_ in wanted
        ]
        self._touched.clear()
        return [table for table in described if table]

    async def _store_time(self, uow: UnitOfWork, at: float) -> None:
        uow.save((await uow.get(ConsoleRun, PLATFORM) or self._run).but(at=at))

    def _watch(self, uow: UnitOfWork) -> None:
        for id_ in (*uow.shown, *(table.id for table in uow.saved(Table))):
            self._touched[uow.space, id_] = None


async def _describe(id_: str, uow: UnitOfWork) -> dict[str, Any] | None:
    table = await uow.get(Table, id_)
    if table is None:
        return None
    people = await uow.get_all(Person, (player.person for player in table.players))
    players = [people[player.person].account if player.person in people else "" for player in table.players]
    if not all(players):
        players = [
            account or name for account, name in zip(players, await seat_names(uow, table), strict=True)
        ]
    scores = table.rules.standing(table.state).scores if table.state else [0] * len(players)
    return {
        "id": table.id,
        "channel": channel_name(table.channel, table.thread),
        "game": table.game,
        "status": table.status,
        "players": players,
        "waiting_on": [players[seat] for seat in table.waiting_on],
        "scores": dict(zip(players, scores, strict=True)),
        "winners": [players[seat] for seat in table.winners],
    }


def converse(runner: asyncio.Runner, console: Console, *, as_json: bool) -> None:
    """Answer standard input until it ends. The loop runs only while there is a line to answer."""
    loop = runner.get_loop()  # the runner itself would swap signal handlers for each line, which is slow
    with Interrupts() as interrupts:

        def say(answer: Awaitable[str]) -> None:
            with interrupts.held():
                sys.stdout.write(loop.run_until_complete(answer) + "\n")
                sys.stdout.flush()

        if as_json:
            _answer_a_program(console, say)
        else:
            _answer_people(console, say)
    runner.run(console.bot.write_down_boards())


def _answer_a_program(console: Console, say: Callable[[Awaitable[str]], None]) -> None:
    async def answer(raw: bytes) -> str:
        try:
            return await json_lines.answer(raw, console.chat, console)
        except Unavailable:
            return json_lines.refused(translate(NO_DATABASE, console.chat.language), None)

    for raw in sys.stdin.buffer:
        say(answer(raw))


def _answer_people(console: Console, say: Callable[[Awaitable[str]], None]) -> None:
    terminal = Terminal(console.chat, console)
    sys.stdout.write(translate(GREETING, console.chat.language) + "\n")
    with suppress(EOFError):
        while (line := input(f"\n{terminal.speaker}> ")).strip() not in ("quit", "exit"):
            say(terminal.answer(line))
