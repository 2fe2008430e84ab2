"""Reading marks. They are never rewritten, so teachers' rulings are laid over them each time."""

import asyncio
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import attrgetter
from typing import TypeVar

from adapters.chat import File
from adapters.spreadsheet import csv_bytes, xlsx_bytes
from adapters.storage.store import Fact
from adapters.worker import TooMuch, run_apart
from bot.grades import attempts
from bot.grades.activities import hidden_from
from bot.grades.models import ACCEPTED, MARK, Appeal
from bot.spaces.erasing import being_erased
from bot.store.unit_of_work import UnitOfWork
from bot.tables.hooks import group_kind_of
from engine.classroom.activity import GradedActivity, counted
from engine.classroom.gradebook import Line, appeal_ids, grouped
from engine.classroom.gradebook_sheets import Row, workbook
from engine.classroom.marks import Mark
from engine.classroom.regrade import Regrade
from engine.ids import NOBODY, PersonId, TableId
from engine.messages import msg
from engine.refusals import BadInput
from engine.table.model import Table

T = TypeVar("T")

FEW_MARKS = 500  # worked through sooner than a process starts
WORKING_SECONDS = 120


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
        return [line for _, line in self.ruled() if line]

    def ruled(self) -> Iterator[tuple[Mark, Line | None]]:
        """Give each fact's mark as it is stored, and as it now stands unless its question is withdrawn."""
        questions = {appeal.question for appeal in self.accepted}
        rulings = {appeal.id for appeal in self.accepted}
        latest_first = sorted(self.regrades, key=lambda regrade: -regrade.number)
        regrades = grouped(latest_first, lambda regrade: regrade.question.id)
        for fact in self.facts:
            mark = Mark.model_validate_json(fact.body)
            line = Line(PersonId(fact.person), fact.at, mark, activity=fact.subject)
            if regrades and (regrade := _covering(regrades.get(mark.asked_id, ()), mark, fact)):
                if regrade.withdrawn:
                    yield mark, None
                    continue
                line = line._replace(mark=regrade.applied(mark), regraded_by=regrade.question)
            # The question is compared first, since working out an answer's ids is slow.
            if line.mark.question in questions and line.disputable and rulings & appeal_ids(line.mark):
                line = line._replace(upheld=True)
            yield mark, line

    def counted_lines(self) -> list[Line]:
        return counted(self.lines(), self.activities)

    async def work_out(self, job: Callable[[list[Line]], T], *, every_attempt: bool = False) -> T:
        """Run a job over the lines that count, in another process if they are many, so that no game waits."""
        work = partial(self._run, job, every_attempt)
        if len(self.facts) <= FEW_MARKS:
            return await asyncio.to_thread(work)
        try:
            return await run_apart(work, WORKING_SECONDS)
        except TooMuch:
            raise BadInput(
                msg("That is too many answers at once. Ask for fewer days with since= and until=.")
            ) from None

    def _run(self, job: Callable[[list[Line]], T], every_attempt: bool) -> T:
        return job(self.lines() if every_attempt else self.counted_lines())


def _covering(regrades: Sequence[Regrade], mark: Mark, fact: Fact) -> Regrade | None:
    return next((regrade for regrade in regrades if regrade.covers(mark, fact.at, fact.subject)), None)


async def _with_rulings(uow: UnitOfWork, facts: Sequence[Fact]) -> Ledger:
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
    return await _with_rulings(uow, [fact for fact in found if fact.subject not in hidden])


async def of_person(uow: UnitOfWork, person: PersonId, subject: str | None = None) -> list[Line]:
    """Give the marks of the questions that somebody has seen, and so none that is still to come."""
    facts = await uow.store.facts(uow.space, MARK, subject=subject, person=person)
    return (await _with_rulings(uow, facts)).lines()


def export_files(lines: Sequence[Line], names: Mapping[PersonId, str]) -> tuple[File, File]:
    return files_of(workbook(lines, names))


def files_of(book: Mapping[str, Sequence[Row]]) -> tuple[File, File]:
    return File("grades.xlsx", xlsx_bytes(book)), File("grades.csv", csv_bytes(book["Pupils"]))


async def still_secret(uow: UnitOfWork, lines: Sequence[Line]) -> set[TableId]:
    """Name the tables among some marks whose game, or whose tournament round, is still going on."""
    secret = set()
    for table in (await uow.get_all(Table, (line.mark.table for line in lines))).values():
        group = await uow.get(group_kind_of(uow, table).model, table.group) if table.sealed else None
        if table.live or (group and group.live):
            secret.add(table.id)
    return secret
