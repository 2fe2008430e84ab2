"""Exporting and erasing what is kept about a person. Each feature does its own part, by `bot.people.hooks`.

A pupil's own request erases what is theirs alone. What a teacher set waits for a teacher, or a bad mark could be
wiped out and the quiz sat again.
"""

from typing import Any

from bot.actor import Actor
from bot.delivery.notices import notify
from bot.people import removal
from bot.people.hooks import ERASE_PRACTICE, EXPORT, SET_BY_TEACHER
from bot.people.models import WANTS_ERASURE
from bot.privacy import routes
from bot.spaces.service import going_on, people_in
from bot.store.unit_of_work import UnitOfWork
from engine.ids import PersonId
from engine.messages import msg
from engine.person import Person
from engine.words import DAY, date_of

REQUEST_NOTICE_LASTS = DAY


async def record_of(uow: UnitOfWork, person: Person, teacher: PersonId) -> dict[str, Any]:
    """Give all that is kept about somebody, as JSON. A teacher gets none of another teacher's marks."""
    # Not translated: programs read these keys.
    record = {
        "name": person.name,
        "has changed name": person.has_renamed,
        "account": person.account,
        "last seen": date_of(person.seen + uow.lag),
        "made a teacher": person.teacher,
        "extra time (%)": person.extra_time,
        "pings": "off" if person.muted else "on",
        "unanswered pings": sorted(person.unanswered_pings),
        "cards": person.awards,
        "merged accounts": person.other_accounts,
        "asked to be forgotten": person.wants_erasure,
        "going on": [activity.game for activity in await going_on(uow) if person.id in people_in(activity)],
    }
    for export in uow.registry.all(EXPORT):
        record |= await export(uow, person, teacher)
    return record


async def must_ask_a_teacher(uow: UnitOfWork, actor: Actor, person: Person) -> bool:
    """Say whether it is a pupil who asks, and erasing the person would undo anything that a teacher set."""
    if actor.is_teacher:
        return False
    if person.extra_time or person.removed or any(person.awards.values()):
        return True
    if any(not activity.practice and person.id in people_in(activity) for activity in await going_on(uow)):
        return True
    for was_set in uow.registry.all(SET_BY_TEACHER):
        if await was_set(uow, person):
            return True
    return False


async def ask_the_teachers(uow: UnitOfWork, person: Person, channel: str) -> None:
    """Erase somebody's practice answers and ratings, and ask the teachers to erase the rest."""
    if not person.wants_erasure:
        # No platform promises a private message, so this is public, and says who only to a teacher who presses.
        notify(
            uow,
            channel,
            None,
            msg("Teachers: somebody has asked for their data to be erased."),
            buttons=((routes.REQUESTS(), msg("See the request (teacher)")),),
            lasts=REQUEST_NOTICE_LASTS,
        )
    await removal.take_out(uow, person.id, lambda activity: activity.practice)
    uow.drop_facts_of(person.id)  # leaving a quiz marks the question that was open
    for erase in uow.registry.all(ERASE_PRACTICE):
        await erase(uow, person.id)
    uow.save(person.but(wants_erasure=True))


async def waiting_for_erasure(uow: UnitOfWork) -> list[Person]:
    return await uow.find(Person, WANTS_ERASURE)


async def begin_to_forget(uow: UnitOfWork, person: Person) -> None:
    """Take somebody out of whatever is going on, which carries on, and erase all but their history."""
    await removal.take_out(uow, person.id)
    await removal.erase(uow, [person])
    uow.drop_facts_of(person.id)
