"""A space's ratings, which are worked out from its stored results and the corrections that teachers have made."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from adapters.storage.store import Fact
from adapters.worker import run_apart
from bot.spaces.models import Space
from bot.spaces.service import space_of
from bot.store.unit_of_work import UnitOfWork
from bot.tables.models import RESULT
from engine.group import Result
from engine.ids import PersonId
from engine.person import Person
from engine.tournament.ratings import ratings

CORRECTION = (
    "ruling"  # the kind of fact of a Result that takes the place of an earlier one for the same table
)

FEW_RESULTS = 1000
RATING_SECONDS = 120


@dataclass(frozen=True, slots=True)
class WinRecord:
    """How somebody has done at one game."""

    games: int
    wins: int
    draws: int


async def results_by_game(uow: UnitOfWork) -> dict[str, list[Result]]:
    """Give each game's results since its leaderboard was last reset, as corrected, oldest first."""
    results = await uow.store.facts(uow.space, RESULT)
    corrections = await uow.store.facts(uow.space, CORRECTION)
    return await asyncio.to_thread(_read, results, corrections, await space_of(uow))


def _read(results: Sequence[Fact], corrections: Sequence[Fact], space: Space) -> dict[str, list[Result]]:
    rulings = (Result.model_validate_json(fact.body) for fact in corrections)
    corrected = {ruling.table: ruling for ruling in rulings}
    by_game: dict[str, list[Result]] = {}
    for fact in results:
        result = Result.model_validate_json(fact.body)
        if fact.at <= space.ratings_since.get(result.game, 0):
            continue
        if result.table in corrected:
            result = corrected[result.table].but(private_scores=result.private_scores)
        by_game.setdefault(result.game, []).append(as_known_now(result, fact.at, space))
    return by_game


def as_known_now(result: Result, at: float, space: Space) -> Result:
    """Put a result under its players' present ids.

    Somebody whose ratings were erased since gets an id that is nobody's, so their rivals' ratings stay the same.
    """
    if not (space.merged or space.rated_since):
        return result
    people = []
    for former in result.people:
        person = space.merged.get(former, former)
        is_erased = at <= space.rated_since.get(person, 0)
        people.append(PersonId(f"{person} erased") if is_erased else person)
    return result.but(people=tuple(people))


async def rate(results: Sequence[Result]) -> dict[PersonId, int]:
    if not results:
        return {}
    if len(results) > FEW_RESULTS:  # in a thread, so many would hold up every table's moves
        return await run_apart(partial(ratings, results), RATING_SECONDS)
    return await asyncio.to_thread(ratings, results)


async def ladder(uow: UnitOfWork, results: Sequence[Result]) -> dict[PersonId, int]:
    """Give the ratings, best first, without anybody who has been forgotten."""
    rated = await rate(results)
    known = await uow.get_all(Person, sorted(rated, key=lambda person: -rated[person]))
    return {person.id: rated[person.id] for person in known.values()}


def tally(results: Sequence[Result], person: PersonId, *, cooperative: bool) -> WinRecord:
    """Count somebody's games. A win by their stand-in is not theirs, and a team's shared win is no draw."""
    played = [
        result for result in results if person in result.people and result.ending not in ("ended", "expired")
    ]
    tops = [
        result
        for result in played
        if result.people.index(person) in set(result.winners) - set(result.unfinished)
    ]
    draws = 0 if cooperative else sum(len(result.winners) > 1 for result in tops)
    return WinRecord(len(played), len(tops) - draws, draws)


async def reset(uow: UnitOfWork, games: Iterable[str]) -> None:
    space = await space_of(uow)
    uow.save(space.but(ratings_since=space.ratings_since | dict.fromkeys(games, uow.time_of_day)))


def record_correction(uow: UnitOfWork, subject: str, ruling: Result) -> None:
    uow.record(CORRECTION, subject, ruling.model_dump_json())
