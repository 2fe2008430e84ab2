"""What is stored of an announcement."""

from bot.store.documents import DocumentKind
from engine.frozen import Frozen
from engine.ids import PersonId


class Announcement(Frozen):
    """Some words that are waiting to be posted."""

    id: str
    author: PersonId
    channel: str
    text: str
    due: float  # in play time


ANNOUNCEMENT = DocumentKind(
    Announcement,
    "announcement",
    tags=lambda announcement: [announcement.author],
    due=lambda announcement: announcement.due,
)
