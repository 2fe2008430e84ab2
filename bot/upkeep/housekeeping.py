"""Erasing what a space no longer needs, once a day.

Finished games are filed by the day that they ended, so a tidy reads only those that it erases.
"""

from collections.abc import Sequence

from adapters.storage.store import Erase
from bot.records import forgetting
from bot.records.documents import ONLY, Appeal, Kept, Posted, Revision, Shelved, Space, Spot
from bot.records.draft import Draft
from bot.records.kinds import KINDS, MARK, day_of, ended_on, using
from bot.records.places import DAY, going_on, space_of, spot_at
from engine.classroom.attempt import Attempt
from engine.classroom.lesson import Lesson
from engine.group import Group
from engine.person import Person
from engine.table.model import Table
from engine.tournament.model import Tournament

REMOVED_DAYS = 14  # for the bot to be added again, before a space is erased
DELIVERY_DAYS = 7
GIVEN_DAYS = 400  # the least that an absent person keeps what a teacher gave them, so it outlasts a holiday
MOST_ERASED = 300  # games in one commit, give or take a day's
CATCH_UP_SECONDS = 60

_GAMES: tuple[type[Table | Group], ...] = (Table, Lesson, Tournament)


async def tidy(draft: Draft) -> None:
    space = await draft.get(Space, ONLY)
    if space and space.removed is not None and space.removed + REMOVED_DAYS * DAY <= draft.time_of_day:
        draft.purge = True
    elif space and _is_due(space, draft.now):
        keep, live = space.retention_days * DAY, await going_on(draft)
        draft.forget_deliveries_before = draft.time_of_day - DELIVERY_DAYS * DAY
        await _old_facts(draft, draft.time_of_day - keep, live)
        await _old_attempts(draft, draft.time_of_day - keep, {one.id for one in live})
        await _old_appeals(draft, draft.time_of_day - keep)
        await _absent_people(draft, space, live)
        await _unused_revisions(draft)
        tidied_to, done = await _old_games(draft, space, {one.id for one in live})
        tidy_at = draft.now + (DAY if done else CATCH_UP_SECONDS)
        draft.save((await space_of(draft)).but(tidy_at=tidy_at, tidied_to=tidied_to), attended=True)


def _is_due(space: Space, now: float) -> bool:
    # A tidy during a long outage plans the next by a clock that is set back when the outage ends.
    return space.tidy_at <= now or space.tidy_at > now + 2 * DAY


async def _old_facts(draft: Draft, before: float, live: Sequence[Table | Group]) -> None:
    """Erase old answers. Logs and results, which name nobody, wait for any game that may still need them."""
    needed_from = min([before, *(one.opened for one in live)])
    draft.erasures.append(Erase(before=needed_from))
    if needed_from < before:
        marks = await draft.store.facts(draft.space, MARK, since=needed_from, until=before)
        draft.erasures += (Erase(person, before) for person in {mark.person for mark in marks})


async def _old_attempts(draft: Draft, before: float, live: set[str]) -> None:
    for attempt in await draft.find(Attempt):
        if attempt.at < before and attempt.quiz not in live:
            draft.delete(attempt)


async def _old_appeals(draft: Draft, before: float) -> None:
    for appeal in await draft.find(Appeal):
        if appeal.at < before:
            draft.delete(appeal)


async def _absent_people(draft: Draft, space: Space, live: Sequence[Table | Group]) -> None:
    playing = {person for one in live for person in forgetting.people_in(one)}
    apart = {person for pair in space.apart for person in pair}

    def is_gone(person: Person) -> bool:
        given = person.teacher or person.extra_time or person.awards or person.id in apart
        days = max(space.retention_days, GIVEN_DAYS if given else 0)
        return person.id not in playing and day_of(person.seen) + days < day_of(draft.now)

    if gone := [person for person in await draft.find(Person) if is_gone(person)]:
        await forgetting.erase(draft, gone)


async def _unused_revisions(draft: Draft) -> None:
    """Erase the revisions that two tidies in a row have found unused, which leaves a day to undo a removal."""
    shelved = {shelved.revision for shelved in await draft.find(Shelved)}
    for kept in await draft.find(Kept):
        used = kept.id in shelved or any([await draft.count(model, using(kept.id)) for model in _GAMES])
        if kept.unused and not used:
            for document in (kept, *(await draft.get_all(Revision, [kept.id])).values()):
                draft.delete(document)
        elif kept.unused == used:
            draft.save(kept.but(unused=not used))


async def _old_games(draft: Draft, space: Space, live: set[str]) -> tuple[int, bool]:
    """Erase games that ended long enough ago. Give the day to go on from, and whether that was all for now."""
    # A space is first tidied a day after it is made.
    first = day_of(space.tidy_at - DAY) if space.tidied_to is None else space.tidied_to
    first = min(first, day_of(draft.now))  # in case the clock has been set back since
    end = max(first, day_of(draft.now) - space.retention_days)
    resume, erased = end, 0
    for day in range(first, end):
        if erased >= MOST_ERASED:
            return min(resume, day), False
        for one in [one for model in _GAMES for one in await draft.find(model, ended_on(day))]:
            if isinstance(one, Table) and one.group in live:
                resume = min(resume, day)
            else:
                await _erase_game(draft, one)
                erased += 1
    return resume, True


async def _erase_game(draft: Draft, one: Table | Group) -> None:
    draft.delete(one)
    if posted := await draft.get(Posted, one.id):
        draft.delete(posted)
    spot = await spot_at(draft, one.channel, one.thread if isinstance(one, Table) else None)
    kind = KINDS[type(one)].name
    if getattr(spot, kind) == one.id:
        if (spot := spot.but(**{kind: ""})) == Spot(id=spot.id):
            draft.delete(spot)
        else:
            draft.save(spot)
