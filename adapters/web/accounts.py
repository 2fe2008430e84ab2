"""What is stored about a room and each person in it, and how their secrets are made and compared."""

import hmac
import secrets

from pydantic import Field

from adapters.web.pictures import MOST_WRONG_TRIES
from engine.frozen import Frozen

_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so no rude words


def new_code(length: int = 6) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))


def new_ticket() -> str:
    return secrets.token_urlsafe(24)


def same(secret: str, offered: str) -> bool:
    """Compare in constant time, so that how long a refusal takes gives nothing away."""
    return hmac.compare_digest(secret.encode(), offered.encode(errors="replace"))


class RoomAccess(Frozen):
    """A room's secrets. `key` signs its cookies, and `ticket` is the one in the first teacher's link."""

    key: str = Field(default_factory=new_ticket)
    ticket: str = Field(default_factory=new_ticket)
    code: str = Field(default_factory=new_code)
    locked: bool = False


class Teacher(Frozen):
    """Somebody with a teacher's link. The first teacher's ticket is the room's, so that it outlasts their note."""

    name: str
    ticket: str = ""


class Pupil(Frozen):
    """Somebody who has joined with the room's code.

    Wrong pictures are counted apart for the device that the pupil used last, so that a classmate who guesses from
    another cannot lock them out of it.
    """

    name: str
    ticket: str = Field(default_factory=new_ticket)
    pictures: tuple[str, ...] = ()  # none until a teacher makes their card
    wrong_on_own_device: int = 0
    wrong_elsewhere: int = 0
    cookie_id: str = ""  # the id in their cookie, if that is of a record which was merged into this one

    @property
    def locked(self) -> bool:
        return max(self.wrong_on_own_device, self.wrong_elsewhere) >= MOST_WRONG_TRIES

    def unlocked(self) -> "Pupil":
        return self.but(wrong_on_own_device=0, wrong_elsewhere=0)

    def signed_out(self) -> "Pupil":
        return self.but(ticket=new_ticket(), cookie_id="")
