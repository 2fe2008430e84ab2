"""The options, and a game as it is stored."""

from typing import Annotated, Literal

from pydantic import Field

from engine.frozen import FieldOf, Frozen, put
from engine.games.brew.model import Job
from engine.games.brew.valley import STILL, Place
from engine.identity_cache import cache_by_identity
from engine.messages import msg
from engine.moves import Seat
from engine.options import ByName
from engine.values import value_class

Phase = Literal["personality", "kind", "move", "whom", "gift", "keep", "sum", "harm", "reroll"]
Ending = Literal["festival", "late", "overrun", "stopped"]
Loss = Literal["trouble", "drink", "friend"]

MOST_ARRIVALS = 3


class Options(Frozen):
    """What the host can change."""

    difficulty: Literal["easy", "normal", "hard"] = Field(
        "normal", description=msg("How many days the team gets")
    )
    pace: Literal["full", "quick"] = Field(
        "full", description=msg("Quick is a small order in about half the days")
    )
    team: Literal["pick", "dealt", "warriors", "rogues", "scholars"] = Field(
        "pick",
        description=msg("Pick characters, have them dealt, or see what happens when everyone is alike"),
    )
    trading: Literal["on", "off"] = Field(
        "on", description=msg("Turn it off to see how a team does without sharing")
    )
    sums: Literal["off", "add", "multiply"] = Field(
        "off", description=msg("Ask for the sum or product of the two dice kept, for the gradebook")
    )
    turns: Annotated[Literal["each", "together"], ByName()] = Field(
        "each", description=msg("Together lets everybody take the day's turn at once, with less waiting")
    )


class Batch(Frozen):
    """A drink that has been begun. What was `spilt` must be replaced before it goes on."""

    recipe: str
    successes: int = 0
    spilt: tuple[str, ...] = ()


class Deeds(Frozen):
    """What one player has done for the team."""

    found: int = 0
    given: int = 0
    successes: int = 0
    drinks: int = 0
    shooed: int = 0
    helped: int = 0

    @property
    def hearts(self) -> int:
        """Score the help. Gifts count up to what was found, so passing a thing to and fro earns nothing."""
        return self.found + min(self.given, self.found) + 2 * (self.successes + self.helped)


class Hero(Frozen):
    """A player's character. `practice` counts the turns spent on each of `JOBS`."""

    personality: str = ""
    kind: str = ""
    at: Place = STILL
    bag: tuple[str, ...] = ()
    treasures: tuple[str, ...] = ()
    batches: tuple[Batch, ...] = ()
    bumps: int = 0
    knocked_out: bool = False
    practice: tuple[int, ...] = (0, 0, 0)
    deeds: Deeds = Deeds()


class Trouble(Frozen):
    """A trouble on the map, which needs `left` more successes and steps inwards in `nights` nights."""

    kind: str
    at: Place
    left: int
    nights: int


class Interruption(Frozen):
    """What a turn was about until a friend shooed it, brewed it or walked away."""

    lost: Loss
    by: Seat


class HeroTurn(Frozen):
    """The turn being played, with the `hexes` moved so far.

    A roll is for a `job`, and is aimed at a `recipe` or at the number of a `trouble`. `steps` and
    `interruption` are kept only when the team plays together.
    """

    seat: Seat = 0
    phase: Phase = "move"
    hexes: int = 0
    friend: Seat = 0
    job: Job = "search"
    recipe: str = ""
    trouble: int = 0
    dice: tuple[int, ...] = ()
    kept: tuple[int, int] = (0, 0)
    rerolls: int = 0
    may_reroll: bool = False
    steps: int = 0
    interruption: Interruption | None = None


class State(Frozen):
    """A game. Nothing in it is secret: treasures, recipes and troubles are drawn at the moment they turn up.

    Attributes:
        order: The drinks that the festival still wants.
        served: The lines of the order that have been filled.
        surprises: The surprise recipes that are known and not yet brewed.
        discovered: Every surprise recipe and treasure that has turned up.
        coming: The day on which each trouble yet to appear will do so.
        arrivals: How many troubles have reached the still.
        other_turns: When the team plays together, the turns besides `turn` that are not over yet.
    """

    options: Options
    heroes: tuple[Hero, ...]
    days: int
    order: tuple[str, ...]
    day: int = 1
    turn: HeroTurn = HeroTurn()
    served: tuple[str, ...] = ()
    surprises: tuple[str, ...] = ()
    discovered: tuple[str, ...] = ()
    troubles: tuple[Trouble, ...] = ()
    coming: tuple[int, ...] = ()
    arrivals: int = 0
    ending: Ending | None = None
    other_turns: tuple[HeroTurn, ...] = ()

    @property
    def hero(self) -> Hero:
        """The character whose turn it is."""
        return self.heroes[self.turn.seat]

    @property
    def picking(self) -> bool:
        return self.turn.phase in ("personality", "kind")

    @property
    def together(self) -> bool:
        """Whether everybody takes their turn at once. Characters are always picked one at a time."""
        return self.options.turns == "together" and not self.picking

    @property
    def open_turns(self) -> tuple[HeroTurn, ...]:
        return self.turn, *self.other_turns

    @property
    def awaited(self) -> list[HeroTurn]:
        """The turns that can be played now, by seat."""
        if not (self.other_turns or self.together):
            return [self.turn]
        turns = (turn for turn in self.open_turns if not (self.together and self.is_asleep(turn)))
        return sorted(turns, key=lambda turn: turn.seat)

    def is_asleep(self, turn: HeroTurn) -> bool:
        """Say whether a turn cannot begin, unless a friend helps first."""
        return turn.phase == "move" and self.heroes[turn.seat].knocked_out

    def has_played(self, seat: Seat) -> bool:
        """Say whether a seat has had today's turn."""
        if self.together:
            return all(turn.seat != seat for turn in self.open_turns)
        return seat < self.turn.seat

    def turned_to(self, seat: Seat | None) -> "State":
        """Make a seat's turn the one that the rules look at, if it has one open."""
        for turn in self.other_turns:
            if turn.seat == seat:
                others = (other for other in self.open_turns if other is not turn)
                return self.but(turn=turn, other_turns=tuple(sorted(others, key=lambda other: other.seat)))
        return self

    def with_hero(self, seat: Seat, **changes: FieldOf[Hero]) -> "State":
        return self.but(heroes=put(self.heroes, seat, self.heroes[seat].but(**changes)))

    def with_turn(self, **changes: FieldOf[HeroTurn]) -> "State":
        return self.but(turn=self.turn.but(**changes))

    def with_deeds(self, **more: int) -> "State":
        """Add to the deeds of the player whose turn it is."""
        deeds = self.hero.deeds
        totals = {deed: getattr(deeds, deed) + number for deed, number in more.items()}
        return self.with_hero(self.turn.seat, deeds=deeds.but(**totals))


@value_class
class View:
    """What a seat knows, which in this game is everything."""

    state: State
    seat: Seat | None

    @property
    def reader(self) -> Seat | None:
        """Whom a screen speaks to: its own seat, or on the board the one player who is asked."""
        if self.seat is None and not self.state.together:
            return self.state.turn.seat
        return self.seat

    @property
    def own(self) -> State:
        """The game, turned to this seat."""
        return _turned_to(self.state, self.seat) if self.state.other_turns else self.state


# What is worked out from a state is remembered by its identity, so a seat's views must all have the same one.
_turned_to = cache_by_identity(maxsize=256)(State.turned_to)
