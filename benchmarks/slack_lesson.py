"""A class of 32 on the Slack emulator, with its limits on: how long pupils wait for their moves and boards.

The tests run the same lesson on virtual time, where only the limits and the latency take any.
"""

import asyncio
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from adapters.slack.blocks import BlockKit
from adapters.storage.sqlite import SqliteStore
from benchmarks.report import head, percentile, row, verdict
from bot.app import EDIT_PACE
from bot.clock import Clock, Luck
from bot.people.names import seat_names
from bot.recess import Recess
from bot.routing.flood import Flood
from bot.tables.drawing import draw_table
from bot.tables.materials import materials_of
from engine.chance import Chance
from engine.table.model import Table
from engine.table.update import TableUpdate
from tests.bot.platforms import labelled
from tests.engine.games.playing import some_move
from tests.fakes.slack_class import SlackClass

PUPILS = [f"pupil{number:02}" for number in range(32)]
GAMES = ("samurai", "odds-evens")
TABLES = 8
LATENCY = 0.15
MOVE_SECONDS = 4
SPACE = "slack:T1"


@dataclass
class Waits:
    """In seconds, from the moment that a person acted.

    Attributes:
        first_move: From Start until every pupil has their hand and every table has had a move.
        boards_up: From Start until the last board was posted.
        lags: From each move, once its board was up, until the board showed that move or a later one.
        buttons: For a pupil who types, from `/hand` until they had the buttons of their move.
    """

    first_move: float = 0
    boards_up: float = 0
    lags: list[float] = field(default_factory=list)
    buttons: list[float] = field(default_factory=list)

    @property
    def nine_in_ten(self):
        return percentile(self.lags, 0.9)


