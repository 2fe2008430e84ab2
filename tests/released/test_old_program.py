"""A program in the style of the first release. It uses only that release's names, and passes there too."""

import json
import os
import socket
import subprocess
import sys
from dataclasses import replace
from importlib import import_module

import pytest
from bot.commands import build_catalogue, finding, grouping, opening, play, privacy, scope, table, turns
from bot.records import drawing, groups, lessons, people, places, tables
from bot.records.desk import Desk
from bot.records.documents import Channel
from bot.records.draft import Draft
from bot.records.kinds import KINDS, Kind
from bot.upkeep.subjects import SUBJECTS
from engine.stage import Stage

from adapters.chat import Parameter, Place, Request, User
from adapters.console import json_lines
from adapters.storage.sqlite import SqliteStore
from bot.clock import HeldClock, Luck
from bot.console import Console
from bot.routing.call import Call
from bot.routing.catalogue import Catalogue, Section
from bot.routing.router import Router
from engine.classroom.lesson import Lesson
from engine.controls import control
from engine.frozen import Frozen
from engine.games.registry import GAMES
from engine.moves import IllegalMove
from engine.person import Person
from engine.screen import Heading, Text, plain
from engine.table.model import Player, Table
from tests.pig import Pig

HERE = Place("console:local", "general")
TEACHER = User("teacher", "Ms Lee", admin=True)
ANA = User("ana", "Ana")
BEN = User("ben", "Ben")


class Diary(Frozen):
    id: str
    lines: tuple[str, ...] = ()


command = Section("diary", "Keep a diary")


@command("write", "Write a line", Parameter("line", "What to write", required=True))
async def write(call):
    person = await call.enrol()
    diary = await call.draft.get(Diary, person) or Diary(id=person)
    call.draft.save(diary.but(lines=(*diary.lines, call.arg("line"))))
    if call.arg("line") == "secret":
        raise IllegalMove("Not in here.")
    return call.private("Written.")


@command("read", "Read a diary", Parameter("pupil", "Whose", "person"), access="teacher")
async def read(call):
    person = call.aimed(0) or (await call.somebody("pupil")).id
    lines = [Text(line) for line in (await call.draft.get(Diary, person)).lines]
    return call.paged([Heading("Diary")], lines, call.aimed(1), control("diary read", person))


class Program:
    """The bot, with a router of the program's own beside it."""

    def __init__(self, console):
        self.console = console
        self.desk = console.bot.desk
        self.router = Router(desk=self.desk, catalogue=Catalogue([command]))

    async def ask(self, user, **fields):
        reply, _ = await self.router.answer(Request(HERE, user, **fields))
        return reply

    async def send(self, **line):
        return json.loads(await json_lines.answer(json.dumps(line).encode(), self.console.chat, self.console))

    async def say(self, user, text):
        return await self.send(user=user.id, name=user.name, teacher=user.admin, text=text)

    async def run(self, user, handler, *target, **args):
        """Give what a handler gives for a call that is made by hand, once its changes are stored."""

        async def work(draft):
            person = await people.recognise(draft=draft, user=user)
            request = Request(HERE, user)
            catalogue = build_catalogue()
            call = Call(draft=draft, request=request, person=person, catalogue=catalogue, args=args)
            return await handler(replace(call, target=target))

        return await self.desk.transact(HERE.space, work)


def text_of(screen):
    return "\n".join(plain(block) for block in screen.blocks)


@pytest.fixture
async def store(tmp_path):
    store = await SqliteStore.open(tmp_path / "recess.db")
    yield store
    await store.close()


@pytest.fixture
async def program(store, monkeypatch):
    monkeypatch.setitem(KINDS, Diary, Kind("diary", tags=lambda diary: diary.lines[:1]))
    console = await Console.open(store, seed=1)
    yield Program(console)
    await console.settle()


