"""Inviting those who are in the middle of another game, since nobody is put into a second one unasked."""

from collections.abc import Sequence

from bot.delivery.notices import NAMES, notify
from bot.store.unit_of_work import UnitOfWork
from bot.tables.changes import is_busy
from engine.ids import PersonId
from engine.messages import msg
from engine.table import routes
from engine.table.model import Player, Table

INVITATION_LASTS = 300


async def busy_elsewhere(
    uow: UnitOfWork, channel: str, players: Sequence[Player], asking: PersonId
) -> list[PersonId]:
    """List those of some players who are in another game, and have not themselves chosen to play two."""
    unasked = [
        each.person
        for each in players
        if each.kind == "person" and each.person != asking and not each.was_busy
    ]
    return [person for person in unasked if await is_busy(uow, person, channel)]


def invite(uow: UnitOfWork, table: Table, people: Sequence[PersonId]) -> None:
    if not people:
        return
    text = msg(
        "{names}, you are invited to {game}. You are in another game, so join only if you like.",
        names=NAMES,
        game=table.rules.title,
    )
    join = (routes.JOIN(table.id), msg("Join"))
    notify(uow, table.channel, None, text, people=tuple(people), buttons=(join,), lasts=INVITATION_LASTS)
