"""`/recess export`, `/recess forget` and `/recess requests`."""

import json
from functools import partial

from adapters.chat import File, Parameter, Reply
from bot.people import removal
from bot.people.names import register
from bot.people.naming import self_or_pupil
from bot.privacy import routes, service
from bot.routing.call import Call, Remainder
from bot.routing.section import Section
from bot.spaces import erasing
from engine.ids import NOBODY, PersonId
from engine.messages import computed, msg, plural, sentences
from engine.person import Person, short_name
from engine.refusals import NotFound
from engine.screen import Button, say
from engine.words import listed

section = Section()

MOST_REQUESTS = 15  # shown at once
MOST_LABEL = 60

_WHO = (
    Parameter("pupil", msg("Who, if not you (teachers only)"), "person"),
    Parameter("guest", msg("Or the name of a pupil with no account, or who has left (teachers only)")),
)
_FOR_GOOD = msg("It cannot be undone. For a copy first, type /recess export.")
_UNFINISHED = msg(
    "The erasing has begun, but I could not finish it just now. Nobody can see what is left, and I will erase"
    " it by myself as soon as I can."
)


@section.command("recess export", msg("Get a copy of what Recess keeps about you, or about a pupil"), *_WHO)
async def export(call: Call, pupil: str = "", guest: str = "") -> Reply:
    person = await self_or_pupil(call, pupil, guest)
    is_own = person.id == call.person.id
    if not await call.uow.get(Person, person.id):
        if is_own:
            return call.private(msg("I keep no games or answers for you."))
        return call.private(msg("I keep no games or answers for {name}.", name=person.name))
    record = await service.record_of(call.uow, person, call.person.id if await call.is_teacher() else NOBODY)
    answers = plural("{count:,} answer", "{count:,} answers", len(record["answers"]))
    results = plural("{count:,} result", "{count:,} results", len(record["results"]))
    if is_own:
        about = msg("Here is what I keep about you, with {answers} and {results}.")
    else:
        about = msg("Here is what I keep about {name}, with {answers} and {results}.")
    about = about.format(name=person.name, answers=answers, results=results)
    file = File("recess-record.json", json.dumps(record, ensure_ascii=False, indent=2).encode())
    return call.private(sentences(about, msg("To erase it, type /recess forget.")), files=[file])


@section.command(routes.FORGET, msg("Erase what Recess keeps about you, or about a pupil"), *_WHO)
async def forget(call: Call, pupil: str = "", guest: str = "", person_id: PersonId | None = None) -> Reply:
    if person_id is not None:
        return await _confirmed(call, person_id)
    person = await self_or_pupil(call, pupil, guest)
    if await call.uow.get(Person, person.id):
        return await _ask_before_forgetting(call, person)
    await removal.erase(call.uow, [person])  # a platform may still keep a sign-in
    if person.id == call.person.id:
        return call.private(msg("I keep nothing about you."))
    return call.private(msg("I keep nothing about {name}.", name=person.name))


async def _ask_before_forgetting(call: Call, person: Person) -> Reply:
    if await service.must_ask_a_teacher(call.uow, await call.actor(), person):
        question = msg(
            "Forget you for good? Your practice answers and your ratings are erased at once. Your grades, and"
            " anything else that a teacher set, are erased when a teacher confirms it, and I will ask them to."
        )
        button = Button(routes.FORGET(person.id), msg("Yes, forget me"), tone="danger")
    elif person.id == call.person.id:
        question = msg(
            "Forget you for good? This erases your name, answers, grades and cards, and takes you out of"
            " any game that is going on."
        )
        button = Button(routes.FORGET(person.id), msg("Yes, forget you"), tone="danger")
    else:
        question = msg(
            "Forget {name} for good? This erases their name, answers, grades and cards, and takes them out of"
            " any game that is going on.",
            name=person.name,
        )
        button = _forget_button(person.id, person.name)
    return call.private(say(sentences(question, _FOR_GOOD), button))


def _forget_button(person: PersonId, name: str) -> Button:
    return Button(routes.FORGET(person), computed(_cut, msg("Yes, forget {name}", name=name)), tone="danger")


def _cut(label: str) -> str:
    return label[:MOST_LABEL]


async def _confirmed(call: Call, person_id: PersonId) -> Reply:
    person = await call.uow.get(Person, person_id)
    if person is None:
        if person_id in await erasing.being_erased(call.uow):
            _finish_before_replying(call, person_id)
        raise NotFound(msg("I keep nothing about them any more."))
    is_own = person.id == call.person.id
    if not is_own:
        await call.need_teacher()
    if await service.must_ask_a_teacher(call.uow, await call.actor(), person):
        await service.ask_the_teachers(call.uow, person, call.place.channel)
        asked = msg(
            "Your practice answers and your ratings are erased. I have asked the teachers to erase the rest."
            " Until one of them does, your grades stay, and so does your place in anything that they have set."
        )
        return call.private(asked)
    await service.begin_to_forget(call.uow, person)
    _finish_before_replying(call, person.id)
    stays = msg("Anything already posted for everybody to see stays there.")
    if is_own:
        return call.private(sentences(msg("I have forgotten you."), stays))
    done = sentences(msg("I have forgotten {name}.", name=person.name), stays)
    return call.private(say(done, *await requests_button(call)))


def _finish_before_replying(call: Call, person: PersonId) -> None:
    call.remainder = Remainder(partial(erasing.erase_a_piece, person=person), _UNFINISHED)


async def requests_button(call: Call) -> list[Button]:
    """Give the button that tells a teacher of requests for erasure, if there are any."""
    waiting = len(await service.waiting_for_erasure(call.uow))
    if not waiting:
        return []
    label = plural("{count:,} erasure request waiting", "{count:,} erasure requests waiting", waiting)
    return [Button(routes.REQUESTS(), label)]


@section.command(routes.REQUESTS, msg("See who has asked to be forgotten, and erase them"), access="teacher")
async def requests(call: Call) -> Reply:
    waiting = await service.waiting_for_erasure(call.uow)
    names = await register(call.uow, (person.id for person in waiting))
    if not names:
        return call.private(msg("Nobody is waiting to be forgotten."))
    buttons = [_forget_button(person, name) for person, name in names.items()]
    asking = msg(
        "Asking to be forgotten: {names}. One press erases a pupil's name, answers, grades and cards for good,"
        " so export first any grades that you must keep.",
        names=listed(map(short_name, names.values()), most=MOST_REQUESTS),
    )
    return call.private(say(asking, *buttons[:MOST_REQUESTS]))
