"""Put a question to a player, and settle what they do about it.

An `Asked` holds no right answer, so it can go into a view. It is worked out afresh from a stored seed each time,
so a game's state needs only the question's index.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import cycle, islice
from typing import Literal

from engine.chance import Chance
from engine.identity_cache import cache_by_identity
from engine.meanings import Picks
from engine.messages import msg, sentences
from engine.moves import Action, Answer, Choice, Materials, Seat
from engine.questions.drawing import option_blocks, prompt_blocks, run_together, shown_pictures
from engine.questions.marking import is_unreadable, mark
from engine.questions.marking.languages import truths
from engine.questions.model import COMPOSED_KINDS, Bank, Figure, Question
from engine.questions.picks import LETTERS as LETTERS
from engine.questions.picks import as_typed, read_picks
from engine.questions.rich_text import readable
from engine.refusals import BadInput
from engine.screen import Block, Note
from engine.values import value_class

# How often a computer of each level is right.
ACCURACY: Mapping[str, float] = {"easy": 0.5, "normal": 0.75, "hard": 0.9}

_WRONG_CARDS = 3
_NEARBY_CARDS = 9
# How many to remember. A question is laid out several times as it is shown, and again as it is answered.
_QUESTIONS_IN_PLAY = 2048
# Each pupil has the options in an order of their own, so what a class shares is one option under one letter.
_OPTIONS_IN_PLAY = 4096
# Options such as "None of the above", which make sense only after the others.
_BELONGS_LAST = re.compile(
    r"(all|none|both|neither|any|either)"
    r"( of)?( the| these| those| them)?( above| previous| others?)?( answers| options| choices)?( above)?"
    r"( (are|is) (correct|right|true|false|wrong))?\W*",
    re.IGNORECASE,
)
_TERM_NUMBERS = "123456"
_ONLY_A_PICTURE = "?"  # in place of a prompt's words. Games store those, so it is in no language
_INSTRUCTIONS = {
    "multi": msg("Tick all that apply."),
    "order": msg("Put these in order."),
    "match": msg("Match each number with a letter."),
    "expression": msg("Type algebra like 3x^2 + 1, with / to divide and brackets where you need them."),
}


@value_class
class Asked:
    """A question as a player sees it. A plain one is a choice, or with no options its answer is typed."""

    prompt: str
    options: tuple[str, ...] = ()
    kind: Literal["plain", "multi", "order", "match", "expression"] = "plain"
    terms: tuple[str, ...] = ()
    pictures: tuple[Figure, ...] = ()

    @property
    def is_composed(self) -> bool:
        """Whether its answer is put together from several options."""
        return self.kind in COMPOSED_KINDS

    def is_whole_answer(self, picks: int) -> bool:
        """Say whether so many options are enough to answer a composed question."""
        if self.kind == "multi":
            return picks > 0
        return picks == len(self.terms or self.options)

    def picks(self, letters: Iterable[str]) -> Picks:
        """Give the meaning of a paragraph that tells an answer to it."""
        keys = tuple(letter.lower() for letter in letters)
        return Picks(keys, ordered=self.kind in ("order", "match"))

    @property
    def form_text(self) -> str:
        """Give what belongs in `Prompt.text`."""
        if self.options and not self.is_composed:
            return ""
        if any(self.prompt == figure.name for figure in self.pictures):
            return _ONLY_A_PICTURE
        return readable(self.prompt)


def bank_of(materials: Materials) -> Bank:
    if materials.bank is None:
        raise BadInput(msg("This game needs questions. Choose a bank with the bank option."))
    return materials.bank


def new_seed(chance: Chance) -> str:
    """Draw the secret from which a game's options are ordered."""
    return f"{chance.below(2**64):016x}"


def ask(bank: Bank, index: int, seed: str, turn: int, *, cards_as_choices: bool = False) -> Asked:
    """Lay out a question. Every `turn` gets the same options, in an order of its own."""
    return _laid_out(bank, index, seed, turn, cards_as_choices)


@cache_by_identity(maxsize=_QUESTIONS_IN_PLAY)
def _laid_out(bank: Bank, index: int, seed: str, turn: int, cards_as_choices: bool) -> Asked:
    question = bank.questions[index]
    draw = f"{index} {turn}"
    if question.kind == "order":
        options = _out_of_order(question.correct, Chance(seed, draw))
    elif question.card and cards_as_choices and not question.options:
        options = _ordered(_card_options(bank, index, Chance(seed, f"card {index}")), seed, draw)
    else:
        options = question.order or _ordered(question.options, seed, draw)
    # A card's back may have a picture, which would pick it out from among other cards' answers.
    pictures = tuple(
        figure
        for figure in shown_pictures(question)
        if figure.place == "prompt" or (figure.place == "option" and question.options)
    )
    match question.kind:
        case "multi" | "order" | "match" | "expression" as kind:
            return Asked(question.prompt, options, kind, question.terms, pictures)
        case _:
            return Asked(question.prompt, options, pictures=pictures)


