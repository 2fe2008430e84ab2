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
from adapters.discord.requests import space_of
from adapters.discord.setup import logged_in
from engine.screen import Screen, say

HOW_TO_NAME = "Right-click a text channel in Discord, choose Copy Link, and give that link."
# discord.py retries a server error for 25 seconds, which would leave no time to say what is left.
REMOVAL_SECONDS = 6
_CHANNEL = re.compile(r"(?:https://[\w.]+/channels/\d+/|<#)?(?P<id>\d{15,20})(?:>|/\d*)?")


@asynccontextmanager
async def rehearsal_in(channel: str, token: str) -> AsyncIterator["DiscordRehearsal"]:
    """Log in to the web API and find a channel, by its link or its id."""
    named = _CHANNEL.fullmatch(channel.strip())
    if named is None:
        raise ChatError(f"That is not a Discord channel's link or id. {HOW_TO_NAME}")
    async with logged_in(token) as client:
        switch_off_library_buckets(client.http)
        try:
            with _needing("View Channel"):
                async with calling(retry=False):
                    found = await client.fetch_channel(int(named["id"]))
        except ChannelGone:
            raise ChatError(f"Discord has no such channel. {HOW_TO_NAME}") from None
        if not isinstance(found, discord.TextChannel):
            raise ChatError(f"A class needs a text channel, and that is not one. {HOW_TO_NAME}")
        yield DiscordRehearsal(client, Place(space_of(found.guild.id), str(found.id)))


class DiscordRehearsal:
    """The `Rehearsal` of `adapters.rehearsal`."""

    def __init__(self, client: discord.Client, place: Place) -> None:
        self._client = client
        self._channels = Channels(client)
        self._place = place
        self._messages: list[tuple[Place, str]] = []
        self._threads: list[str] = []

    async def post(self, screen: Screen, thread: str | None = None) -> str:
        place = Place(self._place.space, self._place.channel, thread)
        with _needing("Send Messages in Threads" if thread else "Send Messages"):
            message = await self._channels.post(place, screen)
        self._messages.append((place, message))
        return message

    async def edit(self, message: str, screen: Screen) -> None:
        async def draw() -> Screen:
            return screen

        with _needing("View Channel"):
            await self._channels.edit(self._place, message, draw)

    async def open_thread(self, title: str) -> str:
        with _needing("Create Public Threads"):
            thread = await self._channels.open_thread(self._place, title)
        self._threads.append(thread)
        return thread

    async def send_file(self, file: File) -> None:
        with _needing("Send Messages, Attach Files"):
            message = await self._channels.post_file(self._place, say("This file is a rehearsal."), file)
        self._messages.append((self._place, message))

    async def clean_up(self) -> None:
        left = [
            f"Delete the message {message} by hand. {problem}"
            for place, message in self._messages
            if (problem := await _problem_with(self._channels.retire(place, message)))
        ]
        left += [
            f"Delete the thread {thread} by hand. {problem}"
            for thread in self._threads
            if (problem := await _problem_with(self._remove_thread(thread)))
        ]
        if left:
            raise ChatError(" ".join(left))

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
        return "Discord did not remove it in time."
    return None


@contextmanager
def _needing(permissions: str) -> Iterator[None]:
    """Name what a step needs. Without the gateway, the client cannot work out what it lacks."""
    try:
        yield
    except NoAccess:
        raise NotAllowed(
            f"The bot needs permission in this channel: {permissions}. Check that it has been invited to the "
            "server, then give its role the permission in Edit Channel > Permissions."
        ) from None
