"""Short words for things and for what dice do, shared by the buttons, the board and the story."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.games.brew import actions
from engine.games.brew.dice import Effect
from engine.games.brew.model import Ability, Job, Thing
from engine.games.brew.state import State
from engine.games.brew.world import WORLD
from engine.messages import computed, join, msg, plural
from engine.render_context import RenderContext
from engine.screen import Bold, Role, Text
from engine.words import listed

JOB_EMOJI: dict[Job, str] = {"shoo": "✋", "search": "🔍", "brew": "🥣"}
STILL_EMOJI = "🏠"
DRAGONFLY_EMOJI = "🦋"
MOST_PICTURES = 4  # of one thing; more than that are given as a number

_NOTHING = msg("nothing")
_NO_STAR = msg("win no star")


def thing(key: str) -> Thing:
    return WORLD.ingredients.get(key) or WORLD.treasures[key]


def amount(key: str, number: int) -> str:
    """Give "2 lemons", or for a treasure "the drum"."""
    if key in WORLD.treasures:
        return msg("the {treasure}", treasure=WORLD.treasures[key].name)
    return WORLD.ingredients[key].counted.format(count=number)


def amounts(keys: Iterable[str]) -> str:
    return listed(amount(key, number) for key, number in Counter(keys).items()) or _NOTHING


def shown(keys: Iterable[str], context: RenderContext) -> str:
    """Give some things as pictures that a child can count, or in the text style as words."""
    return _shown(tuple(keys), context.nameless)


@lru_cache(maxsize=1024)
def _shown(keys: tuple[str, ...], context: RenderContext) -> str:
    if not context.emoji:
        return amounts(keys)
    pictures = ""
    for key, number in Counter(keys).items():
        emoji = thing(key).emoji
        pictures += emoji * number if number <= MOST_PICTURES else f"{emoji}×{number} "
    return pictures.strip() or _NOTHING


def named(one: Thing, context: RenderContext) -> str:
    return context.icon(one.emoji, one.name)


def faces(dice: Iterable[int], context: RenderContext) -> str:
    return " ".join(map(context.die, dice))


def titled(one: Thing, context: RenderContext) -> str:
    return context.icon(one.emoji, computed(str.capitalize, one.name))


def explained(ability: Ability, context: RenderContext) -> str:
    # Translators: a creature, personality or treasure, and its power: "Drum: +1 die to shoo."
    return msg("{name}: {does}.", name=titled(ability, context), does=ability.does)


def section(title: str, rows: Iterable[str], role: Role = "body") -> Text:
    return Text(Bold(title), join("\n", ("", *rows)), role=role)


def stars(number: int, context: RenderContext) -> str:
    """Give some successes, which a child is told are stars."""
    return "⭐" * number if context.emoji else _stars_in_words(number)


def _stars_in_words(number: int) -> str:
    return plural("{count} star", "{count} stars", number)


class Aim(NamedTuple):
    """What is being rolled for: the key of an ingredient, a drink or a trouble, and the successes that it needs."""

    job: Job
    key: str
    needs: int

    @property
    def name(self) -> str:
        """That of the drink or the trouble."""
        return WORLD.recipes[self.key].name if self.job == "brew" else WORLD.troubles[self.key].name


def aim_of(state: State) -> Aim:
    return Aim(state.turn.job, actions.target(state), actions.needs(state))


def outcome_in_words(aim: Aim, effect: Effect) -> str:
    """Say what keeping a pair would do: first the good, and then the bad."""
    if aim.job == "search":
        return _finds(aim, effect)
    good = _gains(aim, effect)
    bad = _costs(effect)
    if good and bad:
        # Translators: what two dice would do, as in "win 1 star, but get hurt".
        return msg("{good}, but {bad}", good=listed(good), bad=listed(bad))
    if bad:
        return msg("win no star, and {bad}", bad=listed(bad))
    if aim.job == "shoo":
        return listed([*(good or [_NO_STAR]), msg("stay safe")])
    return listed(good) or _NO_STAR


def _finds(aim: Aim, effect: Effect) -> str:
    finds = []
    if effect.gain:
        finds.append(amount(aim.key, effect.gain))
    if effect.prize:
        finds.append(msg("a treasure"))
    return msg("find {things}", things=listed(finds) or _NOTHING)


def _gains(aim: Aim, effect: Effect) -> list[str]:
    gains = []
    finishes = effect.gain == aim.needs
    if finishes and aim.job == "brew":
        # Translators: this and the next seven are listed on a button, as what two dice would do.
        gains.append(msg("finish the {drink}", drink=aim.name))
    elif finishes:
        gains.append(msg("chase the {trouble} away", trouble=aim.name))
    elif effect.gain:
        gains.append(plural("win {count} star", "win {count} stars", effect.gain))
    if effect.prize:
        gains.append(msg("learn a new drink"))
    if effect.reroll:
        gains.append(msg("get another roll"))
    return gains


def _costs(effect: Effect) -> list[str]:
    costs = []
    if effect.spills:
        costs.append(plural("spill {count} thing", "spill {count} things", effect.spills))
    if effect.harm:
        costs.append(msg("get hurt"))
    if effect.knocked_out:
        costs.append(msg("miss a turn"))
    return costs


def outcome_in_emoji(aim: Aim, effect: Effect) -> str:
    """Picture the most striking thing that a pair would do, for a child who cannot read its label."""
    searching = aim.job == "search"
    if effect.prize:
        return "💎" if searching else "📜"
    if effect.knocked_out:
        return "💫"
    if effect.harm:
        return "🩹"
    if effect.spills:
        return "💦"
    if not effect.gain:
        return "🎲" if effect.reroll else "🍃"
    return thing(aim.key).emoji if searching else "⭐"
