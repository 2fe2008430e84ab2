"""What a feature that keeps anything about a person must add, so that they can be exported, erased and merged.

Facts that name a person are erased for every feature at once. Documents are each feature's own to erase.
"""

from collections.abc import Awaitable, Callable, Set
from typing import Any

from bot.registry import Hook
from bot.spaces.service import Activity
from bot.store.unit_of_work import UnitOfWork
from engine.ids import PersonId
from engine.person import Person

# Gives the feature's part of somebody's record, as JSON. It is given the teacher who is to read it, or NOBODY.
EXPORT: Hook[Callable[[UnitOfWork, Person, PersonId], Awaitable[dict[str, Any]]]] = Hook()

# Erases what the feature's documents hold about some people. What is too much for one commit is for `ERASE_PIECE`.
ERASE: Hook[Callable[[UnitOfWork, Set[PersonId]], Awaitable[None]]] = Hook()

# Says whether the feature holds anything that a teacher set for somebody, which only a teacher may erase.
SET_BY_TEACHER: Hook[Callable[[UnitOfWork, Person], Awaitable[bool]]] = Hook()

# Erases only what is a pupil's own, while the rest waits for a teacher.
ERASE_PRACTICE: Hook[Callable[[UnitOfWork, PersonId], Awaitable[None]]] = Hook()

# Takes somebody out of those unfinished activities that a function picks. They carry on without them.
LEAVE: Hook[Callable[[UnitOfWork, PersonId, Callable[[Activity], bool]], Awaitable[None]]] = Hook()

# Stops somebody whom a teacher is removing from joining again by themselves.
BAR: Hook[Callable[[UnitOfWork, PersonId], Awaitable[None]]] = Hook()

# Moves whatever is kept under an old id to a new one.
MERGE: Hook[Callable[[UnitOfWork, PersonId, PersonId], Awaitable[None]]] = Hook()

# Names those whom the feature knows to teach. A platform says who manages it only when they ask for something.
KNOWN_TEACHERS: Hook[Callable[[UnitOfWork], Awaitable[Set[PersonId]]]] = Hook()

# Is told of somebody who has just been stored for the first time.
ENROLLED: Hook[Callable[[UnitOfWork, Person], Awaitable[None]]] = Hook()

# Counts somebody's answers, by which a teacher can tell two records of one name apart.
COUNT_ANSWERS: Hook[Callable[[UnitOfWork, PersonId], Awaitable[int]]] = Hook()
