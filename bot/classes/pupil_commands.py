"""`/class`: what a teacher can do for one pupil. Every answer here is private."""

from typing import NamedTuple

from adapters.chat import Parameter, Reply
from bot.classes import pupils, seating
from bot.classes.commands import name_pairs
from bot.groups.finding import owned_group
from bot.people.naming import somebody
from bot.routing.call import Call
from bot.routing.section import Section
from bot.spaces.service import space_of
from engine.classroom.lesson import Lesson
from engine.controls import Route
from engine.ids import GroupId, PersonId
from engine.messages import msg
from engine.person import Person, short_name
from engine.refusals import IllegalMove, NotFound
from engine.screen import Button, say
from engine.words import listed

section = Section()

PUPIL = Parameter("pupil", msg("Which pupil"), "person", required=True)
USUAL_EXTRA_TIME = 50  # per cent


class AtMember(NamedTuple):
    """One pupil of one class."""

    group_id: GroupId
    pupil_id: PersonId


UNDO = Route("class undo", AtMember)


async def _member(call: Call, lesson: Lesson, typed: str, parameter: str = "pupil") -> Person:
    pupil = await somebody(call, typed, parameter)
    if pupil.id not in lesson.members:
        raise NotFound(msg("{name} is not in this class.", name=pupil.name))
    await pupils.check_may_unseat(call.uow, await call.actor(), lesson, pupil.id)
    return pupil


@section.command(
    "class apart",
    msg("Never seat two pupils together, or see who is kept apart"),
    Parameter("pupil", msg("One pupil"), "person"),
    Parameter("other", msg("The other"), "person"),
    Parameter("action", msg("add, unless you say remove"), choices=("add", "remove")),
    access="teacher",
)
async def apart(call: Call, pupil: str = "", other: str = "", action: str = "add") -> Reply:
    if not (pupil and other):
        pairs = await name_pairs(call, (await space_of(call.uow)).apart, most=50)
        kept = msg(
            "Kept apart: {pairs}. Add a pair with /class apart @one @other.", pairs=pairs or msg("nobody")
        )
        return call.private(kept)
    first = await somebody(call, pupil, "pupil")
    second = await somebody(call, other, "other")
    await pupils.set_apart(call.uow, first, second, apart=action == "add")
    if action == "add":
        done = msg(
            "{one} and {other} will not be seated together. If they are now, part them with /class move."
        )
    else:
        done = msg("{one} and {other} may be seated together again.")
    return call.private(done.format(one=first.name, other=second.name))


@section.command(
    "class move",
    msg("Move a pupil to another table, or swap two"),
    PUPIL,
    Parameter("table", msg("The table's number"), "integer", minimum=1, maximum=999),
    Parameter("swap", msg("A pupil to change places with"), "person"),
    access="organiser",
)
async def move(call: Call, pupil: str, table: int = 0, swap: str = "") -> Reply:
    lesson = await owned_group(call, Lesson, None)
    person = await _member(call, lesson, pupil)
    if lesson.status == "open":
        raise IllegalMove(
            msg("There are no tables until /class start. To part two pupils first, use /class apart.")
        )
    if swap:
        other = await _member(call, lesson, swap, "swap")
        await seating.swap(call.uow, lesson, person.id, other.id)
        return call.private(msg("{one} and {other} have changed places.", one=person.name, other=other.name))
    await pupils.move(call.uow, lesson, person, table)
    return call.private(msg("{name} is now at table {number}.", name=person.name, number=table))


@section.command("class remove", msg("Take a pupil out of the class"), PUPIL, access="organiser")
async def remove(call: Call, pupil: str) -> Reply:
    lesson = await owned_group(call, Lesson, None)
    person = await _member(call, lesson, pupil)
    await pupils.remove(call.uow, lesson, person.id)
    done = msg("{name} is out of this class, and cannot join it again by themselves.", name=person.name)
    return call.private(say(done, Button(UNDO(lesson.id, person.id), msg("Undo"))))


@section.command(
    UNDO,
    msg("Put back a pupil who was taken out"),
    Parameter("pupil", msg("The last, unless you say"), "person"),
    access="organiser",
)
async def undo(
    call: Call, pupil: str = "", group_id: GroupId | None = None, pupil_id: PersonId | None = None
) -> Reply:
    lesson = await owned_group(call, Lesson, group_id)
    if pupil:
        pupil_id = (await somebody(call, pupil, "pupil")).id
    person = await pupils.put_back(call.uow, lesson, pupil_id)
    return call.private(msg("{name} is back in the class.", name=person.name))


@section.command(
    "class absent",
    msg("Have a computer stand in for a pupil until they come back"),
    PUPIL,
    access="organiser",
)
async def absent(call: Call, pupil: str) -> Reply:
    lesson = await owned_group(call, Lesson, None)
    person = await _member(call, lesson, pupil)
    await pupils.mark_absent(call.uow, lesson, person)
    return call.private(msg("A computer stands in for {name} until they press something.", name=person.name))


@section.command(
    "class extra",
    msg("Give a pupil extra time in every game, privately, or see who has it"),
    Parameter("pupil", msg("Which pupil"), "person"),
    Parameter(
        "percent", msg("How much more: 50 unless you say, 0 for none"), "integer", minimum=0, maximum=200
    ),
    access="teacher",
)
async def extra(call: Call, pupil: str = "", percent: int = USUAL_EXTRA_TIME) -> Reply:
    if not pupil:
        have = [
            f"{short_name(each.name)} {each.extra_time}%"
            for each in await call.uow.find(Person)
            if each.extra_time
        ]
        names = listed(have, most=60) or msg("nobody")
        return call.private(msg("Extra time: {names}. Give it with /class extra @name 50.", names=names))
    person = await somebody(call, pupil, "pupil")
    await pupils.set_extra_time(call.uow, person, percent)
    if percent:
        done = msg("{name} has {percent}% extra time from their next move on. No board shows it.")
    else:
        done = msg("{name} has no extra time from their next move on. No board shows it.")
    return call.private(done.format(name=person.name, percent=percent))
