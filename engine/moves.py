"""What a game and its table say to each other. Players are only ever seat numbers here."""

from collections.abc import Mapping
from dataclasses import field
from enum import Enum
from typing import Any, Generic, TypeVar

from engine.frozen import Frozen
from engine.questions.model import Bank
from engine.screen import Tone
from engine.values import value_class

Seat = int
S = TypeVar("S")

MAX_KEY = 32
MAX_PROMPT_ID = 16


# Not translated: its values are never shown.
class Where(Enum):
    """Where a prompt's buttons are, and who sees the reply."""

    BOARD = "buttons on the board, which is the reply"
    ASIDE = "buttons on the board, and a private reply"
    HAND = "buttons in the player's hand, and a private reply"


@value_class
class Prompt:
    """Something that one seat is being asked.

    Attributes:
        id: Buttons carry it, so a seat must never be given the same id again after acting on it. Seats that
            share an id share the board's buttons. Empty means the table's move number, which is right wherever
            one player acts at a time. At most `MAX_PROMPT_ID` characters, with no colon.
        seconds: Its time limit. None means the table's turn timer, and 0 no limit.
        clock: Prompts in a row that name the same clock share one deadline. Empty means the id.
        text: The question to put above a box for a typed answer. Empty means that only choices will do.
        optional: Ignoring it earns no reminder and no miss.
    """

    id: str = ""
    seconds: int | None = None
    clock: str = ""
    text: str = ""
    optional: bool = False
    where: Where = Where.BOARD


@value_class
class Timer:
    """A clock for a whole table, which makes a move of the host's when it runs out.

    Attributes:
        name: It runs on, from when it started, for as long as the game gives the same one.
        seconds: They can grow while it runs.
        key: The move to make. It need not be one that the host is offered.
        waits_for: The seats whose extra time it allows for.
    """

    name: str
    seconds: int
    key: str
    waits_for: tuple[Seat, ...] = ()


@value_class
class Choice:
    """A legal move.

    Attributes:
        key: What `/move` takes: lower case, at most `MAX_KEY` characters, with no colon or space.
        label: What the move does, with no emoji: "Move forward 10". `{rival}` becomes the rival's name.
        verb: Another command that makes it: `roll`, `nominate` or `answer`.
        says: What may follow the verb, in lower case; "" is the verb alone. Where two choices say the same
            thing, it means the one that says it earlier.
        button: False for a move that is left to a menu, or with a verb of its own to typing.
        option: The key of the question's option that it picks, or takes back.
        shortcut: It stands for several other moves and shares their words, so a part of its label never means it.
    """

    key: str
    label: str
    emoji: str = ""
    verb: str = "move"
    says: tuple[str, ...] = ("",)
    rival: Seat | None = None
    tone: Tone = "plain"
    button: bool = True
    option: str = field(default="", compare=False, repr=False)
    shortcut: bool = field(default=False, compare=False, repr=False)


@value_class
class Action:
    """What a seat does: one of a choice's `key`, typed `text`, or a computer's `accuracy`.

    The rules settle an accuracy by chance, so that a computer never needs to see an answer. `seconds` is how
    long the prompt's clock had run, scaled down for a pupil with extra time. `by_clock` is an answer that the table
    sent for them as their time ran out, so they may not be looking.
    """

    key: str = ""
    text: str | None = None
    accuracy: float | None = None
    seconds: float = 0.0
    by_clock: bool = False


class Event(Frozen):
    """Something that happened. It is logged, so it holds no name, no message and nothing that a player typed."""

    what: str
    seat: Seat | None = None
    rival: Seat | None = None
    facts: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies it)
    secret: bool = False


def happened(
    what: str, seat: Seat | None = None, *, rival: Seat | None = None, secret: bool = False, **facts: Any
) -> Event:
    """Make an event. `what` is in the past tense, facts are JSON, and only its seat is told a secret."""
    return Event(what=what, seat=seat, rival=rival, facts=facts, secret=secret)


