"""The board: the map, a line for each pilot and for the Baron, and what to do next."""

from functools import lru_cache

from engine.games.baron.choices import choices
from engine.games.baron.europe import Place
from engine.games.baron.map_drawing import draw_map
from engine.games.baron.marks import BARON, FIGHT, HOME, VIPS
from engine.games.baron.names import PLACE_NAMES
from engine.games.baron.state import Pilot, Sky
from engine.messages import join, msg, plural, sentences
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Text, lines
from engine.words import listed

_FIXED_ADVICE = {
    "take-off": msg("Roll to fly. Land exactly on your VIP, and bring them to England."),
    "scramble": msg("You may roll for the Baron. He flies up to double the roll, and attacks your rivals."),
    "counter": msg("You may roll again to drive the Baron away."),
}
# Translators: "More moves" is the label of the menu under the buttons.
_SEE_THE_MENU = msg("Other places are under More moves.")


def draw(sky: Sky, context: RenderContext) -> list[Block]:
    pilots = [_pilot_line(sky, seat, context) for seat in range(len(sky.pilots))]
    blocks = [*draw_map(sky, context), lines([*pilots, _baron_line(sky, context)])]
    if sky.phase != "over":
        blocks.append(Text(_advice(sky)))
    return blocks


def _baron_line(sky: Sky, context: RenderContext) -> str:
    place = PLACE_NAMES[sky.baron]
    company = [context.who(seat) for seat, pilot in enumerate(sky.pilots) if pilot.place == sky.baron]
    if not company:
        return context.icon(BARON, msg("The Baron is in {place}.", place=place))
    words = msg("The Baron is in {place} with {pilots}.", place=place, pilots=listed(company))
    return context.icon(FIGHT, words)


def _pilot_line(sky: Sky, seat: Seat, context: RenderContext) -> str:
    pilot = sky.pilots[seat]
    if sky.phase == "over":
        pilot = pilot.but(card=None)  # there is nobody left to fetch
    if context.emoji:
        return _pilot_in_brief(pilot, seat, sky.goal, context)
    return _pilot_in_full(pilot, seat, sky.goal, context)


def _pilot_in_brief(pilot: Pilot, seat: Seat, goal: int, context: RenderContext) -> str:
    progress = _progress(pilot.place, pilot.aboard, pilot.card, pilot.delivered, seat, goal)
    return join(" ", (context.who(seat), HOME, progress))


@lru_cache(maxsize=1024)  # every board has a line for every pilot, and few of them have changed
def _progress(at: Place, aboard: int, card: Place | None, delivered: int, seat: Seat, goal: int) -> str:
    place = PLACE_NAMES[at]
    # Translators: how many VIPs a pilot has delivered, out of those that win the game.
    parts = [msg("{delivered} of {goal}", delivered=delivered, goal=goal)]
    if aboard:
        parts.append(
            plural(
                "in {place} with {count} VIP aboard",
                "in {place} with {count} VIPs aboard",
                aboard,
                place=place,
            )
        )
    else:
        parts.append(msg("in {place}", place=place))
    if card:
        # Translators: {vip} is the emoji that marks the pilot's next VIP on the map, and {place} is where.
        parts.append(msg("fetch {vip} {place}", vip=VIPS[seat], place=PLACE_NAMES[card]))
    return join(" · ", parts)


def _pilot_in_full(pilot: Pilot, seat: Seat, goal: int, context: RenderContext) -> str:
    position = plural(
        "{name} ({piece}) is in {place} with {count} VIP aboard and {delivered} of {goal} delivered.",
        "{name} ({piece}) is in {place} with {count} VIPs aboard and {delivered} of {goal} delivered.",
        pilot.aboard,
        name=context.names[seat],
        piece=context.piece(seat),
        place=PLACE_NAMES[pilot.place],
        delivered=pilot.delivered,
        goal=goal,
    )
    if not pilot.card:
        return position
    return sentences(position, msg("The next VIP is in {place}.", place=PLACE_NAMES[pilot.card]))


def _advice(sky: Sky) -> str:
    match sky.phase:
        case "flight":
            advice = plural(
                "Fly {count} step. Pick where to land.", "Fly {count} steps. Pick where to land.", sky.steps
            )
        case "hunt":
            advice = plural(
                "The Baron can fly up to {count} step.", "The Baron can fly up to {count} steps.", sky.steps
            )
        case "drive":
            advice = plural(
                "Drive the Baron up to {count} step away.",
                "Drive the Baron up to {count} steps away.",
                sky.steps,
            )
        case "defence" if sky.pilots[sky.awaited].aboard:
            return msg("Fight! Call odds or evens and roll. Get it wrong and you lose a VIP.")
        case "defence":
            return msg("Fight! Call odds or evens and roll. Get it wrong and you go back to England.")
        case _:
            return _FIXED_ADVICE[sky.phase]
    if all(choice.button for choice in choices(sky)):
        return advice
    return sentences(advice, _SEE_THE_MENU)
