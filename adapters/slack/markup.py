"""Slack's escapes, and the angle brackets that it puts round whatever it recognises in typed text."""

import re
from xml.sax.saxutils import unescape

_WRAPPED = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")


def as_typed(text: str) -> tuple[str, dict[str, str]]:
    """Give what a person typed, with mentions as `<@id>`, and the handle of each id that is mentioned."""
    handles: dict[str, str] = {}

    def unwrap(found: re.Match[str]) -> str:
        target = found[1]
        label = found[2]
        if target.startswith("@"):
            handles[target[1:]] = unescape(label or target[1:])
            return f"<{target}>"
        if target.startswith("#"):
            return f"#{label or target[1:]}"
        if target.startswith("!"):
            return "@" + (label or target[1:]).removeprefix("@")
        return label or target

    return unescape(_WRAPPED.sub(unwrap, text)), handles
