"""Picture passwords, which a child who cannot yet type can copy from a card."""

import secrets

from engine.messages import msg_as

# Everyday things with different outlines, so that none is told from another by colour alone.
PICTURES = {
    "dog": "🐶",
    "fish": "🐟",
    "frog": "🐸",
    "bee": "🐝",
    "apple": "🍎",
    "banana": "🍌",
    "pizza": "🍕",
    "cake": "🎂",
    "car": "🚗",
    "rocket": "🚀",
    "boat": "⛵",
    "ball": "⚽",
    "star": "⭐",
    "tree": "🌳",
    "house": "🏠",
    "key": "🔑",
}
# The names above are stored in passwords, so they never change. These are what a pupil reads or hears.
PICTURE_LABELS = {
    "dog": msg_as("picture", "dog"),
    "fish": msg_as("picture", "fish"),
    "frog": msg_as("picture", "frog"),
    "bee": msg_as("picture", "bee"),
    "apple": msg_as("picture", "apple"),
    "banana": msg_as("picture", "banana"),
    "pizza": msg_as("picture", "pizza"),
    "cake": msg_as("picture", "cake"),
    "car": msg_as("picture", "car"),
    "rocket": msg_as("picture", "rocket"),
    "boat": msg_as("picture", "boat"),
    "ball": msg_as("picture", "ball"),
    "star": msg_as("picture", "star"),
    "tree": msg_as("picture", "tree"),
    "house": msg_as("picture", "house"),
    "key": msg_as("picture", "key"),
}
PASSWORD_LENGTH = 4  # of 16 pictures, in order, which makes 43,680 passwords
MOST_WRONG_TRIES = 5


def new_password() -> tuple[str, ...]:
    """Pick pictures that all differ, so that the page can ignore a double tap on one."""
    return tuple(secrets.SystemRandom().sample(list(PICTURES), PASSWORD_LENGTH))
