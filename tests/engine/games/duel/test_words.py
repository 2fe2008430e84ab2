"""The words that the common suite's games do not reach also come from the catalogue."""

from dataclasses import replace

from engine.moves import happened
from engine.render_context import RenderContext
from engine.screen import Screen, Text
from tests.engine.games.duel.quiz import GAME, Quiz
from tests.pseudo import bypassing

CONTEXT = RenderContext(("Ana", "Ben"))
OWN_TEXTS = ("Ana", "Ben", "Pick", "good")


def english_in(blocks):
    assert blocks
    return bypassing(Screen(tuple(blocks)), OWN_TEXTS)


def test_the_terms_of_a_duel_with_no_clock():
    assert english_in(GAME.draw(Quiz(seconds=0).view(None), CONTEXT)) == []


def test_a_private_quiz_at_a_shared_screen():
    quiz = Quiz()
    quiz.materials = replace(quiz.materials, private_marks=True, in_public=True)
    quiz.answer(0, "r")
    assert english_in(GAME.draw(quiz.view(0), CONTEXT)) == []


def test_the_review_of_a_question_that_timed_out():
    quiz = Quiz()
    quiz.answer(0, "t")
    assert english_in(GAME.review(quiz.state, 0, quiz.materials, CONTEXT)) == []


def test_every_story():
    assert english_in([Text(GAME.tell(happened(what, 0, score=1), CONTEXT)) for what in GAME.stories]) == []
