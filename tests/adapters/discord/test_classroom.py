"""What people do, through discord.py under simcord."""

import pytest

from adapters.chat import File, NotAllowed, Place, Reply, Suggestion
from engine.screen import Field, Form, Jump, Screen, Text, say
from tests.adapters.discord.scripted import BOARD, HAND
from tests.fakes.discord_class import DiscordClass

FORM = Form(
    "answer",
    "Answer",
    (Field("text", "Your answer"), Field("file", "A file", "file", required=False)),
    "Why?",
)


@pytest.fixture
async def room(bot):
    async def make_bot(chat):
        return bot

    async with DiscordClass() as room:
        room.make_bot = make_bot
        await room.start(make_bot)
        yield room


@pytest.fixture
def general(room):
    channel = room.channels["general"]
    return Place(f"discord:{channel.guild.id}", str(channel.id))


async def test_every_server_is_noted_once_at_the_start_without_a_welcome(room, bot):
    noted = [bot.spaces.get_nowait() for _ in range(bot.spaces.qsize())]
    assert noted == [("added", f"discord:{channel.guild.id}", None) for channel in room.channels.values()]


async def test_a_typed_move_gives_its_message_id_for_one_call(room, bot, general):
    before = len(room.calls())
    board = await room.type("ana", "/play pig goal=20 dice=2")
    (request,) = bot.requests
    assert (request.text, request.values, request.place) == (
        "/play pig",
        {"goal": "20", "dice": "2"},
        general,
    )
    assert (request.user.name, request.user.admin) == ("ana", False)
    assert (board.text, board.to) == ("Pig\nAna to roll", None)
    assert await bot.outcomes.get() == board.id
    assert len(room.calls()) == before + 1


async def test_a_press_redraws_the_board_for_one_call_even_after_a_restart(room, bot):
    board = await room.type("ana", "/roll")
    assert room.chat.connected
    await room.stop()
    assert not room.chat.connected
    await room.start(room.make_bot)
    bot.reply = Reply(say("Ana rolled 4"), "pressed")
    before = len(room.calls())
    await room.press("ben", board, board.controls[0])
    assert (bot.requests[-1].press, bot.requests[-1].message) == ("roll", board.id)
    assert [(message.id, message.text) for message in room.messages()] == [(board.id, "Ana rolled 4")]
    assert len(room.calls()) == before + 1
    assert sum(call.startswith("PUT") for call in room.calls()) == 1


async def test_a_menu_gives_its_choice_and_a_private_reply_leaves_the_board_alone(room, bot):
    board = await room.type("ana", "/roll")
    bot.reply = Reply(HAND)
    hand = await room.press("ben", board, board.controls[1], "b")
    assert bot.requests[-1].values == {"value": "b"}
    assert (room.messages(), room.messages("ben"), room.messages("ana")) == ([board], [hand], [])


async def test_a_pressed_private_message_is_updated_and_stays_private(room, bot):
    bot.reply = Reply(HAND)
    hand = await room.type("ana", "/roll")
    bot.reply = Reply(say("Discarded"), "pressed")
    await room.press("ana", hand, hand.controls[0])
    assert bot.requests[-1].message is None
    assert [(message.id, message.text) for message in room.messages("ana")] == [(hand.id, "Discarded")]
    assert room.messages() == []


async def test_a_redraw_with_nothing_pressed_is_private(room, bot):
    bot.reply = Reply(HAND, "pressed")
    assert (await room.type("ana", "/roll")).to == "ana"


async def test_a_form_carries_text_a_file_and_the_board_that_opened_it(room, bot):
    board = await room.type("ana", "/roll")
    bot.reply = Reply(say("Thank you"), form=FORM)
    reply = await room.press("ana", board, board.controls[0], {"text": "42", "file": ("a.csv", b"1,2")})
    sent = bot.requests[-1]
    assert (sent.press, sent.values, sent.message) == ("answer", {"text": "42"}, board.id)
    assert (sent.upload.name, sent.upload.size, await sent.upload.read()) == ("a.csv", 3, b"1,2")
    assert (reply.text, reply.to) == ("Thank you", "ana")  # one form cannot open another


