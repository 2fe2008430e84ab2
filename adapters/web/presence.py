"""Whether a device can still be taken to be in the same pupil's hands.

School devices are shared, so a cookie says only who used one last. After a gap the room sends it nothing until
the pupil says who they are. A pupil has one device at a time, so their gap is also their device's.
"""

import asyncio
from collections.abc import Callable, Collection, Iterable

from pydantic import TypeAdapter

from adapters.chat import Bot
from engine.frozen import Frozen

AWAY_SECONDS = 5 * 60  # with no page open: about the time between two lessons
IDLE_SECONDS = 30 * 60  # with a page open, but nothing pressed
_NOTE = "presence"


class Seen(Frozen):
    """When somebody last did something, and last had a page open. `assumed` times were not observed."""

    acted: float
    connected: float
    assumed: bool = False


_STORED = TypeAdapter(dict[str, Seen])


class Presence:
    """When each person was last seen. One note holds everybody, so that a press costs no write."""

    def __init__(self, bot: Bot, space: str, now: Callable[[], float]) -> None:
        self._bot = bot
        self._space = space
        self._now = now
        self._seen: dict[str, Seen] = {}
        self._stored: dict[str, Seen] = {}
        self._saving = asyncio.Lock()

    async def load(self, people: Collection[str]) -> None:
        note = (await self._bot.recall(self._space)).get(_NOTE)
        if note is not None:
            self._stored = _STORED.validate_json(note)
            self._seen = dict(self._stored)
            return
        # This room was stored without any times. Pages that are open across the upgrade play on.
        now = self._now()
        self._seen = dict.fromkeys(people, Seen(acted=now, connected=now, assumed=True))
        await self.save(people)

    async def save(self, people: Collection[str]) -> None:
        """Store the times of those who are still in the room."""
        async with self._saving:
            self._seen = {id_: seen for id_, seen in self._seen.items() if id_ in people}
            seen = dict(self._seen)
            if seen != self._stored:
                await self._bot.remember(self._space, _NOTE, _STORED.dump_json(seen).decode())
                self._stored = seen

    def acted(self, id_: str) -> None:
        now = self._now()
        self._seen[id_] = Seen(acted=now, connected=now)

    def connected(self, id_: str) -> None:
        if id_ in self._seen:
            self._seen[id_] = self._seen[id_].but(connected=self._now())

    def left(self, id_: str) -> None:
        """Start a gap at once, because somebody has signed out or handed the device on."""
        self._seen.pop(id_, None)

    def copy(self, source: str, target: str) -> None:
        self._seen[target] = self._seen[source]

    def last_acted(self, id_: str) -> float:
        return self._seen[id_].acted if id_ in self._seen else float("-inf")

    def is_assumed(self, id_: str) -> bool:
        return id_ in self._seen and self._seen[id_].assumed

    def idle_among(self, ids: Iterable[str]) -> list[str]:
        """List those who have pressed nothing for too long."""
        since = self._now() - IDLE_SECONDS
        return [id_ for id_ in ids if id_ not in self._seen or self._seen[id_].acted <= since]

    def is_recent(self, id_: str, *, page_open: bool) -> bool:
        seen = self._seen.get(id_)
        if seen is None or self._now() - seen.acted >= IDLE_SECONDS:
            return False
        return page_open or self._now() - seen.connected < AWAY_SECONDS
