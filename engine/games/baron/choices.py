"""The moves on offer, best first, each saying what it does and wearing its mark on the map."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engine.calls import call_choices
from engine.games.baron import computer, rules
from engine.games.baron.chances import landing_rolls
from engine.games.baron.europe import ENGLAND, Place, baron_steps
from engine.games.baron.marks import BARON, NUMBERS, emoji_marks
from engine.games.baron.names import PLACE_NAMES
from engine.games.baron.state import Sky
from engine.messages import msg, plural
from engine.moves import Choice, Seat
from engine.screen import Tone

# A high roll reaches most of Europe. Only the best few quiet places get a button; the rest go in a menu.
FLIGHT_BUTTONS = 5
BARON_BUTTONS = 4


def _roll(label: str) -> Choice:
    return Choice(rules.ROLL, label, "🎲", verb="roll", tone="primary")


_TAKE_OFF = (_roll(msg("Roll to fly")),)
_SCRAMBLE = (_roll(msg("Roll for the Baron")), Choice(rules.SKIP, msg("End my turn")))
# Translators: "him" is the Baron, here and in the next two.
_COUNTER = (_roll(msg("Roll to drive him off")), Choice(rules.SKIP, msg("Let him stay")))
_SEND = msg("Send him to {place}, {steps} away")
_DRIVE = msg("Drive him to {place}, {steps} away")


@lru_cache(maxsize=64)  # one move asks several times: to check it, to number the map, and for the buttons
def choices(sky: Sky) -> Sequence[Choice]:
    match sky.phase:
        case "take-off":
            return _TAKE_OFF
        case "flight":
            places = computer.best_flights(sky)
            return _marked(sky, [_flight(sky, rank, place) for rank, place in enumerate(places)])
        case "scramble":
            return _SCRAMBLE
        case "hunt":
            return _hunts(sky)
        case "defence":
            return call_choices(sky.called)
        case "counter":
            return _COUNTER
        case "drive":
            return _baron_moves(sky, _DRIVE, rules.retreats(sky))
        case "over":
            return ()


def _marked(sky: Sky, moves: Sequence[Choice]) -> tuple[Choice, ...]:
    """Give each button for a place what the map shows there, or a number for the map to show."""
    marks = {place.lower(): mark for place, mark in emoji_marks(sky).items()}
    numbers = iter(NUMBERS)
    marked = list(moves)
    for index, move in enumerate(moves):
        if move.button:
            marked[index] = replace(move, emoji=marks.get(move.key) or next(numbers))
    return tuple(marked)


def _flight(sky: Sky, rank: int, place: Place) -> Choice:
    name = PLACE_NAMES[place]
    picks_up = rules.lands_on_pickup(sky, place)
    tone: Tone = "primary"
    if place == sky.baron and picks_up:
        label = msg("{place}: fight the Baron, then pick up", place=name)
        tone = "danger"
    elif place == sky.baron:
        label = msg("{place}: fight the Baron", place=name)
        tone = "danger"
    elif picks_up:
        label = msg("{place}: pick up your VIP", place=name)
    elif place == ENGLAND and sky.pilots[sky.mover].aboard:
        label = _delivery_label(sky)
    else:
        label = _quiet_label(sky, place)
        tone = "primary" if rank == 0 else "plain"
    button = rank < FLIGHT_BUTTONS or place == ENGLAND or tone != "plain"
    return Choice(place.lower(), label, tone=tone, button=button)


def _delivery_label(sky: Sky) -> str:
    pilot = sky.pilots[sky.mover]
    if pilot.aboard + pilot.delivered >= sky.goal:
        return plural(
            "England: deliver {count} VIP and win", "England: deliver {count} VIPs and win", pilot.aboard
        )
    return plural("England: deliver {count} VIP", "England: deliver {count} VIPs", pilot.aboard)


def _quiet_label(sky: Sky, place: Place) -> str:
    """Label a place where nothing happens with the chance that it gives the pilot next turn, if any."""
    name = PLACE_NAMES[place]
    _, target = computer.plan(sky, sky.mover, place)
    rolls = len(landing_rolls(place, target, sky.baron))
    if not rolls:
        return name
    if target == ENGLAND:
        # Translators: "2 in 6" is the chance of the next roll. Home is England.
        return msg("{place}: {rolls} in 6 to reach home", place=name, rolls=rolls)
    return msg("{place}: {rolls} in 6 to reach VIP", place=name, rolls=rolls)


def _hunts(sky: Sky) -> tuple[Choice, ...]:
    """List the attacks, and then the ways to leave the Baron somewhere empty."""
    in_reach = rules.hunting_ground(sky)
    prey = rules.prey(sky)
    targets = computer.best_targets(sky, (seat for seat in prey if sky.pilots[seat].place in in_reach))
    attacks = [_attack(sky, seat) for seat in targets]

    taken = {sky.baron, *(sky.pilots[seat].place for seat in prey)}
    empty = [place for place in in_reach if place not in taken]
    moves = _baron_moves(sky, _SEND, empty)
    # Translators: "him" is the Baron.
    stay = Choice(rules.SKIP, msg("Leave him in {place}", place=PLACE_NAMES[sky.baron]))
    if computer.best_baron_places(sky, [sky.baron, *empty])[0] == sky.baron:
        return (*attacks, stay, *moves)
    return (*attacks, *moves, stay)


def _attack(sky: Sky, seat: Seat) -> Choice:
    aboard = sky.pilots[seat].aboard
    if aboard:
        label = plural(
            "Attack {rival}, {count} VIP aboard",
            "Attack {rival}, {count} VIPs aboard",
            aboard,
            rival="{rival}",  # left for the table, which knows the names
        )
    else:
        label = msg("Attack {rival}, no VIP: send them home")
    return Choice(f"{rules.ATTACK}{seat + 1}", label, BARON, rival=seat, tone="danger")


def _baron_moves(sky: Sky, template: str, places: Sequence[Place]) -> tuple[Choice, ...]:
    """Offer places for the Baron, each with how far it is from the plane of whoever is choosing."""
    steps = baron_steps(sky.pilots[sky.awaited].place)
    moves = []
    for rank, place in enumerate(computer.best_baron_places(sky, places)):
        label = template.format(place=PLACE_NAMES[place], steps=steps[place])
        moves.append(Choice(place.lower(), label, button=rank < BARON_BUTTONS))
    return _marked(sky, moves)
