"""`/grades`: the gradebook, for teachers."""

import asyncio
from functools import partial

from adapters.chat import Parameter, Reply
from bot.banks.screens import bank_screen
from bot.grades import routes, service
from bot.grades.appeal_commands import waiting_button
from bot.grades.columns import markbook_of, with_class_lists
from bot.grades.exporting import export_files
from bot.grades.lms_export import LABELS, lms_file
from bot.grades.reports import Report, report_of
from bot.grades.scope import (
    NARROWING,
    PARAMETERS,
    activity_names,
    asked_scope,
    describe,
    other_rosters,
    other_scopes,
    pressed_scope,
)
from bot.grades.service import Scope
from bot.privacy.commands import requests_button
from bot.rosters.commands import roster_names
from bot.routing.call import Call
from bot.routing.section import Section
from bot.spaces.service import zone_of
from engine.classroom.gradebook_screen import draw_misses, draw_totals
from engine.classroom.gradebook_sheets import MOST_ANSWERS
from engine.classroom.lms_sheets import FORMATS
from engine.classroom.markbook_screen import draw_activities, draw_column, draw_grid, draw_pupil
from engine.dates import day_in
from engine.ids import NO_GROUP, NOBODY, GroupId, PersonId
from engine.messages import msg, plural, sentences
from engine.paging import paged
from engine.screen import (
    MAX_LABEL,
    MAX_MENU_OPTIONS,
    Button,
    Control,
    Heading,
    Menu,
    MenuOption,
    Note,
    Screen,
    Text,
    say,
    shorten,
)
from engine.words import written_day

section = Section("grades", msg("The gradebook"))


async def _nothing(call: Call, scope: Scope) -> Reply:
    text = msg(
        "There are no answers from {scope}. They are noted whenever pupils play a game that asks questions.",
        scope=describe(call.uow.registry, scope),
    )
    if scope.roster:
        text = msg(
            "There are no answers from {scope}. Work is a roster's if it is set with roster=, or in a channel"
            " after /roster use.",
            scope=describe(call.uow.registry, scope),
        )
    return call.private(say(text, *await requests_button(call)), ok=not call.has_target)


async def _covers(call: Call, scope: Scope, found: Report) -> Note:
    if not found.size:
        return Note(msg("This covers {scope}: no answers yet.", scope=describe(call.uow.registry, scope)))
    zone = await zone_of(call.uow)
    first = written_day(day_in(found.first, zone))
    last = written_day(day_in(found.last, zone))
    if first == last:
        text = msg("This covers {scope}: answers dated {first}.")
    else:
        text = msg("This covers {scope}: answers dated {first} to {last}.")
    return Note(text.format(scope=describe(call.uow.registry, scope), first=first, last=last))


@section.command(
    routes.REPORT,
    msg("See scores by pupil, by activity and by topic"),
    *PARAMETERS,
    *NARROWING,
    access="teacher",
    roster=roster_names,
    activity=activity_names,
)
async def report(
    call: Call,
    group_id: GroupId | None = None,
    pupil_id: PersonId = NOBODY,
    first_day: int = 0,
    last_day: int = 0,
    page: int = 0,
    value: str = "",
    **typed: str,
) -> Reply:
    # A list names an activity by its value.
    scope = await asked_scope(call, typed, GroupId(value) or group_id, pupil_id, first_day, last_day)
    found = await report_of(call.uow, scope, call.person.id)
    book = await markbook_of(call.uow, scope, call.person.id, found)
    if not (found.size or book.columns):
        return await _nothing(call, scope)
    title = msg("Grades")
    if scope.pupil:
        totals, topics = draw_totals(found.graded, found.practice, {})
        body = [*draw_pupil(book, scope.pupil.id), *topics]
    elif scope.subject and book.columns:
        title = msg("Grades: {activity}", activity=book.columns[0].name)
        totals, topics = draw_totals(found.graded, found.practice, {})
        body = [*draw_column(book, book.columns[0]), *topics]
    else:
        totals, body = draw_totals(found.graded, found.practice, found.names)
        body += await asyncio.to_thread(draw_activities, book)
    buttons = (
        *(
            [Button(routes.BOOK(*scope.parts), msg("By activity"))]
            if book.columns and not scope.subject
            else []
        ),
        Button(routes.MISSED(*scope.parts), msg("Most missed")),
        Button(routes.EXPORT(*scope.parts), msg("Export")),
        *await waiting_button(call),
        *await requests_button(call),
        *await other_scopes(call, scope, routes.REPORT),
    )
    head = (Heading(title), await _covers(call, scope, found), totals)
    return call.private(paged(head, body, page, partial(routes.REPORT, *scope.parts), buttons))


@section.command(
    routes.BOOK,
    msg("See each pupil's mark in each homework, quiz, class and tournament"),
    *PARAMETERS,
    *NARROWING,
    access="teacher",
    roster=roster_names,
    activity=activity_names,
)
async def by_activity(
    call: Call,
    group_id: GroupId | None = None,
    pupil_id: PersonId = NOBODY,
    first_day: int = 0,
    last_day: int = 0,
    page: int = 0,
    **typed: str,
) -> Reply:
    scope = await asked_scope(call, typed, group_id, pupil_id, first_day, last_day)
    found = await report_of(call.uow, scope, call.person.id)
    book = await markbook_of(call.uow, scope, call.person.id, found)
    if not book.columns:
        return await _nothing(call, scope)
    key, rows = draw_grid(book)
    latest_first = book.columns[::-1][:MAX_MENU_OPTIONS]
    options = tuple(MenuOption(each.activity.id, shorten(each.name, MAX_LABEL)) for each in latest_first)
    controls: tuple[Control, ...] = (
        Button(routes.REPORT(*scope.parts), msg("Totals and topics")),
        Button(routes.EXPORT(*scope.parts), msg("Export")),
        *await other_rosters(call, scope, routes.BOOK),
        Menu(routes.REPORT(NO_GROUP, scope.parts[1], 0, 0, page=0), msg("See one activity"), options),
    )
    head = (Heading(msg("Gradebook")), await _covers(call, scope, found), *key)
    return call.private(paged(head, rows, page, partial(routes.BOOK, *scope.parts), controls))


