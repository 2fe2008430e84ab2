"""An outage of one platform or shard costs its pupils no time, and stops nobody else's clock."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress
from itertools import count

import pytest

from adapters.chat import Place, Request, TryLater, User
from adapters.storage.sqlite import SqliteStore
from bot.clock import Clock, Luck
from bot.delivery import countdowns
from bot.recess import Recess
from bot.scheduler.models import Uptime
from bot.scheduler.uptime import BEAT_SECONDS
from bot.spaces.models import Space
from bot.store.documents import ONLY, SYSTEM
from engine.screen import Moment
from engine.table.clocks import next_deadline
from engine.table.model import Table
from engine.words import DAY
from tests.faults.bots import eventually
from tests.postgres import open_database

TIMER = 90
_numbers = count()


class Plain:
    """A chat as the release knew them, which names no connections."""

    def __init__(self, platform):
        self.platform = platform
        self.connected = True
        self.screens = {}

    def serves(self, space):
        return space.startswith(f"{self.platform}:")

    def reaches(self, space):
        return self.connected

    async def post(self, place, screen, *, ping=(), nonce=""):
        return self.show(place, str(next(_numbers)), screen)

    async def edit(self, place, message, draw, urgent):
        self.show(place, message, await draw())

    async def retire(self, place, message):
        self.screens.pop(message, None)

    def show(self, place, message, screen):
        if not self.reaches(place.space):
            raise TryLater("No answer.")
        self.screens[message] = screen
        return message


class Sharded(Plain):
    """Its shards die silently, so `connected` stays True. A space's number picks its shard."""

    def __init__(self, platform, shards=1):
        super().__init__(platform)
        self.connections = [f"{platform} {shard}" for shard in range(shards)]
        self.dead = set()
        self.checks = 0

    def connection_of(self, space):
        return self.connections[int(space.partition(":")[2]) % len(self.connections)]

    def reaches(self, space):
        return self.connection_of(space) not in self.dead

    async def is_up(self, connection):
        self.checks += 1
        if connection in self.dead:
            await asyncio.sleep(3)
            return False
        return True


class Running(AsyncExitStack):
    """A bot with its scheduler going."""

    def __init__(self, store, *chats, clock=None):
        super().__init__()
        self.bot = Recess(store, chats, clock or Clock(), Luck(f"run {next(_numbers)}"))

    async def __aenter__(self):
        await super().__aenter__()
        self._sweeping = asyncio.create_task(self.bot.scheduler.run())
        self.push_async_callback(self._stop)
        await asyncio.sleep(0.1)
        return self

    async def _stop(self):
        self._sweeping.cancel()
        await self.bot.scheduler.timekeeper.stop()
        await self.bot.jobs.close()
        with suppress(asyncio.CancelledError):
            await self._sweeping

    async def say(self, space, who, text):
        replies = []
        place = Place(space, "general")
        chat = next(chat for chat in self.bot.chats if chat.serves(space))

        async def respond(reply):
            replies.append(reply)
            return await chat.post(place, reply.screen) if reply.to == "channel" else None

        await self.bot.serve(Request(place, User(who, who, admin=True), text), respond)
        assert replies[0].ok, replies[0].screen
        return replies[0]

    async def begin(self, space, game=f"odds-evens length=60 timer={TIMER}"):
        await self.say(space, "ana", f"/play {game}")
        await self.say(space, "ben", "/table join")
        await self.say(space, "ana", "/table start")

    async def table(self, space):
        (table,) = await self.bot.database.transact(space, lambda uow: uow.find(Table))
        return table

    async def play_time(self, space):
        return (await self.bot.database.clock_for(space)).now()

    async def left(self, space):
        """Give the seconds that the first player has left, or None if they have timed out."""
        table = await self.table(space)
        if any(player.misses for player in table.players):
            return None
        (clock,) = table.clocks.values()
        return clock.deadline - await self.play_time(space)


def moments(screen):
    spans = (span for block in screen.blocks for span in getattr(block, "spans", ()))
    return [span.at for span in spans if isinstance(span, Moment)]


def nothing_lost(left, before):
    """A refund reaches back to the last heartbeat, so it may give a little more than was lost."""
    return left is not None and before - 0.2 <= left <= before + BEAT_SECONDS + 1


@pytest.fixture
async def store(tmp_path):
    store = await SqliteStore.open(tmp_path / "recess.db")
    yield store
    await store.close()


