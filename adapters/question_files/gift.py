"""Moodle's GIFT format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from adapters.question_files import locations, moodle, numbers
from adapters.question_files.limits import MAX_ANSWERS, Unplayable
from adapters.question_files.markup import plain, plain_if_html
from adapters.question_files.question_draft import BLANK, UNPLAYABLE_TYPES, QuestionDraft, true_or_false
from adapters.question_files.reading import Tally
from engine.messages import msg

# While a question is taken apart, control codes stand in for its escaped signs. Decoded text has none of its own.
_ESCAPED = dict(zip("\\~=#{}:n", "\x01\x02\x03\x04\x05\x06\x07\x08", strict=True))
_RESTORED = str.maketrans({code: "\n" if sign == "n" else sign for sign, code in _ESCAPED.items()})
_ESCAPE = re.compile(r"\\([\\~=#{}:]|n(?!(?:eq?|u|ot|otin|abla)\b))")
_SIGNATURE = re.compile(
    r"(?<![\\{])\{\s*+(?:[=~#]|(?:T|F|TRUE|FALSE|[Tt]rue|[Ff]alse)\s*+[#}])|^\$CATEGORY:|^::[^:\n]++::"
    r"|[?.] ?\{\}|^\[(?:html|moodle|markdown)\]",
    re.MULTILINE,
)
_FORMAT = re.compile(r"\s*+\[(html|moodle|plain|markdown)\]")
_WEIGHT = re.compile(r"\s*+%(-?\d{1,3}(?:[.,]\d{1,20})?)%")
_TRUTHS = {"T": True, "TRUE": True, "F": False, "FALSE": False}


@dataclass(frozen=True)
class _WeightedAnswer:
    text: str
    credit: float
    feedback: str


def recognises(text: str) -> bool:
    lines = [line.strip() for line in text[:20_000].split("\n") if line.strip()]
    card_lines = sum("\t" in line and "{" not in line and line[0] not in "=~" for line in lines)
    mostly_cards = 2 * card_lines > len(lines)
    return bool(_SIGNATURE.search(text)) and not mostly_cards


def read(text: str, tally: Tally) -> None:
    topic = ""
    for line, block in _blocks(_ESCAPE.sub(lambda match: _ESCAPED[match[1]], text)):
        if block.startswith("$CATEGORY:"):
            topic = moodle.topic(block.removeprefix("$CATEGORY:").translate(_RESTORED))
        else:
            tally.take(locations.line(line), _question, block, topic)


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Give each question with its first line's number, forgiving blank lines that are missing or extra."""
    block: list[str] = []
    start = 0
    depth = 0  # of braces
    closed = False  # the block has had its answers
    gap = False  # a blank line came before this one
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("//"):
            gap |= not line
            continue
        more_answers = depth > 0 and line[0] in "=~#}"
        first_answers = depth <= 0 and line[0] == "{" and not closed
        carries_on = more_answers or first_answers
        starts_anew = line.startswith(("::", "$CATEGORY:")) and closed
        follows_whole = closed and block[-1].endswith("}") and "{" in line[1:]
        ends_block = (gap and not carries_on) or starts_anew or follows_whole
        if block and (ends_block or block[0].startswith("$CAT")):
            yield start, "\n".join(block)
            block = []
            depth = 0
            closed = False
        if not block:
            start = number
        block.append(line)
        depth += line.count("{") - line.count("}")
        closed = depth <= 0 and (closed or "}" in line)
        gap = False
    if block:
        yield start, "\n".join(block)


def _question(block: str, topic: str) -> QuestionDraft:
    title = ""
    if block.startswith("::") and "::" in block[2:]:
        title, _, block = block[2:].partition("::")
    before, inside, after = _around_answers(block)
    declared = _FORMAT.match(before)
    style = declared[1] if declared else "moodle"
    prompt = _text(_with_blank(before, after), style) or _text(title, style)
    inside, _, general = inside.partition("####")
    draft, feedback = _with_answers(prompt, inside.strip(), style)
    return draft.about(topic, _text(general or feedback, style))