@section.command(
    routes.MISSED,
    msg("See the most-missed questions, with no names, and make a revision bank of them"),
    *PARAMETERS,
    Parameter("answers", msg("graded, unless you say practice"), choices=("graded", "practice")),
    *NARROWING,
    access="teacher",
    roster=roster_names,
    activity=activity_names,
)
async def missed(
    call: Call,
    answers: str = "",
    group_id: GroupId | None = None,
    pupil_id: PersonId = NOBODY,
    first_day: int = 0,
    last_day: int = 0,
    page: int = 0,
    **typed: str,
) -> Reply:
    scope = await asked_scope(call, typed, group_id, pupil_id, first_day, last_day)
    return await show_missed(call, scope, answers, page)


async def show_missed(call: Call, scope: Scope, answers: str = "", page: int = 0) -> Reply:
    found = await report_of(call.uow, scope, call.person.id, missed=answers)
    if not found.size:
        return await _nothing(call, scope)
    worst = found.misses()
    answers = "practice" if worst.practice else "graded"
    title = msg("Most missed in practice games") if worst.practice else msg("Most missed in graded games")
    buttons = await other_scopes(call, scope, routes.MISSED)
    if any(question.mark.bank for question in worst.questions):
        buttons.insert(
            0, Button(routes.REVISE(*scope.parts, answers), msg("Make a revision bank"), tone="primary")
        )
    head = (Heading(title), await _covers(call, scope, found))
    return call.private(
        paged(head, draw_misses(worst), page, partial(routes.MISSED, *scope.parts, answers), buttons)
    )


@section.button(routes.REVISE, access="teacher")
async def revise(
    call: Call, group_id: GroupId, pupil_id: PersonId, first_day: int, last_day: int, answers: str = ""
) -> Reply:
    scope = await pressed_scope(call.uow, group_id, pupil_id, first_day, last_day)
    found = await report_of(call.uow, scope, call.person.id, missed=answers)
    worst = found.misses()
    entry = await service.make_revision_bank(
        call.uow, await call.actor(), (question.mark for question in worst.questions)
    )
    news = plural(
        "The bank {name} has the {count:,} most-missed question.",
        "The bank {name} has the {count:,} most-missed questions.",
        entry.size,
        name=entry.id,
    )
    return call.private(bank_screen(entry.id, [Text(news)], shared=entry.shared))


@section.command(
    routes.EXPORT,
    msg("Get the grades as a workbook and a CSV file, or as a file for your school's gradebook"),
    *PARAMETERS,
    Parameter(
        "format", msg("The gradebook that will import it, or paste for any other"), choices=tuple(FORMATS)
    ),
    *NARROWING,
    access="teacher",
    roster=roster_names,
    activity=activity_names,
)
async def export(
    call: Call,
    group_id: GroupId | None = None,
    pupil_id: PersonId = NOBODY,
    first_day: int = 0,
    last_day: int = 0,
    format_: str = "",
    **typed: str,
) -> Reply:
    scope = await asked_scope(call, typed, group_id, pupil_id, first_day, last_day)
    if format_ in FORMATS:
        return await _send_lms_file(call, scope, format_)
    return await _send_files(call, scope)


async def _send_lms_file(call: Call, scope: Scope, format_: str) -> Reply:
    found = await report_of(call.uow, scope, call.person.id)
    book = await markbook_of(call.uow, scope, call.person.id, found)
    if not book.columns:
        return await _nothing(call, scope)
    file, about = lms_file(format_, book, await with_class_lists(call.uow, scope, call.person.id, book))
    buttons = await other_rosters(call, scope, partial(routes.EXPORT, format=format_))
    return call.private(Screen((*about, await _covers(call, scope, found)), tuple(buttons)), files=[file])


async def _send_files(call: Call, scope: Scope) -> Reply:
    found = await report_of(call.uow, scope, call.person.id)
    book = await markbook_of(call.uow, scope, call.person.id, found)
    if not (found.size or book.columns):
        return await _nothing(call, scope)
    files = await export_files(found, book)
    if found.size > MOST_ANSWERS:
        workbook = msg(
            "grades.xlsx adds each activity, the topics, the most-missed questions and the last {most:,} answers.",
            most=MOST_ANSWERS,
        )
    else:
        workbook = msg(
            "grades.xlsx adds each activity, the topics, the most-missed questions and every answer."
        )
    about = sentences(
        plural(
            "Here are the grades of {count:,} pupil.",
            "Here are the grades of {count:,} pupils.",
            len(found.names),
        ),
        msg("grades.csv has a row for each pupil."),
        workbook,
    )
    buttons = (
        *(Button(routes.EXPORT(*scope.parts, word), label) for word, label in LABELS.items()),
        *await waiting_button(call),
        *await other_scopes(call, scope, routes.EXPORT),
    )
    return call.private(Screen((Text(about), await _covers(call, scope, found)), buttons), files=files)
