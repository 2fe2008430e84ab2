"""The board: who is ahead, where each plane is and is going, whom the Baron threatens, and what to do next.

Europe cannot be read in twelve columns, so only the picture has a map. Here, places have names and distances.
"""

from functools import cache, lru_cache

from engine.games.baron.choices import choices
from engine.games.baron.europe import ENGLAND, Place, baron_steps
from engine.games.baron.marks import BARON, HOME, PLANE, STEP, VIP
from engine.games.baron.names import PLACE_NAMES
from engine.games.baron.progress import front_runners, leader, next_stop, steps_to
from engine.games.baron.state import Pilot, Sky
from engine.identity_cache import cache_by_identity
from engine.messages import join, msg, plural, sentences
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Text
from engine.words import listed

_FIXED_ADVICE = {
    "take-off": msg("Roll to fly. Land exactly on your VIP, and bring them to England."),
    "scramble": msg("You may roll for the Baron. He flies up to double the roll, and attacks your rivals."),
    "counter": msg("You may roll, and drive the Baron up to that many steps away. It cannot hurt you."),
}
# Translators: "More moves" is the label of the menu under the buttons.
_SEE_THE_MENU = msg("Other places are under More moves.")


def draw(sky: Sky, context: RenderContext) -> list[Block]:
    ahead = leader(sky)
    blocks: list[Block] = [
        _pilot(sky, seat, context, is_ahead=seat == ahead) for seat in range(len(sky.pilots))
    ]
    blocks.append(Text(context.with_names(_baron(sky, context.nameless)), role="map"))
    if sky.phase == "over":
        return blocks
    return [
        *blocks,
        Note(sentences(_goal(sky.goal), _lead(sky, ahead, context))),
        Text(_advice(sky), role="task"),
    ]


@cache
def _goal(vips: int) -> str:
    return plural(
        "First to fly {count} VIP home to England wins.",
        "First to fly {count} VIPs home to England wins.",
        vips,
    )


def _lead(sky: Sky, ahead: Seat | None, context: RenderContext) -> str:
    """Say why the leader is ahead."""
    if ahead is None:
        tied = front_runners(sky)
        if len(tied) == len(sky.pilots):
            return msg("Everybody is level.")
        return msg("{names} share the lead.", names=listed(context.names[seat] for seat in tied))
    name = context.names[ahead]
    best = sky.pilots[ahead]
    level = [
        pilot for seat, pilot in enumerate(sky.pilots) if seat != ahead and pilot.delivered == best.delivered
    ]
    if not level:
        return msg("{name} has the most home.", name=name)
    if all(pilot.aboard < best.aboard for pilot in level):
        return msg("{name} is ahead by having more aboard.", name=name)
    return msg("{name} is ahead by having less far to fly.", name=name)


def _pilot(sky: Sky, seat: Seat, context: RenderContext, *, is_ahead: bool) -> Text:
    pilot = sky.pilots[seat]
    who = msg("{who} is in {place}.", who=context.who(seat), place=PLACE_NAMES[pilot.place])
    standing = _standing(pilot, sky.goal, sky.phase == "over", is_ahead, context.nameless)
    return Text(Bold(who), standing, role="map")


@cache_by_identity(maxsize=4096)  # every board has this for every pilot, and few of them have changed
def _standing(pilot: Pilot, goal: int, is_over: bool, is_ahead: bool, context: RenderContext) -> str:
    score = _score(pilot.delivered, goal, is_ahead and not is_over, context)
    if is_over:
        return " " + score
    return join("", (" ", score, "\n", _errand(pilot, emoji=context.emoji)))


@cache
def _score(delivered: int, goal: int, is_ahead: bool, context: RenderContext) -> str:
    score = plural(
        "{delivered} of {count} VIP home.", "{delivered} of {count} VIPs home.", goal, delivered=delivered
    )
    return sentences(score, context.icon("👑", msg("Ahead!"))) if is_ahead else score


