"""Well-known mistakes that explain a wrong answer.

A game gives an answer the slip's message. Its mark stores the code, which is in no language, and a report asks
`explain_slip` for the words again:

    LOST_SIGN = Slip("sums.sign", msg("a sign lost"))
    Answer(..., slip=LOST_SIGN.message)
"""

from dataclasses import dataclass

# Every slip's message, under its code. It is under its English too, because older marks store that instead.
_MESSAGES: dict[str, str] = {}
_CODES: dict[str, str] = {}


@dataclass(frozen=True, slots=True)
class Slip:
    """A kind of mistake. Making one declares it, so make it once, at the top of a module.

    Attributes:
        code: What is stored, so it never changes. Start it with the game's key, to keep it apart from others'.
        message: What a teacher reads in a report.
    """

    code: str
    message: str

    def __post_init__(self) -> None:
        if not self.code:
            raise ValueError("empty slip code")
        if _MESSAGES.get(self.code, self.message) != self.message:
            raise ValueError(f"duplicate slip code: {self.code}")
        _MESSAGES[self.code] = self.message
        _MESSAGES.setdefault(self.message, self.message)
        _CODES.setdefault(self.message, self.code)


def code_of_slip(message: str) -> str:
    """Give what a mark stores for an answer's slip. Text that is no declared slip's is stored as it is."""
    return _CODES.get(message, message)


def explain_slip(stored: str) -> str:
    """Give the words for a mark's slip. Text that names no declared slip is given back as it is."""
    return _MESSAGES.get(stored, stored)
