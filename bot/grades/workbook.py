"""Filling in the export's workbook and CSV file. For a large one, all this is done in a worker process."""

from collections.abc import Mapping, Sequence
from typing import Any

from adapters.spreadsheet import csv_bytes, xlsx_bytes
from bot.grades.batches import MarkBatch, counted_lines
from bot.grades.rulings import Rulings
from engine.classroom.gradebook import Totals
from engine.classroom.gradebook_sheets import MOST_ANSWERS, Row, answer_row, markbook_sheet, sheets
from engine.classroom.markbook import Markbook
from engine.classroom.sums import RunningSums, Sums
from engine.ids import PersonId

_ORDER_LENGTH = 3


class Workbook:
    """It is given the graded sums and the latest marks, in any order, and keeps the last `MOST_ANSWERS` answers."""

    def __init__(self, rulings: Rulings, names: Mapping[PersonId, str]) -> None:
        self._rulings = rulings
        self._names = names
        self._graded = RunningSums()
        # An answer's `Order` and then its row, in one tuple to save memory.
        self._rows: list[tuple[Any, ...]] = []
        self._cells: dict[str | int, str | int] = {}  # one copy of each, since most are repeats

    def add_sums(self, graded: Sequence[Sums]) -> None:
        for sums in graded:
            self._graded.add(sums, in_detail=True)

    def add_marks(self, batch: MarkBatch) -> None:
        for order, line in counted_lines(self._rulings, batch):
            if line.person in self._names:  # unless their first mark has come since the sums were read
                row = answer_row(line, self._names[line.person])
                self._rows.append((*order, *map(self._cells.setdefault, row, row)))

    def has_all_after(self, at: float) -> bool:
        """Say whether no line from a time or before it could be among the last."""
        if len(self._rows) < MOST_ANSWERS:
            return False
        self._trim()
        earliest: float = self._rows[0][0]
        return at < earliest

    def take_answers(self) -> list[Row]:
        self._trim()
        answers: list[Row] = []
        while self._rows:  # one at a time, so that they are not all held twice
            answers.append(self._rows.pop()[_ORDER_LENGTH:])
        return answers[::-1]

    def contents(self, graded: Totals, practice: Totals, markbook: Markbook) -> dict[str, bytes]:
        book = sheets(graded, practice, self._graded.breakdown(), self.take_answers(), self._names)
        return contents_of(book | {"Gradebook": markbook_sheet(markbook)})

    def _trim(self) -> None:
        self._rows.sort()
        del self._rows[:-MOST_ANSWERS]


def contents_of(book: Mapping[str, Sequence[Row]]) -> dict[str, bytes]:
    """Give the bytes of each file, by its name."""
    return {"grades.xlsx": xlsx_bytes(book), "grades.csv": csv_bytes(book["Pupils"])}
