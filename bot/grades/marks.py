"""Reading marks. They are never rewritten, so teachers' rulings are laid over them each time."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import TypeVar

from adapters.chat import File
from adapters.storage.store import Fact
from adapters.worker import TooMuch, WorkerProcess
from bot.grades import attempts
from bot.grades.activities import hidden_from
from bot.grades.models import ACCEPTED, MARK, Appeal
from bot.grades.rulings import Rulings
from bot.grades.workbook import contents_of
from bot.spaces.erasing import being_erased
from bot.store.unit_of_work import UnitOfWork
from bot.tables.hooks import group_kind_of
from engine.classroom.activity import GradedActivity, counted
from engine.classroom.gradebook import Line
from engine.classroom.gradebook_sheets import workbook
from engine.classroom.regrade import Regrade
from engine.ids import NOBODY, PersonId, TableId
from engine.messages import msg
from engine.refusals import BadInput
from engine.table.model import Table

T = TypeVar("T")

FEW_MARKS = 3000  # so many are worked through in a tenth of the time that a process takes to start
WORKING_SECONDS = 120
TOO_MANY = msg("That is too many answers at once. Ask for fewer days with since= and until=.")


@dataclass(frozen=True, slots=True)
class Ledger:
    """Some marks as they are stored, oldest first, with the accepted appeals and the regrades."""

    facts: Sequence[Fact]
    accepted: Sequence[Appeal]
    regrades: Sequence[Regrade] = ()
    activities: Mapping[str, GradedActivity] = field(default_factory=dict)

    def of_people(self, people: Sequence[PersonId] | Mapping[PersonId, str]) -> "Ledger":
        return replace(self, facts=[fact for fact in self.facts if fact.person in people])

    def lines(self) -> list[Line]:
        rulings = Rulings(self.accepted, self.regrades)
        return [line for _, line in map(rulings.on, self.facts) if line]

    def counted_lines(self) -> list[Line]:
        return counted(self.lines(), self.activities)

    async def work_out(self, job: Callable[[list[Line]], T], *, every_attempt: bool = False) -> T:
        """Run a job over the lines that count, in another process if they are many, so that no game waits."""
        async with worker_for(self, len(self.facts)) as worker:
            return await worker.run(Ledger._run, job, every_attempt)

    def _run(self, job: Callable[[list[Line]], T], every_attempt: bool) -> T:
        return job(self.lines() if every_attempt else self.counted_lines())


@asynccontextmanager
async def worker_for(kept: T, marks: int) -> AsyncIterator[WorkerProcess[T]]:
    """Give a worker for a job on some number of marks: a process if they are many, and otherwise a thread."""
    try:
        async with WorkerProcess(kept, WORKING_SECONDS, apart=marks > FEW_MARKS) as worker:
            yield worker
    except TooMuch:
        raise BadInput(TOO_MANY) from None


async def with_rulings(uow: UnitOfWork, facts: Sequence[Fact]) -> Ledger:
    gone = await being_erased(uow)
    in_order = sorted((fact for fact in facts if fact.person not in gone), key=attrgetter("at"))
    activities = await uow.get_all(GradedActivity, (fact.subject for fact in in_order))
    return Ledger(in_order, await uow.find(Appeal, ACCEPTED), await uow.find(Regrade), activities)


async def ledger(
    uow: UnitOfWork,
    *,
    subject: str | None = None,
    person: PersonId | None = None,
    since: float | None = None,
    until: float | None = None,
    teacher: PersonId = NOBODY,
) -> Ledger:
    """Give the marks that match, with a blank one for each question that was set and never reached.

    If a `teacher` is to read them, those of other teachers' rosters are left out.
    """
    facts = await uow.store.facts(uow.space, MARK, subject=subject, person=person, since=since, until=until)
    # Attempts are read as this request has left them, so what it has just marked is no longer among the blanks.
    just_marked = [
        fact
        for fact in uow.recorded(MARK)
        if subject in (None, fact.subject) and person in (None, fact.person)
        if (since is None or since <= fact.at) and (until is None or fact.at < until)
    ]
    blanks = await attempts.unreached(uow, quiz=subject, person=person, since=since, until=until)
    hidden = await hidden_from(uow, teacher) if teacher else set()
    found = (*facts, *just_marked, *blanks)
    return await with_rulings(uow, [fact for fact in found if fact.subject not in hidden])


async def of_person(uow: UnitOfWork, person: PersonId, subject: str | None = None) -> list[Line]:
    """Give the marks of the questions that somebody has seen, and so none that is still to come."""
    facts = await uow.store.facts(uow.space, MARK, subject=subject, person=person)
    return (await with_rulings(uow, facts)).lines()


def export_files(lines: Sequence[Line], names: Mapping[PersonId, str]) -> tuple[File, File]:
    xlsx, csv = (File(name, content) for name, content in contents_of(workbook(lines, names)).items())
    return xlsx, csv


async def still_secret(uow: UnitOfWork, lines: Sequence[Line]) -> set[TableId]:
    """Name the tables among some marks whose game, or whose tournament round, is still going on."""
    secret = set()
    for table in (await uow.get_all(Table, (line.mark.table for line in lines))).values():
        group = await uow.get(group_kind_of(uow, table).model, table.group) if table.sealed else None
        if table.live or (group and group.live):
            secret.add(table.id)
    return secret
