"""What is stored, and the part of it that everybody can see."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from engine.frozen import FieldOf, Frozen, put
from engine.games.baron.europe import ENGLAND, GERMANY, Place
from engine.messages import msg
from engine.moves import Seat
from engine.options import ByName
from engine.parity import Parity
from engine.values import value_class

# A turn is take-off and flight, then scramble and hunt for the Baron. A fight can interrupt either half: it is
# a defence and, if that is won, a counter and a drive. The first of each pair rolls, and the second moves.
Phase = Literal["take-off", "flight", "scramble", "hunt", "defence", "counter", "drive", "over"]


class Options(Frozen):
    """What the host may choose."""

    vips: int = Field(default=6, ge=1, le=12, description=msg("How many VIPs to bring to England to win"))
    pace: Annotated[Literal["steady", "quick"], ByName()] = Field(
        "steady", description=msg("Quick rolls the dice for your flight and for the Baron by itself")
    )


class LatestRoll(NamedTuple):
    """A die, and who rolled it."""

    seat: Seat
    die: int


class Pilot(Frozen):
    """One player's plane, VIPs and pickup card."""

    place: Place = ENGLAND
    aboard: int = 0
    delivered: int = 0
    card: Place | None = None


class Sky(Frozen):
    """Everything that lies face up.

    Attributes:
        turn: How many turns have begun.
        steps: What is left of the roll that is being used.
        fought: Who has been in a fight in this half of the turn. The last of them is in the current one.
        called: What the defender has nominated, and not yet rolled for.
        landing: The plane that flew into this fight has landed exactly on its pickup point.
        quick: Every die but a fight's rolls itself, so nobody is ever awaited in a phase that only rolls.
        rolled: The latest roll, for the picture to show.
    """

    goal: int
    pilots: tuple[Pilot, ...]
    first: Seat
    baron: Place = GERMANY
    turn: int = 0
    phase: Phase = "take-off"
    steps: int = 0
    fought: tuple[Seat, ...] = ()
    called: Parity | None = None
    landing: bool = False
    quick: bool = False
    rolled: LatestRoll | None = None

    @property
    def mover(self) -> Seat:
        """Give the seat whose turn it is."""
        return (self.first + self.turn - 1) % len(self.pilots)

    @property
    def awaited(self) -> Seat:
        """Give the seat that must act, which in a fight is the defender, whoever's turn it is."""
        if self.phase in {"defence", "counter", "drive"}:
            return self.fought[-1]
        return self.mover

    def round_from(self, seat: Seat) -> list[Seat]:
        """List every seat in playing order, beginning with this one."""
        return [*range(seat, len(self.pilots)), *range(seat)]


class State(Frozen):
    """The sky, and the pickup cards that nobody holds. The deck is drawn from its front."""

    sky: Sky
    deck: tuple[Place, ...]
    discards: tuple[Place, ...] = ()

    def with_sky(self, **changes: FieldOf[Sky]) -> "State":
        return self.but(sky=self.sky.but(**changes))

    def with_roll(self, die: int) -> "State":
        return self.with_sky(rolled=LatestRoll(self.sky.awaited, die))

    def with_pilot(self, seat: Seat, **changes: FieldOf[Pilot]) -> "State":
        return self.with_sky(pilots=put(self.sky.pilots, seat, self.sky.pilots[seat].but(**changes)))


@value_class
class View:
    """The sky as one seat sees it, or with None the channel. Only the deck is hidden."""

    sky: Sky
    seat: Seat | None
