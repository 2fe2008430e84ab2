import pytest

from engine.messages import msg, translate
from engine.moves import Action, Choice, Prompt
from engine.render_context import RenderContext
from engine.screen import MAX_LABEL
from engine.table.choosing import Undecided, choose, label
from tests.pseudo import PSEUDO, words_in

CONTEXT = RenderContext(("Ana", "Ben", "Benedict"))
MOVES = (
    Choice("forward", "Move forward 10"),
    Choice("far", "Move forward 10 twice"),
    Choice("send1", "Send {rival} back", rival=1),
    Choice("send2", "Send {rival} back", rival=2),
    Choice("back", "Retreat"),
)
CALLS = (
    Choice("odds", "Odds", verb="roll", says=("odds", "")),
    Choice("evens", "Evens", verb="roll", says=("evens", "")),
)
# The first option's own words are the second's letter.
LETTERED = (
    Choice("a", "A", verb="answer", says=("a", "b")),
    Choice("b", "B", verb="answer", says=("b", "new york")),
)


def read(verb, typed, choices, text=""):
    return choose(verb, typed, Prompt(text=text), choices, CONTEXT)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("BACK", "back"),
        (" move  forward 10", "forward"),
        ("ben", "send1"),
        ("bened", "send2"),
        ("twi", "far"),
    ],
)
def test_a_move_is_named_by_its_key_then_its_label_then_a_word_then_any_part(typed, key):
    assert read("move", typed, MOVES) == Action(key)


@pytest.mark.parametrize(("typed", "key"), [("A", "a"), ("b", "b"), ("(B).", "b"), ("New  York!", "b")])
def test_an_option_is_named_by_its_letter_before_its_words(typed, key):
    assert read("answer", typed, LETTERED) == Action(key)


def test_a_verb_alone_makes_its_only_move():
    assert read("roll", "", (*MOVES, CALLS[1])) == Action("evens")


def test_a_typed_answer_keeps_its_case():
    assert read("answer", " Kyoto ", (), text="Where?") == Action(text="Kyoto")


def test_a_verb_that_no_move_has_is_left_to_the_caller():
    assert read("roll", "", MOVES, text="Where?") is None
    assert read("answer", "Kyoto", MOVES) is None


@pytest.mark.parametrize(
    ("verb", "typed", "reply"),
    [
        ("move", " ", "Here are your moves."),
        ("move", "send", '"send" could mean more than one move. Which one?'),
        ("move", "froward", '"froward" is not one of your moves. Did you mean /move forward?'),
        ("move", "xyz", '"xyz" is not one of your moves.'),
        ("roll", "", "Choose first. Press a button, or type /roll odds or /roll evens."),
        ("roll", "6", '"6" is not one of the choices. Press a button, or type /roll odds or /roll evens.'),
        ("roll", "!", '"!" is not one of the choices. Press a button, or type /roll odds or /roll evens.'),
        ("answer", " ", "Type your answer after /answer, or press Answer."),
    ],
)
def test_nothing_is_guessed(verb, typed, reply):
    with pytest.raises(Undecided) as refusal:
        read(verb, typed, MOVES + CALLS, text="Where?")
    assert (str(refusal.value), refusal.value.asked) == (reply, False)
    assert words_in(translate(str(refusal.value), PSEUDO)) <= words_in(typed, "move forward roll odds evens")


def test_a_label_names_the_rival_and_fits_a_button():
    assert label(MOVES[2], CONTEXT) == "Send Ben back"
    assert len(label(Choice("long", "x" * 200), CONTEXT)) == MAX_LABEL


@pytest.mark.parametrize(
    "words",
    [msg("Send {rival} back 3"), msg("Send {{rival}} back {spaces}", spaces=3)],
    ids=["template", "filled"],
)
def test_a_rival_is_named_after_the_label_is_translated(words):
    named = label(Choice("send", words, rival=0), RenderContext(("{Ana}",)))
    assert (named, translate(named, PSEUDO)) == ("Send {Ana} back 3", "Сенд {Ana} бацк 3")