async def test_a_section_of_its_own_stores_a_document_of_its_own_and_pages_through_it(program):
    for day in range(60):
        assert (await program.ask(ANA, text=f"/diary write day-{day}")).ok
    assert not (await program.ask(ANA, text="/diary read Ana")).ok
    first = await program.ask(TEACHER, text="/diary read Ana")
    assert text_of(first.screen).startswith("Diary\nday-0\nday-1\n")
    (more,) = first.screen.controls
    second = await program.ask(TEACHER, press=more.id)
    assert "Page 2 of" in text_of(second.screen)
    assert "day-0" not in text_of(second.screen)
    assert "Bob" in text_of((await program.ask(TEACHER, text="/diary read Bob")).screen)
    assert await program.desk.transact(HERE.space, lambda draft: draft.count(Diary, "day-0")) == 1


async def test_an_illegal_move_is_a_refusal_that_stores_nothing(program):
    reply = await program.ask(ANA, text="/diary write secret")
    assert (reply.ok, text_of(reply.screen)) == (False, "Not in here.")
    assert await program.desk.transact(HERE.space, lambda draft: draft.find(Diary)) == []


@pytest.mark.parametrize(
    ("handler", "words"),
    [
        (Call.need_teacher, "Only a teacher"),
        (finding.meant_table, "no game going on"),
        (finding.pressed_table, "not here any more"),
        (opening.timer_for, "at least 5 seconds"),
    ],
)
async def test_every_kind_of_refusal_is_caught_as_an_illegal_move(program, handler, words):
    with pytest.raises(IllegalMove, match=words):
        await program.run(ANA, handler, timer="2")


async def test_a_desk_and_a_draft_are_made_with_no_registry(store):
    clock = HeldClock(100)

    async def work(draft):
        draft.save(Channel(id="general", timer=30))

    await Desk(store, clock, Luck()).transact(HERE.space, work)
    draft = Draft(store, HERE.space, clock, Luck())
    assert (await places.channel_of(draft=draft, channel="general")).timer == 30
    assert KINDS[Table].name == "table"


async def test_a_game_that_is_registered_after_the_imports_can_be_played(store, monkeypatch):
    monkeypatch.setitem(GAMES, "pig", Pig())
    program = Program(await Console.open(store, seed=1))
    assert [opened["game"] for opened in (await program.say(ANA, "/play pig"))["tables"]] == ["pig"]
    assert "play pig" in Catalogue([play.section()]).typed


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("importing", "questions mine"),
        ("moves", "mine"),
        ("privacy", "recess mine"),
        ("pupils", "class mine"),
        ("ratings", "recess mine"),
        ("settings", "recess mine"),
        ("table", "table mine"),
        ("tournament_players", "tournament mine"),
    ],
)
def test_a_command_that_is_added_to_a_released_section_gets_its_first_word(monkeypatch, module, name):
    section = import_module(f"bot.commands.{module}").command
    monkeypatch.setattr(section, "entries", list(section.entries))
    section("mine", "A command of my own")(write)
    assert build_catalogue().typed[name].handler is write


