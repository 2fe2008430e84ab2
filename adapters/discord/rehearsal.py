"""Discord's side of `recess doctor --live`: a lesson's calls, made in one channel through the web API alone."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import discord

from adapters.chat import ChannelGone, ChatError, File, NotAllowed, Place
from adapters.discord.buckets import switch_off_library_buckets
from adapters.discord.calls import NoAccess, calling
from adapters.discord.channels import Channels
from adapters.discord.permissions import NEEDED
from adapters.discord.requests import space_of
from adapters.discord.setup import logged_in
from engine.messages import Language, join, msg, sentences, translate
from engine.screen import Screen, say
from engine.translation import translate_screen

HOW_TO_NAME = msg("Right-click a text channel in Discord, choose Copy Link, and give that link.")
# discord.py retries a server error for 25 seconds, which would leave no time to say what is left.
REMOVAL_SECONDS = 6
_CHANNEL = re.compile(r"(?:https://[\w.]+/channels/\d+/|<#)?(?P<id>\d{15,20})(?:>|/\d*)?")


@asynccontextmanager
async def rehearsal_in(
    channel: str, token: str, language: Language | None = None
) -> AsyncIterator["DiscordRehearsal"]:
    """Log in to the web API and find a channel, by its link or its id."""
    named = _CHANNEL.fullmatch(channel.strip())
    if named is None:
        raise ChatError(sentences(msg("That is not a Discord channel's link or id."), HOW_TO_NAME))
    async with logged_in(token) as client:
        switch_off_library_buckets(client.http)
        try:
            with _needing("view_channel"):
                async with calling(retry=False):
                    found = await client.fetch_channel(int(named["id"]))
        except ChannelGone:
            raise ChatError(sentences(msg("Discord has no such channel."), HOW_TO_NAME)) from None
        if not isinstance(found, discord.TextChannel):
            raise ChatError(sentences(msg("A class needs a text channel, and that is not one."), HOW_TO_NAME))
        yield DiscordRehearsal(client, Place(space_of(found.guild.id), str(found.id)), language)


class DiscordRehearsal:
    """The `Rehearsal` of `adapters.rehearsal`."""

    def __init__(self, client: discord.Client, place: Place, language: Language | None = None) -> None:
        self._client = client
        self._language = language
        self._channels = Channels(client, language=language)
        self._place = place
        self._messages: list[tuple[Place, str]] = []
        self._threads: list[str] = []

    async def post(self, screen: Screen, thread: str | None = None) -> str:
        place = Place(self._place.space, self._place.channel, thread)
        with _needing("send_messages_in_threads" if thread else "send_messages"):
            message = await self._channels.post(place, translate_screen(screen, self._language))
        self._messages.append((place, message))
        return message

    async def edit(self, message: str, screen: Screen) -> None:
        async def draw() -> Screen:
            return translate_screen(screen, self._language)

        with _needing("view_channel"):
            await self._channels.edit(self._place, message, draw)

    async def open_thread(self, title: str) -> str:
        with _needing("create_public_threads"):
            thread = await self._channels.open_thread(self._place, translate(title, self._language))
        self._threads.append(thread)
        return thread

    async def send_file(self, file: File) -> None:
        screen = translate_screen(say(msg("This file is a rehearsal.")), self._language)
        with _needing("send_messages", "attach_files"):
            message = await self._channels.post_file(self._place, screen, file)
        self._messages.append((self._place, message))

    async def clean_up(self) -> None:
        left = []
        for place, message in self._messages:
            problem = await _problem_with(self._channels.retire(place, message))
            if problem:
                left += [msg("Delete the message {id} by hand.", id=message), problem]
        for thread in self._threads:
            problem = await _problem_with(self._remove_thread(thread))
            if problem:
                left += [msg("Delete the thread {id} by hand.", id=thread), problem]
        if left:
            raise ChatError(sentences(*left))

    async def _remove_thread(self, thread: str) -> None:
        """Delete a thread. That takes Manage Threads, which Recess does not ask for, so failing that close it."""
        with suppress(ChannelGone):
            try:
                async with calling():
                    await self._client.http.delete_channel(thread)
            except NoAccess:
                async with calling():
                    await self._client.http.edit_channel(thread, archived=True)
        # The line that announced the thread in the channel has the same id.
        await self._channels.retire(self._place, thread)


async def _problem_with(removal: Awaitable[None]) -> str | None:
    try:
        async with asyncio.timeout(REMOVAL_SECONDS):
            await removal
    except ChatError as error:
        return str(error)
    except TimeoutError:
        return msg("Discord did not remove it in time.")
    return None


@contextmanager
def _needing(*flags: str) -> Iterator[None]:
    """Name what a step needs. Without the gateway, the client cannot work out what it lacks."""
    try:
        yield
    except NoAccess:
        permissions = join(", ", (NEEDED[flag] for flag in flags))
        raise NotAllowed(
            msg(
                "The bot needs permission in this channel: {permissions}. Check that it has been "
                "invited to the server, then give its role the permission in Edit Channel > "
                "Permissions.",
                permissions=permissions,
            )
        ) from None
