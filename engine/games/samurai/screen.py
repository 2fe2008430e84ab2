"""The board and the hands: the ring, everyone's armour, and the question in play."""

from engine.games.samurai.board import ARMOUR, RING, landing
from engine.games.samurai.ring import draw_ring
from engine.games.samurai.rules import LOCK_IN_SECONDS, STEAL_SECONDS
from engine.games.samurai.stories import journey, piece_name, place_name
from engine.games.samurai.view import View
from engine.moves import Seat
from engine.questions.asking import draw_question
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Text, lines, size
from engine.words import count

# A question longer than this takes the room of the ring and the small print.
_LONG_QUESTION = 1400


def draw(view: View, context: RenderContext) -> list[Block]:
    question = draw_question(view.asked) if view.asked else []
    if view.seat in view.tried and view.phase in {"training", "lock-in"}:
        words = f"If {context.names[view.player]} misses, the first right answer steals the turn."
        return [Text(Bold(context.icon("🔒", "Your answer is locked in.")), f" {words}"), *question]
    players = lines(_player(view, seat, context) for seat in range(len(view.samurai)))
    essentials = [players, *_headline(view, context), *question]
    if size(question) > _LONG_QUESTION:
        return essentials
    return [*draw_ring(view.samurai, context), *essentials, *_small_print(view, context)]


def _player(view: View, seat: Seat, context: RenderContext) -> str:
    samurai = view.samurai[seat]
    worn = [ARMOUR[number] for number in samurai.armour]
    score = f"{len(worn)} of {view.goal} pieces"
    if context.emoji:
        return f"{context.who(seat)}: {score} {''.join(piece.emoji for piece in worn)}".rstrip()
    parts = f" ({', '.join(piece.part for piece in worn)})" if worn else ""
    place = place_name(samurai.space, context)
    return f"{context.names[seat]} ({context.piece(seat)}): {score}{parts}, at {place}."


def _headline(view: View, context: RenderContext) -> list[Block]:
    space = view.samurai[view.player].space
    match view.phase:
        case "training":
            end = landing(space, view.value)
            emoji, title = "📜", "Training."
            words = f"A right answer moves {journey(view.value, end.arrows, end.space, context)}."
        case "lock-in":
            emoji, title = "🔒", f"{context.names[view.player]} has answered."
            words = (
                f"Rivals: answer too{_within(LOCK_IN_SECONDS, context)}. If they missed, the first right answer "
                f"moves {count(view.value, 'space')}."
            )
        case "steal":
            emoji, title = "🥷", "Steal it!"
            soon = _within(STEAL_SECONDS, context)
            words = f"The first rival to be right{soon} moves {count(view.value, 'space')}."
        case "challenge":
            station = RING[space].station
            assert station is not None
            emoji, title, words = (
                "🔥",
                "Challenge!",
                f"A right answer wins the {piece_name(station, context)}.",
            )
        case "skirmish":
            key = ", ".join(f"{number} {piece.part}" for number, piece in ARMOUR.items())
            emoji, title = "⚔️", "Skirmish!"
            words = f"Roll for the blow: {key}, 6 a miss. A blow where you have no armour costs your newest piece."
        case "over":
            return []
    return [Text(Bold(context.icon(emoji, title)), f" {words}")]


def _within(seconds: int, context: RenderContext) -> str:
    return "" if context.shared else f" in {seconds} seconds"


def _small_print(view: View, context: RenderContext) -> list[Block]:
    words = []
    if view.phase == "training" and not context.shared:
        locked = f" ({len(view.tried)} locked in)" if view.tried else ""
        words.append(f"Rivals: answer too, in secret, to steal a miss{locked}.")
    if view.may_skirmish:
        words.append("A skirmish risks your newest piece to strike at everyone else's.")
    if view.phase == "steal" and view.seat in view.tried:
        words.append("You have had your go at this one.")
    return [Note(" ".join(words))] if words else []
