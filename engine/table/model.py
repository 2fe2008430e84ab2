"""What is stored of a table.

People appear only as the opaque ids of `engine.person`, and names are joined when drawing. So erasing a pupil
never has to rewrite a table.

A `Table` is put together from small parts, which are its base classes. So it is still one flat document, and
`table.status` needs no path.
"""

from collections.abc import Sequence
from operator import not_
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field, SerializeAsAny, ValidationInfo, field_validator

from engine.frozen import FieldOf, Frozen, put
from engine.game import AnyGame
from engine.games.registry import GAMES
from engine.ids import NO_GROUP, NO_TABLE, NOBODY, GroupId, PersonId, TableId
from engine.moves import Event, Prompt, Seat
from engine.screen import Style
from engine.words import HOUR

SLOW_SECONDS = HOUR  # for a move, from which a game is slow

_read_slot = object.__getattribute__  # which fails sooner than a model's own way does

Status = Literal["lobby", "playing", "paused", "over"]
Ending = Literal["finished", "bell", "deadline", "forfeit", "ended", "expired"]


class Player(Frozen):
    """Whoever has a seat. A guest has no account, and the host presses for them."""

    kind: Literal["person", "guest", "computer"] = "person"
    person: PersonId = NOBODY
    level: str = "normal"
    misses: int = 0  # in a row
    acted: bool = False  # they have made a move of their own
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
        """Whether a computer makes this seat's moves."""
        return self.kind == "computer" or self.away or self.left


class Countdown(NamedTuple):
    """The time allowed for one seat's prompt. It runs on for as long as the seat's prompts give the same `name`."""

    name: str
    started: float
    deadline: float | None
    reminder: float | None


class PartAnswer(NamedTuple):
    """The letters that a seat has pressed on the answer pad, for one prompt."""

    prompt_id: str
    letters: str


class Alone(Frozen):
    """What a table is for, if one pupil works through its questions alone.

    Attributes:
        activity: The id of the homework, under which its marks are filed.
        title: Its teacher's name for it. For practice it is the bank's, and empty for the pupil's own mistakes.
    """

    kind: Literal["homework", "practice"]
    activity: str = ""
    title: str = ""


class TableSetup(Frozen):
    """Which table this is, and what is played at it.

    Attributes:
        game: The game's key.
        version: Of the game's state. See `Game.upgrade`.
        seed: The secret from which all its chance is drawn.
    """

    id: TableId
    game: str
    version: int
    options: SerializeAsAny[Frozen]
    seed: str

    @field_validator("options", mode="before")
    @classmethod
    def _read_options(cls, options: Any, info: ValidationInfo) -> Frozen:
        read: Frozen = _rules(info).options_type.model_validate(options)
        return read

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]


class TablePlace(Frozen):
    """Where its board is.

    Attributes:
        wants_thread: It is waiting for a thread, which is made only after the table is stored.
        hidden: It has no public board, and is played from hands alone.
    """

    channel: str
    thread: str | None = None
    wants_thread: bool = False
    hidden: bool = False


class TableSeats(Frozen):
    """Who is at it.

    Attributes:
        host: Whoever starts and ends the game, and presses for the guests. They need no seat.
        players: By seat. Once the game has begun, a player who leaves stays here, so that seats keep their numbers.
    """

    host: PersonId = NOBODY
    players: tuple[Player, ...] = ()

    def seat_of(self, person: PersonId) -> Seat | None:
        for seat, player in enumerate(self.players):
            if player.person == person and player.present:
                return seat
        return None

    def seats_of(self, person: PersonId) -> list[Seat]:
        """List the seats that somebody presses for: their own, and the guests' if they host."""
        is_host = person == self.host
        seats = []
        for seat, player in enumerate(self.players):
            if is_host or player.person == person:  # which rules out most of a crowd at little cost
                presser = self.host if player.kind == "guest" else player.person
                if player.present and presser == person:
                    seats.append(seat)
        return seats

    def with_player(self, seat: Seat, **changes: FieldOf[Player]) -> Self:
        return self.but(players=put(self.players, seat, self.players[seat].but(**changes)))


