"""Who starts: everyone rolls, and those tied for highest roll again."""

from engine.chance import Chance
from engine.messages import join, msg
from engine.moves import Event, Seat, happened
from engine.render_context import RenderContext

ROLLED_OFF = "rolled off"


def roll_off(seats: int, chance: Chance) -> tuple[Seat, tuple[Event, ...]]:
    """Give the seat that starts, and an event for each round of rolling."""
    contenders = list(range(seats))
    events = []
    while len(contenders) > 1:
        rolls = [[seat, chance.roll()] for seat in contenders]
        highest = max(die for _, die in rolls)
        contenders = [seat for seat, die in rolls if die == highest]
        winner = contenders[0] if len(contenders) == 1 else None
        events.append(happened(ROLLED_OFF, winner, rolls=rolls))
    return contenders[0], tuple(events)


def describe_roll_off(event: Event, context: RenderContext) -> str:
    rolls = join(", ", (context.names[seat] + f" {die}" for seat, die in event.facts["rolls"]))
    if event.seat is None:
        return msg("Roll-off: {rolls}. A tie, so roll again.", rolls=rolls)
    return msg("Roll-off: {rolls}. {who} starts.", rolls=rolls, who=context.who(event.seat))
