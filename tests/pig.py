"""Pig: roll as often as you dare, but a 1 loses the turn's points."""

from typing import ClassVar

from pydantic import Field

from engine.chance import Chance
from engine.frozen import Frozen, put
from engine.game import Game
from engine.messages import msg
from engine.moves import Action, Choice, Materials, Prompt, Seat, Standing, Step, happened
from engine.render_context import RenderContext
from engine.screen import Block, Text, lines
from engine.traits import Traits


class Options(Frozen):
    goal: int = Field(50, ge=10, le=100, description=msg("The score that wins"))


class State(Frozen):
    goal: int
    scores: tuple[int, ...]
    turns: int = 0
    pot: int = 0

    @property
    def seat(self) -> Seat:
        return self.turns % len(self.scores)


class Pig(Game[State, State, Options]):
    key = "pig"
    title = msg("Pig")
    emoji = "🐷"
    summary = msg("Roll as often as you dare, but a 1 loses the turn's points.")
    how_to_play = (
        msg("Roll to add to the pot, or hold to bank it. A 1 empties the pot. First to the goal wins."),
    )
    state_type = State
    options_type = Options
    traits = Traits()
    has_secrets = False
    stories: ClassVar = {
        "rolled": msg("{who} rolled {die}."),
        "bust": msg("{who} rolled 1 and lost {pot}."),
        "held": msg("{who} banked {pot}."),
    }

    def seats(self, options: Options) -> range:
        return range(2, 7)

    def setup(self, seats: int, options: Options, materials: Materials, chance: Chance) -> Step[State]:
        return Step(State(goal=options.goal, scores=(0,) * seats))

    def prompts(self, state: State) -> dict[Seat, Prompt]:
        return {} if self.standing(state).over else {state.seat: Prompt()}

    def view(self, state: State, seat: Seat | None, materials: Materials) -> State:
        return state

    def choices(self, view: State) -> list[Choice]:
        roll = Choice("roll", msg("Roll"), "🎲", verb="roll")
        hold = Choice("hold", msg("Bank {pot}", pot=view.pot), "💰")
        return [hold, roll] if view.pot else [roll]

    def apply(
        self, state: State, seat: Seat, action: Action, materials: Materials, chance: Chance
    ) -> Step[State]:
        passed = state.but(turns=state.turns + 1, pot=0)
        if action.key == "hold":
            scores = put(state.scores, seat, state.scores[seat] + state.pot)
            return Step(passed.but(scores=scores), (happened("held", seat, pot=state.pot),))
        die = chance.roll()
        if die == 1:
            return Step(passed, (happened("bust", seat, pot=state.pot),))
        return Step(state.but(pot=state.pot + die), (happened("rolled", seat, die=die),))

    def standing(self, state: State) -> Standing:
        winners = tuple(seat for seat, score in enumerate(state.scores) if score >= state.goal)
        rounds_played = state.turns // len(state.scores)
        return Standing(rounds_played + 1, state.scores, state.turns, over=bool(winners), winners=winners)

    def computer(self, view: State, level: str, chance: Chance) -> Action:
        enough = view.pot >= min(20, view.goal - view.scores[view.seat])
        return Action("hold" if enough else "roll")

    def draw(self, view: State, context: RenderContext) -> list[Block]:
        scores = lines(context.who(seat) + f": {score}" for seat, score in enumerate(view.scores))
        return [scores, Text(msg("The pot holds {pot}. First to {goal} wins.", pot=view.pot, goal=view.goal))]
