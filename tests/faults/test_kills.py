"""kill -9 at random moments, while tables, a class and a tournament are all being played.

RECESS_TEST_KILLS sets how many times for each store.
"""

import asyncio
import json
import os
import random
import time
from collections import Counter
from functools import partial

import pytest

from bot.delivery.models import BoardMessage
from engine.classroom.lesson import Lesson
from engine.table.model import Table
from engine.tournament.model import Tournament
from tests.faults.bots import Site
from tests.faults.processes import query

KILLS = int(os.environ.get("RECESS_TEST_KILLS", "2"))
# By channel: how it is opened, the word for its commands, and how many play.
PLANS = {
    "race": ("/play odds-evens length=5", "table", 2),
    "quiz": ("/play duel questions=3 seconds=0", "table", 3),
    "maths": ("/class open evens-up size=2 length=5", "class", 6),
    "cup": ("/tournament create rounds=2 questions=2", "tournament", 4),
}
MODELS = {"table": Table, "class": Lesson, "tournament": Tournament}


class Pupils:
    """They go by what is stored, and note each move that they have seen made.

    Attributes:
        seen: For each table, the fewest moves that it can have had.
        sent: For each table, how many moves people have sent.
    """

    def __init__(self, discord, database):
        self.discord, self.database = discord, database
        self.seen, self.sent, self.finishing = Counter(), Counter(), False

    async def live(self, model, channel):
        rows = await query(
            self.database,
            f"SELECT body FROM documents JOIN tags USING (space, kind, id)"
            f" WHERE tag = 'live' AND kind = '{model.__name__.lower()}'",
        )
        stored = (model.model_validate_json(body) for (body,) in rows)
        return [each for each in stored if each.channel == str(self.discord.channel(channel).id)]

    async def say(self, who, text, channel):
        return await (await self.discord.say(who, text, channel)).reply(60)

    async def play(self):
        async with asyncio.TaskGroup() as channels:
            for channel in PLANS:
                channels.create_task(self.play_in(channel))

    async def play_in(self, channel):
        opening, word, size = PLANS[channel]
        while (live := await self.live(MODELS[word], channel)) or not self.finishing:
            if not live:
                await self.say("teacher", opening, channel)
            elif live[0].status in ("lobby", "open"):
                joined = len(live[0].players if word == "table" else live[0].members)
                who, verb = (f"{channel}{joined}", "join") if joined < size else ("teacher", "start")
                await self.say(who, f"/{word} {verb}", channel)
            else:
                tables = await self.live(Table, channel)
                await asyncio.gather(asyncio.sleep(0.005), *(self.move(table, channel) for table in tables))

    async def move(self, table, channel):
        person = table.players[table.waiting_on[0]].person
        ((body,),) = await query(
            self.database, f"SELECT body FROM documents WHERE kind = 'person' AND id = '{person}'"
        )
        who = self.discord.person(json.loads(body)["name"])
        offer = await self.discord.type(who, "/move", self.discord.channel(channel), completing="choice")
        await offer.reply(60)
        self.sent[table.id] += 1
        await self.say(
            who.name, f"/move {offer.choices[0]['value']}" if offer.choices else "/answer 1", channel
        )
        self.seen[table.id] = table.moves + 1


async def check(pupils):
    """See that every move that was shown is stored, and that each is stored once."""
    logs, ask = {}, partial(query, pupils.database)
    for table, body in await ask("SELECT subject, body FROM facts WHERE kind = 'log' ORDER BY seq"):
        logs.setdefault(table, []).extend(line for line in json.loads(body) if line["by"] == "person")
    stored = {
        key: json.loads(body)["moves"]
        for key, body in await ask("SELECT id, body FROM documents WHERE kind = 'table'")
    }
    for table, seen in pupils.seen.items():
        numbers = [line["move"] for line in logs[table]]
        assert stored[table] >= seen
        assert seen - 1 in numbers
        assert len(set(numbers)) == len(numbers) <= pupils.sent[table]


@pytest.mark.timeout(180 + 60 * KILLS)
async def test_every_move_that_was_shown_is_kept_and_everything_carries_on(database, discord, processes):
    pupils, chance = Pupils(discord, database), random.Random(KILLS)
    for channel in PLANS:
        discord.channel(channel)
    for _ in range(KILLS):
        process = await processes.start("serve", discord, RECESS_DB=database)
        await discord.connected(seconds=300)
        async with asyncio.TaskGroup() as tasks:
            playing, moves = tasks.create_task(pupils.play()), pupils.sent.total() + chance.randint(1, 25)
            await discord.until(lambda moves=moves: pupils.sent.total() >= moves, 60)
            await asyncio.sleep(chance.uniform(0, 0.05))
            await process.kill()
            await discord.until(lambda: not discord.connections)
            playing.cancel()
        await check(pupils)

    async with Site(discord, database, time.time()) as site:
        bot = await site.add_bot()
        await bot.scheduler.keep_time()
        await site.wait(20)
        for channel in PLANS:
            for table in await pupils.live(Table, channel):
                assert table.hidden or True in await site.shows(table, channel)
        pupils.finishing = True
        await pupils.play()
        await bot.drained()
        await check(pupils)
        tables, tournaments = await site.all(Table), await site.all(Tournament)
        assert all(group.status == "over" for group in (*tables, *tournaments, *await site.all(Lesson)))
        for cup in tournaments:
            assert [len(matches) for matches in cup.rounds] == [2, 2]
            assert sum(table.group == cup.id for table in tables) == 4
        results = await query(database, "SELECT body FROM facts WHERE kind = 'result'")
        assert sorted(json.loads(body)["table"] for (body,) in results) == [table.id for table in tables]
        assert all(posted.message for posted in await site.all(BoardMessage))
    print(f"{KILLS} kills, {pupils.sent.total()} moves, {len(tables)} tables, {len(tournaments)} tournaments")  # noqa: T201
