"""Each activity's marks added up and stored, so that a report reads only the marks that are new.

Nothing that changes a mark needs to know of this. Sums carry a hash of all that they were made from, and are made
again when that no longer matches. Only erasing has to `drop` them, since they hold pupils' ids and answers.
"""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b
from math import inf
from operator import itemgetter
from typing import NamedTuple, Self

from pydantic import ValidationError

from adapters.storage.store import Change, Conflict, Fact, FactSpan, Key, Put, Record, Unavailable
from bot.banks.models import RevisionUsage
from bot.grades import attempts
from bot.grades.marks import Ledger
from bot.grades.models import ACCEPTED, ACTIVITY_SUMS, MARK, SUMS_GUARD, ActivitySums, Appeal, SumsGuard
from bot.spaces.erasing import being_erased
from bot.store.documents import ONLY
from bot.store.unit_of_work import UnitOfWork
from engine.classroom.activity import GradedActivity, counts_among
from engine.classroom.attempt import Attempt
from engine.classroom.gradebook import grouped
from engine.classroom.regrade import Regrade
from engine.classroom.sums import Order, Ordered, sums_of
from engine.ids import PersonId
from engine.person import Person
from engine.questions.model import first_id

ARITHMETIC = 1  # raise it with any change to how marks count, and all stored sums are made again
# One batch is all that is held at once, and all that one commit stores.
MOST_ACTIVITIES = 100
MOST_MARKS = 3000

OrderedFacts = list[tuple[Order, Fact]]


class Period(NamedTuple):
    """From one time of day until just before another."""

    since: float = -inf
    until: float = inf

    def holds(self, at: float) -> bool:
        return self.since <= at < self.until


ALWAYS = Period()


@dataclass(slots=True)
class MarkSource:
    """What is known of one activity's marks without reading them."""

    first: float
    last: float
    span: FactSpan | None = None
    unfinished: list[Attempt] = field(default_factory=list)


