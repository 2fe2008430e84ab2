"""Scheduling and posting announcements."""

from bot.actor import Actor
from bot.delivery.notices import notify
from bot.people.service import take_part
from bot.store.unit_of_work import UnitOfWork
from engine.messages import msg, plural
from engine.refusals import IllegalMove
from engine.words import MINUTE

from .models import Announcement

MOST_WAITING = 3


async def schedule(uow: UnitOfWork, actor: Actor, channel: str, text: str, minutes: int) -> None:
    author = await take_part(uow, actor)
    waiting = await uow.count(Announcement, author)
    if waiting >= MOST_WAITING:
        raise IllegalMove(
            plural("You have {count} waiting already.", "You have {count} waiting already.", waiting)
        )
    due = uow.now + minutes * MINUTE
    uow.save(Announcement(id=uow.luck.id(), author=author, channel=channel, text=text, due=due))


async def post(uow: UnitOfWork, id_: str) -> None:
    announcement = await uow.get(Announcement, id_)
    if announcement and announcement.due <= uow.now:
        notify(uow, announcement.channel, None, msg("Your teacher says: {text}", text=announcement.text))
        uow.delete(announcement)
