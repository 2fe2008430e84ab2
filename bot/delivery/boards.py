"""Keeping every public board current.

A board is a drawing of stored state, and its `BoardMessage` says what the message shows. Every change wakes that
document in its own commit, so after a crash the scheduler finds the boards that are behind.

One rule settles every race, within a process or between several: whoever sends a drawing then writes down what
landed and compares it with the stored state. So the last to land is either current or sent again. Most drawings
are sent as the reply to a press, and cost no further call. With only one process the writing can wait: see
`unwritten`.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from adapters.chat import (
    ChannelGone,
    Chat,
    ChatError,
    History,
    MessageGone,
    NotAllowed,
    Place,
    Reply,
    Respond,
    Tallies,
    ThreadStarter,
)
from adapters.storage.store import Key
from bot.delivery import postings, spares
from bot.delivery.models import BOARD_MESSAGE, BoardMessage
from bot.delivery.postings import UNKNOWN, Drawn, Landed, Survey, digest
from bot.delivery.subjects import Drawing, Shown, subjects_in
from bot.delivery.unwritten import Showing, Unwritten, is_unchanged
from bot.jobs import Jobs, renewing
from bot.ops import metrics
from bot.store.database import Database
from engine.screen import Screen

log = logging.getLogger(__name__)

TALLY_SECONDS = 2  # between two edits that only change a count


@dataclass(slots=True)
class _Outbox:
    """The drawings of one board that are on their way, or have landed and are not written down yet."""

    in_flight: int = 0
    begun: int = 0
    landed: list[Landed] = field(default_factory=list)
    is_surveyed: bool = False  # a survey is under way, or has been put off until they have landed

    def begin(self) -> int:
        """Give a ticket, which stays equal to `begun` only while its drawing has the way to itself."""
        self.in_flight += 1
        self.begun += 1
        return self.begun if self.in_flight == 1 else -1

    def end(self, ticket: int, landed: Landed | None) -> None:
        self.in_flight -= 1
        if landed is None:
            return
        if not landed.new and ticket != self.begun:
            # Of drawings that were on their way together, any may have arrived last.
            landed = landed._replace(digest=UNKNOWN)
        self.landed.append(landed)

    def holds_only(self, ticket: int) -> bool:
        return ticket == self.begun and not (self.landed or self.is_surveyed)


class Boards:
    """The keeper of boards. It rests for `pace` seconds after an edit, so that a burst becomes one more."""

    def __init__(
        self,
        database: Database,
        jobs: Jobs,
        chat_for: Callable[[str], Chat | None],
        pace: float,
    ) -> None:
        self._database = database
        self._jobs = jobs
        self._chat_for = chat_for
        self._pace = pace
        self._outboxes: defaultdict[Key, _Outbox] = defaultdict(_Outbox)
        self._unwritten = Unwritten(database)

    async def recover(self) -> None:
        """Make up for what the last run knew of its boards, and did not store."""
        await self._unwritten.recover()

    def write_down(self) -> None:
        """Store now what would otherwise wait for the scheduler."""
        for key in self._unwritten.boards():
            self._outboxes[key].landed[:0] = self._unwritten.take(key)
            self.refresh(key.space, key.id)

    def stop_waiting(self) -> None:
        """Store everything at once from now on, since the scheduler may not come again."""
        self._unwritten.stop_waiting()
        self.write_down()

    def refresh(self, space: str, id_: str) -> None:
        self._jobs.ask(Key(space, BOARD_MESSAGE.name, id_), self._bring_up_to_date)

    async def show(
        self, space: str, board: Shown, reply: Reply, respond: Respond, pressed: str | None
    ) -> None:
        """Send a reply that is a board, and see that it is written down or made good."""
        id_, version = board
        key = Key(space, BOARD_MESSAGE.name, id_)
        ticket = self._outboxes[key].begin()
        landed = None
        is_kept = False
        if pressed and reply.to == "pressed":
            landed = Landed(pressed, UNKNOWN)  # since the reply may get through although it seems to fail
        try:
            if new := await respond(reply):
                landed = Landed(new, digest(reply.screen), new=True, version=version)
            elif landed and version and self._keep(key, ticket, landed.message, Drawn(reply.screen, version)):
                is_kept = True
            elif landed:
                landed = landed._replace(digest=digest(reply.screen), version=version)
        finally:
            if not is_kept:
                self._outboxes[key].end(ticket, landed)
                self.refresh(space, id_)

    def _keep(self, key: Key, ticket: int, message: str, drawn: Drawn) -> bool:
        """Finish with a drawing by only remembering it, if it had the way to itself and is current."""
        if not (
            self._outboxes[key].holds_only(ticket) and self._unwritten.keep(key, Showing(message, drawn))
        ):
            return False
        del self._outboxes[key]
        return True

    async def _bring_up_to_date(self, key: Key) -> None:
        await self._unwritten.recover()  # since a request may come before the scheduler's first sweep
        chat = self._chat_for(key.space)
        # A board that a reply has just drawn is being looked after.
        if key not in self._outboxes and key not in self._unwritten and isinstance(chat, History):
            for spare in await spares.find_boards(self._database, chat, key):
                self._outboxes[key].landed.append(Landed(spare, UNKNOWN, new=True))
        next_tally = 0.0  # when, by the event loop's clock, a count may next be sent
        while chat and (survey := await self._survey(key)):
            posted, drawing, replaced, version = survey
            place = Place(key.space, posted.channel, posted.thread)
            for message in replaced:  # apart, as deletions are rationed too and must not hold up the board
                self._jobs.ask(Key(key.space, "retired", message), partial(_retire, chat, place))
            if await self._is_resting(next_tally, posted, drawing):
                continue
            is_summary = subjects_in(self._database.registry)[posted.subject].is_summary
            if drawing is None:
                if is_summary:
                    await asyncio.sleep(self._pace)
                return
            try:
                await self._step(chat, key, place, posted, drawing, version)
                next_tally = self._next_tally(chat) if drawing.is_tally else 0
                if not (drawing.is_tally or is_summary) and self._unwritten.is_current(key):
                    return
            except ChannelGone:
                log.info("Closing %s %s in %s, whose channel is gone", posted.subject, key.id, key.space)
                await self._database.transact(key.space, partial(postings.abandon, key.id))
            except ChatError as error:
                log.warning("Could not draw the board of %s in %s: %s", key.id, key.space, error)
                metrics.FAILED_BOARDS.inc()
                self._unwritten.take(key)  # the message may now show anything
                await self._database.transact(
                    key.space, partial(postings.put_off, key.id, error, drawing.live)
                )
                return

    def _next_tally(self, chat: Chat) -> float:
        if not self._pace:
            return 0
        seconds = chat.tally_seconds if isinstance(chat, Tallies) else TALLY_SECONDS
        return asyncio.get_running_loop().time() + seconds

    async def _is_resting(self, next_tally: float, posted: BoardMessage, drawing: Drawing | None) -> bool:
        """Wait a little if it is too soon for another count. Anything else goes at once, so this looks often."""
        wait = next_tally - asyncio.get_running_loop().time()
        if wait <= 0 or (drawing and (postings.needs_post(posted, drawing) or not drawing.is_tally)):
            return False
        await asyncio.sleep(min(wait, self._pace / 2))
        return True

    async def _survey(self, key: Key) -> Survey | None:
        """Give None while a reply is on its way, since that asks for another look when it has landed."""
        may_wait = self._unwritten.may_wait and key not in self._outboxes
        if may_wait and (
            survey := await self._database.transact(key.space, partial(self._unwritten.survey, key))
        ):
            return survey
        outbox = self._outboxes[key]
        outbox.is_surveyed = True
        if outbox.in_flight:
            return None
        outbox.landed[:0] = self._unwritten.take(key)
        landed = tuple(outbox.landed)
        try:
            survey = await self._database.transact(key.space, partial(postings.survey, key.id, landed))
            del outbox.landed[: len(landed)]  # only now, or a fault in the database would lose a message's id
        finally:
            if not (outbox.in_flight or outbox.landed):
                del self._outboxes[key]
        return survey

    async def _step(
        self, chat: Chat, key: Key, place: Place, posted: BoardMessage, drawing: Drawing, version: int
    ) -> None:
        if key in self._outboxes:  # a reply has set out since the survey, and may be all it takes
            return
        if postings.needs_post(posted, drawing):
            async with renewing(lambda: self._database.transact(key.space, partial(postings.renew, key.id))):
                if posted.heads_thread:
                    await self._database.transact(key.space, partial(postings.leave_thread, key.id))
                elif drawing.wants_thread and isinstance(chat, ThreadStarter):
                    await self._start_thread(chat, key, posted, Drawn(drawing.screen, version))
                elif drawing.wants_thread:
                    await self._open_thread(chat, key, posted, drawing.title)
                else:
                    await self._post(chat, key, place, posted, drawing.screen)
        else:
            try:
                await self._edit(chat, key, place, posted, Drawn(drawing.screen, version), drawing.urgent)
            except MessageGone:
                await self._database.transact(key.space, partial(postings.lose, key.id, posted.message))
            else:
                # A tally has a rest of its own, which anything else cuts short.
                if self._pace and not drawing.is_tally:
                    await asyncio.sleep(self._pace)

    async def _start_thread(self, chat: ThreadStarter, key: Key, posted: BoardMessage, drawn: Drawn) -> None:
        """Post a board in the channel, and at the next step, once its id is stored, make it a thread."""
        if posted.message and not posted.repost:
            settle = partial(postings.settle_in, key.id, posted.message, "", heads_thread=True)
            await self._database.transact(key.space, settle)
            return

        async def newest() -> Screen:
            nonlocal drawn
            drawn = await self._database.transact(key.space, partial(postings.newest, key.id, drawn))
            return drawn.screen

        message = await chat.start_thread(Place(key.space, posted.channel), newest)
        self._outboxes[key].landed.append(Landed(message, digest(drawn.screen), new=True))

    async def _open_thread(self, chat: Chat, key: Key, posted: BoardMessage, title: str) -> None:
        channel = Place(key.space, posted.channel)
        thread = None
        advice = ""
        if posted.claimed_until and isinstance(chat, History):  # an earlier try may have opened one
            thread = await spares.find_thread(self._database, chat, channel, posted.subject, title)
        try:
            thread = thread or await chat.open_thread(channel, title)
        except NotAllowed as error:
            advice = str(error)
        await self._database.transact(key.space, partial(postings.settle_in, key.id, thread, advice))

    async def _post(self, chat: Chat, key: Key, place: Place, posted: BoardMessage, screen: Screen) -> None:
        nonce = f"{posted.id}-{posted.edition}"
        message = await chat.post(place, screen, nonce=nonce)
        # After an earlier try, the nonce may bring back that post, showing an earlier drawing.
        shows = UNKNOWN if posted.claimed_until else digest(screen)
        self._outboxes[key].landed.append(Landed(message, shows, new=True))

    async def _edit(
        self, chat: Chat, key: Key, place: Place, posted: BoardMessage, drawn: Drawn, urgent: bool
    ) -> None:
        assert posted.message
        ticket = 0
        landed = None
        is_kept = False

        async def newest() -> Screen:
            nonlocal drawn, ticket
            ticket = ticket or self._outboxes[key].begin()
            if not is_unchanged(self._database, key, drawn):
                drawn = await self._database.transact(key.space, partial(postings.newest, key.id, drawn))
            return drawn.screen

        try:
            await chat.edit(place, posted.message, newest, urgent)
            is_kept = bool(ticket) and self._keep(key, ticket, posted.message, drawn)
            if not is_kept:
                landed = Showing(posted.message, drawn).landed()
        finally:
            if ticket and not is_kept:
                self._outboxes[key].end(ticket, landed)


async def _retire(chat: Chat, place: Place, old: Key) -> None:
    try:
        await chat.retire(place, old.id)
    except ChatError as error:
        # Its buttons carry their prompt, so an old board that stays behind can do no harm.
        log.info("Could not remove an old board in %s: %s", place.space, error)
