"""The traits of a game written for a release in which it set `cooperative` and `forfeits` instead.

This runs as each game's class is made, so it must import nothing that imports a game.
"""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.game import Game
from engine.traits import Traits

# The traits that each old flag stood for.
_MEANINGS = {
    "cooperative": ("cooperative",),
    "forfeits": ("self_paced", "personal_seats", "fixed_deadline", "scores_are_marks"),
}


class _OfGame:
    """A property that can be read from a game's class as well as from a game, as a plain attribute could."""

    def __init__(self, read: Callable[[Any], Any]) -> None:
        self._read = read

    def __get__(self, game: Any, game_class: type) -> Any:
        return self._read(game or game_class)


def _stated(game: Any, flag: str) -> bool:
    """Read a flag that a game sets in the old way, without falling back on the properties below."""
    stated = inspect.getattr_static(game, flag)
    if isinstance(stated, property):
        return bool(getattr(game, flag))
    return isinstance(stated, int) and bool(stated)


def _with_flag(traits: Traits, game: Any, flag: str) -> Traits:
    return replace(traits, **dict.fromkeys(_MEANINGS[flag], _stated(game, flag)))


def _infer_traits(game: Any) -> Traits:
    """Work out the traits of a game that declares none, as they were before they could be declared."""
    options = game.options_type.model_fields if hasattr(game, "options_type") else ()
    traits = Traits(uses_bank="bank" in options, quiz="questions" in options)
    for flag in _MEANINGS:
        traits = _with_flag(traits, game, flag)
    return traits


def _inherit_traits(game: Any) -> Traits:
    """Give the traits that a parent declares, changed by each old flag that is set nearer to the game."""
    owners = game.__mro__ if isinstance(game, type) else (game, *type(game).__mro__)
    flags: set[str] = set()
    for owner in owners:
        traits = vars(owner).get("traits")
        if isinstance(traits, Traits):
            break
        flags.update(flag for flag in _MEANINGS if flag in vars(owner))
    assert isinstance(traits, Traits), "only a class that inherits declared traits is given this property"
    for flag in flags:
        traits = _with_flag(traits, game, flag)
    return traits


def _init_subclass(cls: Any, /, **keywords: Any) -> None:
    """Keep a parent's declared traits from hiding the flags of a subclass, which may set them in `__init__`."""
    super(Game, cls).__init_subclass__(**keywords)
    is_built_in = cls.__module__.startswith("engine.games.")  # these set no flag, and a plain read is quicker
    if is_built_in or "traits" in vars(cls):
        return
    if isinstance(inspect.getattr_static(cls, "traits"), Traits):
        cls.traits = _OfGame(_inherit_traits)


init_subclass: Any = classmethod(_init_subclass)
inferred_traits = _OfGame(_infer_traits)
cooperative = _OfGame(lambda game: game.traits.cooperative)
forfeits = _OfGame(lambda game: game.traits.self_paced)