async def test_a_limit_is_patched_by_its_old_name(program, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.commands.play.MOST_HOSTED", 1)
        assert (await program.say(ANA, "/play baron"))["ok"]
        assert "You are hosting 1 game" in (await program.say(ANA, "/play brew"))["messages"][0]["text"]
    assert (await program.say(ANA, "/play brew"))["ok"]


async def test_a_table_is_opened_joined_and_drawn_by_the_old_calls(program):
    game = GAMES["odds-evens"]
    await program.run(ANA, lambda call: play.play(game, call), length="7", timer="20")
    opened = await program.run(ANA, finding.meant_table)
    assert (opened.options.length, opened.timer) == (7, 20)
    await program.run(BEN, table.join, opened.id)
    await program.run(ANA, table.start, opened.id)

    async def look(call):
        found = await finding.pressed_table(call)
        return turns.awaited_seat(call, found), await finding.is_in_charge(call, found)

    seen = [await program.run(user, look, opened.id) for user in (ANA, BEN, TEACHER)]
    assert [seat for seat, _ in seen] in ([0, None, None], [None, 1, None])
    assert [in_charge for _, in_charge in seen] == [False, False, True]

    subject = SUBJECTS["table"]
    await program.desk.transact(HERE.space, lambda draft: subject.advance(draft, opened.id))
    assert (await program.desk.transact(HERE.space, lambda draft: subject.draw(draft, opened.id))).live
    await program.desk.transact(HERE.space, lambda draft: subject.close(draft, opened.id))
    assert not (await program.run(ANA, finding.pressed_table, opened.id)).live


async def test_a_lobby_is_opened_on_the_terms_given_and_a_notice_follows_it(program):
    async def host(call):
        players = [Player(person=call.person.id)]
        opened = await play.open_lobby(call, GAMES["baron"], {}, players, shared=False, timer=0, style="text")
        places.notify(
            call.draft, "general", None, "Come on, {names}!", people=(opened.host,), table=opened.id
        )
        return opened, await drawing.stage_of(draft=call.draft, table=opened)

    opened, stage = await program.run(ANA, host)
    assert (opened.timer, stage.emoji) == (0, False)
    assert "Come on, Ana!" in [message["text"] for message in (await program.send(wait=1))["messages"]]


async def test_a_call_gives_its_channel_stage_and_options(program):
    await program.say(TEACHER, "/recess settings style=text timer=45")
    stage = await program.run(ANA, Call.stage)
    assert stage == Stage((), "text")
    assert "Pick a game" in text_of(play.games_menu(stage=stage, games=[GAMES["baron"]]))
    assert (await program.run(ANA, Call.channel)).timer == await program.run(ANA, opening.timer_for) == 45
    options, bank = await program.run(ANA, lambda call: opening.prepare(call, GAMES["baron"], {"vips": "2"}))
    assert (options.vips, bank) == (2, "")


async def test_a_class_is_opened_and_seated_by_the_old_calls(program):
    async def open_class(call):
        fields = await grouping.group_fields(call, Lesson, GAMES["baron"], {})
        await groups.open_group(call.draft, Lesson(**fields))

    async def join(call):
        lesson = await grouping.with_caller(call, await grouping.meant_group(call, Lesson))
        groups.keep(call.draft, lesson)
        return await call.leads(lesson)

    async def seat(call):
        lesson = await grouping.owned_group(call, Lesson)
        players = [Player(person=member) for member in lesson.members]
        seated = await groups.seat_table(call.draft, lesson, 1, players, timer=15)
        return await lessons.live_tables(call.draft, groups.keep(call.draft, lesson.but(tables=(seated.id,))))

    await program.run(TEACHER, open_class)
    assert [await program.run(user, join) for user in (ANA, TEACHER)] == [False, True]
    with pytest.raises(IllegalMove, match="Only a teacher"):
        await program.run(ANA, seat)
    (seated,) = await program.run(TEACHER, seat)
    assert (seated.status, seated.timer, seated.wants_thread) == ("playing", 15, True)
    assert tables.group_type(seated) is Lesson


async def test_a_scope_is_typed_described_and_pressed(program):
    await program.say(TEACHER, "/class open duel")
    await program.say(ANA, "/class join")
    typed = await program.run(TEACHER, scope.meant_scope, of="class", since="2026-01-02")
    assert str(typed) == "the class that played Quiz duel, from 2026-01-02"
    _, *target = typed.control("grades report").split(":")
    assert len(target) == scope.PARTS
    assert await program.run(TEACHER, scope.meant_scope, *target) == typed
    _, names = await program.run(TEACHER, lambda call: scope.marks_in(call, typed))
    assert list(names.values()) == ["Ana"]
    others = await program.run(TEACHER, lambda call: scope.other_scopes(call, scope.Scope(), "grades report"))
    assert [(button.label, button.id) for button in others] == [
        ("Latest class only", scope.Scope(typed.group).control("grades report"))
    ]


async def test_only_a_teacher_can_name_somebody_else(program):
    ana = await program.run(ANA, Call.enrol)
    stored = await program.desk.transact(HERE.space, lambda draft: draft.get(Person, ana))
    assert await program.run(TEACHER, privacy.self_or_pupil, pupil="Ana") == stored
    with pytest.raises(IllegalMove, match="Only a teacher"):
        await program.run(BEN, privacy.self_or_pupil, pupil="Ana")


def test_the_probe_runs_by_its_old_name():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        environment = {**os.environ, "RECESS_PORT": str(server.getsockname()[1])}
        with subprocess.Popen([sys.executable, "-m", "bot.probe"], env=environment) as probe:
            connection, _ = server.accept()
            with connection:
                assert connection.recv(4096).startswith(b"GET /health ")
                connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")
    assert probe.returncode == 0
