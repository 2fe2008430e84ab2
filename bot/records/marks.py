"""Reading marks. They are never rewritten, so teachers' rulings are laid over them each time."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import TypeVar

from adapters.chat import File
from adapters.spreadsheet import csv_bytes, xlsx_bytes
from adapters.storage.store import Fact
from adapters.worker import TooMuch, run_apart
from bot.records import attempts
from bot.records.documents import Appeal
from bot.records.draft import Draft
from bot.records.kinds import ACCEPTED, MARK
from engine.classroom.gradebook import Line, appeal_ids
from engine.classroom.gradebook_sheets import workbook
from engine.classroom.marks import Mark
from engine.person import Person, surname_first
from engine.refusals import IllegalMove
from engine.table.model import Table
from engine.tournament.model import Tournament

T = TypeVar("T")

FEW_MARKS = 500  # worked through sooner than a process starts
WORKING_SECONDS = 120


@dataclass(frozen=True, slots=True)
class Ledger:
    """Some marks as they are stored, oldest first, with the accepted appeals."""

    facts: Sequence[Fact]
    accepted: Sequence[Appeal]

    def lines(self) -> list[Line]:
        questions, rulings = {a.question for a in self.accepted}, {a.id for a in self.accepted}
        stored = (Line(fact.person, fact.at, Mark.model_validate_json(fact.body)) for fact in self.facts)
        return [
            line._replace(upheld=True)
            if line.mark.question in questions and line.appealable and rulings & appeal_ids(line.mark)
            else line
            for line in stored
        ]

    async def work_out(self, job: Callable[[list[Line]], T]) -> T:
        """Run a job over the lines, in another process if they are many, so that no game waits for it."""
        work = partial(self._run, job)
        try:
            few = len(self.facts) <= FEW_MARKS
            return await (asyncio.to_thread(work) if few else run_apart(work, WORKING_SECONDS))
        except TooMuch:
            raise IllegalMove(
                "That is too many answers at once. Ask for fewer days with since= and until=."
            ) from None

    def _run(self, job: Callable[[list[Line]], T]) -> T:
        return job(self.lines())


async def ledger(
    draft: Draft,
    *,
    subject: str | None = None,
    person: str | None = None,
    since: float | None = None,
    until: float | None = None,
) -> Ledger:
    """Give the marks that match, with a blank one for each question that was set and never reached."""
    facts = await draft.store.facts(
        draft.space, MARK, subject=subject, person=person, since=since, until=until
    )
    blanks = await attempts.unreached(draft, quiz=subject, person=person, since=since, until=until)
    in_order = sorted([*facts, *blanks], key=attrgetter("at"))
    return Ledger(in_order, await draft.find(Appeal, ACCEPTED))


async def of_person(draft: Draft, person: str, subject: str | None = None) -> list[Line]:
    """Give the marks of the questions that somebody has seen, and so none that is still to come."""
    facts = await draft.store.facts(draft.space, MARK, subject=subject, person=person)
    return Ledger(sorted(facts, key=attrgetter("at")), await draft.find(Appeal, ACCEPTED)).lines()


def export_files(lines: Sequence[Line], names: Mapping[str, str]) -> tuple[File, File]:
    book = workbook(lines, names)
    return File("grades.xlsx", xlsx_bytes(book)), File("grades.csv", csv_bytes(book["Pupils"]))


async def register(draft: Draft, ids: Iterable[str]) -> dict[str, str]:
    """Give the full names of those who are still known, by surname, with a number after any that repeats."""
    people = (await draft.get_all(Person, ids)).values()
    seen: Counter[str] = Counter()
    names = {}
    for person in sorted(people, key=lambda person: (surname_first(person.name), person.id)):
        seen[person.name] += 1
        names[person.id] = person.name if seen[person.name] == 1 else f"{person.name} ({seen[person.name]})"
    return names


async def still_secret(draft: Draft, lines: Sequence[Line]) -> set[str]:
    """Name the tables among some marks whose game, or whose tournament round, is still going on."""
    tables = (await draft.get_all(Table, (line.mark.table for line in lines))).values()
    tournaments = await draft.get_all(Tournament, (table.group for table in tables if table.sealed))
    running = {id_ for id_, tournament in tournaments.items() if tournament.live}
    return {table.id for table in tables if table.live or (table.sealed and table.group in running)}
