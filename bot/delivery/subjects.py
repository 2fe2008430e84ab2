"""What a feature registers for something that has a public board, and how it asks for that to be redrawn."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bot.delivery.languages import public_language
from bot.delivery.models import BoardMessage
from bot.registry import Hook, Registry
from bot.store.unit_of_work import UnitOfWork
from engine.messages import translate
from engine.screen import Screen
from engine.translation import translate_screen
from engine.values import value_class

# The process that changed a board redraws it at once. The scheduler does after this, if that process has died.
REDRAW_GRACE = 10


@value_class
class Drawing:
    """What a public board should show now.

    Attributes:
        urgent: A player is waiting on it.
        is_tally: All that changes on it is a count, which is not worth an edit for every press.
        shared: It is played from one screen.
        rulings: It changes whenever a result is corrected; see `adapters.chat.Board`.
    """

    screen: Screen
    title: str
    live: bool
    urgent: bool = False
    wants_thread: bool = False
    shared: bool = False
    rulings: tuple[tuple[float, ...], ...] = ()
    is_tally: bool = False


class Shown(NamedTuple):
    """The board that a reply is, and perhaps the version of its BoardMessage for which the reply is current."""

    id: str
    version: int | None = None


@value_class
class Threads:
    """How a subject gets a thread of its own.

    Attributes:
        is_wanted: Says whether it is still waiting for one.
        enter: Puts it in a new thread. With None it stays in the channel, and is given advice on allowing threads.
        leave: Has it want a thread again.
        is_free: Says whether a channel's thread has never been used.
    """

    is_wanted: Callable[[UnitOfWork, str], Awaitable[bool]]
    enter: Callable[[UnitOfWork, str, str | None, str], Awaitable[None]]
    leave: Callable[[UnitOfWork, str], Awaitable[None]]
    is_free: Callable[[UnitOfWork, str, str], Awaitable[bool]]


async def _always(uow: UnitOfWork, id_: str) -> bool:
    return True


@value_class
class BoardSubject:
    """A kind of document that has a board. Each function takes an id, and copes with there being no such thing.

    Attributes:
        close: Ends it, because its channel has been deleted.
        has_countdown: Says whether an outage would make its board wrong.
        is_summary: It sums up other boards, so is asked to redraw far more often than it changes.
    """

    kind: str
    draw: Callable[[UnitOfWork, str], Awaitable[Drawing | None]]
    close: Callable[[UnitOfWork, str], Awaitable[None]]
    has_countdown: Callable[[UnitOfWork, str], Awaitable[bool]] = _always
    is_summary: bool = False
    threads: Threads | None = None


BOARDS: Hook[BoardSubject] = Hook()


@cache
def subjects_in(registry: Registry) -> dict[str, BoardSubject]:
    return {subject.kind: subject for subject in registry.all(BOARDS)}


async def draw_board(uow: UnitOfWork, posted: BoardMessage) -> Drawing | None:
    """Draw a board in its channel's language."""
    drawing = await subjects_in(uow.registry)[posted.subject].draw(uow, posted.id)
    language = await public_language(uow, posted.channel)
    if drawing is None or language is None:
        return drawing
    screen = translate_screen(drawing.screen, language)
    return replace(drawing, screen=screen, title=translate(drawing.title, language))


async def is_waiting_for_a_thread(uow: UnitOfWork, board: BoardMessage) -> bool:
    threads = subjects_in(uow.registry)[board.subject].threads
    return threads is not None and await threads.is_wanted(uow, board.id)


def redraw(uow: UnitOfWork, subject: str) -> None:
    """Have a subject's board brought up to date."""
    uow.wake(BoardMessage, subject, REDRAW_GRACE)


async def repost(uow: UnitOfWork, subject: str) -> None:
    """Have a board posted afresh, in place of the old one."""
    if posted := await uow.get(BoardMessage, subject):
        uow.save(posted.but(repost=True))
        redraw(uow, subject)


async def stop_heading_thread(uow: UnitOfWork, subject: str) -> bool:
    """Make a board that heads a thread an ordinary message of its channel, and say whether it headed one."""
    posted = await uow.get(BoardMessage, subject)
    if posted is None or not posted.heads_thread:
        return False
    uow.save(posted.but(thread=None, heads_thread=False))
    return True
