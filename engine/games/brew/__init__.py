"""Instilling Choices: gather, share and brew together before the festival."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from engine.chance import Chance
from engine.game import Game
from engine.games.brew import (
    advice,
    choices,
    coach,
    computer,
    days,
    order,
    rules,
    scene,
    screen,
    stories,
    sums,
    team,
    together,
)
from engine.games.brew.state import Options, State, View
from engine.messages import msg, msg_as
from engine.moves import Action, Choice, Event, Materials, Prompt, Seat, Standing, Step
from engine.render_context import RenderContext
from engine.scene import GameScene
from engine.screen import Block
from engine.traits import Traits

_PRESS = Prompt()


class Brew(Game[State, View, Options]):
    """A co-operative game for young children."""

    key = "brew"
    title = msg("Instilling Choices")
    emoji = "🥤"
    summary = msg("Work as a team: find ingredients, shoo troubles and brew the drinks for the festival.")
    how_to_play = (
        msg(
            "You are a team. Brew every drink on the list before the days run out, and do not let three troubles "
            "get to the Still, the house in the middle."
        ),
        msg(
            "Rogues are best at searching, Scholars at brewing and Warriors at shooing troubles. "
            "You need each other!"
        ),
        msg(
            "On your turn, go one space if you like, or two along a road or from a dragonfly. Then do one "
            "thing: roll your dice and keep two. Not sure? The bright button is a good move."
        ),
        msg("Search: a 3 or 4 finds one thing, and a 5 or 6 finds two. Doubles also find a treasure."),
        msg(
            "Give things to a friend on your space, or on the next one if you all play at once. That does not use "
            "up your turn."
        ),
        msg(
            "Brew at the Still, from your own bag. A 5 or 6 wins a star, and a drink takes 2 or 3 stars. A 1 or 2 "
            "spills something, so you need another. Doubles also find a new recipe."
        ),
        msg(
            "Shoo a trouble on your space. Your first die shoos: 5 or 6 wins a star, and 3 or 4 lets you try "
            "again. Your second die keeps you safe if it is 5 or 6. If not, you get hurt: drop something "
            "or take a bump, and with 1 or 2 miss a turn too."
        ),
        msg(
            "A bump costs you a die until you rest at the Still or a friend helps you. Practice earns you a die."
        ),
        msg("Press My character to see your dice and powers, and what each trouble does."),
    )
    state_type = State
    options_type = Options
    unit = msg_as("length of a game", "days")
    score_name = msg_as("score", "hearts")
    traits = Traits(cooperative=True)
    has_secrets = False  # the team sees everything, and whatever turns up is drawn only at that moment
    hand_label = msg("My character")
    hand_explains = True
    short_form: ClassVar[Mapping[str, Any]] = {"pace": "quick", "team": "dealt"}
    short_preset: ClassVar[Mapping[str, Any]] = {"turns": "together"}

    def seats(self, options: Options) -> range:
        return range(1, team.MOST_PLAYERS + 1)

    def setup(self, seats: int, options: Options, materials: Materials, chance: Chance) -> Step[State]:
        return team.setup(seats, options, chance)

    def prompts(self, state: State) -> Mapping[Seat, Prompt]:
        if state.ending:
            return {}
        if state.together:
            return together.prompts(state)
        text = sums.to_type(state)
        return {state.turn.seat: Prompt(text=text) if text else _PRESS}

    def view(self, state: State, seat: Seat | None, materials: Materials) -> View:
        return View(state, seat)

    def choices(self, view: View) -> Sequence[Choice]:
        return advice.advised(view.own)

    def offers(self, view: View, key: str) -> bool:
        return key in [choice.key for choice in choices.choices(view.own)]

    def apply(
        self, state: State, seat: Seat, action: Action, materials: Materials, chance: Chance
    ) -> Step[State]:
        if state.together:
            return together.apply(state, seat, action, chance)
        return rules.apply(state, action, chance)

    def play(
        self, state: State, seat: Seat, action: Action, materials: Materials, chance: Chance
    ) -> Step[State]:
        if state.together and seat in self.prompts(state):
            together.refuse_if_too_late(state.turned_to(seat), action.key)
        return super().play(state, seat, action, materials, chance)

    def standing(self, state: State) -> Standing:
        scores = tuple([hero.deeds.hearts for hero in state.heroes])
        winners = tuple(range(len(scores))) if state.ending == "festival" else ()
        return Standing(
            round=state.day,
            scores=scores,
            length=state.day,
            over=state.ending is not None,
            winners=winners,
            progress=tuple(map(order.gathered, state.heroes)),
        )

    def computer(self, view: View, level: str, chance: Chance) -> Action:
        return Action(computer.choose(view.own, chance))

    def safe_move(self, view: View) -> Action:
        return Action(computer.safe_move(view.own))

    def stop(
        self, state: State, materials: Materials, chance: Chance
    ) -> tuple[Step[State], tuple[Seat, ...]]:
        return days.end(state, "stopped"), ()

    def minutes(self, options: Options, seats: int) -> int:
        turns_a_day = min(seats, together.TURNS_A_DAY) if options.turns == "together" else seats
        turns = turns_a_day * team.festival_for(seats, options).days
        seconds_a_turn = 36 if options.sums == "off" else 48
        return 2 + int(turns * seconds_a_turn) // 60

    def class_size(self, options: Options) -> int:
        return 3  # one child for each job

    def draw(self, view: View, context: RenderContext) -> Sequence[Block]:
        return screen.draw(view, context)

    def scene(self, view: View, context: RenderContext) -> GameScene:
        return scene.scene(view, context)

    def tell(self, event: Event, context: RenderContext) -> str:
        return stories.describe_event(event, context)

    def coach(self, view: View, context: RenderContext) -> Sequence[Block]:
        return coach.coach(view, context)
