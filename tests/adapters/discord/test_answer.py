"""Slow replies, repeats and failures, through discord.py's own HTTP client and gateway."""

import asyncio
import logging

import pytest

from adapters.chat import MAX_UPLOAD_BYTES, ChatError, File, MessageGone, Reply
from engine.screen import Field, Form, say
from tests.adapters.discord.scripted import BOARD, HAND, place_of

pytestmark = pytest.mark.virtual_time


@pytest.fixture
async def slowly(connect, discord, bot, ana):
    """Give a function that types or presses, lets Discord be asked to wait, and only then has the bot reply."""
    chat = await connect(defer_after=0)
    await chat.post(place_of(discord.general), BOARD)

    async def act(how, reply, *, expire=False):
        (board,) = discord.general.public
        bot.ready.clear()
        bot.reply = reply
        typed = how == "typed"
        interaction = await (
            discord.type(ana, "/roll") if typed else discord.press(ana, board, board.controls[0])
        )
        await interaction.acknowledged.wait()
        interaction.expired = expire
        bot.ready.set()
        return interaction, await bot.outcomes.get()

    return act


def seen(discord):
    return [(message.text, message.to and message.to.name) for message in discord.general.messages.values()]


@pytest.mark.parametrize("how", ["typed", "pressed"])
async def test_a_slow_private_reply_stays_private(slowly, discord, how):
    interaction, outcome = await slowly(how, Reply(HAND, files=(File("hand.txt", b"ace"),)))
    assert seen(discord) == [("Pig\nAna to roll", None), ("Your secret hand", "ana")]
    assert (outcome, interaction.shown[0].files) == (None, {"hand.txt": b"ace"})


@pytest.mark.parametrize("how", ["typed", "pressed"])
async def test_a_slow_public_reply_is_public_and_leaves_nothing_thinking(slowly, discord, how):
    _, outcome = await slowly(how, Reply(say("Ana rolled"), "channel"))
    await discord.until(lambda: seen(discord) == [("Pig\nAna to roll", None), ("Ana rolled", None)])
    assert outcome == str(discord.general.public[1].id)


@pytest.mark.parametrize("expire", [False, True])
async def test_a_slow_redraw_reaches_the_board_even_if_the_token_has_expired(slowly, discord, expire):
    _, outcome = await slowly("pressed", Reply(say("Ana rolled"), "pressed"), expire=expire)
    assert (outcome, seen(discord)) == (None, [("Ana rolled", None)])


@pytest.mark.parametrize("how", ["typed", "pressed"])
async def test_a_private_reply_never_falls_back_to_the_channel(slowly, discord, how):
    _, outcome = await slowly(how, Reply(HAND), expire=True)
    assert isinstance(outcome, ChatError)
    assert "secret" not in str(seen(discord))


async def test_a_form_that_is_too_late_to_open_gives_way_to_the_screen(slowly, discord):
    interaction, _ = await slowly(
        "pressed", Reply(say("Use /answer"), form=Form("f", "Answer", (Field("a", "A"),)))
    )
    assert (interaction.modal, seen(discord)[-1]) == (None, ("Use /answer", "ana"))


async def test_a_missing_permission_is_named_privately(slowly, discord):
    discord.general.hidden = True
    await slowly("typed", Reply(say("Ana rolled"), "channel"))
    text, to = seen(discord)[-1]
    assert ("View Channel" in text, to) == (True, "ana")


@pytest.mark.parametrize("code", [10062, 40060])
async def test_a_lost_interaction_is_not_retried_but_the_move_is_shown(chat, discord, bot, ana, code):
    board = await (await discord.type(ana, "/roll")).reply()
    await bot.outcomes.get()
    discord.calls.clear()
    discord.fail("POST /interactions/*", code=code)
    bot.reply = Reply(say("Ana rolled"), "pressed")
    await discord.press(ana, board, board.controls[0])
    assert (await bot.outcomes.get(), board.text) == (None, "Ana rolled")
    assert [call.split("/")[:2] for call in discord.calls] == [
        ["POST ", "interactions"],
        ["PATCH ", "channels"],
    ]


async def test_a_lost_press_on_a_private_message_shows_nothing_in_public(chat, discord, bot, ana):
    bot.reply = Reply(HAND, "pressed")
    hand = await (await discord.type(ana, "/roll")).reply()
    await bot.outcomes.get()
    discord.fail("POST /interactions/*", code=10062)
    await discord.press(ana, hand, hand.controls[0])
    assert isinstance(await bot.outcomes.get(), ChatError)
    assert not any("/channels" in call for call in discord.calls)


