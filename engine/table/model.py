"""What is stored of a table.

People appear only as the opaque ids of `engine.person`, and names are joined when drawing. So erasing a pupil
never has to rewrite a table.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, cast

from pydantic import SerializeAsAny, ValidationInfo, field_validator

from engine.frozen import FieldOf, Frozen, put
from engine.game import AnyGame
from engine.games.registry import GAMES
from engine.ids import NO_GROUP, NO_TABLE, NOBODY, GroupId, PersonId, TableId
from engine.moves import Event, Prompt, Seat
from engine.screen import Style

Status = Literal["lobby", "playing", "paused", "over"]
Ending = Literal["finished", "bell", "deadline", "forfeit", "ended", "expired"]


class Player(Frozen):
    """Whoever has a seat. A guest has no account, and the host presses for them."""

    kind: Literal["person", "guest", "computer"] = "person"
    person: PersonId = NOBODY
    level: str = "normal"
    misses: int = 0  # in a row
    acted: bool = False
    away: bool = False  # a computer stands in until they act again
    helped: bool = False  # a stand-in has moved for them
    left: bool = False
    removed: bool = False  # they left, and the game went on without their seat
    wants_end: bool = False
    teacher: bool = False
    was_busy: bool = False  # they joined while playing another game, so they have chosen to play two

    @property
    def present(self) -> bool:
        """Whether this is somebody who has not left."""
        return self.kind != "computer" and not self.left

    @property
    def stood_in_for(self) -> bool:
        """Whether a computer is playing in somebody's name."""
        return self.away or (self.left and not self.removed)

    @property
    def automatic(self) -> bool:
        return self.kind == "computer" or self.away or self.left


class Countdown(NamedTuple):
    """The time allowed for one seat's prompt."""

    name: str
    started: float
    deadline: float | None
    reminder: float | None


class Table(Frozen):
    """One game, from its lobby to its result."""

    __slots__ = ("_prompts",)  # a move asks for them many times, and a slot is not stored, compared or copied

    id: TableId
    game: str
    version: int  # of the game's state
    options: SerializeAsAny[Frozen]
    seed: str
    channel: str
    thread: str | None = None
    wants_thread: bool = False  # the thread is made after the table is stored
    hidden: bool = False  # it has no public board, and is played from hands alone
    host: PersonId = NOBODY
    players: tuple[Player, ...] = ()
    shared: bool = False
    timer: int = 90
    style: Style | None = None  # in place of the channel's
    rated: bool = False
    practice: bool = False

    bank: str = ""  # a revision
    questions: tuple[int, ...] = ()
    group: GroupId = NO_GROUP  # the class or tournament
    number: int = 0  # within the group
    match: bool = False  # absence forfeits
    needs_winner: bool = False
    sealed: bool = False  # no review until the tournament's round is over

    status: Status = "lobby"
    state: SerializeAsAny[Frozen] | None = None
    moves: int = 0
    recent: tuple[Event, ...] = ()
    clocks: dict[Seat, Countdown] = {}  # noqa: RUF012 (pydantic copies it)
    opened: float = 0
    touched: float = 0
    ends_at: float | None = None
    last_round: int | None = None  # set by the bell
    paused_by: Literal["", "absence", "player", "teacher"] = ""
    ending: Ending | None = None
    winners: tuple[Seat, ...] = ()
    rematch: TableId = NO_TABLE

    @field_validator("options", mode="before")
    @classmethod
    def _read_options(cls, options: Any, info: ValidationInfo) -> Frozen:
        read: Frozen = _rules(info).options_type.model_validate(options)
        return read

    @field_validator("state", mode="before")
    @classmethod
    def _read_state(cls, state: Any, info: ValidationInfo) -> Frozen | None:
        if state is None:
            return None
        game, stored = _rules(info), info.data.get("version", 0)
        if not 1 <= stored <= game.version:
            raise ValueError(f"{game.key} has no state version {stored}")
        for version in range(stored, game.version):
            state = game.upgrade(state, version)
        read: Frozen = game.state_type.model_validate(state)
        return read

    def model_post_init(self, _: Any) -> None:
        # The state was upgraded as it was read, and must not be upgraded twice.
        self.__dict__["version"] = self.rules.version

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def live(self) -> bool:
        return self.status != "over"

    @property
    def graded_quiz(self) -> bool:
        return not self.practice and self.rules.has("paper")

    @property
    def stays_open(self) -> bool:
        """Whether this is a teacher's quiz that is open for a stated time, as homework is."""
        stated = self.rules.stated_minutes(self.options) > 0
        return stated and self.graded_quiz and not (self.match or self.shared)

    @property
    def awaits_latecomers(self) -> bool:
        """Whether this is a quiz that is still open although all who have joined are done."""
        return self.stays_open and all(prompt.optional for prompt in self.prompts.values())

    def is_bystander(self, seat: Seat) -> bool:
        """Say whether a seat in a quiz is that of a teacher who has not started, and so is not really playing."""
        player = self.players[seat]
        return player.teacher and not player.acted and self.graded_quiz

    @property
    def prompts(self) -> dict[Seat, Prompt]:
        """Who is awaited, each prompt with an id."""
        try:
            return cast("dict[Seat, Prompt]", object.__getattribute__(self, "_prompts"))
        except AttributeError:
            object.__setattr__(self, "_prompts", prompts := self._ask())
            return prompts

    def _ask(self) -> dict[Seat, Prompt]:
        if self.status not in ("playing", "paused"):
            return {}
        return {
            seat: p if p.id else Prompt(f"m{self.moves}", p.seconds, p.clock, p.text, p.optional, p.where)
            for seat, p in self.rules.prompts(self.state).items()
        }

    @property
    def waiting_on(self) -> list[Seat]:
        """The seats that hold the game up: those who must act, or failing that those who may."""
        prompts = self.prompts
        return [seat for seat, prompt in prompts.items() if not prompt.optional] or list(prompts)

    def leaders(self, among: Sequence[Seat]) -> tuple[Seat, ...]:
        """Give those of some seats that have the best score."""
        scores = self.rules.standing(self.state).scores
        best = max((scores[seat] for seat in among), default=0)
        return tuple(seat for seat in among if scores[seat] == best)

    def seat_of(self, person: PersonId) -> Seat | None:
        return next((s for s, p in enumerate(self.players) if p.person == person and p.present), None)

    def seats_of(self, person: PersonId) -> list[Seat]:
        """List the seats that somebody presses for: their own, and the guests' if they host."""
        return [
            seat
            for seat, player in enumerate(self.players)
            if player.present and (person == self.host if player.kind == "guest" else person == player.person)
        ]

    def with_player(self, seat: Seat, **changes: FieldOf[Player]) -> "Table":
        return self.but(players=put(self.players, seat, self.players[seat].but(**changes)))


def _rules(info: ValidationInfo) -> AnyGame:
    if info.data.get("game") not in GAMES:
        raise ValueError("no such game")
    return GAMES[info.data["game"]]
