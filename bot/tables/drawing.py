"""Drawing stored tables, with their players' names and their channel's style, and placing their boards."""

from bot.delivery.notices import notify
from bot.delivery.subjects import Drawing, redraw
from bot.people.names import names_of, seat_names
from bot.rosters.missing import with_missing
from bot.spaces.service import channel_of, occupancy_of
from bot.store.unit_of_work import UnitOfWork
from bot.tables import last_boards
from bot.tables.hooks import group_kind_of
from bot.tables.materials import materials_of
from engine.ids import PersonId
from engine.messages import msg, sentences
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import MAX_LABEL, Screen, shorten
from engine.table import board
from engine.table.model import Table
from engine.words import listed


async def context_of(uow: UnitOfWork, table: Table) -> RenderContext:
    return await _context(uow, table, await seat_names(uow, table))


async def hand_context_of(uow: UnitOfWork, table: Table, seat: Seat) -> RenderContext:
    """While a game that is in step goes on, a pupil's hand names nobody, so a crowd's names need not be read."""
    if table.rules.traits.in_step and table.live and table.players[seat].kind == "person":
        return await _context(uow, table, ("",) * len(table.players))
    return await context_of(uow, table)


async def _context(uow: UnitOfWork, table: Table, names: tuple[str, ...]) -> RenderContext:
    channel = await channel_of(uow, table.channel)
    return RenderContext(
        names,
        table.style or channel.style,
        style_is_chosen=bool(table.style) or channel.style_is_chosen,
        has_coach=channel.coach,
    )


async def title_for(uow: UnitOfWork, table: Table, person: PersonId) -> str:
    """Name a table by who else is at it, which is how one of its players tells it from their others."""
    names = await seat_names(uow, table)
    others = [name for name, player in zip(names, table.players, strict=True) if player.person != person]
    if not others:
        return board.title(table)
    title = msg("{game} with {names}", game=board.title(table), names=listed(others, most=2))
    return shorten(title, MAX_LABEL)


async def board_of(uow: UnitOfWork, table: Table) -> Screen:
    """Draw a table's board for a reply."""
    uow.shown[table.id] = None
    return await _board(uow, table)


async def hand_of(uow: UnitOfWork, table: Table, seat: Seat, preface: str = "") -> Screen:
    uow.shown[table.id] = None
    materials = await materials_of(uow, table)
    context = await hand_context_of(uow, table, seat)
    return board.hand(table, seat, materials, context, lag=uow.lag, preface=preface)


async def draw_table(uow: UnitOfWork, id_: str) -> Drawing | None:
    table = await uow.get(Table, id_)
    if table is None:
        return None
    is_tally = _is_tally(table)
    return Drawing(
        await _board(uow, table),
        board.title(table),
        table.live,
        urgent=not (table.rules.traits.self_paced or is_tally),
        is_tally=is_tally,
        wants_thread=table.wants_thread,
        shared=table.shared,
    )


def _is_tally(table: Table) -> bool:
    """Say whether a board is counting a crowd as it joins or answers."""
    if table.shared or not table.rules.traits.in_step:
        return False
    return table.status == "lobby" or (table.status == "playing" and bool(table.prompts))


async def _board(uow: UnitOfWork, table: Table) -> Screen:
    host = ""
    if table.state is None:  # only a lobby names its host
        host = (await names_of(uow, [table.host]))[table.host]
    materials = await materials_of(uow, table)
    screen = last_boards.draw(table, materials, await context_of(uow, table), host=host, lag=uow.lag)
    if table.status == "lobby" and table.graded_quiz and not (table.group or table.shared):
        return await with_missing(uow, screen, table.channel, {player.person for player in table.players})
    return screen


async def has_countdown(uow: UnitOfWork, id_: str) -> bool:
    """Thousands of tables may be idle, and drawing them all after an outage would be slow."""
    table = await uow.get(Table, id_)
    if table is None:
        return False
    return bool(table.ends_at) or any(clock.deadline for clock in table.all_clocks)


async def wants_thread(uow: UnitOfWork, id_: str) -> bool:
    table = await uow.get(Table, id_)
    return table is not None and table.wants_thread


async def place_table(uow: UnitOfWork, id_: str, thread: str | None, advice: str) -> None:
    """Move a table into its new thread, or leave it in the channel and say what would allow a thread."""
    table = await uow.get(Table, id_)
    if table is None:
        return
    uow.save(table.but(thread=thread, wants_thread=False))
    if table.group:
        redraw(uow, table.group)  # which links to each table
    if thread:
        uow.save((await occupancy_of(uow, table.channel, thread)).but(table=table.id))
    elif table.group and (tell_the_group := group_kind_of(uow, table).no_threads):
        await tell_the_group(uow, table, advice)
    elif table.number <= 1:  # once is enough for a round of matches
        text = sentences(msg("I cannot open a thread here, so the game is in the channel."), advice)
        notify(uow, table.channel, None, text)


async def unplace_table(uow: UnitOfWork, id_: str) -> None:
    if table := await uow.get(Table, id_):
        uow.save(table.but(thread=None, wants_thread=True))


async def is_unused(uow: UnitOfWork, channel: str, thread: str) -> bool:
    return not (await occupancy_of(uow, channel, thread)).table
