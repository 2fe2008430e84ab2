"""Who starts: everyone rolls, and those tied for highest roll again."""

from engine.chance import Chance
from engine.moves import Event, Seat, happened
from engine.render_context import RenderContext

ROLLED_OFF = "rolled off"


def roll_off(seats: int, chance: Chance) -> tuple[Seat, tuple[Event, ...]]:
    """Give the seat that starts, and an event for each round of rolling."""
    contenders, events = list(range(seats)), []
    while len(contenders) > 1:
        rolls = [[seat, chance.roll()] for seat in contenders]
        highest = max(die for _, die in rolls)
        contenders = [seat for seat, die in rolls if die == highest]
        events.append(happened(ROLLED_OFF, contenders[0] if len(contenders) == 1 else None, rolls=rolls))
    return contenders[0], tuple(events)


def tell_roll_off(event: Event, context: RenderContext) -> str:
    rolls = ", ".join(f"{context.names[seat]} {die}" for seat, die in event.facts["rolls"])
    result = "A tie, so roll again." if event.seat is None else f"{context.who(event.seat)} starts."
    return f"Roll-off: {rolls}. {result}"
