"""Picture passwords, which a child who cannot yet type can copy from a card."""

import secrets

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
PASSWORD_LENGTH = 4  # of 16 pictures, in order, which makes 43,680 passwords
MOST_WRONG_TRIES = 5


def new_password() -> tuple[str, ...]:
    """Pick pictures that all differ, so that the page can ignore a double tap on one."""
    return tuple(secrets.SystemRandom().sample(list(PICTURES), PASSWORD_LENGTH))
