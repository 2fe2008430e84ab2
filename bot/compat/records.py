"""Released calls that knew the features without being given a registry."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from adapters.storage.store import Store
from bot.clock import Clock, Luck
from bot.delivery import notices
from bot.delivery.subjects import Drawing, subjects_in
from bot.features import REGISTRY
from bot.groups import service as groups
from bot.scheduler.tasks import tasks_in
from bot.store.database import Database
from bot.store.documents import kinds_in
from bot.store.unit_of_work import UnitOfWork
from engine.classroom.lesson import Lesson
from engine.group import Group
from engine.ids import PersonId
from engine.table.model import Player, Table
from engine.tournament.model import Tournament

KINDS = kinds_in(REGISTRY)


class Desk(Database):
    """A database with every feature."""

    def __init__(self, store: Store, clock: Clock, luck: Luck) -> None:
        super().__init__(store, clock, luck, REGISTRY)


class Draft(UnitOfWork):
    """A unit of work with every feature."""

    def __init__(self, store: Store, space: str, clock: Clock, luck: Luck) -> None:
        super().__init__(store, space, clock, luck, REGISTRY)


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of document whose model is its key in `KINDS`."""

    name: str
    tags: Callable[[Any], Iterable[str]] = lambda _: ()
    due: Callable[[Any], float | None] = lambda _: None
    waits_on_others: bool = False
    on_the_wall_clock: bool = False

    def new_tags(self, _before: object, after: object) -> frozenset[str]:
        return frozenset(self.tags(after))


@dataclass(frozen=True, slots=True)
class Subject:
    """A board's subject together with its task."""

    draw: Callable[[UnitOfWork, str], Awaitable[Drawing | None]]
    advance: Callable[[UnitOfWork, str], Awaitable[None]]
    close: Callable[[UnitOfWork, str], Awaitable[None]]


SUBJECTS = {
    kind: Subject(subject.draw, tasks_in(REGISTRY)[kind].run, subject.close)
    for kind, subject in subjects_in(REGISTRY).items()
    if kind in tasks_in(REGISTRY)
}


def group_type(table: Table) -> type[Group]:
    return Tournament if table.match else Lesson


async def live_tables(uow: UnitOfWork, lesson: Lesson) -> list[Table]:
    return await groups.live_tables(uow, lesson)


async def seat_table(
    uow: UnitOfWork, group: Group, number: int, players: Sequence[Player], **terms: Any
) -> Table:
    table = await groups.new_table(uow, group, number, players)
    return await groups.start_table(uow, table.but(**terms))


def notify(
    uow: UnitOfWork,
    channel: str,
    thread: str | None,
    text: str,
    *,
    people: tuple[PersonId, ...] = (),
    buttons: tuple[tuple[str, str], ...] = (),
    table: str = "",
    lasts: float = 600,
) -> None:
    notices.notify(uow, channel, thread, text, people=people, buttons=buttons, follows=table, lasts=lasts)