def _with_blank(before: str, after: str) -> str:
    """Put a blank where the answers stood, if that was inside a sentence."""
    words_follow = after.strip(" \n.")
    ends_sentence = after.strip() and before.rstrip()[-1:] not in ".?!"
    if words_follow or ends_sentence:
        return f"{before}{BLANK}{after}"
    return before


def _around_answers(block: str) -> tuple[str, str, str]:
    """Split at the braces round the answers, passing over any that the author forgot to escape."""
    if "{" not in block and "}" not in block:
        raise Unplayable(msg("it has no answers in {braces}", braces="{ }"))
    pairs = list(islice(re.finditer(r"\{((?:[^{}]++|\{[^{}]*+\})*+)\}", block), MAX_ANSWERS))
    answers = [pair for pair in pairs if _SIGNATURE.match(pair[0])] or pairs[-1:]
    if not answers or block.count("{") != block.count("}"):
        raise Unplayable(msg("a {opening} or a {closing} is missing", opening="{", closing="}"))
    if len(answers) > 1:
        raise Unplayable(msg("it has more than one set of answers in {braces}", braces="{ }"))
    return block[: answers[0].start()], answers[0][1], block[answers[0].end() :]


def _with_answers(prompt: str, inside: str, style: str) -> tuple[QuestionDraft, str]:
    if not inside:
        raise Unplayable(UNPLAYABLE_TYPES["essay"])
    word, *feedback = inside.split("#", 2)  # the first feedback is for a wrong answer, so it explains
    truth = _TRUTHS.get(word.strip().upper())
    if truth is not None:
        return true_or_false(prompt, truth), feedback[0] if feedback else ""
    answers = _answers(inside.removeprefix("#"))
    right = [answer for answer in answers if answer.credit >= moodle.FULL_CREDIT]
    if inside.startswith("#"):
        draft = numbers.number(prompt, (_span(answer.text) for answer in right))
    elif "~" in inside:
        draft = moodle.weighted_choice(
            prompt, [(_text(answer.text, style), answer.credit) for answer in answers]
        )
    elif len(answers) > 1 and all("->" in answer.text for answer in answers):
        raise Unplayable(UNPLAYABLE_TYPES["matching"])
    else:
        draft = moodle.short_answer(prompt, [_text(answer.text, "plain") for answer in right])
    return draft, right[0].feedback if right else ""


def _answers(inside: str) -> list[_WeightedAnswer]:
    # Where answers have a line each, an unescaped sign inside one ("x = 3") is just text.
    line_each = len(re.findall(r"^[=~]", inside, re.MULTILINE)) > 1
    starts = r"(?m)^(?=[=~])|(?<= )(?=[=~][^\s=])" if line_each else r"(?=[=~])"
    answers = []
    for part in filter(str.strip, re.split(starts, inside, maxsplit=MAX_ANSWERS + 1)):
        unsigned = part[1:] if part[0] in "=~" else part
        text, _, feedback = unsigned.partition("#")
        credit = 0.0 if part[0] == "~" else moodle.FULL_CREDIT
        if weight := _WEIGHT.match(text):
            text = text[weight.end() :]
            credit = float(weight[1].replace(",", "."))
        answers.append(_WeightedAnswer(text, credit, feedback))
    return answers


def _span(text: str) -> numbers.Span:
    text = text.translate(_RESTORED)
    if ".." in text:
        return numbers.between(*text.split("..", 1))
    return numbers.around(*text.split(":", 1))


def _text(source: str, style: str) -> str:
    if match := _FORMAT.match(source):
        source = source[match.end() :]
        style = match[1]
    text = source.replace("\n", " ").translate(_RESTORED).strip()
    if style == "markdown":
        return re.sub(r"\*\*(\w[^*]*+)\*\*", r"\1", text)
    if style == "html":
        return plain(text)
    if style == "moodle":
        return plain_if_html(text)
    return text