async def test_a_command_carries_a_file(room, bot):
    await room.type("teacher", "/class import", file=("bank.csv", b"q,a"))
    (request,) = bot.requests
    assert (request.values, await request.upload.read()) == ({}, b"q,a")


@pytest.mark.parametrize("to", ["caller", "channel", "pressed"])
async def test_files_go_to_the_caller_alone(room, bot, to):
    board = await room.type("teacher", "/roll")
    bot.reply = Reply(say("Grades"), to, files=(File("year 7 grades.csv", b"ana,9"),))
    await room.press("teacher", board, board.controls[0])
    assert [message.files for message in room.messages("teacher")] == [{"year_7_grades.csv": b"ana,9"}]
    assert not any(message.files for message in room.messages())


async def test_people_and_roles_arrive_as_mentions_with_their_names(room, bot):
    await room.type("teacher", "/class add @ana helper=@Staff")
    (request,) = bot.requests
    role = room.channels["general"].guild.roles["Staff"].id
    ana, staff = f"<@{room.people['ana'].id}>", f"<@&{role}>"
    assert (request.values, request.named) == ({"pupil": ana, "helper": staff}, {ana: "ana", staff: "Staff"})
    assert request.user.admin
    assert str(role) in request.user.roles


async def test_a_manager_of_one_server_is_nobody_in_another(room, bot, general):
    await room.type("teacher", "/roll", channel="elsewhere")
    assert not bot.requests[0].user.admin
    assert bot.requests[0].place.space != general.space


async def test_autocomplete_offers_only_what_discord_can_show(room, bot):
    unfit = [Suggestion("x" * 101, "Too long"), Suggestion("", "Empty")]
    bot.suggestions = unfit + [Suggestion(f"go-{number}", "y" * 200) for number in range(30)]
    assert await room.complete("ana", "/move g") == [f"go-{number}" for number in range(25)]
    ((request, parameter),) = bot.completions
    assert (request.text, request.values, parameter) == ("/move", {"choice": "g"}, "choice")


async def test_more_choices_than_discord_lists_are_completed_instead(room):
    assert await room.complete("ana", "/play pig colour=R-39") == ["colour-39"]


async def test_a_thread_is_a_place_within_its_channel(room, bot, general):
    thread = await room.chat.open_thread(general, "Table 1")
    place = Place(general.space, general.channel, thread)
    await room.chat.post(place, BOARD)
    await room.chat.post(general, Screen((Text("Go to ", Jump("your table", general.channel, thread)),)))
    board, link = room.messages()
    await room.press("ana", board, board.controls[0])
    await room.type("ana", "/roll", thread=thread)
    assert [request.place for request in bot.requests] == [place, place]
    assert (board.thread, link.text) == (thread, "Go to #Table 1")


async def test_a_forum_gets_a_post_and_a_voice_channel_an_explanation(room, general):
    guild = room.channels["general"].guild
    forum, voice = guild.create_forum_channel("forum"), guild.create_voice_channel("voice")
    thread = await room.chat.open_thread(Place(general.space, str(forum.id)), "x" * 200)
    assert [str(each.id) for each in forum.threads] == [thread]
    with pytest.raises(NotAllowed, match="Use a text channel"):
        await room.chat.open_thread(Place(general.space, str(voice.id)), "Table 1")


async def test_only_those_asked_for_are_pinged(room, general):
    ana, ben = room.member("ana").id, room.member("ben").id
    text = f"@everyone <@{ben}> **look**"
    await room.chat.post(general, say(text), ping=[str(ana)])
    await room.chat.post(general, say(text))
    assert [(message.text, message.pings) for message in room.messages()] == [(text, ("ana",)), (text, ())]


async def test_commands_are_not_offered_in_direct_messages(room):
    assert room.member("ana").user.available_commands() == ()
    assert "roll" in room.member("ana").available_commands(room.channels["general"])
