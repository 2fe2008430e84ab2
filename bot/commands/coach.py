"""Learning from a game: the coach during it, and the debrief after."""

import asyncio
from collections.abc import Sequence

from adapters.chat import Reply
from bot.commands.finding import meant_table, pressed_table
from bot.commands.review import review
from bot.commands.turns import awaited_seat
from bot.records.drawing import context_of
from bot.records.places import channel_of
from bot.records.tables import events_of, materials_of
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.game import Played
from engine.refusals import IllegalMove
from engine.screen import Heading, Screen
from engine.table.model import Table

__all__ = ["coach", "command", "debrief", "debrief_of", "review"]

command = Section()


@command("coach", "See your chances, explained")
async def coach(call: Call) -> Reply:
    table = await meant_table(call)
    if not table.live and table.state is not None and table.rules.has("debrief"):
        return call.private(await debrief_of(call, [table]))
    if table.match:
        raise IllegalMove("The coach is off in tournaments.")
    if not (await channel_of(call.draft, table.channel)).coach:
        raise IllegalMove(
            "The coach is off in this channel. A teacher can turn it on with /recess settings coach=on."
        )
    mine = table.seats_of(call.person.id)
    if not mine or table.status in ("lobby", "over"):
        raise IllegalMove("The coach helps you during a game of your own. Type /play to start one.")
    awaited = awaited_seat(call, table)
    view = table.rules.view(
        table.state, mine[0] if awaited is None else awaited, await materials_of(call.draft, table)
    )
    context = await context_of(call.draft, table)
    blocks = await asyncio.to_thread(table.rules.coach, view, context)
    return call.private(Screen((Heading(context.icon("🧮", "Coach")), *blocks)))


@command("table debrief")
async def debrief(call: Call) -> Reply:
    table = await pressed_table(call)
    if table.live or table.state is None or not table.rules.has("debrief"):
        raise IllegalMove("The debrief comes after the game.")
    return call.private(await debrief_of(call, [table]))


async def debrief_of(call: Call, tables: Sequence[Table]) -> Screen:
    games = [
        Played(t.options, await events_of(call.draft, t), await context_of(call.draft, t)) for t in tables
    ]
    return Screen(tuple(await asyncio.to_thread(tables[0].rules.debrief, games)))
