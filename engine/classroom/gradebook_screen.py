"""The gradebook as people read it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.classroom.gradebook import Line, Missed, apart, by_topic, most_missed, score, scores
from engine.ids import PersonId
from engine.screen import Block, Bold, Text, lines
from engine.words import count, shown

MOST_MISSED = 30  # shown, and put in a revision bank
_ROWS_IN_A_BLOCK, _SLIPS, _FAVOURITES = 8, 5, 3


class Misses(NamedTuple):
    """What went wrong most often, in graded games or in practice."""

    practice: bool
    questions: Sequence[Missed]
    slips: Sequence[tuple[str, int]]


def section(title: str, rows: Sequence[str]) -> list[Block]:
    """Put rows under a title, in blocks that are small enough to page between."""
    chunks = [rows[start : start + _ROWS_IN_A_BLOCK] for start in range(0, len(rows), _ROWS_IN_A_BLOCK)]
    return [Text(Bold(title), "\n", "\n".join(chunks[0])), *map(lines, chunks[1:])] if rows else []


def draw_report(found: Sequence[Line], names: Mapping[PersonId, str]) -> tuple[Block, list[Block]]:
    """Give the totals, and then a row for each of `names` and for each topic."""
    graded, practice = apart(found)
    grades, practised = (scores(part, lambda line: line.person) for part in (graded, practice))
    pupils = [
        f"{name}: {grades[id_].summary}" + (f"; practice {practised[id_].summary}" if practised[id_] else "")
        for id_, name in names.items()
    ]
    weakest_first = sorted(by_topic(graded or practice), key=lambda item: item[1].score_percent or 0)
    topics = [f"{topic}: {tally.summary}" for topic, tally in weakest_first]
    totals = Text(
        "Graded: ", Bold(score(graded).summary), f"\nPractice: {score(practice).summary}" if practice else ""
    )
    title = "Topics" if graded else "Practice topics"
    return totals, [*section("Pupils", pupils), *section(f"{title}, weakest first", topics)]


def misses(found: Sequence[Line], kind: str) -> Misses:
    """Look at the `graded` or `practice` answers. With no kind, take practice only if nothing was graded."""
    graded, practice = apart(found)
    in_practice = kind == "practice" or not (kind or graded)
    chosen = practice if in_practice else graded
    slips = Counter(line.slip for line in chosen if line.wrong and line.slip)
    return Misses(in_practice, most_missed(chosen)[:MOST_MISSED], slips.most_common(_SLIPS))


def draw_misses(missed: Misses) -> list[Block]:
    slips = [f"{slip}: {count(times, 'time')}" for slip, times in missed.slips]
    questions = [_draw_missed(number, one) for number, one in enumerate(missed.questions, 1)]
    return [*section("Commonest slips", slips), *questions] or [Text("There are no wrong answers.")]


def _draw_missed(number: int, one: Missed) -> Block:
    favourites = ", ".join(f"{shown(given)} ({times})" for given, times in one.answers[:_FAVOURITES])
    return Text(
        Bold(f"{number}. {one.mark.question}"),
        f"\nWrong {one.score.wrong} of {count(one.score.answered, 'time')}: {favourites}",
        f"\nRight answer: {one.mark.expected}",
    )
