"""Battling Samurai's options, and what is stored while it is played."""

from typing import Annotated, Literal, Self

from pydantic import Field

from engine.frozen import Frozen, put
from engine.games.samurai.piles import Pile
from engine.messages import msg
from engine.moves import Seat
from engine.options import ByName
from engine.questions.selection import BankName, Difficulty, Topic

Phase = Literal["training", "skirmish", "lock-in", "steal", "challenge", "over"]


class Options(Frozen):
    """What a host can choose."""

    bank: BankName = ""
    pace: Literal["full", "quick"] = Field(
        "full", description=msg("full: all five pieces; quick: any three, and one skirmish a lap")
    )
    topic: Annotated[Topic, ByName()] = ""
    difficulty: Difficulty = 0


class Samurai(Frozen):
    """One player."""

    space: int = 0
    armour: tuple[int, ...] = ()  # in the order won
    skirmished_this_lap: bool = False
    earned: int = 0  # the spaces won by right answers, which split a tie


class QuestionInPlay(Frozen):
    """The question in play, and what has happened since it was drawn."""

    index: int
    form_text: str  # prompts are made without the bank, so a typed question's words are kept
    value: int = 0
    skirmished: bool = False
    tried: tuple[Seat, ...] = ()  # rivals who have had their one go
    # The rest are secrets.
    thief: Seat | None = None  # the first person among them to be right
    reserve: Seat | None = None  # the first computer to be right, which steals only if no person does
    held_right: bool = False  # how a computer answered on its own turn, while its rivals lock in

    def tried_by(self, rival: Seat, *, right: bool, by_computer: bool) -> Self:
        card = self.but(tried=(*self.tried, rival))
        if right and by_computer and self.reserve is None:
            return card.but(reserve=rival)
        if right and not by_computer and self.thief is None:
            return card.but(thief=rival)
        return card


class Battle(Frozen):
    """A game. `turn` stays with the original player when `player` is a rival who has stolen it."""

    seed: str
    quick: bool
    samurai: tuple[Samurai, ...]
    first: Seat
    turn: Seat
    player: Seat
    card: QuestionInPlay
    phase: Phase = "training"
    round: int = 1
    asked: int = 0
    training: Pile = Pile()
    challenges: Pile = Pile()
    to_roll: tuple[Seat, ...] = ()  # rivals yet to take their blow in a skirmish

    @property
    def goal(self) -> int:
        """Give the number of pieces that wins."""
        return 3 if self.quick else 5

    @property
    def rivals(self) -> list[Seat]:
        """List the other seats, round the table from the one whose turn it is."""
        return [*range(self.turn + 1, len(self.samurai)), *range(self.turn)]

    @property
    def may_steal(self) -> list[Seat]:
        tried = self.card.tried
        return [seat for seat in self.rivals if seat not in tried]

    def with_samurai(self, seat: Seat, samurai: Samurai) -> Self:
        return self.but(samurai=put(self.samurai, seat, samurai))
