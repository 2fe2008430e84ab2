"""The board and the hand: the track, who is where, and what is at stake."""

from functools import cache, lru_cache

from engine.games.odds.choices import space
from engine.games.odds.drawing import SPACES_IN_A_ROW, draw_track, has_lanes, symbols_of
from engine.games.odds.state import ShownDice, View
from engine.games.odds.track import STAR_JUMP, Track
from engine.messages import join, layout, msg, sentences
from engine.moves import Seat
from engine.parity import PARITY_NAMES, Parity
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Text, plain
from engine.words import listed, ordinal

LEADERS = 8  # the racers of a crowd that are drawn

_CALL_AND_ROLL = msg("Guess odds or evens and roll. A right guess is a hit, and lets you move that far.")
_JUST_ROLL = msg("Roll. A 2, 4 or 6 is a hit, and lets you move that far.")


def draw(view: View, context: RenderContext) -> list[Block]:
    blocks = _own_turn(view, context)
    seats = listed_seats(view)
    if seats:
        blocks += _race(view, seats, context)
    blocks.append(Note(_goal(view.track, context.nameless)))
    if view.track.together and view.awaited:
        title = msg("Round {round}:", round=view.round)
        deciding = msg(
            "{deciding} of {total} still deciding.", deciding=len(view.awaited), total=len(view.positions)
        )
        blocks.append(Text(Bold(title + " "), deciding))
    advice = _advice(view)
    if advice:
        blocks.append(Text(advice, role="task"))
    return blocks


def _race(view: View, seats: list[Seat], context: RenderContext) -> list[Block]:
    """Draw all that the picture shows."""
    style = context.nameless
    track = draw_track(view, seats, context)
    is_shared = not has_lanes(view, context)
    has_rows = is_shared and view.track.length > SPACES_IN_A_ROW
    has_crowd = is_shared and symbols_of(context).crowd in plain(track)
    blocks = [
        track,
        Note(_key(style, has_rows=has_rows, has_crowd=has_crowd), role="map"),
        Text(context.with_names(join("\n", _positions(view, seats, style))), role="map"),
    ]
    if view.dice:
        blocks.append(Text(context.with_names(_dice(view.dice, style)), role="map"))
    return blocks


@cache
def _key(context: RenderContext, *, has_rows: bool, has_crowd: bool) -> str:
    symbols = symbols_of(context)
    ends = msg("{start} is the start and {finish} the finish.", start=symbols.start, finish=symbols.finish)
    rows = msg("Each row is 10 spaces, left to right.") if has_rows else ""
    others = msg("{crowd} is other players.", crowd=symbols.crowd) if has_crowd else ""
    return sentences(ends, rows, others)


@lru_cache(maxsize=1024)
def _dice(dice: ShownDice, context: RenderContext) -> str:
    faces = [msg("{die} (a hit)", die=context.die(face)) for face in dice.faces]
    if dice.missed:
        faces[-1] = msg("{die} (a miss)", die=context.die(dice.faces[-1]))
    words = msg("{name}'s dice: {dice}.", name=context.names[dice.seat], dice=join(", ", faces))
    return context.icon("🎲", words)


def listed_seats(view: View) -> list[Seat]:
    """Give every seat or, in a crowd, the leaders and the viewer."""
    if not view.track.together:
        return list(view.positions)
    return [seat for place, seat in enumerate(view.ranking) if place < LEADERS or seat == view.seat]


def _positions(view: View, seats: list[Seat], context: RenderContext) -> list[str]:
    length = view.track.length
    positions = [view.positions[seat] for seat in seats]
    furthest = max(positions)
    rows = []
    for seat, position in zip(seats, positions, strict=True):
        if view.track.together:
            row = join(" ", (ordinal(view.place_of(seat)), _position(seat, position, length, context)))
        elif view.awaited and position and position == furthest:
            row = _in_the_lead(seat, position, length, positions.count(furthest) == 1, context)
        else:
            row = _position(seat, position, length, context)
        rows.append(row)
    return rows


