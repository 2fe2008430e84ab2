"""The board and the hand: the track, who is where, and what is at stake."""

from engine.games.odds.drawing import draw_track, marks_of
from engine.games.odds.state import View
from engine.games.odds.track import STAR_JUMP
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Text, lines
from engine.words import listed, ordinal

LEADERS = 8


def draw(view: View, context: RenderContext) -> list[Block]:
    seats = _shown(view)
    blocks: list[Block] = [*_own_turn(view, context)]
    if seats:
        blocks += [draw_track(view, seats, context), lines(_position(view, seat, context) for seat in seats)]
    blocks.append(Note(_goal(view, context)))
    if view.track.together and view.awaited:
        deciding = f"{len(view.awaited)} of {len(view.positions)} still deciding."
        blocks.append(Text(Bold(f"Round {view.round}: "), deciding))
    if advice := _advice(view, context):
        blocks.append(Text(advice))
    return blocks


def _shown(view: View) -> list[Seat]:
    """Give every seat or, in a crowd, the leaders and the viewer."""
    if not view.track.together:
        return list(view.positions)
    return [seat for place, seat in enumerate(view.ranking) if place < LEADERS or seat == view.seat]


def _position(view: View, seat: Seat, context: RenderContext) -> str:
    position, length = view.positions[seat], view.track.length
    place = f"{_place(view, seat)} " if view.track.together else ""
    if context.emoji:
        flag = " 🏁" if position >= length else " 👈" if seat == view.mover else ""
        return f"{place}{context.who(seat)}: {position}{flag}"
    ahead = f"{length - position} to go" if position < length else "over the line"
    return f"{place}{context.names[seat]} ({context.piece(seat)}) is on {position}, {ahead}."


def _place(view: View, seat: Seat) -> str:
    return ordinal(1 + sum(position > view.positions[seat] for position in view.positions.values()))


def _goal(view: View, context: RenderContext) -> str:
    track, marks = view.track, marks_of(context)
    if track.variant == "targets":
        spaces = listed(map(str, (*track.targets, track.length)))
        return f"Land exactly on each target ({marks.target}) in turn: {spaces}."
    goal = f"First to {track.length} wins."
    if track.together:
        goal = f"The finish is {track.length}. Whoever ends a round furthest over it wins."
    if track.stars:
        goal += f" Move forward onto a star ({marks.star}) to jump {STAR_JUMP} more."
    return goal


def _own_turn(view: View, context: RenderContext) -> list[Block]:
    """Tell a player in a crowd how they stand, since the news moves on without them."""
    if not view.track.together or view.seat is None or view.seat not in view.positions:
        return []
    racer = view.racer
    standing = Bold(f"You are on {racer.position}, {_place(view, view.seat)} of {len(view.positions)}.")
    if racer.last is None or racer.hits:
        return [Text(standing)]
    gain = racer.position - racer.last.began
    went = f"went {'forward' if gain > 0 else 'back'} {abs(gain)}" if gain else "stayed put"
    return [Text(standing, f" Last turn you rolled {listed(map(context.die, racer.last.dice))}, and {went}.")]


def _advice(view: View, context: RenderContext) -> str:
    track, racer = view.track, view.racer
    calling = len(track.calls) > 1
    opening = "Call odds or evens and roll. A right call is a hit." if calling else "Roll: even is a hit."
    if view.awaited and view.mover is None:
        return f"Everybody plays at once. {opening}"
    if racer.phase == "sending":
        return "Three hits! Pick a rival to send back."
    if not racer.awaited:
        return ""
    aim = _aim(view)
    if not racer.hits:
        return aim + (f"The call is {racer.called}. Now roll." if racer.called else opening)
    pot = sum(racer.hits)
    reached = track.move(racer.position, pot)
    held = " + ".join(map(context.die, racer.hits)) + (f" = {pot}" if len(racer.hits) > 1 else "")
    stop = "Stay put" if reached == racer.position else f"Move to {reached}"
    if reached >= track.length:
        stop = "Cross the line"
    return f"{aim}Hits so far: {held}. {stop}, or roll again?\n{_stakes(view)}"


def _stakes(view: View) -> str:
    if len(view.racer.hits) == 1:
        return "A hit adds on. A miss goes back by the roll."
    prize = (
        "adds on and moves" if view.track.together else f"moves {sum(view.racer.hits)} and sends a rival back"
    )
    return f"A hit {prize}. A miss goes back three times the roll!"


def _aim(view: View) -> str:
    track, position = view.track, view.racer.position
    if track.variant == "targets":
        return f"The next target is {track.goal(position) - position} away. "
    gaps = [str(star - position) for star in track.stars if star > position][:2]
    return f"The next {'stars are' if len(gaps) > 1 else 'star is'} {listed(gaps)} away. " if gaps else ""
