"""The console's two ways of talking."""

import json
from unittest.mock import AsyncMock

import pytest

from adapters.console import json_lines
from adapters.console.people import Terminal


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"not json",
        b"[]",
        b"\xff\xfe",
        b"{}",
        b'{"text": "/roll"}',
        b'{"user": "ana"}',
        b'{"user": "ana", "text": "/roll", "wait": 1}',
        b'{"user": "ana", "text": "/roll", "teacher": "yes"}',
        b'{"user": "ana", "text": "\\ud800"}',
        b'{"user": "ana", "text": "/questions import", "file": "no/such/file"}',
        b'{"wait": -1}',
        b'{"wait": NaN}',
        b'{"dice": [0]}',
        b'{"dice": "six"}',
        b"[" * 5000,
    ],
)
async def test_a_malformed_line_is_refused_and_reading_goes_on(school, line):
    reply = json.loads(await json_lines.answer(line, school.console.chat, school.console))
    assert (reply["ok"], reply["tables"], len(reply["messages"])) == (False, [], 1)
    await school.do("ana", "/roll")


async def test_the_clock_is_kept_across_a_restart(school):
    await school.begin("evens-up", "ana", "ben", dice=(6, 1))
    await school.wait(89)
    await school.restart()
    assert (await school.wait(1)).table["waiting_on"] == ["ben"]


async def test_people_type_commands_and_press_buttons_by_number(school, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    terminal = Terminal(school.console.chat, school.console)
    assert "[1] Join" in await terminal.answer("/play evens-up")
    assert "Ben" in await terminal.answer("Ben: 1")
    assert "only for ben" in await terminal.answer("3")
    assert "no button with that number" in await terminal.answer("99")
    assert "Roll-off" in await terminal.answer("Player: 3")
    assert "ran out of time" in await terminal.answer("wait 90")
    saved = [(await terminal.answer("/questions template")).split()[-1].rstrip(".") for _ in range(2)]
    assert saved[0] != saved[1]
    assert "imported" in await terminal.answer(f"/questions import < {saved[1]}")
    assert "no file" in await terminal.answer("/questions import < missing.csv")
    assert "\x1b" not in await terminal.answer("/roll \x1b[2J")


@pytest.mark.parametrize("typed", ["@ben", "<@ben>", "pupil=@ben", "pupil:@ben"])
async def test_a_stranger_can_be_mentioned_in_any_way(school, typed):
    assert "ben has 50%" in (await school.do("teacher", f"/class extra {typed}")).private


async def test_a_terminal_takes_colons_and_signs_in_an_answer_as_they_are(school):
    terminal = Terminal(school.console.chat, school.console)
    assert "no file" not in await terminal.answer("/answer 3 < 4.5")
    await terminal.answer("1 12:30")
    assert terminal.speaker == "Player"


async def test_deadlines_that_a_crash_left_due_are_fired_on_starting(school, monkeypatch):
    await school.begin("evens-up", "ana", "ben", dice=(6, 1))
    monkeypatch.setattr(school.bot.scheduler, "catch_up", AsyncMock())
    await school.wait(90)
    await school.restart()
    assert (await school.tables())[0]["waiting_on"] == ["ben"]


async def test_a_repeated_wait_moves_the_clock_once(school):
    began = school.console.now
    for _ in range(2):
        assert (await school.send(wait=60, id="minute")).ok
    assert school.console.now == began + 60


async def test_a_control_that_shows_in_two_channels_is_pressed_where_the_user_is(school):
    for channel in ("maths", "history"):
        menu = await school.do("ana", "/play", channel=channel)
    assert (await school.press("ana", menu.control("Quiz"), channel="maths")).table["channel"] == "maths"
