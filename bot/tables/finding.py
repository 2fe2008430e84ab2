"""Which table a command is for, and how to show it to the caller."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from adapters.chat import Reply
from bot.delivery.models import BoardMessage
from bot.delivery.subjects import Shown
from bot.routing.call import Call
from bot.spaces.service import latest
from bot.tables.access import leads
from bot.tables.drawing import board_of, title_for
from bot.tables.hooks import GROUP_KINDS, GroupKind
from bot.tables.models import TABLE, playing_in
from engine.group import Group
from engine.ids import TableId
from engine.messages import msg, sentences
from engine.refusals import NotFound
from engine.screen import MAX_BUTTONS, Button, Note, Screen, ScreenSubject, Text, say
from engine.table.model import Table
from engine.words import MINUTE

IN_MIND_SECONDS = 10 * MINUTE  # after a press, for which a slow game or homework is what its player is doing


def is_here(call: Call, table: Table) -> bool:
    return not (table.wants_thread or table.hidden) and call.is_at(table.channel, table.thread)


def about(table: Table, screen: Screen) -> Screen:
    """Say that a screen tells of a table, so that a platform can keep it from those who may not see that game."""
    return replace(screen, subject=ScreenSubject(TABLE.name, table.id, "remark"))


async def pressed_table(call: Call, table_id: TableId) -> Table:
    table = await call.uow.get(Table, table_id)
    if table is None:
        raise NotFound(msg("That game is not here any more. Type /play to start one."))
    return table


async def table_here(call: Call) -> Table | None:
    """Give the latest table of the channel or thread itself, finished or not."""
    return await latest(call.uow, Table, call.place.channel, call.place.thread)


async def own_tables(call: Call) -> list[Table]:
    """List the caller's unfinished games in this channel and its threads: the one here first, slow ones last."""
    return [table for table in await _tables_in_channel(call) if not table.alone]


async def _tables_in_channel(call: Call) -> list[Table]:
    tables = await call.uow.find(Table, playing_in(call.person.id, call.place.channel))
    return sorted(tables, key=lambda table: (not is_here(call, table), table.is_slow, -table.touched))


async def tables_to_play(call: Call) -> list[Table]:
    """List the tables that a typed move could be for. In the thread of one of the caller's, it is for no other."""
    tables = await _tables_in_channel(call)
    games = [table for table in tables if not table.alone]
    if games and call.place.thread and is_here(call, games[0]):
        return games[:1]
    games = [table for table in games if not _gives_way(call, table, tables)]
    # Of what they are doing alone, only the latest is on their screen. An answer that was meant for a lesson, and
    # came a moment too late for it, must never be taken for an answer to homework.
    if any(_is_asking(table, call) for table in games):
        return games
    return games + [table for table in tables if table.alone][:1]


def _gives_way(call: Call, table: Table, tables: Sequence[Table]) -> bool:
    """A slow game waits for days, and must not take or confuse a move for what its player is doing meanwhile."""
    if not table.is_slow or is_here(call, table) or is_in_mind(call, table):
        return False
    return any(
        is_in_mind(call, other) and (not other.is_slow or other.seat_of(call.person.id) in other.prompts)
        for other in tables
    )


def is_in_mind(call: Call, table: Table) -> bool:
    lately = call.uow.now - IN_MIND_SECONDS
    if table.is_slow:
        return any(table.pressed.get(seat, 0) > lately for seat in table.seats_of(call.person.id))
    if table.alone:
        return table.touched > lately
    return table.status == "playing"


def _is_asking(table: Table, call: Call) -> bool:
    """Say whether a game that asks questions is under way for the caller, and they are not done with it."""
    seat = table.seat_of(call.person.id)
    if seat is None or table.status != "playing" or not table.rules.traits.uses_bank:
        return False
    return not table.rules.traits.self_paced or seat in table.prompts


async def meant_table(call: Call, table_id: TableId | None) -> Table:
    """Give the pressed table, or the one going on in this thread, or the caller's own, or the one here."""
    if table_id is not None:
        return await pressed_table(call, table_id)
    here = await table_here(call)
    if here and here.live and call.place.thread:
        return here
    table = next(iter(await own_tables(call)), here)
    if table is None or await _is_left_over(call, table):
        raise await no_game(call)
    return table


async def ask_which(call: Call, route: Callable[[TableId], str]) -> Reply | None:
    """Give a button for each of the caller's slow games, if a command that was typed could be for several."""
    tables = await own_tables(call)
    if len(tables) < 2 or not tables[0].is_slow or is_here(call, tables[0]):
        return None
    offers = [
        Button(route(table.id), await title_for(call.uow, table, call.person.id))
        for table in tables[:MAX_BUTTONS]
    ]
    return Reply(say(msg("Which do you mean?"), *offers), ok=False)


async def _is_left_over(call: Call, table: Table) -> bool:
    """Say whether a table had ended before the class or tournament that is on now was opened."""
    found = None if table.live else await _group_here(call)
    if found is None:
        return False
    _, group = found
    return table.group != group.id and table.touched <= group.opened


async def _group_here(call: Call) -> tuple[GroupKind, Group] | None:
    """Give the group that is going on in the channel. A tournament may be run during a class, so it comes first."""
    for kind in sorted(call.uow.registry.all(GROUP_KINDS), key=lambda kind: not kind.has_matches):
        group = await latest(call.uow, kind.model, call.place.channel)
        if group and group.live:
            return kind, group
    return None


async def no_game(call: Call) -> NotFound:
    """Give the refusal for somebody who has no table here, pointing to any class or tournament that is on."""
    found = await _group_here(call)
    if found is None:
        return NotFound(msg("There is no game going on here. Type /play to start one."))
    kind, group = found
    if call.person.id in group.members:
        advice = msg("Type {command} to see where you are.", command=kind.own_table_command)
    elif leads(await call.actor(), group):
        advice = msg("Type /recess help {command} to see how to run it.", command=group.word)
    else:
        advice = msg("Type {command} to take part.", command=kind.join_command)
    return NotFound(sentences(kind.words.is_going_on, advice))


async def show(call: Call, table: Table) -> Reply:
    """Answer with the table's board."""
    uow = call.uow
    posted = await uow.get(BoardMessage, table.id)
    screen = await board_of(uow, table)
    reply = call.public(table.id, screen, here=is_here(call, table))
    if call.board and posted and posted.repost and is_here(call, table):
        return Reply(screen, "channel")  # it is due to be a new message, so the one that was pressed will go
    if call.board:
        # If this request made the only change, say which version the reply is, so that it is not drawn again.
        if posted and uow.has_saved(table) and uow.has_woken(BoardMessage, table.id):
            call.board = Shown(table.id, uow.version(BoardMessage, table.id) + 1)  # the wake adds one
        return reply
    if posted and posted.problem:
        return call.private(replace(screen, blocks=(Text(posted.problem, role="preface"), *screen.blocks)))
    if table.wants_thread:
        where = Note(msg("This channel has a game already, so this one gets a thread."))
        return call.private(replace(screen, blocks=(*screen.blocks, where)))
    return reply
