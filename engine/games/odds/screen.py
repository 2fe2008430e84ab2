"""The board and the hand: the track, who is where, and what is at stake."""

from functools import lru_cache

from engine.calls import PARITY_NAMES
from engine.games.odds.drawing import TrackSymbols, draw_track, symbols_of
from engine.games.odds.state import View
from engine.games.odds.track import STAR_JUMP, Track
from engine.messages import join, msg, sentences
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Text, lines
from engine.words import listed, ordinal

LEADERS = 8  # the racers of a crowd that are drawn

_CALL_AND_ROLL = msg("Call odds or evens and roll. A right call is a hit.")
_JUST_ROLL = msg("Roll: even is a hit.")


def draw(view: View, context: RenderContext) -> list[Block]:
    blocks = _own_turn(view, context)
    seats = _shown(view)
    if seats:
        blocks.append(draw_track(view, seats, context))
        blocks.append(lines(_position(view, seat, context) for seat in seats))
    blocks.append(Note(_goal(view.track, symbols_of(context))))
    if view.track.together and view.awaited:
        title = msg("Round {round}:", round=view.round)
        deciding = msg(
            "{deciding} of {total} still deciding.", deciding=len(view.awaited), total=len(view.positions)
        )
        blocks.append(Text(Bold(title + " "), deciding))
    advice = _advice(view, context)
    if advice:
        blocks.append(Text(advice))
    return blocks


def _shown(view: View) -> list[Seat]:
    """Give every seat or, in a crowd, the leaders and the viewer."""
    if not view.track.together:
        return list(view.positions)
    return [seat for place, seat in enumerate(view.ranking) if place < LEADERS or seat == view.seat]


def _position(view: View, seat: Seat, context: RenderContext) -> str:
    row = _position_in_emoji(view, seat, context) if context.emoji else _position_in_text(view, seat, context)
    if view.track.together:
        return join(" ", (_place(view, seat), row))
    return row


def _position_in_emoji(view: View, seat: Seat, context: RenderContext) -> str:
    position = view.positions[seat]
    flag = ""
    if position >= view.track.length:
        flag = " 🏁"
    elif seat == view.mover:
        flag = " 👈"
    return context.who(seat) + f": {position}{flag}"


def _position_in_text(view: View, seat: Seat, context: RenderContext) -> str:
    position = view.positions[seat]
    values = {"name": context.names[seat], "letter": context.piece(seat), "space": position}
    if position >= view.track.length:
        return msg("{name} ({letter}) is on {space}, over the line.", **values)
    return msg("{name} ({letter}) is on {space}, {left} to go.", left=view.track.length - position, **values)


def _place(view: View, seat: Seat) -> str:
    """Give "1st", "2nd" and so on. Those who are level share a place."""
    ahead = sum(position > view.positions[seat] for position in view.positions.values())
    return ordinal(ahead + 1)


@lru_cache(maxsize=64)  # it is the same on every board of a race
def _goal(track: Track, symbols: TrackSymbols) -> str:
    if track.variant == "targets":
        spaces = listed(map(str, (*track.targets, track.length)))
        return msg(
            "Land exactly on each target ({symbol}) in turn: {spaces}.", symbol=symbols.target, spaces=spaces
        )
    if track.together:
        goal = msg("The finish is {length}. Whoever ends a round furthest over it wins.", length=track.length)
    else:
        goal = msg("First to {length} wins.", length=track.length)
    if not track.stars:
        return goal
    stars = msg(
        "Move forward onto a star ({symbol}) to jump {jump} more.", symbol=symbols.star, jump=STAR_JUMP
    )
    return sentences(goal, stars)


def _own_turn(view: View, context: RenderContext) -> list[Block]:
    """Tell a player in a crowd how they stand, since the news moves on without them."""
    if not view.track.together or view.seat is None or view.seat not in view.positions:
        return []
    racer = view.racer
    standing = msg(
        "You are on {space}, {place} of {total}.",
        space=racer.position,
        place=_place(view, view.seat),
        total=len(view.positions),
    )
    if racer.last is None or racer.hits:
        return [Text(Bold(standing))]
    dice = listed(map(context.die, racer.last.dice))
    gain = racer.position - racer.last.began
    if gain > 0:
        last_turn = msg("Last turn you rolled {dice}, and went forward {steps}.", dice=dice, steps=gain)
    elif gain < 0:
        last_turn = msg("Last turn you rolled {dice}, and went back {steps}.", dice=dice, steps=-gain)
    else:
        last_turn = msg("Last turn you rolled {dice}, and stayed put.", dice=dice)
    return [Text(Bold(standing), " " + last_turn)]


def _advice(view: View, context: RenderContext) -> str:
    """Say what the mover can do, for a child who has read no rules."""
    racer = view.racer
    how_to_roll = _CALL_AND_ROLL if len(view.track.calls) > 1 else _JUST_ROLL
    if view.awaited and view.mover is None:
        return sentences(msg("Everybody plays at once."), how_to_roll)
    if racer.phase == "sending":
        return msg("Three hits! Pick a rival to send back.")
    if not racer.awaited:
        return ""
    if racer.hits:
        decision = sentences(_aim(view), _hits_so_far(view, context), _stop_or_roll(view))
        return join("\n", (decision, _stakes(view)))
    if racer.called:
        return sentences(_aim(view), msg("The call is {call}. Now roll.", call=PARITY_NAMES[racer.called]))
    return sentences(_aim(view), how_to_roll)


def _hits_so_far(view: View, context: RenderContext) -> str:
    hits = view.racer.hits
    working = " + ".join(map(context.die, hits))
    if len(hits) > 1:
        working += f" = {sum(hits)}"
    return msg("Hits so far: {dice}.", dice=working)


def _stop_or_roll(view: View) -> str:
    position = view.racer.position
    reached = view.track.move(position, sum(view.racer.hits))
    if reached >= view.track.length:
        return msg("Cross the line, or roll again?")
    if reached == position:
        return msg("Stay put, or roll again?")
    return msg("Move to {space}, or roll again?", space=reached)


def _stakes(view: View) -> str:
    hits = view.racer.hits
    if len(hits) == 1:
        return msg("A hit adds on. A miss goes back by the roll.")
    if view.track.together:
        return msg("A hit adds on and moves. A miss goes back three times the roll!")
    return msg(
        "A hit moves {steps} and sends a rival back. A miss goes back three times the roll!", steps=sum(hits)
    )


def _aim(view: View) -> str:
    """Say how far off the next special spaces are, if the track has any."""
    track = view.track
    position = view.racer.position
    if track.variant == "targets":
        return msg("The next target is {gap} away.", gap=track.goal(position) - position)
    gaps = [star - position for star in track.stars if star > position]
    if len(gaps) > 1:
        return msg("The next stars are {gap} and {next_gap} away.", gap=gaps[0], next_gap=gaps[1])
    if gaps:
        return msg("The next star is {gap} away.", gap=gaps[0])
    return ""
