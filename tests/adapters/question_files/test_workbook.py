import datetime
from pathlib import Path

import pytest

from adapters.question_files import UnreadableFile
from tests.adapters.question_files.files import keys, ods, ods_row, reading, xlsx

HEADER = ["Question", "Answer"]
OLD_EXCEL = Path(__file__).with_name("old_excel.xls").read_bytes()


def test_cells_read_as_they_look():
    values = [1192.0, 0.1 + 0.2, 1e-7, True, datetime.date(2024, 3, 31), datetime.time(12, 30), 0.125]

    def as_percentage(book):
        book.active["B8"].number_format = "0.0%"

    found = reading(
        xlsx([HEADER, *([f"Cell {at}?", value] for at, value in enumerate(values))], as_percentage)
    )
    shown = ["1192", "0.3", "0.0000001", "True", "2024-03-31", "12:30", "12.5%"]
    assert [question.correct[0] for question in found.questions] == shown
    assert "3/4" in found.notes[0]


def test_every_sheet_is_read_or_mentioned_and_rows_keep_their_numbers():
    def add_sheets(book):
        for name, rows in {
            "Two": [HEADER, ["Sea?", "wet"]],
            "Help": [["Fill it in"]],
            "Old": [HEADER],
        }.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        sheet.sheet_state = "hidden"

    found = reading(xlsx([[], [], HEADER, ["Sky?", "blue"], ["Lost?"]], add_sheets))
    assert [question.prompt for question in found.questions] == ["Sky?", "Sea?"]
    assert found.skipped[0].where == "sheet “Sheet”, row 5"
    assert ["“Help”" in found.notes[0], "hidden" in found.notes[1]] == [True, True]


def test_two_columns_with_no_header_are_cards():
    assert keys(xlsx([[None, "chat", "cat"], [None, "chien", "dog"]])) == [["cat"], ["dog"]]


def test_old_excel():
    assert keys(OLD_EXCEL) == [["France"], ["42"]]


def test_open_document():
    half = ('office:value-type="percentage" office:value="0.5"', "50%")
    seven = ('office:value-type="float" office:value="7"', "7")
    assert keys(ods(ods_row(*HEADER) + ods_row("Half?", half) + ods_row("Days?", seven))) == [["50%"], ["7"]]


@pytest.mark.parametrize("far_off", ["XFD1048576", "Z100000"])
def test_a_far_off_cell_is_refused(far_off):
    with pytest.raises(UnreadableFile, match="stray cell"):
        reading(xlsx([HEADER], lambda book: book.active.__setitem__(far_off, "x")))


def test_endlessly_repeated_cells_are_refused():
    wide = ('office:value-type="string" table:number-columns-repeated="16000"', "x")
    with pytest.raises(UnreadableFile, match="spreadsheet"):
        reading(ods(ods_row(wide, repeated=1_000_000)))


@pytest.mark.parametrize("data", [OLD_EXCEL[:700], xlsx([HEADER])[:-40]], ids=["xls", "xlsx"])
def test_a_file_cut_short_is_called_damaged(data):
    with pytest.raises(UnreadableFile, match="damaged"):
        reading(data)
