"""Nothing on a class's screens, or the gradebook's, bypasses the catalogue."""

import pytest

from engine.classroom.dashboard import teacher_controls
from engine.classroom.gradebook_screen import draw_misses, draw_report, misses
from engine.classroom.lesson import Lesson
from engine.messages import msg, translate
from engine.screen import Screen, ScreenSubject
from tests.engine.classroom.test_dashboard import LESSON, drawn
from tests.engine.classroom.test_gradebook import line
from tests.engine.games.playing import NAMES
from tests.engine.table.tables import changed, duel, ended, paused, pig
from tests.pseudo import PSEUDO, bypassing

pytestmark = pytest.mark.usefixtures("pig_on_offer")


@pytest.mark.parametrize("practice", [False, True])
@pytest.mark.parametrize("state", [{}, {"bell": 9}, {"rung": True}, {"status": "paused"}, {"status": "over"}])
def test_the_board_and_the_controls_of_a_class_that_has_started(state, practice):
    tables = (
        pig(thread="th"),
        paused(changed(pig(), 1, away=True)),
        ended(changed(pig(3), 2, away=True), "bell", (0,)),
        ended(duel(3), "deadline", (2,)),
        *[ended(pig())] * 120,
    )
    assert bypassing(drawn(*tables, practice=practice, **state), NAMES) == []
    assert bypassing(teacher_controls(LESSON.but(game="duel", practice=practice, **state))) == []


@pytest.mark.parametrize("practice", [False, True])
@pytest.mark.parametrize("pupils", [0, 70])
def test_the_board_of_an_open_class(pupils, practice):
    screen = drawn(pupils=pupils, practice=practice, options={"goal": 20})
    assert bypassing(screen, (*NAMES, "Pupil", "goal")) == []


def test_the_board_says_what_it_is():
    screen = drawn(pig())
    assert screen.subject == ScreenSubject("lesson", LESSON.id)
    assert [block.role for block in screen.blocks] == ["title", "status", "position"]


@pytest.mark.parametrize("kinds", [(), (True,), (False, True)])
def test_the_gradebooks_screens(kinds):
    lines = [line(given, practice=kind, slip="x") for given in ("key", "7", None) for kind in kinds]
    totals, rows = draw_report(lines, {"a": "Ana", "b": "Ben"})
    screen = Screen((totals, *rows, *draw_misses(misses(lines, ""))))
    assert bypassing(screen, (*NAMES, "key")) == []


def test_advice_is_stored_in_no_language_and_older_text_still_reads():
    advice = msg("Give me {permission}.", permission="X")
    stored = Lesson.model_validate_json(LESSON.but(advice=advice).model_dump_json())
    assert (stored.advice, translate(stored.advice, PSEUDO)) == ("Give me X.", "Гиве ме X.")
    assert Lesson.model_validate({**LESSON.model_dump(), "advice": "Old {words}"}).advice == "Old {words}"
