"""What is said of a file is left as messages. The files here hold no words that a report could quote."""

import pickle
from functools import partial

import pytest

from adapters.question_files import UnreadableFile, from_form, read
from adapters.worker import run_apart
from tests.adapters.question_files.files import moodle_item, reading, xlsx, zipped
from tests.adapters.wording import english_in

ESSAY = "<quiz>" + moodle_item("essay", "1?") + "</quiz>"


def add_sheets(book):
    book.active.title = "1"
    for title, rows in {"2": [["Question", "Answer"], ["3?", None]], "3": [["4"]], "4": [["5"]]}.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    sheet.sheet_state = "hidden"


def all_said(found):
    return [*found.notes, *(text for skip in found.skipped for text in (skip.where, skip.reason))]


@pytest.mark.parametrize(
    "content",
    [
        "1,2\nQuestion,A,B,Answer,Difficulty\n1?,x,y,A,9\n2?,x,y,7,\n,x,y,A,\n3?,x,y,,\n",
        "Question,Type,Answer,Tolerance\n1?,poll,x,\n2?,number,x,1\n3?,slide,x,\n",
        "1?\nA. x\nB. y\n\n2?\nA. x\nB. y\nANSWER: A, B\n",
        "1? {}\n\n2? {=a -> b =c -> d}\n\n3? {=x\n",
        "1\t2\n3\t\n5\t6\n",
        "1\t2\n3\té\n".encode("cp1252"),
        '[{"question": "1?"}]',
        ESSAY,
        xlsx([["Question", "Answer"], ["1?", None]], add_sheets),
    ],
    ids=["sheet", "types", "Aiken", "GIFT", "cards", "encoding", "JSON", "Moodle", "workbook"],
)
def test_places_reasons_and_notes_are_messages(content):
    assert english_in(*all_said(reading(content))) <= {"windows"}  # the name of an encoding


def test_a_place_in_a_zip_keeps_only_the_name_of_its_file():
    assert english_in(*all_said(reading(zipped({"1.xml": ESSAY, "2.xml": ESSAY})))) == {"xml"}


@pytest.mark.parametrize("content", ["Question,A,B,Answer\n1?,x,y,A\n", "Term,Definition\n1,2\n"])
def test_a_format_that_is_no_products_name_is_a_message(content):
    assert english_in(reading(content).format) == set()


@pytest.mark.parametrize(
    "attempt",
    [
        partial(read, b""),
        partial(read, b"%PDF"),
        partial(read, b"\x89PNG"),
        partial(read, b'{"a": '),
        partial(read, b"1\n" * 200_001),
        partial(from_form, "1?", ""),
    ],
)
def test_a_refusal_is_a_message_even_from_another_process(attempt):
    with pytest.raises(UnreadableFile) as caught:
        attempt()
    assert english_in(str(pickle.loads(pickle.dumps(caught.value)))) == set()


async def test_a_reading_from_another_process_can_still_be_translated():
    content = b"Question,Answer,Difficulty\n1?,x,9\n2?,y,9\n3?,,\n"
    found = await run_apart(partial(read, content), 60)
    assert found == read(content)
    assert english_in(*all_said(found)) == set()
