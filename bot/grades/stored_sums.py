"""Each activity's marks added up and stored, so that a report reads only the marks that are new.

Nothing that changes a mark needs to know of this. Sums carry a hash of all that they were made from, and are made
again when that no longer matches. Only erasing has to `drop` them, since they hold pupils' ids and answers.

Their detail is seven eighths of their bytes and is seldom needed, so they are stored both in brief and in full.
"""

import asyncio
from collections.abc import (
    AsyncGenerator,
    AsyncIterator,
    Callable,
    Container,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import aclosing, suppress
from dataclasses import dataclass
from hashlib import blake2b
from math import inf
from typing import NamedTuple, Self

from pydantic import ValidationError

from adapters.storage.store import Change, Conflict, FactSpan, Key, Put, Unavailable
from bot.banks.models import RevisionUsage
from bot.grades import attempts
from bot.grades.batches import ALWAYS, MarkBatch, OrderedFacts, Period, add_up
from bot.grades.marks import worker_for
from bot.grades.models import (
    ACCEPTED,
    ACTIVITY_SUMS,
    MARK,
    SUMS_GUARD,
    UNFINISHED,
    ActivitySums,
    Appeal,
    SumsGuard,
)
from bot.grades.rulings import Rulings
from bot.spaces.erasing import being_erased
from bot.store.documents import ONLY
from bot.store.unit_of_work import UnitOfWork
from engine.classroom.activity import GradedActivity
from engine.classroom.attempt import Attempt
from engine.classroom.regrade import Regrade
from engine.ids import PersonId
from engine.person import Person
from engine.questions.model import first_id

ARITHMETIC = 2  # raise it with any change to how marks count, and all stored sums are made again
# One batch is all that is held at once, and all that one commit stores.
MOST_ACTIVITIES = 100
MOST_MARKS = 1500


class _Unfinished(NamedTuple):
    """An attempt with questions left. A school has thousands, and as JSON each takes a fifth of the memory."""

    bank: str
    body: str


@dataclass(slots=True)
class MarkSource:
    """What is known of one activity's marks without reading them."""

    first: float
    last: float
    span: FactSpan | None = None
    unfinished: tuple[_Unfinished, ...] = ()

    @property
    def size(self) -> int:
        return self.span.size if self.span else 0


class MarkReader:
    """Reads the marks of a space, or of one activity or pupil, a batch at a time. Only known people's are given."""

    def __init__(self, uow: UnitOfWork, person: PersonId | None) -> None:
        self.sources: dict[str, MarkSource] = {}
        self.activities: Mapping[str, GradedActivity] = {}
        self.rulings = Rulings((), ())
        self._uow = uow
        self._person = person
        # The rulings' ids, by what `ActivitySums.asked` has of their question.
        self._ruling_ids: dict[str, list[str]] = {}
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

    async def sums(
        self,
        subjects: Iterable[str],
        period: Period = ALWAYS,
        needs_detail: Callable[[ActivitySums], bool] = lambda _: False,
    ) -> AsyncIterator[ActivitySums]:
        """Give the sums of each of some activities that has marks in a period, in detail where needed."""
        stale = []
        for batch in self._batches(self._within(subjects, period), most_marks=inf):
            whole = [subject for subject in batch if self._is_whole(subject, period)]
            stored = await self._stored(whole, needs_detail)
            stale += [subject for subject in batch if subject not in stored]
            for sums in stored.values():
                if sums.size:
                    yield sums
        size = self.size_of(stale)
        async with worker_for(self.rulings, size) as worker, aclosing(self.read(stale, period)) as batches:
            async for marks in batches:
                added = await worker.run(add_up, marks)
                made = [each.but(made_from=self._made_from(each.id, each.asked)) for each in added]
                await self._store([each for each in made if self._is_whole(each.id, period)])
                for each in made:
                    if each.size:
                        yield each

    async def read(self, subjects: Iterable[str], period: Period = ALWAYS) -> AsyncGenerator[MarkBatch, None]:
        """Give some activities' marks, in the order asked for. Each batch is read while the last is worked on."""
        reading: list[asyncio.Task[MarkBatch]] = []
        try:
            for batch in self._batches(subjects, MOST_MARKS):
                if reading:
                    await asyncio.wait(reading)  # since a unit of work is for one task at a time
                reading.append(asyncio.create_task(self._read(batch, period)))
                if len(reading) > 1:
                    yield await reading.pop(0)
            if reading:
                yield await reading.pop()
        finally:
            await asyncio.gather(*reading, return_exceptions=True)

    def size_of(self, subjects: Iterable[str]) -> int:
        return sum(self.sources[subject].size for subject in subjects)

    def latest_first(self, subjects: Iterable[str]) -> list[str]:
        return sorted(subjects, key=lambda subject: -self.sources[subject].last)

    async def _find_sources(self, subject: str | None) -> None:
        uow = self._uow
        for span in await uow.store.fact_spans(uow.space, MARK, subject=subject, person=self._person):
            self.sources[span.subject] = MarkSource(span.first, span.last, span)
        for attempt in await uow.skim(Attempt, self._person or subject or UNFINISHED):
            if attempt.unreached and subject in (None, attempt.quiz):
                source = self.sources.setdefault(attempt.quiz, MarkSource(attempt.at, attempt.at))
                source.first = min(source.first, attempt.at)
                source.last = max(source.last, attempt.at)
                source.unfinished += (_Unfinished(attempt.bank, attempt.model_dump_json()),)
        banks = (each.bank for source in self.sources.values() for each in source.unfinished)
        self._banks = await uow.get_all(RevisionUsage, banks)

    async def _find_rulings(self) -> None:
        accepted = await self._uow.find(Appeal, ACCEPTED)
        regrades = await self._uow.find(Regrade)
        self.rulings = Rulings(accepted, regrades)
        for appeal in accepted:
            self._ruling_ids.setdefault(first_id(appeal.question), []).append(appeal.id)
        for regrade in regrades:
            self._ruling_ids.setdefault(regrade.question.id, []).append(regrade.id)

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
            batch.append(subject)
            marks += self.sources[subject].size
            if len(batch) >= MOST_ACTIVITIES or marks >= most_marks:
                yield batch
                batch = []
                marks = 0
        if batch:
            yield batch

    async def _stored(
        self, subjects: Sequence[str], needs_detail: Callable[[ActivitySums], bool]
    ) -> dict[str, ActivitySums]:
        """Give those of some activities' stored sums that still hold."""
        current = {sums.id: sums for sums in await self._scan(subjects) if self._is_current(sums)}
        wanted = {
            _in_full(id_): current.pop(id_) for id_, sums in list(current.items()) if needs_detail(sums)
        }
        for full in await self._scan(list(wanted)):
            brief = wanted[full.id]
            if full.made_from == brief.made_from:  # unless another report has stored both in between
                current[brief.id] = full.but(id=brief.id)
        return current

    async def _scan(self, ids: Sequence[str]) -> list[ActivitySums]:
        found = []
        for record in await self._uow.store.scan(self._uow.space, ACTIVITY_SUMS.name, ids):
            with suppress(ValidationError):  # it is made again, like any that is out of date
                found.append(ActivitySums.model_validate_json(record.body))
        return found

    def _is_current(self, sums: ActivitySums) -> bool:
        return sums.made_from == self._made_from(sums.id, sums.asked) and self._gone.isdisjoint(sums.people)

    def _made_from(self, subject: str, asked: Iterable[str]) -> str:
        source = self.sources[subject]
        activity = self.activities.get(subject)
        inputs = (
            ARITHMETIC,
            source.span and tuple(source.span),
            [(each.body, each.bank in self._banks) for each in source.unfinished],
            activity and (activity.kind, activity.excused),
            [self._ruling_ids[question] for question in asked if question in self._ruling_ids],
        )
        return blake2b(repr(inputs).encode(), digest_size=12).hexdigest()

    async def _read(self, subjects: Sequence[str], period: Period) -> MarkBatch:
        uow = self._uow
        numbered = await uow.store.numbered_facts(uow.space, MARK, subjects, person=self._person)
        people = {fact.person for _, fact in numbered}
        blanks: OrderedFacts = []
        for _, body in (each for subject in subjects for each in self.sources[subject].unfinished):
            attempt = Attempt.model_validate_json(body)
            people.add(attempt.person)
            unreached = enumerate(await attempts.blanks_of(uow, attempt))
            blanks += (((blank.at, attempt.id, number), blank) for number, blank in unreached)
        activities = {subject: self.activities[subject] for subject in subjects if subject in self.activities}
        return MarkBatch(
            subjects, activities, numbered, blanks, set(await uow.get_all(Person, people)), period
        )

    async def _store(self, made: Sequence[ActivitySums]) -> None:
        """Commit a batch by itself, since a year's in one unit of work would make every move wait."""
        if self._guard is None or not made:
            return
        space = self._uow.space
        guard = self._guard
        documents = [each for sums in made for each in (_in_brief(sums), sums.but(id=_in_full(sums.id)))]
        before = await self._uow.store.scan(space, ACTIVITY_SUMS.name, [each.id for each in documents])
        versions = {record.id: record.version for record in before}
        puts = [Put(Key(space, SUMS_GUARD.name, ONLY), guard, SumsGuard().model_dump_json())]
        for each in documents:
            key = Key(space, ACTIVITY_SUMS.name, each.id)
            puts.append(Put(key, versions.get(each.id, 0), each.model_dump_json()))
        self._guard = None
        # If this fails the report is right all the same, and the next will store them.
        with suppress(Conflict, Unavailable):
            await self._uow.store.commit(Change(space, puts))
            self._guard = guard + 1


def _in_full(subject: str) -> str:
    return f"{subject} in full"


def _in_brief(sums: ActivitySums) -> ActivitySums:
    graded = sums.graded and sums.graded.but(detail="")
    return sums.but(graded=graded, practice=sums.practice and sums.practice.but(detail=""))


async def hold(uow: UnitOfWork) -> None:
    """Have this unit of work conflict with any sums that are stored from now on. Call it before `drop`."""
    uow.save(await uow.get(SumsGuard, ONLY) or SumsGuard())


async def drop(uow: UnitOfWork, subjects: Iterable[str]) -> None:
    ids = (id_ for subject in subjects for id_ in (subject, _in_full(subject)))
    for sums in (await uow.get_all(ActivitySums, ids)).values():
        uow.delete(sums)
