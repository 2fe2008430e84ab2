"""`/tournament`, for those who play in one: joining, finding a match, the standings and dropping out."""

from dataclasses import replace

from adapters.chat import File, Parameter, Reply
from adapters.spreadsheet import csv_bytes
from bot.commands.grouping import meant_group, own_table, owned_group, with_caller
from bot.commands.tournament import show
from bot.records import groups, tables, tournaments
from bot.records.removing import without
from bot.routing.call import Call, whole
from bot.routing.catalogue import Section
from engine.compat.wrappers import control
from engine.refusals import IllegalMove
from engine.screen import Bold, Button, Control, Moment, Screen, Text, say
from engine.table import seats
from engine.table.buttons import button
from engine.table.model import Table
from engine.tournament import rounds, routes
from engine.tournament.board import MOST_NAMED, PLAY, Scene, board
from engine.tournament.drawing import points, round_name
from engine.tournament.model import Match, Tournament
from engine.tournament.sheet import result_rows
from engine.tournament.standings import standings
from engine.words import count, ordinal

command = Section("tournament")

MOST_REVIEWED = 15


@command("join", "Join the tournament in this channel")
async def join(call: Call) -> Reply:
    tournament, me = await meant_group(call, Tournament), call.person.id
    number, returning = len(tournament.rounds), me in tournament.dropped and tournament.live
    if tournament.status == "playing" and (returning or me not in tournament.members):
        if tournament.knockout or (tournament.format != "swiss" and not returning):
            raise IllegalMove("This tournament has started, and only a Swiss one can take somebody new.")
        if number == tournament.length:
            raise IllegalMove("This is the last round, so it is too late to join.")
    if returning:
        tournament = tournament.but(
            dropped=without(tournament.dropped, me), missed=without(tournament.missed, me)
        )
    else:
        tournament = await with_caller(call, tournament)
    tournament = groups.keep(call.draft, tournament)
    if tournament.status == "playing":
        return call.private(f"You are in! Your next match is in round {number + 1}, and I will call you.")
    if call.request.message and len(tournament.members) <= MOST_NAMED:
        return await show(call, tournament)
    return call.private("You are in! I will call you when your first match is ready.")


@command(
    "drop", "Leave the tournament; the organiser can name somebody else", Parameter("player", "Who", "person")
)
async def drop(call: Call) -> Reply:
    person = await call.somebody("player") if call.arg("player") else call.person
    mine = person.id == call.person.id
    tournament = await (meant_group if mine else owned_group)(call, Tournament)
    who = "You are" if mine else f"{person.name} is"
    if not tournament.live:
        raise IllegalMove("That tournament is over.")
    if person.id not in tournament.members or person.id in tournament.dropped:
        raise IllegalMove(f"{who} not in this tournament.")
    if tournament.status == "open":
        groups.keep(call.draft, tournament.but(members=without(tournament.members, person.id)))
        return call.private(f"{who} no longer in the tournament.")
    if call.target:
        raise IllegalMove("The tournament has started. To drop out of it, type /tournament drop.")
    for table in await groups.tables_of(call.draft, tournament):
        if table.live and table.seat_of(person.id) is not None:
            await tables.change(call.draft, table, seats.leave, person.id)
    groups.keep(call.draft, rounds.drop(tournament, [person.id]))
    back = "" if tournament.knockout else " /tournament join is the way back in."
    return call.private(f"{who} out of the tournament. Finished matches still count.{back}")


@command("play", "Go to your match")
async def play(call: Call) -> Reply:
    scene = await tournaments.scene_of(call.draft, await meant_group(call, Tournament))
    return replace(await _what_next(call, scene), again=control("tournament play", scene.tournament.id))


