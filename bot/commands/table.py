"""`/table`: joining, starting, leaving, pausing and ending."""

from collections.abc import Callable, Sequence
from typing import Any

from adapters.chat import Parameter, Reply, Suggestion
from bot.commands.finding import is_here, is_in_charge, meant_table, no_game, pressed_table, show, table_here
from bot.commands.inviting import busy_elsewhere, invite
from bot.commands.play import open_lobby, own_seat
from bot.records import attempts, people, tables
from bot.records.drawing import hand_of
from bot.records.kinds import lobby_in
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.compat.wrappers import control
from engine.refusals import IllegalMove
from engine.screen import Button, Field, Form, say
from engine.table import clocks, lobby, seats
from engine.table.model import Player, Table
from engine.table.update import NOT_PLAYING, TableUpdate

command = Section("table", "Join, start, pause or leave a game")

SHARED_SCREEN = "This game is played on a shared screen. Ask the host to add your name."


async def _do(call: Call, table: Table, act: Callable[..., Any], *args: Any) -> Reply:
    return await show(call, (await tables.change(call.draft, table, act, *args)).table)


async def _hosted(call: Call, doing: str) -> Table:
    table = await meant_table(call)
    if not table.live:
        raise IllegalMove(NOT_PLAYING["over"])
    if call.person.id != table.host and not await is_in_charge(call, table):
        names = await people.names_of(call.draft, [table.host])
        who = f"the host ({names[table.host]}) or a teacher" if table.host else "a teacher"
        raise IllegalMove(f"Only {who} can {doing}.")
    return table


@command("join", "Take a seat in the game here")
async def join(call: Call) -> Reply:
    table = await pressed_table(call) if call.target else await _joinable(call)
    if table.shared:
        raise IllegalMove(SHARED_SCREEN)
    if table.group:
        raise IllegalMove(f"Type /{tables.group_type(table).word} join to be given a seat.")
    try:
        update = await _seat_caller(call, table)
    except lobby.TableFull as full:
        call.draft.discard()
        offers = [Button(control("table another", table.id), "Open another table", tone="primary")]
        if lobby.can_seat_crowd(table):
            offers.append(Button(control("table crowd", table.id), "Everybody play together"))
        return Reply(say(str(full), *offers), ok=False)
    if update.table.status == "playing":
        return call.private(await hand_of(call.draft, update.table, len(table.players)))
    return await show(call, update.table)


async def _seat_caller(call: Call, table: Table) -> TableUpdate:
    teacher = await call.is_teacher()
    return await tables.add_person(call.draft, table, await call.enrol(), lobby.seat, teacher=teacher)


async def _joinable(call: Call) -> Table:
    """Prefer the table here, unless it has no room and a lobby in one of the channel's threads has."""
    here = await table_here(call)
    if here and here.live and (call.place.thread or (here.status == "lobby" and not lobby.is_full(here))):
        return here
    lobbies = await call.draft.find(Table, lobby_in(call.place.channel))
    with_room = [table for table in lobbies if not lobby.is_full(table) and not table.shared]
    table = max(with_room, key=lambda table: table.touched, default=here)
    if table is None or not table.live:
        raise await no_game(call)
    return table


@command("start", "Start the game that you are hosting")
async def start(call: Call) -> Reply:
    draft = call.draft
    table = await _hosted(call, "start this game")
    if table.practice and table.status == "lobby":
        # Only a teacher's game comes before the one that somebody is already playing.
        busy = await busy_elsewhere(draft, table.channel, table.players, call.person.id)
        if busy:
            invite(draft, table, busy)
            return await _do(call, table, lobby.unseat, busy)
        if table.bank:  # a teacher may have set some of its questions since the lobby opened
            table = table.but(bank=await attempts.for_practice(draft, table.bank))
    return await _do(call, table, lobby.start)


async def _levels(call: Call) -> Sequence[Suggestion]:
    return [Suggestion(level, level) for level in (await meant_table(call)).rules.levels]


@command(
    "computer",
    "Add a computer player",
    Parameter("level", "How well it plays", completes=True),
    level=_levels,
)
async def computer(call: Call) -> Reply:
    player = Player(kind="computer", level=call.arg("level").casefold() or "normal")
    return await _do(call, await _hosted(call, "add a computer"), lobby.seat, player)


@command(
    "add",
    "Seat somebody who has no account; the host presses for them",
    Parameter("name", "A child or a team"),
)
async def add(call: Call) -> Reply:
    table = await _hosted(call, "add a name")
    if not table.host:
        raise IllegalMove("This table has no host to press for somebody else.")
    if not table.practice and not await call.is_teacher():
        raise IllegalMove("This game counts in the grades, so only a teacher can add a name.")
    names = [name for name in (call.arg("name") or call.arg("value")).splitlines() if name.strip()]
    if not names:
        field = Field("name", "Names, one to a line", "paragraph", max_length=1000)
        return call.form(Form(control("table add", table.id), "Add players", (field,), "Who is playing?"))
    for name in names:
        player = Player(kind="guest", person=(await people.guest(call.draft, name)).id)
        table = (await tables.change(call.draft, table, lobby.seat, player)).table
    return await show(call, table)


