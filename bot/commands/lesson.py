"""`/class`: opening, starting, the bell, pausing and ending."""

from collections.abc import Mapping
from typing import Any

from adapters.chat import Parameter, Reply
from bot.commands.coach import debrief_of
from bot.commands.grouping import (
    GAME_OPTIONS,
    group_fields,
    meant_group,
    own_table,
    owned_group,
    show_group,
    with_caller,
)
from bot.commands.inviting import busy_elsewhere
from bot.commands.opening import TIMER, game_called, game_names, timer_for
from bot.records import groups, lessons, reseating
from bot.records.people import names_of, still_here
from bot.records.places import repost
from bot.routing.call import Call, whole
from bot.routing.catalogue import Section
from engine.classroom.dashboard import teacher_controls
from engine.classroom.lesson import Lesson
from engine.game import AnyGame
from engine.refusals import IllegalMove
from engine.table.model import Player
from engine.words import listed

command = Section("class", "Run a whole class at small tables")

MOST_MINUTES = 600


async def _show(call: Call, lesson: Lesson) -> Reply:
    return show_group(call, lesson, await lessons.dashboard_of(call.draft, lesson))


async def _started(call: Call) -> Lesson:
    lesson = await owned_group(call, Lesson)
    if lesson.status == "open":
        raise IllegalMove("This class has not started yet. Type /class start.")
    return lesson


@command(
    "open",
    "Post a Join button for a whole class",
    Parameter("game", "The game to play", required=True, completes=True),
    Parameter("size", "Pupils at each table: 4 unless you say", "integer", minimum=2, maximum=100),
    Parameter("seating", "random, or mixed by past accuracy", choices=("random", "mixed")),
    TIMER,
    GAME_OPTIONS,
    access="organiser",
    on_mention="Leave the names out. Pupils press Join once the class is open.",
    game=game_names,
)
async def open_(call: Call) -> Reply:
    game = game_called(call.arg("game"))
    terms = {"seating": call.arg("seating") or "random", "timer": await timer_for(call)}
    return await _open(call, game, {**game.short_form, **call.extra}, int(call.arg("size") or 0), terms)


async def _open(
    call: Call, game: AnyGame, given: Mapping[str, Any], size: int, terms: Mapping[str, Any]
) -> Reply:
    lesson = Lesson(**await group_fields(call, Lesson, game, given), **terms)
    if lesson.seating == "mixed" and lesson.practice:
        raise IllegalMove("Mixed seating uses the gradebook, so only a teacher can choose it.")
    most = game.seats(lesson.game_options)[-1]
    if size > most:
        raise IllegalMove(
            f"With those options a table of {game.title} seats at most {most}. Give a smaller size."
        )
    lesson = lesson.but(size=size or min(game.class_size(lesson.game_options), most))
    await groups.open_group(call.draft, lesson)
    return await _show(call, lesson)


@command("join", "Join the class here, even late")
async def join(call: Call) -> Reply:
    lesson, person = await meant_group(call, Lesson), call.person.id
    if person in lesson.removed:
        raise IllegalMove("The teacher took you out of this class. Ask them to put you back.")
    if lesson.status == "open" or not lesson.live:
        lesson = groups.keep(call.draft, await with_caller(call, lesson))
        # Thirty typed joins would be thirty new boards.
        return await _show(call, lesson) if call.target else call.private("You have joined the class.")
    if not await reseating.table_of(call.draft, lesson, person):
        if lesson.rung:
            raise IllegalMove("The bell has rung, so it is too late to join this class.")
        await reseating.check_may_rejoin(call.draft, lesson, person)
        lesson = lesson if person in lesson.members else await with_caller(call, lesson)
        lesson = groups.keep(call.draft, await reseating.seat_latecomer(call.draft, lesson, person))
    return await _my_table(call, lesson)


@command("table", "Go to your table")
async def table(call: Call) -> Reply:
    return await _my_table(call, await meant_group(call, Lesson))


async def _my_table(call: Call, lesson: Lesson) -> Reply:
    if reply := await own_table(call, lesson):
        return reply
    if lesson.status == "open":
        raise IllegalMove("The tables are made when the teacher starts the class.")
    raise IllegalMove(
        "You have no table in this class." + (" Press Join to be given one." if lesson.live else "")
    )


