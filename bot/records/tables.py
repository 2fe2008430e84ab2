"""Changing a table: gather what its game needs, run the engine, and draft all that follows."""

import asyncio
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from pydantic import TypeAdapter

from bot.records import attempts, banks
from bot.records.documents import Posted
from bot.records.draft import Draft
from bot.records.kinds import LIVE, LOG, MARK, RESULT, playing_in
from bot.records.places import channel_of, notify, redraw, spot_at
from engine.classroom.lesson import Lesson
from engine.classroom.marks import Mark
from engine.compat.wrappers import control
from engine.frozen import put
from engine.group import Group, Result
from engine.moves import Answer, Event, Materials, Seat, Where
from engine.person import Person, surname_first
from engine.refusals import IllegalMove
from engine.table.model import Player, Table
from engine.table.seats import take_over
from engine.table.update import Logged, TableUpdate
from engine.tournament.model import Tournament

P = ParamSpec("P")

MOST_TABLES = 1000  # unfinished, in one space
MOST_PINGED = 30
REMINDER_LASTS = 30

_LOG = TypeAdapter(list[Logged])


def group_type(table: Table) -> type[Group]:
    return Tournament if table.match else Lesson


async def open_table(draft: Draft, table: Table) -> Table:
    """Store a new table. It takes its channel or thread if that is free, and otherwise gets a thread later."""
    if await draft.count(Table, LIVE) >= MOST_TABLES:
        raise IllegalMove(f"There are {MOST_TABLES:,} games going on here already. Finish or end one first.")
    table = table.but(opened=draft.now, touched=draft.now)
    if table.hidden:
        draft.save(table)
        return table
    spot = await spot_at(draft, table.channel, table.thread)
    there = await draft.get(Table, spot.table)
    if table.wants_thread or (there and there.live):
        table = table.but(thread=None, wants_thread=True)
    else:
        draft.save(spot.but(table=table.id))
    draft.save(table)
    draft.save(Posted(id=table.id, subject="table", channel=table.channel, thread=table.thread))
    redraw(draft, table.id)
    return table


async def materials_of(draft: Draft, table: Table) -> Materials:
    bank = await banks.revision_of(draft, table.bank) if table.bank else None
    people = await _people(draft, table) if table.rules.awardable or table.state is None else {}
    awards = {
        seat: person.awards[table.game] for seat, person in people.items() if table.game in person.awards
    }
    by_surname: tuple[int, ...] = ()
    if table.state is None:
        computers = [seat for seat in range(len(table.players)) if seat not in people]
        by_surname = (*sorted(people, key=lambda seat: surname_first(people[seat].name)), *computers)
    return Materials(
        bank,
        table.questions,
        table.needs_winner,
        awards,
        by_surname,
        table.shared,
        graded=table.graded_quiz,
        private_marks=table.graded_quiz and await marks_are_private(draft, table.channel),
        stays_open=table.stays_open,
        bystanders=_bystanders(table),
    )


async def marks_are_private(draft: Draft, channel: str) -> bool:
    return (await channel_of(draft, channel)).marks == "private"


def _bystanders(table: Table) -> tuple[Seat, ...]:
    """List the teachers whom a quiz does not wait for. With no pupil in it, they have come to play."""
    for_pupils = table.stays_open or any(p.kind != "computer" and not p.teacher for p in table.players)
    if table.match or not (table.graded_quiz and for_pupils):
        return ()
    return tuple(seat for seat in range(len(table.players)) if table.is_bystander(seat))


async def change(
    draft: Draft,
    table: Table,
    act: Callable[Concatenate[TableUpdate, P], Any],
    *args: P.args,
    **kwargs: P.kwargs,
) -> TableUpdate:
    """Do something at a table, and draft the table, its log, its marks and its result."""
    return await _sit(draft, table, table, lambda update: act(update, *args, **kwargs))


async def add_person(
    draft: Draft,
    table: Table,
    person: str,
    how: Callable[[TableUpdate, Player], None],
    *,
    teacher: bool = False,
) -> TableUpdate:
    """Give somebody a new seat, in one of the lobby's ways."""
    was_busy = table.status == "lobby" and await is_busy(draft, person, table.channel)
    player = Player(person=person, teacher=teacher, was_busy=was_busy)
    seated = _with_player(table, len(table.players), player)
    return await _sit(draft, table, seated, lambda update: how(update, player))


