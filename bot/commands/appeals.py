"""A pupil's Appeal button, and `/questions appeals` where a teacher rules."""

from collections.abc import Sequence

from adapters.chat import Reply
from bot.records import appeals, marks
from bot.records.documents import Appeal
from bot.records.kinds import OPEN
from bot.records.people import names_of
from bot.routing.call import Call, whole
from bot.routing.catalogue import Section
from engine.compat.wrappers import control
from engine.refusals import IllegalMove
from engine.screen import Block, Bold, Button, Heading, Note, Screen, Text, say, shorten
from engine.table.model import Table
from engine.words import count, listed, shown

command = Section()

_RULINGS = {"accept": True, "refuse": False, "undo": None}
_ANSWERS = {
    None: "Your appeal has gone to your teacher. If they agree, your answer will count in your grades. Play on!",
    True: "Your teacher has accepted that answer, so it counts in your grades.",
    False: "Your teacher has looked at that answer already, and it does not count.",
}


@command("appeal")
async def appeal(call: Call) -> Reply:
    """Appeal against the last wrong answer that the caller, or a guest of theirs, typed to a table's question."""
    draft, person, seat = call.draft, call.person.id, whole(call.aimed(2))
    table = await draft.get(Table, call.aimed(0))
    if table and call.aimed(2) and seat in table.seats_of(person):
        person = table.players[seat].person
    lines = await marks.of_person(draft, person, table.group or table.id) if table else []
    wrong = [
        line
        for line in lines
        if (line.mark.table, line.mark.index) == (call.aimed(0), whole(call.aimed(1)))
        and (line.appealable or line.upheld)
    ]
    if not wrong:
        raise IllegalMove("You have no answer to appeal there. Type /grades mine to see those that you have.")
    # A new message, because the one that was pressed holds the player's next move.
    return Reply(say(_ANSWERS[(await appeals.lodge(draft, wrong[-1])).accepted]))


async def waiting_button(call: Call) -> list[Button]:
    waiting = await call.draft.count(Appeal, OPEN)
    return [Button(control("questions appeals"), f"{count(waiting, 'appeal')} waiting")] if waiting else []


@command("questions appeals", "Rule on typed answers that pupils think were right", access="teacher")
async def review(call: Call) -> Reply:
    return await _next_appeal(call, whole(call.aimed(0)))


@command("questions rule", access="teacher")
async def rule(call: Call) -> Reply:
    draft, word, place = call.draft, call.aimed(1), whole(call.aimed(2))
    found = await draft.get(Appeal, call.aimed(0))
    mark = await appeals.disputed(draft, found) if found else None
    if found is None or mark is None or word not in _RULINGS:
        raise IllegalMove("That appeal is not here any more. Type /questions appeals to see the rest.")
    in_bank, answer = await appeals.rule(draft, found, mark, _RULINGS[word]), shown(mark.given or "")
    if word == "undo":
        return await _next_appeal(call, place, [Note(f"The ruling on {answer} is undone.")], first=found)
    news = f"Refused: {answer} stays wrong."
    if word == "accept":
        news = f"Accepted: {answer} now counts for everybody who gave it."
        news += f" New games on {found.bank} will take it too." * in_bank
    undo = Button(control("questions rule", found.id, "undo", place), "Undo", tone="minor")
    return await _next_appeal(call, place, [Text(news)], [undo])


async def _next_appeal(
    call: Call,
    place: int,
    news: Sequence[Block] = (),
    more: Sequence[Button] = (),
    first: Appeal | None = None,
) -> Reply:
    """Show one waiting appeal, counting from those that most pupils have made."""
    draft = call.draft
    waiting = [
        found
        for found in await draft.find(Appeal, OPEN)
        if found.accepted is None and not (first and found.id == first.id)
    ]
    waiting.sort(key=lambda found: (-len(found.people), found.at))
    if first:
        waiting.insert(place := min(place, len(waiting)), first)
    while waiting:
        place %= len(waiting)
        found = waiting[place]
        if mark := await appeals.disputed(draft, found):
            break
        draft.delete(waiting.pop(place))  # its answers have passed the retention period
    else:
        return call.private(Screen((*news, Text("No appeals are waiting.")), tuple(more)))
    names = (await names_of(draft, found.people)).values()
    blocks = (
        Heading(f"Appeal {place + 1} of {len(waiting)}"),
        Text(mark.question),
        Text("The bank says: ", Bold(mark.expected), "\nThey typed: ", Bold(shorten(mark.given or "", 400))),
        Note(
            f"From {listed(names, most=8)}. Accepting regrades everybody who typed it, and adds it to {found.bank}."
        ),
    )
    buttons = [
        Button(control("questions rule", found.id, "accept", place), "Accept", tone="primary"),
        Button(control("questions rule", found.id, "refuse", place), "Refuse", tone="danger"),
        *([Button(control("questions appeals", place + 1), "Skip")] if len(waiting) > 1 else []),
    ]
    return call.private(Screen((*news, *blocks), (*buttons, *more)))
