"""Put a question to a player, and settle what they do about it.

An `Asked` holds no right answer, so it can go into a view. It is worked out afresh from a stored seed each time,
so a game's state needs only the question's index.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from engine.chance import Chance
from engine.messages import msg
from engine.moves import Action, Answer, Choice, Materials, Seat
from engine.questions.marking import mark
from engine.questions.model import Bank, Question
from engine.refusals import BadInput
from engine.screen import Block, Bold, Span, Text

LETTERS = "ABCDEF"
# How often a computer of each level is right.
ACCURACY: Mapping[str, float] = {"easy": 0.5, "normal": 0.75, "hard": 0.9}

_WRONG_CARDS = 3
_NEARBY_CARDS = 9
# Options such as "None of the above", which make sense only after the others.
_BELONGS_LAST = re.compile(
    r"(all|none|both|neither|any|either)"
    r"( of)?( the| these| those| them)?( above| previous| others?)?( answers| options| choices)?( above)?"
    r"( (are|is) (correct|right|true|false|wrong))?\W*",
    re.IGNORECASE,
)
_FIXED_PAIRS = (("true", "false"), ("yes", "no"))


@dataclass(frozen=True, slots=True)
class Asked:
    """A question as a player sees it. With no options, its answer is typed."""

    prompt: str
    options: tuple[str, ...] = ()

    @property
    def form_text(self) -> str:
        """Give what belongs in `Prompt.text`."""
        return "" if self.options else self.prompt


def bank_of(materials: Materials) -> Bank:
    if materials.bank is None:
        raise BadInput(msg("This game needs questions. Choose a bank with the bank option."))
    return materials.bank


def new_seed(chance: Chance) -> str:
    """Draw the secret from which a game's options are ordered."""
    return f"{chance.below(2**64):016x}"


def ask(bank: Bank, index: int, seed: str, turn: int, *, cards_as_choices: bool = False) -> Asked:
    """Lay out a question. Every `turn` gets the same options, in an order of its own."""
    question = bank.questions[index]
    if question.kind == "choice":
        options = question.correct + question.wrong
    elif question.card and cards_as_choices:
        options = _card_options(bank, index, Chance(seed, f"card {index}"))
    else:
        options = ()
    return Asked(question.prompt, question.order or _ordered(options, Chance(seed, f"{index} {turn}")))


def _ordered(options: tuple[str, ...], chance: Chance) -> tuple[str, ...]:
    by_word = {option.casefold(): option for option in options}
    for pair in _FIXED_PAIRS:
        if by_word.keys() == set(pair):
            return tuple(by_word[word] for word in pair)
    free = chance.shuffled(option for option in options if not _BELONGS_LAST.fullmatch(option))
    # Sorted, since their stored order would put the right one first.
    return (*free, *sorted(set(options) - set(free), key=lambda option: (option.casefold(), option)))


def _card_options(bank: Bank, index: int, chance: Chance) -> tuple[str, ...]:
    """Mix a card's answer with those of cards near it, which are the likeliest to be on the same subject."""
    nearby = list(islice(_other_answers(bank, index), _NEARBY_CARDS))
    wrong = chance.shuffled(nearby)[:_WRONG_CARDS]
    return (bank.questions[index].correct[0], *wrong) if wrong else ()


def _other_answers(bank: Bank, index: int) -> Iterator[str]:
    card = bank.questions[index]
    size = len(bank.questions)
    seen = {answer.casefold() for answer in card.correct}
    for distance in range(1, size // 2 + 1):
        for other in (bank.questions[index - distance], bank.questions[(index + distance) % size]):
            if other.card and other.prompt != card.prompt and other.correct[0].casefold() not in seen:
                seen.add(other.correct[0].casefold())
                yield other.correct[0]


def option_choices(asked: Asked) -> list[Choice]:
    """Offer the letters. The options' words stay in the text, where there is room for them."""
    return [
        Choice(
            letter.lower(), letter, verb="answer", says=(letter.lower(), _as_typed(option)), tone="primary"
        )
        for letter, option in zip(LETTERS, asked.options, strict=False)
    ]


def _as_typed(option: str) -> str:
    return " ".join(option.casefold().split())


def draw_question(asked: Asked) -> list[Block]:
    spans: list[Span] = []
    for letter, option in zip(LETTERS, asked.options, strict=False):
        spans += ["\n", Bold(f"{letter}."), f" {option}"]
    blocks: list[Block] = [Text(Bold(asked.prompt), role="question")]
    if spans:
        blocks.append(Text(*spans[1:], role="question"))  # less the line break before the first
    return blocks


def settle(bank: Bank, index: int, asked: Asked, seat: Seat, action: Action | None, chance: Chance) -> Answer:
    """Mark what a seat did about a question. No action means that time ran out."""
    question = bank.questions[index]
    given: str | None = None
    right = False
    if action is not None:
        given, right = _judge(bank, question, asked, action, chance)
    return Answer(
        seat=seat,
        question=question.prompt,
        topic=question.topic,
        expected=question.correct[0],
        given=given,
        right=right,
        index=index,
        typed=not asked.options,
    )


def _judge(bank: Bank, question: Question, asked: Asked, action: Action, chance: Chance) -> tuple[str, bool]:
    if action.accuracy is not None:
        return "", chance.happens(action.accuracy)
    if action.text is None:
        option = asked.options[LETTERS.index(action.key.upper())]
        return option, option in question.correct
    if not action.text.strip():
        raise BadInput(msg("Your answer was empty. Type it and send it again."))
    return action.text, mark(question, action.text, bank).right
