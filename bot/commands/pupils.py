"""`/class`: what a teacher can do for one pupil. Every answer here is private."""

from adapters.chat import Parameter, Reply
from bot.commands.grouping import owned_group
from bot.records import attempts, groups, lessons, people, reseating, tables
from bot.records.places import space_of
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.classroom.lesson import Lesson
from engine.compat.wrappers import control
from engine.person import Person, short_name
from engine.refusals import IllegalMove
from engine.screen import Button, say
from engine.table import lobby, seats
from engine.words import listed

command = Section("class")

PUPIL = Parameter("pupil", "Which pupil", "person", required=True)


async def _member(call: Call, lesson: Lesson, name: str = "pupil") -> Person:
    pupil = await call.somebody(name)
    if pupil.id not in lesson.members:
        raise IllegalMove(f"{pupil.name} is not in this class.")
    return pupil


@command(
    "apart",
    "Never seat two pupils together, or see who is kept apart",
    Parameter("pupil", "One pupil", "person"),
    Parameter("other", "The other", "person"),
    Parameter("action", "add, unless you say remove", choices=("add", "remove")),
    access="teacher",
)
async def apart(call: Call) -> Reply:
    draft = call.draft
    if not (call.arg("pupil") and call.arg("other")):
        pairs = (await space_of(draft)).apart
        names = await people.names_of(draft, (person for pair in pairs for person in pair))
        kept = listed((f"{names[one]} from {names[other]}" for one, other in pairs), most=50) or "nobody"
        return call.private(f"Kept apart: {kept}. Add a pair with /class apart @one @other.")
    one, other = await call.somebody("pupil"), await call.somebody("other")
    if (one.account or one.id) == (other.account or other.id):
        raise IllegalMove("Name two different pupils.")
    for pupil in (one, other):
        await people.enrol(draft, pupil)
    space = await space_of(draft)
    rest = tuple(pair for pair in space.apart if set(pair) != {one.id, other.id})
    if call.arg("action") == "remove":
        draft.save(space.but(apart=rest))
        return call.private(f"{one.name} and {other.name} may be seated together again.")
    draft.save(space.but(apart=(*rest, (one.id, other.id))))
    return call.private(
        f"{one.name} and {other.name} will not be seated together. If they are now, part them with /class move."
    )


@command(
    "move",
    "Move a pupil to another table, or swap two",
    PUPIL,
    Parameter("table", "The table's number", "integer", minimum=1, maximum=999),
    Parameter("swap", "A pupil to change places with", "person"),
    access="organiser",
)
async def move(call: Call) -> Reply:
    draft, lesson = call.draft, await owned_group(call, Lesson)
    pupil = await _member(call, lesson)
    if lesson.status == "open":
        raise IllegalMove(
            "There are no tables until /class start. To part two pupils first, use /class apart."
        )
    if call.arg("swap"):
        other = await _member(call, lesson, "swap")
        await reseating.swap(draft, lesson, pupil.id, other.id)
        return call.private(f"{pupil.name} and {other.name} have changed places.")
    live = {table.number: table for table in await lessons.live_tables(draft, lesson)}
    table = live.get(int(call.arg("table") or 0))
    if table is None:
        raise IllegalMove(
            f"Give the number of a table that is still playing: {listed(map(str, live), 'or', most=30)}."
        )
    if table.seat_of(pupil.id) is not None:
        raise IllegalMove(f"{pupil.name} is at table {table.number} already.")
    await reseating.unseat(draft, lesson, pupil.id)
    await attempts.call_off(draft, await groups.tables_of(draft, lesson), pupil.id)  # they start afresh
    if not await reseating.seat_at(draft, [table], pupil.id, lobby.capacity(table)):
        raise IllegalMove(
            f"Table {table.number} has no seat free. Name a pupil there with swap=@name instead."
        )
    return call.private(f"{pupil.name} is now at table {table.number}.")


@command("remove", "Take a pupil out of the class", PUPIL, access="organiser")
async def remove(call: Call) -> Reply:
    lesson = await owned_group(call, Lesson)
    pupil = await _member(call, lesson)
    await reseating.unseat(call.draft, lesson, pupil.id)
    members = tuple(member for member in lesson.members if member != pupil.id)
    groups.keep(call.draft, lesson.but(members=members, removed=(*lesson.removed, pupil.id)))
    undo = Button(control("class undo", lesson.id, pupil.id), "Undo")
    return call.private(
        say(f"{pupil.name} is out of this class, and cannot join it again by themselves.", undo)
    )


@command(
    "undo",
    "Put back a pupil who was taken out",
    Parameter("pupil", "The last, unless you say", "person"),
    access="organiser",
)
async def undo(call: Call) -> Reply:
    draft, lesson = call.draft, await owned_group(call, Lesson)
    named = (await call.somebody("pupil")).id if call.arg("pupil") else call.aimed(1)
    pupil = await draft.get(Person, named or "".join(lesson.removed[-1:]))
    if pupil is None or pupil.id not in lesson.removed:
        raise IllegalMove("There is nobody like that to put back.")
    draft.save(pupil.but(removed=False))
    removed = tuple(person for person in lesson.removed if person != pupil.id)
    lesson = lesson.but(members=(*lesson.members, pupil.id), removed=removed)
    if lesson.status != "open" and not lesson.rung:
        await attempts.call_off(draft, await groups.tables_of(draft, lesson), pupil.id)  # they start afresh
        lesson = await reseating.seat_latecomer(draft, lesson, pupil.id)
    groups.keep(draft, lesson)
    return call.private(f"{pupil.name} is back in the class.")


@command("absent", "Have a computer stand in for a pupil until they come back", PUPIL, access="organiser")
async def absent(call: Call) -> Reply:
    lesson = await owned_group(call, Lesson)
    pupil = await _member(call, lesson)
    table = await reseating.table_of(call.draft, lesson, pupil.id)
    if table is None or table.rules.traits.personal_seats:
        raise IllegalMove(f"Nobody is waiting for {pupil.name}, so they need no stand-in.")
    await tables.change(call.draft, table, seats.send_away, pupil.id)
    return call.private(f"A computer stands in for {pupil.name} until they press something.")


@command(
    "extra",
    "Give a pupil extra time in every game, privately, or see who has it",
    Parameter("pupil", "Which pupil", "person"),
    Parameter("percent", "How much more: 50 unless you say, 0 for none", "integer", minimum=0, maximum=200),
    access="teacher",
)
async def extra(call: Call) -> Reply:
    if not call.arg("pupil"):
        everybody = await call.draft.find(Person)
        have = (f"{short_name(one.name)} {one.extra_time}%" for one in everybody if one.extra_time)
        named = listed(have, most=60) or "nobody"
        return call.private(f"Extra time: {named}. Give it with /class extra @name 50.")
    pupil, percent = await call.somebody("pupil"), int(call.arg("percent") or 50)
    await people.enrol(call.draft, pupil)
    call.draft.save(pupil.but(extra_time=percent))
    has = f"{percent}% extra time" if percent else "no extra time"
    return call.private(f"{pupil.name} has {has} from their next move on. No board shows it.")
