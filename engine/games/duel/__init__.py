"""The quiz duel: the same questions for two players or a whole class, each at their own pace."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from engine.asking import ACCURACY, Asked, bank_of
from engine.chance import Chance
from engine.game import Game
from engine.games.duel import review, rules, scene, screen
from engine.games.duel.state import MOST_PLAYERS, RIGHT, UNTIMED_SECONDS, Duel, Options
from engine.games.duel.view import View, choices, in_practice, vary_secrets, view_of
from engine.messages import msg, msg_as
from engine.moves import Action, Choice, Event, Materials, Paper, Prompt, Seat, Standing, Step
from engine.render_context import RenderContext
from engine.scene import GameScene
from engine.screen import Block
from engine.traits import Traits


class QuizDuel(Game[Duel, View, Options]):
    """The quiz duel."""

    key = "duel"
    title = msg("Quiz duel")
    emoji = "⚡"
    summary = msg("The same questions for two players or a whole class. Most right answers wins.")
    how_to_play = (
        msg(
            "Everyone gets the same questions, in private. Start when you are ready, and go at your own pace."
        ),
        msg(
            "Pick a letter, or type your answer when there are no options. You get one try, and a question's "
            "clock starts only when you see it."
        ),
        msg(
            "Most right answers wins, and equal scores draw. A knockout match goes on to sudden death, for up to "
            "three questions. After that the quicker player wins, and after that a coin is tossed."
        ),
        msg("When it is over you can see the right answers, and why they are right."),
    )
    state_type = Duel
    options_type = Options
    stories: ClassVar[Mapping[str, str]] = screen.STORIES
    unit = msg_as("length of a game", "questions")
    score_name = msg_as("score", "right answers")
    traits = Traits(
        uses_bank=True,
        quiz=True,
        self_paced=True,
        personal_seats=True,
        fixed_deadline=True,
        scores_are_marks=True,
    )
    hand_label = msg("My question")
    levels = tuple(ACCURACY)
    short_form: ClassVar[Mapping[str, Any]] = {"questions": 7}
    short_preset: ClassVar[Mapping[str, Any]] = {"questions": 5, "pace": "quick"}

    def seats(self, options: Options) -> range:
        return range(2, MOST_PLAYERS + 1)

    def setup(self, seats: int, options: Options, materials: Materials, chance: Chance) -> Step[Duel]:
        return rules.setup(seats, options, materials, chance)

    def prompts(self, state: Duel) -> Mapping[Seat, Prompt]:
        return rules.prompts(state)

    def view(self, state: Duel, seat: Seat | None, materials: Materials) -> View:
        if state.alone == "practice":
            return in_practice(view_of(state, seat, bank_of(materials)), state, materials)
        private = materials.private_marks
        return view_of(
            state, seat, bank_of(materials), private=private, in_public=private and materials.in_public
        )

    def vary_secrets(self, state: Duel, seat: Seat | None, chance: Chance) -> Duel:
        return vary_secrets(state, seat, chance)

    def choices(self, view: View) -> Sequence[Choice]:
        return choices(view)

    def question(self, view: View) -> Asked | None:
        return view.asked

    def apply(
        self, state: Duel, seat: Seat, action: Action, materials: Materials, chance: Chance
    ) -> Step[Duel]:
        if rules.is_called_off(state, materials):
            return Step(state.but(winners=()))
        return rules.act(state, seat, action, bank_of(materials), chance, stays_open=materials.stays_open)

    def standing(self, state: Duel) -> Standing:
        marks = [duellist.marks for duellist in state.duellists]
        return Standing(
            round=1,
            scores=tuple([each.count(RIGHT) for each in marks]),
            length=max(map(len, marks), default=0),
            over=state.over,
            winners=state.winners or (),
        )

    def explain(self, view: View, verb: str) -> str:
        if verb == "answer" and view.asked is None:
            return msg("You have no question open just now.")
        return ""

    def computer(self, view: View, level: str, chance: Chance) -> Action:
        if view.asked:
            return Action(accuracy=ACCURACY[level])
        return Action(choices(view)[0].key)

    def timeout(self, state: Duel, seat: Seat, materials: Materials, chance: Chance) -> Step[Duel]:
        return rules.act(state, seat, None, bank_of(materials), chance, stays_open=materials.stays_open)

    def leave(self, state: Duel, seat: Seat, materials: Materials, chance: Chance) -> Step[Duel]:
        bank = bank_of(materials)
        return rules.leave(
            state, seat, bank, chance, graded=materials.graded, stays_open=materials.stays_open
        )

    def join(self, state: Duel, materials: Materials, chance: Chance) -> Step[Duel] | None:
        new_seat = len(state.duellists)
        return rules.join(state, optional=new_seat in materials.bystanders)

    def stop(self, state: Duel, materials: Materials, chance: Chance) -> tuple[Step[Duel], tuple[Seat, ...]]:
        step = rules.stop(state, bank_of(materials), chance)
        return step, step.state.winners or ()

    def time_limit(self, options: Options) -> int:
        return rules.time_limit(options)

    def stated_minutes(self, options: Options) -> int:
        return options.minutes

    def paper(self, state: Duel, seat: Seat) -> Paper:
        return rules.paper(state, seat)

    def minutes(self, options: Options, seats: int) -> int:
        return 1 + options.questions * (options.seconds or UNTIMED_SECONDS) // 60

    def draw(self, view: View, context: RenderContext) -> Sequence[Block]:
        return screen.draw(view, context)

    def scene(self, view: View, context: RenderContext) -> GameScene:
        return scene.scene(view, context)

    def tell(self, event: Event, context: RenderContext) -> str:
        if event.what == "finished" and context.private_marks:
            event = event.but(what="finished in private")
        return super().tell(event, context)

    def review(
        self, state: Duel, seat: Seat, materials: Materials, context: RenderContext
    ) -> Sequence[Block]:
        return review.review(state, seat, materials, context)
