"""A space's ratings, from its stored results and the corrections that teachers have made to them."""

import asyncio
from collections.abc import Sequence
from functools import partial

from adapters.storage.store import Fact
from adapters.worker import run_apart
from bot.records.documents import Space
from bot.records.draft import Draft
from bot.records.kinds import CORRECTION, RESULT
from bot.records.places import space_of
from engine.group import Result
from engine.tournament.ratings import ratings

FEW_RESULTS = 1000
RATING_SECONDS = 120


async def results_by_game(draft: Draft) -> dict[str, list[Result]]:
    """Give each game's results since its leaderboard was last reset, as corrected, oldest first."""
    space = await space_of(draft)
    results, corrections = [await draft.store.facts(draft.space, kind) for kind in (RESULT, CORRECTION)]
    return await asyncio.to_thread(_read, results, corrections, space)


def _read(results: Sequence[Fact], corrections: Sequence[Fact], space: Space) -> dict[str, list[Result]]:
    corrected = {new.table: new for new in (Result.model_validate_json(row.body) for row in corrections)}
    by_game: dict[str, list[Result]] = {}
    for row in results:
        result = Result.model_validate_json(row.body)
        if row.at > space.ratings_since.get(result.game, 0):
            if ruling := corrected.get(result.table):
                result = ruling.but(private_scores=result.private_scores)
            by_game.setdefault(result.game, []).append(as_known_now(result, row.at, space))
    return by_game


def as_known_now(result: Result, at: float, space: Space) -> Result:
    """Put a result under its players' present ids.

    Somebody whose ratings were erased since gets an id that is nobody's, so their rivals' ratings stay the same.
    """
    if not (space.merged or space.rated_since):
        return result
    people = (space.merged.get(person, person) for person in result.people)
    return result.but(people=tuple(f"{p} erased" if at <= space.rated_since.get(p, 0) else p for p in people))


async def rate(results: Sequence[Result]) -> dict[str, int]:
    if len(results) > FEW_RESULTS:  # in a thread, so many would hold up every table's moves
        return await run_apart(partial(ratings, results), RATING_SECONDS)
    return await asyncio.to_thread(ratings, results) if results else {}
