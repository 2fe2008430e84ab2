"""The gradebook as rows for a spreadsheet, each sheet with its header first.

Not translated: teachers' formulas and programs refer to these sheets, columns and results by name.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache

from engine.classroom.gradebook import (
    Breakdown,
    Line,
    Missed,
    Score,
    Totals,
    apart,
    breakdown,
    by_accuracy,
    most_missed,
    pooled,
    totals,
)
from engine.classroom.markbook import Markbook
from engine.ids import PersonId
from engine.questions.rich_text import readable

Row = Sequence[str | int]

MOST_ANSWERS = 100_000  # which keeps a workbook small enough to send
MOST_TOPIC_COLUMNS = 100
_COUNTS = ("Right", "Wrong", "Not answered", "Accuracy %")
_ANSWER_COLUMNS = (
    "Pupil",
    "Time (UTC)",
    "Game",
    "Counts as",
    "Topic",
    "Question",
    "Answer",
    "Result",
    "Slip",
    "Right answer",
)


def workbook(lines: Sequence[Line], names: Mapping[PersonId, str]) -> dict[str, list[Row]]:
    graded, practice = apart(lines)
    answers = [answer_row(line, names[line.person]) for line in lines[-MOST_ANSWERS:]]
    return sheets(totals(graded), totals(practice), breakdown(graded), answers, names)


def sheets(
    graded: Totals, practice: Totals, detail: Breakdown, answers: Iterable[Row], names: Mapping[PersonId, str]
) -> dict[str, list[Row]]:
    """Lay out the workbook. `detail` is of the graded work."""
    header, *rows = _pupil_rows(graded, practice, detail, names)
    # The score comes last, since formulas may refer to the other columns by place.
    scored = [(*row, _cell(graded.of(person).score_percent)) for row, person in zip(rows, names, strict=True)]
    return {
        "Pupils": [(*header, "Score %"), *scored],
        "Topics": _topic_rows(graded, practice),
        "Most missed": _missed_rows(detail.missed),
        "Answers": [_ANSWER_COLUMNS, *answers],
    }


def pupils_sheet(lines: Sequence[Line], names: Mapping[PersonId, str]) -> list[Row]:
    graded, practice = apart(lines)
    return _pupil_rows(totals(graded), totals(practice), breakdown(graded), names)


def _pupil_rows(
    graded: Totals, practice: Totals, detail: Breakdown, names: Mapping[PersonId, str]
) -> list[Row]:
    """Give a row to each of `names`: their grade, their practice, and their grade in each topic."""
    topics = sorted(topic for topic, _ in by_accuracy(graded.topics)[:MOST_TOPIC_COLUMNS])
    practice_columns = (f"Practice {column.lower()}" for column in _COUNTS)
    topic_columns = (f"{topic} (%)" for topic in topics)
    rows: list[Row] = [("Pupil", *_COUNTS, *practice_columns, *topic_columns)]
    for person, name in names.items():
        topic_cells = (_cell(detail.cells.get((person, topic), Score()).percent) for topic in topics)
        rows.append((name, *_counts(graded.of(person)), *_counts(practice.of(person)), *topic_cells))
    return rows


def markbook_sheet(book: Markbook) -> list[Row]:
    """Give each pupil's points in each activity. Late work is named apart, so that its points stay a number."""
    rows: list[Row] = [
        ("Pupil", *(column.name for column in book.columns), "Score %", "Trend", "Late"),
        ("Out of", *(column.out_of for column in book.columns), "", "", ""),
    ]
    for person, name in book.names.items():
        cells = [column.cells.get(person) for column in book.columns]
        points = ("" if cell is None else cell.score.right if cell.score else cell.status for cell in cells)
        late = (
            each.name
            for each, cell in zip(book.columns, cells, strict=True)
            if cell and cell.status == "late"
        )
        percent = pooled(book.scores_of(person)).score_percent
        rows.append((name, *points, _cell(percent), _cell(book.trend_of(person)), "; ".join(late)))
    return rows


def topics_sheet(lines: Sequence[Line]) -> list[Row]:
    graded, practice = apart(lines)
    return _topic_rows(totals(graded), totals(practice))


def _topic_rows(graded: Totals, practice: Totals) -> list[Row]:
    return [
        ("Topic", "Counts as", *_COUNTS),
        *((topic, "graded", *_counts(tally)) for topic, tally in by_accuracy(graded.topics)),
        *((topic, "practice", *_counts(tally)) for topic, tally in by_accuracy(practice.topics)),
    ]


def missed_sheet(lines: Sequence[Line]) -> list[Row]:
    return _missed_rows(most_missed(apart(lines)[0]))


def _missed_rows(questions: Iterable[Missed]) -> list[Row]:
    return [
        ("Question", "Right answer", *_COUNTS, "Commonest wrong answer", "Times given"),
        *(
            (
                readable(missed.mark.question),
                readable(missed.mark.expected),
                *_counts(missed.score),
                *missed.answers[0],
            )
            for missed in questions
        ),
    ]


def answers_sheet(lines: Sequence[Line], names: Mapping[PersonId, str]) -> list[Row]:
    return [_ANSWER_COLUMNS, *(answer_row(line, names[line.person]) for line in lines)]


def answer_row(line: Line, name: str) -> Row:
    mark = line.mark
    return (
        name,
        when(line.at),
        mark.game,
        "practice" if mark.practice else "graded",
        mark.topic,
        readable(mark.question),
        (mark.given or "") if mark.typed else readable(mark.given or ""),
        result(line),
        line.slip,
        readable(mark.expected),
    )


def result(line: Line) -> str:
    if line.upheld:
        return "right on appeal"
    if line.right:
        return "right"
    return "wrong" if line.wrong else "not answered"


def when(at: float) -> str:
    return _minute(int(at // 60))


@lru_cache(maxsize=256)  # a class gives hundreds of answers in a minute
def _minute(number: int) -> str:
    return datetime.fromtimestamp(number * 60, UTC).isoformat(" ", "minutes").removesuffix("+00:00")


def _counts(tally: Score) -> Row:
    return tally.right, tally.wrong, tally.unanswered, _cell(tally.percent)


def _cell(percent: int | None) -> str | int:
    """Leave a cell blank where there is nothing to measure, since a 0 would lower an average."""
    return "" if percent is None else percent
