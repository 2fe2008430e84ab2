"""A screen as plain text."""

from adapters.console.chat import channel_name
from adapters.images.attachments import described
from engine.messages import Language, join, layout, msg, translate
from engine.screen import Block, Image, Jump, Moment, Screen, Span, Text, plain, plain_span
from engine.words import duration


def text_of(screen: Screen, now: float, language: Language | None = None) -> str:
    """Write a screen out. Its times are put into its own language, or else into `language`."""
    text = join("\n", (block_text(block, now) for block in screen.blocks))
    return translate(text, screen.language or language)


def block_text(block: Block, now: float) -> str:
    if isinstance(block, Text):
        return join("", (span_text(span, now) for span in block.spans))
    if isinstance(block, Image):
        return described(block)
    return plain(block)


def span_text(span: Span, now: float) -> str:
    if isinstance(span, str):
        return span
    match span:
        case Moment(at) if at >= now:
            return msg("in {time}", time=duration(at - now))
        case Moment(at):
            return msg("{time} ago", time=duration(now - at))
        case Jump(label, channel, thread):
            return layout("{} (#{})", label, channel_name(channel, thread))
    return plain_span(span)
