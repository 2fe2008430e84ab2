"""Blocks as Discord markdown, in which no string of the screen is ever taken for markup."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from adapters.images.attachments import described
from engine.messages import Language, translate
from engine.screen import (
    Block,
    Bold,
    Code,
    Heading,
    Image,
    Jump,
    Link,
    Moment,
    Mono,
    Note,
    Picture,
    Span,
    Text,
    plain,
    plain_span,
    shorten,
)

_MARKUP = re.compile(
    r"""
      [\\*_~|`\[<@]           # emphasis, spoilers, code, masked links, mentions and timestamps
    | \#(?!\ufe0f)            # headings, but not the keycap emoji
    | :(?!\s)                 # :emoji: and https://
    | &(?=[\w#]+;)            # entities
    | \.(?<=discord\.)        # invitations, which need no https://
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_OR_QUOTE = re.compile(r"^([^\S\n]*(?:\d+(?=[.)](?:\s|$))|(?=[-+>=])))", re.MULTILINE)
_WORDS_OF_A_LINE = re.compile(r"\S(?:.*\S)?")
_REFERENCES = (Moment, Jump, Link)
_FENCE = "```\n{}\n```"
_MAYBE_EMOJI = re.compile(r"[\u2190-\u2bff\U0001f000-\U0001faff]\ufe0f?|\ufe0f")

# Two limits that Discord does not document. Its app stops drawing a text after so many emoji, except in code.
MAX_EMOJI = 199
# Its API fails on a message of over 10,170 bytes, counting 12 for each of up to 40 texts.
TEXT_BYTES = 10_170 - 12 * 40


@lru_cache(maxsize=256)  # a whole class is sent the same question
def escape(text: str) -> str:
    return _LIST_OR_QUOTE.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", text))


def too_many_emoji(text: str) -> bool:
    return len(text) > MAX_EMOJI and not text.isascii() and len(_MAYBE_EMOJI.findall(text)) > MAX_EMOJI


def paragraphs(
    blocks: Iterable[Block],
    room: int,
    *,
    joined_from: int | None = None,
    spent: int = 0,
    language: Language | None = None,
) -> list[str]:
    """Write each block that has any words, in at most `room` characters even when joined by line breaks.

    Args:
        blocks: If they have more bytes than Discord takes, the longest is cut.
        room: The most characters.
        joined_from: The index from which the paragraphs will share one text, and so its limit on emoji.
        spent: The bytes that the rest of the message takes.
        language: For the word that stands in for a countdown, where a block is shown as code or is cut.
    """
    shown = [block for block in blocks if plain(block).strip()]
    while True:
        written = _within(room, shown, _over_emoji_limit(shown, joined_from), language)
        surplus = spent + len(_utf8("\n".join(written))) - TEXT_BYTES
        if surplus <= 0:
            return written
        longest = max(shown, key=lambda block: len(_utf8(plain(block))))
        shown[shown.index(longest)] = _cut(longest, surplus, language)


def _over_emoji_limit(shown: Sequence[Block], joined_from: int | None) -> set[int]:
    """Give the indexes of the blocks that must be shown as code, for their emoji."""
    texts = [plain(block) for block in shown]
    over = {index for index, text in enumerate(texts) if too_many_emoji(text)}
    if joined_from is not None and too_many_emoji("".join(texts[joined_from:])):
        over.update(range(joined_from, len(texts)))
    return over


def _within(room: int, shown: Sequence[Block], as_code: set[int], language: Language | None) -> list[str]:
    """Write blocks in so many characters.

    Escapes can double a block's length. Code needs none, so the costliest blocks are shown as code until the rest
    fit, and at worst the whole screen is.
    """
    written = [_block(block) for block in shown]
    for index in as_code:
        written[index] = _fence(_words(shown[index], language))
    if _length(written) <= room:
        return written
    texts = [_words(block, language) for block in shown]
    fenced = [_fence(text) for text in texts]
    for index in sorted(range(len(shown)), key=lambda index: len(fenced[index]) - len(written[index])):
        written[index] = fenced[index]
        if _length(written) <= room:
            return written
    return [_fence(shorten("\n".join(texts), room - len(_fence(""))))]


def _words(block: Block, language: Language | None) -> str:
    return translate(plain(block), language)


def _cut(block: Block, surplus: int, language: Language | None) -> Block:
    """Take some bytes off a block's end, but no more than half, so that other long blocks share the loss."""
    whole = _utf8(_words(block, language))
    kept = max(len(whole) - surplus - len("..."), len(whole) // 2)
    text = whole[:kept].decode(errors="ignore") + "..."
    if isinstance(block, Mono):
        return Mono(tuple(text.splitlines()))
    if isinstance(block, Code):
        return Code(text)
    return Text(text)


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")


def _length(written: Sequence[str]) -> int:
    return sum(map(len, written)) + len(written) - 1


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return "## " + escape(" ".join(text.split()))
        case Note(text):
            return "\n".join(f"-# {escape(line.strip())}" for line in text.splitlines() if line.strip())
        case Picture():
            return escape(plain(block))
        case Image():
            return escape(described(block))
        case Mono() | Code():
            return _fence(plain(block))
        case Text(spans):
            return "".join(_run(list(run)) for _, run in groupby(filter(None, spans), key=type))


def _run(spans: Sequence[Span]) -> str:
    """Write neighbouring spans of one kind as one, since markup could otherwise form where they meet."""
    if isinstance(spans[0], _REFERENCES):
        return "".join(_reference(span) for span in spans if isinstance(span, _REFERENCES))
    words = escape("".join(map(plain_span, spans)))
    return _WORDS_OF_A_LINE.sub(r"**\g<0>**", words) if isinstance(spans[0], Bold) else words


def _reference(span: Moment | Jump | Link) -> str:
    if isinstance(span, Link):
        return f"<{span.url}>"  # the brackets stop Discord from fetching a preview
    if isinstance(span, Moment):
        return f"<t:{round(span.at)}:R>"
    channel = span.thread or span.channel
    return f"<#{channel}>" if channel.isdecimal() else escape(span.label)


def _fence(text: str) -> str:
    """Show text as code. Nothing escapes a backtick there, so every third in a row becomes a look-alike."""
    return _FENCE.format(text.replace("```", "``\N{MODIFIER LETTER GRAVE ACCENT}"))