@value_class
class Answer:
    """A line for the gradebook. The table drops those that a computer gave.

    `given` is None when time ran out, which is not a wrong answer. `index` is the question's place in the
    bank, if it came from one; a wrong answer to such a question can be disputed. `slip` is the message of the
    `Slip` that explains a wrong answer, if one does.
    """

    seat: Seat
    question: str
    topic: str
    expected: str
    given: str | None
    right: bool
    index: int | None = None
    typed: bool = False
    slip: str = ""

    @property
    def disputable(self) -> bool:
        return bool(self.given) and not self.right and self.index is not None

    @property
    def appealable(self) -> bool:
        """Whether it can be disputed as a typed answer is, by an appeal. One that was picked is queried."""
        return self.typed and self.disputable


@value_class
class Step(Generic[S]):
    """The state after a move, and what the move caused."""

    state: S
    events: tuple[Event, ...] = ()
    answers: tuple[Answer, ...] = ()

    def then(self, later: "Step[S]") -> "Step[S]":
        """Follow this step with one that was taken from its state."""
        return Step(later.state, self.events + later.events, self.answers + later.answers)


@value_class
class Standing:
    """How the game stands at any moment.

    Attributes:
        round: From 1. It goes up only when everybody has had the same number of turns.
        scores: By seat; higher is better.
        length: How much has been played, in the game's own unit.
        winners: Once over: several for a shared win, and none when a team has lost.
        first: The seat that took the first turn.
        progress: By seat, how near each is to scoring again. It splits a tie when a game is stopped early.
    """

    round: int
    scores: tuple[int, ...]
    length: int
    over: bool = False
    winners: tuple[Seat, ...] = ()
    first: Seat = 0
    progress: tuple[int, ...] = ()

    @property
    def merits(self) -> list[tuple[int, ...]]:
        """By seat, what to rank by."""
        return [(score, *self.progress[seat : seat + 1]) for seat, score in enumerate(self.scores)]


@value_class
class Materials:
    """What a game needs from outside, read-only.

    Attributes:
        bank: Given to a game whose traits include `uses_bank`.
        questions: The indexes to ask, in order, where a tournament has dealt them; spares for a tie come last.
        needs_winner: A knockout match, which may not be drawn.
        in_public: A shared screen, where everybody sees everybody's questions.
        awards: The cards that a teacher has awarded to each seat.
        by_surname: The seats in alphabetical order of surname. Given to `setup` only.
        graded: A teacher's quiz, which each pupil sits to the end whatever the others do.
        private_marks: No view may show one seat's marks to another, or to the channel.
        stays_open: It does not end when those who have joined are done, since more may come.
        bystanders: Teachers' seats, which nobody waits for unless they start.
        alone: One pupil works through it, with no clock and no rival.
        held: What each seat last typed, in a game that is `in_step`. Given to moves only.
        unsent: The letters on each seat's answer pad, where they lack only Done. Given to `host_move` only.
        given: What the seat answered, by the question's index. Given to `review` only.
        shut: The questions whose answers must not be shown yet. Given to `review`, and to practice alone.
        regraded: Whether the seat's answer is right, where a teacher has changed that. Given to `review` only.
        withdrawn: The questions that no longer count. Given to `review` only.
    """

    bank: Bank | None = None
    questions: tuple[int, ...] = ()
    needs_winner: bool = False
    awards: Mapping[Seat, tuple[str, ...]] = field(default_factory=dict)
    by_surname: tuple[Seat, ...] = ()
    in_public: bool = False
    graded: bool = False
    private_marks: bool = False
    stays_open: bool = False
    bystanders: tuple[Seat, ...] = ()
    given: Mapping[int, str] = field(default_factory=dict)
    shut: frozenset[int] = frozenset()
    regraded: Mapping[int, bool] = field(default_factory=dict)
    withdrawn: frozenset[int] = frozenset()
    held: Mapping[Seat, str] = field(default_factory=dict)
    alone: bool = False
    unsent: Mapping[Seat, str] = field(default_factory=dict)


@value_class
class Paper:
    """The questions that a quiz sets one seat, as indexes into the bank, and how many have been marked."""

    questions: tuple[int, ...] = ()
    marked: int = 0
