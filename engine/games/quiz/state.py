"""A live quiz's options, and what is stored while it is played."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from engine.asking import Asked, ask
from engine.frozen import Frozen, put
from engine.identity_cache import cache_by_identity
from engine.messages import msg
from engine.moves import Seat
from engine.options import ByName
from engine.questions.model import Bank
from engine.questions.selection import BankName, Difficulty, Order, QuestionCount, Topic

MOST_PLAYERS = 250
MOST_TEAMS = 12
UNTIMED_SECONDS = 60  # what a question is reckoned to take when there is no clock

# A mark is one letter, so that a crowd's marks are small to store.
RIGHT = "r"
WRONG = "w"
UNANSWERED = "t"
NOT_SET = "."  # it was skipped, or came before they joined

TYPED = "?"  # in place of an answer's letters. Its words are held by the table, apart from the state

Phase = Literal["asking", "closed", "revealed", "over"]


class Options(Frozen):
    """What a host can choose."""

    bank: BankName = ""
    questions: QuestionCount = 10
    seconds: int = Field(30, ge=0, le=600, description=msg("Seconds for each question; 0 for no clock"))
    topic: Topic = ""
    order: Order = "shuffled"
    teams: int = Field(0, ge=0, le=MOST_TEAMS, description=msg("How many teams to deal; 0 for none"))
    scoring: Literal["accuracy", "speed"] = Field(
        "accuracy", description=msg("speed: quicker answers earn more points, but never a better grade")
    )
    difficulty: Difficulty = 0
    pace: Annotated[Literal["host", "auto"], ByName()] = Field(
        "host", description=msg("auto: it reveals and goes on by itself")
    )
    cards: Annotated[Literal["typed", "choice"], ByName()] = Field(
        "typed", description=msg("How flash cards are answered")
    )


class Response(NamedTuple):
    """What somebody has answered to the question in play: the letters that they pressed, or `TYPED`."""

    letters: str
    right: bool
    milliseconds: int


class Contestant(NamedTuple):
    """One player. A tuple is stored without its fields' names, which would be most of a crowd's document.

    Attributes:
        marks: One for each question that has been settled.
        first: Their answer to the question in play, which is the one that counts.
        second: Their answer once it has been discussed.
        watching: A teacher, whom nobody waits for and who has no marks unless they answer.
    """

    marks: str = ""
    points: int = 0
    team: int = 0
    first: Response | None = None
    second: Response | None = None
    left: bool = False
    watching: bool = False


class Quiz(Frozen):
    """A quiz, at the question that has `place` among its `questions`.

    Attributes:
        form_text: Prompts are made without the bank, so a typed question's words are kept.
        is_again: The question has been discussed, and is being or has been asked a second time.
        added: The seconds that the host has added to its clock.
        settled: How many questions have been marked or skipped. Until then an answer can still be changed.
    """

    seed: str
    questions: tuple[int, ...]
    seconds: int
    by_speed: bool
    teams: int
    cards_as_choices: bool
    shared: bool
    auto: bool
    contestants: tuple[Contestant, ...]
    place: int = 0
    phase: Phase = "asking"
    form_text: str = ""
    is_again: bool = False
    added: int = 0
    settled: int = 0
    askings: int = 1

    @property
    def index(self) -> int:
        return self.questions[self.place]

    @property
    def is_last(self) -> bool:
        return self.place + 1 == len(self.questions)

    @property
    def is_settled(self) -> bool:
        return self.settled > self.place

    @property
    def seconds_allowed(self) -> int:
        """Give the time that speed is measured against."""
        return self.seconds + self.added if self.seconds else UNTIMED_SECONDS

    def response_of(self, contestant: Contestant) -> Response | None:
        """Give somebody's answer to the question as it is being asked now."""
        return contestant.second if self.is_again else contestant.first

    # Each of these goes through the whole crowd, and every answer asks for it several times.

    @property
    @cache_by_identity(8)
    def scores(self) -> tuple[int, ...]:
        return tuple([contestant.marks.count(RIGHT) for contestant in self.contestants])

    @property
    @cache_by_identity(8)
    def taking_part(self) -> list[Seat]:
        return [seat for seat, each in enumerate(self.contestants) if not (each.left or each.watching)]

    @property
    @cache_by_identity(8)
    def yet_to_answer(self) -> list[Seat]:
        is_again = self.is_again
        return [
            seat
            for seat, each in enumerate(self.contestants)
            if not ((each.second if is_again else each.first) or each.left or each.watching)
        ]

    def with_contestant(self, seat: Seat, contestant: Contestant) -> Self:
        return self.but(contestants=put(self.contestants, seat, contestant))

    def asked(self, bank: Bank) -> Asked:
        """Lay out the question in play. Everybody has the same letters, since it is on the board."""
        return ask(bank, self.index, self.seed, 0, cards_as_choices=self.cards_as_choices)
