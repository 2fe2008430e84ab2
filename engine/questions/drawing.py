"""Showing the parts of a question, each with its pictures, to a pupil or a teacher."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import cast

from engine.questions.figures import safe_alt
from engine.questions.model import Figure, Question
from engine.questions.rich_text import blocks_of, readable
from engine.screen import Block, Bold, Formula, Image, Role, Text


def shown_pictures(question: Question) -> tuple[Figure, ...]:
    """Give a question's pictures with descriptions that anybody may hear."""
    return tuple(figure.but(alt=safe_alt(question, figure)) for figure in question.pictures)


def prompt_blocks(
    prompt: str, pictures: Sequence[Figure], lead: str = "", role: Role = "body"
) -> list[Block]:
    """Draw a prompt in bold, after a `lead` such as its number."""
    own = [figure for figure in pictures if figure.place == "prompt"]
    return _illustrated(prompt, own, Bold(lead), role, bold=True)


def option_blocks(
    option: str, pictures: Sequence[Figure], lead: str, role: Role = "body", key: str = ""
) -> list[Block]:
    """Draw an option, a term or an answer, after a `lead` such as its letter. `key` is for `Bold.leads`."""
    own = [figure for figure in pictures if figure.place == "option" and figure.option == option]
    return _illustrated(option, own, Bold(lead, key), role, label=lead)


def explanation_blocks(question: Question) -> list[Block]:
    own = [figure for figure in shown_pictures(question) if figure.place == "explanation"]
    return _illustrated(question.explanation, own, Bold(""), "body")


def answer_pictures(question: Question) -> list[Block]:
    """Show the pictures of the right answer, in its order."""
    parts = question.correct
    if question.kind == "match":
        parts = tuple(part for pair in zip(question.terms, parts, strict=True) for part in pair)
    pictures = shown_pictures(question)
    return [
        Image(each.id, each.alt) for part in dict.fromkeys(parts) for each in pictures if each.option == part
    ]


def in_words(question: Question, text: str) -> str:
    """Give a prompt or an answer as plain text, for once it is no secret. A picture is given by its description."""
    for figure in question.pictures:
        text = text.replace(figure.name, figure.alt or figure.name)
    return readable(text)


def _illustrated(
    text: str, pictures: Sequence[Figure], lead: Bold, role: Role, *, label: str = "", bold: bool = False
) -> list[Block]:
    if any(text == figure.name for figure in pictures):
        text = ""
    spans = (lead, " ") if lead.text else ()
    blocks = blocks_of(text, lead=spans, label=label, bold=bold, role=role)
    for figure in pictures:
        blocks.append(Image(figure.id, figure.alt, "option" if figure.place == "option" else role))
    return blocks


def run_together(blocks: Iterable[Block]) -> list[Block]:
    """Make each run of paragraphs one paragraph of several lines, which a page is never turned in the middle of."""
    joined: list[Block] = []
    for _, run in groupby(blocks, type):
        first, *others = run
        if not (others and isinstance(first, Text)):
            joined += (first, *others)
            continue
        spans = list(first.spans)
        for paragraph in cast("list[Text]", others):
            spans += ("\n", *paragraph.spans)
        joined.append(Text(*spans, role=first.role))
    return joined


def run_together_between_formulas(blocks: Iterable[Block]) -> list[Block]:
    """Do the same, but end a paragraph at a line with a formula, since a chat draws that under the paragraph."""
    runs: list[list[Block]] = [[]]
    for block in blocks:
        runs[-1].append(block)
        if isinstance(block, Text) and any(isinstance(span, Formula) for span in block.spans):
            runs.append([])
    return [block for run in runs for block in run_together(run)]
