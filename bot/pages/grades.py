"""Grades: pupils by activities and by topics, the commonest wrong answers, appeals and the exports."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from bot.grades import appeals, routes
from bot.grades.activities import visible_to
from bot.grades.columns import markbook_of, told_apart
from bot.grades.lms_export import LABELS
from bot.grades.reports import report_of
from bot.grades.scope import describe, pressed_scope, typed_scope
from bot.grades.service import Scope
from bot.pages.section import PageSection, Visit
from bot.rosters.service import taught_by
from engine.classroom.gradebook import Missed, Score, pooled
from engine.classroom.heat_map import HeatMap, heat_map
from engine.classroom.markbook import Markbook, MarkbookCell
from engine.classroom.markbook_screen import in_brief, trend_in_words
from engine.ids import GroupId, PersonId
from engine.messages import msg
from engine.questions.rich_text import blocks_of, readable

section = PageSection()

MOST_COLUMNS = 40  # the latest; an export has them all
MOST_WRONG_ANSWERS = 4
# The size of a trend's drawing.
SPARK_WIDTH = 80
SPARK_HEIGHT = 24
SHADES = 5  # of a score, whose number is always there too

Cell = tuple[str, str]  # its class in the style sheet, and its text


@dataclass(frozen=True, slots=True)
class PupilRow:
    """One pupil's line of the gradebook. `spark` is the points of a line through their scores."""

    id: PersonId
    name: str
    total: Score
    trend: str
    spark: str
    marks: list[Cell]  # the latest first
    topics: list[Cell]


@section.page("grades", msg("Grades"))
async def grades(visit: Visit) -> dict[str, Any]:
    uow = visit.uow
    teacher = visit.actor.id
    scope = await _scope(visit)
    report = await report_of(uow, scope, teacher, missed=visit.values.get("answers", ""))
    book = await markbook_of(uow, scope, teacher, report)
    missed = report.misses()
    kind = "practice" if missed.practice else "graded"
    heat = heat_map(report.graded, report.breakdown(most_missed=0))
    formats = {"": msg("Workbook and CSV file"), **LABELS, "paste": msg("To paste into any other")}
    return {
        "scope": scope,
        "covers": describe(uow.registry, scope),
        "rosters": await taught_by(uow, teacher),
        "activities": (await told_apart(uow, await visible_to(uow, teacher)))[::-1],
        "columns": book.columns[-MOST_COLUMNS:],
        "is_cut_short": len(book.columns) > MOST_COLUMNS,
        "rows": await asyncio.to_thread(_rows, book, heat),
        "pooled": pooled,
        "shade": _shade,
        "percent": _percent,
        "heat": heat,
        "missed": [_missed(each) for each in missed.questions],
        "missed_in_practice": missed.practice,
        "revise": routes.REVISE(*scope.parts, kind),
        "appeals": len(await appeals.waiting(uow, teacher)),
        "rule_on_appeals": routes.APPEALS(),
        "exports": [(label, routes.EXPORT(*scope.parts, word or None)) for word, label in formats.items()],
    }


async def _scope(visit: Visit) -> Scope:
    """Read a roster's or an activity's id from `of`, a pupil's from `pupil`, and days as they are typed."""
    given = visit.values.get
    days = await typed_scope(visit.call, "", "", given("since", ""), given("until", ""))
    scope = await pressed_scope(visit.uow, GroupId(given("of", "")), PersonId(given("pupil", "")), 0, 0)
    return replace(scope, since=days.since, until=days.until)


def _rows(book: Markbook, heat: HeatMap) -> list[PupilRow]:
    latest_first = book.columns[::-1][:MOST_COLUMNS]
    rows = []
    for person, name in book.names.items():
        scores = book.scores_of(person)
        trend = trend_in_words(book.trend_of(person))
        marks = [_mark_cell(column.cells.get(person)) for column in latest_first]
        topics = [_topic_cell(heat.cells.get((person, topic))) for topic, _ in heat.topics]
        rows.append(PupilRow(person, name, pooled(scores), trend, _spark(scores), marks, topics))
    return rows


@lru_cache(maxsize=1024)  # a page has thousands of cells, and few that differ
def _mark_cell(cell: MarkbookCell | None) -> Cell:
    return _shade(cell.score) if cell and cell.score else "no-mark", in_brief(cell)


@lru_cache(maxsize=1024)
def _topic_cell(score: Score | None) -> Cell:
    return _shade(score), _percent(score)


def _shade(score: Score | None) -> str:
    return f"heat-{min((score.score_percent or 0) * SHADES // 100, SHADES - 1)}" if score else ""


def _percent(score: Score | None) -> str:
    return msg("{percent}%", percent=score.score_percent) if score else ""


def _spark(scores: Sequence[Score]) -> str:
    step = SPARK_WIDTH / max(1, len(scores) - 1)
    heights = (SPARK_HEIGHT * (1 - score.right / score.questions) for score in scores)
    return " ".join(f"{place * step:.0f},{height:.0f}" for place, height in enumerate(heights))


def _missed(missed: Missed) -> dict[str, Any]:
    mark = missed.mark
    commonest = missed.answers[:MOST_WRONG_ANSWERS]
    return {
        "prompt": blocks_of(mark.question),
        "right": readable(mark.expected),
        "score": missed.score,
        "answers": [(given if mark.typed else readable(given), times) for given, times in commonest],
        "regrade": routes.REGRADE(mark.bank_name, mark.asked_id) if mark.bank_name else "",
    }
