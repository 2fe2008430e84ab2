"""How tables are filed, and the facts that they leave behind. A `Table` itself is the engine's."""

from functools import lru_cache

from bot.banks.models import using
from bot.store.documents import LIVE, DocumentKind, day_of, ended_on
from engine.ids import NOBODY, PersonId
from engine.table.clocks import next_deadline
from engine.table.model import Table

# The kinds of fact. A log's subject is its table. A result's is the table's group, or a lone table itself.
LOG = "log"
RESULT = "result"


def playing_in(person: str, channel: str) -> str:
    return f"{person}@{channel}"


def lobby_in(channel: str) -> str:
    return f"lobby in {channel}"


def _tags(table: Table) -> frozenset[str]:
    tags = [using(table.bank)] if table.bank else []
    if not table.live:
        return frozenset([*tags, ended_on(day_of(table.touched))])
    tags.append(LIVE)
    if table.status == "lobby":
        tags.append(lobby_in(table.channel))
    people = [player.person for player in table.players if player.present]
    return _tags_of_people(table.channel, table.host, *people).union(tags)


@lru_cache(maxsize=16)  # every answer of a crowd's has the same people
def _tags_of_people(channel: str, *people: PersonId) -> frozenset[str]:
    known = set(people) - {NOBODY}
    return frozenset(known | {playing_in(person, channel) for person in known})


def _keeps_tags(before: Table, after: Table) -> bool:
    """This must compare everything that `_tags` reads of a game that is being played."""
    return (
        before.status == after.status == "playing"
        and before.players is after.players
        and (before.host, before.channel, before.bank) == (after.host, after.channel, after.bank)
    )


TABLE = DocumentKind(Table, "table", _tags, next_deadline, keeps_tags=_keeps_tags)
