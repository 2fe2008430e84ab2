"""The driver that the scenarios use on Slack."""

import pytest

from adapters.chat import File, Place, Reply
from engine.screen import Button, Field, Form, Menu, MenuOption, say
from tests.adapters.slack.scripted import ScriptedBot
from tests.fakes.slack_class import SlackClass

CONTROLS = (Button("ask", "Answer", opens_form=True), Menu("pick", "Pick", (MenuOption("a", "A"),)))


def script(request):
    if request.upload:
        return Reply(say(f"Read {request.upload.name}"), files=(File("report.txt", b"fine"),))
    if request.text == "/questions import":
        return Reply(say(""), form=Form("import", "Import", (Field("file", "File", "file"),)))
    if request.press == "ask":
        return Reply(say(""), form=Form("told", "Answer", (Field("text", "Answer"),)))
    if request.press:
        return Reply(say(f"{request.user.name}: {dict(request.values)}", *CONTROLS), "pressed")
    return Reply(say(f"{request.text} in {request.place.space}, {request.user.admin}", *CONTROLS), "channel")


@pytest.mark.virtual_time
async def test_a_lesson_with_a_restart():
    chats = []

    async def make_bot(chat):
        chats.append(chat)
        bot = ScriptedBot()
        bot.reply = script
        return bot

    async with SlackClass() as room:
        await room.start(make_bot)
        board = await room.type("ana", "/roll")
        assert (board.text, board.to, room.messages()) == ("/roll in slack:T1, False", None, [board])
        assert (
            await room.type("outsider", "/rol", channel="elsewhere")
        ).text == "/recess rol in slack:T2, True"

        await room.stop()
        await room.start(make_bot)
        ask, pick = board.controls
        assert (await room.press("ben", board, pick, "a")).text == "ben: {'value': 'a'}"
        assert (await room.press("ben", board, ask, "six")).text == "ben: {'text': 'six'}"
        report = await room.type("teacher", "/questions import", file=("sums.csv", b"1+1,2"))
        assert (report.to, report.files) == ("teacher", {"report.txt": b"fine"})

        place = Place("slack:T1", room.slack.channel().id)
        await chats[-1].post(place, say("Your turn"), ping=[room.slack.person("ana").id])
        assert (room.messages()[-1].pings, room.calls()[-1]) == (("ana",), "chat.postMessage")
