"""The gradebook as rows for a spreadsheet, each sheet with its header first."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from engine.classroom.gradebook import Line, Score, apart, by_topic, most_missed, scores
from engine.ids import PersonId

Row = Sequence[str | int]

MOST_ANSWERS = 100_000  # which keeps a workbook small enough to send
MOST_TOPIC_COLUMNS = 100
_COUNTS = ("Right", "Wrong", "Not answered", "Accuracy %")


def workbook(lines: Sequence[Line], names: Mapping[PersonId, str]) -> dict[str, list[Row]]:
    return {
        "Pupils": scored_sheet(lines, names),
        "Topics": topics_sheet(lines),
        "Most missed": missed_sheet(lines),
        "Answers": answers_sheet(lines[-MOST_ANSWERS:], names),
    }


def scored_sheet(lines: Sequence[Line], names: Mapping[PersonId, str]) -> list[Row]:
    """Add each pupil's score. It comes last, since formulas may refer to the other columns by place."""
    grades = scores(apart(lines)[0], lambda line: line.person)
    header, *rows = pupils_sheet(lines, names)
    percents = (grades[id_].score_percent for id_ in names)
    scored = ((*row, "" if percent is None else percent) for row, percent in zip(rows, percents, strict=True))
    return [(*header, "Score %"), *scored]


def pupils_sheet(lines: Sequence[Line], names: Mapping[PersonId, str]) -> list[Row]:
    """Give a row to each of `names`: their grade, their practice, and their grade in each topic."""
    graded, practice = apart(lines)
    grades, practised = (scores(part, lambda line: line.person) for part in (graded, practice))
    cells = scores(graded, lambda line: (line.person, line.topic))
    topics = sorted(topic for topic, _ in by_topic(graded)[:MOST_TOPIC_COLUMNS])
    header = ("Pupil", *_COUNTS, *(f"Practice {c.lower()}" for c in _COUNTS), *(f"{t} (%)" for t in topics))
    return [
        header,
        *(
            (
                name,
                *_counts(grades[id_]),
                *_counts(practised[id_]),
                *(_percent(cells[id_, t]) for t in topics),
            )
            for id_, name in names.items()
        ),
    ]


def topics_sheet(lines: Sequence[Line]) -> list[Row]:
    graded, practice = apart(lines)
    return [
        ("Topic", "Counts as", *_COUNTS),
        *((topic, "graded", *_counts(tally)) for topic, tally in by_topic(graded)),
        *((topic, "practice", *_counts(tally)) for topic, tally in by_topic(practice)),
    ]


def missed_sheet(lines: Sequence[Line]) -> list[Row]:
    return [
        ("Question", "Right answer", *_COUNTS, "Commonest wrong answer", "Times given"),
        *(
            (missed.mark.question, missed.mark.expected, *_counts(missed.score), *missed.answers[0])
            for missed in most_missed(apart(lines)[0])
        ),
    ]


def answers_sheet(lines: Sequence[Line], names: Mapping[PersonId, str]) -> list[Row]:
    return [
        (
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
        ),
        *(
            (
                names[line.person],
                when(line.at),
                line.mark.game,
                "practice" if line.mark.practice else "graded",
                line.mark.topic,
                line.mark.question,
                line.mark.given or "",
                result(line),
                line.slip,
                line.mark.expected,
            )
            for line in lines
        ),
    ]


def result(line: Line) -> str:
    if line.upheld:
        return "right on appeal"
    return "right" if line.right else "wrong" if line.wrong else "not answered"


def when(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M}"


def _counts(tally: Score) -> Row:
    return tally.right, tally.wrong, tally.unanswered, _percent(tally)


def _percent(tally: Score) -> str | int:
    return "" if tally.percent is None else tally.percent
