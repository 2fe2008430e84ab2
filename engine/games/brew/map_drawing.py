"""The map, in pictures and in plain letters."""

from engine.games.brew.heroes import destinations, roads_open
from engine.games.brew.phrases import DRAGONFLY_EMOJI, STILL_EMOJI
from engine.games.brew.state import State
from engine.games.brew.valley import GROWS, HEXES, PLACES, SPOTS, STILL, WIDEST, Place, neighbours
from engine.games.brew.world import WORLD
from engine.messages import layout, msg, msg_as
from engine.render_context import RenderContext
from engine.screen import Block, Hex, Mono, Note, Picture

BEYOND = "⬛"
ROAD = "🟫"
CROWD = "👥"
GROUNDS = {"pond": "🟦", "meadow": "🟨", "still": "⬜"}
GRASS = "🟩"

_ALT_TEXT = msg("A map of the valley, with the Still in the middle")
_TEXT_LEGEND = msg("! is a trouble, = a road and ^ a dragonfly.")
# Translators: the Still, in at most four letters.
_STILL_SIGN = msg_as("map", "STIL")

# In text a hex is six columns wide and two rows high. Its sign is cut or padded to fit, in any language.
_HEX_TOP = "/{:<4.4}\\"
_HEX_BOTTOM = "\\{:_<4}/"
_HALF_HEX = 3


def draw_map(state: State, context: RenderContext) -> list[Block]:
    if not context.emoji:
        return [Mono(_letters(state, context)), Note(_TEXT_LEGEND)]
    moves = destinations(state) if state.turn.phase == "move" else ()
    hexes = tuple(_hex(state, place, context, can_go=place in moves) for place in PLACES)
    return [Picture(_bricks(hexes), _ALT_TEXT, hexes, ground="black")]


def _visitors(state: State, place: Place, context: RenderContext) -> list[str]:
    """List the pieces on a hex, that of the player whose turn it is first."""
    seats = [seat for seat, hero in enumerate(state.heroes) if hero.at == place]
    return [context.piece(seat) for seat in sorted(seats, key=lambda seat: seat != state.turn.seat)]


def _hex(state: State, place: Place, context: RenderContext, can_go: bool) -> Hex:
    troubles = [WORLD.troubles[trouble.kind].emoji for trouble in state.troubles if trouble.at == place]
    visitors = _visitors(state, place, context)
    paved = HEXES[place].road and roads_open(state)
    return Hex(
        SPOTS[place],
        GROUNDS.get(HEXES[place].terrain, GRASS),
        STILL_EMOJI if place == STILL else WORLD.ingredients[GROWS[place]].emoji,
        badge=DRAGONFLY_EMOJI if HEXES[place].dragonfly else "",
        pieces=(*visitors[:1], *troubles, *visitors[1:]),
        roads=tuple(SPOTS[other] for other in neighbours(place) if paved and HEXES[other].road),
        move=f"go-{place}" if can_go else "",
    )


def _bricks(hexes: tuple[Hex, ...]) -> tuple[str, ...]:
    """Lay the hexes as bricks of four squares, which touch just as hexes do. The sign is at the top left."""
    grid = [[BEYOND] * 2 * WIDEST for _ in range(2 * len(WORLD.map))]
    for hex_ in hexes:
        across, down = hex_.spot
        ground = ROAD if hex_.roads else GRASS  # more colours than two would hide the pictures
        pieces = hex_.pieces if len(hex_.pieces) <= 3 else (*hex_.pieces[:2], CROWD)
        # Pieces cover the bottom two squares first, so that only a third hides the badge.
        squares = [ground, ground, hex_.badge or ground]
        squares[: len(pieces)] = pieces
        left, right, corner = squares
        grid[2 * down][across : across + 2] = hex_.sign, corner
        grid[2 * down + 1][across : across + 2] = left, right
    return tuple("".join(row) for row in grid)


def _letters(state: State, context: RenderContext) -> tuple[str, ...]:
    rows = []
    for down in range(len(WORLD.map)):
        places = [place for place in PLACES if SPOTS[place][1] == down]
        across, _ = SPOTS[places[0]]
        indent = " " * _HALF_HEX * across
        signs = [_text_sign(state, place) for place in places]
        pieces = [_text_pieces(state, place, context) for place in places]
        rows.append(layout(indent + _HEX_TOP * len(places), *signs))
        rows.append(layout(indent + _HEX_BOTTOM * len(places), *pieces))
    return tuple(rows)


def _text_sign(state: State, place: Place) -> str:
    if place == STILL:
        return _STILL_SIGN
    if HEXES[place].dragonfly:
        way = "^"
    elif HEXES[place].road and roads_open(state):
        way = "="
    else:
        way = " "
    return layout("{:<3.3}{}", WORLD.ingredients[GROWS[place]].name, way)


def _text_pieces(state: State, place: Place, context: RenderContext) -> str:
    pieces = "".join(_visitors(state, place, context))
    if any(trouble.at == place for trouble in state.troubles):
        pieces = "!" + pieces
    return pieces if len(pieces) <= 4 else pieces[:3] + "+"