class Lesson:
    """Pupils who either press everything or type everything. They know whose turn it is by talking."""

    def __init__(self, room, bot, typed):
        self.room = room
        self.bot = bot
        self.typed = typed
        self.waits = Waits()
        self._chance = Chance("pupils")
        self._kit = BlockKit(room.slack.url, str)
        self._drawn = defaultdict(list)  # by table: when each move was made, and the board after it
        self._shown = defaultdict(list)  # by message: when it changed, and to what

    async def play(self, game, seconds):
        dashboard = await self.room.type("teacher", f"/class open {game}")
        for pupil in PUPILS:
            await self._ask(pupil, dashboard, "Join", "/class join")
        await asyncio.sleep(MOVE_SECONDS)
        watching = asyncio.create_task(self._watch())

        started = time.monotonic()
        dashboard = await self._ask("teacher", dashboard, "Start", "/class start")
        await asyncio.gather(*(self._ask(pupil, dashboard, "My table", "/hand") for pupil in PUPILS))
        tables = await self._tables()
        assert len(tables) == TABLES
        await asyncio.gather(*(self._move(table.id) for table in tables))
        self.waits.first_move = time.monotonic() - started

        await asyncio.gather(*(self._play_at(table, seconds) for table in tables))
        await self._catch_up()
        watching.cancel()
        tables = await self._tables()
        self.waits.boards_up = max(self._shown[table.thread][0][0] for table in tables) - started
        self.waits.lags = [lag for table in tables for lag in self._lags(table)]
        return self.waits

    def _read(self, work):
        return self.bot.database.transact(SPACE, work)

    def _tables(self):
        return self._read(lambda uow: uow.find(Table))

    def _table(self, id_):
        return self._read(lambda uow: uow.get(Table, id_))

    def _ask(self, who, message, label, command):
        if self.typed:
            return self.room.type(who, command)
        return self.room.press(who, message, labelled(message, label))

    async def _play_at(self, table, seconds):
        """Move on a steady beat, out of step with the other tables."""
        began = time.monotonic() + MOVE_SECONDS * table.number / TABLES
        for beat in range(seconds // MOVE_SECONDS):
            await asyncio.sleep(began + beat * MOVE_SECONDS - time.monotonic())
            await self._move(table.id)

    async def _move(self, id_):
        table = await self._table(id_)
        if not table.live:
            return
        materials = await self._read(lambda uow: materials_of(uow, table))
        seat, action = some_move(TableUpdate(table, 0, materials), self._chance, wildness=0)
        who = (await self._read(lambda uow: seat_names(uow, table)))[seat]
        message, control = await self._find_button(table, who, seat, action)
        acted = time.monotonic()
        if self.typed:
            await self.room.type(who, f"/move {action.key}" if action.key else f"/answer {action.text}")
        else:
            await self.room.press(who, message, control, action.text or action.key)
        assert (await self._table(id_)).moves > table.moves, f"{who}'s move was lost"
        drawing = await self._read(lambda uow: draw_table(uow, id_))
        self._drawn[id_].append((acted, self._kit.message(drawing.screen)["blocks"]))

    async def _find_button(self, table, who, seat, action):
        """Look on the board and then in the hand. Failing that, ask for a fresh hand."""
        stem = f"move:{table.id}:{table.prompts[seat].id}:"
        key = action.key or "TYPE"

        def among(messages):
            for message in messages:
                for control in message.controls:
                    if control.id.startswith(stem) and (
                        control.id.endswith(f":{key}") or key in control.options
                    ):
                        return message, control
            return None

        public = self.room.messages()
        board = [message for message in public if message.id == table.thread]
        if not self.typed and (found := among([*board, *self.room.messages(who)[-1:]])):
            return found
        dashboard = [message for message in public if "Class:" in message.text][-1]
        asked = time.monotonic()
        hand = await self._ask(who, dashboard, "My table", "/hand")
        self.waits.buttons.append(time.monotonic() - asked)
        found = among([hand])
        assert found, f"{who} has no button for {action}"
        return found

    async def _watch(self):
        def note_changes():
            for message in self.room.slack.messages():
                shown = self._shown[message.ts]
                if not shown or shown[-1][1] is not message.blocks:
                    shown.append((time.monotonic(), message.blocks))

        await self.room.slack.until(note_changes, None)

    async def _catch_up(self):
        """Wait until every board has shown its last move, which a rate limit may hold back for a minute."""
        async with asyncio.timeout(120):
            while any(map(self._is_behind, await self._tables())):  # noqa: ASYNC110
                await asyncio.sleep(0.5)

    def _is_behind(self, table):
        return not self._shown[table.thread] or inf in self._lags(table)

    def _lags(self, table):
        drawn = self._drawn[table.id]
        shown = self._shown[table.thread]
        lags = []
        for index, (acted, board) in enumerate(drawn):
            unchanged = index > 0 and board == drawn[index - 1][1]
            if unchanged or acted < shown[0][0]:
                continue
            current = [later for _, later in drawn[index:]]
            lags.append(
                min((at for at, blocks in shown if at >= acted and blocks in current), default=inf) - acted
            )
        return lags


@asynccontextmanager
async def slack_lesson(folder, *, typed):
    """Give a lesson that is ready to play, with the bot set up as `recess serve` sets it up."""
    store = await SqliteStore.open(folder / "recess.db")
    bot = None

    async def make_bot(chat):
        nonlocal bot
        bot = Recess(store, [chat], Clock(), Luck("lesson"), pace=EDIT_PACE, flood=Flood())
        return bot

    try:
        async with SlackClass(latency=LATENCY) as room:
            await room.start(make_bot)
            sweeping = asyncio.create_task(bot.scheduler.run())
            try:
                yield Lesson(room, bot, typed)
            finally:
                sweeping.cancel()
                await bot.jobs.close()
    finally:
        await store.close()


def meets_targets(waits, *, typed):
    starts = waits.first_move <= 3 and waits.boards_up <= 9
    if typed:
        return starts and max(waits.lags) <= 12 and max(waits.buttons) <= 1
    return starts and waits.nine_in_ten <= 3


async def run(seconds=80):
    head(
        "Game",
        "Moves",
        "First move, s",
        "Boards up, s",
        "Lag, 9 in 10, s",
        "Longest lag, s",
        "429s",
        "Targets",
    )
    for game in GAMES:
        for typed in (False, True):
            with TemporaryDirectory() as folder:
                async with slack_lesson(Path(folder), typed=typed) as lesson:
                    waits = await lesson.play(game, seconds)
            figures = (waits.first_move, waits.boards_up, waits.nine_in_ten, max(waits.lags))
            row(
                game,
                "typed" if typed else "pressed",
                *(f"{figure:.1f}" for figure in figures),
                len(lesson.room.slack.limited),
                verdict(meets_targets(waits, typed=typed)),
            )
