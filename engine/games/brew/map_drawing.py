"""The map in words: where the danger is, and where everybody is. Nineteen named hexes do not fit in a chat."""

from collections.abc import Iterable
from functools import lru_cache

from engine.games.brew import heroes
from engine.games.brew.days import nights_away
from engine.games.brew.model import ROLES
from engine.games.brew.phrases import JOB_EMOJI, section, titled
from engine.games.brew.state import MOST_ARRIVALS, State, Trouble
from engine.games.brew.valley import HEXES, Place
from engine.games.brew.world import WORLD
from engine.messages import join, msg, plural
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Text

MOST_TROUBLES_NAMED = 6


def draw_map(state: State, context: RenderContext) -> list[Block]:
    style = context.nameless
    rows = [_whereabouts(seat, hero.personality, hero.at, style) for seat, hero in enumerate(state.heroes)]
    everybody = Text(context.with_names(join("\n", rows)), role="map")
    if state.ending or not (state.troubles or state.arrivals):
        return [everybody]
    return [_danger(state.troubles, state.arrivals, heroes.roads_open(state), style), everybody]


@lru_cache(maxsize=1024)  # it changes about once a day
def _danger(troubles: tuple[Trouble, ...], arrivals: int, roads_open: bool, context: RenderContext) -> Text:
    rows = [_threat(each.kind, each.at, nights_away(each), context) for each in nearest_troubles(troubles)]
    if not roads_open:
        rows.append(msg("Dust hides the roads."))
    return section(context.icon(JOB_EMOJI["shoo"], warning(arrivals)), rows, "map")


def nearest_troubles(troubles: Iterable[Trouble]) -> list[Trouble]:
    return sorted(troubles, key=nights_away)[:MOST_TROUBLES_NAMED]


def warning(arrivals: int) -> str:
    if not arrivals:
        return msg("If {most} troubles get to the Still, you lose", most=MOST_ARRIVALS)
    return plural(
        "If {count} more trouble gets to the Still, you lose",
        "If {count} more troubles get to the Still, you lose",
        MOST_ARRIVALS - arrivals,
    )


@lru_cache(maxsize=1024)
def _threat(kind: str, at: Place, nights: int, context: RenderContext) -> str:
    values = {"trouble": titled(WORLD.troubles[kind], context), "place": HEXES[at].name}
    if nights == 1:
        return msg("{trouble} at {place}: gets there tonight!", **values)
    return plural(
        "{trouble} at {place}: {count} night away",
        "{trouble} at {place}: {count} nights away",
        nights,
        **values,
    )


@lru_cache(maxsize=2048)
def _whereabouts(seat: Seat, personality: str, at: Place, context: RenderContext) -> str:
    if not personality:  # the game was stopped before they had picked one
        return context.who(seat)
    role = ROLES[WORLD.personalities[personality].ranks[0]]
    return msg("{who} the {role} is at {place}", who=context.who(seat), role=role, place=HEXES[at].name)
