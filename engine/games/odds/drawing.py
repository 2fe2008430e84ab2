"""The track in emoji or letters. One cell is one space: a lane each if that fits, or else one shared track."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.games.odds.state import View
from engine.games.odds.track import Track
from engine.messages import msg
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import EMOJI_COLUMNS, Block, Mono, Picture

SPACES_IN_A_ROW = 10
_TALLEST = 4  # stack of pieces
_MOST_LANES = 6

_Pieces = tuple[tuple[Seat, int], ...]  # each with its space


class TrackSymbols(NamedTuple):
    """What a style draws with."""

    start: str
    behind: str
    ahead: str
    finish: str
    star: str
    target: str
    crowd: str  # stands for racers who are not drawn one by one
    grass: str
    onward: str  # leads on to the row below
    lane: int  # the spaces that fit before the finish


_EMOJI = TrackSymbols("🚦", "🟩", "⬜", "🏁", "⭐", "🎯", "👥", "🟩", "↩️", EMOJI_COLUMNS - 1)
_TEXT = TrackSymbols("|", "=", ".", "#", "*", "o", "+", " ", "", 30)


def symbols_of(context: RenderContext) -> TrackSymbols:
    return _EMOJI if context.emoji else _TEXT


def has_lanes(view: View, context: RenderContext) -> bool:
    track = view.track
    fits = track.length <= symbols_of(context).lane and len(view.positions) <= _MOST_LANES
    return fits and track.variant == "classic" and not track.together


def draw_track(view: View, seats: Sequence[Seat], context: RenderContext) -> Block:
    """Draw the pieces of `seats`, and mark where anybody else is."""
    length = view.track.length
    # Those past the finish stand on it.
    pieces = tuple([(seat, min(view.positions[seat], length)) for seat in seats])
    others = frozenset([min(at, length) for seat, at in view.positions.items() if seat not in seats])
    return _track(view.track, pieces, others, has_lanes(view, context), context.nameless)


@lru_cache(maxsize=1024)  # most moves leave every piece where it was
def _track(
    track: Track, pieces: _Pieces, others: frozenset[int], in_lanes: bool, context: RenderContext
) -> Block:
    if in_lanes:
        rows = tuple(_lane(track.length, seat, position, context) for seat, position in pieces)
    else:
        rows = _shared_track(track, _pieces_by_space(track.length, pieces, others, context), context)
    if not context.emoji:
        return Mono(rows, role="map")
    alt = msg("A track of {length} spaces. The positions are listed below.", length=track.length)
    return Picture(rows, alt, role="map")


def _lane(length: int, seat: Seat, position: int, context: RenderContext) -> str:
    symbols = symbols_of(context)
    cells = [symbols.start, *[symbols.ahead] * (length - 1), symbols.finish]
    cells[1:position] = [symbols.behind] * (position - 1)
    cells[position] = context.piece(seat)
    return "".join(cells)


def _shared_track(track: Track, by_space: list[list[str]], context: RenderContext) -> tuple[str, ...]:
    """Draw whoever is waiting behind the start, and then ten spaces to a row, read like a page."""
    symbols = symbols_of(context)
    length = track.length
    width = min(SPACES_IN_A_ROW, length)
    waiting, *pieces = by_space
    stacks = [_cut_to(_TALLEST, on_space, symbols) for on_space in pieces]
    # A piece takes the place of a plain space, but stands on top of a special one, so as not to hide it.
    for space, special in _special_spaces(track, symbols).items():
        stacks[space - 1].insert(0, special)

    rows = [[*_cut_to(width - 1, waiting, symbols), symbols.start]]
    for tens in range(0, length, SPACES_IN_A_ROW):
        row = [stack or [symbols.ahead] for stack in stacks[tens : tens + SPACES_IN_A_ROW]]
        rows += _side_by_side(row, symbols.grass)
        if not context.emoji:
            rows[-1] += [symbols.grass] * (width - len(row)) + [f" {tens + 1}-{tens + len(row)}"]
        elif tens + SPACES_IN_A_ROW < length:
            rows[-1].append(symbols.onward)
    if not context.emoji:
        return tuple(" ".join(row).rstrip() for row in rows)
    widest = max(map(len, rows))
    return tuple("".join(row) + symbols.grass * (widest - len(row)) for row in rows)


def _special_spaces(track: Track, symbols: TrackSymbols) -> dict[int, str]:
    stars = dict.fromkeys(track.stars, symbols.star)
    targets = dict.fromkeys(track.targets, symbols.target)
    return stars | targets | {track.length: symbols.finish}


def _pieces_by_space(
    length: int, pieces: _Pieces, others: frozenset[int], context: RenderContext
) -> list[list[str]]:
    """List the pieces on each space, from the start."""
    by_space: list[list[str]] = [[] for _ in range(length + 1)]
    for seat, position in pieces:
        by_space[position].append(context.piece(seat))
    for position in others:
        by_space[position].append(symbols_of(context).crowd)
    return by_space


def _cut_to(most: int, pieces: list[str], symbols: TrackSymbols) -> list[str]:
    return pieces if len(pieces) <= most else [*pieces[: most - 1], symbols.crowd]


def _side_by_side(stacks: list[list[str]], blank: str) -> list[list[str]]:
    """Draw stacks as rows, the top one first."""
    return [
        [stack[height] if height < len(stack) else blank for stack in stacks]
        for height in reversed(range(max(map(len, stacks))))
    ]
