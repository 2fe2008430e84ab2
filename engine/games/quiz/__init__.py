"""The live quiz: one question before the whole class at a time, led by its host."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from engine.asking import ACCURACY, Asked, bank_of
from engine.chance import Chance
from engine.game import Game
from engine.games.quiz import marks, ranking, rules, screen
from engine.games.quiz.state import (
    MOST_PLAYERS,
    NOT_SET,
    RIGHT,
    UNANSWERED,
    UNTIMED_SECONDS,
    WRONG,
    Options,
    Quiz,
)
from engine.games.quiz.view import View, choices, host_choices, vary_secrets, view_of
from engine.messages import msg, msg_as
from engine.moves import Action, Choice, Materials, Paper, Prompt, Seat, Standing, Step, Timer
from engine.render_context import RenderContext
from engine.reviewing import Outcome, review_question
from engine.screen import Block
from engine.traits import Traits

_OUTCOMES: Mapping[str, Outcome] = {RIGHT: "right", WRONG: "wrong", UNANSWERED: "unreached"}
_SECONDS_TO_TALK = 25  # between questions, for an estimate of a quiz's length


class LiveQuiz(Game[Quiz, View, Options]):
    """The live quiz."""

    key = "quiz"
    title = msg("Live quiz")
    emoji = "🎤"
    summary = msg("One question for the whole class at a time. The host reveals each answer and goes on.")
    how_to_play = (
        msg(
            "Everybody gets the same question at once. Press a letter, or type /answer and your answer."
            " Nobody else sees what you gave, and you can change it until the question closes."
        ),
        msg(
            "A question closes when everybody has answered, or its time is up. The host then reveals the answer,"
            " or has you talk it over and asks again. Your first answer is the one that counts."
        ),
        msg("Most right answers wins, however long you take, unless the host has chosen to score by speed."),
        msg("In teams, the best average wins, so a small team has as good a chance as a big one."),
    )
    state_type = Quiz
    options_type = Options
    stories: ClassVar[Mapping[str, str]] = {"asked": ""}
    unit = msg_as("length of a game", "questions")
    score_name = msg_as("score", "right answers")
    traits = Traits(
        uses_bank=True, quiz=True, personal_seats=True, scores_are_marks=True, hosted=True, in_step=True
    )
    hand_label = msg("My answer")
    levels = tuple(ACCURACY)
    short_form: ClassVar[Mapping[str, Any]] = {"questions": 5}

    def seats(self, options: Options) -> range:
        return range(1, MOST_PLAYERS + 1)

    def setup(self, seats: int, options: Options, materials: Materials, chance: Chance) -> Step[Quiz]:
        return rules.setup(seats, options, materials, chance)

    def prompts(self, state: Quiz) -> Mapping[Seat, Prompt]:
        return rules.prompts(state)

    def timer(self, state: Quiz, materials: Materials) -> Timer | None:
        return rules.timer(state, bank_of(materials))

    def view(self, state: Quiz, seat: Seat | None, materials: Materials) -> View:
        return view_of(state, seat, materials)

    def vary_secrets(self, state: Quiz, seat: Seat | None, chance: Chance) -> Quiz:
        return vary_secrets(state, seat, chance)

    def choices(self, view: View) -> Sequence[Choice]:
        return choices(view)

    def question(self, view: View) -> Asked | None:
        return view.asked if view.phase == "asking" else None

    def revealed(self, view: View) -> int | None:
        return view.reveal.index if view.reveal else None

    def apply(
        self, state: Quiz, seat: Seat, action: Action, materials: Materials, chance: Chance
    ) -> Step[Quiz]:
        return rules.answer(state, seat, action, materials, chance)

    def host_choices(self, view: View) -> Sequence[Choice]:
        return host_choices(view)

    def host_move(self, state: Quiz, key: str, materials: Materials, chance: Chance) -> Step[Quiz]:
        return rules.host_move(state, key, materials, chance)

    def rule_on(self, state: Quiz, index: int, seats: tuple[Seat, ...], *, right: bool) -> Step[Quiz] | None:
        return marks.accept(state, index, seats, right=right)

    def standing(self, state: Quiz) -> Standing:
        over = state.phase == "over"
        return Standing(
            round=state.askings,
            scores=state.scores,
            length=state.settled,
            over=over,
            winners=ranking.winners(state) if over else (),
        )

    def computer(self, view: View, level: str, chance: Chance) -> Action | None:
        has_answered = view.own and view.own.letters
        return None if has_answered else Action(accuracy=ACCURACY[level])

    def timeout(self, state: Quiz, seat: Seat, materials: Materials, chance: Chance) -> Step[Quiz]:
        """No seat has a clock of its own, so when anybody's time is up, everybody's is."""
        return rules.host_move(state, "close", materials, chance)

    def leave(self, state: Quiz, seat: Seat, materials: Materials, chance: Chance) -> Step[Quiz]:
        return rules.leave(state, seat, materials, chance)

    def join(self, state: Quiz, materials: Materials, chance: Chance) -> Step[Quiz] | None:
        return rules.join(state, watching=len(state.contestants) in materials.bystanders)

    def stop(self, state: Quiz, materials: Materials, chance: Chance) -> tuple[Step[Quiz], tuple[Seat, ...]]:
        step = rules.stop(state, materials, chance)
        return step, ranking.winners(step.state)

    def paper(self, state: Quiz, seat: Seat) -> Paper:
        return marks.paper(state, seat)

    def minutes(self, options: Options, seats: int) -> int:
        return 1 + options.questions * ((options.seconds or UNTIMED_SECONDS) + _SECONDS_TO_TALK) // 60

    def draw(self, view: View, context: RenderContext) -> Sequence[Block]:
        return screen.draw(view, context)

    def review(
        self, state: Quiz, seat: Seat, materials: Materials, context: RenderContext
    ) -> Sequence[Block]:
        is_out = state.phase in ("revealed", "over")
        own = state.contestants[seat].marks[: None if is_out else state.place]
        return [
            block
            for place, mark in enumerate(own)
            if mark != NOT_SET
            for block in review_question(
                place + 1, state.questions[place], _OUTCOMES[mark], materials, context
            )
        ]
