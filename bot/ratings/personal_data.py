"""Exporting, erasing and merging somebody's ratings. A result names no one, so it is never rewritten.

The stored ratings hold the same ids as the results, which mean nothing once a person is gone.
"""

from collections.abc import Set
from typing import Any

from bot.grades.activities import hidden_from
from bot.ratings.models import CORRECTION
from bot.ratings.results import as_known_now
from bot.ratings.service import recount_soon
from bot.spaces.service import space_of
from bot.store.unit_of_work import UnitOfWork
from bot.tables.models import RESULT
from engine.classroom.gradebook_sheets import when
from engine.group import Result
from engine.ids import PersonId
from engine.person import Person


async def export(uow: UnitOfWork, person: Person, teacher: PersonId) -> dict[str, Any]:
    """List how somebody's games ended, with a teacher's correction in place of what it corrects."""
    space = await space_of(uow)
    ids = [person.id, *(former for former, now in space.merged.items() if now == person.id)]
    # A quiz's score is a mark, so it is not for the teachers of other rosters.
    hidden = await hidden_from(uow, teacher) if teacher and teacher != person.id else set()
    by_table = {}
    for kind in (RESULT, CORRECTION):
        for fact in await uow.store.facts_mentioning(uow.space, kind, ids):
            if fact.subject not in hidden:
                result = as_known_now(Result.model_validate_json(fact.body), fact.at, space)
                by_table[result.table] = (fact.at, result)
    results = [
        {"time (UTC)": when(at), "game": result.game, "score": score, "won": seat in result.winners}
        for at, result in by_table.values()
        for seat, (player, score) in enumerate(zip(result.people, result.scores, strict=False))
        if player == person.id
    ]
    return {"results": results}


async def erase_ratings(uow: UnitOfWork, person: PersonId) -> None:
    """Have the results so far count as a stranger's."""
    space = await space_of(uow)
    uow.save(space.but(rated_since={**space.rated_since, person: uow.time_of_day}))
    recount_soon(uow)


async def erase(uow: UnitOfWork, people: Set[PersonId]) -> None:
    space = await space_of(uow)
    rated_since = {person: at for person, at in space.rated_since.items() if person not in people}
    if rated_since != space.rated_since:
        uow.save(space.but(rated_since=rated_since))


async def merge(uow: UnitOfWork, old: PersonId, new: PersonId) -> None:
    recount_soon(uow)
    space = await space_of(uow)
    if old in space.rated_since:
        rated_since = dict(space.rated_since)
        rated_since[new] = max(rated_since.pop(old), rated_since.get(new, 0))
        uow.save(space.but(rated_since=rated_since))
