"""How many processes are spending one workspace's budget of edits.

Slack's greeting counts the open sockets, but only as each one opens, so a process would never hear of a later one
or of a death. So each process that is editing keeps a short-lived note in the database that they share.
"""

import math
import secrets

from adapters import clock
from adapters.chat import Bot

NOTE = "slack editor "
RECOUNT_SECONDS = 5
NOTE_SECONDS = 15


class Editors:
    """The processes that have edited lately. An idle one takes no share, and writes nothing."""

    def __init__(self, bot: Bot, space: str) -> None:
        self._bot = bot
        self._space = space
        self._key = NOTE + secrets.token_hex(4)
        self._others = 0
        self._counted_at = -math.inf

    async def count(self) -> int:
        """Say that this process is editing, and give how many are."""
        now = clock.time_of_day()
        if abs(now - self._counted_at) >= RECOUNT_SECONDS:  # the clock can be set back
            self._counted_at = now
            await self._bot.remember(self._space, self._key, str(now))
            self._others = await self._count_others(now)
        return 1 + self._others

    async def _count_others(self, now: float) -> int:
        others = 0
        for key, written in (await self._bot.recall(self._space)).items():
            if not key.startswith(NOTE) or key == self._key:
                continue
            if abs(now - float(written)) < NOTE_SECONDS:
                others += 1
            else:
                await self._bot.remember(self._space, key, None)
        return others
