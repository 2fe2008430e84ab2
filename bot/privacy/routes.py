"""What can be pressed about erasure."""

from typing import NamedTuple

from engine.controls import Nothing, Route
from engine.ids import PersonId


class AtPerson(NamedTuple):
    """One person."""

    person_id: PersonId


FORGET = Route("recess forget", AtPerson)
REQUESTS = Route("recess requests", Nothing)
