"""The track as a picture: a lane for each racer, or every space where some spaces are special."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.games.odds.state import View
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import EMOJI_COLUMNS, Block, Mono, Picture

_ROW = 10
_TALLEST = 4  # stack of pieces


class Marks(NamedTuple):
    """What a style draws with."""

    start: str
    behind: str
    ahead: str
    finish: str
    star: str
    target: str
    crowd: str
    grass: str
    onward: str
    lane: int  # the spaces that fit before the finish


_EMOJI = Marks("🚦", "🟩", "⬜", "🏁", "⭐", "🎯", "👥", "🟩", "➡️", EMOJI_COLUMNS - 1)
_TEXT = Marks("|", "=", ".", "|", "*", "o", "+", " ", ">", 30)


def marks_of(context: RenderContext) -> Marks:
    return _EMOJI if context.emoji else _TEXT


def draw_track(view: View, seats: Sequence[Seat], context: RenderContext) -> Block:
    rows = _lanes(view, seats, context) if view.track.variant == "classic" else _spaces(view, seats, context)
    if not context.emoji:
        return Mono(tuple(rows))
    is_map = view.track.variant != "classic" and len(rows) >= 5  # lanes and short tracks need no ground
    return Picture(
        tuple(rows),
        f"A track of {view.track.length} spaces. The positions are listed below.",
        ground="green" if is_map else None,
    )


def _lanes(view: View, seats: Sequence[Seat], context: RenderContext) -> list[str]:
    marks, length = marks_of(context), view.track.length
    width, rows = min(marks.lane, length), []
    for seat in seats:
        position, piece = view.positions[seat], context.piece(seat)
        if position >= length:
            rows.append(marks.behind * width + piece)
            continue
        # A lane may be shorter than the track, but a piece that has left the start never seems to be on it.
        run = max(position * width // length, min(position, 1))
        rows.append(marks.behind * run + piece + marks.ahead * (width - run - 1) + marks.finish)
    return rows


def _spaces(view: View, seats: Sequence[Seat], context: RenderContext) -> list[str]:
    """Draw ten spaces to a row, with the pieces standing on top so that they hide nothing."""
    track, marks = view.track, marks_of(context)
    ground = {0: marks.start, track.length: marks.finish}
    ground |= dict.fromkeys(track.stars, marks.star) | dict.fromkeys(track.targets, marks.target)
    stacks = _stacks(view, seats, context)
    rows: list[list[str]] = []
    for tens in range(0, track.length, _ROW):
        # The first column is the start, or on later rows the way in from the row above.
        spaces = [None if tens else 0, *range(tens + 1, min(tens + _ROW, track.length) + 1)]
        piles = [[] if space is None else stacks[space] for space in spaces]
        heights = reversed(range(max(1, *map(len, piles))))
        rows += (
            [pile[height] if height < len(pile) else marks.grass for pile in piles] for height in heights
        )
        rows.append([marks.onward if space is None else ground.get(space, marks.ahead) for space in spaces])
        if not context.emoji:
            rows[-1].append(f" {tens + 1}-{spaces[-1]}")
    if context.emoji:
        return ["".join(row) + marks.grass * (min(_ROW, track.length) + 1 - len(row)) for row in rows]
    return [" ".join(row).rstrip() for row in rows]


def _stacks(view: View, seats: Sequence[Seat], context: RenderContext) -> list[list[str]]:
    stacks: list[list[str]] = [[] for _ in range(view.track.length + 1)]
    for seat in seats:
        stack = stacks[min(view.positions[seat], view.track.length)]
        stack.append(context.piece(seat))
        if len(stack) > _TALLEST:
            stack[_TALLEST - 1 :] = [marks_of(context).crowd]
    return stacks
