"""What just happened at a table, and how it ended, in words."""

from engine.moves import Event, Seat
from engine.render_context import RenderContext
from engine.screen import shorten
from engine.table.model import Table
from engine.words import listed

_STORIES = {
    "table ran out of time": ("⏰", "{who} ran out of time."),
    "table went away": ("💤", "{who} is away, so a computer stands in until they are back."),
    "table came back": ("👋", "{who} is back."),
    "table left": ("👋", "{who} left the game."),
    "table was replaced": ("👋", "{who} left, and a computer took the seat."),
    "table took over": ("👋", "{who} has taken a seat."),
    "table conceded": ("✋", "{who} ended the game while behind, which counts as a loss."),
    "table asked to end": ("✋", "{who} asks to end the game. It ends if everybody types /table end."),
}
_ENDINGS = {"bell": "The bell has rung. ", "deadline": "Time is up. ", "forfeit": "Forfeit. "}


def news(table: Table, context: RenderContext, seat: Seat | None, room: int) -> str:
    """Tell the recent events that a seat, or the channel, may know: as many of the last as there is room for."""
    told: list[str] = []
    for event in reversed(table.recent):
        # A shared screen has moved on to the next child by the time that it can tell the last one anything.
        hidden = event.secret and not table.shared and (seat is None or event.seat != seat)
        if hidden or not (story := _tell(table, event, context)):
            continue
        if len(story) > room:
            told.append("..." if told else shorten(story, max(room, 4)))
            break
        told.append(story)
        room -= len(story) + 1
    return "\n".join(reversed(told))


def _tell(table: Table, event: Event, context: RenderContext) -> str:
    if event.what in _STORIES and event.seat is not None:
        emoji, story = _STORIES[event.what]
        return context.icon(emoji, story.format(who=context.names[event.seat]))
    return table.rules.tell(event, context)


def result(table: Table, context: RenderContext) -> str:
    """Say how a finished table ended."""
    if table.ending == "expired":
        return "This table closed because nobody was using it. Type /play to open another."
    if table.ending == "ended":
        return "This game was ended with no result."
    why = _ENDINGS.get(table.ending or "", "")
    if not table.winners:
        verdict = "The team did not make it this time." if table.rules.traits.cooperative else "Nobody wins."
    elif table.rules.traits.cooperative:
        verdict = context.icon("🏆", "The team wins!")
    else:
        verdict = _winners(table, context)
    return why + verdict


def _winners(table: Table, context: RenderContext) -> str:
    """Name the winners. A stand-in takes no place, so if it got there first the best of the others wins."""
    winners = [seat for seat in table.winners if not table.players[seat].stood_in_for]
    stand_in = ""
    if not winners:
        absent = listed((context.names[seat] for seat in table.winners), most=4)
        stand_in = f"The stand-in for {absent} finished first, but a stand-in takes no place. "
        winners += table.leaders([seat for seat, p in enumerate(table.players) if not (p.away or p.left)])
    if not winners:
        return f"{stand_in}Nobody wins."
    names = listed((context.names[seat] for seat in winners), most=8)
    return stand_in + context.icon("🏆", f"{names} {'wins' if len(winners) == 1 else 'share the win'}!")
