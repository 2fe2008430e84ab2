"""How tables are filed, and the facts that they leave behind. A `Table` itself is the engine's."""

from bot.banks.models import using
from bot.store.documents import LIVE, DocumentKind, day_of, ended_on
from engine.ids import NOBODY
from engine.table.clocks import next_deadline
from engine.table.model import Table

# The kinds of fact. A log's subject is its table. A result's is the table's group, or a lone table itself.
LOG = "log"
RESULT = "result"


def playing_in(person: str, channel: str) -> str:
    return f"{person}@{channel}"


def lobby_in(channel: str) -> str:
    return f"lobby in {channel}"


def _tags(table: Table) -> list[str]:
    tags = []
    if table.bank:
        tags.append(using(table.bank))
    if not table.live:
        return [*tags, ended_on(day_of(table.touched))]
    people = {player.person for player in table.players if player.present} | {table.host}
    people.discard(NOBODY)
    channel = table.channel
    tags += [LIVE, *people]
    tags += [playing_in(person, channel) for person in people]
    if table.status == "lobby":
        tags.append(lobby_in(channel))
    return tags


TABLE = DocumentKind(Table, "table", _tags, next_deadline)
