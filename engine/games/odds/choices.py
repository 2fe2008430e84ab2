"""The moves on offer, and what their keys mean."""

from engine.calls import Parity, call_choices
from engine.games.odds.state import View
from engine.games.odds.track import STAR_JUMP, Track
from engine.moves import Choice, Seat

FORWARD = "forward"
_SEND = "send-"


def send_key(rival: Seat) -> str:
    return f"{_SEND}{rival + 1}"


def sent_rival(key: str) -> Seat:
    return int(key.removeprefix(_SEND)) - 1


def roll_key(track: Track, call: Parity, called: Parity | None = None) -> str:
    """Give the key that rolls for `call`, for a player who has nominated `called`."""
    return "roll" if len(track.calls) == 1 or call == called else f"roll-{call}"


def space(position: int) -> str:
    return str(position or "the start")


def choices(view: View) -> list[Choice]:
    """List the mover's moves, the safe one first."""
    if view.racer.phase == "sending":
        return [_send(view, rival) for rival in view.rivals]
    return [_forward(view), *_rolls(view)] if view.racer.hits else _rolls(view)


def safe_key(view: View) -> str:
    racer = view.racer
    if racer.hits or racer.phase == "sending":
        return choices(view)[0].key
    return roll_key(view.track, view.track.safe_call(racer.position), racer.called)


def _rolls(view: View) -> list[Choice]:
    track, racer = view.track, view.racer
    if len(track.calls) == 1:
        label = "Roll again" if racer.hits else "Roll"
        return [Choice("roll", label, "🎲", "roll", ("", "evens", "even", "e"), tone="primary")]
    rolls = list(call_choices(racer.called))
    # Buttons that a whole class shares must not swap places as the board is redrawn.
    if not racer.called and not track.together:
        safe = roll_key(track, track.safe_call(racer.position))
        rolls.sort(key=lambda choice: choice.key != safe)
    return rolls


def _forward(view: View) -> Choice:
    position, pot = view.racer.position, sum(view.racer.hits)
    reached = view.track.move(position, pot)
    if reached == position:
        return Choice(FORWARD, f"Stay put: {pot} is too far", "✋")
    if reached > position + pot:
        return Choice(FORWARD, f"Move forward {pot} and jump {STAR_JUMP} more", "⭐", tone="primary")
    return Choice(FORWARD, f"Move forward {pot}", "🏃", tone="primary")


def _send(view: View, rival: Seat) -> Choice:
    position = view.positions[rival]
    base = view.track.base(position)
    effect = f"from {position} to {space(base)}" if position > base else f"(already on {space(base)})"
    return Choice(send_key(rival), f"Send {{rival}} back {effect}", "💥", rival=rival)
