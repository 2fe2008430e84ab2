import pytest

from engine.games.duel.state import Options
from engine.moves import Action, Prompt, Standing, Where
from engine.refusals import Refusal
from tests.engine.games.duel.quiz import GAME, Quiz
from tests.engine.questions.banks import AWKWARD, bank, choice, typed


def test_a_player_starts_answers_and_goes_on_at_their_own_pace():
    quiz = Quiz(source=bank(choice(), typed(1)), dealt=(0, 1), seconds=20)
    start = Prompt("start", seconds=0, where=Where.ASIDE)
    assert quiz.prompts == {0: start, 1: start}
    quiz.play(0, Action("start"))
    assert quiz.prompts == {0: Prompt("q1", seconds=20, where=Where.HAND), 1: start}
    quiz.play(0, Action("a"))
    assert quiz.prompts[0] == Prompt("next2", seconds=0, where=Where.HAND)
    quiz.play(0, Action("next"))
    assert quiz.prompts[0] == Prompt("q2", seconds=20, text="Type 1?", where=Where.HAND)
    assert GAME.choices(quiz.view(0)) == []
    quiz.play(0, Action(text="good"))
    assert quiz.prompts == {1: start}
    assert quiz.events == [("finished", 0)]


def test_most_right_answers_wins_and_every_answer_is_recorded():
    quiz = Quiz(questions=3, dealt=(5, 2, 9, 1))
    quiz.answer(0, "rwt")
    quiz.answer(1, "rr")
    assert quiz.standing == Standing(round=1, scores=(1, 2), length=3)
    quiz.answer(1, "w")
    assert quiz.standing == Standing(round=1, scores=(1, 2), length=3, over=True, winners=(1,))
    assert quiz.prompts == {}
    assert [(a.seat, a.index, a.given, a.right) for a in quiz.answers] == [
        (0, 5, "good", True),
        (0, 2, "bad", False),
        (0, 9, None, False),
        (1, 5, "good", True),
        (1, 2, "good", True),
        (1, 9, "bad", False),
    ]


def test_equal_scores_draw_however_slow():
    quiz = Quiz(3, questions=1)
    quiz.answer(0, "r", seconds=29)
    quiz.answer(1, "w")
    quiz.answer(2, "r")
    assert quiz.standing.winners == (0, 2)


def test_questions_are_dealt_at_random_without_repeats_and_cut_to_the_bank():
    assert sorted(Quiz(questions=50).state.questions) == list(range(20))
    assert len(Quiz().state.questions) == 7
    assert Quiz(seed="one").state.questions != Quiz(seed="two").state.questions


def test_players_see_the_options_in_orders_of_their_own():
    quiz = Quiz(10)
    for seat in range(10):
        quiz.open(seat)
    asked = {quiz.view(seat).asked for seat in range(10)}
    assert len({one.prompt for one in asked}) == 1
    assert len(asked) > 4
    assert quiz.view(None).asked is None


@pytest.mark.parametrize(("cards", "options"), [("typed", 0), ("choice", 4)])
def test_the_host_says_how_cards_are_answered(cards, options):
    quiz = Quiz(source=AWKWARD["only cards"], cards=cards)
    quiz.open(0)
    assert (len(GAME.choices(quiz.view(0))), bool(quiz.prompts[0].text)) == (options, not options)


def test_nothing_can_be_answered_before_it_is_shown():
    quiz = Quiz(source=AWKWARD["only typed"])
    for action in (Action("a"), Action(text="good")):
        with pytest.raises(Refusal):
            quiz.play(0, action)
    assert "no question open" in GAME.explain(quiz.view(0), "answer")
    assert GAME.explain(quiz.view(0), "roll") == ""


def test_sudden_death_is_for_the_tied_leaders_only():
    quiz = Quiz(3, questions=1, dealt=(4, 5, 6, 7), needs_winner=True)
    for seat, mark in enumerate("rwr"):
        quiz.answer(seat, mark)
    assert (list(quiz.prompts), quiz.events[-1]) == ([0, 2], ("tied", None))
    quiz.answer(0, "w")
    quiz.answer(2, "r", seconds=25)
    assert quiz.standing.winners == (2,)
    assert [answer.index for answer in quiz.answers] == [4, 4, 4, 5, 5]


def level_throughout(seconds, seed="seed"):
    quiz = Quiz(questions=1, needs_winner=True, seed=seed)
    for _ in range(4):
        for seat in range(2):
            quiz.answer(seat, "r", seconds[seat])
    return quiz


def test_after_three_sudden_death_questions_less_time_wins():
    quiz = level_throughout((2.001, 2))
    assert (quiz.standing.winners, quiz.events[-1]) == ((1,), ("was quicker", 1))


