"""One activity's marks added up, in a form that can be stored, and adding such sums together.

What comes out is exactly what `gradebook` gives for all the lines at once, even the order of equal rows.
A year has many thousands of these figures, so they are plain tuples, which are the quickest to read.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar

from engine.classroom.activity import GradedActivity, last_answered
from engine.classroom.gradebook import (
    NO_TOPIC,
    Breakdown,
    Line,
    Missed,
    Score,
    Totals,
    commonest_answers,
    grouped,
    worst_first,
)
from engine.classroom.markbook import MarkedWork, marked_cell
from engine.classroom.marks import Mark
from engine.frozen import Frozen
from engine.ids import PersonId
from engine.questions.slips import explain_slip

K = TypeVar("K", bound=Hashable)

# Where a mark comes among all of a space's: its time, then its attempt's id if it is a blank, then its number.
Order = tuple[float, str, int]
Ordered = tuple[Order, Line]
Counts = tuple[int, int, int]  # right, wrong and unanswered
Spelling = tuple[str, bool, int, Order]  # a wrong answer, whether it was typed, how often, and its first
# A question's words and id, its counts, its first and last, that last mark as JSON, and its wrong answers.
QuestionSum = tuple[str, str, Counts, Order, Order, str, tuple[Spelling, ...]]


class SumsDetail(Frozen):
    """What only the most missed, the heat map and an export need. A slip has its code, its count and its first."""

    cells: tuple[tuple[PersonId, str, Counts], ...]
    questions: tuple[QuestionSum, ...]
    slips: tuple[tuple[str, int, Order], ...]


class Sums(Frozen):
    """The graded marks of one activity that count, or its practice ones.

    Attributes:
        pupils: Each one's counts, and the time of their last answer.
        first: The time, bank and game of the first mark.
        detail: A `SumsDetail` as JSON, which most reports need not read.
    """

    pupils: dict[PersonId, tuple[Counts, float | None]]
    topics: dict[str, Counts]
    first: tuple[float, str, str]
    detail: str

    def marked_work(self, activity: GradedActivity | None) -> MarkedWork:
        cells = {
            person: marked_cell(*counts, activity is not None and activity.is_late_at(person, answered))
            for person, (counts, answered) in self.pupils.items()
        }
        return MarkedWork(cells, *self.first)


def sums_of(ordered: Sequence[Ordered]) -> Sums | None:
    """Add up some lines, which are the earliest first."""
    if not ordered:
        return None
    lines = [line for _, line in ordered]
    pupils = grouped(lines, lambda line: line.person)
    topics = grouped(lines, lambda line: line.mark.topic)
    return Sums(
        pupils={person: (_counts(own), last_answered(own)) for person, own in pupils.items()},
        topics={topic: _counts(group) for topic, group in topics.items()},
        first=(lines[0].at, lines[0].mark.bank_name, lines[0].mark.game),
        detail=_detail_of(ordered).model_dump_json(),
    )


def _detail_of(ordered: Sequence[Ordered]) -> SumsDetail:
    cells = grouped((line for _, line in ordered), lambda line: (line.person, line.mark.topic))
    questions = grouped(ordered, lambda each: (each[1].mark.question, each[1].mark.asked_id))
    slipped = ((order, line) for order, line in ordered if line.mark.slip and line.wrong)
    slips = grouped(slipped, lambda each: each[1].mark.slip)
    return SumsDetail(
        cells=tuple((person, topic, _counts(group)) for (person, topic), group in cells.items()),
        questions=tuple(_question_sum(words, id_, group) for (words, id_), group in questions.items()),
        slips=tuple((code, len(group), group[0][0]) for code, group in slips.items()),
    )


def _question_sum(words: str, id_: str, group: Sequence[Ordered]) -> QuestionSum:
    wrong = ((order, line) for order, line in group if line.wrong)
    answers = grouped(wrong, lambda each: (each[1].mark.given or "", each[1].mark.typed))
    spellings = tuple((given, typed, len(same), same[0][0]) for (given, typed), same in answers.items())
    first, _ = group[0]
    last, latest = group[-1]
    counts = _counts(line for _, line in group)
    return words, id_, counts, first, last, latest.mark.model_dump_json(), spellings


def _counts(lines: Iterable[Line]) -> Counts:
    right = wrong = unanswered = 0
    for line in lines:
        if line.right:
            right += 1
        elif line.wrong:
            wrong += 1
        else:
            unanswered += 1
    return right, wrong, unanswered


class _Scores(Generic[K]):
    """A running score for each key."""

    def __init__(self) -> None:
        self._counts: defaultdict[K, list[int]] = defaultdict(partial(list, (0, 0, 0)))

    def add(self, key: K, counts: Counts) -> None:
        total = self._counts[key]
        total[0] += counts[0]
        total[1] += counts[1]
        total[2] += counts[2]

    def scores(self) -> dict[K, Score]:
        return {key: Score(*counts) for key, counts in self._counts.items()}


class _Occurrences(Generic[K]):
    """How often each key came, and when first, since that decides between those that came equally often."""

    def __init__(self) -> None:
        self._seen: dict[K, tuple[Order, int]] = {}

    def add(self, key: K, times: int, first: Order) -> None:
        earlier, before = self._seen.get(key, (first, 0))
        self._seen[key] = (min(earlier, first), before + times)

    def counter(self) -> Counter[K]:
        in_order = sorted(self._seen.items(), key=lambda item: item[1])
        return Counter({key: times for key, (_, times) in in_order})


@dataclass(slots=True)
class _Question:
    first: Order
    last: Order
    mark: str
    answers: _Occurrences[tuple[str, bool]] = field(default_factory=_Occurrences)


class RunningSums:
    """The sums of some activities, in whatever order they are added."""

    def __init__(self) -> None:
        self._pupils: _Scores[PersonId] = _Scores()
        self._topics: _Scores[str] = _Scores()
        self._cells: _Scores[tuple[PersonId, str]] = _Scores()
        self._question_scores: _Scores[tuple[str, str]] = _Scores()
        self._questions: dict[tuple[str, str], _Question] = {}
        self._slips: _Occurrences[str] = _Occurrences()

    def add(self, sums: Sums, *, in_detail: bool) -> None:
        for person, (counts, _) in sums.pupils.items():
            self._pupils.add(person, counts)
        for topic, counts in sums.topics.items():
            self._topics.add(topic or NO_TOPIC, counts)
        if in_detail:
            self._add_detail(SumsDetail.model_validate_json(sums.detail))

    def totals(self) -> Totals:
        return Totals(self._pupils.scores(), self._topics.scores())

    def breakdown(self, most_missed: int | None = None) -> Breakdown:
        """Give the breakdown of what was added in detail, with all the missed questions or only the worst."""
        scores = self._question_scores.scores()
        wrong = (key for key, score in scores.items() if score.wrong)
        worst = sorted(wrong, key=lambda key: (worst_first(scores[key]), self._questions[key].first))
        missed = [_missed(self._questions[key], scores[key]) for key in worst[:most_missed]]
        return Breakdown(self._cells.scores(), missed, self._slips.counter().most_common())

    def _add_detail(self, detail: SumsDetail) -> None:
        for person, topic, counts in detail.cells:
            self._cells.add((person, topic or NO_TOPIC), counts)
        for code, times, first in detail.slips:
            if slip := explain_slip(code):
                self._slips.add(slip, times, first)
        for each in detail.questions:
            self._add_question(each)

    def _add_question(self, summed: QuestionSum) -> None:
        words, id_, counts, first, last, mark, spellings = summed
        key = (words, id_)
        self._question_scores.add(key, counts)
        if key not in self._questions:
            self._questions[key] = _Question(first, last, mark)
        question = self._questions[key]
        question.first = min(question.first, first)
        if last > question.last:
            question.last = last
            question.mark = mark
        for given, typed, times, first_given in spellings:
            question.answers.add((given, typed), times, first_given)


def _missed(question: _Question, score: Score) -> Missed:
    return Missed(
        Mark.model_validate_json(question.mark), score, commonest_answers(question.answers.counter())
    )
