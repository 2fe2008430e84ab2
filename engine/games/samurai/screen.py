"""The board and the hands: the ring, everyone's armour, and the question in play."""

from engine.asking import draw_question
from engine.games.samurai.board import ARMOUR, RING, landing
from engine.games.samurai.ring import draw_ring
from engine.games.samurai.rules import LOCK_IN_SECONDS, STEAL_SECONDS
from engine.games.samurai.stories import journey, piece_name, place_name
from engine.games.samurai.view import View
from engine.messages import join, msg, plural, sentences
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Text, lines, size

# A question longer than this takes the room of the ring and the small print.
_LONG_QUESTION = 1400

_DIE_KEY = join(", ", (f"{number} " + piece.part for number, piece in ARMOUR.items()))
_SKIRMISH_RULE = msg(
    "Roll for the blow: {key}, 6 a miss. A blow where you have no armour costs your newest piece.",
    key=_DIE_KEY,
)


def draw(view: View, context: RenderContext) -> list[Block]:
    question = draw_question(view.asked) if view.asked else []
    if view.seat in view.tried and view.phase in {"training", "lock-in"}:
        words = msg(
            "If {name} misses, the first right answer steals the turn.", name=context.names[view.player]
        )
        return [_headed("🔒", msg("Your answer is locked in."), words, context), *question]
    players = lines(_player(view, seat, context) for seat in range(len(view.samurai)))
    essentials = [players, *_headline(view, context), *question]
    if size(question) > _LONG_QUESTION:
        return essentials
    return [*draw_ring(view.samurai, context), *essentials, *_small_print(view, context)]


def _headed(emoji: str, title: str, words: str, context: RenderContext) -> Text:
    return Text(Bold(context.icon(emoji, title)), " " + words)


def _player(view: View, seat: Seat, context: RenderContext) -> str:
    samurai = view.samurai[seat]
    worn = [ARMOUR[number] for number in samurai.armour]
    if context.emoji:
        score = msg("{who}: {worn} of {goal} pieces", who=context.who(seat), worn=len(worn), goal=view.goal)
        return sentences(score, "".join(piece.emoji for piece in worn))
    values = {
        "name": context.names[seat],
        "letter": context.piece(seat),
        "worn": len(worn),
        "goal": view.goal,
        "place": place_name(samurai.space, context),
    }
    if not worn:
        return msg("{name} ({letter}): {worn} of {goal} pieces, at {place}.", **values)
    parts = join(", ", (piece.part for piece in worn))
    return msg("{name} ({letter}): {worn} of {goal} pieces ({parts}), at {place}.", parts=parts, **values)


def _headline(view: View, context: RenderContext) -> list[Block]:
    """Say what is being played for."""
    space = view.samurai[view.player].space
    match view.phase:
        case "training":
            end = landing(space, view.value)
            way = journey(view.value, end.arrows, end.space, context)
            # Translators: {journey} is like "3 spaces to the helmet station".
            words = msg("A right answer moves {journey}.", journey=way)
            return [_headed("📜", msg("Training."), words, context)]
        case "lock-in":
            title = msg("{name} has answered.", name=context.names[view.player])
            return [_headed("🔒", title, _lock_in_terms(view.value, context), context)]
        case "steal":
            return [_headed("🥷", msg("Steal it!"), _steal_terms(view.value, context), context)]
        case "challenge":
            station = RING[space].station
            assert station is not None  # a challenge is made only at a station
            words = msg("A right answer wins the {piece}.", piece=piece_name(station, context))
            return [_headed("🔥", msg("Challenge!"), words, context)]
        case "skirmish":
            return [_headed("⚔️", msg("Skirmish!"), _SKIRMISH_RULE, context)]
        case "over":
            return []


def _lock_in_terms(spaces: int, context: RenderContext) -> str:
    if context.shared:  # which has no clocks
        invitation = msg("Rivals: answer too.")
    else:
        invitation = msg("Rivals: answer too in {seconds} seconds.", seconds=LOCK_IN_SECONDS)
    prize = plural(
        "If they missed, the first right answer moves {count} space.",
        "If they missed, the first right answer moves {count} spaces.",
        spaces,
    )
    return sentences(invitation, prize)


def _steal_terms(spaces: int, context: RenderContext) -> str:
    if context.shared:
        return plural(
            "The first rival to be right moves {count} space.",
            "The first rival to be right moves {count} spaces.",
            spaces,
        )
    return plural(
        "The first rival to be right in {seconds} seconds moves {count} space.",
        "The first rival to be right in {seconds} seconds moves {count} spaces.",
        spaces,
        seconds=STEAL_SECONDS,
    )


def _small_print(view: View, context: RenderContext) -> list[Block]:
    notes = []
    if view.phase == "training" and not context.shared:
        if view.tried:
            notes.append(
                msg(
                    "Rivals: answer too, in secret, to steal a miss ({number} locked in).",
                    number=len(view.tried),
                )
            )
        else:
            notes.append(msg("Rivals: answer too, in secret, to steal a miss."))
    if view.may_skirmish:
        notes.append(msg("A skirmish risks your newest piece to strike at everyone else's."))
    if view.phase == "steal" and view.seat in view.tried:
        notes.append(msg("You have had your go at this one."))
    return [Note(sentences(*notes))] if notes else []
