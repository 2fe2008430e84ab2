"""The moves on offer, best first, each saying what it does."""

from collections.abc import Sequence
from functools import cache

from engine.games.baron import computer, rules
from engine.games.baron.europe import ENGLAND, Place, baron_steps, shortest_way
from engine.games.baron.marks import BARON, HOME, PLANE, VIP
from engine.games.baron.names import PLACE_NAMES
from engine.games.baron.state import Sky
from engine.identity_cache import cache_by_identity
from engine.messages import msg, plural
from engine.moves import Choice, Seat
from engine.parity import call_choices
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
_SKIP_DRIVE = Choice(rules.SKIP, msg("Skip: let him stay"))


def choices(sky: Sky) -> Sequence[Choice]:
    return _choices(sky)


# They are listed for the board, the picture and the buttons, and to check the one that is pressed.
@cache_by_identity(maxsize=1024)
def _choices(sky: Sky) -> Sequence[Choice]:
    match sky.phase:
        case "take-off":
            return _TAKE_OFF
        case "flight":
            places = computer.best_flights(sky)
            return tuple(_flight(sky, rank, place) for rank, place in enumerate(places))
        case "scramble":
            return _SCRAMBLE
        case "hunt":
            return _hunts(sky)
        case "defence":
            return call_choices(sky.called)
        case "counter":
            return _COUNTER
        case "drive":
            moves = _baron_moves(sky, rules.retreats(sky))
            return (*moves, _SKIP_DRIVE) if sky.quick else moves
        case "over":
            return ()


def _flight(sky: Sky, rank: int, place: Place) -> Choice:
    name = PLACE_NAMES[place]
    picks_up = rules.lands_on_pickup(sky, place)
    tone: Tone = "primary"
    emoji = BARON
    if place == sky.baron and picks_up:
        label = msg("{place}: fight the Baron, then pick up", place=name)
        tone = "danger"
    elif place == sky.baron:
        label = msg("{place}: fight the Baron", place=name)
        tone = "danger"
    elif picks_up:
        label = msg("{place}: pick up your VIP", place=name)
        emoji = VIP
    elif place == ENGLAND and sky.pilots[sky.mover].aboard:
        label = _delivery_label(sky)
        emoji = HOME
    else:
        _, target = computer.plan(sky, sky.mover, place)
        return _quiet_flight(place, target, rank == 0, rank < FLIGHT_BUTTONS or place == ENGLAND)
    return Choice(place.lower(), label, emoji, tone=tone)


@cache
def _quiet_flight(place: Place, target: Place, is_best: bool, has_button: bool) -> Choice:
    label = _quiet_label(place, target, is_best=is_best)
    return Choice(place.lower(), label, PLANE, tone="primary" if is_best else "plain", button=has_button)


def _delivery_label(sky: Sky) -> str:
    pilot = sky.pilots[sky.mover]
    if pilot.aboard + pilot.delivered >= sky.goal:
        return plural(
            "England: deliver {count} VIP and win", "England: deliver {count} VIPs and win", pilot.aboard
        )
    return plural("England: deliver {count} VIP", "England: deliver {count} VIPs", pilot.aboard)


def _quiet_label(place: Place, target: Place, *, is_best: bool) -> str:
    """Label a place where nothing happens with how far it leaves the pilot to fly."""
    name = PLACE_NAMES[place]
    steps = len(shortest_way(place, target))
    if target == ENGLAND and is_best:
        return plural(
            "{place}: best way to England, {count} step more",
            "{place}: best way to England, {count} steps more",
            steps,
            place=name,
        )
    if target == ENGLAND:
        return plural(
            "{place}: {count} step from England", "{place}: {count} steps from England", steps, place=name
        )
    if is_best:
        return plural(
            "{place}: best way to your VIP, {count} step more",
            "{place}: best way to your VIP, {count} steps more",
            steps,
            place=name,
        )
    return plural(
        "{place}: {count} step from your VIP", "{place}: {count} steps from your VIP", steps, place=name
    )


def _hunts(sky: Sky) -> tuple[Choice, ...]:
    """List the attacks, and then the ways to leave the Baron somewhere empty."""
    in_reach = rules.hunting_ground(sky)
    prey = rules.prey(sky)
    targets = computer.best_targets(sky, (seat for seat in prey if sky.pilots[seat].place in in_reach))
    attacks = [_attack(seat, sky.pilots[seat].aboard) for seat in targets]

    taken = {sky.baron, *(sky.pilots[seat].place for seat in prey)}
    empty = [place for place in in_reach if place not in taken]
    moves = _baron_moves(sky, empty)
    stay = _stay(sky)
    if computer.best_baron_places(sky, [sky.baron, *empty])[0] == sky.baron:
        return (*attacks, stay, *moves)
    return (*attacks, *moves, stay)


def _stay(sky: Sky) -> Choice:
    place = PLACE_NAMES[sky.baron]
    if sky.quick:  # there was no chance to skip before the roll
        # Translators: "him" is the Baron, here and in the next.
        return Choice(rules.SKIP, msg("Skip: leave him in {place}", place=place))
    return Choice(rules.SKIP, msg("Leave him in {place}", place=place))


@cache
def _attack(seat: Seat, aboard: int) -> Choice:
    if aboard:
        label = plural(
            "Attack {rival}, {count} VIP aboard: they may lose it",
            "Attack {rival}, {count} VIPs aboard: they may lose one",
            aboard,
            rival="{rival}",  # left for the table, which knows the names
        )
    else:
        label = msg("Attack {rival}, no VIP: they may be sent to England")
    return Choice(f"{rules.ATTACK}{seat + 1}", label, BARON, rival=seat, tone="danger")


def _baron_moves(sky: Sky, places: Sequence[Place]) -> tuple[Choice, ...]:
    """Offer places for the Baron, each with how far it is from the plane of whoever is choosing."""
    steps = baron_steps(sky.pilots[sky.awaited].place)
    is_driven = sky.phase == "drive"
    ranked = enumerate(computer.best_baron_places(sky, places))
    return tuple(
        [_baron_move(place, steps[place], is_driven, rank < BARON_BUTTONS) for rank, place in ranked]
    )


@cache
def _baron_move(place: Place, steps: int, is_driven: bool, has_button: bool) -> Choice:
    return Choice(place.lower(), _baron_label(PLACE_NAMES[place], steps, is_driven), button=has_button)


def _baron_label(place: str, steps: int, is_driven: bool) -> str:
    if is_driven:
        # Translators: "him" is the Baron, here and in the next.
        return plural(
            "Drive him to {place}, {count} step from you",
            "Drive him to {place}, {count} steps from you",
            steps,
            place=place,
        )
    return plural(
        "Send him to {place}, {count} step from you",
        "Send him to {place}, {count} steps from you",
        steps,
        place=place,
    )
