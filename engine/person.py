"""A person, as one space knows them. This is the only place that holds a name."""

import unicodedata

from engine.frozen import Frozen
from engine.ids import PersonId
from engine.messages import msg
from engine.screen import MAX_NAME

# Translators: stands in for the name of a person whose records have been erased.
FORGOTTEN = msg("Somebody")

_UNNAMED = "Player"  # Not translated: it is stored, as the name of somebody whose own is blank.
_LONGEST_READ = 200  # characters of a display name
# Control characters, format characters such as direction marks, and halves of surrogate pairs.
_INVISIBLE_CATEGORIES = ("Cc", "Cf", "Cs")
# These are format characters too, but emoji and some scripts are spelt with them.
_JOINERS = "\u200c\u200d"


class Person(Frozen):
    """Everything else refers to a person by `id`, which is random and means nothing once this is erased."""

    id: PersonId
    name: str
    account: str = ""  # the platform's user id; a guest has none
    teacher: bool = False  # added by another teacher
    extra_time: int = 0  # per cent
    awards: dict[str, tuple[str, ...]] = {}  # noqa: RUF012 (cards by game; pydantic copies it)
    seen: float = 0  # the day of their last request
    other_accounts: tuple[str, ...] = ()  # of records that a teacher has merged with this one
    removed: bool = False  # by a teacher, so that no board names them until they join something again
    wants_erasure: bool = False  # of what a teacher set, which only a teacher can erase
    has_renamed: bool = False  # since they were first stored, so their name may be a classmate's
    language: str = ""  # the code of the one that they chose for their private replies
    muted: bool = False  # slow games and challenges do not ping them
    # When a slow game last sent them each kind of ping, since their last request.
    unanswered_pings: dict[str, float] = {}  # noqa: RUF012 (pydantic copies it)

    @property
    def accounts(self) -> tuple[str, ...]:
        return (self.account, *self.other_accounts) if self.account else ()

    @property
    def stretch(self) -> float:
        """How many times the usual time they have."""
        return 1 + self.extra_time / 100


def clean_name(name: str) -> str:
    return clean_text(name[:_LONGEST_READ]) or _UNNAMED


def clean_text(text: str) -> str:
    """Make somebody's words one line with no control or direction marks, which could garble their neighbours."""
    words = " ".join(text.split())
    if words.isprintable():  # as nearly every name is, and it is asked at every move
        return words
    kept = (c for c in words if c in _JOINERS or unicodedata.category(c) not in _INVISIBLE_CATEGORIES)
    return "".join(kept).strip(_JOINERS + " ")


def short_name(name: str) -> str:
    if len(name) <= MAX_NAME:
        return name
    return name[: MAX_NAME - 1].rstrip() + "."


def surname_first(name: str) -> tuple[str, str]:
    """Give a key that sorts by the last word of a name, whatever its case and accents."""
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(c for c in decomposed if not unicodedata.combining(c))
    # A number or an emoji after a name is not a surname.
    words = [word for word in bare.split() if any(map(str.isalpha, word))]
    surname = words[-1] if words else bare
    return surname, bare
