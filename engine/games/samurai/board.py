"""The armour, and the ring, which is read from board.toml."""

import tomllib
from importlib.resources import files
from typing import NamedTuple

from engine.frozen import Frozen
from engine.messages import StoredMessage, msg_as


class Piece(Frozen):
    """A piece of armour, with its Japanese `name`. Elsewhere it is known by its number in `ARMOUR`."""

    name: StoredMessage
    part: StoredMessage
    emoji: str


class RingSpace(Frozen):
    """A space of the ring: a station, arrows, or neither."""

    station: int | None = None
    arrows: int = 0


class _RingFile(Frozen):
    ring: tuple[RingSpace, ...]


_BOARD = _RingFile.model_validate(
    tomllib.loads((files(__package__) / "board.toml").read_text(encoding="utf-8"))
)
RING = _BOARD.ring

# By the face of the die that strikes each piece. A 6 misses.
ARMOUR = {
    1: Piece(name=msg_as("armour", "kabuto"), part=msg_as("armour", "helmet"), emoji="⛑️"),
    2: Piece(name=msg_as("armour", "dō"), part=msg_as("armour", "chest"), emoji="🥋"),
    3: Piece(name=msg_as("armour", "sode"), part=msg_as("armour", "shoulders"), emoji="🛡️"),
    4: Piece(name=msg_as("armour", "kote"), part=msg_as("armour", "arms"), emoji="🧤"),
    5: Piece(name=msg_as("armour", "suneate"), part=msg_as("armour", "shins"), emoji="🥾"),
}


class Landing(NamedTuple):
    """Where a move ends, what arrows pushed it there, and whether it finished a lap."""

    space: int
    arrows: int
    lapped: bool


def landing(space: int, steps: int) -> Landing:
    arrows = RING[(space + steps) % len(RING)].arrows
    laps, end = divmod(space + steps + arrows, len(RING))
    return Landing(end, arrows, laps > 0)
