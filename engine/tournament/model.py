"""What is stored of a tournament: who met whom, and how each match ended. Standings are worked out from that."""

from typing import Literal

from engine.frozen import Frozen, put
from engine.group import Group
from engine.ids import NO_TABLE, NOBODY, PersonId, TableId
from engine.words import DAY

Format = Literal["swiss", "knockout", "round-robin"]
# How a match was decided. `ruling` is the organiser's word, and `toss` settles a knockout game that was drawn.
Decision = Literal["play", "forfeit", "toss", "ruling"]

OPEN_SECONDS = 14 * DAY  # how long a tournament that nobody joins or starts is kept open


class Match(Frozen):
    """Two players, or one with a bye, or none in a branch of a bracket that nobody came through."""

    players: tuple[PersonId, ...]
    table: TableId = NO_TABLE
    decided: Decision | None = None
    winners: tuple[PersonId, ...] = ()  # both, for a draw
    scores: tuple[int, ...] = (0, 0)

    @property
    def contested(self) -> bool:
        return len(self.players) == 2

    @property
    def pending(self) -> bool:
        return self.contested and self.decided is None

    @property
    def through(self) -> tuple[PersonId, ...]:
        """Those who did not lose. A bye counts as a win."""
        return self.winners if self.contested else self.players

    def points(self, player: PersonId) -> float:
        return 1 / len(self.through) if player in self.through else 0

    def rival(self, player: PersonId) -> PersonId:
        """Give the other player, or nobody for a bye."""
        return next((other for other in self.players if other != player), NOBODY)


Round = tuple[Match, ...]


class Wishes(Frozen):
    """What the organiser asked for. 0 leaves it to be worked out."""

    rounds: int = 0
    questions: int = 0
    minutes: int = 0  # for the whole tournament
    days: int = 0  # for each round


class Tournament(Group):
    """A group of two-player tables, round after round. Once it has started, `members` is in seeded order."""

    word = "tournament"

    format: Format = "swiss"
    wishes: Wishes = Wishes()
    seed: str

    length: int = 0  # in rounds
    round_seconds: int = 0
    rounds: tuple[Round, ...] = ()
    round_began: float = 0
    extra_seconds: int = 0  # added to this round for a player who has extra time
    dealt: tuple[int, ...] = ()  # this round's questions
    asked: tuple[int, ...] = ()  # those of earlier rounds, the longest ago first
    dropped: tuple[PersonId, ...] = ()
    missed: tuple[PersonId, ...] = ()  # those who did not come to the last round

    @property
    def deadline(self) -> float | None:
        if self.status == "open":
            return self.touched + OPEN_SECONDS
        return self.round_ends if self.live else None

    @property
    def round_ends(self) -> float:
        return self.round_began + self.round_seconds + self.extra_seconds

    @property
    def knockout(self) -> bool:
        return self.format == "knockout"

    @property
    def current(self) -> Round:
        return self.rounds[-1] if self.rounds else ()

    def matches_of(self, player: PersonId) -> dict[int, Match]:
        """Give a player's matches and byes by the number of their round, which counts from 1."""
        return {
            number: match
            for number, matches in enumerate(self.rounds, 1)
            for match in matches
            if player in match.players
        }

    def with_round(self, number: int, matches: Round) -> "Tournament":
        return self.but(rounds=put(self.rounds, number - 1, matches))
