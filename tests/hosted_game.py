"""Heads or Tails, a small game with a host: they open each round, everybody calls, and they toss the coin."""

from typing import ClassVar

from pydantic import Field

from engine.frozen import Frozen, put
from engine.game import Game
from engine.messages import layout, msg
from engine.moves import Choice, Prompt, Standing, Step, happened
from engine.screen import lines
from engine.traits import Traits


class Options(Frozen):
    rounds: int = Field(2, ge=1, le=9, description=msg("How many tosses there are"))


class State(Frozen):
    rounds: int
    scores: tuple[int, ...]
    tossed: int = 0
    calls: tuple[str, ...] = ()  # by seat, with "" for no call yet. There are none between rounds.


class HeadsOrTails(Game[State, State, Options]):
    """It awaits only its host before each round, and again once everybody has called."""

    key = "heads-or-tails"
    title = msg("Heads or Tails")
    emoji = "🪙"
    summary = msg("Call the coin that the host tosses.")
    how_to_play = (
        msg("The host opens a round. Call heads or tails before they toss, and score if you are right."),
    )
    state_type = State
    options_type = Options
    traits = Traits(hosted=True)
    has_secrets = False
    stories: ClassVar = {
        "opened": msg("Make your calls."),
        "called": msg("{who} has called."),
        "heads": msg("It is heads."),
        "tails": msg("It is tails."),
    }

    def seats(self, options):
        return range(1, 7)

    def setup(self, seats, options, materials, chance):
        return Step(State(rounds=options.rounds, scores=(0,) * seats))

    def prompts(self, state):
        return {seat: Prompt(f"r{state.tossed}") for seat, call in enumerate(state.calls) if not call}

    def view(self, state, seat, materials):
        return state

    def choices(self, view):
        return [Choice("heads", msg("Heads")), Choice("tails", msg("Tails"))]

    def apply(self, state, seat, action, materials, chance):
        return Step(state.but(calls=put(state.calls, seat, action.key)), (happened("called", seat),))

    def host_choices(self, view):
        if view.calls:
            return [Choice("toss", msg("Toss the coin"), "🪙", tone="primary")]
        return [Choice("open", msg("Open the round"), "▶️", tone="primary")]

    def host_move(self, state, key, materials, chance):
        if key == "open":
            return Step(state.but(calls=("",) * len(state.scores)), (happened("opened"),))
        side = "heads" if chance.roll() % 2 else "tails"  # a die, so that a test can script it
        scores = tuple(score + (call == side) for score, call in zip(state.scores, state.calls, strict=True))
        return Step(state.but(scores=scores, tossed=state.tossed + 1, calls=()), (happened(side),))

    def standing(self, state):
        over = state.tossed == state.rounds
        leaders = tuple(seat for seat, score in enumerate(state.scores) if score == max(state.scores))
        return Standing(state.tossed + 1, state.scores, state.tossed, over, leaders if over else ())

    def draw(self, view, context):
        return [lines(layout("{}: {}", context.who(seat), score) for seat, score in enumerate(view.scores))]
