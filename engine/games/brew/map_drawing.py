"""The map, in pictures and in plain letters."""

from engine.games.brew.heroes import destinations, roads_open
from engine.games.brew.phrases import DRAGONFLY_EMOJI, STILL_EMOJI
from engine.games.brew.state import State
from engine.games.brew.valley import GROWS, HEXES, PLACES, SPOTS, STILL, WIDEST, Place, neighbours
from engine.games.brew.world import WORLD
from engine.render_context import RenderContext
from engine.screen import Block, Hex, Mono, Note, Picture

BEYOND = "⬛"
ROAD = "🟫"
CROWD = "👥"
GROUNDS = {"pond": "🟦", "meadow": "🟨", "still": "⬜"}
GRASS = "🟩"


def draw_map(state: State, context: RenderContext) -> list[Block]:
    if context.emoji:
        hexes = tuple(_hex(state, place, context) for place in PLACES)
        return [
            Picture(
                _bricks(hexes), "A map of the valley, with the Still in the middle", hexes, ground="black"
            )
        ]
    return [Mono(_letters(state, context)), Note("! is a trouble, = a road and ^ a dragonfly.")]


def _visitors(state: State, place: Place, context: RenderContext) -> list[str]:
    """List the pieces on a hex, that of the player whose turn it is first."""
    seats = [seat for seat, hero in enumerate(state.heroes) if hero.at == place]
    return [context.piece(seat) for seat in sorted(seats, key=lambda seat: seat != state.turn.seat)]


def _hex(state: State, place: Place, context: RenderContext) -> Hex:
    troubles = [WORLD.troubles[trouble.kind].emoji for trouble in state.troubles if trouble.at == place]
    visitors = _visitors(state, place, context)
    paved = HEXES[place].road and roads_open(state)
    return Hex(
        SPOTS[place],
        GROUNDS.get(HEXES[place].terrain, GRASS),
        STILL_EMOJI if place == STILL else WORLD.ingredients[GROWS[place]].emoji,
        badge=DRAGONFLY_EMOJI * HEXES[place].dragonfly,
        pieces=(*visitors[:1], *troubles, *visitors[1:]),
        roads=tuple(SPOTS[other] for other in neighbours(place) if paved and HEXES[other].road),
        move=f"go-{place}" * (state.turn.phase == "move" and place in destinations(state)),
    )


def _bricks(hexes: tuple[Hex, ...]) -> tuple[str, ...]:
    """Lay the hexes as bricks of four squares, which touch just as hexes do. The sign is at the top left."""
    grid = [[BEYOND] * 2 * WIDEST for _ in range(2 * len(WORLD.map))]
    for hex_ in hexes:
        across, down = hex_.spot
        ground = ROAD if hex_.roads else GRASS  # more colours than two would hide the pictures
        pieces = hex_.pieces if len(hex_.pieces) <= 3 else (*hex_.pieces[:2], CROWD)
        left, right, corner = (*pieces, *(ground, ground, hex_.badge or ground)[len(pieces) :])
        grid[2 * down][across : across + 2] = hex_.sign, corner
        grid[2 * down + 1][across : across + 2] = left, right
    return tuple("".join(row) for row in grid)


def _letters(state: State, context: RenderContext) -> tuple[str, ...]:
    rows = [""] * (2 * len(WORLD.map))
    for place, (across, down) in enumerate(SPOTS):
        way = "^" if HEXES[place].dragonfly else "=" if HEXES[place].road and roads_open(state) else " "
        sign = "STIL" if place == STILL else GROWS[place][:3] + way
        pieces = "!" * any(t.at == place for t in state.troubles) + "".join(_visitors(state, place, context))
        if len(pieces) > 4:
            pieces = pieces[:3] + "+"
        for row, words in enumerate((f"/{sign}\\", f"\\{pieces:_<4}/"), 2 * down):
            rows[row] = rows[row].ljust(3 * across) + words
    return tuple(rows)
