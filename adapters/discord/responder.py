"""Answering one interaction.

Discord wants a first response in three seconds, and a deferral fixes who sees what follows it. So a slow command
is always deferred privately and a slow press silently: whatever the reply turns out to be, it cannot leak.
"""

import asyncio
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BytesIO

import discord

from adapters.chat import ChatError, File, Reply, TryLater
from adapters.discord.calls import InteractionExpired, calling
from adapters.discord.channels import Channels
from adapters.discord.render import render, render_form
from adapters.discord.requests import place_of, public_message
from engine.messages import Language, msg
from engine.screen import Screen, say
from engine.translation import translate_screen


class Responder:
    """The way back to whoever made an interaction.

    Its own words are put into the reply's language, or into `language` if the reply has none.
    """

    def __init__(
        self,
        interaction: discord.Interaction,
        channels: Channels,
        acknowledged: Callable[[float], None],
        language: Language | None = None,
    ) -> None:
        self._interaction = interaction
        self._channels = channels
        self._language = language
        self._acknowledged = acknowledged
        self._arrived = time.monotonic()
        self._lock = asyncio.Lock()  # a deferral and the reply must not both be the first response
        self._replied = False
        self._thinking = False  # a private "thinking..." message is waiting to be replaced

    async def defer(self) -> None:
        """Ask Discord for more time, unless the reply has begun."""
        async with self._lock:
            if self._replied:
                return
            typed = self._interaction.message is None
            with suppress(ChatError):
                async with calling():
                    await self._interaction.response.defer(ephemeral=typed, thinking=typed)
                self._thinking = typed
                self._first_response_made()

    async def respond(self, reply: Reply) -> str | None:
        """Show the reply, and give the id of the message if it is a new public one."""
        async with self._lock:
            self._replied = True
            try:
                return await self._show(reply)
            except (InteractionExpired, TryLater):
                raise
            except ChatError as error:
                with suppress(ChatError):
                    await self._send_privately(self._own_words(str(error), reply))
                raise

    async def finish(self) -> None:
        """Take away a "thinking..." message that nothing replaced."""
        async with self._lock:
            if self._thinking:
                with suppress(ChatError):
                    async with calling():
                        await self._interaction.delete_original_response()

    async def _show(self, reply: Reply) -> str | None:
        interaction = self._interaction
        if reply.form and self._unanswered and interaction.type is not discord.InteractionType.modal_submit:
            async with calling():
                await interaction.response.send_modal(render_form(reply.form))
            self._first_response_made()
            return None
        posted = None
        if reply.to == "channel":
            posted = await self._send_publicly(reply.screen)
        elif reply.to == "pressed" and interaction.message:
            await self._redraw(reply.screen)
        else:
            await self._send_privately(reply.screen, *reply.files)
            return None
        if reply.files:
            with suppress(InteractionExpired):  # the public part was shown, and the bot must learn its id
                await self._send_privately(self._own_words(msg("This is for you."), reply), *reply.files)
        return posted

    def _own_words(self, text: str, reply: Reply) -> Screen:
        return translate_screen(say(text), reply.screen.language or self._language)

    async def _send_privately(self, screen: Screen, *files: File) -> None:
        """Send a private message. Nothing else would make up for losing one, so it gets a second try."""
        try:
            await self._send_privately_once(screen, files)
        except TryLater:
            await self._send_privately_once(screen, files)

    async def _send_privately_once(self, screen: Screen, files: Sequence[File]) -> None:
        uploads = [discord.File(BytesIO(file.content), _file_name(file)) for file in files]
        view = render(screen, files=[upload.filename for upload in uploads])
        async with calling():
            if self._unanswered:
                await self._interaction.response.send_message(view=view, files=uploads, ephemeral=True)
                self._first_response_made()
            elif self._thinking:
                await self._interaction.edit_original_response(view=view, attachments=uploads)
                self._thinking = False
            else:
                await self._interaction.followup.send(view=view, files=uploads, ephemeral=True)

    async def _send_publicly(self, screen: Screen) -> str:
        interaction = self._interaction
        if self._unanswered:
            with suppress(InteractionExpired):
                async with calling():
                    response = await interaction.response.send_message(view=render(screen))
                self._first_response_made()
                return str(response.message_id)
        # Not urgent, or one pupil's commands could keep a class's boards waiting.
        return await self._channels.post(
            place_of(interaction), screen, nonce=str(interaction.id), urgent=False
        )

    async def _redraw(self, screen: Screen) -> None:
        interaction = self._interaction
        try:
            async with calling():
                if self._unanswered:
                    await interaction.response.edit_message(view=render(screen))
                    self._first_response_made()
                else:
                    await interaction.edit_original_response(view=render(screen))
        except InteractionExpired:
            message = public_message(interaction)
            if not message:
                raise
            await self._channels.replace(place_of(interaction), message, screen)

    @property
    def _unanswered(self) -> bool:
        return not self._interaction.response.is_done()

    def _first_response_made(self) -> None:
        self._acknowledged(time.monotonic() - self._arrived)


def _file_name(file: File) -> str:
    """Give a name that Discord will not change, since the message refers to the file by it."""
    return re.sub(r"[^A-Za-z0-9._-]+", "_", file.name)
