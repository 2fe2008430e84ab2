"""The cards and the decks. Everywhere else a card is just its key, which games and awards store."""

from collections.abc import Iterable
from typing import Literal

from pydantic import SkipValidation

from engine.frozen import Frozen
from engine.games.robots.expressions import parse
from engine.messages import join, msg, msg_as

Deck = Literal["standard", "advanced", "personal"]

MOST_AWARDS = 6


class RobotCard(Frozen):
    """One kind of card. Its words are not validated, since that would leave only their English.

    Attributes:
        rule: An enhancement's function of x, in which a is the owner's tokens and b the cards in their hand.
        standard: How many of it every deck has.
        advanced: How many more the advanced deck adds. Those are the cards that a teacher can award.
    """

    kind: Literal["base", "enhancement", "tool"]
    name: SkipValidation[str]
    emoji: str
    sides: int = 0
    rule: str = ""
    help: SkipValidation[str] = ""
    standard: int = 0
    advanced: int = 0


# A hand is sorted in this order.
CARDS = {
    "d4": RobotCard(kind="base", name=msg_as("card", "Tin Can"), emoji="🥫", sides=4, standard=1),
    "d6": RobotCard(kind="base", name=msg_as("card", "Rover"), emoji="🚙", sides=6, standard=2),
    "d8": RobotCard(kind="base", name=msg_as("card", "Stomper"), emoji="🦿", sides=8, standard=1),
    "d10": RobotCard(kind="base", name=msg_as("card", "Rocket"), emoji="🚀", sides=10, standard=1),
    "d12": RobotCard(kind="base", name=msg_as("card", "Titan"), emoji="🦾", sides=12, standard=1),
    "poke": RobotCard(
        kind="enhancement",
        name=msg_as("card", "Annoying Poke"),
        emoji="👆",
        rule="x + 4",
        standard=3,
    ),
    "fire": RobotCard(
        kind="enhancement",
        name=msg_as("card", "Fire Breath"),
        emoji="🔥",
        rule="2x - 1",
        standard=3,
    ),
    "speed": RobotCard(
        kind="enhancement",
        name=msg_as("card", "Speed"),
        emoji="💨",
        rule="2x - 2",
        standard=3,
    ),
    "magic": RobotCard(
        kind="enhancement",
        name=msg_as("card", "Magic"),
        emoji="✨",
        rule="2x + 1",
        standard=3,
    ),
    "backfire": RobotCard(
        kind="enhancement",
        name=msg_as("card", "Backfire"),
        emoji="🙃",
        rule="-x - 5",
        advanced=1,
    ),
    "square": RobotCard(
        kind="enhancement",
        name=msg_as("card", "Square Ray"),
        emoji="📐",
        rule="x^2",
        advanced=1,
    ),
    "champion": RobotCard(
        kind="enhancement",
        name=msg_as("card", "Champion"),
        emoji="👑",
        rule="x + 4a",
        help=msg("a is your tokens"),
        advanced=1,
    ),
    "juggler": RobotCard(
        kind="enhancement",
        name=msg_as("card", "Juggler"),
        emoji="🤹",
        rule="2x + b",
        help=msg("b is the cards left in your hand"),
        advanced=1,
    ),
    "mirror": RobotCard(
        kind="enhancement",
        name=msg_as("card", "Mirror"),
        emoji="🪞",
        help=msg("copies the robot's other enhancement"),
        advanced=1,
    ),
    "salvage": RobotCard(
        kind="tool",
        name=msg_as("card", "Salvage"),
        emoji="🧲",
        help=msg("brings a junked robot back to a free station"),
        advanced=1,
    ),
    "upgrade": RobotCard(
        kind="tool",
        name=msg_as("card", "Upgrade"),
        emoji="⏫",
        help=msg("turns a smaller base into a d10"),
        advanced=1,
    ),
    "refit": RobotCard(
        kind="tool",
        name=msg_as("card", "Refit"),
        emoji="🔧",
        help=msg("replaces a robot's part with a card from your hand"),
        advanced=1,
    ),
    "switch": RobotCard(
        kind="tool",
        name=msg_as("card", "Switch"),
        emoji="🔀",
        help=msg("lets a robot swap its order after every roll"),
        advanced=1,
    ),
}
RULES = {key: parse(card.rule) for key, card in CARDS.items() if card.rule}
BASES = frozenset(key for key, card in CARDS.items() if card.kind == "base")
ENHANCEMENTS = frozenset(key for key, card in CARDS.items() if card.kind == "enhancement")


def _face(key: str) -> str:
    if key in BASES:
        return key
    if key in RULES:
        return RULES[key].written()
    return CARDS[key].name


def _title(key: str) -> str:
    if key in BASES or key in RULES:
        return join(" ", (CARDS[key].name, _face(key)))
    return CARDS[key].name


# What is printed large on a card, and its full title: "2x + 1" and "Magic 2x + 1".
FACES = {key: _face(key) for key in CARDS}
TITLES = {key: _title(key) for key in CARDS}
AWARDABLE = {key: TITLES[key] for key, card in CARDS.items() if card.advanced}


def deck(kind: Deck, awards: Iterable[str] = ()) -> list[str]:
    """List a player's cards, unshuffled. A personal deck gains the last few of their awards."""
    cards = [key for key, card in CARDS.items() for _ in range(card.standard)]
    if kind == "advanced":
        cards += [key for key, card in CARDS.items() for _ in range(card.advanced)]
    elif kind == "personal":
        cards += [key for key in awards if key in AWARDABLE][-MOST_AWARDS:]
    return cards
