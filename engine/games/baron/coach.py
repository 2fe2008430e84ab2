"""The chances of an exact landing and of a fight, counted from the faces of the die."""

from collections.abc import Sequence

from engine.games.baron import computer, rules
from engine.games.baron.chances import attacking_rolls, landing_rolls
from engine.games.baron.europe import ENGLAND, FACES, Place
from engine.games.baron.state import Sky
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Mono, Note, Text, lines
from engine.words import listed

_IF_HE_STAYS = "These hold if the Baron stays where he is, and no other plane is in his way."


def coach(sky: Sky, seat: Seat, context: RenderContext) -> list[Block]:
    if sky.phase == "over":
        return [Text("The game is over, so there are no chances left to work out.")]
    if seat == sky.awaited:
        if sky.phase == "flight":
            return _destinations(sky)
        if sky.phase == "defence":
            return [
                Text(
                    "Three faces are odd and three are even, so either call wins the fight 50.0% of the time."
                )
            ]
        if sky.phase == "scramble" and rules.prey(sky):
            return [_targets(sky, context), *_outlook(sky, seat)]
    return _outlook(sky, seat)


def _percent(rolls: Sequence[int], share: float = 1.0) -> str:
    return f"{len(rolls) / len(FACES) * share:.1%}"


def _chance(rolls: Sequence[int]) -> str:
    faces = (
        "any roll"
        if len(rolls) == len(FACES)
        else f"a {listed(map(str, rolls), 'or')}"
        if rolls
        else "no roll"
    )
    return f"{faces} does it. That is {len(rolls)} in 6, or {_percent(rolls)}."


def _outlook(sky: Sky, seat: Seat) -> list[Block]:
    pilot, rows = sky.pilots[seat], []
    if pilot.card:
        rows.append(
            f"Landing exactly on {pilot.card}: {_chance(landing_rolls(pilot.place, pilot.card, sky.baron))}"
        )
    if pilot.place == ENGLAND:
        return [lines([*rows, "The Baron cannot attack you in England."]), Note(_IF_HE_STAYS)]
    danger = attacking_rolls(sky.baron, pilot.place)
    stake = "lose a VIP" if pilot.aboard else "are sent back to England"
    rows += [
        f"Reaching England: {_chance(landing_rolls(pilot.place, ENGLAND, sky.baron))}",
        f"A rival getting the Baron to you: {_chance(danger)}",
        (
            f"You win half your fights, so when a rival tries it you {stake} "
            f"{_percent(danger, computer.FIGHT_LOST)} of the time."
        ),
    ]
    return [lines(rows), Note(_IF_HE_STAYS)]


def _destinations(sky: Sky) -> list[Block]:
    header = f"{'Land in':<11}{'VIP':>7}{'Home':>8}{'Fight':>8}"
    return [
        Mono((header, *(_destination(sky, place) for place in computer.best_flights(sky)))),
        Text(
            "VIP is your chance of an exact landing next turn, and Home of reaching England. Fight is the chance "
            "that a rival's roll lets the Baron reach you. You win half your fights."
        ),
        Note(_IF_HE_STAYS),
    ]


def _destination(sky: Sky, place: Place) -> str:
    card = sky.pilots[sky.mover].card
    assert card is not None  # a turn begins by drawing one
    vip = "now" if rules.lands_on_pickup(sky, place) else _percent(landing_rolls(place, card, sky.baron))
    home = "now" if place == ENGLAND else _percent(landing_rolls(place, ENGLAND, sky.baron))
    fight = "now" if place == sky.baron else _percent(attacking_rolls(sky.baron, place))
    return f"{place:<11}{vip:>7}{home:>8}{fight:>8}"


def _targets(sky: Sky, context: RenderContext) -> Block:
    places = {seat: sky.pilots[seat].place for seat in rules.prey(sky)}
    planes = frozenset(places.values())
    return lines(
        f"Getting the Baron straight to {context.who(seat)}: {_chance(attacking_rolls(sky.baron, place, planes))}"
        for seat, place in places.items()
    )
