"""`/recess settings` and `/recess teacher`."""

import re
from typing import Any

from adapters.chat import Parameter, Reply
from bot.commands.opening import STYLE, TIMER, game_called, timer_for
from bot.records import people
from bot.records.documents import Channel, Space
from bot.records.places import going_on, redraw, space_of
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.person import Person, clean_name
from engine.questions.built_in import DEFAULT_BANK
from engine.screen import Heading, Note, Screen, Text, lines
from engine.words import listed

command = Section("recess")

ON_OFF = ("on", "off")
_ROLE = re.compile(r"<@&([^>]+)>")


@command(
    "settings",
    "See or change this channel's settings",
    STYLE,
    TIMER,
    Parameter("games", "The games that pupils may start: all, none, or names with commas between"),
    Parameter("clubs", "Whether any member may open classes and tournaments", choices=ON_OFF),
    Parameter("coach", "Whether /coach works", choices=ON_OFF),
    Parameter("leaderboard", "Whether games are rated, in every channel", choices=ON_OFF),
    Parameter(
        "retention", "Days to keep answers and results, in every channel", "integer", minimum=1, maximum=3650
    ),
    Parameter("marks", "Whether the boards of a teacher's quiz show marks", choices=("private", "public")),
    access="teacher",
)
async def settings(call: Call) -> Reply:
    draft, args = call.draft, call.args
    channel, space = await call.channel(), await space_of(draft)
    changes: dict[str, Any] = {name: args[name] == "on" for name in ("clubs", "coach") if name in args}
    if looks := {name: args[name] for name in ("style", "marks") if name in args}:
        changes |= looks
        for showing in await going_on(draft):
            if showing.channel == channel.id:
                redraw(draft, showing.id)
    if "timer" in args:
        changes["timer"] = await timer_for(call)
    if "games" in args:
        changes["games"] = _games(args["games"])
    if changes:
        draft.save(channel := channel.but(**changes))
    if "leaderboard" in args:
        draft.save(space := space.but(leaderboard=args["leaderboard"] == "on"))
    if "retention" in args:
        draft.save(space := space.but(retention_days=int(args["retention"])))
    return call.private(_draw(channel, space, changed=bool(args)))


def _games(typed: str) -> tuple[str, ...] | None:
    words = typed.casefold().replace(",", " ").split()
    if words == ["all"]:
        return None
    return () if words == ["none"] else tuple(dict.fromkeys(game_called(word).key for word in words))


def _draw(channel: Channel, space: Space, *, changed: bool) -> Screen:
    games = "all" if channel.games is None else ",".join(channel.games) or "none"
    rows = (
        f"style={channel.style}: how boards are drawn",
        f"timer={channel.timer}: seconds for a move in new games (0 is no timer)",
        f"games={games}: what pupils may start",
        f"clubs={ON_OFF[not channel.clubs]}: members may open classes and tournaments",
        f"coach={ON_OFF[not channel.coach]}: /coach explains chances",
        f"marks={channel.marks}: whether the boards of a teacher's quiz show marks",
        f"Questions come from {channel.bank or DEFAULT_BANK} (/questions use)",
    )
    everywhere = (
        f"leaderboard={ON_OFF[not space.leaderboard]}: games are rated",
        f"retention={space.retention_days}: days that answers and results are kept",
    )
    return Screen(
        (
            Heading("Settings saved" if changed else "Settings"),
            Text("In this channel:"),
            lines(rows),
            Text("In every channel:"),
            lines(everywhere),
            Note("Change one like this: /recess settings timer=60"),
        )
    )


@command(
    "teacher",
    "See the teachers, or add or remove one",
    Parameter("who", "A person or a role", "mentionable"),
    Parameter("action", "add, unless you say remove", choices=("add", "remove")),
    access="teacher",
)
async def teacher(call: Call) -> Reply:
    draft, adding = call.draft, call.arg("action") != "remove"
    space = await space_of(draft)
    if role := _ROLE.fullmatch(call.arg("who")):
        name = clean_name(call.request.named.get(role[0], "that role"))
        roles = {id_: name for id_, name in space.teacher_roles.items() if id_ != role[1]}
        draft.save(space.but(teacher_roles={**roles, role[1]: name} if adding else roles))
        return call.private(
            f"Everybody with the role {name} is {'now' if adding else 'no longer'} a teacher."
        )
    if call.arg("who") and call.arg("who") != "list":
        person = await call.somebody("who")
        await people.enrol(draft, person)
        draft.save(person.but(teacher=adding))
        return call.private(f"{person.name} is {'now' if adding else 'no longer'} a teacher.")
    added = [person.name for person in await draft.find(Person) if person.teacher]
    added += (f"the role {name}" for name in space.teacher_roles.values())
    also = f" So are {listed(added, most=20)}." if added else ""
    return call.private(
        f"Whoever manages this server, workspace or room is a teacher.{also}"
        " Add another with /recess teacher @name, or take one off with /recess teacher remove @name."
    )
