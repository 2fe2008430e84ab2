"""One player's hand and mat, and what each card can do there."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from engine.frozen import put
from engine.games.robots.cards import BASES, CARDS, ENHANCEMENTS
from engine.games.robots.robot import NO_ROBOT, SLOTS, Robot

T = TypeVar("T")

STATIONS = 3
PLAYS = 3
UPGRADED = "d10"


class Play(NamedTuple):
    """A card, the station it goes to, and the robot that then stands there.

    A refit takes two plays: the Refit card, whose `target` is the new part, and then that part, whose `target`
    is the place of the old one. Salvage's `target` is a place in the junkyard. Places count from 1.
    """

    card: str
    station: int | None = None
    robot: Robot = NO_ROBOT
    target: str = ""

    @property
    def key(self) -> str:
        station = "" if self.station is None else str(self.station + 1)
        return "-".join(filter(None, (self.card, station, self.target)))


class Bench(NamedTuple):
    """A hand and a mat.

    Attributes:
        played: The cards played this round.
        loose: The stations that were given an enhancement this round, whose order can still be swapped.
        fitting: The new part, halfway through a refit.
    """

    hand: tuple[str, ...] = ()
    stations: tuple[Robot, ...] = (NO_ROBOT,) * STATIONS
    recharging: Robot | None = None
    junkyard: tuple[Robot, ...] = ()
    played: tuple[str, ...] = ()
    loose: tuple[int, ...] = ()
    fitting: str = ""

    @property
    def plays_left(self) -> int:
        return PLAYS - len(self.played)

    @property
    def free_station(self) -> int | None:
        """Find an empty station, other than the one that is kept for a recharging robot."""
        kept = 0 if self.recharging is None else 1
        return self.stations.index(NO_ROBOT) if self.stations.count(NO_ROBOT) > kept else None

    def open_stations(self) -> list[tuple[int, Robot]]:
        """List the stations that can be built in, the fullest first."""
        free = self.free_station
        stations = [(at, robot) for at, robot in enumerate(self.stations) if robot != NO_ROBOT or at == free]
        return sorted(stations, key=lambda station: -len(station[1].parts))

    def survivors(self) -> list[Robot]:
        return [robot for robot in (*self.stations, self.recharging) if robot and robot.complete]

    def swappable(self) -> list[int]:
        return [at for at, robot in enumerate(self.stations) if at in self.loose and robot.has_two_orders]

    def standing(self, station: int, robot: Robot) -> "Bench":
        """Give the bench with a robot standing in a station, in place of whatever was there."""
        return self._replace(stations=put(self.stations, station, robot))

    def after(self, play: Play) -> "Bench":
        stations = self.stations
        loose = self.loose
        if play.station is not None:
            stations = put(stations, play.station, play.robot)
            if play.card in ENHANCEMENTS and not self.fitting:
                loose += (play.station,)
        return Bench(
            hand=_without(self.hand, play.card),
            stations=stations,
            recharging=self.recharging,
            junkyard=_without(self.junkyard, play.robot) if play.card == "salvage" else self.junkyard,
            played=(*self.played, play.card),
            loose=loose,
            fitting=play.target if play.card == "refit" else "",
        )

    def plays(self) -> list[Play]:
        """List every different way to play one more card."""
        return list(_plays(self))


@lru_cache(maxsize=2048)  # a hand's buttons, its stations and its advice all ask, and so does the move
def _plays(bench: Bench) -> Sequence[Play]:
    if bench.fitting:
        return list(_refits(bench, bench.fitting))
    if not bench.plays_left:
        return []
    cards = dict.fromkeys(bench.hand)
    plays = []
    for station, robot in bench.open_stations():
        for card in cards:
            built = with_card(robot, card)
            if built:
                plays.append(Play(card, station, built))
    if "salvage" in cards and bench.free_station is not None:
        # Robots that are alike are offered once.
        places = {robot: place for place, robot in enumerate(bench.junkyard, 1)}
        plays += [Play("salvage", bench.free_station, robot, str(place)) for robot, place in places.items()]
    if "refit" in cards and bench.plays_left > 1:
        plays += [Play("refit", target=card) for card in cards if any(_refits(bench, card))]
    return plays


def with_card(robot: Robot, card: str) -> Robot | None:
    """Add a card to a robot, if it has a place for it."""
    if card in BASES and not robot.base:
        return Robot(card, robot.enhancements)
    if card in ENHANCEMENTS and len(robot.enhancements) < SLOTS:
        return Robot(robot.base, (*robot.enhancements, card))
    if card == "upgrade" and robot.base and robot.sides < CARDS[UPGRADED].sides:
        return robot._replace(base=UPGRADED)
    if card == "switch" and robot.complete and not robot.switch:
        return robot._replace(switch=True)
    return None


def completions(robot: Robot, hand: tuple[str, ...], plays: int) -> set[Robot]:
    """Find every complete robot that this one can become with so many cards from the hand."""
    if robot.complete:
        return {robot}
    found: set[Robot] = set()
    if len(robot.parts) + plays > SLOTS:
        for index, card in enumerate(hand):
            built = with_card(robot, card)
            # Taking the cards in the hand's order finds each set of parts once.
            if built and len(built.parts) > len(robot.parts):
                found |= completions(built, hand[index + 1 :], plays - 1)
    return found


def _refits(bench: Bench, card: str) -> Iterator[Play]:
    for station, robot in enumerate(bench.stations):
        if not robot.complete:
            continue
        for place, old in enumerate(robot.parts):
            if old != card and CARDS[old].kind == CARDS[card].kind:
                base, *enhancements = put(robot.parts, place, card)
                yield Play(card, station, Robot(base, tuple(enhancements), robot.switch), str(place + 1))


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]
