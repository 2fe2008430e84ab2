"""The options of a race, its state, and what may be seen of it."""

from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from engine.chance import Chance
from engine.frozen import Frozen, put
from engine.games.odds.track import Track, Variant
from engine.messages import msg
from engine.moves import Seat
from engine.parity import Parity
from engine.values import value_class

CROWD = 100  # the most who can roll together
SHORTEST_VARIANT = 8  # spaces, so that there is a star or a target before the finish

_AWAITED = ("rolling", "sending")  # phases


class Options(Frozen):
    """The options of both games."""

    length: int = Field(
        20, ge=5, le=60, description=msg("Spaces to the finish. Over 20 seats four; over 30, two")
    )
    mode: Literal["classic", "together"] = Field(
        "classic", description=msg("Take turns, or all roll together with up to 100 players")
    )

    @property
    def track(self) -> Track:
        return Track(self.length, together=self.mode == "together", calls=("evens",))

    @property
    def most_players(self) -> int:
        """Sending rivals back would make a long race among many endless."""
        if self.mode == "together":
            return CROWD
        if self.length <= 20:
            return 12
        if self.length <= 30:
            return 4
        return 2


class CallingOptions(Options):
    """The options of the game in which players call their rolls."""

    variant: Variant = Field("classic", description=msg("Stars to jump from, or targets to land on exactly"))

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if self.variant != "classic" and self.length < SHORTEST_VARIANT:
            raise ValueError(
                msg(
                    "variant={variant} needs a length of at least {length}.",
                    variant=self.variant,
                    length=SHORTEST_VARIANT,
                )
            )
        return self

    @property
    def track(self) -> Track:
        return Track(self.length, self.variant, together=self.mode == "together")


class FinishedTurn(NamedTuple):
    """A finished turn: its dice, the space that it began on, and whether the last die was a miss."""

    dice: tuple[int, ...]
    began: int
    missed: bool = False


class Racer(NamedTuple):
    """One seat.

    Attributes:
        acts: Counts its moves this turn, so that no prompt is ever repeated.
        all_hits: Counts its hits in the whole race, which splits a tie at the bell.
    """

    position: int = 0
    phase: Literal["rolling", "sending", "resting", "left"] = "resting"
    hits: tuple[int, ...] = ()
    called: Parity | None = None
    acts: int = 0
    last: FinishedTurn | None = None
    all_hits: int = 0

    @property
    def awaited(self) -> bool:
        return self.phase in _AWAITED


class ShownDice(NamedTuple):
    """The dice on the table: those of the turn that is going on, or else of the one before."""

    seat: Seat
    faces: tuple[int, ...]
    missed: bool  # by the last of them


class Race(Frozen):
    """The state. It is over when nobody is awaited."""

    track: Track
    racers: tuple[Racer, ...]
    first: Seat = 0
    round: int = 1
    turns: int = 0

    def with_racer(self, seat: Seat, racer: Racer) -> "Race":
        return self.but(racers=put(self.racers, seat, racer))

    @property
    def awaited(self) -> list[Seat]:
        return [seat for seat, racer in enumerate(self.racers) if racer.phase in _AWAITED]

    @property
    def leaders(self) -> tuple[Seat, ...]:
        racing = {seat: racer.position for seat, racer in enumerate(self.racers) if racer.phase != "left"}
        best = max(racing.values(), default=0)
        return tuple(seat for seat, position in racing.items() if position == best)


@value_class
class View:
    """What one seat or the channel sees.

    Attributes:
        positions: Of those who have not left.
        mover: Whose turn is shown: the one awaited seat or, when all roll together, the viewer.
        racer: The mover's turn, or an empty one.
    """

    track: Track
    round: int
    positions: dict[Seat, int]
    awaited: tuple[Seat, ...]
    seat: Seat | None
    mover: Seat | None
    racer: Racer
    dice: ShownDice | None = None

    @property
    def leader(self) -> Seat | None:
        """Whoever is further on than all the others."""
        best = max(self.positions.values(), default=0)
        level = [seat for seat, position in self.positions.items() if position == best]
        return level[0] if len(level) == 1 else None

    def place_of(self, seat: Seat) -> int:
        """Count from 1. Those who are level share a place."""
        return 1 + sum(position > self.positions[seat] for position in self.positions.values())

    @property
    def ranking(self) -> list[Seat]:
        return sorted(self.positions, key=lambda seat: -self.positions[seat])

    @property
    def rivals(self) -> list[Seat]:
        """Everybody but the mover, leaders first."""
        return [seat for seat in self.ranking if seat != self.mover]


def view_of(race: Race, seat: Seat | None) -> View:
    awaited = tuple(race.awaited)
    mover = seat
    if not race.track.together:
        mover = awaited[0] if awaited else None
    positions = {s: racer.position for s, racer in enumerate(race.racers) if racer.phase != "left"}
    racer = Racer() if mover is None else race.racers[mover]
    return View(race.track, race.round, positions, awaited, seat, mover, racer, _shown_dice(race, mover))


def _shown_dice(race: Race, mover: Seat | None) -> ShownDice | None:
    if mover is not None and race.racers[mover].hits:
        return ShownDice(mover, race.racers[mover].hits, missed=False)
    # When all roll together, each sees only their own.
    seat = mover if race.track.together else (race.first + race.turns - 1) % len(race.racers)
    if seat is None or (last := race.racers[seat].last) is None:
        return None
    return ShownDice(seat, last.dice, last.missed)


def vary_secrets(race: Race, seat: Seat | None, chance: Chance) -> Race:
    """Change the others' dice and calls, which are their own business when everybody rolls together."""
    if not race.track.together:
        return race
    for other, racer in enumerate(race.racers):
        if other == seat:
            continue
        varied = racer._replace(
            last=FinishedTurn(dice=(chance.roll(),), began=chance.below(race.track.length))
        )
        if racer.acts:  # until then everybody has the same moves, which the board offers
            hits = tuple(chance.roll() for _ in range(chance.below(3)))
            varied = varied._replace(hits=hits, called="odds" if racer.called == "evens" else "evens")
        race = race.with_racer(other, varied)
    return race