def _out_of_order(items: tuple[str, ...], chance: Chance) -> tuple[str, ...]:
    """Shuffle things so that A, B, C is never the answer."""
    shuffled = items
    while shuffled == items:
        shuffled = tuple(chance.shuffled(items))
    return shuffled


def _ordered(options: tuple[str, ...], seed: str, draw: str) -> tuple[str, ...]:
    free, last = _free_and_fixed(options)
    return (*Chance(seed, draw).shuffled(free), *last) if free else last


@lru_cache(maxsize=_QUESTIONS_IN_PLAY)
def _free_and_fixed(options: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Part the options into those to shuffle, and those that follow them in a fixed order."""
    by_word = {option.casefold(): option for option in options}
    for pair in truths.PAIRS:
        if by_word.keys() == set(pair):
            return (), tuple(by_word[word] for word in pair)
    free = tuple(option for option in options if not _BELONGS_LAST.fullmatch(option))
    # Sorted, since their stored order would put the right one first.
    return free, tuple(sorted(set(options) - set(free), key=lambda option: (option.casefold(), option)))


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
    """Offer the letters of a choice. The options' words stay in the text, where there is room for them."""
    if asked.is_composed:
        return []  # the table offers the answer pad
    choices = map(_option_choice, LETTERS.lower(), asked.options)
    return [
        _with_other_words(choice, asked) if choice.says[1] in ("true", "false") else choice
        for choice in choices
    ]


@lru_cache(maxsize=_OPTIONS_IN_PLAY)
def _option_choice(key: str, option: str) -> Choice:
    return Choice(key, key.upper(), verb="answer", says=(key, as_typed(option)), tone="primary", option=key)


def _with_other_words(choice: Choice, asked: Asked) -> Choice:
    """Let True or False be typed in other languages too."""
    # "What does vrai mean?" is not answered by vrai, and an option's own words come before another's.
    taken = " ".join((asked.prompt, *asked.options)).casefold()
    others = (word for word in truths.other_words_for(choice.says[1]) if word not in taken)
    return replace(choice, says=(*choice.says, *others))


def draw_question(asked: Asked) -> list[Block]:
    return list(_question_blocks(asked))


@lru_cache(maxsize=_QUESTIONS_IN_PLAY)
def _question_blocks(asked: Asked) -> Sequence[Block]:
    blocks = list(_prompt_blocks(asked.prompt, asked.pictures))
    if asked.kind in _INSTRUCTIONS:
        blocks.append(Note(_INSTRUCTIONS[asked.kind], role="question"))
    for leads, parts in ((_TERM_NUMBERS, asked.terms), (LETTERS, asked.options)):
        drawn: list[Block] = []
        for lead, part in zip(leads, parts, strict=False):
            drawn += _part_blocks(lead, part, asked.pictures)
        blocks += run_together(drawn)
    return blocks


@lru_cache(maxsize=_QUESTIONS_IN_PLAY)
def _prompt_blocks(prompt: str, pictures: tuple[Figure, ...]) -> Sequence[Block]:
    return prompt_blocks(prompt, pictures, role="question")


@lru_cache(maxsize=_OPTIONS_IN_PLAY)
def _part_blocks(lead: str, part: str, pictures: tuple[Figure, ...]) -> Sequence[Block]:
    return option_blocks(part, pictures, f"{lead}.", "question", lead.lower())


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
        expected=question.key,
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
    if asked.is_composed:
        given = question.written(asked.options[place] for place in picks_in(asked, action.text))
        return given, given == question.key
    verdict = mark(question, action.text, bank)
    if is_unreadable(verdict):
        raise BadInput(sentences(verdict.reason, msg("That has not counted, so try again.")))
    return action.text, verdict.right


def picks_in(asked: Asked, typed: str) -> list[int]:
    """Give the places of the options that make up an answer. One that cannot be read costs nobody their go."""
    picks = read_picks(typed, asked.options, asked.terms) or []
    if asked.kind == "multi":
        picks = sorted(set(picks))
    has_repeats = asked.kind == "order" and len(set(picks)) < len(picks)
    if has_repeats or not asked.is_whole_answer(len(picks)):
        raise BadInput(sentences(msg("I could not read that, so it has not counted."), _how_to_type(asked)))
    return picks


def _how_to_type(asked: Asked) -> str:
    letters = LETTERS[: len(asked.options)]
    if asked.kind == "multi":
        return msg("Type every letter that applies, like /answer {letters}.", letters=" ".join(letters[:2]))
    if asked.kind == "order":
        return msg("Type each letter once, in order, like /answer {letters}.", letters=" ".join(letters))
    pairs = (number + letter for number, letter in zip(_TERM_NUMBERS[: len(asked.terms)], cycle(letters)))
    return msg("Type a letter for each number, like /answer {letters}.", letters=" ".join(pairs))
