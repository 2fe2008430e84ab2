"""`/recess remove` and `/recess merge`: a teacher's say in who is who."""

from adapters.chat import Parameter, Reply
from bot.records import merging, people, removing
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.compat.wrappers import control
from engine.person import Person
from engine.refusals import IllegalMove
from engine.screen import Button, say

command = Section("recess")


@command(
    "remove",
    "Take somebody out of every game, class and tournament, and their name off the boards",
    Parameter("pupil", "Which pupil", "person", required=True),
    access="teacher",
)
async def remove(call: Call) -> Reply:
    pupil = await call.somebody("pupil")
    if pupil.id == call.person.id:
        raise IllegalMove("You cannot remove yourself. To leave a game, type /table quit.")
    await people.drop_notes(call.draft, pupil)
    if not await call.draft.get(Person, pupil.id):
        return call.private(f"{pupil.name} is removed. They had not been in any game.")
    await removing.remove(call.draft, pupil)
    return call.private(
        f"{pupil.name} is out of every game, class and tournament, and no board shows their name."
        " Their marks are kept. To erase those too, type /recess forget and their name."
    )


@command(
    "merge",
    "Make one record of a pupil who has two",
    Parameter("pupil", "The spare record", "person", required=True),
    Parameter("into", "The record whose name is kept", "person", required=True),
    access="teacher",
)
async def merge(call: Call) -> Reply:
    if call.target:
        ids = [call.aimed(0), call.aimed(1)]
    else:
        ids = []
        for parameter in ("pupil", "into"):
            person = await call.somebody(parameter)
            await people.enrol(call.draft, person)  # a pupil who joined twice may have played only once
            ids.append(person.id)
    if ids[0] == ids[1]:
        raise IllegalMove("That is one record already. Name two different ones.")
    records = list((await call.draft.get_all(Person, ids)).values())
    if len(records) < 2:
        raise IllegalMove("One of those has been merged or erased already, so there is nothing to merge.")
    spare, main = records
    if spare.teacher or main.teacher or call.person.id in ids:
        raise IllegalMove(
            "Only pupils' records can be merged, since both sign-ins would then be a teacher's."
        )
    if not call.target:
        return call.private(
            say(
                f"Merge {spare.name} into {main.name}? The marks of both will be {main.name}'s."
                " It cannot be undone.",
                Button(control("recess merge", *ids), "Yes, merge them", tone="danger"),
            )
        )
    await merging.merge(call.draft, spare, main)
    await people.drop_notes(call.draft, spare)
    return call.private(f"{main.name} now has one record, with the marks of both.")
