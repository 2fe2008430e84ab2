import pytest

from engine.chance import Chance
from engine.moves import Action, Answer
from engine.refusals import Refusal
from tests.engine.games.brew.scenes import GAME, NOTHING, far_friend, hero, play, scene, told


def asked(sums):
    return play(scene(hero("loud giant"), far_friend(), options={"sums": sums}), "search", dice=(3, 6)).state


def answer(state, text):
    return GAME.play(state, 0, Action(text=text), NOTHING, Chance("sum"))


@pytest.mark.parametrize(
    ("sums", "question", "topic", "total"),
    [("add", "What is 6 + 3?", "Adding", "9"), ("multiply", "What is 6 × 3?", "Multiplying", "18")],
)
def test_the_answer_goes_to_the_gradebook(sums, question, topic, total):
    assert GAME.prompts(asked(sums))[0].text == question
    assert answer(asked(sums), total).answers == (Answer(0, question, topic, total, total, True),)


@pytest.mark.parametrize("text", [" 9 ", "9.", "=9", "09", "9.0", "９", "9!"])
def test_a_number_may_be_typed_in_many_ways(text):
    assert told(answer(asked("add"), text))[0] == "That's right! 6 + 3 = 9."


@pytest.mark.parametrize("text", ["8", "-9", "9.5", "987654"])
def test_a_wrong_answer_costs_nothing_and_is_not_shown(text):
    wrong, right = answer(asked("add"), text), answer(asked("add"), "9")
    assert (wrong.state, wrong.answers[0].right, wrong.answers[0].given) == (right.state, False, text)
    assert told(wrong) == ["Good try! 6 + 3 = 9.", "Ana kept 6 and 3 and found 3 water."]


@pytest.mark.parametrize("text", ["", "banana", "6+3", "nan", "9 9", "9" * 5000])
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(Refusal, match="Type just a number"):
        answer(asked("add"), text)


def test_running_out_of_time_is_not_a_wrong_answer():
    step = GAME.timeout(asked("add"), 0, NOTHING, Chance("sum"))
    assert (step.answers[0].given, told(step)[0], step.state.turn.seat) == (None, "6 + 3 = 9.", 1)


def test_nothing_is_asked_unless_sums_are_on():
    assert GAME.prompts(asked("off"))[1].text == ""
