"""What happened, in a sentence."""

from collections.abc import Callable
from typing import Any

from engine.games.brew import phrases
from engine.games.brew.phrases import DRAGONFLY_EMOJI, named
from engine.games.brew.state import MOST_ARRIVALS
from engine.games.brew.valley import HEXES
from engine.games.brew.world import ROLES, WORLD
from engine.moves import Event
from engine.render_context import RenderContext

# Each kind of event: the picture that leads it, if it has no player to do so, and its words.
_STORIES = {
    "became": ("", "{who} is a {role}: the {personality} {kind}."),
    "dawned": ("🌄", "Day {day} begins."),
    "appeared": ("", "{trouble} is coming!"),
    "crept": ("", "{trouble} is next to the Still!"),
    "arrived": ("", "{trouble} got to the Still! That is {arrivals} of {most}."),
    "gulped": ("😮", "It gulped the {recipe}! You need to brew another."),
    "pinched": ("", "{trouble} pinched {things} from {who}."),
    "went": ("", "{who} went to {place}."),
    "flew": (DRAGONFLY_EMOJI, "{who} rode a dragonfly to {place}."),
    "gave": ("", "{who} gave {things} to {rival}."),
    "helped": ("", "{who} helped {rival}, who is all better."),
    "rested": ("", "{who} had a rest, and is all better."),
    "found": ("", "{who} kept {kept} and found {things}."),
    "dug up": ("💎", "Doubles! A treasure: {treasure}."),
    "stirred": ("", "{who} brewed with {kept}: {progress}.{spilt}"),
    "served": ("🎉", "{who} brewed {recipe}{instead}!"),
    "invented": ("📜", "Doubles! A new recipe: {recipe}. It counts as any drink."),
    "faced": ("", "{who} shooed with {kept}: {progress}."),
    "knocked out": ("💫", "{who} is knocked out. A friend can help!"),
    "bumped": ("🩹", "{who} got a bump."),
    "dropped": ("", "{who} dropped {things}."),
    "missed a turn": ("💤", "{who} missed a turn, and is awake again."),
    "grew": ("🌟", "Practice pays! {who} now has 1 more die to {job}."),
    "summed": ("", "{praise}{sum} = {total}."),
    "ended": ("", "{ending}"),
}
_ENDINGS = {
    "festival": ("🎪", "Every drink is ready. Let the festival begin!"),
    "late": ("🌙", "The festival is here, and the drinks are not all ready."),
    "overrun": ("🙈", "Too many troubles got to the Still, so the brewing has to stop."),
    "stopped": ("🔔", "Time to put the pots away."),
}
_IN_THE_PICTURES = ("went", "crept", "dawned")  # the board shows these, and the dice while they matter
_PRAISE = {"right": "That's right! ", "wrong": "Good try! ", "shown": ""}


def tell(event: Event, context: RenderContext) -> str:
    if event.what == "rolled" or (context.emoji and event.what in _IN_THE_PICTURES):
        return ""
    emoji, story = _STORIES[event.what]
    who, rival = ("" if seat is None else context.who(seat) for seat in (event.seat, event.rival))
    words = {**event.facts, **_names(event.facts, context), **_details(event, context)}
    told = story.format(who=who, rival=rival, **words)
    return context.icon(emoji, told) if emoji else told


def _names(facts: dict[str, Any], context: RenderContext) -> dict[str, str]:
    """Put words to the facts that several kinds of event share."""
    ways: dict[str, Callable[[Any], str]] = {
        "place": lambda place: HEXES[place].name,
        "trouble": lambda key: context.icon(WORLD.troubles[key].emoji, f"The {WORLD.troubles[key].name}"),
        "recipe": lambda key: named(WORLD.recipes[key], context),
        "treasure": lambda key: named(WORLD.treasures[key], context),
        "personality": lambda key: WORLD.personalities[key].name,
        "kind": lambda key: WORLD.kinds[key].name,
        "things": lambda things: phrases.shown(things, context),
        "kept": lambda dice: (" " if context.emoji else " and ").join(map(context.die, dice)),
        "ending": lambda ending: context.icon(*_ENDINGS[ending]),
    }
    return {fact: ways[fact](value) for fact, value in facts.items() if fact in ways}


def _details(event: Event, context: RenderContext) -> dict[str, object]:
    facts = event.facts
    match event.what:
        case "became":
            return {"role": ROLES[WORLD.personalities[facts["personality"]].ranks[0]]}
        case "arrived":
            return {"most": MOST_ARRIVALS}
        case "stirred":
            spilt = f" Oops, spilt {phrases.shown(facts['things'], context)}." if facts["things"] else ""
            return {"progress": _progress(facts, "all done", context), "spilt": spilt}
        case "served":
            same = facts["line"] == facts["recipe"]
            return {"instead": "" if same else f" in place of {WORLD.recipes[facts['line']].name}"}
        case "faced":
            gone = f"the {WORLD.troubles[facts['trouble']].name} is gone"
            return {"progress": _progress(facts, gone, context)}
        case "summed":
            return {"praise": _PRAISE[facts["mark"]]}
    return {}


def _progress(facts: dict[str, Any], done: str, context: RenderContext) -> str:
    gained = phrases.stars(facts["gain"], context) if facts["gain"] else "no star"
    return f"{gained}, {facts['left']} to go" if facts["left"] else done
