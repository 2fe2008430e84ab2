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
from adapters.discord.calls import Expired, calling
from adapters.discord.channels import Channels
from adapters.discord.render import render, render_form
from adapters.discord.requests import place_of, public_message
from engine.screen import Screen, say


class Answer:
    """The way back to whoever made an interaction."""

    def __init__(
        self, interaction: discord.Interaction, channels: Channels, acknowledged: Callable[[float], None]
    ) -> None:
        self._interaction = interaction
        self._channels = channels
        self._acknowledged = acknowledged
        self._arrived = time.monotonic()
        self._turn = asyncio.Lock()
        self._replied = False
        self._thinking = False  # a private "thinking..." message is waiting to be replaced

    async def defer(self) -> None:
        """Ask Discord for more time, unless the reply has begun."""
        async with self._turn:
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
        async with self._turn:
            self._replied = True
            try:
                return await self._show(reply)
            except (Expired, TryLater):
                raise
            except ChatError as error:
                with suppress(ChatError):
                    await self._whisper(say(str(error)))
                raise

    async def finish(self) -> None:
        """Take away a "thinking..." message that nothing replaced."""
        async with self._turn:
            if self._thinking:
                with suppress(ChatError):
                    async with calling():
                        await self._interaction.delete_original_response()

    async def _show(self, reply: Reply) -> str | None:
        interaction = self._interaction
        if reply.form and self._fresh and interaction.type is not discord.InteractionType.modal_submit:
            async with calling():
                await interaction.response.send_modal(render_form(reply.form))
            self._first_response_made()
            return None
        posted = None
        if reply.to == "channel":
            posted = await self._announce(reply.screen)
        elif reply.to == "pressed" and interaction.message:
            await self._redraw(reply.screen)
        else:
            await self._whisper(reply.screen, *reply.files)
            return None
        if reply.files:
            with suppress(Expired):  # the public part was shown, and the bot must learn its id
                await self._whisper(say("This is for you."), *reply.files)
        return posted

    async def _whisper(self, screen: Screen, *files: File) -> None:
        """Send a private message. Nothing else would make up for losing one, so it gets a second try."""
        try:
            await self._whisper_once(screen, files)
        except TryLater:
            await self._whisper_once(screen, files)

    async def _whisper_once(self, screen: Screen, files: Sequence[File]) -> None:
        uploads = [discord.File(BytesIO(file.content), _file_name(file)) for file in files]
        view = render(screen, files=[upload.filename for upload in uploads])
        async with calling():
            if self._fresh:
                await self._interaction.response.send_message(view=view, files=uploads, ephemeral=True)
                self._first_response_made()
            elif self._thinking:
                await self._interaction.edit_original_response(view=view, attachments=uploads)
                self._thinking = False
            else:
                await self._interaction.followup.send(view=view, files=uploads, ephemeral=True)

    async def _announce(self, screen: Screen) -> str:
        interaction = self._interaction
        if self._fresh:
            with suppress(Expired):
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
                if self._fresh:
                    await interaction.response.edit_message(view=render(screen))
                    self._first_response_made()
                else:
                    await interaction.edit_original_response(view=render(screen))
        except Expired:
            if not (message := public_message(interaction)):
                raise
            await self._channels.replace(place_of(interaction), message, screen)

    @property
    def _fresh(self) -> bool:
        return not self._interaction.response.is_done()

    def _first_response_made(self) -> None:
        self._acknowledged(time.monotonic() - self._arrived)


def _file_name(file: File) -> str:
    """Give a name that Discord will not change, since the message refers to the file by it."""
    return re.sub(r"[^A-Za-z0-9._-]+", "_", file.name)
