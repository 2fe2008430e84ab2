"""Which names people can have in a room."""

import unicodedata
from collections.abc import Iterable

from adapters.web.limits import Refused
from engine.person import clean_name
from engine.screen import MAX_NAME

_RESERVED = ("Teacher", "Computer", "Recess")
TAKEN = (
    "Somebody here has that nickname. If it is you, ask your teacher for your sign-in card."
    " If not, pick another nickname."
)


def likeness(name: str) -> str:
    """Reduce a name to what a reader would notice, so that two alike cannot both be used."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(filter(str.isalnum, folded)) or folded


def free_name(nickname: str, taken: Iterable[str]) -> str:
    """Give a nickname as it will be shown. Raises Refused."""
    name = clean_name(nickname)
    if not nickname.strip() or len(name) > MAX_NAME:
        raise Refused(f"Type a nickname of up to {MAX_NAME} letters.")
    if likeness(name) in map(likeness, _RESERVED):
        raise Refused("That name is kept for Recess itself. Pick another nickname.")
    if likeness(name) in map(likeness, taken):
        raise Refused(TAKEN, 409)
    return name