class TableTerms(Frozen):
    """How the game is played, and what it counts for.

    Attributes:
        shared: Everybody looks at one screen, so there are no clocks and no private hands.
        timer: The seconds allowed for a move, or 0 for no limit.
        style: How it is drawn, in place of the channel's style.
        rated: Its result may change ratings. `seats.is_rated` says whether it will.
        practice: Its marks stay out of the grades.
        bank: The revision of the bank that its questions come from.
        questions: Indexes into the bank, where a tournament has dealt them.
        author: The member who wrote the bank. They know its answers, so they are not rated.
    """

    shared: bool = False
    timer: int = 90
    style: Style | None = None
    rated: bool = False
    practice: bool = False
    bank: str = ""
    questions: tuple[int, ...] = ()
    author: PersonId = Field(default=NOBODY, exclude_if=not_)


class TableMembership(Frozen):
    """Its part in a class, a tournament or a pupil's own work, if it has one.

    Attributes:
        number: Within the group, from 1.
        match: It is a tournament's, so absence forfeits and nobody else can have a seat.
        needs_winner: It is a knockout match, which may not be drawn.
        sealed: There is no review until the tournament's round is over.
        challenge: One of its two players challenged the other, so nobody else can have a seat.
    """

    group: GroupId = NO_GROUP
    number: int = 0
    match: bool = False
    needs_winner: bool = False
    sealed: bool = False
    challenge: bool = Field(default=False, exclude_if=not_)
    alone: Alone | None = Field(default=None, exclude_if=not_)


class TableProgress(Frozen):
    """How far the game has got. Times are play time, which stands still while the bot is down.

    Attributes:
        state: The game's own, or None until it starts.
        moves: How many steps it has taken. Chance is keyed by this, so a retried move rolls the same dice.
        host_moves: How many of those were the host's, in a hosted game. The host's buttons carry it.
        recent: The events that the board and the hands are telling.
        clocks: One for each seat that is awaited.
        shared_clock: In place of those, in a game that is in step. Its reminder is its end without extra time.
        part_answers: What seats have pressed so far, where an answer takes several presses.
        pressed: In a slow game, when each seat last pressed anything.
        calls: In a slow game, when to call each seat that has not yet been told of its turn.
        touched: When it last changed. While it is paused, that is when its clocks stopped.
        ends_at: When it is stopped, however it stands.
        last_round: The round in which the bell rang.
    """

    status: Status = "lobby"
    state: SerializeAsAny[Frozen] | None = None
    moves: int = 0
    # It is stored only once it is used, so every other game's table keeps its released form.
    host_moves: int = Field(default=0, exclude_if=not_)
    recent: tuple[Event, ...] = ()
    clocks: dict[Seat, Countdown] = {}  # noqa: RUF012 (pydantic copies it)
    shared_clock: Countdown | None = Field(default=None, exclude_if=not_)
    part_answers: dict[Seat, PartAnswer] = Field(default={}, exclude_if=not_)
    pressed: dict[Seat, float] = Field(default={}, exclude_if=not_)
    calls: dict[Seat, float] = Field(default={}, exclude_if=not_)
    opened: float = 0
    touched: float = 0
    ends_at: float | None = None
    last_round: int | None = None
    paused_by: Literal["", "absence", "host", "player", "teacher"] = ""

    @property
    def live(self) -> bool:
        return self.status != "over"

    @property
    def all_clocks(self) -> list[Countdown]:
        return [self.shared_clock] if self.shared_clock else list(self.clocks.values())

    @property
    def under_way(self) -> bool:
        """Whether the game has begun and is not over."""
        return self.status in ("playing", "paused")


class TableOutcome(Frozen):
    """How it ended, and the table that was opened to play again."""

    ending: Ending | None = None
    winners: tuple[Seat, ...] = ()
    rematch: TableId = NO_TABLE