async def test_a_press_on_a_deleted_board_says_so(chat, discord, bot, ana):
    board = await (await discord.type(ana, "/roll")).reply()
    await bot.outcomes.get()
    board.delete()
    bot.reply = Reply(BOARD, "pressed")
    await discord.press(ana, board, board.controls[0])
    assert isinstance(await bot.outcomes.get(), MessageGone)


async def test_twenty_presses_at_once_cost_a_call_each_and_are_timed(chat, discord, bot):
    await chat.post(place_of(discord.general), BOARD)
    (board,) = discord.general.public
    discord.calls.clear()
    discord.latency = 0.1
    bot.reply = Reply(BOARD, "pressed")
    presses = [
        await discord.press(discord.person(str(number)), board, board.controls[0]) for number in range(20)
    ]
    assert [await bot.outcomes.get() for _ in presses] == [None] * 20
    assert len(discord.calls) == len({request.delivery for request in bot.requests}) == 20
    assert [(platform, what, seconds > 0) for platform, what, seconds in bot.counts] == [
        ("discord", "acknowledged", True)
    ] * 20


async def test_a_repeated_delivery_is_answered_once(chat, discord, bot, ana):
    bot.ready.clear()
    typed = await discord.type(ana, "/roll")
    await discord.deliver(typed)
    await (await discord.type(ana, "/move", completing="choice")).reply()  # so both deliveries have arrived
    bot.ready.set()
    first = await bot.outcomes.get()
    await (await discord.type(ana, "/move", completing="choice")).reply()
    await discord.deliver(typed)
    assert (first, await bot.outcomes.get()) == (str(typed.shown[0].id), "repeated")
    assert sum(typed.token in call for call in discord.calls) == 1


async def test_a_direct_message_gets_a_kind_refusal(chat, discord, bot, ana):
    typed = await discord.type(ana, "/move", completing="choice")
    await typed.reply()
    typed.type, typed.response = 2, None
    direct = {
        key: value for key, value in typed.json().items() if key not in ("guild_id", "member", "channel")
    }
    direct |= {"user": ana.json(), "channel": {"id": "7", "type": 1, "recipients": [ana.json()]}}
    await discord.gateway.emit(discord.guild, "INTERACTION_CREATE", direct)
    (refusal,) = await discord.until(lambda: typed.shown)
    assert "a channel of your server" in refusal.text
    assert bot.requests == []


async def test_a_file_that_cannot_be_fetched_gives_advice(chat, discord, bot, ana):
    await (await discord.type(ana, "/class import", file=("big.csv", bytes(MAX_UPLOAD_BYTES + 1)))).reply()
    await (await discord.type(ana, "/class import", file=("small.csv", b"q,a"))).reply()
    big, small = (request.upload for request in bot.requests)
    with pytest.raises(ChatError, match="over 10 MB"):
        await big.read()
    assert not any("attachments" in call for call in discord.calls)
    discord.fail("GET /attachments/*", status=404)
    with pytest.raises(ChatError, match="send it again"):
        await small.read()
    assert await small.read() == b"q,a"


async def test_no_token_or_hand_reaches_a_log(connect, discord, bot, ana, caplog):
    caplog.set_level(logging.DEBUG)
    await connect()
    bot.reply = Reply(HAND)
    for how in ({"status": 429}, {"drop": True, "times": 2}, {"code": 50035}):
        discord.fail("POST /interactions/*", **how)
        await discord.type(ana, "/roll")
        if error := await bot.outcomes.get():
            logging.getLogger("bot").error("Could not reply", exc_info=error)
    assert caplog.text.count("Could not reply") == 2
    assert "secret" not in caplog.text  # both kinds of token, and the hand, hold the word


async def test_stopping_lets_a_reply_under_way_finish(new_chat, discord, bot, ana):
    running = asyncio.create_task(new_chat().run(bot))
    await discord.connected()
    bot.ready.clear()
    typed = await discord.type(ana, "/roll")
    await (await discord.type(ana, "/move", completing="choice")).reply()
    running.cancel()
    await asyncio.sleep(0)
    bot.ready.set()
    with pytest.raises(asyncio.CancelledError):
        await running
    assert typed.shown == discord.general.public != []
