"""The common suite's checks of secrecy and of wording fail when they should: each Pig here has one fault."""

import pytest
from pydantic import Field, model_validator

from engine.games.registry import GAMES
from engine.messages import msg
from engine.moves import Choice, Prompt, Step
from engine.refusals import IllegalMove
from engine.screen import Text
from engine.traits import Traits
from tests import pig
from tests.engine.games import secrecy, wording
from tests.pig import Pig


@pytest.fixture
def registered(monkeypatch):
    def register(game_class):
        monkeypatch.setitem(GAMES, game_class.key, game_class())
        return GAMES[game_class.key]

    return register


class Dealt(pig.State):
    cards: tuple[int, ...] = ()


class CardPig(Pig):
    """Each player holds a card that only they may see."""

    state_type = Dealt
    has_secrets = True

    def setup(self, seats, options, materials, chance):
        cards = tuple(chance.roll() for _ in range(seats))
        return Step(Dealt(goal=options.goal, scores=(0,) * seats, cards=cards))

    def view(self, state, seat, materials):
        return state.but(cards=() if seat is None else (state.cards[seat],))

    def vary_secrets(self, state, seat, chance):
        cards = (card if holder == seat else card % 6 + 1 for holder, card in enumerate(state.cards))
        return state.but(cards=tuple(cards))

    def draw(self, view, context):
        return [*super().draw(view, context), Text(f"{view.cards}")]


class DrawsEveryCard(CardPig):
    def view(self, state, seat, materials):
        return state


class ShowsTheNextPlayersCard(CardPig):
    def view(self, state, seat, materials):
        return state.but(cards=() if seat is None else (state.cards[seat - 1],))


class KeepsEveryCardInTheView(DrawsEveryCard):
    draw = Pig.draw


class CoachPeeks(KeepsEveryCardInTheView):
    def coach(self, view, context):
        return [Text(f"{view.cards}")]


class ChoicesPeek(KeepsEveryCardInTheView):
    def choices(self, view):
        return [*super().choices(view), Choice("peek", f"{view.cards}", verb="peek", button=False)]


class PromptPeeks(CardPig):
    def prompts(self, state):
        return {seat: Prompt(clock=f"{state.cards}") for seat in super().prompts(state)}


class SaysNothing(DrawsEveryCard):
    vary_secrets = Pig.vary_secrets


class DeniesItsSecrets(CardPig):
    has_secrets = False
    vary_secrets = Pig.vary_secrets


class QuizOptions(pig.Options):
    bank: str = Field("", description=msg("The question bank"))


class ShowsTheKey(CardPig):
    options_type = QuizOptions
    traits = Traits(uses_bank=True)

    def view(self, state, seat, materials):
        return state.but(cards=materials.bank.questions[0].correct)


def test_a_game_that_keeps_its_secrets_passes(registered):
    assert secrecy.problems(registered(CardPig)) == set()


@pytest.mark.parametrize(
    ("game_class", "problem"),
    [
        (DrawsEveryCard, "the board shows a secret"),
        (ShowsTheNextPlayersCard, "the hand shows a secret"),
        (KeepsEveryCardInTheView, "the view shows a secret"),
        (CoachPeeks, "the coach shows a secret"),
        (ChoicesPeek, "the list of choices shows a secret"),
        (PromptPeeks, "the prompt shows a secret"),
        (ShowsTheKey, "the board shows the key"),
        (SaysNothing, secrecy.SILENT),
        (DeniesItsSecrets, secrecy.UNEQUAL_VIEWS),
    ],
)
def test_a_planted_leak_is_caught(registered, game_class, problem):
    assert problem in secrecy.problems(registered(game_class))


def _refuse(self, state, seat, action, materials, chance):
    if action.key == "?":
        raise IllegalMove("Oink")
    return Pig.play(self, state, seat, action, materials, chance)


class PlainDescription(pig.Options):
    goal: int = Field(50, ge=10, le=100, description="Oink")


class PlainValidator(pig.Options):
    @model_validator(mode="after")
    def _is_long_enough(self):
        if self.goal < 20:
            raise ValueError("Oink")
        return self


@pytest.mark.parametrize(
    "fault",
    [
        {"how_to_play": ("Oink",)},
        {"options_type": PlainDescription},
        {"options_type": PlainValidator},
        {"stories": Pig.stories | {"held": "Oink"}},
        {"draw": lambda self, view, context: [] if context.emoji else [Text("Oink")]},
        {"draw": lambda self, view, context: [Text(f"{msg('Oink')}.")]},
        {"choices": lambda self, view: [*Pig.choices(self, view), Choice("oink", "Oink")]},
        {"explain": lambda self, view, verb: "Oink"},
        {"coach": lambda self, view, context: [Text("Oink")]},
        {"review": lambda self, *_: [Text("Oink")]},
        {"debrief": lambda self, games: [Text("Oink")]},
        {"play": _refuse},
    ],
    ids=lambda fault: next(iter(fault)),
)
def test_planted_english_is_caught(registered, fault):
    game = registered(type("PlainPig", (Pig,), fault))
    assert any("Oink" in line for line in wording.untranslated(game, {"goal": 20}))
