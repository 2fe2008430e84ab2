"""Erasing people. Finished games keep a person's id, which means nothing once the person is gone.

A pupil's own request erases what is theirs alone. What a teacher set waits for a teacher, or a bad mark could be
wiped out and the quiz sat again.
"""

from collections.abc import Sequence

from adapters.storage.store import Erase
from bot.records import appeals, groups, marks
from bot.records.documents import Account, Appeal, Note
from bot.records.draft import Draft
from bot.records.kinds import LIVE, MARK
from bot.records.places import going_on, space_of
from bot.records.removing import people_in, take_out, without
from engine.classroom.attempt import Attempt
from engine.classroom.gradebook import appeal_ids
from engine.classroom.lesson import Lesson
from engine.classroom.marks import Mark
from engine.person import Person

__all__ = ["erase", "forget", "forget_practice", "needs_a_teacher", "people_in"]


async def needs_a_teacher(draft: Draft, person: Person) -> bool:
    """Say whether erasing somebody would undo anything that a teacher set."""
    if person.extra_time or person.removed or any(person.awards.values()):
        return True
    if any(person.id in pair for pair in (await space_of(draft)).apart):
        return True
    for one in await going_on(draft):
        barred = isinstance(one, Lesson) and person.id in one.removed
        if not one.practice and (barred or person.id in people_in(one)):
            return True
    if await draft.count(Attempt, person.id):
        return True
    return any(not line.mark.practice for line in await marks.of_person(draft, person.id))


async def forget_practice(draft: Draft, person: Person) -> None:
    """Erase somebody's practice answers and ratings, and note that they want the rest erased too."""
    await take_out(draft, person.id, lambda one: one.practice)
    stored = await draft.store.facts(draft.space, MARK, person=person.id)
    found = [(fact.subject, Mark.model_validate_json(fact.body)) for fact in stored]
    # A table or group is wholly practice or wholly graded.
    practice = {subject for subject, mark in found if mark.practice}
    draft.erasures += (Erase(person=person.id, subject=subject) for subject in sorted(practice))
    draft.drop_facts_of(person.id)  # leaving a quiz marks the question that was open
    graded = {id_ for _, mark in found if not mark.practice for id_ in appeal_ids(mark)}
    for appeal in await draft.find(Appeal):
        if appeal.id not in graded:
            appeals.withdraw(draft, appeal, {person.id})
    space = await space_of(draft)
    draft.save(space.but(rated_since={**space.rated_since, person.id: draft.time_of_day}))
    draft.save(person.but(wants_erasure=True))


async def forget(draft: Draft, person: Person) -> None:
    """Take somebody out of whatever is going on, which carries on, and erase them and their answers."""
    await take_out(draft, person.id)
    for lesson in await draft.find(Lesson, LIVE):
        if person.id in lesson.removed:
            groups.keep(draft, lesson.but(removed=without(lesson.removed, person.id)))
    await erase(draft, [person])
    draft.erasures.append(Erase(person=person.id))
    draft.drop_facts_of(person.id)


async def erase(draft: Draft, people: Sequence[Person]) -> None:
    """Erase every document that says who some people are."""
    ids = {person.id for person in people}
    accounts = [account for person in people for account in person.accounts]
    for document in (
        *people,
        *(await draft.get_all(Account, accounts)).values(),
        *(await draft.get_all(Note, accounts)).values(),
        *[attempt for id_ in ids for attempt in await draft.find(Attempt, id_)],
        *[attempt for attempt in draft.saved(Attempt) if attempt.person in ids],
    ):
        draft.delete(document)
    for appeal in await draft.find(Appeal):
        appeals.withdraw(draft, appeal, ids)
    space = await space_of(draft)
    cleared = space.but(
        apart=tuple(pair for pair in space.apart if ids.isdisjoint(pair)),
        merged={former: now for former, now in space.merged.items() if now not in ids},
        rated_since={person: at for person, at in space.rated_since.items() if person not in ids},
    )
    if cleared != space:
        draft.save(cleared)