class MarkReader:
    """Reads the marks of a space, or of one activity or pupil, a batch at a time. Only known people's are given."""

    def __init__(self, uow: UnitOfWork, person: PersonId | None) -> None:
        self.sources: dict[str, MarkSource] = {}
        self.activities: Mapping[str, GradedActivity] = {}
        self._uow = uow
        self._person = person
        self._accepted: Sequence[Appeal] = ()
        self._regrades: Sequence[Regrade] = ()
        # The ids of both, by what `ActivitySums.asked` has of their question.
        self._rulings: dict[str, list[str]] = {}
        self._banks: Container[str] = ()  # the revisions that blanks can still take their words from
        self._gone: frozenset[str] = frozenset()  # people whose marks are still being erased
        self._guard: int | None = None  # its version, for as long as this may store sums

    @classmethod
    async def open(cls, uow: UnitOfWork, subject: str | None = None, person: PersonId | None = None) -> Self:
        reader = cls(uow, person)
        if person is None and not uow.saved(SumsGuard):  # work that is erasing sees what is not yet so
            guards = await uow.store.get(uow.space, SUMS_GUARD.name, [ONLY])  # before anything that it guards
            reader._guard = guards[0].version if guards else 0
        reader._gone = await being_erased(uow)
        await reader._find_sources(subject)
        await reader._find_rulings()
        if subject or person:
            reader.activities = await uow.get_all(GradedActivity, reader.sources)
        else:
            reader.activities = {activity.id: activity for activity in await uow.find(GradedActivity)}
        return reader

    async def sums(self, subjects: Iterable[str], period: Period = ALWAYS) -> AsyncIterator[ActivitySums]:
        """Give the sums of each of some activities that has marks in a period."""
        for batch in self._batches(self._within(subjects, period), most_marks=inf):
            whole = [subject for subject in batch if self._is_whole(subject, period)]
            found = await self._uow.store.scan(self._uow.space, ACTIVITY_SUMS.name, whole)
            records = {record.id: record for record in found}
            stale = []
            for subject in batch:
                stored = self._if_current(records.get(subject))
                if stored is None:
                    stale.append(subject)
                elif stored.size:
                    yield stored
            for some in self._batches(stale, MOST_MARKS):
                made = await asyncio.to_thread(self._add_up, await self._read(some, period))
                await self._store([each for each in made if each.id in whole], records)
                for each in made:
                    if each.size:
                        yield each

    async def lines(
        self, subjects: Iterable[str], period: Period
    ) -> AsyncGenerator[tuple[float, list[Ordered]], None]:
        """Give the lines that count, the latest activities first. No line still to come is after a batch's time."""
        latest_first = sorted(self._within(subjects, period), key=lambda subject: -self.sources[subject].last)
        for batch in self._batches(latest_first, MOST_MARKS):
            facts = await self._read(batch, period)
            ruled = await asyncio.to_thread(list, map(self._rule_on, facts.values()))
            yield self.sources[batch[-1]].last, [each for counted, _ in ruled for each in counted]

    async def _find_sources(self, subject: str | None) -> None:
        uow = self._uow
        for span in await uow.store.fact_spans(uow.space, MARK, subject=subject, person=self._person):
            self.sources[span.subject] = MarkSource(span.first, span.last, span)
        unfinished = await attempts.unfinished(uow, quiz=subject, person=self._person)
        self._banks = await uow.get_all(RevisionUsage, (attempt.bank for attempt in unfinished))
        for attempt in unfinished:
            source = self.sources.setdefault(attempt.quiz, MarkSource(attempt.at, attempt.at))
            source.first = min(source.first, attempt.at)
            source.last = max(source.last, attempt.at)
            source.unfinished.append(attempt)

    async def _find_rulings(self) -> None:
        self._accepted = await self._uow.find(Appeal, ACCEPTED)
        self._regrades = await self._uow.find(Regrade)
        for appeal in self._accepted:
            self._rulings.setdefault(first_id(appeal.question), []).append(appeal.id)
        for regrade in self._regrades:
            self._rulings.setdefault(regrade.question.id, []).append(regrade.id)

    def _within(self, subjects: Iterable[str], period: Period) -> Iterator[str]:
        for subject in subjects:
            source = self.sources.get(subject)
            if source and source.first < period.until and source.last >= period.since:
                yield subject

    def _is_whole(self, subject: str, period: Period) -> bool:
        source = self.sources[subject]
        return self._person is None and period.holds(source.first) and period.holds(source.last)

    def _batches(self, subjects: Iterable[str], most_marks: float) -> Iterator[list[str]]:
        batch: list[str] = []
        marks = 0
        for subject in subjects:
            span = self.sources[subject].span
            batch.append(subject)
            marks += span.size if span else 0
            if len(batch) >= MOST_ACTIVITIES or marks >= most_marks:
                yield batch
                batch = []
                marks = 0
        if batch:
            yield batch

    def _if_current(self, record: Record | None) -> ActivitySums | None:
        if record is None:
            return None
        try:
            stored = ActivitySums.model_validate_json(record.body)
        except ValidationError:
            return None  # it is made again, like any that is out of date
        is_current = stored.made_from == self._made_from(stored.id, stored.asked)
        return stored if is_current and self._gone.isdisjoint(stored.people) else None

    def _made_from(self, subject: str, asked: Iterable[str]) -> str:
        source = self.sources[subject]
        activity = self.activities.get(subject)
        inputs = (
            ARITHMETIC,
            source.span and tuple(source.span),
            [
                (each.id, each.person, each.at, each.unreached, each.bank in self._banks)
                for each in source.unfinished
            ],
            activity and (activity.kind, activity.excused),
            [self._rulings[question] for question in asked if question in self._rulings],
        )
        return blake2b(repr(inputs).encode(), digest_size=12).hexdigest()

    async def _read(self, subjects: Sequence[str], period: Period) -> dict[str, OrderedFacts]:
        """Give some activities' marks, with a blank for each question not reached, the earliest first."""
        uow = self._uow
        numbered = await uow.store.numbered_facts(uow.space, MARK, subjects, person=self._person)
        facts: OrderedFacts = [((fact.at, "", number), fact) for number, fact in numbered]
        for subject in subjects:
            for attempt in self.sources[subject].unfinished:
                blanks = enumerate(await attempts.blanks_of(uow, attempt))
                facts += (((blank.at, attempt.id, number), blank) for number, blank in blanks)
        known = await uow.get_all(Person, {fact.person for _, fact in facts})
        kept = ((order, fact) for order, fact in facts if fact.person in known and period.holds(fact.at))
        by_subject = grouped(sorted(kept, key=itemgetter(0)), lambda each: each[1].subject)
        return {subject: by_subject.get(subject, []) for subject in subjects}

    def _rule_on(self, facts: OrderedFacts) -> tuple[list[Ordered], set[tuple[str, str]]]:
        """Give the lines of one activity that count, and the words and ids of all its questions."""
        ledger = Ledger([fact for _, fact in facts], self._accepted, self._regrades)
        ordered = []
        questions = set()
        for (order, _), (mark, line) in zip(facts, ledger.ruled(), strict=True):
            questions.add((mark.question, mark.asked_id))
            if line:
                ordered.append((order, line))
        counts = counts_among([line for _, line in ordered], self.activities)
        return [(order, line) for order, line in ordered if counts(line)], questions

    def _add_up(self, by_subject: Mapping[str, OrderedFacts]) -> list[ActivitySums]:
        return [self._sums_of(subject, facts) for subject, facts in by_subject.items()]

    def _sums_of(self, subject: str, facts: OrderedFacts) -> ActivitySums:
        counted, questions = self._rule_on(facts)
        asked = sorted({sign for words, id_ in questions for sign in (first_id(words), id_)})
        return ActivitySums(
            id=subject,
            made_from=self._made_from(subject, asked),
            asked=tuple(asked),
            size=len(facts),
            people=tuple(dict.fromkeys(PersonId(fact.person) for _, fact in facts)),
            first=facts[0][1].at if facts else 0,
            last=facts[-1][1].at if facts else 0,
            graded=sums_of([(order, line) for order, line in counted if not line.mark.practice]),
            practice=sums_of([(order, line) for order, line in counted if line.mark.practice]),
        )

    async def _store(self, made: Sequence[ActivitySums], before: Mapping[str, Record]) -> None:
        """Commit a batch by itself, since a year's in one unit of work would make every move wait."""
        if self._guard is None or not made:
            return
        space = self._uow.space
        guard = self._guard
        puts = [Put(Key(space, SUMS_GUARD.name, ONLY), guard, SumsGuard().model_dump_json())]
        for sums in made:
            version = before[sums.id].version if sums.id in before else 0
            puts.append(Put(Key(space, ACTIVITY_SUMS.name, sums.id), version, sums.model_dump_json()))
        self._guard = None
        # If this fails the report is right all the same, and the next will store them.
        with suppress(Conflict, Unavailable):
            await self._uow.store.commit(Change(space, puts))
            self._guard = guard + 1


async def hold(uow: UnitOfWork) -> None:
    """Have this unit of work conflict with any sums that are stored from now on. Call it before `drop`."""
    uow.save(await uow.get(SumsGuard, ONLY) or SumsGuard())


async def drop(uow: UnitOfWork, subjects: Iterable[str]) -> None:
    for sums in (await uow.get_all(ActivitySums, subjects)).values():
        uow.delete(sums)