# Pydantic takes fields from the last base first. That is the order in which they are stored and read, and the
# game must have been read before its state can be.
class Table(TableOutcome, TableProgress, TableMembership, TableTerms, TableSeats, TablePlace, TableSetup):
    """One game, from its lobby to its result. Its parts hold the fields, and here is what needs several parts."""

    __slots__ = ("_prompts",)  # a move asks for them many times, and a slot is not stored, compared or copied

    @field_validator("state", mode="before")
    @classmethod
    def _read_state(cls, state: Any, info: ValidationInfo) -> Frozen | None:
        if state is None:
            return None
        game = _rules(info)
        stored = info.data.get("version", 0)
        if not 1 <= stored <= game.version:
            # Not translated: it goes to the log.
            raise ValueError(f"{game.key} has no state version {stored}")
        for version in range(stored, game.version):
            state = game.upgrade(state, version)
        read: Frozen = game.state_type.model_validate(state)
        return read

    def model_post_init(self, _: Any) -> None:
        # The state was upgraded as it was read, and must not be upgraded twice.
        self.__dict__["version"] = self.rules.version

    @property
    def activity(self) -> str:
        """The id of what its marks are filed under: its group, its homework, or else itself."""
        return self.group or (self.alone and self.alone.activity) or self.id

    @property
    def is_slow(self) -> bool:
        """Whether its players come and go between moves, and so must be told when it is their turn."""
        if self.challenge:
            return not 0 < self.timer < SLOW_SECONDS
        if self.timer < SLOW_SECONDS or self.shared:
            return False
        traits = self.rules.traits
        # A quiz has clocks of its own, unless a tournament gives its players the whole round for it.
        return not traits.in_step and (self.match or not traits.self_paced)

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
        if not self.stays_open or self.awaits_host:
            return False
        return all(prompt.optional for prompt in self.prompts.values())

    @property
    def awaits_host(self) -> bool:
        """Whether no seat is being asked, so that only a move of the host's can take the game on."""
        return self.rules.traits.hosted and self.under_way and not self.prompts

    def is_bystander(self, seat: Seat) -> bool:
        """Say whether a seat in a quiz is that of a teacher who has not started, and so is not really playing."""
        player = self.players[seat]
        return player.teacher and not player.acted and self.graded_quiz

    @property
    def prompts(self) -> dict[Seat, Prompt]:
        """Who is awaited, each prompt with an id."""
        prompts: dict[Seat, Prompt]
        try:
            prompts = _read_slot(self, "_prompts")
        except AttributeError:
            prompts = self._ask()
            object.__setattr__(self, "_prompts", prompts)
        return prompts

    def _ask(self) -> dict[Seat, Prompt]:
        if not self.under_way:
            return {}
        prompts = {}
        for seat, prompt in self.rules.prompts(self.state).items():
            prompts[seat] = prompt if prompt.id else _with_id(prompt, f"m{self.moves}")
        return prompts

    def with_clocks(self, **changes: FieldOf[TableProgress]) -> Self:
        """Do as `but` for clocks and times, and keep the prompts, which those do not change."""
        table = self.but(**changes)
        object.__setattr__(table, "_prompts", self.prompts)
        return table

    @property
    def waiting_on(self) -> list[Seat]:
        """The seats that hold the game up: those who must act, or failing that those who may."""
        prompts = self.prompts
        return [seat for seat, prompt in prompts.items() if not prompt.optional] or list(prompts)

    def letters_so_far(self, seat: Seat) -> str:
        """Give what a seat has pressed on the answer pad for the prompt that it has now."""
        part = self.part_answers.get(seat)
        prompt = self.prompts.get(seat)
        return part.letters if part and prompt and part.prompt_id == prompt.id else ""

    def has_sent_pad(self, seat: Seat) -> bool:
        """Say whether a seat has given an answer that it may still change, and has not begun another."""
        prompt = self.prompts.get(seat)
        has_answered = self.rules.traits.in_step and prompt is not None and prompt.optional
        return has_answered and not self.letters_so_far(seat)

    def leaders(self, among: Sequence[Seat]) -> tuple[Seat, ...]:
        """Give those of some seats that have the best score."""
        merits = self.rules.standing(self.state).merits
        best = max((merits[seat] for seat in among), default=())
        return tuple(seat for seat in among if merits[seat] == best)


def _with_id(prompt: Prompt, id_: str) -> Prompt:
    # This is done for every move, and `dataclasses.replace` is slower.
    return Prompt(id_, prompt.seconds, prompt.clock, prompt.text, prompt.optional, prompt.where)


def _rules(info: ValidationInfo) -> AnyGame:
    if info.data.get("game") not in GAMES:
        raise ValueError("no such game")
    return GAMES[info.data["game"]]
