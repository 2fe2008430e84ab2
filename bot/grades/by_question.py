"""Picking questions and their marks out of a year's, a batch at a time. A worker process may do this."""

from dataclasses import dataclass

from bot.grades.batches import MarkBatch, OrderedFacts, counted_lines
from bot.grades.rulings import Rulings
from engine.classroom.gradebook import Line
from engine.classroom.marks import Mark
from engine.classroom.sums import Order, Ordered
from engine.words import slug


def facts_of_question(rulings: Rulings, batch: MarkBatch, question_id: str) -> OrderedFacts:
    """Give a question's marks as they are stored, whether or not they count."""
    facts = (each for activity in batch.by_subject().values() for each in activity)
    return [each for each in facts if _is_of(Mark.model_validate_json(each[1].body), question_id)]


def counted_of_question(rulings: Rulings, batch: MarkBatch, question_id: str) -> list[Ordered]:
    return [(order, line) for order, line in counted_lines(rulings, batch) if _is_of(line.mark, question_id)]


def _is_of(mark: Mark, question_id: str) -> bool:
    return mark.index is not None and mark.asked_id == question_id


@dataclass(slots=True)
class _Answered:
    first: Order
    last: Order
    mark: Mark  # the last
    wrong: int = 0


class Suspects:
    """The questions of banks that pupils have answered. It is given their marks in any order."""

    def __init__(self, rulings: Rulings) -> None:
        self._rulings = rulings
        self._questions: dict[tuple[str, str], _Answered] = {}
        self._last_played: dict[str, float] = {}  # by revision

    def add_marks(self, batch: MarkBatch) -> None:
        for order, line in counted_lines(self._rulings, batch):
            mark = line.mark
            self._last_played[mark.bank] = max(line.at, self._last_played.get(mark.bank, line.at))
            if mark.index is not None and mark.given is not None:
                self._add_answer(order, line)

    def likeliest(self, most: int) -> list[Mark]:
        """Give each question's last mark: the latest game first, and within it the most missed first."""
        # A pupil's own mistakes are asked from a bank made for them, under a name that no teacher's can have.
        questions = [each for (bank_name, _), each in self._questions.items() if slug(bank_name) == bank_name]
        questions.sort(key=lambda each: (-self._last_played[each.mark.bank], -each.wrong, each.first))
        return [each.mark for each in questions[:most]]

    def _add_answer(self, order: Order, line: Line) -> None:
        mark = line.mark
        question = self._questions.setdefault((mark.bank_name, mark.asked_id), _Answered(order, order, mark))
        question.wrong += line.wrong
        question.first = min(question.first, order)
        if order > question.last:
            question.last = order
            question.mark = mark
