"""The coach: each choice's chance of winning, and the six ways that the next roll can fall."""

from engine.calls import Parity
from engine.games.odds import chances
from engine.games.odds.choices import choices
from engine.games.odds.lookahead import Lookahead
from engine.games.odds.state import Racer, View
from engine.games.odds.track import FACES, Track
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Mono, Note, Text, lines
from engine.table.choosing import label


def coach(view: View, context: RenderContext) -> list[Block]:
    seat = view.seat
    if not view.awaited or seat is None or seat not in view.positions:
        return [Text("The coach helps players during a race. Press Debrief after one to see how it went.")]
    blocks = _choosing(view, seat, context) if seat in view.awaited else _waiting(view, seat)
    if chances.is_exact(view):
        return [*blocks, Note("These chances are exact, if both of you make the best choices from here on.")]
    why = "When everybody rolls together" if view.track.together else "With more than two players"
    return [*blocks, Note(f"{why}, each chance is an estimate.")]


def _choosing(view: View, seat: Seat, context: RenderContext) -> list[Block]:
    found = chances.choice_chances(view, seat)
    best = chances.best_key(found)
    rows = (
        f"{label(choice, context)}: {found[choice.key]:.1%}{' (best)' if choice.key == best else ''}"
        for choice in choices(view)
        if choice.key in found
    )
    blocks: list[Block] = [Text(Bold("Your chance of winning")), lines(rows)]
    if view.racer.phase == "sending":
        return blocks
    ahead = chances.look_ahead(view, seat)
    call = view.racer.called or chances.best_call(view, ahead)
    return [
        *blocks,
        Text(Bold(f"If you call {call} and roll" if len(view.track.calls) > 1 else "If you roll")),
        _six_outcomes(view.track, view.racer, call, ahead),
        Text(
            "Each number is as likely as any other, so add up the six and divide by 6 for the average. "
            "Spaces is how far you would move if you stopped after this roll."
        ),
    ]


def _six_outcomes(track: Track, racer: Racer, call: Parity, ahead: Lookahead) -> Mono:
    hits, pot = len(racer.hits), sum(racer.hits)
    rows, total = [f"{'Die':<4}{'Result':<10}{'Spaces':>7}{'Win':>8}"], 0
    for die in FACES:
        kind, steps = track.roll(hits, pot, call, die)
        spaces = track.move(racer.position, steps) - racer.position
        total += spaces
        signed = f"{spaces:+}" if spaces else "0"
        rows.append(f"{die:<4}{kind:<10}{signed:>7}{ahead.after(hits, pot, call, die):>8.1%}")
    return Mono((*rows, f"{'Average':<14}{total / len(FACES):>+7.1f}{ahead.roll(hits, pot, call):>8.1%}"))


def _waiting(view: View, seat: Seat) -> list[Block]:
    position, mover = view.positions[seat], view.mover
    if chances.is_exact(view) and mover is not None:
        chance = 1 - max(chances.choice_chances(view, mover).values())
    else:
        chance = chances.chance(view, seat, position)
    return [
        Text(Bold(f"Your chance of winning: {chance:.1%}")),
        Text(f"You are on {position}. Ask again on your turn, to compare your choices."),
    ]
