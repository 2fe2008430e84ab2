"""The words for what happened."""

from engine.games.robots.cards import CARDS
from engine.games.robots.expressions import number
from engine.games.robots.screen import maths
from engine.moves import Event
from engine.render_context import RenderContext
from engine.words import listed

# Each kind of event has an emoji, which may be empty, and a sentence.
_STORIES = {
    "redrew": ("", "{who} traded a whole hand for new cards."),
    "built": ("", "{who} played {cards}."),
    "rolled": ("", "{who} rolled {die}."),
    "kept": ("", "{who} kept the order."),
    "swapped": ("", "{who} flicked the Switch and swapped the order!"),
    "answered": ("✅", "Right! {working}"),
    "slipped": ("🤔", "Not quite. {hint} You have one more try."),
    "missed": ("📝", "Not this time, but your robot still fights with its true power: {working}"),
    "ran late": ("⏰", "Time is up, but your robot still fights with its true power: {working}"),
    "stood empty": ("", "Round {round}: nobody sent a robot, so there was no battle."),
    "fought": ("🏆", "Round {round}: {winners} won {prize} with power {power}{alone}."),
    "decided": ("🥊", "Deciding battle: {winners} had the highest power, {power}."),
    "ran out": ("🏁", "There are no rivals left to fight, so the tokens are counted."),
    "stalled": ("🏁", "Nothing was built or junked for three rounds, so the tokens are counted."),
    "tied": ("", "{seats} tie for the most tokens. One last battle will decide!"),
    "drew": ("", "A draw! {seats} roll again."),
    "shared": ("🤝", "The tie cannot be broken, so the win is shared."),
}


def tell(event: Event, context: RenderContext) -> str:
    facts = event.facts
    words = {name: maths(str(fact), context) for name, fact in facts.items()}
    if event.seat is not None:
        words["who"] = context.who(event.seat)
    if "cards" in facts:
        words["cards"] = listed(CARDS[card].name for card in facts["cards"])
    if "seats" in facts:
        words["seats"] = listed(map(context.who, facts["seats"]))
    if "winners" in facts:
        words["winners"] = listed(map(context.who, facts["winners"]))
        words["prize"] = "a token each" if len(facts["winners"]) > 1 else "a token"
        words["power"] = maths(number(facts["power"]), context)
        words["alone"] = ", alone in the arena" if facts["robots"] == 1 else ""
    emoji, sentence = _STORIES[event.what]
    told = sentence.format(**words)
    return context.icon(emoji, told) if emoji else told
