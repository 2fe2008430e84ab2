"""The things that have a public board: how each is drawn, moved on when due, and closed."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.records import drawing, lessons, tables, tournaments
from bot.records.draft import Draft
from bot.records.drawing import Drawing
from bot.records.places import notify, redraw, spot_at
from engine.classroom.lesson import Lesson
from engine.table import clocks
from engine.table.model import Table
from engine.table.update import TableUpdate


@dataclass(frozen=True, slots=True)
class Subject:
    """Each function takes an id, and copes with there being no such thing any more."""

    draw: Callable[[Draft, str], Awaitable[Drawing | None]]
    advance: Callable[[Draft, str], Awaitable[None]]
    close: Callable[[Draft, str], Awaitable[None]]


async def _tick_table(draft: Draft, id_: str) -> None:
    table = await draft.get(Table, id_)
    if table and (due := clocks.next_deadline(table)) is not None and due <= draft.now:
        await tables.change(draft, table, clocks.tick)


async def _close_table(draft: Draft, id_: str) -> None:
    table = await draft.get(Table, id_)
    if table and table.live:
        await tables.change(draft, table, TableUpdate.end, "ended")


async def place_table(draft: Draft, id_: str, thread: str | None, advice: str) -> None:
    """Move a table into its new thread, or leave it in the channel and say what would allow a thread."""
    table = await draft.get(Table, id_)
    if table is None:
        return
    draft.save(table.but(thread=thread, wants_thread=False))
    if table.group:
        redraw(draft, table.group)  # which links to each table
    if thread:
        draft.save((await spot_at(draft, table.channel, thread)).but(table=table.id))
    elif lesson := await draft.get(Lesson, table.group):
        if not lesson.advice:
            draft.save(lesson.but(advice=advice))
            notify(
                draft,
                table.channel,
                None,
                f"I cannot open threads here, so the tables are in the channel. {advice}",
            )
    elif table.number <= 1:
        notify(
            draft,
            table.channel,
            None,
            f"I cannot open a thread here, so the game is in the channel. {advice}",
        )


async def unplace_table(draft: Draft, id_: str) -> None:
    if table := await draft.get(Table, id_):
        draft.save(table.but(thread=None, wants_thread=True))


SUBJECTS: dict[str, Subject] = {
    "table": Subject(drawing.draw_table, _tick_table, _close_table),
    "lesson": Subject(lessons.draw, lessons.advance, lessons.close),
    "tournament": Subject(tournaments.draw, tournaments.advance, tournaments.close),
}
