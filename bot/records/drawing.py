"""Drawing stored tables, with their players' names and their channel's style."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.records.draft import Draft
from bot.records.people import names_of, seat_names
from bot.records.places import channel_of
from bot.records.tables import materials_of
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Screen
from engine.table import board
from engine.table.model import Table


@dataclass(frozen=True, slots=True)
class Drawing:
    """What a public board should show now. `urgent` is for one that a player is waiting on."""

    screen: Screen
    title: str
    live: bool
    urgent: bool = False
    wants_thread: bool = False
    shared: bool = False


class Shown(NamedTuple):
    """The board that a reply is, and if it is known the version of its Posted for which the reply is current."""

    id: str
    version: int | None = None


async def context_of(draft: Draft, table: Table) -> RenderContext:
    return RenderContext(
        await seat_names(draft, table), table.style or (await channel_of(draft, table.channel)).style
    )


async def board_of(draft: Draft, table: Table) -> Screen:
    draft.shown[table.id] = None
    host = (await names_of(draft, [table.host]))[table.host] if table.state is None else ""
    return board.board(
        table, await materials_of(draft, table), await context_of(draft, table), host=host, lag=draft.lag
    )


async def hand_of(draft: Draft, table: Table, seat: Seat, preface: str = "") -> Screen:
    draft.shown[table.id] = None
    materials, context = await materials_of(draft, table), await context_of(draft, table)
    return board.hand(table, seat, materials, context, lag=draft.lag, preface=preface)


async def draw_table(draft: Draft, id_: str) -> Drawing | None:
    table = await draft.get(Table, id_)
    if table is None:
        return None
    urgent = (
        not table.rules.traits.self_paced
    )  # a quiz is taken in private, and its board only reports progress
    screen = await board_of(draft, table)
    del draft.shown[id_]  # which is for replies; whether this drawing is sent is not known yet
    return Drawing(screen, board.title(table), table.live, urgent, table.wants_thread, table.shared)
