"""Which answers a `/grades` command covers, from its options or from the button that was pressed."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from adapters.chat import Parameter
from bot.records import groups, marks
from bot.records.places import DAY
from bot.routing.call import Call, whole
from engine.classroom.lesson import Lesson
from engine.compat.wrappers import control
from engine.group import Group
from engine.person import Person
from engine.refusals import IllegalMove
from engine.screen import Button
from engine.tournament.model import Tournament
from engine.words import date_of, shown

PARAMETERS = (
    Parameter(
        "of",
        "This channel's latest class or tournament, the last week, or all (unless you say)",
        choices=("all", "class", "tournament", "week"),
    ),
    Parameter("pupil", "Only this pupil", "person"),
    Parameter("since", "The first day, like 2026-09-01"),
    Parameter("until", "The last day, like 2026-12-18"),
)
PARTS = 4  # of a control's target that a scope takes up

_A_DAY = re.compile(r"today|yesterday|\d{4}-\d\d?-\d\d?", re.IGNORECASE)
_LAST_DAY = (date.max - date(1970, 1, 1)).days
_GROUPS: dict[str, type[Group]] = {model.word: model for model in (Lesson, Tournament)}


@dataclass(frozen=True, slots=True)
class Scope:
    """Some of a space's marks. Days count from 1970 in UTC, both ends are included, and 0 is no limit."""

    group: Group | None = None
    pupil: Person | None = None
    since: int = 0
    until: int = 0

    def control(self, command: str, *more: str) -> str:
        ids = (self.group.id if self.group else "", self.pupil.id if self.pupil else "")
        return control(command, *ids, self.since, self.until, *more)

    def __str__(self) -> str:
        words = f"the {self.group.word} that played {self.group.rules.title}" if self.group else "every game"
        words += f", for {self.pupil.name}" if self.pupil else ""
        words += f", from {date_of(self.since * DAY)}" if self.since else ""
        words += f", up to {date_of(self.until * DAY)}" if self.until else ""
        return words if self.group else f"{words}, in every channel"


async def meant_scope(call: Call) -> Scope:
    if call.target:
        return await _pressed(call)
    draft, of, group = call.draft, call.arg("of"), None
    if of in _GROUPS and not (group := await groups.latest(draft, _GROUPS[of], call.place.channel)):
        raise IllegalMove(f"This channel has had no {of}. Leave out the word {of} to see every game.")
    today = int(draft.time_of_day // DAY)
    who, first, last = (call.arg(name) for name in ("pupil", "since", "until"))
    if _A_DAY.fullmatch(who):  # a day with no name before it lands in the pupil's place
        who, first, last = "", who, first or last or who
    since, until = _day(first, today), _day(last, today)
    if until and since > until:
        raise IllegalMove("The first day (since) comes after the last day (until). Swap them round.")
    pupil = await call.somebody("pupil") if who else None
    return Scope(group, pupil, since or (today - 6 if of == "week" else 0), until)


async def _pressed(call: Call) -> Scope:
    draft, group_id, pupil_id = call.draft, call.aimed(0), call.aimed(1)
    group = await draft.get(Lesson, group_id) or await draft.get(Tournament, group_id)
    pupil = await draft.get(Person, pupil_id)
    days = [whole(call.aimed(part)) for part in (2, 3)]
    if (group_id and not group) or (pupil_id and not pupil) or max(days) > _LAST_DAY:
        raise IllegalMove("Those grades are not here any more. Type /grades report to see the rest.")
    return Scope(group, pupil, *days)


def _day(typed: str, today: int) -> int:
    if typed.casefold() in (named := {"": 0, "today": today, "yesterday": today - 1}):
        return named[typed.casefold()]
    try:
        return max(1, int(datetime.strptime(typed, "%Y-%m-%d").replace(tzinfo=UTC).timestamp() // DAY))
    except ValueError:
        raise IllegalMove(
            f"I cannot read {shown(typed)} as a day. Write year-month-day, like {date_of(today * DAY)}, or today."
        ) from None


async def marks_in(call: Call, scope: Scope) -> tuple[marks.Ledger, dict[str, str]]:
    """Give a scope's marks and its pupils' names, among them any member of its group who answered nothing."""
    found = await marks.ledger(
        call.draft,
        subject=scope.group.id if scope.group else None,
        person=scope.pupil.id if scope.pupil else None,
        since=scope.since * DAY or None,
        until=(scope.until + 1) * DAY if scope.until else None,
    )
    members = scope.group.members if scope.group and not scope.pupil else ()
    names = await marks.register(call.draft, [*members, *(fact.person for fact in found.facts)])
    return replace(found, facts=[fact for fact in found.facts if fact.person in names]), names


async def other_scopes(call: Call, scope: Scope, command: str) -> list[Button]:
    """Offer the channel's latest class and tournament, and everything."""
    latest = [await groups.latest(call.draft, model, call.place.channel) for model in _GROUPS.values()]
    offers = [(Scope(group), f"Latest {group.word} only") for group in latest if group]
    offers.append((Scope(), "Every game"))
    return [
        Button(other.control(command), label, tone="minor")
        for other, label in offers
        if other.control(command) != scope.control(command)
    ]
