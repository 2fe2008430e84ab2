"""What just happened, in words."""

from engine.games.samurai.board import ARMOUR, RING
from engine.moves import Event
from engine.render_context import RenderContext
from engine.words import count

# An emoji and a sentence for each event.
_STORIES = {
    "began": ("🏯", "{name} starts, being first by surname."),
    "answered": ("✅", "{name} is right! {question} Answer: {answer}"),
    "missed": ("❌", "{name} missed."),
    "stole": ("🥷", "{name} steals the turn! {question} Answer: {answer}\n{why}"),
    "stumped": ("💡", "Nobody stole it. {question} Answer: {answer}\n{why}"),
    "failed": ("💡", "No armour this time. {question} Answer: {answer}\n{why}"),
    "armed": ("🎉", "{name} wins the {piece}!"),
    "called": ("⚔️", "{name} calls a skirmish!"),
    "dodged": ("💨", "{name} rolled {die}: the blow misses."),
    "blocked": ("✨", "{name} rolled {die}: the blow bounces off the {target}."),
    "shrugged": ("💨", "{name} rolled {die}, but has no armour to lose."),
    "struck": ("💥", "{name} rolled {die}, has no {target} and loses the {piece}!"),
}


def piece_name(number: int, context: RenderContext) -> str:
    piece = ARMOUR[number]
    return context.icon(piece.emoji, f"{piece.name} ({piece.part})")


def place_name(space: int, context: RenderContext) -> str:
    station = RING[space].station
    if station:
        return f"the {context.icon(ARMOUR[station].emoji, ARMOUR[station].part)} station"
    return f"space {space}" if space else "Start"


def tell(event: Event, context: RenderContext) -> str:
    assert event.seat is not None
    facts = dict(event.facts)
    if event.what == "moved":
        way = journey(facts["steps"], facts["arrows"], facts["space"], context)
        return f"{context.who(event.seat)} moves {way}."
    if "piece" in facts:
        facts["piece"] = piece_name(facts["piece"], context)
    if "die" in facts:
        facts["target"] = piece_name(facts["die"], context) if facts["die"] in ARMOUR else ""
    emoji, story = _STORIES[event.what]
    return context.icon(emoji, story.format(name=context.names[event.seat], **facts).rstrip())


def journey(steps: int, arrows: int, space: int, context: RenderContext) -> str:
    """Give "3 spaces, then 1 back by arrow, to the helmet station"."""
    push = f", then {abs(arrows)} {'on' if arrows > 0 else 'back'} by arrow," if arrows else ""
    if context.emoji and space and not RING[space].station:
        return f"{count(steps, 'space')}{push}".rstrip(
            ","
        )  # the picture shows a plain space better than a number
    return f"{count(steps, 'space')}{push} to {place_name(space, context)}"
