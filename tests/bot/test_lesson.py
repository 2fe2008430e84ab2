"""One whole lesson through each real client, checked against a tally that the test keeps itself."""

import csv
import io
import re
from collections import Counter

import pytest

from bot.people.names import seat_names
from engine.chance import Chance
from engine.table.model import Table
from tests.bot.platforms import DRIVERS, hosted

PUPILS = [f"pupil{number:02}" for number in range(29)]
LATE, SILENT, PEST = "latecomer", "pupil03", "pupil07"
QUIZ = "Question;Correct Answer;Incorrect Answer 1;Topic\n" + "".join(
    f"What is {number} doubled?;{2 * number};{2 * number + 1};Doubling é\n" for number in range(10, 60)
)


class Lesson:
    def __init__(self, host):
        self.host, self.chance = host, Chance("pupils")
        self.tally = Counter()

    async def live_tables(self):
        return sorted(
            (table for table in await self.host.tables() if table.live), key=lambda table: table.number
        )

    async def names(self, table):
        return await self.host.read(lambda uow: seat_names(uow, table))

    async def take_a_turn(self, table):
        """Have whoever is waited for read the board and answer, and say whether anybody did."""
        table = await self.host.read(lambda uow: uow.get(Table, table.id))
        names = await self.names(table)
        waiting = [names[seat] for seat in table.waiting_on if table.status == "playing"]
        who = next((name for name in waiting if name != SILENT), None)
        if who is None:
            return False
        board = self.host.latest("doubled", table.thread)
        right = self.chance.happens(0.7)
        option = 2 * int(re.findall(r"What is (\d+) doubled", board.text)[-1]) + (not right)
        if self.chance.happens(0.5):
            await self.host.press(
                who, board, re.search(rf"^\W*([AB])\W+{option}$", board.text, re.MULTILINE)[1] + "$"
            )
        else:
            await self.host.type(who, f"/answer {option}", thread=table.thread)
        self.tally[who, "Right" if right else "Wrong"] += 1
        return True

    async def a_turn_each(self):
        return [await self.take_a_turn(table) for table in await self.live_tables()]

    async def pester(self):
        """Have one pupil press every button of everybody else's, which must change nothing."""
        before = await self.host.tables()
        (own,) = [table.thread for table in before if PEST in await self.names(table)]
        for message in self.host.room.messages():
            for control in message.controls if message.thread != own else ():
                assert (await self.host.press(PEST, message, control)).to == PEST
        assert await self.host.tables() == before


@pytest.mark.virtual_time
@pytest.mark.parametrize("platform", DRIVERS)
async def test_a_lesson(platform, tmp_path):
    await teach_a_lesson(platform, tmp_path)


async def test_a_lesson_under_simcord(tmp_path):
    await teach_a_lesson("simcord", tmp_path)


async def teach_a_lesson(platform, tmp_path):
    async with hosted(platform, tmp_path) as host:
        lesson = Lesson(host)
        receipt = await host.type("teacher", "/questions import", file=("doubles.csv", QUIZ.encode("cp1252")))
        assert (receipt.to, "50 imported" in receipt.text) == ("teacher", True)
        dashboard = await host.type("teacher", "/class open samurai options=bank=doubles")
        for pupil in PUPILS:
            await host.press(pupil, dashboard, "Join")
        assert (await host.press(PEST, dashboard, "Start")).to == PEST
        await host.press("teacher", dashboard, "Start")
        assert [len(table.players) for table in await lesson.live_tables()] == [4] * 5 + [3] * 3

        await host.press(LATE, host.latest("Class:"), "Join")
        await lesson.a_turn_each()
        await lesson.pester()
        await host.type("teacher", "/class pause")
        await host.restart()
        await host.wait(86400)
        old_boards = {message.id for message in host.room.messages() if "doubled" in message.text}
        await host.type("teacher", "/class resume")
        boards = {message.id for message in host.room.messages() if "doubled" in message.text}
        assert (len(boards), boards & old_boards) == (8, set())

        await lesson.a_turn_each()
        await host.type("teacher", "/class bell 1")
        await host.wait(60)
        while await lesson.live_tables():
            if not any(await lesson.a_turn_each()):
                await host.wait(90)
        assert "The class is over" in host.latest("Class:").text
        assert {table.ending for table in await host.tables()} <= {"bell", "finished"}

        await host.type("teacher", "/grades export")
        (export,) = [m.files["grades.csv"] for m in host.room.messages("teacher") if "grades.csv" in m.files]
        rows = list(csv.DictReader(io.StringIO(export.decode("utf-8-sig"))))
        exported = Counter(
            {(row["Pupil"], column): int(row[column]) for row in rows for column in ("Right", "Wrong")}
        )
        assert +exported == lesson.tally
        assert {name for name, _ in lesson.tally} >= {*PUPILS, LATE} - {SILENT}
        assert [(row["Accuracy %"], row["Not answered"]) for row in rows if row["Pupil"] == SILENT] == [
            ("", "1")
        ]
        assert "Doubling é (%)" in rows[0]
        assert not any(message.files for message in host.room.messages())
