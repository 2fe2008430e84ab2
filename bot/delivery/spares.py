"""Finding a board or a thread that was made, but whose id was lost in a crash or with the platform's answer."""

import logging
from functools import partial

from adapters.chat import ChatError, History, Place, Sent
from adapters.storage.store import Key
from bot.clock import is_id
from bot.delivery.models import BoardMessage
from bot.delivery.postings import is_free
from bot.store.database import Database
from bot.store.unit_of_work import UnitOfWork
from engine.controls import read_control

log = logging.getLogger(__name__)


async def find_boards(database: Database, chat: History, key: Key) -> list[str]:
    """Give, oldest first, the messages that show a board and are newer than its stored one.

    It looks only if work on the board was left unfinished, so that ordinary play costs no call.
    """
    posted = await database.transact(key.space, partial(_left_unfinished, key.id))
    if posted is None or posted.heads_thread:  # such a board leaves its thread before it is posted again
        return []
    try:
        recent = await chat.recent_posts(Place(key.space, posted.channel, posted.thread))
    except ChatError as error:
        log.info("Could not look for a spare board in %s: %s", key.space, error)
        return []
    messages = [sent.message for sent in recent]
    if posted.message in messages:
        recent = recent[messages.index(posted.message) + 1 :]
    return [sent.message for sent in recent if _is_board_of(key.id, sent)]


async def find_thread(
    database: Database, chat: History, channel: Place, subject: str, title: str
) -> str | None:
    """Give an empty thread with a title, if there is one that no board has."""
    try:
        threads = await chat.empty_threads(channel, title)
    except ChatError as error:
        log.info("Could not look for a spare thread in %s: %s", channel.space, error)
        return None
    for thread in threads:
        if await database.transact(channel.space, partial(is_free, subject, channel.channel, thread)):
            return thread
    return None


async def _left_unfinished(id_: str, uow: UnitOfWork) -> BoardMessage | None:
    posted = await uow.get(BoardMessage, id_)
    if posted is None or posted.claimed_until > uow.now:  # somebody is posting it now
        return None
    if posted.claimed_until or uow.is_overdue(BoardMessage, id_):
        return posted
    return None


def _is_board_of(id_: str, sent: Sent) -> bool:
    """Know a board by its controls: it has several, and they name nothing else. A reminder has only one."""
    controls = [read_control(control) for control in sent.controls]
    subjects = {target[0] for _, target in controls if target and is_id(target[0])}
    return len(controls) > 1 and subjects == {id_}
