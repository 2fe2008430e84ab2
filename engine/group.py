"""A group of tables. A class and a tournament are each one, and share how tables are made and watched."""

from typing import Any, ClassVar, Literal

from engine.frozen import Frozen
from engine.game import AnyGame
from engine.games.registry import GAMES
from engine.ids import NOBODY, GroupId, PersonId, TableId
from engine.moves import Seat
from engine.table.model import Ending, Table
from engine.table.seats import is_rated, rated_seats

MOST_MEMBERS = 256


class Group(Frozen):
    """What every group stores."""

    # Its command, as in `/class join`. It is never translated, so it must not stand in a sentence as a noun.
    word: ClassVar[str]

    id: GroupId
    game: str
    options: dict[str, Any]  # the game's; `game_options` reads them
    bank: str = ""  # a revision
    channel: str
    owner: PersonId
    practice: bool = False  # opened by a member, so it stays out of the grades
    status: Literal["open", "playing", "paused", "over"] = "open"
    members: tuple[PersonId, ...] = ()
    tables: tuple[TableId, ...] = ()  # the current ones
    opened: float
    touched: float

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def game_options(self) -> Any:
        return self.rules.options_type.model_validate(self.options)

    @property
    def live(self) -> bool:
        return self.status != "over"

    @property
    def deadline(self) -> float | None:
        """When the group next has something to do by itself."""
        return None


class Result(Frozen):
    """How a table ended. `people` is by seat, with "" for a computer or a teacher who only watched."""

    table: TableId
    game: str
    people: tuple[PersonId, ...]
    scores: tuple[int, ...]
    winners: tuple[Seat, ...]
    ending: Ending
    rated: tuple[Seat, ...] = ()  # the seats whose ratings it changes
    unfinished: tuple[Seat, ...] = ()  # the seats whose player left, or had a stand-in
    left: tuple[Seat, ...] = ()
    private_scores: bool = False  # they are marks, so a rating may follow only from who won

    @classmethod
    def of(cls, table: Table) -> "Result":
        assert table.ending
        seated = list(enumerate(table.players))
        return cls(
            table=table.id,
            game=table.game,
            people=tuple(NOBODY if table.is_bystander(seat) else player.person for seat, player in seated),
            scores=table.rules.standing(table.state).scores,
            winners=table.winners,
            ending=table.ending,
            rated=rated_seats(table) if _was_played(table) and is_rated(table) else (),
            left=tuple(seat for seat, player in seated if player.left),
            unfinished=tuple(seat for seat, player in seated if player.left or player.helped),
        )


def _was_played(table: Table) -> bool:
    if table.ending == "forfeit":
        # Walking out of a match is a loss, but never turning up is not a game.
        return any(player.left and player.acted for player in table.players)
    return table.ending in ("finished", "bell", "deadline")
