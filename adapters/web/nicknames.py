"""Which names people can have in a room."""

import unicodedata
from collections.abc import Iterable
from http import HTTPStatus

from adapters.web.limits import Refused
from engine.messages import msg, plural
from engine.person import clean_name
from engine.screen import MAX_NAME

_RESERVED = ("Teacher", "Computer", "Recess")
TAKEN = msg(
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
        raise Refused(
            plural(
                "Type a nickname of up to {count} letter.",
                "Type a nickname of up to {count} letters.",
                MAX_NAME,
            )
        )
    if likeness(name) in map(likeness, _RESERVED):
        raise Refused(msg("That name is kept for Recess itself. Pick another nickname."))
    if likeness(name) in map(likeness, taken):
        raise Refused(TAKEN, HTTPStatus.CONFLICT)
    return name
