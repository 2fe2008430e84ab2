"""Mistakes that the type checker must reject. `make lint` checks this file, and nothing runs it.

Each line says which error it expects. If mypy lets one through, its comment is unused, and that is an error too.
"""

from adapters.chat import Reply
from bot.routing.call import Call
from bot.routing.section import COMMANDS, Section
from bot.store.documents import DOCUMENTS
from bot.store.unit_of_work import UnitOfWork
from bot.tables import service
from bot.tables.feature import feature
from bot.tables.finding import pressed_table
from engine.controls import control  # type: ignore[attr-defined]
from engine.person import Person
from engine.screen import Button, Text
from engine.table import routes
from engine.table.model import Table
from engine.table.update import TableUpdate


def updates(table: Table, update: TableUpdate) -> None:
    table.but(stauts="over")  # type: ignore[call-arg]
    table.but(status="finished")  # type: ignore[arg-type]
    table.but(host=table.id)  # type: ignore[arg-type]
    table.with_player(0, mises=1)  # type: ignore[call-arg]
    update.change(timer="90")  # type: ignore[arg-type]
    update.change_player(0, away="yes")  # type: ignore[arg-type]


def values(button: Button, text: Text) -> None:
    button.label = "Roll"  # type: ignore[misc]
    text.role = "news"  # type: ignore[misc]


async def storing(uow: UnitOfWork, table: Table) -> None:
    uow.save(42)  # type: ignore[arg-type]
    uow.save(table.players[0])  # type: ignore[arg-type]
    uow.delete(table.id)  # type: ignore[arg-type]
    await uow.get(str, table.id)  # type: ignore[type-var]


def asking_a_game(table: Table) -> bool:
    if table.rules.has("debreif"):  # type: ignore[arg-type]
        return bool(table.rules.traits.self_pased)  # type: ignore[attr-defined]
    return bool(table.rules.forfeits)  # type: ignore[attr-defined]


def controls(table: Table, person: Person) -> None:
    control("tabel join", table.id)  # which is rejected where it is imported
    routes.JION(table.id)  # type: ignore[attr-defined]
    routes.JOIN()  # type: ignore[call-arg]
    routes.JOIN(person.id)  # type: ignore[arg-type]
    routes.REVIEW(table.id, "next")  # type: ignore[arg-type]


async def handling(call: Call, table: Table) -> None:
    call.aimed(7)  # type: ignore[attr-defined]
    call.arg("pupil")  # type: ignore[attr-defined]
    await pressed_table(call, table.group)  # type: ignore[arg-type]
    await service.leave(call.uow, table.id, table)  # type: ignore[arg-type]


@Section().button(routes.JOIN)  # type: ignore[type-var]
async def with_no_call(table: Table) -> Reply:
    raise NotImplementedError


feature.add(DOCUMENTS, Table)  # type: ignore[misc]
feature.add(COMMANDS, with_no_call)  # type: ignore[misc]
