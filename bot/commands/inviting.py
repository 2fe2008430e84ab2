"""Inviting those who are in the middle of another game, since nobody is put into a second one unasked."""

from collections.abc import Sequence

from bot.records import tables
from bot.records.draft import Draft
from bot.records.places import notify
from engine.compat.wrappers import control
from engine.table.model import Player, Table

INVITATION_LASTS = 300


async def busy_elsewhere(draft: Draft, channel: str, players: Sequence[Player], asking: str) -> list[str]:
    """List those of some players who are in another game, and have not themselves chosen to play two."""
    return [
        player.person
        for player in players
        if player.kind == "person" and player.person != asking and not player.was_busy
        if await tables.is_busy(draft, player.person, channel)
    ]


def invite(draft: Draft, table: Table, people: Sequence[str]) -> None:
    if people:
        notify(
            draft,
            table.channel,
            None,
            f"{{names}}, you are invited to {table.rules.title}."
            " You are in another game, so join only if you like.",
            people=tuple(people),
            buttons=((control("table join", table.id), "Join"),),
            lasts=INVITATION_LASTS,
        )