async def is_busy(draft: Draft, person: str, channel: str) -> bool:
    """Say whether somebody is in the middle of a game in a channel or its threads."""
    for table in await draft.find(Table, playing_in(person, channel)):
        seat = table.seat_of(person)
        if table.status != "playing" or seat is None or table.is_bystander(seat):
            continue
        if (
            seat in table.prompts or not table.rules.traits.self_paced
        ):  # or else they have done their questions
            return True
    return False


async def hand_over(draft: Draft, table: Table, seat: Seat, person: str) -> None:
    """Give somebody a seat that another has been playing."""
    seated = _with_player(table, seat, Player(person=person))
    await _sit(draft, table, seated, lambda update: take_over(update, seat, person))


def _with_player(table: Table, seat: Seat, player: Player) -> Table:
    """Leave the state out, so that there are materials enough to deal again."""
    return table.but(players=put(table.players, seat, player), state=None)


async def _sit(draft: Draft, table: Table, seated: Table, act: Callable[[TableUpdate], Any]) -> TableUpdate:
    """`seated` has the players as they are about to be, whose extra time, cards and surnames are what count."""
    people = await _people(draft, seated)
    stretch = {seat: person.stretch for seat, person in people.items() if person.extra_time}
    update = TableUpdate(table, draft.now, await materials_of(draft, seated), stretch, draft.dice)
    if any(player.level in table.rules.slow_levels for player in table.players):
        await asyncio.to_thread(act, update)
    else:
        act(update)
    _keep(draft, table, update)
    await attempts.follow(draft, table, update.table, (answer.seat for answer in update.answers))
    return update


def _keep(draft: Draft, before: Table, update: TableUpdate) -> None:
    table = update.table
    draft.save(table, attended=True)
    draft.moves += [table.game] * (table.moves - before.moves)
    if not table.hidden:
        redraw(draft, table.id)
    if update.log:
        draft.record(LOG, table.id, _LOG.dump_json(update.log).decode())
    for answer in update.answers:
        mark = _mark(table, answer).model_dump_json()
        draft.record(MARK, table.group or table.id, mark, table.players[answer.seat].person)
    if update.reminded:
        _remind(draft, update)
    if table.group:
        redraw(draft, table.group)
    if before.live and not table.live:
        if table.state is not None:
            result = Result.of(table).but(private_scores=update.materials.private_marks)
            draft.record(RESULT, table.group or table.id, result.model_dump_json())
        if table.group:
            draft.wake(group_type(table), table.group)


def _mark(table: Table, answer: Answer) -> Mark:
    return Mark(
        game=table.game,
        table=table.id,
        practice=table.practice,
        question=answer.question,
        topic=answer.topic,
        expected=answer.expected,
        given=answer.given,
        right=answer.right,
        typed=answer.typed,
        slip=answer.slip,
        bank="" if answer.index is None else table.bank,
        index=answer.index,
    )


def _remind(draft: Draft, update: TableUpdate) -> None:
    table, seats = update.table, update.reminded[:MOST_PINGED]
    private = any(table.prompts[seat].where is Where.HAND for seat in seats)
    notify(
        draft,
        table.channel,
        table.thread,
        f"{{names}}, it is your move in {table.rules.title}. Time is nearly up!",
        people=tuple(table.players[seat].person for seat in seats),
        buttons=((control("hand", table.id), table.rules.hand_label if private else "My move"),),
        lasts=REMINDER_LASTS,
    )


async def _people(draft: Draft, table: Table) -> dict[int, Person]:
    people = await draft.get_all(Person, (player.person for player in table.players))
    return {
        seat: people[player.person] for seat, player in enumerate(table.players) if player.person in people
    }


async def events_of(draft: Draft, table: Table) -> list[Event]:
    """Give everything that has happened in a table's game, from its log."""
    rows = await draft.store.facts(draft.space, LOG, subject=table.id)
    events = (event for row in rows for entry in _LOG.validate_json(row.body) for event in entry.events)
    return [event for event in events if not event.what.startswith("table ")]
