"""Released calls whose shape has changed, each written in terms of what replaced it."""

import inspect
from collections.abc import Callable
from typing import Any

from engine.game import AnyGame
from engine.screen import Button, Tone
from engine.table.buttons import button
from engine.tournament.board import Scene
from engine.traits import Traits


def control(command: str, *target: str | int) -> str:
    return ":".join((command.replace(" ", "."), *map(str, target)))


def is_quiz(game: AnyGame) -> bool:
    return game.traits.quiz


def scene_button(
    self: Scene, command: str, words: str, emoji: str, *target: int, tone: Tone = "minor"
) -> Button:
    control_id = control(f"tournament {command}", self.tournament.id, *target)
    return button(self.context, control_id, words, emoji, tone)


class _OfGame:
    """A property that can be read from a game's class as well as from a game, as a plain attribute could."""

    def __init__(self, read: Callable[[Any], Any]) -> None:
        self._read = read

    def __get__(self, game: Any, game_class: type) -> Any:
        return self._read(game or game_class)


def _stated(game: Any, name: str) -> bool:
    """Read a flag that a game sets in the old way, without falling back on the properties below."""
    stated = inspect.getattr_static(game, name)
    if isinstance(stated, property):
        return bool(getattr(game, name))
    return isinstance(stated, int) and bool(stated)


def _infer_traits(game: Any) -> Traits:
    """Work out the traits of a game that declares none, as they were before they could be declared."""
    options = game.options_type.model_fields if hasattr(game, "options_type") else ()
    is_timed_quiz = _stated(game, "forfeits")
    return Traits(
        cooperative=_stated(game, "cooperative"),
        uses_bank="bank" in options,
        quiz="questions" in options,
        self_paced=is_timed_quiz,
        personal_seats=is_timed_quiz,
        fixed_deadline=is_timed_quiz,
        scores_are_marks=is_timed_quiz,
    )


inferred_traits = _OfGame(_infer_traits)
cooperative = _OfGame(lambda game: game.traits.cooperative)
forfeits = _OfGame(lambda game: game.traits.self_paced)
