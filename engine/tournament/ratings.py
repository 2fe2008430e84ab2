"""Ratings, worked out afresh from one game's results with openskill's Bradley-Terry model.

People are rated only against people who played the whole game themselves, so nobody gains from a computer or a
stand-in. Somebody who left, or whose stand-in did not win, loses to those who saw the game through.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.group import Result
from engine.ids import PersonId

NEWCOMER = 1000
SCALE = 40


class _Skill(NamedTuple):
    """How good somebody seems, and how unsure that is. A rating is three doubts below the level."""

    level: float = 25
    doubt: float = 25 / 3


def ratings(results: Iterable[Result]) -> dict[PersonId, int]:
    """Rate everybody who has played a rated game, from results in the order that they happened."""
    skills: dict[PersonId, _Skill] = {}
    for result in results:
        before = {seat: skills.get(result.people[seat], _Skill()) for seat in result.rated}
        for seat, skill in _changes(result, before).items():
            skills[result.people[seat]] = skill
    return {
        person: round(NEWCOMER + SCALE * (level - 3 * doubt)) for person, (level, doubt) in skills.items()
    }


def _changes(result: Result, before: Mapping[int, _Skill]) -> dict[int, _Skill]:
    """Give the new skill of each seat that one game changes."""
    stayed = [seat for seat in result.rated if seat not in result.unfinished]
    if not stayed:
        return {}
    field = [before[seat] for seat in stayed]
    after = {}
    for seat in set(result.rated) - set(stayed):
        if seat in result.left or seat not in result.winners:
            behind_all = [0] * len(field) + [1]
            lowered = _after([*field, before[seat]], behind_all)[-1]
            # Less doubt would raise the rating, so that is left as it was.
            after[seat] = before[seat]._replace(level=lowered.level)
    if len(stayed) > 1:
        merits = [_merit(result, seat) for seat in stayed]
        ranks = [sum(other > merit for other in merits) for merit in merits]
        after.update(zip(stayed, _after(field, ranks), strict=True))
    return after


def _merit(result: Result, seat: int) -> tuple[bool, int]:
    if seat in result.winners:
        return True, 0
    if result.private_scores:  # or a change of rating would give a mark away
        return False, 0
    return False, result.scores[seat]


def _after(field: Sequence[_Skill], ranks: Sequence[int]) -> list[_Skill]:
    """Rate one game. The model counts a match against each rival, so that is shared out to weigh as one."""
    from openskill.models import BradleyTerryFull  # so that starting the bot does not wait for it

    model = BradleyTerryFull()
    rivals = len(field) - 1
    rated = model.rate([[model.rating(*skill)] for skill in field], ranks=list(ranks))
    return [
        _Skill(level + (new.mu - level) / rivals, doubt + (new.sigma - doubt) / rivals)
        for (level, doubt), (new,) in zip(field, rated, strict=True)
    ]
