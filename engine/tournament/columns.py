"""Fitting names into columns of monospace text, where some letters are twice as wide as others."""

import unicodedata

from engine.messages import computed, msg

_NAMELESS = msg("Player")  # for a name that is all emoji


def fitted(name: str, width: int, fill: str = " ") -> str:
    """Make a name exactly so many columns wide. A long one keeps its end, which may be all that tells it apart."""
    return computed(_fitted, name, _NAMELESS, width, fill)


def _fitted(name: str, fallback: str, width: int, fill: str) -> str:
    drawable = filter(_is_drawable, unicodedata.normalize("NFC", name))
    name = "".join(drawable).strip() or fallback
    start = name[:-2]
    end = name[-2:]
    while _columns(name) > width:
        name = f"{start.rstrip()}.{end}"
        start = start[:-1]
    room = width - _columns(name)
    if not room:
        return name
    return f"{name} ".ljust(len(name) + room, fill)


def _is_drawable(character: str) -> bool:
    """Leave out emoji and what joins them, which have no fixed width."""
    picture = "\u2190" <= character <= "\u2bff" or "\U0001f000" <= character <= "\U0001faff"
    return not picture and character not in "\u200d\ufe0f\u20e3"


def _columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
