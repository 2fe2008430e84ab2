"""`/recess export` and `/recess forget`: seeing and erasing what is kept about one person."""

import json
from typing import Any

from adapters.chat import File, Parameter, Reply
from bot.records import forgetting, marks
from bot.records.documents import Appeal
from bot.records.draft import Draft
from bot.records.kinds import APPEAL_STATES, CORRECTION, RESULT, WANTS_ERASURE
from bot.records.places import going_on, notify, space_of
from bot.records.ratings import as_known_now
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.classroom.attempt import Attempt
from engine.classroom.gradebook_sheets import result, when
from engine.compat.wrappers import control
from engine.group import Result
from engine.person import Person, short_name
from engine.refusals import IllegalMove
from engine.screen import Button, say
from engine.words import count, date_of, listed

command = Section("recess")

MOST_REQUESTS = 15  # shown at once
REQUEST_NOTICE_LASTS = 86400

_WHO = (
    Parameter("pupil", "Who, if not you (teachers only)", "person"),
    Parameter("guest", "Or the name of a pupil with no account, or who has left (teachers only)"),
)


async def self_or_pupil(call: Call) -> Person:
    """Give the caller, or whom a teacher names. A name of two words arrives as both `pupil` and `guest`."""
    typed, me = f"{call.arg('pupil')} {call.arg('guest')}".strip(), call.person
    if typed.casefold() in ("", "me") or typed.strip("<@>") in me.accounts:
        return me
    if typed.casefold() == me.name.casefold() and not await call.is_teacher():
        return me
    await call.need_teacher()
    return await call.somebody("pupil", "guest")


def _whom(call: Call, person: Person) -> str:
    return "you" if person.id == call.person.id else person.name


@command("export", "Get a copy of what Recess keeps about you, or about a pupil", *_WHO)
async def export(call: Call) -> Reply:
    draft, person = call.draft, await self_or_pupil(call)
    if not await draft.get(Person, person.id):
        return call.private(f"I keep no games or answers for {_whom(call, person)}.")
    record = await _record(draft, person, for_teacher=await call.is_teacher())
    return call.private(
        f"Here is what I keep about {_whom(call, person)}, with {count(len(record['answers']), 'answer')}"
        f" and {count(len(record['results']), 'result')}. To erase it, type /recess forget.",
        files=[File("recess-record.json", json.dumps(record, ensure_ascii=False, indent=2).encode())],
    )


async def _record(draft: Draft, person: Person, *, for_teacher: bool) -> dict[str, Any]:
    lines = await marks.of_person(draft, person.id)
    secret = set() if for_teacher else await marks.still_secret(draft, lines)
    record = {
        "name": person.name,
        "account": person.account,
        "last seen": date_of(person.seen + draft.lag),
        "made a teacher": person.teacher,
        "extra time (%)": person.extra_time,
        "cards": person.awards,
        "merged accounts": person.other_accounts,
        "asked to be forgotten": person.wants_erasure,
        "going on": [one.game for one in await going_on(draft) if person.id in forgetting.people_in(one)],
        "answers": [
            {
                "time (UTC)": when(line.at),
                "game": line.mark.game,
                "practice": line.mark.practice,
                "topic": line.mark.topic,
                "question": line.mark.question,
                "answer": line.mark.given,
                **(
                    {"result": "the game is still going on"}
                    if line.mark.table in secret
                    else {"result": result(line), "slip": line.mark.slip}
                ),
            }
            for line in lines
        ],
        "graded quizzes": [
            {
                "time (UTC)": when(attempt.at),
                "game": attempt.game,
                "questions set": len(attempt.questions),
                "not reached": len(attempt.unreached),
            }
            for attempt in await draft.find(Attempt, person.id)
        ],
        "appeals": [
            {"question": appeal.question, "ruling": APPEAL_STATES[appeal.accepted]}
            for appeal in await draft.find(Appeal)
            if person.id in appeal.people
        ],
        "results": await _results(draft, person),
    }
    if for_teacher:
        pairs = (pair for pair in (await space_of(draft)).apart if person.id in pair)
        others = await marks.register(draft, (id_ for pair in pairs for id_ in pair if id_ != person.id))
        record["kept apart from"] = list(others.values())
    return record


