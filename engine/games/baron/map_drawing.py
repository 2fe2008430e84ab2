"""The map of Europe with everything on it, in emoji and in plain letters."""

import re

from engine.games.baron.choices import choices
from engine.games.baron.europe import DRAWINGS, ENGLAND, PLACES
from engine.games.baron.marks import BARON_LETTER, HOME, emoji_marks, text_marks
from engine.games.baron.names import PLACE_NAMES
from engine.games.baron.state import Sky
from engine.messages import layout, msg
from engine.render_context import RenderContext
from engine.screen import Block, Mono, Note, Picture, RoadTile

TOWN = "⚪"
TILES = {"~": "🟦", "#": "🟩", "+": "🟨", "-": "↔️", "|": "↕️"}
ROADS = (RoadTile("🟨", "green"), RoadTile("↔️", "blue", "across"), RoadTile("↕️", "blue", "down"))

_ALT_TEXT = msg("A map of Europe. The lines below say where everybody is.")
_EMOJI_LEGEND = msg("{home} is England. One step takes you along a path to the next place.", home=HOME)
_TEXT_LEGEND = msg(
    "[{plane}] is {plane}'s plane, *{vip}* is {plane}'s VIP, and [{baron}] is the Baron. Each line is one step.",
    plane="A",
    vip="a",
    baron=BARON_LETTER,
)

_PLACE_LABEL = re.compile(r"[A-Z][a-z]{2}")
_PLACE_OF_LABEL = {place[:3]: place for place in PLACES}
# Each row of the text drawing as a template, with the places that fill it. A label is cut or padded to three
# columns, so that the paths line up in any language.
_TEXT_ROWS = [
    (_PLACE_LABEL.sub("{:<3.3}", row), [_PLACE_OF_LABEL[label] for label in _PLACE_LABEL.findall(row)])
    for row in DRAWINGS["text"].splitlines()
]
_PARKING_SPOTS = "1234"  # by seat
# The emoji drawing as a template. It has an "o" for each place, in the order of PLACES.
_EMOJI_TEMPLATE = DRAWINGS["emoji"].translate(str.maketrans(TILES)).replace("o", "{}")


def draw_map(sky: Sky, context: RenderContext) -> list[Block]:
    if context.emoji:
        picture = Picture(_emoji_map(sky, context), _ALT_TEXT, ground="green", roads=ROADS)
        return [picture, Note(_EMOJI_LEGEND, role="legend")]
    return [Mono(_text_map(sky, context)), Note(_TEXT_LEGEND)]


def _emoji_map(sky: Sky, context: RenderContext) -> tuple[str, ...]:
    marks = emoji_marks(sky)
    button_emoji = {choice.key: choice.emoji for choice in choices(sky)}
    places = (marks.get(place) or button_emoji.get(place.lower()) or TOWN for place in PLACES)
    template = _EMOJI_TEMPLATE
    for spot, tile in _parked(sky, context, land=TILES["#"]).items():
        template = template.replace(spot, tile)
    return tuple(template.format(*places).splitlines())


def _text_map(sky: Sky, context: RenderContext) -> tuple[str, ...]:
    labels = {**PLACE_NAMES, **text_marks(sky)}
    parked = "".join(_parked(sky, context, land=":").values())
    return tuple(
        layout(template.replace(_PARKING_SPOTS, parked), *(labels[place] for place in places))
        for template, places in _TEXT_ROWS
    )


def _parked(sky: Sky, context: RenderContext, land: str) -> dict[str, str]:
    """Fill the drawings' parking spots, which let England show every plane that is there."""
    home = {seat for seat, pilot in enumerate(sky.pilots) if pilot.place == ENGLAND}
    return {spot: context.piece(seat) if seat in home else land for seat, spot in enumerate(_PARKING_SPOTS)}
