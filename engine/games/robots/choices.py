"""A player's moves, each labelled with what it does."""

from collections.abc import Sequence
from functools import cache, lru_cache

from engine.games.robots.bench import UPGRADED, Bench, Play
from engine.games.robots.cards import CARDS, ENHANCEMENTS, FACES, TITLES
from engine.games.robots.robot import SLOTS, Robot, strength
from engine.games.robots.suggestion import SUGGESTED, suggested_plays
from engine.games.robots.view import Own, View
from engine.messages import msg
from engine.moves import Choice

# Translators: {card} is an enhancement, and "first" and "second" are its place in the robot's order.
_ENHANCE = (msg("{card}: first on robot {robot}"), msg("{card}: second on robot {robot}"))
# By the place of the old part.
_REPLACE = (
    msg("Replace {card}, the base on robot {robot}"),
    msg("Replace {card}, first on robot {robot}"),
    msg("Replace {card}, second on robot {robot}"),
)
_REDRAW = Choice("redraw", msg("Redraw: trade your whole hand for new cards"), "🃏")
_READY = Choice("ready", msg("Ready, with no robot this round"), "✅")


def choices(view: View) -> list[Choice]:
    match view.me.task:
        case "build":
            return list(_building(view.me))
        case "roll":
            label = msg("Roll your {die}", die=view.my_fighter.robot.base)
            return [Choice("roll", label, "🎲", verb="roll", tone="primary")]
        case "swap":
            # Always in this order: putting the better one first would do the pupil's maths.
            robot = view.my_fighter.robot
            return [
                # Translators: {order} is a robot's two enhancements, as in "x + 4 then 2x − 1".
                Choice("keep", msg("Keep {order}", order=order(robot)), "👍"),
                Choice("swap", msg("Swap to {order}", order=order(robot.swapped())), "🔀"),
            ]
        case _:
            return []


def finishing(own: Own) -> list[Choice]:
    """List the ways to end building, the strongest robot first. Whoever has a robot must send one."""
    robots = [(station, robot) for station, robot in enumerate(own.bench.stations, 1) if robot.complete]
    robots.sort(key=lambda built: -strength(built[1], own.letters))
    return [_send(station, robot.base) for station, robot in robots] or [_READY]


@cache
def _send(station: int, die: str) -> Choice:
    label = msg("Ready: send robot {robot} and roll its {die}", robot=station, die=die)
    return Choice(f"send-{station}", label, "🥊", verb="roll", says=("", str(station)), tone="primary")


def order(robot: Robot) -> str:
    faces = [FACES[card] for card in robot.enhancements]
    if len(faces) < SLOTS:
        return faces[0] if faces else ""
    # Translators: a robot's two enhancements, in the order in which they are applied.
    return msg("{first} then {second}", first=faces[0], second=faces[1])


@lru_cache(maxsize=2048)  # they are listed for a hand's buttons, and again to check the one that is pressed
def _building(own: Own) -> Sequence[Choice]:
    bench = own.bench
    offered = [*_suggestion(own), *(_card_choice(play, _replaced(play, bench)) for play in bench.plays())]
    if own.may_redraw:
        offered.append(_REDRAW)
    if not bench.fitting:  # a refit must be finished, or taken back, before anything else
        offered += finishing(own)
        offered += [_swap(at + 1, bench.stations[at]) for at in bench.swappable()]
    if bench.played:
        offered.append(_undo(bench.played[-1]))
    return offered


@cache
def _undo(card: str) -> Choice:
    # A card that has been placed shows only its face, so its name alone would not say which it is.
    return Choice("undo", msg("Undo {card}", card=TITLES[card]), "↩️", tone="minor")


def _suggestion(own: Own) -> list[Choice]:
    plays = suggested_plays(own.bench, own.letters.a)
    return [_suggested(plays[-1].robot)] if plays else []


@lru_cache(maxsize=512)
def _suggested(robot: Robot) -> Choice:
    # Translators: {die} is a base, such as "d8", and {order} two enhancements, as in "x + 4 then 2x − 1".
    label = msg("Build a suggested robot: {die}, {order}", die=robot.base, order=order(robot))
    return Choice(SUGGESTED, label, "🤖", tone="primary", shortcut=True)


def _replaced(play: Play, bench: Bench) -> str:
    """Give the part that a play takes off a robot, if it ends a refit."""
    if play.station is None or not bench.fitting:
        return ""
    return bench.stations[play.station].parts[int(play.target) - 1]


@lru_cache(maxsize=2048)
def _card_choice(play: Play, replaced: str) -> Choice:
    return Choice(play.key, _label(play, replaced), CARDS[play.card].emoji)


def _swap(station: int, robot: Robot) -> Choice:
    label = msg("Swap robot {robot} to {order}", robot=station, order=order(robot.swapped()))
    return Choice(f"swap-{station}", label, "🔁")


def _label(play: Play, replaced: str) -> str:
    if play.station is None:
        return msg("Refit a robot with {card}", card=TITLES[play.target])
    station = play.station + 1
    if replaced:
        return _REPLACE[int(play.target) - 1].format(card=FACES[replaced], robot=station)
    if play.card in ENHANCEMENTS:
        place = len(play.robot.enhancements) - 1
        return _ENHANCE[place].format(card=TITLES[play.card], robot=station)
    match play.card:
        case "salvage":
            return msg("Salvage the {die} with {order}", die=play.robot.base, order=order(play.robot))
        case "upgrade":
            return msg("Upgrade robot {robot} to a {die}", robot=station, die=UPGRADED)
        case "switch":
            return msg("Fit a Switch to robot {robot}", robot=station)
    return msg("{card}: base of robot {robot}", card=TITLES[play.card], robot=station)