def test_then_a_coin_is_tossed():
    endings = {level_throughout((2, 2), seed).events[-1] for seed in "abcdefgh"}
    assert endings == {("won the toss", 0), ("won the toss", 1)}


def test_with_no_spares_time_decides_at_once_and_a_timeout_costs_the_whole_clock():
    quiz = Quiz(source=AWKWARD["one choice"], needs_winner=True)
    quiz.answer(0, "t")
    quiz.answer(1, "w", seconds=29.9)
    assert quiz.standing.winners == (1,)


def test_the_deadline_times_out_open_questions_only():
    quiz = Quiz(3)
    quiz.answer(0, "r")
    quiz.open(1)
    assert quiz.stop() == quiz.standing.winners == (0,)
    assert [(answer.seat, answer.given) for answer in quiz.answers] == [(0, "good"), (1, None)]
    assert quiz.prompts == {}
    assert (quiz.stop(), len(quiz.answers)) == ((0,), 2)


@pytest.mark.parametrize("needs_winner", [False, True])
def test_never_starting_is_a_forfeit(needs_winner):
    assert Quiz(needs_winner=needs_winner).stop() == ()
    quiz = Quiz(needs_winner=needs_winner)
    quiz.answer(1, "w")
    assert quiz.stop() == (1,)


@pytest.mark.parametrize("seconds", [0, 30])
def test_stopping_early_is_no_way_to_be_quicker(seconds):
    quiz = Quiz(questions=2, needs_winner=True, seconds=seconds)
    quiz.answer(0, "r", seconds=5)
    quiz.answer(1, "rw", seconds=10)
    assert quiz.stop() == (1,)


def test_leaving_hands_the_duel_to_the_last_player():
    quiz = Quiz()
    quiz.answer(0, "rr")
    quiz.open(0)
    quiz.leave(0)
    assert (quiz.standing.winners, quiz.events, quiz.answers[-1].given) == ((1,), [("forfeited", 0)], None)


def test_a_class_plays_on_without_a_leaver_who_cannot_win():
    quiz = Quiz(4, questions=2)
    quiz.answer(0, "rr")
    quiz.leave(0)
    assert list(quiz.prompts) == [1, 2, 3]
    quiz.answer(1, "rw")
    quiz.answer(2, "ww")
    quiz.leave(3)
    assert quiz.standing.winners == (1,)


def test_a_latecomer_starts_from_the_first_question():
    quiz = Quiz(questions=1)
    quiz.answer(0, "w")
    quiz.take(GAME.join(quiz.state, quiz.materials, quiz.chance))
    quiz.answer(1, "w")
    quiz.answer(2, "r")
    assert quiz.standing.winners == (2,)
    for closed in (quiz, Quiz(100), Quiz(needs_winner=True)):
        assert GAME.join(closed.state, closed.materials, closed.chance) is None


@pytest.mark.parametrize(
    ("options", "minutes"),
    [
        ({}, 14),
        ({"seconds": 0}, 24),
        ({"questions": 3, "seconds": 10}, 5),
        ({"questions": 50, "seconds": 600}, 1071),
        ({"minutes": 20160}, 20160),
    ],
)
def test_the_deadline_leaves_room_for_double_time(options, minutes):
    assert GAME.time_limit(Options(**options)) == 60 * minutes


@pytest.mark.parametrize(("level", "accuracy"), [("easy", 0.5), ("normal", 0.75), ("hard", 0.9)])
def test_a_computer_only_says_how_good_it_is(level, accuracy):
    quiz = Quiz()
    quiz.play(0, GAME.computer(quiz.view(0), level, quiz.chance))
    assert GAME.computer(quiz.view(0), level, quiz.chance) == Action(accuracy=accuracy)


@pytest.mark.parametrize("name", AWKWARD)
def test_any_bank_plays_to_a_winner(name):
    quiz = Quiz(source=AWKWARD[name], needs_winner=True, cards="choice")
    while quiz.prompts:
        seat = next(iter(quiz.prompts))
        quiz.play(seat, GAME.computer(quiz.view(seat), "normal", quiz.chance))
    assert len(quiz.standing.winners) == 1


def test_a_hundred_answers_count_and_the_state_stays_small():
    quiz = Quiz(100, source=bank(*[choice()] * 5000), questions=1)
    for seat in range(100):
        quiz.answer(seat, "r")
    assert len(quiz.answers) == len(quiz.standing.winners) == 100
    assert len(quiz.state.model_dump_json()) < 8000


@pytest.mark.parametrize(("seconds", "winner"), [(29.999, 1), (30.001, 0)])
def test_a_timeout_costs_exactly_the_clock(seconds, winner):
    quiz = Quiz(questions=1, source=bank(choice()), needs_winner=True, seconds=30)
    quiz.answer(0, "t")
    quiz.answer(1, "w", seconds)
    assert quiz.events[-1] == ("was quicker", winner)
