"""Pictures cannot be shown, so decide whether a question can do without its own."""

import re

from adapters.question_files.limits import Unplayable
from engine.messages import msg

LOST = "\ufffc"  # Unicode's stand-in for an object that is missing from the text
NEEDS_PICTURE = msg("it needs a picture or a recording, which cannot be shown")
# Translators: the places follow in brackets, as in "(row 3 and row 8).", so this has no full stop.
LEFT_OUT = msg("A picture was left out, so check that the question makes sense without it")

_DESCRIBED = "[Picture: "  # not translated: it becomes part of the stored question
_STAND_IN = re.compile(rf"{LOST}|{re.escape(_DESCRIBED)}[^\[\]]*+\]")
_MUST_BE_SEEN = r"diagram|graph|chart|map|figure|label+ed|shown|pictured|arrow|shaded|highlighted"
_NEEDS_PICTURE_ITSELF = re.compile(
    rf"\b(?:{_MUST_BE_SEEN}|(?:is|are|name|identify) (?:this|these))\b", re.IGNORECASE
)
_POINTS = re.compile(
    rf"\b(?:{_MUST_BE_SEEN}|picture|image[n]?|photo|photograph|this|these|below|above|here|see|look|bild)\b",
    re.IGNORECASE,
)
_SAYS_NOTHING = re.compile(
    r"(?:image|img|picture|pic|photo|figure|graphic|screenshot)?[\W\d_]*+|.*\.(?:png|jpe?g|gif|svg|webp|bmp)",
    re.IGNORECASE | re.DOTALL,
)


def stand_in(description: str) -> str:
    """Give the text that takes a picture's place."""
    if _SAYS_NOTHING.fullmatch(description):
        return LOST
    return f"{_DESCRIBED}{description}]"


def without(text: str) -> str:
    """Drop every picture's stand-in."""
    return _STAND_IN.sub("", text).strip()


def check_prompt(prompt: str) -> list[str]:
    """Give remarks on a prompt whose pictures became text, or raise Unplayable if text is not enough."""
    described = _DESCRIBED in prompt
    if LOST in prompt or (described and _NEEDS_PICTURE_ITSELF.search(prompt)):
        raise Unplayable(NEEDS_PICTURE)
    if described:
        return [msg("A picture was replaced by its description, so check that it is enough")]
    return []


def points_at_picture(prompt: str) -> bool:
    """Tell whether a picture that comes beside this prompt is more than decoration."""
    return not prompt.strip() or bool(_POINTS.search(prompt))
