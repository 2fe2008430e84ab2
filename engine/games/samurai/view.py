"""What may be known of a game, and the moves that it offers. Whether a locked answer is right is left out."""

from engine.asking import Asked, option_choices
from engine.chance import Chance
from engine.games.samurai import rules, skirmish
from engine.games.samurai.state import Battle, Phase, Samurai
from engine.messages import msg
from engine.moves import Choice, Seat
from engine.questions.model import Bank
from engine.values import value_class

_TAKE_BLOW = Choice("roll", msg("Roll to see where the blow lands"), "🎲", "roll", tone="primary")
_CALL_SKIRMISH = Choice(
    rules.SKIRMISH,
    msg("Skirmish first: roll a die, and risk your armour"),
    "⚔️",
    "roll",
    ("", rules.SKIRMISH),
    tone="danger",
)


@value_class
class View:
    """A game as one seat sees it, or with no seat as the channel does."""

    seat: Seat | None
    phase: Phase
    player: Seat
    samurai: tuple[Samurai, ...]
    goal: int
    asked: Asked | None
    value: int
    tried: tuple[Seat, ...]
    may_skirmish: bool  # the player may, whoever is looking

    @property
    def leader(self) -> Seat | None:
        """The one who would win if the game stopped now. None is a tie."""
        merits = [(len(samurai.armour), samurai.earned) for samurai in self.samurai]
        best = max(merits)
        return merits.index(best) if merits.count(best) == 1 else None


def view_of(battle: Battle, seat: Seat | None, bank: Bank) -> View:
    return View(
        seat=seat,
        phase=battle.phase,
        player=battle.player,
        samurai=battle.samurai,
        goal=battle.goal,
        asked=None if battle.phase in {"skirmish", "over"} else rules.asked(battle, bank),
        value=battle.card.value,
        tried=battle.card.tried,
        may_skirmish=skirmish.may_call(battle),
    )


def vary_secrets(battle: Battle, chance: Chance) -> Battle:
    """Change who has been right so far. Nobody may know that until the question is settled, even of themselves."""
    card = battle.card

    def another(seat: Seat | None) -> Seat | None:
        others = [other for other in (None, *card.tried) if other != seat]
        return chance.pick(others) if others else seat

    varied = card.but(
        thief=another(card.thief), reserve=another(card.reserve), held_right=not card.held_right
    )
    return battle.but(card=varied)


def choices(view: View) -> list[Choice]:
    if view.asked is None:
        return [_TAKE_BLOW]
    offered = option_choices(view.asked)
    if view.may_skirmish and view.seat == view.player:
        offered.append(_CALL_SKIRMISH)
    return offered


def explain(view: View, verb: str) -> str:
    if verb == "roll":
        return msg("Right answers move you in this game, not dice. You only roll in a skirmish.")
    if verb == "answer" and view.phase == "skirmish":
        return msg("The question must wait until the skirmish is over.")
    return ""