async def _what_next(call: Call, scene: Scene) -> Reply:
    tournament, me = scene.tournament, call.person.id
    number = len(tournament.rounds)
    match = tournament.matches_of(me).get(number)
    answers: list[Control] = []
    if _reviewable(tournament, me):
        answers.append(button(scene.context, routes.REVIEW(tournament.id), "My answers", "🔎"))
    onward = button(scene.context, routes.PLAY(tournament.id), "Next match", "➡️", tone="primary")
    table = await call.draft.get(Table, match.table) if match else None
    # A graded quiz is still to be sat when the rival has forfeited the match.
    playing = match and (match.pending or (table and table.live))
    if match and playing and (reply := await own_table(call, tournament)):
        head = Text(Bold(f"{round_name(tournament, number)}: you play {scene.names[match.rival(me)]}."))
        controls = (*reply.screen.controls, *(answers if me in scene.not_started else ()))
        return replace(reply, screen=Screen((head, *reply.screen.blocks), controls))
    if not tournament.live:
        return call.private(say(f"The tournament is over. {_place(scene, me)}".strip(), *answers))
    if me not in tournament.members or me in tournament.dropped:
        why = "dropped out, or missed two rounds" if me in tournament.dropped else "have not joined"
        way_in = button(scene.context, routes.JOIN(tournament.id), "Join", "🙋", tone="primary")
        return call.private(say(f"You {why}.", way_in, *answers), ok=False)
    if not number:
        return call.private(say("The tournament has not started yet.", replace(onward, label=PLAY)))
    if tournament.knockout and not (match and me in match.through):
        return call.private(
            say(f"{_outcome(scene, match, me)} You are out. Thanks for playing!".strip(), *answers)
        )
    seated = await groups.tables_of(call.draft, tournament)
    left = count(sum(other.live for other in seated), "match is", "matches are")
    wait = Text(
        f"{left} still going. The round ends ", Moment(tournament.round_ends + scene.lag), " at the latest."
    )
    news = _outcome(scene, match, me) or "You play from the next round."
    return call.private(Screen((Text(Bold(news)), wait), (onward, *answers)))


def _outcome(scene: Scene, match: Match | None, me: str) -> str:
    if match is None:
        return ""
    if not match.contested:
        return "You have a bye this round: no match, and it counts as a win."
    verb = {1: "beat", 0.5: "drew with"}.get(match.points(me), "did not beat")
    return f"You {verb} {scene.names[match.rival(me)]}."


def _place(scene: Scene, me: str) -> str:
    lines = standings(scene.tournament) if scene.tournament.rounds else []
    mine = (line for line in lines if line.player == me)
    return next((f"You came {ordinal(line.place)} with {points(line.points)}." for line in mine), "")


def _reviewable(tournament: Tournament, me: str) -> dict[int, Match]:
    if not tournament.rules.has("review"):
        return {}
    closed = len(tournament.rounds) - tournament.live
    return {number: m for number, m in tournament.matches_of(me).items() if m.table and number <= closed}


@command("review")
async def review(call: Call) -> Reply:
    scene, me = await tournaments.scene_of(call.draft, await meant_group(call, Tournament)), call.person.id
    offers = [
        Button(
            control("table review", match.table), f"Round {number}, against {scene.names[match.rival(me)]}"
        )
        for number, match in _reviewable(scene.tournament, me).items()
    ]
    if not offers:
        raise IllegalMove("You can see the answers to a match of your own once its round is over.")
    # A new message, so that the way to the next match stays on the screen.
    return Reply(say("Which answers would you like to see?", *offers[-MOST_REVIEWED:]))


@command(
    "standings", "See the standings or the bracket", Parameter("page", "Which page", "integer", minimum=1)
)
async def standings_(call: Call) -> Reply:
    tournament = await meant_group(call, Tournament)
    page = whole(call.aimed(1)) if call.target else int(call.arg("page") or 1) - 1
    if not (call.target or page) and await call.leads(tournament):
        return await show(call, tournament)
    reply = call.private(board(await tournaments.scene_of(call.draft, tournament), page))
    return replace(reply, again=control("tournament standings", tournament.id, page))


@command("export", "Get the tournament's results as a CSV file")
async def export(call: Call) -> Reply:
    scene = await tournaments.scene_of(call.draft, await meant_group(call, Tournament))
    if not scene.tournament.rounds:
        raise IllegalMove("There are no results yet.")
    withheld: tuple[str, ...] = ()
    if scene.private_marks and not await call.is_teacher():
        withheld = without(scene.tournament.members, call.person.id)
    file = File("tournament.csv", csv_bytes(result_rows(scene.tournament, scene.names, withheld)))
    return call.private("Here are the results.", files=[file])
