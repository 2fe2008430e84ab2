"""The track as a picture: a lane for each racer, or every space where some spaces are special."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.games.odds.state import View
from engine.messages import msg
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import EMOJI_COLUMNS, Block, Mono, Picture

_ROW = 10  # spaces
_TALLEST = 4  # stack of pieces


class TrackSymbols(NamedTuple):
    """What a style draws with."""

    start: str
    behind: str
    ahead: str
    finish: str
    star: str
    target: str
    crowd: str  # tops a stack that has no room for all its pieces
    grass: str
    onward: str  # leads in from the row above
    lane: int  # the spaces that fit before the finish


_EMOJI = TrackSymbols("🚦", "🟩", "⬜", "🏁", "⭐", "🎯", "👥", "🟩", "➡️", EMOJI_COLUMNS - 1)
_TEXT = TrackSymbols("|", "=", ".", "|", "*", "o", "+", " ", ">", 30)


def symbols_of(context: RenderContext) -> TrackSymbols:
    return _EMOJI if context.emoji else _TEXT


def draw_track(view: View, seats: Sequence[Seat], context: RenderContext) -> Block:
    if view.track.variant == "classic":
        rows = tuple(_lane(view, seat, context) for seat in seats)
    else:
        rows = _spaces(view, seats, context)
    if not context.emoji:
        return Mono(rows)
    alt = msg("A track of {length} spaces. The positions are listed below.", length=view.track.length)
    is_map = view.track.variant != "classic" and len(rows) >= 5  # lanes and short tracks need no ground
    return Picture(rows, alt, ground="green" if is_map else None)


def _lane(view: View, seat: Seat, context: RenderContext) -> str:
    symbols = symbols_of(context)
    length = view.track.length
    width = min(symbols.lane, length)
    position = view.positions[seat]
    if position >= length:
        return symbols.behind * width + context.piece(seat)
    # A lane may be shorter than the track, but a piece that has left the start never seems to be on it.
    run = max(position * width // length, min(position, 1))
    return symbols.behind * run + context.piece(seat) + symbols.ahead * (width - run - 1) + symbols.finish


def _spaces(view: View, seats: Sequence[Seat], context: RenderContext) -> tuple[str, ...]:
    """Draw ten spaces to a row, with the pieces standing on top so that they hide nothing."""
    track = view.track
    symbols = symbols_of(context)
    ground = {track.length: symbols.finish}
    ground |= dict.fromkeys(track.stars, symbols.star)
    ground |= dict.fromkeys(track.targets, symbols.target)
    stacks = _stacks(view, seats, context)
    rows: list[list[str]] = []
    for tens in range(0, track.length, _ROW):
        spaces = range(tens + 1, min(tens + _ROW, track.length) + 1)
        # The first column is the start, or on later rows the way in from the row above, where nobody stands.
        first_stack = [] if tens else stacks[0]
        first_ground = symbols.onward if tens else symbols.start
        rows += _rows_of_pieces([first_stack, *(stacks[space] for space in spaces)], symbols.grass)
        rows.append([first_ground, *(ground.get(space, symbols.ahead) for space in spaces)])
        if not context.emoji:
            rows[-1].append(f" {spaces[0]}-{spaces[-1]}")
    if not context.emoji:
        return tuple(" ".join(row).rstrip() for row in rows)
    width = min(_ROW, track.length) + 1
    return tuple("".join(row) + symbols.grass * (width - len(row)) for row in rows)


def _rows_of_pieces(stacks: list[list[str]], blank: str) -> list[list[str]]:
    """Draw stacks side by side, top row first. There is always a row, so that the picture keeps its shape."""
    tallest = max(1, *map(len, stacks))
    return [
        [stack[height] if height < len(stack) else blank for stack in stacks]
        for height in reversed(range(tallest))
    ]


def _stacks(view: View, seats: Sequence[Seat], context: RenderContext) -> list[list[str]]:
    """List the pieces on each space. Those past the finish stand on it."""
    stacks: list[list[str]] = [[] for _ in range(view.track.length + 1)]
    for seat in seats:
        stack = stacks[min(view.positions[seat], view.track.length)]
        stack.append(context.piece(seat))
        if len(stack) > _TALLEST:
            stack[_TALLEST - 1 :] = [symbols_of(context).crowd]
    return stacks
