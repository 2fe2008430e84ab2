"""One `recess serve` takes a class on each platform through a lesson and a tournament, on a bad day.

The test runs it in this process on a simulated clock, and the benchmark against a child process in real time. Each
gives a `host`, which has `start(settings)` and `terminate()`.
"""

import asyncio
import json
import math
import re
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from tests.fakes.discord_server import DiscordServer
from tests.fakes.slack_server import FakeSlack
from tests.faults.apps import DiscordApp, SlackApp
from tests.faults.processes import query
from tests.faults.pupils import CLASS_SIZE, QUESTIONS, SchoolClass, watch

LATENCY = 0.15
OUTAGE_SECONDS = 120
RESTART_SECONDS = 5
RECONNECT_SECONDS = 20  # the most that the bot may take to be back, once it can be
IN_FLIGHT = 1  # what was sent this long before an outage may have its reply cut off by it
LONGEST_DAY = 2400


@dataclass
class Spell:
    """A stretch of time in which a platform could not reach the bot."""

    began: float = math.inf
    ended: float = math.inf

    def covers(self, action):
        return self.touches(action.sent, action.sent)

    def touches(self, began, ended):
        return self.began <= ended and began <= self.ended + RECONNECT_SECONDS


@dataclass
class SchoolDay:
    """`unlucky` is the platform that goes down, in the stage `outage_in`. The SIGTERM comes in the other stage."""

    host: object
    database: str
    classes: dict
    unlucky: str
    outage_in: str
    outage: Spell = field(default_factory=Spell)
    restart: Spell = field(default_factory=Spell)

    async def run(self):
        await self._start()
        await self.classes["discord"].app.server.connected()
        await self.classes["slack"].app.server.connected()
        async with asyncio.timeout(LONGEST_DAY), asyncio.TaskGroup() as tasks:
            for school_class in self.classes.values():
                tasks.create_task(school_class.run())
            tasks.create_task(self._make_trouble())
        await self.host.terminate()

    async def _start(self):
        settings = self.classes["discord"].app.server.environment | self.classes["slack"].app.server.env
        # The room is on, and is always up, so it must not be taken as proof that a platform is.
        await self.host.start(settings | {"RECESS_DB": self.database, "RECESS_WEB": "on"})

    async def _make_trouble(self):
        unlucky = self.classes[self.unlucky]
        for stage in ("class", "tournament"):
            await watch(lambda stage=stage: unlucky.stage == stage)
            await asyncio.sleep(12)
            await self._just_after_a_move(unlucky.app)
            if stage == self.outage_in:
                self.outage.began = time.monotonic() - IN_FLIGHT
                unlucky.app.go_down()
                await asyncio.sleep(OUTAGE_SECONDS)
                unlucky.app.server.come_back()
                self.outage.ended = time.monotonic()
            else:
                self.restart.began = time.monotonic()
                await self.host.terminate()
                await asyncio.sleep(RESTART_SECONDS)
                await self._start()
                self.restart.ended = time.monotonic()

    async def _just_after_a_move(self, app):
        """Wait until a move has had time to be stored, but not to be answered."""
        seen = len(app.actions)
        while not any(map(is_move, app.actions[seen:])):  # noqa: ASYNC110
            await asyncio.sleep(LATENCY / 10)
        await asyncio.sleep(LATENCY * 0.6)

    def troubled(self, platform, began, ended):
        """Say whether a stretch of time on a platform touches the restart, or an outage there."""
        spells = [self.restart, self.outage] if platform == self.unlucky else [self.restart]
        return any(spell.touches(began, ended) for spell in spells)

    async def faults(self):
        """Compare what everybody saw with what is stored, and list whatever was lost."""
        found = []
        for platform, school_class in self.classes.items():
            stored = await Stored.read(self.database, school_class.app.space)
            found += (f"{platform}: {fault}" for fault in self._faults_of(school_class, stored))
        return found

    def _faults_of(self, school_class, stored):
        app, rounds = school_class.app, school_class.timetable.rounds
        unanswered = [action for action in app.actions if action.answer is None]
        in_outage = [each for each in unanswered if app.platform == self.unlucky and self.outage.covers(each)]
        for action in unanswered:
            if action not in in_outage and not self.restart.covers(action):
                yield f"{action.who} had no reply to {action.what}"
        # Only an outage can keep a stored move from being answered, and only one that was sent before it began.
        # Where the platform takes late replies, even that one must be answered in the end.
        cut_off = Counter(
            each.who for each in in_outage if is_move(each) and each.sent <= self.outage.began + IN_FLIGHT
        )
        for pupil in school_class.pupils:
            rolls, verdicts = stored.rolls[pupil.name], stored.verdicts[pupil.name]
            if not pupil.rolls or Counter(pupil.rolls) - Counter(rolls):
                yield f"{pupil.name} was shown the rolls {pupil.rolls}, but {rolls} are stored"
            if len(verdicts) != rounds * QUESTIONS or not pupil.verdicts.items() <= verdicts.items():
                yield f"{pupil.name} was shown the marks {pupil.verdicts}, but {verdicts} are stored"
            unseen = len(rolls) + len(verdicts) - pupil.results_shown
            if unseen > (0 if app.takes_late_replies else cut_off[pupil.name]):
                yield f"{unseen} of {pupil.name}'s stored moves were never answered"
        for name in sorted(stored.timed_out):
            yield f"{name} timed out"
        if stored.endings["odds-evens"].total() != CLASS_SIZE / 4 or not stored.endings["odds-evens"]["bell"]:
            yield f"the class's tables ended as {stored.endings['odds-evens']}"
        if stored.endings["duel"] != {"finished": rounds * CLASS_SIZE / 2}:
            yield f"the matches ended as {stored.endings['duel']}"
        if not app.public("(?s)The tournament is over.*1st: pupil"):
            yield "there is no podium"