@lru_cache(maxsize=1024)
def _errand(pilot: Pilot, *, emoji: bool) -> str:
    """Say who is aboard, where the plane is going and how far that is. In emoji, each cell is a step of the way."""
    stop = next_stop(pilot)
    if stop is None:
        return msg("Gets a VIP to fetch next turn.")
    steps = steps_to(pilot, stop)
    if pilot.aboard:
        words = sentences(
            plural("{count} VIP aboard.", "{count} VIPs aboard.", pilot.aboard),
            plural("{count} step to England.", "{count} steps to England.", steps),
            _to_vip(pilot),
        )
    else:
        words = _to_vip(pilot)
    if not emoji or not steps:
        return words
    return join(" ", (PLANE + STEP * (steps - 1) + (HOME if pilot.aboard else VIP), words))


def _to_vip(pilot: Pilot) -> str:
    if pilot.card is None:
        return ""
    steps = steps_to(pilot, pilot.card)
    if not steps:
        return msg("Must fly off and land here again for a VIP.")
    return plural(
        "{count} step to a VIP in {place}.",
        "{count} steps to a VIP in {place}.",
        steps,
        place=PLACE_NAMES[pilot.card],
    )


def _baron(sky: Sky, context: RenderContext) -> str:
    if sky.phase == "over":
        return _where(sky.baron, context)
    if sky.phase == "defence":
        fight = msg("He is fighting {name}!", name=context.names[sky.awaited])
        return sentences(_where(sky.baron, context), fight)
    return _at_large(sky.baron, tuple([pilot.place for pilot in sky.pilots]), context)


@cache
def _where(baron: Place, context: RenderContext) -> str:
    return context.icon(BARON, msg("The Baron is in {place}.", place=PLACE_NAMES[baron]))


@lru_cache(maxsize=1024)  # it changes only when somebody flies
def _at_large(baron: Place, planes: tuple[Place, ...], context: RenderContext) -> str:
    where = _where(baron, context)
    away = baron_steps(baron)
    distances = sorted([(away[place], seat) for seat, place in enumerate(planes) if place != ENGLAND])
    threatened = [_threat(seat, steps, context) for steps, seat in distances]
    if not threatened:
        return sentences(where, msg("Planes in England are safe from him."))
    return sentences(where, msg("He threatens {pilots}.", pilots=listed(threatened)))


@cache
def _threat(seat: Seat, steps: int, context: RenderContext) -> str:
    name = context.names[seat]
    if not steps:
        # Translators: a pilot whom the Baron threatens, and how far from him they are, here and in the next.
        return msg("{name} (same place)", name=name)
    return plural("{name} ({count} step away)", "{name} ({count} steps away)", steps, name=name)


def _advice(sky: Sky) -> str:
    match sky.phase:
        case "flight":
            advice = plural(
                "Fly {count} step. Pick where to land.",
                "Fly exactly {count} steps, by any way that does not pass the Baron. Pick where to land.",
                sky.steps,
            )
        case "hunt":
            advice = plural(
                "You move the Baron, up to {count} step.",
                "You move the Baron, up to {count} steps.",
                sky.steps,
            )
        case "drive":
            advice = plural(
                "Drive the Baron up to {count} step away. He fights nobody as he goes.",
                "Drive the Baron up to {count} steps away. He fights nobody as he goes.",
                sky.steps,
            )
        case "defence" if sky.pilots[sky.awaited].aboard:
            return msg("Fight! Guess if your roll will be odd or even. Get it wrong and you lose a VIP.")
        case "defence":
            return msg(
                "Fight! Guess if your roll will be odd or even. Get it wrong and you go back to England."
            )
        case _:
            return _FIXED_ADVICE[sky.phase]
    if all(choice.button for choice in choices(sky)):
        return advice
    return sentences(advice, _SEE_THE_MENU)
