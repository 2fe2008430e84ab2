"""The room goes by what a screen says it is about, whatever its words."""

from dataclasses import replace

import pytest

from adapters.chat import Board, Place, Reply, User
from adapters.web.boards import BoardCache
from adapters.web.replies import NOT_YOUR_GAME, private_frames
from engine.screen import Button, Heading, Screen, ScreenSubject, Text
from tests.adapters.web.devices import words
from tests.pseudo import PSEUDO

ROOM = Place("web:classroom", "room")
ANA = User("ana", "Ana")
OWN = Reply(Screen(()), goto=ROOM)
SKIP = Button("for anybody", "Skip", tone="minor", move="skip")
BOARD = Screen(
    (Heading("Pig"), Text("0 - 0", role="position")), (SKIP,), subject=ScreenSubject("table", "t1")
)


def cache_of(**fields):
    cache = BoardCache(lambda: 0)
    cache.sync([Board(ROOM, "m1", BOARD, "Pig", id="t1", **fields)])
    return cache


def about(id_, view, *blocks, controls=(SKIP,)):
    return Screen(blocks, controls, subject=ScreenSubject("table", id_, view))


def test_a_drawing_replaces_the_board_of_its_subject_and_not_one_with_its_title():
    cache = cache_of()
    assert cache.redraw(ROOM, about("t2", "board", Heading("Pig"))) is None
    assert cache.redraw(ROOM, about("t1", "hand", Heading("Pig"))) is None
    assert cache.redraw(ROOM, about("t1", "board", Heading("Cochon"))).screen.blocks == (Heading("Cochon"),)


def test_a_board_that_has_been_replaced_is_not_news_but_a_message_with_its_title_is():
    cache = cache_of()
    assert cache.covers(ROOM, about("t0", "board", Heading("Pig")))
    assert not cache.covers(ROOM, Screen((Heading("Pig"),)))


def test_of_a_hand_that_is_on_show_only_the_preface_and_new_buttons_are_sent():
    controls = (replace(SKIP, id="for seat 0", label="Passer"), Button("appeal", "Skip", tone="minor"))
    hand = about("t1", "hand", Text("Not yet!"), Heading("Cochon"), controls=controls)
    [frame] = private_frames(cache_of(), ANA, Reply(hand), OWN)
    assert (frame["kind"], words(frame["screen"])) == ("aside", "Not yet!")
    assert [control["id"] for control in frame["screen"]["controls"]] == ["appeal"]


@pytest.mark.parametrize(("id_", "view"), [("t2", "hand"), ("t1", "remark")])
def test_any_other_reply_is_sent_whole_even_with_the_same_title(id_, view):
    [frame] = private_frames(cache_of(), ANA, Reply(about(id_, view, Heading("Pig"))), OWN)
    assert (frame["kind"], words(frame["screen"])) == ("reply", "Pig")


def test_a_shared_screen_gets_what_is_private_in_a_hand():
    hand = about("t1", "hand", *BOARD.blocks, Text("Cy's move.", role="status"), Text("You hold a 6."))
    [frame] = private_frames(cache_of(shared=True), ANA, Reply(hand), OWN)
    assert (frame["kind"], words(frame["screen"])) == ("reply", "You hold a 6.")


@pytest.mark.parametrize("view", ["board", "remark"])
def test_an_onlooker_is_told_nothing_of_a_practice_game(view):
    screen = replace(about("t1", view, Text("Waiting for Ben.")), language=PSEUDO)
    [frame] = private_frames(cache_of(practice=True), ANA, Reply(screen), None)
    assert (frame["ok"], words(frame["screen"])) == (False, PSEUDO.gettext(NOT_YOUR_GAME))
    [frame] = private_frames(cache_of(practice=True, players={ANA.id}), ANA, Reply(screen), None)
    assert words(frame["screen"]) == "Waiting for Ben."
