"""Exporting, erasing and merging somebody's marks, attempts and appeals."""

from collections.abc import Set
from typing import Any

from adapters.storage.store import Erase
from bot.grades import appeals, marks, stored_sums
from bot.grades.activities import hidden_from
from bot.grades.models import APPEAL_STATES, MARK, Appeal
from bot.people.merging import with_new_id
from bot.store.unit_of_work import UnitOfWork
from engine.classroom.activity import GradedActivity
from engine.classroom.attempt import Attempt
from engine.classroom.gradebook import Line, appeal_ids
from engine.classroom.gradebook_sheets import result, when
from engine.classroom.marks import Mark
from engine.ids import NOBODY, PersonId
from engine.person import Person

# A piece ends at whichever comes first. One pupil's marks are scattered, so each costs a page of the database.
MOST_MARKS_ERASED = 30
MOST_ACTIVITIES_ERASED = 3


async def export(uow: UnitOfWork, person: Person, teacher: PersonId) -> dict[str, Any]:
    hidden = await hidden_from(uow, teacher) if teacher and teacher != person.id else set()
    lines = [line for line in await marks.of_person(uow, person.id) if line.activity not in hidden]
    secret = set() if teacher else await marks.still_secret(uow, lines)
    attempts = [attempt for attempt in await uow.find(Attempt, person.id) if attempt.quiz not in hidden]
    activities = [each for each in await uow.find(GradedActivity, person.id) if each.id not in hidden]
    return {
        "answers": [_answer(line, is_secret=line.mark.table in secret) for line in lines],
        "graded quizzes": [_attempt(attempt) for attempt in attempts],
        "extensions (UTC)": {
            each.name: when(each.extensions[person.id]) for each in activities if person.id in each.extensions
        },
        "excused from": [each.name for each in activities if person.id in each.excused],
        "appeals": [
            {"question": appeal.question, "ruling": APPEAL_STATES[appeal.accepted]}
            for appeal in await uow.find(Appeal)
            if person.id in appeal.people and appeals.is_visible(appeal, hidden)
        ],
    }


def _answer(line: Line, *, is_secret: bool) -> dict[str, Any]:
    answer = {
        "time (UTC)": when(line.at),
        "game": line.mark.game,
        "practice": line.mark.practice,
        "topic": line.mark.topic,
        "question": line.mark.question,
        "answer": line.mark.given,
    }
    if is_secret:
        return answer | {"result": "the game is still going on"}  # not translated: programs read this
    return answer | {"result": result(line), "slip": line.slip}


def _attempt(attempt: Attempt) -> dict[str, Any]:
    return {
        "time (UTC)": when(attempt.at),
        "game": attempt.game,
        "questions set": len(attempt.questions),
        "not reached": len(attempt.unreached),
    }


async def count_answers(uow: UnitOfWork, person: PersonId) -> int:
    return sum(span.size for span in await uow.store.fact_spans(uow.space, MARK, person=person))


async def has_grades(uow: UnitOfWork, person: Person) -> bool:
    if await uow.count(Attempt, person.id):
        return True
    return any(not line.mark.practice for line in await marks.of_person(uow, person.id))


async def erase_practice(uow: UnitOfWork, person: PersonId) -> None:
    await stored_sums.hold(uow)
    practice = set()
    graded_appeals: set[str] = set()
    for fact in await uow.store.facts(uow.space, MARK, person=person):
        mark = Mark.model_validate_json(fact.body)
        if mark.practice:
            practice.add(fact.subject)  # a table or group is wholly practice or wholly graded
        else:
            graded_appeals |= appeal_ids(mark)
    await stored_sums.drop(uow, practice)
    uow.erasures += [Erase(person=person, subject=subject) for subject in sorted(practice)]
    for appeal in await uow.find(Appeal):
        if appeal.id not in graded_appeals:
            appeals.withdraw(uow, appeal, {person})


async def erase(uow: UnitOfWork, people: Set[PersonId]) -> None:
    """Erase what still has a bearing on others. Marks, old attempts and sums are left for `erase_piece`."""
    await stored_sums.hold(uow)
    shut = [each for person in people for each in await uow.find(Attempt, person) if not each.key_open]
    for attempt in (*shut, *uow.saved(Attempt)):
        if attempt.person in people:
            uow.delete(attempt)
            # Without a mark there, nothing else would lead `erase_piece` to these.
            await stored_sums.drop(uow, [attempt.quiz])
    for appeal in await uow.find(Appeal):
        appeals.withdraw(uow, appeal, people)
    for person in people:
        await _replace_in_activities(uow, person, NOBODY)


async def erase_piece(uow: UnitOfWork, person: PersonId) -> bool:
    """Erase somebody's marks and attempts in a few activities, with the sums that were made from them."""
    sizes = await _activities_of(uow, person)
    if not sizes:
        return False
    some: list[str] = []
    for subject in sizes:
        some.append(subject)
        if len(some) >= MOST_ACTIVITIES_ERASED or sum(sizes[each] for each in some) >= MOST_MARKS_ERASED:
            break
    await stored_sums.hold(uow)
    await stored_sums.drop(uow, some)
    for attempt in await uow.find(Attempt, person):
        if attempt.quiz in some:
            uow.delete(attempt)
    uow.erasures += [Erase(person=person, subject=subject, kind=MARK) for subject in some]
    return True


async def _activities_of(uow: UnitOfWork, person: PersonId) -> dict[str, int]:
    """Count somebody's marks in each activity in which they have any, or an attempt."""
    attempted = {attempt.quiz: 0 for attempt in await uow.find(Attempt, person)}
    spans = await uow.store.fact_spans(uow.space, MARK, person=person)
    return attempted | {span.subject: span.size for span in spans}


async def _replace_in_activities(uow: UnitOfWork, old: PersonId, new: PersonId) -> None:
    """Move somebody's extensions and excuses to another id, or with NOBODY drop them."""
    for activity in await uow.find(GradedActivity, old):
        extensions = {new if person == old else person: due for person, due in activity.extensions.items()}
        excused = with_new_id(activity.excused, old, new)
        uow.save(
            activity.but(
                owner=new if activity.owner == old else activity.owner,
                extensions={person: due for person, due in extensions.items() if person},
                excused=tuple(filter(None, excused)),
            )
        )


async def merge(uow: UnitOfWork, old: PersonId, new: PersonId) -> None:
    await stored_sums.hold(uow)
    await stored_sums.drop(uow, await _activities_of(uow, old))
    for fact in await uow.store.facts(uow.space, MARK, person=old):
        uow.copy_fact(fact._replace(person=new))
    uow.erasures.append(Erase(person=old))
    await _merge_attempts(uow, old, new)
    await _replace_in_activities(uow, old, new)
    for appeal in await uow.find(Appeal):
        if old in appeal.people:
            uow.save(appeal.but(people=with_new_id(appeal.people, old, new)))


async def _merge_attempts(uow: UnitOfWork, old: PersonId, new: PersonId) -> None:
    """Where both records were set one quiz, the pupil was set it once: the further attempt is the whole one."""
    staying = await uow.find(Attempt, new)
    for attempt in await uow.find(Attempt, old):
        activity = await uow.get(GradedActivity, attempt.quiz)
        is_homework = activity is not None and activity.kind == "homework"  # of which the best counts anyway
        twins = [other for other in staying if other.quiz == attempt.quiz and not is_homework]
        moved = attempt.but(person=new)
        if any(twin.marked >= attempt.marked for twin in twins):
            moved = moved.cut_short()
        elif len(twins) == 1:
            uow.save(twins[0].cut_short())
        uow.save(moved)
