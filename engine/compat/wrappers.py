"""Released calls whose shape has changed, each written in terms of what replaced it."""

from engine.game import AnyGame
from engine.games.brew import phrases
from engine.games.brew.dice import Effect
from engine.games.brew.state import State
from engine.games.duel.review import review
from engine.games.duel.state import Duel
from engine.moves import Materials, Seat
from engine.questions.model import Bank
from engine.render_context import RenderContext
from engine.screen import Block, Button, Tone
from engine.table.buttons import button
from engine.tournament.board import Scene

POWER_BAR = 10  # cells, in a chart of robots' powers that the board no longer has


def control(command: str, *target: str | int) -> str:
    return ":".join((command.replace(" ", "."), *map(str, target)))


def count(number: int, one: str, many: str = "") -> str:
    """Give "1 space" or "3 spaces", in English only. `engine.messages.plural` has replaced it."""
    noun = one if number == 1 else many or one + "s"
    return f"{number:,} {noun}"


def duel_review(duel: Duel, seat: Seat, bank: Bank, stage: RenderContext) -> list[Block]:
    return review(duel, seat, Materials(bank), stage)


def brew_outcome(state: State, effect: Effect) -> str:
    return phrases.outcome_in_words(phrases.aim_of(state), effect)


def brew_outcome_emoji(state: State, effect: Effect) -> str:
    return phrases.outcome_in_emoji(phrases.aim_of(state), effect)


def is_quiz(game: AnyGame) -> bool:
    return game.traits.quiz


def scene_button(
    self: Scene, command: str, words: str, emoji: str, *target: int, tone: Tone = "minor"
) -> Button:
    control_id = control(f"tournament {command}", self.tournament.id, *target)
    return button(self.context, control_id, words, emoji, tone)
