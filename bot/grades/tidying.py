"""The gradebook's part in the daily tidy: adding up the day's marks, and erasing what is old."""

from collections.abc import Set
from contextlib import suppress

from adapters.storage.store import Erase
from bot.grades import stored_sums
from bot.grades.models import MARK, Appeal
from bot.grades.stored_sums import MarkReader
from bot.spaces.housekeeping import Retention
from bot.store.unit_of_work import UnitOfWork
from engine.classroom.activity import GradedActivity
from engine.classroom.attempt import Attempt
from engine.classroom.regrade import Regrade
from engine.refusals import BadInput


async def tidy(uow: UnitOfWork, retention: Retention) -> None:
    before = retention.before
    reader = await MarkReader.open(uow)
    old = {subject for subject, source in reader.sources.items() if source.first < before}
    # An activity that is too large to add up must not keep old data from being erased.
    with suppress(BadInput):
        async for _ in reader.sums(sorted(reader.sources.keys() - old)):
            pass  # reading them stores them, so that no report has more than a day's marks to add up
    if old:
        await stored_sums.hold(uow)
        await stored_sums.drop(uow, old)
    if retention.facts_before < before:
        # Logs and results name nobody, and wait for the game that may still need them. Answers do not wait.
        uow.erasures += [Erase(before=before, subject=subject, kind=MARK) for subject in sorted(old)]

    live: set[str] = {activity.id for activity in retention.live}
    live |= {activity.id for activity in reader.activities.values() if activity.is_open}
    with_marks = {subject for subject, source in reader.sources.items() if source.span}
    begun = {activity.id for activity in reader.activities.values() if activity.at < before}
    # Attempts are found through their quizzes, so that the year's are not all read.
    for quiz in sorted((old | begun) - live):
        has_attempts = await _erase_attempts(uow, quiz, before)
        if quiz in begun and not has_attempts and quiz not in with_marks:
            # It goes last of all, since without it any teacher could see its marks.
            uow.delete(reader.activities[quiz])
            await stored_sums.drop(uow, [quiz])
    await _erase_rulings(uow, before, in_use=live | with_marks)


async def erase_game(uow: UnitOfWork, id_: str) -> None:
    """Erase the attempts at a quiz of the first release, which has no graded activity to find them by."""
    if not await uow.get(GradedActivity, id_):
        for attempt in await uow.find(Attempt, id_):
            uow.delete(attempt)


async def _erase_attempts(uow: UnitOfWork, quiz: str, before: float) -> bool:
    """Erase a quiz's old attempts, and say whether any is left."""
    attempts = await uow.find(Attempt, quiz)
    old = [attempt for attempt in attempts if attempt.at < before]
    for attempt in old:
        uow.delete(attempt)
    return len(old) < len(attempts)


async def _erase_rulings(uow: UnitOfWork, before: float, in_use: Set[str]) -> None:
    for regrade in await uow.find(Regrade):
        if regrade.at < before and in_use.isdisjoint(regrade.under_way):
            uow.delete(regrade)
    for appeal in await uow.find(Appeal):
        if appeal.at < before:
            uow.delete(appeal)