def is_move(action):
    return action.what.startswith(("/roll", "/answer", "A$", "B$"))


class Stored:
    """What the database says that each pupil did."""

    def __init__(self):
        self.rolls = defaultdict(list)
        self.verdicts = defaultdict(dict)
        self.endings = defaultdict(Counter)
        self.timed_out = set()

    @classmethod
    async def read(cls, database, space):
        async def rows(table, key, kind):
            sql = f"SELECT {key}, body FROM {table} WHERE space = '{space}' AND kind = '{kind}'"
            return [(key, json.loads(body)) for key, body in await query(database, sql)]

        stored = cls()
        names = {key: person["name"] for key, person in await rows("documents", "id", "person")}
        tables = dict(await rows("documents", "id", "table"))
        for table in tables.values():
            stored.endings[table["game"]][table["ending"]] += 1
        for key, lines in await rows("facts", "subject", "log"):
            for line in lines:
                stored._note(line, [names[player["person"]] for player in tables[key]["players"]])
        for person, mark in await rows("facts", "person", "mark"):
            number = int(re.search(r"\d+", mark["question"])[0])
            stored.verdicts[names[person]][number] = mark["right"]
        return stored

    def _note(self, line, names):
        if line["by"] == "clock":
            self.timed_out.add(names[line["seat"]])
        for event in line["events"]:
            if event["what"] == "rolled" and line["by"] == "person":
                self.rolls[names[line["seat"]]].append(event["facts"]["die"])


@asynccontextmanager
async def school_day(host, database, timetable, unlucky, outage_in):
    async with DiscordServer(limits=True, latency=LATENCY) as discord, FakeSlack(limits=True) as slack:
        slack.latency = LATENCY
        classes = {
            app.platform: SchoolClass(app, timetable) for app in (DiscordApp(discord), SlackApp(slack))
        }
        yield SchoolDay(host, database, classes, unlucky, outage_in)
