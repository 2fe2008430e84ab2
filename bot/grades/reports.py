"""All that a report says of a scope, from its activities' sums."""

from collections.abc import Iterable
from math import inf
from typing import Self

from bot.grades.activities import hidden_from
from bot.grades.batches import ALWAYS, Period
from bot.grades.models import ActivitySums
from bot.grades.service import Scope, check_may_read, span_of
from bot.grades.stored_sums import MarkReader
from bot.people.names import register
from bot.store.unit_of_work import UnitOfWork
from engine.classroom.activity import GradedActivity
from engine.classroom.gradebook import Breakdown, Totals, pooled
from engine.classroom.gradebook_screen import MOST_MISSED, Misses, means_practice, worst_of
from engine.classroom.markbook import MarkedWork
from engine.classroom.sums import RunningSums
from engine.ids import PersonId


class Report:
    """The marks of some activities in a period, added up.

    Attributes:
        size: How many marks there are, whether or not they count. `first` and `last` are their times.
        subjects: The activities that have any.
        names: Of the pupils who have any, and of the scope's members.
        work: The graded work, by activity.
    """

    def __init__(self, uow: UnitOfWork, reader: MarkReader, period: Period, missed: str | None) -> None:
        self.reader = reader
        self.period = period
        self.size = 0
        self.first = inf
        self.last = -inf
        self.subjects: set[str] = set()
        self.names: dict[PersonId, str] = {}
        self.work: dict[str, MarkedWork] = {}
        self._uow = uow
        self._missed = missed
        self._graded = RunningSums()
        self._practice = RunningSums()

    @property
    def graded(self) -> Totals:
        return self._graded.totals()

    @property
    def practice(self) -> Totals:
        return self._practice.totals()

    def breakdown(self, most_missed: int | None = None) -> Breakdown:
        """Give the detail of the graded work."""
        assert self._missed is not None, "it was not added up in detail"
        return self._graded.breakdown(most_missed)

    def misses(self) -> Misses:
        assert self._missed is not None, "it was not added up in detail"
        chosen = self._practice if self._wants_practice else self._graded
        return worst_of(chosen.breakdown(MOST_MISSED), in_practice=self._wants_practice)

    async def of_whole(self, subjects: Iterable[str]) -> "Report":
        """Give a report of some activities, with no regard to this one's period."""
        return await Report(self._uow, self.reader, ALWAYS, None).fill(subjects, ())

    async def fill(self, subjects: Iterable[str], members: Iterable[PersonId]) -> Self:
        people = set(members)
        async for sums in self.reader.sums(subjects, self.period, self._needs_detail):
            people.update(sums.people)
            self._add(sums)
        self.names = await register(self._uow, people)
        return self

    @property
    def _wants_practice(self) -> bool:
        return self._missed is not None and means_practice(self._missed, has_graded=bool(self.work))

    def _needs_detail(self, sums: ActivitySums) -> bool:
        return (self._missed is not None and sums.graded is not None) or self._wants_practice

    def _add(self, sums: ActivitySums) -> None:
        self.size += sums.size
        self.first = min(self.first, sums.first)
        self.last = max(self.last, sums.last)
        self.subjects.add(sums.id)
        if sums.graded:
            self._graded.add(sums.graded, in_detail=self._missed is not None)
            self.work[sums.id] = sums.graded.marked_work(self.reader.activities.get(sums.id))
        if sums.practice:
            self._practice.add(sums.practice, in_detail=self._wants_practice)


async def report_of(uow: UnitOfWork, scope: Scope, teacher: PersonId, missed: str | None = None) -> Report:
    """Add up a scope for a teacher. For the detail too, say which answers are `missed`: graded, practice or ""."""
    await check_may_read(uow, scope, teacher)
    reader = await MarkReader.open(uow, scope.subject or None, scope.pupil.id if scope.pupil else None)
    subjects = reader.sources.keys() - await hidden_from(uow, teacher)
    if scope.roster:
        subjects &= {each.id for each in await uow.find(GradedActivity, scope.roster.id)}
    since, until = await span_of(uow, scope)
    period = Period(-inf if since is None else since, inf if until is None else until)
    return await Report(uow, reader, period, missed).fill(sorted(subjects), scope.members)


async def accuracy_since(uow: UnitOfWork, people: Iterable[PersonId], since: float) -> dict[PersonId, float]:
    """Give the share of their answers that were right, graded or not, for those who have given any."""
    reader = await MarkReader.open(uow)
    report = await Report(uow, reader, Period(since), None).fill(sorted(reader.sources), ())
    graded, practice = report.graded, report.practice
    shares = {person: pooled([graded.of(person), practice.of(person)]).accuracy for person in people}
    return {person: float(share) for person, share in shares.items() if share is not None}
