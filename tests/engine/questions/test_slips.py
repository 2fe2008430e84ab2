import pytest

from engine.classroom.gradebook import Line
from engine.classroom.gradebook_screen import misses
from engine.classroom.gradebook_sheets import answers_sheet
from engine.classroom.marks import Mark
from engine.messages import msg, translate
from engine.questions.slips import Slip, explain_slip
from tests.pseudo import PSEUDO

CARRY = Slip("sums.carry", msg("a ten not carried"))


def wrong_line(slip):
    asked = {"question": "17 + 5?", "topic": "", "expected": "22"}
    return Line(
        "ana", 0, Mark(game="sums", table="t", practice=False, given="12", right=False, slip=slip, **asked)
    )


@pytest.mark.parametrize("stored", ["sums.carry", "a ten not carried"])
def test_a_code_and_the_english_of_older_marks_give_one_message(stored):
    assert explain_slip(stored) == "a ten not carried"
    assert translate(explain_slip(stored), PSEUDO) == "а тен нот царриед"


@pytest.mark.parametrize("stored", ["", "a slip of a game that has gone"])
def test_other_text_is_given_back(stored):
    assert explain_slip(stored) == stored


def test_a_code_has_one_meaning():
    assert Slip("sums.carry", msg("a ten not carried")) == CARRY
    with pytest.raises(ValueError, match="duplicate"):
        Slip("sums.carry", msg("something else"))
    with pytest.raises(ValueError, match="empty"):
        Slip("", msg("no mistake at all"))
    assert explain_slip(CARRY.code) == "a ten not carried"


def test_reports_show_old_and_new_marks_of_a_slip_alike():
    lines = [wrong_line(CARRY.code), wrong_line("a ten not carried")]
    assert misses(lines, "").slips == [("a ten not carried", 2)]
    header, *rows = answers_sheet(lines, {"ana": "Ana"})
    assert [row[header.index("Slip")] for row in rows] == ["a ten not carried"] * 2
