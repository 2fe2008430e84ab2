"""How each kind of document is filed: its name, the tags it is found by, and when it is due.

The names and tags are stored, so changing one needs a migration.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from bot.records import documents
from engine.classroom.attempt import Attempt
from engine.classroom.lesson import Lesson
from engine.frozen import Frozen
from engine.group import Group
from engine.person import Person
from engine.table.clocks import next_deadline
from engine.table.model import Table
from engine.tournament.model import Tournament

LIVE = "live"
KEY_SHUT = "key shut"
UNFINISHED = "unfinished"
WANTS_ERASURE = "wants erasure"
OPEN, ACCEPTED = "open", "accepted"
APPEAL_STATES = {None: OPEN, True: ACCEPTED, False: "refused"}


@dataclass(frozen=True, slots=True)
class Kind:
    """One kind of document."""

    name: str
    tags: Callable[[Any], Iterable[str]] = lambda _: ()
    due: Callable[[Any], float | None] = lambda _: None


def playing_in(person: str, channel: str) -> str:
    return f"{person}@{channel}"


def lobby_in(channel: str) -> str:
    return f"lobby in {channel}"


def using(revision: str) -> str:
    return f"bank {revision}"


def guest_called(name: str) -> str:
    return f"guest {name.casefold()}"


def key_shut_in(quiz: str) -> str:
    return f"key shut in {quiz}"


def day_of(at: float) -> int:
    return int(at // 86400)


def ended_on(day: int) -> str:
    return f"ended {day}"


def _table_tags(table: Table) -> list[str]:
    tags = [using(table.bank)] if table.bank else []
    if table.live:
        people = {table.host, *(player.person for player in table.players if player.present)} - {""}
        tags += [LIVE, *people, *(playing_in(person, table.channel) for person in people)]
    else:
        tags.append(ended_on(day_of(table.touched)))
    return [*tags, lobby_in(table.channel)] if table.status == "lobby" else tags


def _group_tags(group: Group) -> list[str]:
    return [
        *([using(group.bank)] if group.bank else []),
        LIVE if group.live else ended_on(day_of(group.touched)),
    ]


def _attempt_tags(attempt: Attempt) -> list[str]:
    tags = [attempt.person, attempt.quiz]
    if attempt.unreached:
        tags.append(UNFINISHED)
    if not attempt.key_open:
        tags += [KEY_SHUT, key_shut_in(attempt.quiz)]
    return tags


def _person_tags(person: Person) -> list[str]:
    tags = [] if person.account else [guest_called(person.name)]
    return [*tags, WANTS_ERASURE] if person.wants_erasure else tags


KINDS: dict[type[Frozen], Kind] = {
    Table: Kind("table", _table_tags, next_deadline),
    Lesson: Kind("lesson", _group_tags, lambda lesson: lesson.deadline),
    Tournament: Kind("tournament", _group_tags, lambda tournament: tournament.deadline),
    Person: Kind("person", _person_tags),
    Attempt: Kind("attempt", _attempt_tags),
    documents.Space: Kind("space", due=lambda space: space.tidy_at),
    documents.Channel: Kind("channel"),
    documents.Account: Kind("account"),
    documents.Spot: Kind("spot"),
    documents.Posted: Kind("posted", due=lambda posted: posted.due),
    documents.Notice: Kind("notice", due=lambda notice: notice.due),
    documents.Shelved: Kind("shelved"),
    documents.Revision: Kind("revision"),
    documents.Kept: Kind("kept"),
    documents.Appeal: Kind("appeal", lambda appeal: (APPEAL_STATES[appeal.accepted],)),
    documents.Note: Kind("note"),
    documents.Uptime: Kind("uptime"),
    documents.SpaceClock: Kind("clock"),
    documents.ConsoleRun: Kind("console"),
}

# The kinds of fact. A log's subject is its table; a mark's or result's is its group, or a lone table.
LOG, MARK, RESULT = "log", "mark", "result"
CORRECTION = "ruling"  # a Result that takes the place of an earlier one for the same table
