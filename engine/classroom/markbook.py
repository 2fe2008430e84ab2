"""The gradebook as pupils by activities: a column for each piece of homework, quiz, class and tournament."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import cached_property, lru_cache
from typing import Literal

from engine.classroom.activity import GradedActivity
from engine.classroom.gradebook import Line, Score, apart, grouped, pooled, score
from engine.dates import day_in
from engine.ids import PersonId, RosterId

WorkStatus = Literal["marked", "late", "excused", "missing", "not due"]


@dataclass(frozen=True, slots=True)
class MarkbookCell:
    """One pupil's part in one activity. Only work that is `marked` or `late` has a score.

    Attributes:
        is_under_way: They have questions left and time left, so the score is only how far they have got.
    """

    status: WorkStatus
    score: Score = Score()  # noqa: RUF009 (it is frozen)
    is_under_way: bool = False


@dataclass(frozen=True, slots=True)
class MarkbookColumn:
    """An activity, with a cell for each pupil who took part in it or should have."""

    activity: GradedActivity
    cells: Mapping[PersonId, MarkbookCell]

    @property
    def name(self) -> str:
        return self.activity.name

    @property
    def scores(self) -> list[Score]:
        return [cell.score for cell in self.cells.values() if cell.score]

    @property
    def out_of(self) -> int:
        """The most questions that anybody was set, less any that a teacher has withdrawn."""
        return max((each.questions for each in self.scores), default=self.activity.questions)

    @property
    def is_uneven(self) -> bool:
        """Whether pupils were set different numbers of questions, as in a board game."""
        return len({each.questions for each in self.scores}) > 1

    def count(self, status: WorkStatus) -> int:
        return sum(cell.status == status for cell in self.cells.values())


@dataclass(frozen=True)
class Markbook:
    """Some activities, the earliest first, and their pupils by surname."""

    columns: Sequence[MarkbookColumn]
    names: Mapping[PersonId, str]

    def scores_of(self, person: PersonId) -> list[Score]:
        return [cell.score for cell in self._scored_cells.get(person, ())]

    def trend_of(self, person: PersonId) -> int | None:
        """Give the percentage points by which the later half of a pupil's activities beats the earlier half."""
        scores = [cell.score for cell in self._scored_cells.get(person, ()) if not cell.is_under_way]
        half = len(scores) // 2
        if not half:
            return None
        return (pooled(scores[-half:]).score_percent or 0) - (pooled(scores[:half]).score_percent or 0)

    @cached_property
    def _scored_cells(self) -> dict[PersonId, list[MarkbookCell]]:
        """Everybody's in one pass, since in a school most columns have no cell for any one pupil."""
        cells: dict[PersonId, list[MarkbookCell]] = {}
        for column in self.columns:
            for person, cell in column.cells.items():
                if cell.score:
                    cells.setdefault(person, []).append(cell)
        return cells


@dataclass(frozen=True, slots=True)
class MarkedWork:
    """The cells of those who have graded marks in an activity, and the first of those marks."""

    cells: Mapping[PersonId, MarkbookCell]
    at: float
    bank_name: str
    game: str


@lru_cache(maxsize=4096)
def marked_cell(right: int, wrong: int, unanswered: int, is_late: bool) -> MarkbookCell:
    """Give the cell for a score. A year has thousands of cells and few scores, so equal ones are shared."""
    return MarkbookCell("late" if is_late else "marked", Score(right, wrong, unanswered))


def marked_work(counted: Sequence[Line], activities: Iterable[GradedActivity]) -> dict[str, MarkedWork]:
    """Score the graded marks that count, by activity."""
    by_id = {activity.id: activity for activity in activities}
    work = {}
    for id_, lines in grouped(apart(counted)[0], lambda line: line.activity).items():
        cells = {}
        for person, own in grouped(lines, lambda line: line.person).items():
            is_late = id_ in by_id and by_id[id_].is_late(person, own)
            tally = score(own)
            cells[person] = marked_cell(tally.right, tally.wrong, tally.unanswered, is_late)
        first = lines[0]
        work[id_] = MarkedWork(cells, first.at, first.mark.bank_name, first.mark.game)
    return work


def fill_markbook(
    work: Mapping[str, MarkedWork],
    *,
    activities: Sequence[GradedActivity],
    rosters: Mapping[RosterId, Collection[PersonId]],
    names: Mapping[PersonId, str],
    now: float,
    zone: tzinfo,
) -> Markbook:
    """Lay out each activity's work. Homework has a column even if nobody has begun it."""
    known = {activity.id for activity in activities}
    unnamed = distinct(_from_marks(id_, done, zone) for id_, done in work.items() if id_ not in known)
    place = {person: number for number, person in enumerate(names)}
    columns = []
    for activity in sorted([*activities, *unnamed], key=lambda activity: activity.at):
        if activity.id not in work and activity.kind != "homework":
            continue
        marked = work[activity.id].cells if activity.id in work else {}
        concerned = {*marked, *rosters.get(activity.roster, ()), *activity.excused, *activity.extensions}
        cells = {
            person: _cell(activity, person, marked.get(person), now)
            for person in sorted(filter(place.__contains__, concerned), key=place.__getitem__)
        }
        columns.append(MarkbookColumn(activity, cells))
    return Markbook(columns, names)


def _cell(
    activity: GradedActivity, person: PersonId, marked: MarkbookCell | None, now: float
) -> MarkbookCell:
    if person in activity.excused:
        return MarkbookCell("excused")
    has_time_left = activity.is_open and now <= (activity.due_for(person) or 0)
    if marked:
        return replace(marked, is_under_way=True) if has_time_left and marked.score.unanswered else marked
    return MarkbookCell("not due" if has_time_left else "missing")


def _from_marks(id_: str, work: MarkedWork, zone: tzinfo) -> GradedActivity:
    """Make a column for marks that the first release stored, which had none."""
    words = (work.bank_name, work.game, day_in(work.at, zone).isoformat())
    return GradedActivity(id=id_, name=" ".join(filter(None, words)), kind="game", at=work.at)


def distinct(activities: Iterable[GradedActivity]) -> list[GradedActivity]:
    """Put activities in order, and number the later ones of a roster that share a name."""
    seen: Counter[tuple[RosterId, str]] = Counter()
    named = []
    for activity in sorted(activities, key=lambda activity: (activity.at, activity.id)):
        alike = (activity.roster, activity.name.casefold())
        seen[alike] += 1
        named.append(activity if seen[alike] == 1 else activity.but(name=f"{activity.name} #{seen[alike]}"))
    return named
