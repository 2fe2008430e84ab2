"""A live quiz of 100 and of 250, who all act at the same instant, on a whole process behind each real client."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from adapters.storage.sqlite import SqliteStore
from benchmarks.report import head, row, spread, verdict
from benchmarks.school import PATIENCE
from bot.banks.service import save_bank
from bot.clock import Clock, Luck
from bot.features import REGISTRY
from bot.grades.models import MARK
from bot.store.database import Database
from engine.questions.model import Bank, Question
from tests.faults.on_discord import Discord
from tests.faults.on_slack import Slack
from tests.faults.processes import Processes, query

CROWDS = (100, 250)
DEADLINE_MS = 3000  # for an acknowledgement, on both platforms
TARGET_CROWD, TARGET_MS = 100, 250  # 99% of so many have their reply so soon
BANK = Bank(
    name="planets",
    questions=(
        Question(kind="choice", prompt="Nearest the Sun?", correct=("Mercury",), wrong=("Venus", "Mars")),
        Question(kind="typed", prompt="Largest?", correct=("Jupiter",)),
    ),
)


class Quiz:
    def __init__(self, platform, pupils, process):
        self.platform = platform
        self.process = psutil.Process(process.child.pid)
        self.pupils = [f"pupil{number:03}" for number in range(pupils)]

    @property
    def board(self):
        return self.platform.public()[-1]

    async def press(self, who, label):
        board = self.board
        control = next(id_ for id_, words in self.platform.buttons(board).items() if words.endswith(label))
        return await self._timed(self.platform.push(who, board, control))

    async def say(self, who, text):
        return await self._timed(self.platform.say(who, text))

    async def _timed(self, acting):
        """Give the seconds until an action was acknowledged, and until its reply was shown."""
        began = time.monotonic()
        action = await acting
        acknowledged = time.monotonic() - began  # Slack's actions return when they are acknowledged
        await action.reply(PATIENCE)
        if isinstance(self.platform, Discord):
            acknowledged = action.seconds
        return acknowledged, time.monotonic() - began

    async def shows(self, words):
        await self.platform.until(lambda: self.platform.public() and words in self.board.text, PATIENCE)

    def cpu_seconds(self):
        times = self.process.cpu_times()
        return times.user + times.system

    async def measure(self, what, actions, then):
        """Do some things at once. The board must `then` say that all were done, since a refusal is quick too."""
        before = self.cpu_seconds()
        samples = await asyncio.gather(*actions)
        cpu = f"{1000 * (self.cpu_seconds() - before):.0f}"
        await self.shows(then)
        acknowledged = spread(seconds for seconds, _ in samples)
        answered = spread(seconds for _, seconds in samples)
        name = type(self.platform).__name__
        in_time = verdict(acknowledged[2] < DEADLINE_MS)
        is_quick = verdict(answered[1] <= TARGET_MS) if len(samples) == TARGET_CROWD else ""
        row(name, len(self.pupils), what, acknowledged[2], *answered, cpu, in_time, is_quick)

    async def play(self):
        count = len(self.pupils)
        everybody = f"{count} of {count} have"
        await self.say("teacher", "/play quiz bank=planets seconds=0 order=fixed")
        await self.shows("Players: 0 ")
        await self.measure("Join", self._all(self.press, "Join"), f"Players: {count} ")
        await self.measure("Start", [self.press("teacher", "Start")], "Question 1 ")
        await self.measure("Press a letter", self._all(self.press, "A"), everybody)
        await self.measure("Reveal", [self.press("teacher", "Reveal")], "The answer")
        await self.measure("Next question", [self.press("teacher", "Next question")], "Question 2 ")
        await self.measure("Type an answer", self._all(self.say, "/answer Jupiter"), everybody)
        await self.measure("Reveal what was typed", [self.press("teacher", "Reveal")], "The answer")
        await self.measure("Finish", [self.press("teacher", "Finish")], "the end of the quiz")

    def _all(self, act, what):
        return [act(pupil, what) for pupil in self.pupils]


async def store_the_bank(path, space):
    store = await SqliteStore.open(path)
    try:
        database = Database(store, Clock(), Luck("benchmark"), REGISTRY)
        await database.transact(space, lambda uow: save_bank(uow, BANK, shared=False))
    finally:
        await store.close()


async def one_quiz(platform, pupils):
    with TemporaryDirectory() as folder:
        database = str(Path(folder, "recess.db"))
        await store_the_bank(Path(database), platform.space)
        async with Processes(Path(folder)) as processes:
            process = await processes.start("serve", platform, RECESS_DB=database)
            await platform.connected(seconds=PATIENCE)
            if isinstance(platform, Discord):
                await platform.until(lambda: platform.commands, PATIENCE)
            await Quiz(platform, pupils, process).play()
            marks = await query(database, f"SELECT count(*) FROM facts WHERE kind = '{MARK}'")
            assert marks[0][0] == 2 * pupils, f"{marks[0][0]} marks for {pupils} pupils"


async def run():
    head(
        "Platform",
        "Pupils",
        "What",
        "Longest ms to acknowledge",
        "Median ms to the reply",
        "99% ms",
        "Longest ms",
        "CPU ms for all",
        f"Acknowledged in {DEADLINE_MS:,} ms",
        f"99% answered in {TARGET_MS} ms",
    )
    for pupils in CROWDS:
        for kind in (Discord, Slack):
            async with kind() as platform:
                await one_quiz(platform, pupils)