@pytest.mark.virtual_time
async def test_one_platform_is_down_while_the_other_plays_on(store):
    slack, room = Plain("slack"), Plain("web")
    async with Running(store, slack, room) as running:
        await running.begin("slack:1")
        await running.begin("web:1")
        await asyncio.sleep(32)
        slack.connected = False
        await asyncio.sleep(900)
        slack.connected = True
        assert nothing_lost(await running.left("slack:1"), TIMER - 32)
        assert await running.left("web:1") is None
        await asyncio.sleep(TIMER - 32 - 1)
        assert await running.left("slack:1") is not None
        await asyncio.sleep(BEAT_SECONDS + 4)
        assert await running.left("slack:1") is None


@pytest.mark.virtual_time
@pytest.mark.parametrize("spare", [0.3, 1, 2.5, 4, 7])
@pytest.mark.parametrize("outage", [8, 120])
async def test_a_shard_that_dies_silently_just_before_a_deadline_times_nobody_out(store, spare, outage):
    discord = Sharded("discord", shards=2)
    async with Running(store, discord) as running:
        await asyncio.sleep(2)
        await running.begin("discord:0")
        await running.begin("discord:1")
        await asyncio.sleep(TIMER - spare)
        discord.dead.add("discord 1")
        await asyncio.sleep(outage)
        assert await running.left("discord:0") is None
        assert nothing_lost(await running.left("discord:1"), spare)
        discord.dead.clear()
        await asyncio.sleep(spare + BEAT_SECONDS + 6)
        assert await running.left("discord:1") is None


@pytest.mark.virtual_time
async def test_an_outage_of_two_seconds_is_refunded(store):
    slack = Plain("slack")
    async with Running(store, slack) as running:
        await running.begin("slack:1")
        await asyncio.sleep(11)
        slack.connected = False
        await asyncio.sleep(2)
        slack.connected = True
        await running.say("slack:1", "ana", "/hand")
        assert nothing_lost(await running.left("slack:1"), TIMER - 11)


@pytest.mark.virtual_time
@pytest.mark.parametrize("gap", [3, 3600])
async def test_a_restart_is_refunded_however_short(store, gap):
    async with Running(store, Plain("slack")) as running:
        await running.begin("slack:1")
        await asyncio.sleep(11)
    await asyncio.sleep(gap)
    async with Running(store, Plain("slack")) as running:
        assert nothing_lost(await running.left("slack:1"), TIMER - 11)


@pytest.mark.virtual_time
async def test_the_first_request_after_a_laptop_wakes_is_on_the_right_clock(store):
    asleep = [0]
    async with Running(store, Plain("web"), clock=Clock(lambda: time.time() + asleep[0])) as running:
        await running.begin("web:1", "duel questions=2 seconds=20")
        await running.say("web:1", "ana", "/move start")
        asleep[0] = 3600
        (ends,) = moments((await running.say("web:1", "ana", "/hand")).screen)
        assert ends == pytest.approx(time.time() + 3600 + 20, abs=1)
        assert running.bot.database.clock.lag == pytest.approx(3600, abs=1)


@pytest.mark.virtual_time
@pytest.mark.parametrize("at_once", [1, countdowns.MOST_AT_ONCE])
async def test_countdowns_are_redrawn_after_an_outage(store, monkeypatch, at_once):
    monkeypatch.setattr(countdowns, "MOST_AT_ONCE", at_once)
    slack = Plain("slack")
    async with Running(store, slack) as running:
        await running.begin("slack:1", "duel minutes=10")
        await asyncio.sleep(1)
        (before,) = (at for screen in slack.screens.values() for at in moments(screen))
        slack.connected = False
        await asyncio.sleep(120)
        slack.connected = True
        await asyncio.sleep(2)
        (after,) = (at for screen in slack.screens.values() for at in moments(screen))
        assert 120 <= after - before <= 122 + BEAT_SECONDS


@pytest.mark.virtual_time
async def test_a_connection_starts_from_the_lag_that_all_once_shared(store):
    released = Recess(store, [Plain("slack")], Clock(), Luck())
    released.database.clock.lag = 5000

    async def shared_heartbeat(uow):
        uow.save(Uptime(beat=uow.time_of_day, lag=5000))

    await released.database.transact(SYSTEM, shared_heartbeat)
    old = Running(store)
    old.bot = released
    await old.begin("slack:1")
    await released.jobs.close()
    await asyncio.sleep(600)
    slack = Plain("slack")
    slack.connected = False
    async with Running(store, slack, Plain("web")) as running:
        await asyncio.sleep(600)
        slack.connected = True
        await asyncio.sleep(1)
        assert await running.left("slack:1") == pytest.approx(TIMER, abs=1.1)


