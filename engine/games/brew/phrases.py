"""Short words for things and for what dice do, shared by the buttons, the board and the story."""

from collections import Counter
from collections.abc import Iterable

from engine.games.brew import actions
from engine.games.brew.dice import Effect
from engine.games.brew.state import State
from engine.games.brew.valley import GROWS
from engine.games.brew.world import WORLD, Job, Thing
from engine.render_context import RenderContext
from engine.words import count, listed

JOB_EMOJI: dict[Job, str] = {"shoo": "✋", "search": "🔍", "brew": "🥣"}
STILL_EMOJI = "🏠"
DRAGONFLY_EMOJI = "🦋"
MOST_PICTURES = 4


def thing(key: str) -> Thing:
    return WORLD.ingredients.get(key) or WORLD.treasures[key]


def amount(key: str, number: int) -> str:
    """Give "2 lemons", or for a treasure "the drum"."""
    if key in WORLD.treasures:
        return f"the {WORLD.treasures[key].name}"
    return count(number, WORLD.ingredients[key].name, WORLD.ingredients[key].plural)


def amounts(keys: Iterable[str]) -> str:
    return listed(amount(key, number) for key, number in Counter(keys).items()) or "nothing"


def shown(keys: Iterable[str], context: RenderContext) -> str:
    """Give some things as pictures that a child can count, or in the text style as words."""
    if not context.emoji:
        return amounts(keys)
    heaps = [(thing(key).emoji, number) for key, number in Counter(keys).items()]
    return (
        "".join(emoji * n if n <= MOST_PICTURES else f"{emoji}×{n} " for emoji, n in heaps).strip()
        or "nothing"
    )


def named(one: Thing, context: RenderContext) -> str:
    return context.icon(one.emoji, one.name)


def faces(dice: Iterable[int], context: RenderContext) -> str:
    return " ".join(map(context.die, dice))


def titled(one: Thing, context: RenderContext) -> str:
    return context.icon(one.emoji, one.name.capitalize())


def stars(number: int, context: RenderContext) -> str:
    """Give some successes, which a child is told are stars."""
    return "⭐" * number if context.emoji else count(number, "star")


def outcome(state: State, effect: Effect) -> str:
    """Say what keeping a pair would do."""
    if state.turn.job == "search":
        things = [amount(GROWS[state.hero.at], effect.gain)] if effect.gain else []
        return listed(things + ["a treasure"] * effect.prize) or "nothing"
    done = effect.gain == actions.needs(state)
    parts = {
        "drink ready!" if state.turn.job == "brew" else "it goes!": done,
        count(effect.gain, "star"): effect.gain and not done,
        "new recipe": effect.prize,
        f"spill {effect.spills}": effect.spills,
        "try again": effect.reroll,
        "stay safe": state.turn.job == "shoo" and not effect.harm,
        "ouch": effect.harm,
        "miss a turn": effect.knocked_out,
    }
    return ", ".join(words for words, true in parts.items() if true).replace("!,", ",") or "nothing"


def outcome_emoji(state: State, effect: Effect) -> str:
    if effect.prize:
        return "💎" if state.turn.job == "search" else "📜"
    if effect.knocked_out or effect.harm or effect.spills:
        return "💫" if effect.knocked_out else "🩹" if effect.harm else "💦"
    if not effect.gain:
        return "🎲" if effect.reroll else "🍃"
    return thing(GROWS[state.hero.at]).emoji if state.turn.job == "search" else "⭐"
