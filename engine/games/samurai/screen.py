"""The board and the hands: the ring, everyone's armour, and the question in play."""

from collections.abc import Sequence
from functools import cache, lru_cache

from engine.asking import Asked, draw_question
from engine.games.samurai.board import ARMOUR, RING, landing
from engine.games.samurai.ring import draw_ring
from engine.games.samurai.rules import LOCK_IN_SECONDS, STEAL_SECONDS
from engine.games.samurai.stories import journey, piece_name, place_name
from engine.games.samurai.view import View
from engine.messages import join, layout, msg, plural, sentences
from engine.moves import Seat
from engine.render_context import IN_TEXT, RenderContext
from engine.screen import Block, Bold, Note, Text, size

# A question longer than this takes the room of the ring and the small print.
_LONG_QUESTION = 1400

_DIE_KEY = join(", ", (f"{number} " + piece.part for number, piece in ARMOUR.items()))
_SKIRMISH_RULE = msg(
    "Roll for the blow: {key}, 6 a miss. A blow where you have no armour costs your newest piece.",
    key=_DIE_KEY,
)
_SKIRMISH_OFFER = msg(
    "Skirmish: roll to see where a blow lands. If it hits your armour, each rival must take a blow too."
    " If it hits where you have none, you lose a piece."
)
_SKIRMISH_NOTE = Note(_SKIRMISH_OFFER, role="task")
_SHOWS_IT_AGAIN = Note(msg("My question shows it again, just to you."), role="hint")
_HAD_A_GO = Note(msg("You have had your go at this one."), role="task")


def draw(view: View, context: RenderContext) -> list[Block]:
    question, is_long = _question(view.asked)
    if view.seat in view.tried and view.phase in {"training", "lock-in"}:
        words = msg(
            "If {name} misses, the first right answer steals the turn.", name=context.names[view.player]
        )
        return [_headed(_locked_in_title(context.nameless), words), *question]
    essentials = [_players(view, context), Text(_race(view, context)), *_headline(view, context), *question]
    if is_long:
        return essentials
    return [*draw_ring(view.samurai, context), *essentials, *_small_print(view, context)]


@lru_cache(maxsize=1024)  # it is drawn again for each rival who answers
def _question(asked: Asked | None) -> tuple[Sequence[Block], bool]:
    """Draw a question, and say whether it is a long one."""
    blocks = draw_question(asked) if asked else []
    return blocks, size(blocks) > _LONG_QUESTION


def _headed(title: Bold, words: str) -> Text:
    return Text(title, " " + words, role="task")


def _title(emoji: str, words: str, context: RenderContext) -> Bold:
    return Bold(context.icon(emoji, words))


@cache
def _locked_in_title(context: RenderContext) -> Bold:
    return _title("🔒", msg("Your answer is locked in."), context)


@cache
def _training(player: Seat, space: int, steps: int, context: RenderContext) -> tuple[Bold, str]:
    end = landing(space, steps)
    way = journey(steps, end.arrows, end.space, context)
    # Translators: {journey} is like "3 spaces to the helmet station".
    words = msg("A right answer moves {name} {journey}.", name=context.names[player], journey=way)
    return _title("📜", msg("Training."), context), " " + words


def _players(view: View, context: RenderContext) -> Text:
    style = context.nameless
    rows = [
        _player(seat, each.space, each.armour, view.goal, style) for seat, each in enumerate(view.samurai)
    ]
    return Text(context.with_names(join("\n", rows)), role="map")


@lru_cache(maxsize=2048)  # every board has this for every player, and it seldom changes
def _player(seat: Seat, space: int, armour: tuple[int, ...], goal: int, context: RenderContext) -> str:
    # The text ring shows a player as a letter.
    who = context.who(seat) if context.emoji else layout("{} ({})", context.names[seat], context.piece(seat))
    score = _score(armour, goal, emoji=context.emoji)
    place = place_name(space, IN_TEXT)  # an emoji would look like armour won
    # Translators: as in "Ana: 2 of 5 (helmet, shins), at the chest station".
    return msg("{who}: {score}, at {place}", who=who, score=score, place=place)


def _score(armour: tuple[int, ...], goal: int, *, emoji: bool) -> str:
    worn = [ARMOUR[number] for number in armour]
    score = msg("{worn} of {goal}", worn=len(worn), goal=goal)
    if emoji:
        return sentences(score, "".join(piece.emoji for piece in worn))
    return layout("{} ({})", score, join(", ", (piece.part for piece in worn))) if worn else score


def _race(view: View, context: RenderContext) -> str:
    """Say what wins, and who is ahead."""
    if view.phase == "over":
        return _goal(view.goal)
    scores = [len(samurai.armour) for samurai in view.samurai]
    is_close = scores.count(max(scores)) > 1
    return context.with_names(_lead(view.goal, view.leader, is_close, context.nameless))


@cache
def _lead(pieces: int, leader: Seat | None, is_close: bool, context: RenderContext) -> str:
    goal = _goal(pieces)
    if leader is None:
        return sentences(goal, msg("The lead is tied."))
    name = context.names[leader]
    if is_close:
        return sentences(goal, msg("{name} is just ahead, for winning more spaces with answers.", name=name))
    return sentences(goal, msg("{name} is ahead.", name=name))


def _goal(pieces: int) -> str:
    return msg("First to {goal} pieces of armour wins.", goal=pieces)


def _headline(view: View, context: RenderContext) -> list[Block]:
    """Say what is being played for."""
    space = view.samurai[view.player].space
    match view.phase:
        case "training":
            title, words = _training(view.player, space, view.value, context.nameless)
            return [Text(title, context.with_names(words), role="task")]
        case "lock-in":
            answered = msg("{name} has answered.", name=context.names[view.player])
            return [_headed(_title("🔒", answered, context), _lock_in_terms(view.value, context))]
        case "steal":
            return [_steal(view.value, context.shared, context.nameless)]
        case "challenge":
            station = RING[space].station
            assert station is not None  # a challenge is made only at a station
            return [_challenge(station, context.nameless)]
        case "skirmish":
            return [_headed(_title("⚔️", msg("Skirmish!"), context), _SKIRMISH_RULE)]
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


@cache
def _challenge(station: int, context: RenderContext) -> Text:
    words = msg("A right answer wins the {piece}.", piece=piece_name(station, context))
    return _headed(_title("🔥", msg("Challenge!"), context), words)


@cache
def _steal(spaces: int, shared: bool, context: RenderContext) -> Text:
    return _headed(_title("🥷", msg("Steal it!"), context), _steal_terms(spaces, shared))


def _steal_terms(spaces: int, shared: bool) -> str:
    if shared:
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


@cache
def _invitation(player: Seat, answered: int, context: RenderContext) -> str:
    name = context.names[player]
    words = msg("Rivals: answer too, in secret. If {name} is wrong, you could move instead.", name=name)
    if not answered:
        return words
    return sentences(words, plural("{count} has answered.", "{count} have answered.", answered))


def _small_print(view: View, context: RenderContext) -> list[Block]:
    blocks: list[Block] = []
    if view.phase == "training" and not context.shared:
        words = _invitation(view.player, len(view.tried), context.nameless)
        blocks.append(Note(context.with_names(words), role="task"))
    if view.phase == "steal" and view.seat in view.tried:
        blocks.append(_HAD_A_GO)
    if view.phase in {"training", "lock-in", "steal"} and view.seat is None and not context.shared:
        blocks.append(_SHOWS_IT_AGAIN)
    if view.may_skirmish:
        blocks.append(_SKIRMISH_NOTE)
    return blocks
