"""The map with everything on it, a line for each pilot, and the story of each move."""

import re

from engine.games.baron.choices import choices
from engine.games.baron.europe import DRAWINGS, ENGLAND, PLACES
from engine.games.baron.marks import BARON, BARON_LETTER, FIGHT, HOME, VIPS, emoji_marks, text_marks
from engine.games.baron.state import Sky
from engine.moves import Event, Seat
from engine.render_context import RenderContext
from engine.roll_off import ROLLED_OFF, tell_roll_off
from engine.screen import Block, Mono, Note, Picture, RoadTile, Text, lines
from engine.words import count, listed

TOWN = "⚪"
TILES = {"~": "🟦", "#": "🟩", "+": "🟨", "-": "↔️", "|": "↕️"}
ROADS = (RoadTile("🟨", "green"), RoadTile("↔️", "blue", "across"), RoadTile("↕️", "blue", "down"))

_STORIES = {
    "drew": ("", "{who} must fetch a VIP from {place}."),
    "rolled": ("", "{who} rolled {die}."),
    "flew": ("", "{who} flew to {place}."),
    "met": (FIGHT, "{who} flew into the Baron at {place}!"),
    "picked up": ("🎉", "{who} picked up a VIP in {place}!"),
    "delivered": (HOME, "{who} brought {vips} to England. That makes {total}!"),
    "scrambled": ("", "{who} rolled {die} for the Baron: up to {steps} steps."),
    "sent": ("", "{who} sent the Baron to {place}."),
    "attacked": (FIGHT, "{who} set the Baron on {rival} at {place}!"),
    "nominated": ("", "{who} nominated {call}."),
    "escaped": ("", "{who} called {call}, rolled {die}: safe!"),
    "lost a VIP": ("", "{who} called {call}, rolled {die}: a VIP is lost."),
    "was sent home": ("", "{who} called {call}, rolled {die}: back to England."),
    "countered": ("", "{who} rolled {die} to drive the Baron off."),
    "drove off": ("", "{who} drove the Baron to {place}."),
}


def tell(event: Event, context: RenderContext) -> str:
    if event.what == ROLLED_OFF:
        return tell_roll_off(event, context)
    words = dict(event.facts)
    words["who"], words["rival"] = ("" if s is None else context.who(s) for s in (event.seat, event.rival))
    if "vips" in words:
        words["vips"] = count(words["vips"], "VIP")
    emoji, story = _STORIES[event.what]
    told = story.format(**words)
    return context.icon(emoji, told) if emoji else told


def draw(sky: Sky, context: RenderContext) -> list[Block]:
    company = [context.who(seat) for seat, pilot in enumerate(sky.pilots) if pilot.place == sky.baron]
    baron = f"The Baron is in {sky.baron}" + (f" with {listed(company)}." if company else ".")
    pilots = [_pilot(sky, seat, context) for seat in range(len(sky.pilots))]
    if context.emoji:
        blocks: list[Block] = [
            Picture(
                _emoji_map(sky, context),
                "A map of Europe. The lines below say where everybody is.",
                ground="green",
                roads=ROADS,
            ),
            Note(f"{HOME} is England. One step takes you along a path to the next place.", role="legend"),
            lines([*pilots, f"{FIGHT if company else BARON} {baron}"]),
        ]
    else:
        blocks = [
            Mono(_text_map(sky, context)),
            Note(
                f"[A] is A's plane, *a* is A's VIP, and [{BARON_LETTER}] is the Baron. Each line is one step."
            ),
            lines([*pilots, baron]),
        ]
    return blocks if sky.phase == "over" else [*blocks, Text(_advice(sky))]


def _emoji_map(sky: Sky, context: RenderContext) -> tuple[str, ...]:
    marks, buttons = emoji_marks(sky), {choice.key: choice.emoji for choice in choices(sky)}
    places = (marks.get(place) or buttons.get(place.lower()) or TOWN for place in PLACES)
    tiles = TILES | _parked(sky, context, TILES["#"])
    rows = DRAWINGS["emoji"].splitlines()
    return tuple("".join(next(places) if cell == "o" else tiles[cell] for cell in row) for row in rows)


def _text_map(sky: Sky, context: RenderContext) -> tuple[str, ...]:
    marks = {place[:3]: mark for place, mark in text_marks(sky).items()} | _parked(sky, context, ":")
    drawing = re.sub(r"[A-Z][a-z]{2}|\d", lambda spot: marks.get(spot[0], spot[0]), DRAWINGS["text"])
    return tuple(drawing.splitlines())


def _parked(sky: Sky, context: RenderContext, land: str) -> dict[str, str]:
    """Fill the drawings' parking spots, which let England show every plane that is there."""
    home = {seat for seat, pilot in enumerate(sky.pilots) if pilot.place == ENGLAND}
    return {str(seat + 1): context.piece(seat) if seat in home else land for seat in range(len(VIPS))}


def _pilot(sky: Sky, seat: Seat, context: RenderContext) -> str:
    pilot = sky.pilots[seat] if sky.phase != "over" else sky.pilots[seat].but(card=None)
    if context.emoji:
        load = f" with {count(pilot.aboard, 'VIP')} aboard" if pilot.aboard else ""
        errand = f" · fetch {VIPS[seat]} {pilot.card}" if pilot.card else ""
        return f"{context.who(seat)} {HOME} {pilot.delivered} of {sky.goal} · in {pilot.place}{load}{errand}"
    errand = f" The next VIP is in {pilot.card}." if pilot.card else ""
    return (
        f"{context.names[seat]} ({context.piece(seat)}) is in {pilot.place} "
        f"with {count(pilot.aboard, 'VIP')} aboard "
        f"and {pilot.delivered} of {sky.goal} delivered.{errand}"
    )


def _advice(sky: Sky) -> str:
    pilot, steps = sky.pilots[sky.awaited], count(sky.steps, "step")
    elsewhere = "" if all(c.button for c in choices(sky)) else " Other places are under More moves."
    stake = "lose a VIP" if pilot.aboard else "go back to England"
    return {
        "take-off": "Roll to fly. Land exactly on your VIP, and bring them to England.",
        "flight": f"Fly {steps}. Pick where to land.{elsewhere}",
        "scramble": "You may roll for the Baron. He flies up to double the roll, and attacks your rivals.",
        "hunt": f"The Baron can fly up to {steps}.{elsewhere}",
        "defence": f"Fight! Call odds or evens and roll. Get it wrong and you {stake}.",
        "counter": "You may roll again to drive the Baron away.",
        "drive": f"Drive the Baron up to {steps} away.{elsewhere}",
    }[sky.phase]
