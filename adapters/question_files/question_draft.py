"""A question as a reader found it, and the checks that every format shares."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from adapters.question_files.limits import MAX_ANSWERS, Unplayable
from adapters.question_files.pictures import LOST, NEEDS_PICTURE, check_prompt, without
from adapters.question_files.text import tidy
from engine.messages import msg, plural
from engine.questions.model import MAX_ANSWER, MAX_EXPLANATION, MAX_OPTIONS, MAX_PROMPT, MAX_TOPIC, Question

Kind = Literal["choice", "typed", "number"]

BLANK = "_____"
# Translators: each reason follows "row 12 skipped:", so it has no capital and no full stop.
NO_KEY = msg("no right answer marked")
NO_PROMPT = msg("the question itself is missing")
ONLY_TEXT = msg("it is a piece of text, not a question")
SELECT_ALL = msg("select-all-that-apply questions cannot be played")
SEVERAL_BLANKS = msg("questions with several blanks cannot be played")
UNPLAYABLE_TYPES = {
    "essay": msg("essay questions cannot be played"),
    "matching": msg("matching questions cannot be played"),
    "calculated": msg("calculated questions cannot be played"),
    "ordering": msg("ordering questions cannot be played"),
    "poll": msg("poll questions cannot be played"),
    "drawing": msg("drawing questions cannot be played"),
    "file upload": msg("file upload questions cannot be played"),
    "drag-and-drop": msg("drag-and-drop questions cannot be played"),
    "several-blank": msg("several-blank questions cannot be played"),
}

_DIFFICULTIES = {
    **{str(level): level for level in (1, 2, 3, 4)},
    "easy": 1,
    "medium": 2,
    "normal": 2,
    "moderate": 2,
    "hard": 3,
    "difficult": 3,
    "very hard": 4,
    "expert": 4,
}
# What quiz tools call each of those types, in letters alone.
_TYPE_NAMES = {
    "essay": "essay|openended|extendedtext|longanswer|paragraph|freeresponse",
    "matching": "match|associate",
    "calculated": "calculated|formula",
    "ordering": "order(?:ing)?(?:question|interaction)?$|^sequence$",
    "poll": "^poll$|survey|wordcloud",
    "drawing": "draw",
    "file upload": "upload",
    "drag-and-drop": "^dd|drag|hotspot|graphic|selectpoint|positionobject",
    "several-blank": "cloze|multianswer|gapselect|multipleblanks|multipledropdowns",
}
_ABOUT_THE_REST = re.compile(
    r"\b(?:all|none|both|neither|any|either) (?:of )?(?:the )?(?:above|below|these|previous)\b"
    r"|\b(?:todas|ninguna de) las anteriores\b",
    re.IGNORECASE,
)
_NAMES_OTHERS = re.compile(
    r"(?:(?:both|either|neither|only|options?|answers?|choices?) ){0,2}"
    r"\(?[a-f]\)?(?:(?:,? (?:and|or|nor|&) |, ?)\(?[a-f]\)?){1,5}"
    r"(?: only| are (?:both )?(?:correct|right|true))?\.?",
    re.IGNORECASE,
)


@dataclass
class QuestionDraft:
    """An unchecked question. `options` is the author's order, where the file shows one."""

    kind: Kind
    prompt: str
    correct: Sequence[str]
    wrong: Sequence[str] = ()
    options: Sequence[str] = ()
    ranges: Sequence[tuple[float, float]] = ()
    topic: str = ""
    explanation: str = ""
    difficulty: str = ""
    card: bool = False
    shuffle: bool | None = None  # None leaves it to what the options say
    remarks: list[str] = field(default_factory=list)

    def about(self, topic: str = "", explanation: str = "", difficulty: str = "") -> "QuestionDraft":
        self.topic = topic
        self.explanation = explanation
        self.difficulty = difficulty
        return self

    def finish(self) -> Question:
        """Give the question, or raise Unplayable."""
        prompt = tidy(self.prompt)
        if not prompt:
            raise Unplayable(NO_PROMPT)
        self.remarks += check_prompt(prompt)
        if len(prompt) > MAX_PROMPT:
            raise Unplayable(
                plural(
                    "the question is longer than {count} character",
                    "the question is longer than {count} characters",
                    MAX_PROMPT,
                )
            )
        correct = _answers(self._typable_answers())
        if not correct:
            raise Unplayable(NO_KEY)
        wrong = tuple(answer for answer in _answers(self.wrong) if answer not in correct)
        order: tuple[str, ...] = ()
        if self.kind == "choice":
            order = self._order(correct + wrong)
            correct, wrong = self._fit(correct, wrong, order)
        return Question(
            kind=self.kind,
            prompt=prompt,
            correct=correct,
            wrong=wrong,
            order=tuple(option for option in order if option in correct + wrong),
            ranges=tuple(dict.fromkeys(self.ranges)),
            difficulty=self._level(),
            topic=_cut(self.topic, MAX_TOPIC),
            explanation=_cut(self.explanation, MAX_EXPLANATION),
            card=self.card,
        )

    def _typable_answers(self) -> Sequence[str]:
        """Give the right answers, less any too long to type if there is a shorter one."""
        short = [answer for answer in self.correct if len(answer) <= MAX_ANSWER]
        if self.kind == "typed" and any(short):
            return short
        return self.correct

    def _order(self, options: tuple[str, ...]) -> tuple[str, ...]:
        """Give the order to keep, or none to shuffle. "All of the above" makes sense only in its place."""
        if self.shuffle or (self.shuffle is None and not any(map(_refers, options))):
            return ()
        return _answers(self.options) or tuple(sorted(options, key=_refers))

    def _fit(
        self, correct: tuple[str, ...], wrong: tuple[str, ...], order: tuple[str, ...]
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        if len(correct + wrong) < 2:
            raise Unplayable(msg("a choice needs at least two different options"))
        if len(correct + wrong) <= MAX_OPTIONS:
            return correct, wrong
        if any(map(_NAMES_OTHERS.fullmatch, order)):
            raise Unplayable(
                plural(
                    "it has more than {count} option, and they refer to each other",
                    "it has more than {count} options, and they refer to each other",
                    MAX_OPTIONS,
                )
            )
        self.remarks.append(
            plural(
                "Only {count} option fits, so the last spare ones were left out",
                "Only {count} options fit, so the last spare ones were left out",
                MAX_OPTIONS,
            )
        )
        correct = correct[: MAX_OPTIONS - 1]
        return correct, wrong[: MAX_OPTIONS - len(correct)]

    def _level(self) -> int | None:
        word = self.difficulty.strip().lower().removesuffix(".0").removesuffix(",0")
        if word and word not in _DIFFICULTIES:
            self.remarks.append(msg("A difficulty was left out, as it is not 1 to 4, easy, medium or hard"))
        return _DIFFICULTIES.get(word)


def choice(prompt: str, marked: Iterable[tuple[str, bool]]) -> QuestionDraft:
    """Draft a choice from its options in order, each with whether it is right."""
    options = list(marked)
    return QuestionDraft(
        "choice",
        prompt,
        correct=[text for text, right in options if right],
        wrong=[text for text, right in options if not right],
        options=[text for text, _ in options],
    )


def true_or_false(prompt: str, truth: bool) -> QuestionDraft:
    # The options are part of the stored question, which is the same for every reader.
    return choice(prompt, [("True", truth), ("False", not truth)])


def refuse_type(name: str) -> None:
    """Raise Unplayable if this is some quiz tool's name for a type of question that cannot be played."""
    letters = re.sub(r"[^a-z]", "", name.lower())
    for kind, pattern in _TYPE_NAMES.items():
        if re.search(pattern, letters):
            raise Unplayable(UNPLAYABLE_TYPES[kind])
    if letters in ("description", "textonlyquestion", "slide"):
        raise Unplayable(ONLY_TEXT)


def too_many_answers() -> Unplayable:
    return Unplayable(
        plural("it has more than {count} answer", "it has more than {count} answers", MAX_ANSWERS)
    )


def not_an_option(key: str) -> Unplayable:
    return Unplayable(msg("the right answer, “{key}”, is not one of its options", key=key[:40]))


def _refers(option: str) -> bool:
    return bool(_ABOUT_THE_REST.search(option) or _NAMES_OTHERS.fullmatch(option))


def _answers(texts: Sequence[str]) -> tuple[str, ...]:
    if len(texts) > MAX_ANSWERS:
        raise too_many_answers()
    answers = tuple(dict.fromkeys(filter(None, map(tidy, texts))))
    if any(LOST in answer for answer in answers):
        raise Unplayable(NEEDS_PICTURE)
    if any(len(answer) > MAX_ANSWER for answer in answers):
        raise Unplayable(
            plural(
                "an answer is longer than {count} character",
                "an answer is longer than {count} characters",
                MAX_ANSWER,
            )
        )
    return answers


def _cut(text: str, most: int) -> str:
    text = tidy(without(text))
    return text if len(text) <= most else text[: most - 1] + "…"
