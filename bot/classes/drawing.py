"""Drawing a class's board."""

from bot.delivery.notices import notify
from bot.delivery.subjects import Drawing
from bot.groups.service import tables_of
from bot.people.names import names_of
from bot.rosters.missing import with_missing
from bot.spaces.service import channel_of
from bot.store.unit_of_work import UnitOfWork
from bot.tables.drawing import context_of
from engine.classroom.dashboard import dashboard
from engine.classroom.lesson import Lesson
from engine.messages import msg, sentences
from engine.person import Person
from engine.screen import Screen
from engine.table.model import Table


async def dashboard_of(uow: UnitOfWork, lesson: Lesson) -> Screen:
    names = []
    if lesson.status == "open":
        names = list((await names_of(uow, lesson.members)).values())
    else:
        await uow.get_all(Person, lesson.members)  # together, so that each table's are at hand
    tables = [(table, await context_of(uow, table)) for table in await tables_of(uow, lesson)]
    style = (await channel_of(uow, lesson.channel)).style
    screen = dashboard(lesson, names, tables, style, uow.lag)
    if lesson.live and not lesson.practice:
        return await with_missing(uow, screen, lesson.channel, lesson.members)
    return screen


async def draw(uow: UnitOfWork, id_: str) -> Drawing | None:
    lesson = await uow.get(Lesson, id_)
    if lesson is None:
        return None
    return Drawing(
        await dashboard_of(uow, lesson), msg("Class: {game}", game=lesson.rules.title), lesson.live
    )


async def explain_no_threads(uow: UnitOfWork, table: Table, advice: str) -> None:
    """Say once why the tables are in the channel, and keep the advice on the class's board."""
    lesson = await uow.get(Lesson, table.group)
    if lesson and not lesson.advice:
        uow.save(lesson.but(advice=advice))
        text = sentences(msg("I cannot open threads here, so the tables are in the channel."), advice)
        notify(uow, table.channel, None, text)