@lru_cache(maxsize=1024)
def _position(seat: Seat, position: int, length: int, context: RenderContext) -> str:
    left = length - position
    who = context.who(seat) if context.emoji else layout("{} ({})", context.names[seat], context.piece(seat))
    if left <= 0:
        return msg("{who} is on {space}, over the line.", who=who, space=position)
    return msg("{who} is on {space}, {left} to go.", who=who, space=space(position), left=left)


@lru_cache(maxsize=512)
def _in_the_lead(seat: Seat, position: int, length: int, is_alone: bool, context: RenderContext) -> str:
    lead = msg("Ahead!") if is_alone else msg("Sharing the lead.")
    return sentences(_position(seat, position, length, context), context.icon("👑", lead))


@lru_cache(maxsize=64)  # it is the same on every board of a race
def _goal(track: Track, context: RenderContext) -> str:
    symbols = symbols_of(context)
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
        place=ordinal(view.place_of(view.seat)),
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


def _advice(view: View) -> str:
    """Say what the mover can do, for a child who has read no rules."""
    racer = view.racer
    if view.awaited and view.mover is None:
        return sentences(msg("Everybody plays at once."), _how_to_roll(view.track))
    if racer.phase == "sending":
        return msg("Three hits! Pick a rival to send back.")
    if not racer.awaited:
        return ""
    if racer.hits:
        return _after_a_hit(view.track, racer.position, len(racer.hits), sum(racer.hits))
    return _before_a_hit(view.track, racer.position, racer.called)


def _how_to_roll(track: Track) -> str:
    return _CALL_AND_ROLL if len(track.calls) > 1 else _JUST_ROLL


@lru_cache(maxsize=512)
def _before_a_hit(track: Track, position: int, called: Parity | None) -> str:
    roll = msg("The call is {call}. Now roll.", call=PARITY_NAMES[called]) if called else _how_to_roll(track)
    return sentences(_aim(track, position), roll)


@lru_cache(maxsize=1024)
def _after_a_hit(track: Track, position: int, hits: int, pot: int) -> str:
    decision = sentences(_aim(track, position), _stop_or_roll(track, position, pot))
    return join("\n", (decision, _stakes(track, hits, pot)))


def _stop_or_roll(track: Track, position: int, pot: int) -> str:
    reached = track.move(position, pot)
    if reached >= track.length:
        return msg("Cross the line, or risk another roll?")
    if reached == position:
        return msg("Stay put, or risk another roll?")
    return msg("Move to {space}, or risk another roll?", space=reached)


def _stakes(track: Track, hits: int, pot: int) -> str:
    """Say what the next roll would do."""
    is_called = len(track.calls) > 1
    hit = msg("A right guess") if is_called else msg("An even roll")
    miss = msg("A wrong guess") if is_called else msg("An odd roll")
    if hits == 1:
        # Translators: {hit} is "A right guess" or "An even roll", and {miss} its opposite. Likewise below.
        return msg(
            "{hit} adds to your move. {miss} loses it, and you go back by the new roll.", hit=hit, miss=miss
        )
    if track.together:
        return msg(
            "{hit} moves you by all three dice. {miss} sends you back three times the roll!",
            hit=hit,
            miss=miss,
        )
    return msg(
        "{hit} moves you {steps} and sends a rival back to the start. {miss} sends you back three times the roll!",
        hit=hit,
        miss=miss,
        steps=pot,
    )


def _aim(track: Track, position: int) -> str:
    """Say how far off the next special spaces are, if the track has any."""
    if track.variant == "targets":
        return msg("The next target is {gap} away.", gap=track.goal(position) - position)
    gaps = [star - position for star in track.stars if star > position]
    if len(gaps) > 1:
        return msg("The next stars are {gap} and {next_gap} away.", gap=gaps[0], next_gap=gaps[1])
    if gaps:
        return msg("The next star is {gap} away.", gap=gaps[0])
    return ""
