"""What is stored about a board's message, and how each thing that befalls the message changes that."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from adapters.chat import ChatError, NotAllowed, TryLater
from bot.records.documents import Posted
from bot.records.draft import Draft
from bot.records.drawing import Drawing
from bot.records.places import spot_at
from bot.upkeep.jobs import CLAIM_SECONDS
from bot.upkeep.subjects import SUBJECTS, place_table, unplace_table
from engine.screen import Screen

UNKNOWN = "?"  # the digest of a message that may show anything
REFUSED_RETRY = 15
LONGEST_RETRY = 900
MOST_FAILURES = 8  # after which a finished game's board is given up


class Landed(NamedTuple):
    """A drawing that was sent, as a `new` message or over an old one.

    It is current for as long as its Posted stays at `version`, since every change to a board wakes that.
    """

    message: str
    digest: str
    new: bool = False
    version: int | None = None


class Drawn(NamedTuple):
    """A board as it was when its Posted was at `version`."""

    screen: Screen
    version: int


class Survey(NamedTuple):
    """A board as it was before any claim, the drawing if it is to be sent now, and the messages it has replaced."""

    posted: Posted
    drawing: Drawing | None
    replaced: list[str]
    version: int = 0  # of the Posted, when the drawing was made


def digest(screen: Screen) -> str:
    return blake2b(repr(screen).encode(errors="replace"), digest_size=8).hexdigest()


def needs_post(posted: Posted, drawing: Drawing) -> bool:
    return drawing.wants_thread or posted.message is None or posted.repost


async def survey(id_: str, landed: Sequence[Landed], draft: Draft) -> Survey | None:
    """Write down what has landed and see what is left to do. A post is claimed, since two would both show."""
    stored = await draft.get(Posted, id_)
    if stored is None:
        return None
    posted, replaced = _after(stored, landed)
    version = draft.version(Posted, id_)
    unchanged = Landed(stored.message or "", posted.digest, version=version)
    if posted.digest != UNKNOWN and not posted.repost and list(landed) == [unchanged]:
        _rest(draft, posted)  # the usual case, which needs no second drawing to compare
        return Survey(posted, None, replaced)
    drawing = await SUBJECTS[stored.subject].draw(draft, id_)
    if drawing is None:
        draft.delete(stored)
        return None
    until = draft.now + CLAIM_SECONDS
    if needs_post(posted, drawing):
        if posted.claimed_until > draft.now:
            draft.save(posted.but(due=posted.claimed_until), attended=True)
            return Survey(posted, None, replaced)
        draft.save(posted.but(due=until, claimed_until=until), attended=True)
    elif posted.digest == digest(drawing.screen):
        if posted != stored or draft.is_due(Posted, id_):
            _rest(draft, posted)
        return Survey(posted, None, replaced)
    elif posted != stored:
        draft.save(posted.but(due=until), attended=True)
    return Survey(posted, drawing, replaced, version)


def _rest(draft: Draft, posted: Posted) -> None:
    draft.save(posted.but(due=None, claimed_until=0, failures=0, problem=""), attended=True)


async def newest(id_: str, drawn: Drawn, draft: Draft) -> Drawn:
    """Draw a board again if it has been woken since. Its Posted is read first, so that no change is missed."""
    posted, version = await draft.get(Posted, id_), draft.version(Posted, id_)
    if posted and version != drawn.version and (drawing := await SUBJECTS[posted.subject].draw(draft, id_)):
        return Drawn(drawing.screen, version)
    return drawn


def _after(posted: Posted, landed: Sequence[Landed]) -> tuple[Posted, list[str]]:
    replaced = []
    for message, shows, new, _ in landed:
        # A press also tells of a message that was posted just before a crash.
        if message != posted.message and (new or posted.message is None):
            replaced += [posted.message] if posted.message else []
            posted = posted.but(message=message, repost=False, edition=posted.edition + 1, claimed_until=0)
        if message == posted.message:
            posted = posted.but(digest=shows)
        else:
            replaced.append(message)  # a spare board was pressed
    return posted, [message for message in dict.fromkeys(replaced) if message != posted.message]


async def renew(id_: str, draft: Draft) -> None:
    if (posted := await draft.get(Posted, id_)) and posted.claimed_until:
        until = draft.now + CLAIM_SECONDS
        draft.save(posted.but(due=until, claimed_until=until), attended=True)


async def settle_in(
    id_: str, thread: str | None, advice: str, draft: Draft, heads_thread: bool = False
) -> None:
    """Put a table and its board in their thread, unless another process has placed them already."""
    drawing = await SUBJECTS["table"].draw(draft, id_)
    if drawing and drawing.wants_thread and (posted := await draft.get(Posted, id_)):
        # If another table has taken the thread for a spare, this one still wants a thread.
        if thread is None or await is_free(posted.channel, thread, draft):
            await place_table(draft, id_, thread, advice)
            posted = posted.but(thread=thread, heads_thread=heads_thread)
        draft.save(posted.but(claimed_until=0))


async def leave_thread(id_: str, draft: Draft) -> None:
    """Have a table want a new thread, since the board that heads its old one is to be replaced."""
    if (posted := await draft.get(Posted, id_)) and posted.heads_thread:
        await unplace_table(draft, id_)
        draft.save(posted.but(thread=None, heads_thread=False, claimed_until=0))


async def is_free(channel: str, thread: str, draft: Draft) -> bool:
    """Say whether a thread has never had a table."""
    return not (await spot_at(draft, channel, thread)).table


async def lose(id_: str, message: str | None, draft: Draft) -> None:
    """Have a message that is gone, or can no longer be edited, replaced, unless it has been already."""
    if (posted := await draft.get(Posted, id_)) and posted.message == message:
        draft.save(posted.but(repost=True, claimed_until=0, due=draft.now + CLAIM_SECONDS))


async def put_off(id_: str, error: ChatError, live: bool, draft: Draft) -> None:
    if posted := await draft.get(Posted, id_):
        asked = error.seconds if isinstance(error, TryLater) else REFUSED_RETRY
        wait = min(max(asked, 2**posted.failures), LONGEST_RETRY)
        due = draft.now + wait if live or posted.failures < MOST_FAILURES else None
        problem = str(error) if isinstance(error, NotAllowed) else ""
        # The call may have landed although it failed, so the claim stays as a mark that has run out.
        changes = {"digest": UNKNOWN, "claimed_until": draft.now, "failures": posted.failures + 1}
        draft.save(posted.but(due=due, problem=problem, **changes), attended=True)


async def abandon(id_: str, draft: Draft) -> None:
    if posted := await draft.get(Posted, id_):
        await SUBJECTS[posted.subject].close(draft, id_)
        draft.delete(posted)
