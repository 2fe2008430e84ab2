"""What boards show, where that is known to this process and not stored yet.

Writing down what has landed is a second commit for every move. Where no other process uses the store it can wait:
the move has left its board due, so the scheduler comes within `REDRAW_GRACE`, and one commit then serves for all
the moves since. A crash meanwhile loses only this knowledge, and costs the board one needless edit.
"""

import asyncio
import math
from functools import partial
from typing import NamedTuple

from adapters.storage.store import Key, is_exclusive
from bot.delivery.models import BOARD_MESSAGE, BoardMessage
from bot.delivery.postings import UNKNOWN, Drawn, Landed, Survey, digest, look_of, needs_post
from bot.delivery.subjects import draw_board
from bot.store.database import Database
from bot.store.unit_of_work import UnitOfWork


class Showing(NamedTuple):
    """A message, and the drawing that was last sent over it."""

    message: str
    drawn: Drawn

    def landed(self) -> Landed:
        return Landed(self.message, digest(self.drawn.screen), version=self.drawn.version)


class Unwritten:
    """The boards whose stored digests may be out of date. Only if it `may_wait` does it take any more."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.may_wait = is_exclusive(database.store)
        self._has_recovered = not self.may_wait
        self._recovering = asyncio.Lock()
        self._showing: dict[Key, Showing] = {}

    def __contains__(self, key: Key) -> bool:
        return key in self._showing

    def boards(self) -> list[Key]:
        return list(self._showing)

    def keep(self, key: Key, showing: Showing) -> bool:
        """Remember a drawing that has landed, unless it is already behind or there is more to store than that."""
        found = self._database.peek(BoardMessage, key) if self.may_wait else None
        if found is None:
            return False
        posted, record = found
        is_current = record.version == showing.drawn.version
        if not (is_current and record.due is not None and _is_settled(posted, showing.message)):
            return False
        self._showing[key] = showing
        return True

    async def survey(self, key: Key, uow: UnitOfWork) -> Survey | None:
        """Compare a board with what it is known to show, and store nothing. None says that this will not do."""
        posted = await uow.get(BoardMessage, key.id)
        showing = self._showing.get(key)
        if not (posted and posted.message):
            return None
        if not _is_settled(posted, showing.message if showing else posted.message):
            return None
        if uow.is_overdue(BoardMessage, key.id) or not uow.is_due(BoardMessage, key.id):
            return None
        version = uow.version(BoardMessage, key.id)
        if showing and version == showing.drawn.version:
            return Survey(posted, None, [])
        drawing = await draw_board(uow, posted)
        if drawing is None or needs_post(posted, drawing):
            return None
        if showing:
            is_current = look_of(drawing.screen) == look_of(showing.drawn.screen)
        else:
            is_current = digest(drawing.screen) == posted.digest
        if not is_current:
            return Survey(posted, drawing, [], version)
        # As after a secret move. Remembering that spares the board another drawing when it is written down.
        self.keep(key, Showing(posted.message, Drawn(drawing.screen, version)))
        return Survey(posted, None, [], version)

    def is_current(self, key: Key) -> bool:
        """Say whether a board is known to show what is stored."""
        return key in self._showing and is_unchanged(self._database, key, self._showing[key].drawn)

    def take(self, key: Key) -> list[Landed]:
        """Hand over what is known of a board, to be written down."""
        showing = self._showing.pop(key, None)
        return [showing.landed()] if showing else []

    async def recover(self) -> None:
        """The first time, wipe the digests of the boards that are due, since the last run may have known better."""
        if self._has_recovered:
            return
        async with self._recovering:
            if not self._has_recovered:
                await self._doubt_due_boards()
                self._has_recovered = True

    async def _doubt_due_boards(self) -> None:
        database = self._database.on_clock(self._database.clock)  # the spaces' own may not have started
        for key, _ in await database.store.due(math.inf, BOARD_MESSAGE.name):
            await database.transact(key.space, partial(_doubt, key.id))

    def stop_waiting(self) -> None:
        self.may_wait = False


def is_unchanged(database: Database, key: Key, drawn: Drawn) -> bool:
    """Say whether it can be told from memory that a board has not been woken since it was drawn."""
    found = database.peek(BoardMessage, key)
    return found is not None and found[1].version == drawn.version


async def _doubt(id_: str, uow: UnitOfWork) -> None:
    if (posted := await uow.get(BoardMessage, id_)) and posted.message:
        uow.save(posted.but(digest=UNKNOWN))


def _is_settled(posted: BoardMessage, message: str) -> bool:
    """Say whether a board is in a message, with no post, failure or retry to be stored."""
    return posted.message == message and not (
        posted.repost or posted.claimed_until or posted.failures or posted.due is not None
    )
