"""What can be pressed in the gradebook."""

from typing import NamedTuple

from engine.controls import AtPage, Route
from engine.ids import GroupId, PersonId


class AtScope(NamedTuple):
    """A `Scope`, and perhaps a page of its report."""

    group_id: GroupId
    pupil_id: PersonId
    first_day: int
    last_day: int
    page: int | None = None


class AtMisses(NamedTuple):
    """A `Scope`, and perhaps whether its graded or its practice `answers` are meant, and a page of them."""

    group_id: GroupId
    pupil_id: PersonId
    first_day: int
    last_day: int
    answers: str | None = None
    page: int | None = None


class AtQueue(NamedTuple):
    """A place in the queue of appeals, from 0."""

    place: int | None = None


class AtRuling(NamedTuple):
    """A ruling on an appeal, which is `accept`, `refuse` or `undo`, and the place in the queue to go on from."""

    appeal_id: str
    ruling: str
    place: int


APPEALS = Route("questions appeals", AtQueue)
EXPORT = Route("grades export", AtScope)
MINE = Route("grades mine", AtPage)
MISSED = Route("grades missed", AtMisses)
REPORT = Route("grades report", AtScope)
REVISE = Route("grades revise", AtMisses)
RULE = Route("questions rule", AtRuling)
