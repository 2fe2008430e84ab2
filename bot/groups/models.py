"""How a group is filed. A `Group` itself is the engine's."""

from typing import TypeVar

from bot.banks.models import using
from bot.store.documents import LIVE, DocumentKind, day_of, ended_on
from engine.group import Group

G = TypeVar("G", bound=Group)


def group_documents(model: type[G], name: str) -> DocumentKind[G]:
    """Describe a kind of group to the store. It waits on others, since it is woken when a table of its own ends."""
    return DocumentKind(model, name, _tags, lambda group: group.deadline, waits_on_others=True)


def _tags(group: Group) -> list[str]:
    tags = [LIVE if group.live else ended_on(day_of(group.touched))]
    if group.bank:
        tags.append(using(group.bank))
    return tags