@pytest.mark.virtual_time
@pytest.mark.parametrize(("before", "after"), [(2, 3), (3, 2), (2, 1)])
async def test_changing_the_shard_count_moves_no_clock(store, before, after):
    spaces = [f"discord:{number}" for number in range(6)]
    discord = Sharded("discord", before)
    async with Running(store, discord) as running:
        discord.dead.add("discord 1")
        await asyncio.sleep(500)
        discord.dead.clear()
        await asyncio.sleep(10)
        for space in spaces:
            await running.begin(space)
    await asyncio.sleep(60)
    for _ in range(2):
        async with Running(store, Sharded("discord", after)) as running:
            assert all([nothing_lost(await running.left(space), TIMER) for space in spaces])
    async with Running(store, Sharded("discord", after)) as running:
        await asyncio.sleep(TIMER - 1)
        assert None not in [await running.left(space) for space in spaces]
        await asyncio.sleep(BEAT_SECONDS + 3)
        assert [await running.left(space) for space in spaces] == [None] * 6


@pytest.mark.virtual_time
async def test_an_idle_bot_checks_and_writes_once_in_five_seconds(store, monkeypatch):
    discord = Sharded("discord")
    async with Running(store, discord) as running:
        await running.begin("discord:0", "odds-evens timer=0")
        await asyncio.sleep(20)
        commits, commit = [], store.commit
        monkeypatch.setattr(store, "commit", lambda change: commits.append(change) or commit(change))
        discord.checks = 0
        await asyncio.sleep(100)
        assert 15 <= discord.checks == len(commits) <= 20
        assert running.bot.database.clock.lag < 0.01


@pytest.mark.virtual_time
async def test_a_space_out_of_reach_is_tidied_in_the_end_and_again_once_it_is_back(store):
    ahead = [0]
    clock = Clock(lambda: time.time() + ahead[0])
    slack = Plain("slack")
    async with Running(store, slack, clock=clock) as running:
        await running.begin("slack:1")

        async def next_tidy():
            return (await running.bot.database.transact("slack:1", lambda uow: uow.get(Space, ONLY))).tidy_at

        first = await next_tidy()
        slack.connected = False
        ahead[0] = 60 * DAY
        await asyncio.sleep(2)
        assert await next_tidy() == pytest.approx(first + 46 * DAY, abs=10)
        assert nothing_lost(await running.left("slack:1"), TIMER)
        slack.connected = True
        await asyncio.sleep(2)
        ahead[0] += 3600
        await asyncio.sleep(2)
        assert await next_tidy() == pytest.approx(first, abs=10)


async def test_a_connection_is_up_if_any_process_has_it_and_the_room_does_not_count(postgres_url):
    at = [1_800_000_000.0]
    slacks = [Plain("slack"), Plain("slack")]
    async with AsyncExitStack() as stack:
        processes = []
        for chat in (*slacks, Plain("web")):
            store = await open_database(postgres_url)
            stack.push_async_callback(store.close)
            processes.append(
                await stack.enter_async_context(Running(store, chat, clock=Clock(lambda: at[0])))
            )
        first, second, room = processes

        async def step(seconds, connection):
            """Move the clock, and wait for a heartbeat."""
            at[0] += seconds

            async def has_beaten():
                uptime = await room.bot.database.transact(SYSTEM, lambda uow: uow.get(Uptime, connection))
                return uptime and uptime.beat == at[0]

            await eventually(has_beaten)

        await step(0, "slack")
        await first.begin("slack:1")
        slacks[0].connected = False
        for _ in range(3):
            await step(6, "slack")
        assert await second.left("slack:1") == TIMER - 18

        slacks[1].connected = False
        for _ in range(3):
            await step(6, "web")
        slacks[0].connected = True
        await step(6, "slack")
        await first.say("slack:1", "ana", "/hand")
        assert await first.left("slack:1") == TIMER - 18
        assert next_deadline(await first.table("slack:1")) > await first.play_time("slack:1")
