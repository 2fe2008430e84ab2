"""Which table a command is for, and how to show it to the caller."""

from adapters.chat import Reply
from bot.records import groups
from bot.records.documents import Posted
from bot.records.drawing import Shown, board_of
from bot.records.kinds import playing_in
from bot.records.places import spot_at
from bot.records.tables import group_type
from bot.routing.call import Call
from engine.classroom.lesson import Lesson
from engine.group import Group
from engine.refusals import IllegalMove
from engine.screen import Note, Screen, Text
from engine.table.model import Table
from engine.tournament.model import Tournament


async def _group_here(call: Call) -> Group | None:
    """Give the tournament or class that is going on in the channel."""
    latest = [await groups.latest(call.draft, model, call.place.channel) for model in (Tournament, Lesson)]
    return next((group for group in latest if group and group.live), None)


async def no_game(call: Call) -> IllegalMove:
    """Give the refusal for somebody who has no table here, pointing to any class or tournament that is on."""
    group = await _group_here(call)
    if group is None:
        return IllegalMove("There is no game going on here. Type /play to start one.")
    if call.person.id in group.members:
        step = f"/{group.word} {'table' if isinstance(group, Lesson) else 'play'} to see where you are"
    elif await call.leads(group):
        step = f"/recess help {group.word} to see how to run it"
    else:
        step = f"/{group.word} join to take part"
    return IllegalMove(f"You have no game just now, but there is a {group.word} here. Type {step}.")


def is_here(call: Call, table: Table) -> bool:
    return not (table.wants_thread or table.hidden) and call.is_at(table.channel, table.thread)


async def pressed_table(call: Call) -> Table:
    table = await call.draft.get(Table, call.aimed(0))
    if table is None:
        raise IllegalMove("That game is not here any more. Type /play to start one.")
    return table


async def table_here(call: Call) -> Table | None:
    """Give the latest table of the channel or thread itself, finished or not."""
    return await call.draft.get(
        Table, (await spot_at(call.draft, call.place.channel, call.place.thread)).table
    )


async def own_tables(call: Call) -> list[Table]:
    """List the caller's unfinished tables in this channel and its threads: the one here, then the latest."""
    tables = await call.draft.find(Table, playing_in(call.person.id, call.place.channel))
    return sorted(tables, key=lambda table: (not is_here(call, table), -table.touched))


async def tables_to_play(call: Call) -> list[Table]:
    """List the tables that a typed move could be for. In the thread of one of the caller's, it is for no other."""
    tables = await own_tables(call)
    return tables[:1] if tables and call.place.thread and is_here(call, tables[0]) else tables


async def meant_table(call: Call) -> Table:
    """Give the pressed table, or the one going on in this thread, or the caller's own, or the one here."""
    if call.target:
        return await pressed_table(call)
    here = await table_here(call)
    if here and here.live and call.place.thread:
        return here
    table = next(iter(await own_tables(call)), here)
    if table is None or await _is_left_over(call, table):
        raise await no_game(call)
    return table


async def _is_left_over(call: Call, table: Table) -> bool:
    """Say whether a table had ended before the class or tournament that is on now was opened."""
    group = None if table.live else await _group_here(call)
    return group is not None and table.group != group.id and table.touched <= group.opened


async def is_in_charge(call: Call, table: Table) -> bool:
    """Say whether the caller is a teacher, or opened the table's class or tournament."""
    return await call.leads(await call.draft.get(group_type(table), table.group))


async def show(call: Call, table: Table) -> Reply:
    """Answer with the table's board."""
    draft = call.draft
    posted = await draft.get(Posted, table.id)
    screen = await board_of(draft, table)
    reply = call.public(table.id, screen, here=is_here(call, table))
    if call.board:
        if posted and table in draft.saved(Table) and table.id in draft.woken(Posted):
            call.board = Shown(table.id, draft.version(Posted, table.id) + 1)  # the wake adds one
        return reply
    if posted and posted.problem:
        return call.private(Screen((Text(posted.problem), *screen.blocks), screen.controls))
    if table.wants_thread:
        where = Note("This channel has a game already, so this one gets a thread.")
        return call.private(Screen((*screen.blocks, where), screen.controls))
    return reply