async def _results(draft: Draft, person: Person) -> list[dict[str, Any]]:
    """List how somebody's games ended, with a teacher's correction in place of what it corrects."""
    facts = [fact for kind in (RESULT, CORRECTION) for fact in await draft.store.facts(draft.space, kind)]
    space = await space_of(draft)
    ids = [person.id, *(former for former, now in space.merged.items() if now == person.id)]
    theirs = (
        (fact.at, as_known_now(Result.model_validate_json(fact.body), fact.at, space))
        for fact in facts
        if any(id_ in fact.body for id_ in ids)
    )
    ends = {end.table: (at, end) for at, end in theirs}.values()
    return [
        {"time (UTC)": when(at), "game": end.game, "score": score, "won": seat in end.winners}
        for at, end in ends
        for seat, (sitter, score) in enumerate(zip(end.people, end.scores, strict=False))
        if sitter == person.id
    ]


@command("forget", "Erase what Recess keeps about you, or about a pupil", *_WHO)
async def forget(call: Call) -> Reply:
    if call.target:
        return await _confirmed(call)
    person = await self_or_pupil(call)
    whom = _whom(call, person)
    if not await call.draft.get(Person, person.id):
        await forgetting.erase(call.draft, [person])  # a platform may still have a note of them
        return call.private(f"I keep nothing about {whom}.")
    if await _must_ask_a_teacher(call, person):
        return call.private(
            say(
                "Forget you for good? Your practice answers and your ratings are erased at once. Your grades, and"
                " anything else that a teacher set, are erased when a teacher confirms it, and I will ask them to."
                " It cannot be undone. For a copy first, type /recess export.",
                Button(control("recess forget", person.id), "Yes, forget me", tone="danger"),
            )
        )
    their, them = ("your", "you") if whom == "you" else ("their", "them")
    return call.private(
        say(
            f"Forget {whom} for good? This erases {their} name, answers, grades and cards, and takes {them} out of"
            " any game that is going on. It cannot be undone. For a copy first, type /recess export.",
            Button(control("recess forget", person.id), f"Yes, forget {whom}"[:60], tone="danger"),
        )
    )


async def _confirmed(call: Call) -> Reply:
    person = await call.draft.get(Person, call.aimed(0))
    if person is None:
        raise IllegalMove("I keep nothing about them any more.")
    if person.id != call.person.id:
        await call.need_teacher()
    if await _must_ask_a_teacher(call, person):
        return await _pass_to_the_teachers(call, person)
    await forgetting.forget(call.draft, person)
    done = (
        f"I have forgotten {_whom(call, person)}. Anything already posted for everybody to see stays there."
    )
    return call.private(say(done, *(await requests_button(call) if person.id != call.person.id else ())))


async def _must_ask_a_teacher(call: Call, person: Person) -> bool:
    return not await call.is_teacher() and await forgetting.needs_a_teacher(call.draft, person)


async def _pass_to_the_teachers(call: Call, person: Person) -> Reply:
    if not person.wants_erasure:
        # No platform promises a private message, so this is public, and says who only to a teacher who presses.
        notify(
            call.draft,
            call.place.channel,
            None,
            "Teachers: somebody has asked for their data to be erased.",
            buttons=((control("recess requests"), "See the request (teacher)"),),
            lasts=REQUEST_NOTICE_LASTS,
        )
    await forgetting.forget_practice(call.draft, person)
    return call.private(
        "Your practice answers and your ratings are erased. I have asked the teachers to erase the rest."
        " Until one of them does, your grades stay, and so does your place in anything that they have set."
    )


async def _asking(call: Call) -> list[Person]:
    return await call.draft.find(Person, WANTS_ERASURE)


async def requests_button(call: Call) -> list[Button]:
    waiting = len(await _asking(call))
    return (
        [Button(control("recess requests"), f"{count(waiting, 'erasure request')} waiting")]
        if waiting
        else []
    )


@command("requests", "See who has asked to be forgotten, and erase them", access="teacher")
async def requests(call: Call) -> Reply:
    names = await marks.register(call.draft, (person.id for person in await _asking(call)))
    if not names:
        return call.private("Nobody is waiting to be forgotten.")
    buttons = [
        Button(control("recess forget", id_), f"Yes, forget {name}"[:60], tone="danger")
        for id_, name in list(names.items())[:MOST_REQUESTS]
    ]
    return call.private(
        say(
            f"Asking to be forgotten: {listed(map(short_name, names.values()), most=MOST_REQUESTS)}."
            " One press erases a pupil's name, answers, grades and cards for good,"
            " so export first any grades that you must keep.",
            *buttons,
        )
    )
