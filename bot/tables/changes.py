"""The one way in which a table changes: gather what its game needs, run the engine, and save all that follows."""

import asyncio
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from pydantic import TypeAdapter

from bot.delivery.subjects import redraw, repost, stop_heading_thread
from bot.store.unit_of_work import UnitOfWork
from bot.tables import calls, held_answers
from bot.tables.hooks import RESULT_RECORDED, TABLE_CHANGED
from bot.tables.materials import materials_of, people_at
from bot.tables.models import LOG, RESULT, playing_in
from engine.frozen import put
from engine.group import Result
from engine.ids import PersonId
from engine.moves import Event, Seat
from engine.person import Person
from engine.table import clocks
from engine.table.calls import call_players
from engine.table.model import Player, Table
from engine.table.seats import take_over
from engine.table.update import Logged, TableUpdate

P = ParamSpec("P")

_LOG = TypeAdapter(list[Logged])


async def change(
    uow: UnitOfWork,
    table: Table,
    act: Callable[Concatenate[TableUpdate, P], Any],
    *args: P.args,
    **kwargs: P.kwargs,
) -> TableUpdate:
    """Do something at a table, and save the table, its log and its result."""
    return await _apply(uow, table, table, lambda update: act(update, *args, **kwargs))


async def move(uow: UnitOfWork, table: Table, seat: Seat, act: Callable[[TableUpdate], None]) -> TableUpdate:
    """Make a seat's move. A crowd's answers come all at once, so the usual one reads nothing of anybody else's."""
    if table.rules.traits.in_step and len(table.waiting_on) > 1:  # so the question stays open
        person = await uow.get(Person, table.players[seat].person)
        if not (person and person.extra_time):  # or else the clock may be waiting for them
            update = TableUpdate(table, uow.now, await materials_of(uow, table), dice=uow.dice)
            return await _run(uow, update, act)
    return await change(uow, table, act)


async def add_person(
    uow: UnitOfWork,
    table: Table,
    person: PersonId,
    how: Callable[[TableUpdate, Player], None],
    *,
    teacher: bool = False,
) -> TableUpdate:
    """Give somebody a new seat, in one of the lobby's ways."""
    was_busy = table.status == "lobby" and await is_busy(uow, person, table.channel)
    player = Player(person=person, teacher=teacher, was_busy=was_busy)
    if table.status == "lobby":  # where a seat needs no materials, and a crowd may be joining at once
        return await _run(uow, TableUpdate(table, uow.now), lambda update: how(update, player))
    seated = _with_player(table, len(table.players), player)
    return await _apply(uow, table, seated, lambda update: how(update, player))


async def hand_over(uow: UnitOfWork, table: Table, seat: Seat, person: PersonId) -> None:
    """Give somebody a seat that another has been playing."""
    seated = _with_player(table, seat, Player(person=person))
    await _apply(uow, table, seated, lambda update: take_over(update, seat, person))


async def tick(uow: UnitOfWork, id_: str) -> None:
    """Do whatever is due at a table."""
    table = await uow.get(Table, id_)
    due = clocks.next_deadline(table) if table else None
    if table and due is not None and due <= uow.now:
        await change(uow, table, clocks.tick)


async def close(uow: UnitOfWork, id_: str) -> None:
    """End a table with no result."""
    table = await uow.get(Table, id_)
    if table and table.live:
        await change(uow, table, TableUpdate.end, "ended")


async def is_busy(uow: UnitOfWork, person: PersonId, channel: str) -> bool:
    """Say whether somebody is in the middle of a game in a channel or its threads."""
    for table in await uow.find(Table, playing_in(person, channel)):
        seat = table.seat_of(person)
        if table.status != "playing" or seat is None or table.alone or table.is_bystander(seat):
            continue
        if table.is_slow:  # which leaves them free between moves
            continue
        # Where each goes at their own pace, somebody with no prompt has done their questions.
        if seat in table.prompts or not table.rules.traits.self_paced:
            return True
    return False


async def events_of(uow: UnitOfWork, table: Table) -> list[Event]:
    """Give everything that has happened in a table's game, from its log."""
    facts = await uow.store.facts(uow.space, LOG, subject=table.id)
    events = (event for fact in facts for entry in _LOG.validate_json(fact.body) for event in entry.events)
    return [event for event in events if not event.what.startswith("table ")]


def _with_player(table: Table, seat: Seat, player: Player) -> Table:
    """Leave the state out, so that there are materials enough to deal again."""
    return table.but(players=put(table.players, seat, player), state=None)


async def _apply(
    uow: UnitOfWork, table: Table, seated: Table, act: Callable[[TableUpdate], Any]
) -> TableUpdate:
    """`seated` has the players as they are about to be, whose extra time, cards and surnames are what count."""
    people = await people_at(uow, seated)
    stretch = {seat: person.stretch for seat, person in people.items() if person.extra_time}
    materials = await materials_of(uow, seated)
    if table.rules.traits.in_step and table.under_way:
        materials = await held_answers.with_held(uow, table, materials)
    return await _run(uow, TableUpdate(table, uow.now, materials, stretch, uow.dice), act)


async def _run(uow: UnitOfWork, update: TableUpdate, act: Callable[[TableUpdate], Any]) -> TableUpdate:
    table = update.table
    materials = update.materials
    slow_levels = table.rules.slow_levels
    if slow_levels and any(player.level in slow_levels for player in table.players):
        await asyncio.to_thread(act, update)
    else:
        act(update)
    call_players(table, update)
    has_new_board = _has_new_board(table, update.table)
    if has_new_board:
        # Where a board heads its thread, each new one would start another. So the game does without.
        if await stop_heading_thread(uow, table.id):
            update.change(thread=None)
        await repost(uow, table.id)
    if table.rules.traits.in_step and table.under_way:
        has_moved_on = has_new_board or not update.table.live
        held_answers.keep(uow, materials, update, has_moved_on=has_moved_on)
    _save(uow, table, update)
    await calls.send(uow, update)
    if table.live and not update.table.live:
        await _record_result(uow, update)
    for changed in uow.registry.all(TABLE_CHANGED):
        await changed(uow, table, update)
    return update


def _has_new_board(before: Table, after: Table) -> bool:
    """In a game that is in step each question is a new message, where a class that is chatting will see it."""
    game = after.rules
    if not (game.traits.in_step and after.under_way):
        return False
    return before.state is None or game.standing(before.state).round != game.standing(after.state).round


def _save(uow: UnitOfWork, before: Table, update: TableUpdate) -> None:
    table = update.table
    uow.save(table, attended=True)
    uow.moves += [table.game] * (table.moves - before.moves)
    if not table.hidden:
        redraw(uow, table.id)
    if update.log:
        uow.record(LOG, table.id, _LOG.dump_json(update.log).decode())


async def _record_result(uow: UnitOfWork, update: TableUpdate) -> None:
    table = update.table
    if table.state is None or table.alone:
        return
    result = Result.of(table).but(private_scores=update.materials.private_marks)
    uow.record(RESULT, table.activity, result.model_dump_json())
    for recorded in uow.registry.all(RESULT_RECORDED):
        await recorded(uow, table, result)
