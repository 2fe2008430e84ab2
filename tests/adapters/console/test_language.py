"""The console's own words, in another language."""

from unittest.mock import AsyncMock

import pytest

from adapters.chat import File, Reply
from adapters.console.chat import ConsoleChat
from adapters.console.people import Terminal
from engine.screen import Button, Moment, Screen, Text
from tests.pseudo import PSEUDO, words_in


def terminal(chat_language, screen_language):
    blocks = (Text(Moment(130)), Text(Moment(40)))
    screen = Screen(blocks, (Button("x", "?", opens_form=True),), language=screen_language)

    async def serve(request, respond):
        await respond(Reply(screen, files=(File("1.2", b""),)))

    harness = AsyncMock(now=100)
    harness.bot.serve = serve
    return Terminal(ConsoleChat("1", language=chat_language), harness)


@pytest.mark.parametrize(("chat_language", "screen_language"), [(PSEUDO, None), (None, PSEUDO)])
async def test_its_words_are_in_the_screens_language_or_else_its_own(
    chat_language, screen_language, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    printed = await terminal(chat_language, screen_language).answer("ana: /hand")
    assert PSEUDO.gettext("in 30 seconds\n60 seconds ago") in printed
    assert words_in(printed) == {"ana"}


async def test_its_refusals_are_in_its_own_language():
    assert await terminal(PSEUDO, None).answer("7") == PSEUDO.gettext(
        "There is no button with that number. Type /board to see the game again."
    )
