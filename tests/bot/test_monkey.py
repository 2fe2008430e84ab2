"""Several people type and press at random. Nothing may fail, leak or be left with no way on."""

import random

import pytest

from bot.features import build_catalogue
from bot.spaces.service import going_on
from engine.games.registry import GAMES
from engine.table.model import Table
from engine.words import DAY
from tests.screens import forged_control

ENTRIES = list(build_catalogue().entries.values())
PUPILS = ("ana", "ben", "cat", "dev", "eli")
OPENINGS = (("/play", "table"), ("/class open", "class"), ("/tournament create", "tournament"))
UPSETS = [
    entry
    for entry in ENTRIES
    if entry.summary and entry.name.split()[0] in ("table", "class", "tournament", "hand", "board", "roll")
]
WORDS = ("", "0", "1", "2", "x", "-1", "sure", "duel", "TYPE", "PASS", "PICK", "9" * 30)


async def check_for_a_way_on(uow):
    """Every game waits for a person, every group for a game, and nobody has two seats in a group."""
    live = await going_on(uow)
    tables = [one for one in live if isinstance(one, Table)]
    for table in tables:
        awaited = [table.players[seat] for seat in table.prompts]
        assert table.status != "playing" or not all(player.automatic for player in awaited), table
        assert table.paused_by != "absence" or all(player.automatic for player in table.players), table
        assert not table.group or table.group in {one.id for one in live}, table
    for group in (one for one in live if one not in tables and one.status != "open"):
        theirs = [table for table in tables if table.group == group.id]
        seated = [player.person for table in theirs for player in table.players if player.present]
        assert theirs, group
        assert len(seated) == len(set(seated) & set(group.members)), group


class Monkey:
    def __init__(self, school, seed):
        self.school, self.random = school, random.Random(seed)
        self.pick = self.random.choice
        self.controls, self.tables, self.ids = [], {}, ["none"]

    async def send(self, **line):
        said = await self.school.send(**line)
        for message in said["messages"]:
            assert message["to"] in (None, line.get("user")), line
            assert message["to"] or not message["files"], line
            assert not message["to"] or said.ok or not said.public, line
            shown = message["text"] + str(message["files"])
            for pupil in PUPILS:
                assert f"secret{pupil}" not in shown or message["to"] in (pupil, "teacher"), line
            self.controls += ((message["to"], offer) for offer in message["controls"])
            self.ids += (part for offer in message["controls"] for part in offer["id"].split(":")[1:2])
        self.tables |= {table["id"]: table for table in said["tables"]}
        return said

    def anybody(self):
        return self.pick(("teacher", "teacher", *PUPILS))

    def value(self, parameter):
        if parameter.choices:
            return self.pick(parameter.choices)
        if parameter.kind == "integer":
            return str((parameter.minimum or 0) + self.pick((0, 1, 2, 5)))
        return f"@{self.pick(PUPILS)}" if parameter.kind == "person" else self.pick(WORDS[1:])

    async def open(self):
        (opening, word), host = self.pick(OPENINGS), self.pick(("teacher", "ana"))
        more = {"class": ("", "size=2"), "tournament": ("", "format=knockout", "format=robin")}.get(
            word, [""]
        )
        await self.send(user=host, text=f"{opening} {self.pick([*GAMES, 'duel', 'duel'])} {self.pick(more)}")
        for pupil in self.random.sample(PUPILS, self.pick((1, 2, 4, 5))):
            await self.send(user=pupil, text=f"/{word} join")
        await self.send(user=host, text=f"/{word} start")

    async def play(self):
        waiting = [(who, t["channel"]) for t in self.tables.values() for who in t["waiting_on"]]
        if not waiting:
            return await self.open()
        user, channel = self.pick(waiting)
        moves = (await self.send(user=user, channel=channel, complete="/move "))["choices"]
        text = f"/move {self.pick(moves)}" if moves else f"/answer secret{user}"
        return await self.send(user=user, channel=channel, text=text)

    async def type(self):
        entry = self.pick(self.pick((UPSETS, UPSETS, [entry for entry in ENTRIES if entry.summary])))
        given = (p for p in entry.parameters if p.required or self.random.random() < 0.5)
        text = " ".join([f"/{entry.name}", *(f"{p.name}={self.value(p)}" for p in given)])
        channel = self.pick(
            ["general", self.pick(["general", *(t["channel"] for t in self.tables.values())])]
        )
        await self.send(
            user=self.anybody(), channel=channel, **{self.pick(("text",) * 9 + ("complete",)): text}
        )

    async def press(self):
        to, offer = self.pick(self.controls[-self.pick((10, 60, 600)) :])
        user = self.pick((to, to, None)) or self.anybody()
        value = self.pick(offer["options"])["value"] if "options" in offer else ""
        await self.send(
            user=user, press=offer["id"], value=f"secret{user}" if ":TYPE" in offer["id"] else value
        )

    async def forge(self):
        entry = self.pick(ENTRIES)
        aims = [*self.ids[-40:], *list(self.tables)[-8:] * 4]
        target = (self.pick(aims), *self.random.choices(WORDS, k=self.pick((0, 0, 1, 3))))
        values = {p.name: self.pick((self.value(p), self.pick(WORDS))) for p in entry.parameters}
        await self.send(
            user=self.anybody(), press=forged_control(entry.name, *target), value=self.pick((values, ""))
        )

    async def forget(self):
        asked = await self.send(user="teacher", text=f"/recess forget @{self.pick(PUPILS)}")
        for offer in asked.controls:
            await self.send(user="teacher", press=offer["id"])

    async def wait(self):
        await self.send(wait=self.pick((1, 30, 90, 200)))

    async def roam(self, steps):
        await self.send(user="teacher", text="/recess settings clubs=on")
        while not self.tables:
            await self.open()
        acts = (self.open, self.forget, self.wait, self.forge, self.press, self.type, self.play)
        for act in self.random.choices(acts, (1, 0.5, 3, 5, 10, 15, 12), k=steps):
            await act()
            await self.school.bot.database.transact("console:local", check_for_a_way_on)


@pytest.mark.parametrize("seed", range(2))
async def test_nothing_fails_leaks_or_stalls(school, seed):
    await Monkey(school, seed).roam(70)
    await school.wait(62 * DAY)
    assert not await school.bot.database.transact("console:local", going_on)