@command("start", "Seat everybody who has joined, and begin", access="organiser")
async def start(call: Call) -> Reply:
    lesson = await owned_group(call, Lesson)
    if lesson.status != "open":
        raise IllegalMove("This class has already started.")
    if not lesson.members:
        raise IllegalMove("Nobody has joined yet. Ask the class to press Join.")
    lesson, together = await lessons.start(call.draft, lesson)
    if together and await call.is_teacher():
        names = await names_of(call.draft, (person for pair in together for person in pair))
        pairs = listed((f"{names[one]} from {names[other]}" for one, other in together), most=10)
        return call.private(f"The class has started, but there were too few tables to part {pairs}.")
    return await _show(call, lesson)


@command("status", "Show how every table is getting on")
async def status(call: Call) -> Reply:
    lesson = await meant_group(call, Lesson)
    if await call.leads(lesson):
        return await _show(call, lesson)
    return call.private(await lessons.dashboard_of(call.draft, lesson))


@command(
    "bell",
    "Warn the tables, and end their games when the round after the bell is over",
    Parameter(
        "minutes",
        "Minutes from now; 0 rings it at once",
        "integer",
        required=True,
        minimum=0,
        maximum=MOST_MINUTES,
    ),
    access="organiser",
)
async def bell(call: Call) -> Reply:
    lesson = await _started(call)
    if lesson.status == "paused":
        raise IllegalMove("This class is paused. Type /class resume first, or /class end to finish it now.")
    if lesson.rung:
        raise IllegalMove("The bell has rung already. Type /class end to stop the last round too.")
    minutes = min(whole(call.aimed(1)), MOST_MINUTES) if call.target else int(call.arg("minutes"))
    return await _show(call, await lessons.set_bell(call.draft, lesson, minutes))


@command("controls", access="organiser")
async def controls(call: Call) -> Reply:
    return call.private(teacher_controls(await _started(call)))


@command("pause", "Freeze every table and clock, until tomorrow if you like", access="organiser")
async def pause(call: Call) -> Reply:
    lesson = await _started(call)
    if lesson.status == "paused":
        raise IllegalMove("This class is paused already. Type /class resume to go on.")
    return await _show(call, await lessons.pause(call.draft, lesson))


@command("resume", "Go on with a paused class, posting every board again", access="organiser")
async def resume(call: Call) -> Reply:
    lesson = await _started(call)
    if lesson.status != "paused":
        raise IllegalMove("This class is not paused.")
    reply = await _show(call, await lessons.resume(call.draft, lesson))
    if not call.board:
        await repost(call.draft, lesson.id)
    return reply


@command("end", "End every game now, as it stands", access="organiser")
async def end(call: Call) -> Reply:
    return await _show(call, await lessons.end(call.draft, await owned_group(call, Lesson)))


@command("again", access="organiser")
async def again(call: Call) -> Reply:
    old = await owned_group(call, Lesson, live=False)
    members = await still_here(call.draft, old.members)
    if not await call.is_teacher():  # only a teacher may seat those who have gone on to another game
        players = [Player(person=member) for member in members]
        busy = await busy_elsewhere(call.draft, old.channel, players, call.person.id)
        members = tuple(member for member in members if member not in busy)
    terms = {"seating": old.seating, "timer": old.timer, "members": members}
    return await _open(call, old.rules, old.options, old.size, terms)


@command("debrief", "Show what the class's dice and decisions have to teach")
async def debrief(call: Call) -> Reply:
    lesson = await meant_group(call, Lesson)
    finished = [table for table in await groups.tables_of(call.draft, lesson) if not table.live]
    if not lesson.rules.has("debrief"):
        raise IllegalMove(
            "This game has no debrief. A teacher can see the most-missed questions with /grades missed."
        )
    if not finished:
        raise IllegalMove("The debrief comes once some games have finished.")
    screen = await debrief_of(call, finished)
    return Reply(screen, "channel") if await call.leads(lesson) else call.private(screen)
