"""A few activities' marks as they were read, and the work on them that may be done in another process."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from operator import itemgetter
from typing import NamedTuple

from adapters.storage.store import Fact
from bot.grades.models import ActivitySums
from bot.grades.rulings import Rulings
from engine.classroom.activity import GradedActivity, counts_among
from engine.classroom.gradebook import Line, grouped
from engine.classroom.sums import Order, Ordered, sums_of
from engine.ids import PersonId
from engine.questions.model import first_id

OrderedFacts = list[tuple[Order, Fact]]


class Period(NamedTuple):
    """From one time of day until just before another."""

    since: float = -inf
    until: float = inf

    def holds(self, at: float) -> bool:
        return self.since <= at < self.until


ALWAYS = Period()


@dataclass(frozen=True, slots=True)
class MarkBatch:
    """All the marks of some activities. Only those of `known` people in the `period` are wanted.

    Attributes:
        numbered: As the store gave them.
        blanks: A mark for each question that was not reached.
    """

    subjects: Sequence[str]
    activities: Mapping[str, GradedActivity]
    numbered: Sequence[tuple[int, Fact]]
    blanks: OrderedFacts
    known: Container[str]
    period: Period

    def by_subject(self) -> dict[str, OrderedFacts]:
        """Give each activity's wanted marks, the earliest first."""
        facts = [((fact.at, "", number), fact) for number, fact in self.numbered] + self.blanks
        wanted = (each for each in facts if each[1].person in self.known and self.period.holds(each[1].at))
        groups = grouped(sorted(wanted, key=itemgetter(0)), lambda each: each[1].subject)
        return {subject: groups.get(subject, []) for subject in self.subjects}


def counted_lines(rulings: Rulings, batch: MarkBatch) -> Iterator[Ordered]:
    for facts in batch.by_subject().values():
        yield from _counted([(order, rulings.on(fact)[1]) for order, fact in facts], batch)


def add_up(rulings: Rulings, batch: MarkBatch) -> list[ActivitySums]:
    """Give each activity's sums, which do not yet say what they were made from."""
    return [_sums_of(subject, facts, rulings, batch) for subject, facts in batch.by_subject().items()]


def _sums_of(subject: str, facts: OrderedFacts, rulings: Rulings, batch: MarkBatch) -> ActivitySums:
    ruled = []
    questions = set()
    for order, fact in facts:
        mark, line = rulings.on(fact)
        questions.add((mark.question, mark.asked_id))
        ruled.append((order, line))
    counted = _counted(ruled, batch)
    return ActivitySums(
        id=subject,
        made_from="",
        asked=tuple(sorted({sign for words, id_ in questions for sign in (first_id(words), id_)})),
        size=len(facts),
        people=tuple(dict.fromkeys(PersonId(fact.person) for _, fact in facts)),
        first=facts[0][1].at if facts else 0,
        last=facts[-1][1].at if facts else 0,
        graded=sums_of([(order, line) for order, line in counted if not line.mark.practice]),
        practice=sums_of([(order, line) for order, line in counted if line.mark.practice]),
    )


def _counted(ruled: Sequence[tuple[Order, Line | None]], batch: MarkBatch) -> list[Ordered]:
    standing = [(order, line) for order, line in ruled if line]
    counts = counts_among([line for _, line in standing], batch.activities)
    return [(order, line) for order, line in standing if counts(line)]