@command("quit", "Leave your game; the others play on")
async def quit_(call: Call) -> Reply:
    table = await meant_table(call)
    only_hosting = table.host == call.person.id and table.seat_of(call.person.id) is None
    if table.live and table.graded_quiz and only_hosting and (table.players or table.stays_open):
        raise IllegalMove("You are hosting this quiz without playing. To close it, type /table end.")
    return await _do(call, table, seats.leave, call.person.id)


@command("pause", "Stop the game and its clock for now")
async def pause(call: Call) -> Reply:
    table = await _hosted(call, "pause this game")
    in_charge = await is_in_charge(call, table)
    if table.rules.traits.fixed_deadline and not in_charge:
        raise IllegalMove("This game runs to a deadline, so only a teacher can pause it.")
    by = "teacher" if in_charge and call.person.id != table.host else "player"
    return await _do(call, table, clocks.pause, by)


@command("resume", "Go on with a paused game")
async def resume(call: Call) -> Reply:
    table, person = await meant_table(call), call.person.id
    playing = table.seats_of(person) or person == table.host
    if (table.paused_by == "teacher" or not playing) and not await is_in_charge(call, table):
        who = "a teacher" if table.paused_by == "teacher" else "its players or a teacher"
        raise IllegalMove(f"Only {who} can resume this game.")

    def go_on(update: TableUpdate) -> None:
        if not seats.come_back(update, person) or update.table.status == "paused":
            clocks.resume(update)
        if update.table.status == "paused":
            raise IllegalMove(
                "Everybody is away. The game goes on as soon as one of its players presses Resume."
            )

    return await _do(call, table, go_on)


@command("end", "End the game with no result")
async def end(call: Call) -> Reply:
    table = await meant_table(call)
    if table.match and table.live:
        raise IllegalMove("A match needs a result. A teacher can give one with /tournament result.")
    if table.live and not table.group and seats.is_rated(table) and not await call.is_teacher():
        return await _do(call, table, seats.ask_to_end, call.person.id)
    table = await _hosted(call, "end this game")
    if seats.is_losing(table, call.person.id) and not await call.is_teacher():
        return await _do(call, table, seats.concede, call.person.id)
    return await _do(call, table, TableUpdate.end, "ended")


@command("back")
async def back(call: Call) -> Reply:
    def come_back(update: TableUpdate) -> None:
        if not seats.come_back(update, call.person.id):
            raise IllegalMove("No computer is standing in for you.")

    return await _do(call, await pressed_table(call), come_back)


@command("crowd")
async def crowd(call: Call) -> Reply:
    return await _do(call, await _hosted(call, "make this one game for everybody"), lobby.seat_crowd)


@command("another")
async def another(call: Call) -> Reply:
    """Seat the caller at the channel's next table of the same game, opening it if nobody has yet."""
    full = await pressed_table(call)
    for table in await call.draft.find(Table, lobby_in(full.channel)):
        alike = (table.game, table.options, table.shared) == (full.game, full.options, False)
        if alike and table.id != full.id and not lobby.is_full(table):
            seated = await _seat_caller(call, table)
            return await show(call, seated.table)
    players = [] if full.shared else [await own_seat(call)]
    return await show(call, await _again(call, full, players))


@command("rematch")
async def rematch(call: Call) -> Reply:
    old = await pressed_table(call)
    if old.live or old.group:
        raise IllegalMove("This game has no rematch just now.")
    if new := await call.draft.get(Table, old.rematch):
        if not new.live:
            raise IllegalMove("That rematch has been played. Type /play to start another game.")
        raise IllegalMove(
            f"The rematch is open already, {'here' if is_here(call, new) else 'in its own thread'}."
        )
    if old.seat_of(call.person.id) is None and call.person.id != old.host:
        raise IllegalMove("Only its players can ask for a rematch. Type /play to start a game of your own.")
    known = await people.still_here(call.draft, (player.person for player in old.players))
    players = [
        p for p in lobby.rematch_players(old, call.person.id) if p.kind == "computer" or p.person in known
    ]
    busy = await busy_elsewhere(call.draft, call.place.channel, players, call.person.id)
    new = await _again(call, old, [player for player in players if player.person not in busy])
    invite(call.draft, new, busy)
    await tables.change(call.draft, old, TableUpdate.change, rematch=new.id)
    return await show(call, new)


async def _again(call: Call, old: Table, players: Sequence[Player]) -> Table:
    terms = {"shared": old.shared, "timer": old.timer, "style": old.style}
    return await open_lobby(call, old.rules, old.options.model_dump(), players, **terms)
