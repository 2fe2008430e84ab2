from itertools import islice

import pytest

from engine.classroom.dashboard import dashboard
from engine.classroom.lesson import Lesson
from engine.classroom.progress import as_its_line_shows, table_line
from engine.games.registry import GAMES
from engine.render_context import RenderContext
from engine.screen import Jump, Moment, plain
from engine.traits import Traits
from tests.engine.games.playing import moves, names, started
from tests.engine.table.tables import bank, changed, crowd, duel, ended, paused, pig, pig_with
from tests.screens import check_fits

pytestmark = pytest.mark.usefixtures("pig_on_offer")

LESSON = Lesson(id="l", game="pig", options={"goal": 50}, channel="c", owner="t", opened=0, touched=0)


def drawn(*updates, pupils=0, **changes):
    tables = [
        (update.table.but(number=n), RenderContext(names(9), "text")) for n, update in enumerate(updates, 1)
    ]
    lesson = LESSON.but(**{"status": "playing" if tables else "open"} | changes)
    screen = dashboard(lesson, names(pupils), tables, "text", lag=7)
    check_fits(screen, "text")
    return screen


def said(screen):
    return [plain(block) for block in screen.blocks]


def labels(screen):
    return ", ".join(control.label for control in screen.controls)


def test_an_open_class_says_who_has_joined():
    assert [said(drawn(pupils=pupils))[2] for pupils in (0, 2)] == ["0 joined", "2 joined: Ana and Ben"]
    assert labels(drawn()) == "Join, Start (teacher), Rules, Options"


@pytest.mark.parametrize(
    ("pupils", "changes", "terms"),
    [
        (0, {}, "About 20 minutes, tables of 4"),
        (0, {"size": 6}, "About 20 minutes, tables of 6"),
        (5, {}, "About 15 minutes, 2 tables"),
        (4, {"size": 2, "options": {"goal": 20}}, "About 10 minutes, 2 tables, goal=20"),
        (3, {"size": 2}, "About 15 minutes, 1 table"),
    ],
)
def test_the_minutes_are_those_of_the_biggest_table(pupils, changes, terms):
    assert said(drawn(pupils=pupils, **changes))[-1] == terms


@pytest.mark.parametrize(
    ("make", "progress"),
    [
        (pig, " (Ana and Ben): round 1; waiting for Ana"),
        (lambda: paused(changed(pig(), 1, away=True)), " (Ana and Ben): round 1; paused; Ben is away"),
        (
            lambda: changed(duel(4), 3, away=True),
            " (Ana, Ben, Cy and Dee): waiting for Ana, Ben, Cy and 1 more; Dee is away",
        ),
        (lambda: duel(5), " (Ana, Ben, Cy, Dee and Eli): waiting for Ana, Ben, Cy and 2 more"),
        (lambda: ended(pig()), ": ended with no result"),
        (lambda: ended(bank(bank(pig(4), 0, 2), 1, 5), "bell", (1,)), ": 1st Ben, 2nd Ana, 3rd Cy, 3rd Dee"),
        (lambda: ended(bank(pig(), 0, 5), "forfeit", (1,)), ": 1st Ben, 2nd Ana"),
        (lambda: ended(duel(3), "deadline", (2,)), ": Cy wins!"),
    ],
)
def test_a_table_has_one_line(make, progress):
    assert said(drawn(make()))[2] == f"Table 1{progress}"


def test_a_team_is_not_ranked():
    pig_with(traits=Traits(cooperative=True))
    assert said(drawn(ended(pig(), "finished", (0, 1))))[2] == "Table 1: The team wins!"


def test_the_summary_follows_the_class():
    tables = (pig(), pig(thread="th"), ended(pig()))
    screen = drawn(*tables, bell=100, advice="Let me open threads.")
    assert "1 of 3 tables finished." in said(screen)[1]
    assert Moment(107) in screen.blocks[1].spans
    assert [span for span in screen.blocks[2].spans if isinstance(span, Jump)] == [Jump("Table 2", "c", "th")]
    assert (said(screen)[-1], labels(screen)) == (
        "Let me open threads.",
        "My table, Join, Bell and pause (teacher), Rules",
    )
    assert said(drawn(*tables, rung=True))[1].startswith("The bell has rung")
    assert said(drawn(*tables, rung=True, status="paused"))[1].startswith("Paused.")


def test_a_finished_class_offers_more_only_if_it_played():
    again = "Play again (teacher), My table"
    assert labels(drawn(ended(pig()), status="over")) == again
    assert labels(drawn(ended(crowd()), status="over", game="evens-up")) == f"{again}, Debrief"
    cancelled = drawn(status="over", game="evens-up")
    assert (said(cancelled)[1:], labels(cancelled)) == (["The class is over."], "")


@pytest.mark.parametrize(("thread", "fewest", "most"), [(None, 80, 100), ("th", 30, 45)])
def test_when_the_tables_do_not_all_fit_those_still_playing_are_kept(thread, fewest, most):
    *_, lines, more = said(drawn(*[ended(pig(thread=thread))] * 127, pig()))
    shown = lines.splitlines()
    assert fewest < len(shown) < most
    assert (shown[0], shown[-1]) == ("Table 1: ended with no result", "Table 128: round 1; waiting for Ana")
    assert more == f"And {128 - len(shown)} more tables."


@pytest.mark.parametrize(("length", "tables"), [(30, "2 tables"), (40, "3 tables")])
def test_an_odd_pupil_joins_a_pair_only_where_the_game_seats_three(length, tables):
    assert tables in said(drawn(pupils=5, size=2, game="evens-up", options={"length": length}))[-1]


@pytest.mark.parametrize("game", ["odds-evens", "samurai", "duel"])
def test_a_move_that_is_said_to_leave_its_tables_line_alone_does(game):
    context = RenderContext(names(3))
    unseen = [
        (before.table, after.table)
        for before, *_, after in islice(moves(started(GAMES[game], 3)), 40)
        if as_its_line_shows(before.table) == as_its_line_shows(after.table)
    ]
    assert unseen
    assert all(table_line(before, context) == table_line(after, context) for before, after in unseen)
