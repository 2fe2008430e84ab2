"""Each space's play time, so that an outage of one platform or shard stops only its own clocks.

A space's lag is its connection's (see `uptime`) plus an offset. The offset is zero until the space moves to
another connection, as when the shard count changes, and is then set so that its play time does not jump.

Until it is asked to keep time, as the console never does, it leaves every space on the database's clock.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import cast

from adapters.chat import Chat, Connections
from adapters.storage.store import Key, Unavailable
from bot.clock import Clock
from bot.delivery.countdowns import redraw_countdowns
from bot.jobs import OUTAGE_REST, Jobs
from bot.scheduler.models import UPTIME, SpaceClock, Uptime
from bot.scheduler.uptime import ConnectionClock, lag_if_stopped, read_uptime
from bot.store.database import Database
from bot.store.documents import ONLY, SYSTEM
from bot.store.unit_of_work import UnitOfWork
from engine.words import DAY

# How long a request waits for a stopped clock to be restarted. After that it is served on the stopped one.
REQUEST_WAIT = 1
# After this the data of a space that nobody can reach goes on ageing, so that it is erased in the end.
LONGEST_PAUSE = 14 * DAY


class Timekeeper:
    """Gives each space its clock, and checks the connections that those clocks depend on."""

    def __init__(
        self, database: Database, jobs: Jobs, chat_for: Callable[[str], Chat | None], chats: Sequence[Chat]
    ) -> None:
        self._database = database
        self._jobs = jobs
        self._plain_database = database.on_clock(database.clock)  # which does not ask for a clock
        self._chat_for = chat_for
        self._chats = list(chats)
        self._connections: dict[str, ConnectionClock] = {}
        self._spaces: dict[str, SpaceClock] = {}
        self._most_ahead = 0.0
        self._keeping_time = False
        self._watching = False  # checks are regular, so a missing heartbeat means something
        self._may_be_up: Callable[[], bool] = lambda: True
        database.clock_for = self.clock_for
        database.listeners.append(self._forget_if_erased)

    # Keeping time

    def watch(self, may_be_up: Callable[[], bool]) -> None:
        """From now on, run a clock only with proof. Whoever calls this goes on to call `check_connections`."""
        self._keeping_time = self._watching = True
        self._may_be_up = may_be_up
        for connection in self._connections.values():
            connection.down = True

    def check_connections(self) -> None:
        """Start the checks that are due, and wait for none, so that a slow one holds up no other platform."""
        for chat, connection in self._held():
            if connection.wants_check(suspect=not chat.connected):
                connection.check()

    async def keep_time(self) -> None:
        """Store the heartbeats that are due. Unless it is watching, take the caller's word that all is up."""
        self._keeping_time = True
        for _, connection in self._held():
            if connection.down or not connection.wants_check():
                continue
            if self._watching:
                await asyncio.shield(connection.check())
            else:
                await connection.beat()

    async def stop(self) -> None:
        """Stop every clock until the next start, which refunds the time in between."""
        self._may_be_up = lambda: False
        for connection in list(self._connections.values()):
            await connection.stop()

    async def prove(self, space: str) -> bool:
        """Say whether the space can be reached at this moment, which must be so for a deadline to pass."""
        connection = self._connection_of(space) if self._watching else None
        return connection is None or await connection.prove()

    async def heard_from(self, space: str) -> None:
        """Restart a stopped clock before a request is served, so that the reply's countdowns are right."""
        connection = self._connection_of(space) if self._watching else None
        if connection and connection.is_stopped():
            await asyncio.wait([connection.check()], timeout=REQUEST_WAIT)

    # Telling the time

    def is_running(self, space: str) -> bool:
        """Say whether this process serves a space, and its clock is running."""
        if self._watching:
            connection = self._connection_of(space)
            return connection is not None and not connection.is_stopped()
        chat = self._chat_for(space)
        return chat is not None and chat.connected

    def most_ahead(self) -> float:
        """Give the most by which any space's play time is ahead of the database's clock."""
        return self._most_ahead

    async def clock_for(self, space: str) -> Clock:
        """Give the clock for one unit of work."""
        if not self._keeping_time or space == SYSTEM:
            return self._database.clock
        connection = self._connection_of(space)
        if connection is None:
            return await self.ageing_clock_for(space)
        await connection.load()
        followed = self._spaces.get(space)
        if followed is None or followed.connection != connection.name:
            followed = await self._follow(space, connection)
        return self._behind_by(self._lag_of(connection) + followed.offset)

    async def ageing_clock_for(self, space: str) -> Clock:
        """Give a clock for a space that may be out of reach. Unlike a player's, it does not stop for ever."""
        followed = await self._plain_database.transact(space, lambda uow: uow.get(SpaceClock, ONLY))
        followed = followed or SpaceClock(connection=ONLY)
        uptime = await self._plain_database.transact(SYSTEM, lambda uow: uow.get(Uptime, followed.connection))
        if uptime is None:
            return self._database.clock
        stopped = lag_if_stopped(uptime, self._database.clock.time_of_day())
        return self._behind_by(min(stopped, uptime.lag + LONGEST_PAUSE) + followed.offset)

    def _behind_by(self, lag: float) -> Clock:
        clock = Clock(self._database.clock.time_of_day)
        clock.lag = lag
        return clock

    def _lag_of(self, connection: ConnectionClock) -> float:
        assert connection.uptime
        if self._watching and connection.is_stopped():
            return lag_if_stopped(connection.uptime, self._database.clock.time_of_day())
        return connection.uptime.lag

    async def _follow(self, space: str, connection: ConnectionClock) -> SpaceClock:
        """Put a space on its connection's clock, at the play time that it had reached on any other."""

        async def work(uow: UnitOfWork) -> SpaceClock:
            stored = await uow.get(SpaceClock, ONLY)
            if stored and stored.connection == connection.name:
                return stored
            offset = 0.0
            if stored:
                old = await self._plain_database.transact(SYSTEM, partial(read_uptime, stored.connection))
                old_lag = lag_if_stopped(old, self._database.clock.time_of_day()) + stored.offset
                offset = old_lag - self._lag_of(connection)
            followed = SpaceClock(connection=connection.name, offset=offset)
            uow.save(followed)
            return followed

        followed = self._spaces[space] = await self._plain_database.transact(space, work)
        self._most_ahead = max(self._most_ahead, -followed.offset)
        return followed

    def _forget_if_erased(self, uow: UnitOfWork) -> None:
        if uow.purge:
            self._spaces.pop(uow.space, None)

    # The connections

    def _held(self) -> list[tuple[Chat, ConnectionClock]]:
        return [
            (chat, self._connection(chat, name))
            for chat in self._chats
            for name in _connections_of(chat).connections
        ]

    def _connection_of(self, space: str) -> ConnectionClock | None:
        chat = self._chat_for(space)
        return self._connection(chat, _connections_of(chat).connection_of(space)) if chat else None

    def _connection(self, chat: Chat, name: str) -> ConnectionClock:
        if name not in self._connections:
            connection = ConnectionClock(
                name, self._plain_database, partial(self._is_up, chat, name), self._resumed
            )
            connection.down = self._watching
            self._connections[name] = connection
            if chat not in self._chats:
                self._chats.append(chat)
        return self._connections[name]

    async def _is_up(self, chat: Chat, name: str) -> bool:
        return self._may_be_up() and await _connections_of(chat).is_up(name)

    def _resumed(self, connection: ConnectionClock) -> None:
        # The database's clock keeps the least lag, so that whatever is due anywhere is due by it.
        self._database.clock.lag = min(each.uptime.lag for each in self._connections.values() if each.uptime)
        self._jobs.ask(Key(SYSTEM, UPTIME.name, connection.name), self._redraw)

    async def _redraw(self, key: Key) -> None:
        connection = self._connections[key.id]
        while True:  # nothing else would ask again
            with suppress(Unavailable):
                await redraw_countdowns(
                    self._database, lambda space: self._connection_of(space) is connection
                )
                return
            await asyncio.sleep(OUTAGE_REST)


class _OneConnection:
    """The `Connections` of a chat that does not name any."""

    def __init__(self, chat: Chat) -> None:
        self._chat = chat

    @property
    def connections(self) -> Sequence[str]:
        return (self._chat.platform,)

    def connection_of(self, space: str) -> str:
        return self._chat.platform

    async def is_up(self, connection: str) -> bool:
        return self._chat.connected


def _connections_of(chat: Chat) -> Connections:
    # This is on the path of every move, and isinstance is slow for a protocol.
    return cast("Connections", chat) if hasattr(chat, "connection_of") else _OneConnection(chat)
