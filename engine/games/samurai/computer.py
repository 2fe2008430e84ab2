"""The computer player."""

from engine.asking import ACCURACY
from engine.games.samurai.rules import SKIRMISH
from engine.games.samurai.skirmish import is_worth_it
from engine.games.samurai.view import View, choices
from engine.moves import Action

_CHALLENGES_ARE_HARDER_BY = 0.1


def decide(view: View, level: str) -> Action | None:
    if view.phase == "skirmish":
        return Action(choices(view)[0].key)
    if view.phase == "challenge":
        return Action(accuracy=ACCURACY[level] - _CHALLENGES_ARE_HARDER_BY)
    if view.phase == "training" and view.seat != view.player:
        return None  # it steals after every person anyway, so it has no reason to answer early
    if view.may_skirmish and is_worth_it(view.samurai, view.player):
        return Action(SKIRMISH)
    return Action(accuracy=ACCURACY[level])
