"""What is stored about a board's message, and how each thing that befalls the message changes that."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from adapters.chat import ChatError, NotAllowed, TryLater
from bot.delivery.models import BoardMessage
from bot.delivery.notices import stop_waiting_for_thread
from bot.delivery.subjects import Drawing, Threads, draw_board, is_waiting_for_a_thread, subjects_in
from bot.jobs import CLAIM_SECONDS
from bot.store.unit_of_work import UnitOfWork
from engine.screen import Screen

UNKNOWN = "?"  # the digest of a message that may show anything
REFUSED_RETRY = 15
LONGEST_RETRY = 900
MOST_FAILURES = 8  # after which a finished game's board is given up


class Landed(NamedTuple):
    """A drawing that was sent, as a `new` message or over an old one.

    It is current while its BoardMessage stays at `version`, since every change to a board wakes that.
    """

    message: str
    digest: str
    new: bool = False
    version: int | None = None


class Drawn(NamedTuple):
    """A board as it was when its BoardMessage was at `version`."""

    screen: Screen
    version: int


class Survey(NamedTuple):
    """A board as it was before any claim, the drawing if it is to be sent now, and the messages it has replaced."""

    posted: BoardMessage
    drawing: Drawing | None
    replaced: list[str]
    version: int = 0  # of the BoardMessage, when the drawing was made


def look_of(screen: Screen) -> tuple[Screen, bool]:
    """Give what tells two drawings apart. A change to or from the picture style may change nothing else."""
    return screen, screen.illustration is not None and screen.illustration.when == "every move"


def digest(screen: Screen) -> str:
    _, is_pictured = look_of(screen)
    shown = repr(screen) + ("picture" if is_pictured else "")
    return blake2b(shown.encode(errors="replace"), digest_size=8).hexdigest()


def needs_post(posted: BoardMessage, drawing: Drawing) -> bool:
    return drawing.wants_thread or posted.message is None or posted.repost


async def survey(id_: str, landed: Sequence[Landed], uow: UnitOfWork) -> Survey | None:
    """Write down what has landed and see what is left to do. A post is claimed, since two would both show."""
    stored = await uow.get(BoardMessage, id_)
    if stored is None:
        return None
    posted, replaced = _after(stored, landed)
    version = uow.version(BoardMessage, id_)
    is_current = [(each.message, each.version) for each in landed] == [(posted.message, version)]
    is_shown = is_current and posted.digest != UNKNOWN and not posted.repost
    if is_shown and not await is_waiting_for_a_thread(uow, posted):
        _rest(uow, posted)  # the usual case, which needs no second drawing to compare
        return Survey(posted, None, replaced)
    drawing = await draw_board(uow, stored)
    if drawing is None:
        uow.delete(stored)
        return None
    until = uow.now + CLAIM_SECONDS
    if needs_post(posted, drawing):
        if posted.claimed_until > uow.now:
            uow.save(posted.but(due=posted.claimed_until), attended=True)
            return Survey(posted, None, replaced)
        uow.save(posted.but(due=until, claimed_until=until), attended=True)
    elif posted.digest == digest(drawing.screen):
        if posted != stored or uow.is_due(BoardMessage, id_):
            _rest(uow, posted)
        return Survey(posted, None, replaced)
    elif posted != stored:
        uow.save(posted.but(due=until), attended=True)
    return Survey(posted, drawing, replaced, version)


def _rest(uow: UnitOfWork, posted: BoardMessage) -> None:
    uow.can_be_redone = True  # since without this change the board is still due
    uow.save(posted.but(due=None, claimed_until=0, failures=0, problem=""), attended=True)


async def newest(id_: str, drawn: Drawn, uow: UnitOfWork) -> Drawn:
    """Draw a board again if it has been woken since. Its message is read first, so that no change is missed."""
    posted = await uow.get(BoardMessage, id_)
    version = uow.version(BoardMessage, id_)
    if posted is None or version == drawn.version:
        return drawn
    drawing = await draw_board(uow, posted)
    return Drawn(drawing.screen, version) if drawing else drawn


def _after(posted: BoardMessage, landed: Sequence[Landed]) -> tuple[BoardMessage, list[str]]:
    replaced = []
    for message, shows, new, _ in landed:
        # A press also tells of a message that was posted just before a crash.
        if message != posted.message and (new or posted.message is None):
            if posted.message:
                replaced.append(posted.message)
            posted = posted.but(message=message, repost=False, edition=posted.edition + 1, claimed_until=0)
        if message == posted.message:
            posted = posted.but(digest=shows)
        else:
            replaced.append(message)  # a spare board was pressed
    return posted, [message for message in dict.fromkeys(replaced) if message != posted.message]


async def renew(id_: str, uow: UnitOfWork) -> None:
    if (posted := await uow.get(BoardMessage, id_)) and posted.claimed_until:
        until = uow.now + CLAIM_SECONDS
        uow.save(posted.but(due=until, claimed_until=until), attended=True)


async def settle_in(
    id_: str, thread: str | None, advice: str, uow: UnitOfWork, heads_thread: bool = False
) -> None:
    """Put a board and its subject in their thread, unless another process has placed them already."""
    posted = await uow.get(BoardMessage, id_)
    if posted is None or not await is_waiting_for_a_thread(uow, posted):
        return
    # If another board has taken the thread for a spare, this one still wants a thread.
    if thread is None or await is_free(posted.subject, posted.channel, thread, uow):
        await _threads(uow, posted.subject).enter(uow, id_, thread, advice)
        posted = posted.but(thread=thread, heads_thread=heads_thread)
        await stop_waiting_for_thread(uow, id_)
    uow.save(posted.but(claimed_until=0))


async def leave_thread(id_: str, uow: UnitOfWork) -> None:
    """Have a subject want a new thread, since the board that heads its old one is to be replaced."""
    posted = await uow.get(BoardMessage, id_)
    if posted and posted.heads_thread:
        await _threads(uow, posted.subject).leave(uow, id_)
        uow.save(posted.but(thread=None, heads_thread=False, claimed_until=0))


async def is_free(subject: str, channel: str, thread: str, uow: UnitOfWork) -> bool:
    return await _threads(uow, subject).is_free(uow, channel, thread)


def _threads(uow: UnitOfWork, subject: str) -> Threads:
    threads = subjects_in(uow.registry)[subject].threads
    assert threads, f"a {subject} wanted a thread, and has no way to enter one"
    return threads


async def lose(id_: str, message: str | None, uow: UnitOfWork) -> None:
    """Have a message that is gone, or can no longer be edited, replaced, unless it has been already."""
    if (posted := await uow.get(BoardMessage, id_)) and posted.message == message:
        uow.save(posted.but(repost=True, claimed_until=0, due=uow.now + CLAIM_SECONDS))


async def put_off(id_: str, error: ChatError, live: bool, uow: UnitOfWork) -> None:
    """Try a board again later, backing off, or give up on one that is finished and keeps failing."""
    posted = await uow.get(BoardMessage, id_)
    if posted is None:
        return
    asked = error.seconds if isinstance(error, TryLater) else REFUSED_RETRY
    wait = min(max(asked, 2**posted.failures), LONGEST_RETRY)
    is_worth_retrying = live or posted.failures < MOST_FAILURES
    failed = posted.but(
        due=uow.now + wait if is_worth_retrying else None,
        problem=str(error) if isinstance(error, NotAllowed) else "",
        failures=posted.failures + 1,
        # The call may have landed although it failed, so the claim stays as a mark that has run out.
        digest=UNKNOWN,
        claimed_until=uow.now,
    )
    uow.save(failed, attended=True)


async def abandon(id_: str, uow: UnitOfWork) -> None:
    if posted := await uow.get(BoardMessage, id_):
        await subjects_in(uow.registry)[posted.subject].close(uow, id_)
        uow.delete(posted)
