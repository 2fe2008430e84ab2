"""What just happened, in words."""

from functools import cache

from engine.games.samurai.board import ARMOUR, RING
from engine.messages import computed, join, layout, msg, msg_as, plural
from engine.moves import Event
from engine.render_context import RenderContext

# An emoji and a message for each event. {piece} and {target} are pieces of armour.
_STORIES = {
    "began": ("🏯", msg("{name} starts, being first by surname.")),
    "answered": ("✅", msg("{name} is right! {question} Answer: {answer}")),
    "missed": ("❌", msg("{name} missed.")),
    "stole": ("🥷", msg("{name} steals the turn! {question} Answer: {answer}")),
    "stumped": ("💡", msg("Nobody stole it. {question} Answer: {answer}")),
    "failed": ("💡", msg("No armour this time. {question} Answer: {answer}")),
    "armed": ("🎉", msg("{name} wins the {piece}!")),
    "called": ("⚔️", msg("{name} calls a skirmish!")),
    "dodged": ("💨", msg("{name} rolled {die}: the blow misses.")),
    # Translators: {target} is a piece of armour, such as "kabuto (helmet)".
    "blocked": ("✨", msg("{name} rolled {die}: the blow bounces off the {target}.")),
    "shrugged": ("💨", msg("{name} rolled {die}, but has no armour to lose.")),
    # Translators: {target} and {piece} are pieces of armour, such as "kabuto (helmet)".
    "struck": ("💥", msg("{name} rolled {die}, has no {target} and loses the {piece}!")),
}


def piece_name(number: int, context: RenderContext) -> str:
    return _piece_name(number, context.nameless)


@cache
def _piece_name(number: int, context: RenderContext) -> str:
    piece = ARMOUR[number]
    return context.icon(piece.emoji, layout("{} ({})", piece.name, piece.part))


def place_name(space: int, context: RenderContext) -> str:
    station = RING[space].station
    if station:
        piece = ARMOUR[station]
        # Translators: the space of the ring at which a piece of armour is won, as in "the helmet station".
        return msg("the {part} station", part=context.icon(piece.emoji, piece.part))
    if space == 0:
        return msg_as("space of the ring", "Start")
    return msg("space {number}", number=space)


def describe_event(event: Event, context: RenderContext) -> str:
    assert event.seat is not None
    facts = dict(event.facts)
    if event.what == "moved":
        way = journey(facts["steps"], facts["arrows"], facts["space"], context)
        # Translators: {journey} is like "3 spaces to the helmet station".
        return msg("{who} moves {journey}.", who=context.who(event.seat), journey=way)
    if "piece" in facts:
        facts["piece"] = piece_name(facts["piece"], context)
    if facts.get("die") in ARMOUR:
        facts["target"] = piece_name(facts["die"], context)
    if "die" in facts:
        facts["die"] = context.die(facts["die"])
    emoji, template = _STORIES[event.what]
    story = template.format(name=context.names[event.seat], **facts)
    if "why" in facts:  # the bank's explanation, which may be empty
        story = computed(str.rstrip, join("\n", (story, facts["why"])))
    return context.icon(emoji, story)


def journey(steps: int, arrows: int, space: int, context: RenderContext) -> str:
    """Give "3 spaces, then 1 back by arrow, to the helmet station"."""
    return _journey(steps, arrows, space, context.nameless)


@cache  # each space is reached in only a few ways
def _journey(steps: int, arrows: int, space: int, context: RenderContext) -> str:
    place = place_name(space, context)
    if arrows > 0:
        return plural(
            "{count} space, then {arrows} on by arrow, to {place}",
            "{count} spaces, then {arrows} on by arrow, to {place}",
            steps,
            arrows=arrows,
            place=place,
        )
    if arrows < 0:
        return plural(
            "{count} space, then {arrows} back by arrow, to {place}",
            "{count} spaces, then {arrows} back by arrow, to {place}",
            steps,
            arrows=-arrows,
            place=place,
        )
    return plural("{count} space to {place}", "{count} spaces to {place}", steps, place=place)
