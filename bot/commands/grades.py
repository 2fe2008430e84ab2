"""`/grades`: the gradebook for teachers, and a pupil's own page of it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from adapters.chat import Parameter, Reply
from bot.commands.appeals import waiting_button
from bot.commands.bank_screens import bank_screen
from bot.commands.privacy import requests_button
from bot.commands.review import review_controls
from bot.commands.scope import PARAMETERS, PARTS, Scope, marks_in, meant_scope, other_scopes
from bot.records import banks, marks
from bot.records.documents import Appeal
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.classroom.gradebook import Line, appeal_ids
from engine.classroom.gradebook_screen import draw_misses, draw_report, misses, section
from engine.classroom.gradebook_sheets import MOST_ANSWERS
from engine.compat.wrappers import control
from engine.questions.model import Bank
from engine.refusals import IllegalMove, Refusal
from engine.screen import Block, Button, Heading, Note, Screen, Text, say, shorten
from engine.words import count, date_of, shown

command = Section("grades", "The gradebook")

_RECENT_WRONG = 5
_NOT_YET = Note("Games and tournament rounds that are still going on are not counted yet.")


async def _nothing(call: Call, scope: Scope) -> Reply:
    why = "They are noted whenever pupils play a game that asks questions."
    screen = say(f"There are no answers from {scope}. {why}", *await requests_button(call))
    return call.private(screen, ok=not call.target)


def _covers(scope: Scope, found: marks.Ledger) -> Note:
    days = dict.fromkeys(date_of(fact.at) for fact in (found.facts[0], found.facts[-1]))
    return Note(f"This covers {scope}: answers dated {' to '.join(days)}.")


@command("report", "See scores by pupil and by topic", *PARAMETERS, access="teacher")
async def report(call: Call) -> Reply:
    scope = await meant_scope(call)
    found, names = await marks_in(call, scope)
    if not found.facts:
        return await _nothing(call, scope)
    totals, body = await found.work_out(partial(draw_report, names={} if scope.pupil else names))
    buttons = (
        Button(scope.control("grades missed"), "Most missed"),
        Button(scope.control("grades export"), "Export"),
        *await waiting_button(call),
        *await requests_button(call),
        *await other_scopes(call, scope, "grades report"),
    )
    head = (Heading("Grades"), _covers(scope, found), totals)
    return call.paged(head, body, call.aimed(PARTS), scope.control("grades report"), buttons)


@command(
    "missed",
    "See the most-missed questions, with no names, and make a revision bank of them",
    *PARAMETERS,
    Parameter("answers", "graded, unless you say practice", choices=("graded", "practice")),
    access="teacher",
)
async def missed(call: Call) -> Reply:
    scope = await meant_scope(call)
    found, _ = await marks_in(call, scope)
    if not found.facts:
        return await _nothing(call, scope)
    worst = await found.work_out(partial(misses, kind=call.arg("answers") or call.aimed(PARTS)))
    kind = "practice" if worst.practice else "graded"
    buttons = await other_scopes(call, scope, "grades missed")
    if any(one.mark.bank for one in worst.questions):
        buttons.insert(
            0, Button(scope.control("grades revise", kind), "Make a revision bank", tone="primary")
        )
    head = (Heading(f"Most missed in {kind} games"), _covers(scope, found))
    return call.paged(
        head, draw_misses(worst), call.aimed(PARTS + 1), scope.control("grades missed", kind), buttons
    )


@command("revise", access="teacher")
async def revise(call: Call) -> Reply:
    """Shelve the most-missed questions as a bank of their own."""
    draft, questions, strict = call.draft, [], False
    found, _ = await marks_in(call, await meant_scope(call))
    worst = await found.work_out(partial(misses, kind=call.aimed(PARTS)))
    for mark in (one.mark for one in worst.questions):
        with suppress(Refusal):  # its bank is no longer kept
            if mark.index is not None:
                played = await banks.revision_of(draft, mark.bank)
                latest = await banks.find(draft, played.name) or played
                questions.append(next(filter(mark.is_of, latest.questions), played.questions[mark.index]))
                strict |= played.strict_accents
    if not questions:
        raise IllegalMove("There are no missed questions to make a bank of. Type /grades missed to check.")
    name = stem = f"revision-{date_of(draft.time_of_day)}"
    copy = 1
    while (taken := await banks.find(draft, name)) and list(taken.questions) != questions:
        copy += 1
        name = f"{stem}-{copy}"
    shelved = await banks.shelve(draft, Bank(name=name, questions=tuple(questions), strict_accents=strict))
    news = Text(f"The bank {name} has the {count(shelved.size, 'most-missed question')}.")
    return call.private(bank_screen(name, [news], shared=shelved.shared))


@command("export", "Get the grades as a workbook and a CSV file", *PARAMETERS, access="teacher")
async def export(call: Call) -> Reply:
    scope = await meant_scope(call)
    found, names = await marks_in(call, scope)
    if not found.facts:
        return await _nothing(call, scope)
    files = await found.work_out(partial(marks.export_files, names=names))
    answers = f"the last {MOST_ANSWERS:,} answers" if len(found.facts) > MOST_ANSWERS else "every answer"
    about = Text(
        f"Here are the grades of {count(len(names), 'pupil')}. grades.csv has a row for each pupil."
        f" grades.xlsx has the topics, the most-missed questions and {answers} as well."
    )
    buttons = (*await waiting_button(call), *await other_scopes(call, scope, "grades export"))
    return call.private(Screen((about, _covers(scope, found)), buttons), files=files)


@command("mine", "See your own grades, review your quizzes, and appeal against a marking")
async def mine(call: Call) -> Reply:
    found = (await marks.ledger(call.draft, person=call.person.id)).lines()
    reviews = await review_controls(call, found)
    secret = await marks.still_secret(call.draft, found)
    found = [line for line in found if line.mark.table not in secret]
    later = [_NOT_YET] if secret else []
    if not found:
        none = Text("You have no grades yet. They come from games with questions.")
        return call.private(Screen((none, *later), tuple(reviews)))
    totals, topics = draw_report(found, {})
    typed, buttons = await _recent_typed(call, found)
    head = (Heading("Your grades"), totals, *later, *typed)
    return call.paged(head, topics, call.aimed(0), control("grades mine"), [*reviews, *buttons])


async def _recent_typed(call: Call, found: Sequence[Line]) -> tuple[list[Block], list[Button]]:
    """List the latest typed answers that were marked wrong, each with its ruling or a button to ask for one."""
    latest: dict[tuple[str, int], Line] = {}
    for line in reversed(found):
        if (line.appealable or line.upheld) and len(latest) < _RECENT_WRONG:
            latest.setdefault((line.mark.table, line.mark.index or 0), line)
    rows, buttons = [], []
    for number, (target, line) in enumerate(latest.items(), 1):
        known = (await call.draft.get_all(Appeal, appeal_ids(line.mark))).values()
        row = f"{number}. {shorten(line.mark.question, 120)} You typed {shown(line.mark.given or '')}."
        if line.upheld:
            row += " Accepted on appeal!"
        elif any(appeal.accepted is False for appeal in known):
            row += " Your teacher says that it does not count."
        elif any(line.person in appeal.people for appeal in known):
            row += " Your appeal is waiting."
        else:
            buttons.append(Button(control("appeal", *target), f"Appeal {number}"))
        rows.append(row)
    return section("Typed answers that were marked wrong", rows), buttons
