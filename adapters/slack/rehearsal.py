"""Slack's part in `recess doctor --live`."""

import re
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager, contextmanager

from adapters.chat import CannotStart, ChannelGone, ChatError, File, NotAllowed, Place
from adapters.slack import errors
from adapters.slack.api import Api, open_api
from adapters.slack.blocks import BlockKit
from adapters.slack.files import share
from adapters.slack.messages import Messages
from adapters.slack.timing import Timing
from adapters.slack.tokens import identify, mistakes
from engine.messages import Language, msg, plural, sentences
from engine.screen import Screen, say
from engine.translation import translate_screen

_CHANNEL = re.compile(r"(?:^|/)([CG][A-Z0-9]{6,})(?:$|[/?])")
_HOW_TO_NAME = msg(
    "In Slack, right-click the channel, choose Copy and then Copy link, and give me that link."
)
_NO_ANSWER = msg(
    "Slack did not answer. Check the network, HTTPS_PROXY if you need one, and slack-status.com."
)


class SlackRehearsal:
    """A `Rehearsal`, made of the calls that a lesson makes."""

    def __init__(self, api: Api, messages: Messages, place: Place, language: Language | None = None) -> None:
        self._language = language
        self._api = api
        self._messages = messages
        self._place = place
        self._posted: list[str] = []
        self._files: list[str] = []

    async def post(self, screen: Screen, thread: str | None = None) -> str:
        place = Place(self._place.space, self._place.channel, thread)
        with _advising():
            message = await self._messages.post(place, translate_screen(screen, self._language))
        self._posted.append(message)
        return message

    async def edit(self, message: str, screen: Screen) -> None:
        async def draw() -> Screen:
            return translate_screen(screen, self._language)

        with _advising():
            await self._messages.edit(self._place, message, draw, urgent=True)

    async def open_thread(self, title: str) -> str:
        return await self.post(say(title))

    async def send_file(self, file: File) -> None:
        with _advising():
            self._files += await share(self._api, self._place.channel, [file])

    async def clean_up(self) -> None:
        removals: list[Awaitable[object]] = [self._delete_file(file) for file in self._files]
        # Newest first, since a thread's first message leaves a stub if it goes before its replies.
        removals += [self._delete_message(message) for message in reversed(self._posted)]
        failures: list[ChatError] = []
        for removal in removals:
            try:
                with _advising():
                    await removal
            except ChatError as error:
                failures.append(error)
        if failures:
            left = plural(
                "I could not remove {count} of the {total} things that I put in the channel, "
                "so delete them by hand.",
                "I could not remove {count} of the {total} things that I put in the channel, "
                "so delete them by hand.",
                len(failures),
                total=len(removals),
            )
            raise ChatError(sentences(left, str(failures[0])))

    async def _delete_message(self, message: str) -> None:
        # A lesson ignores a message that may not be deleted, but the operator should hear of it.
        await self._api.call(self._api.web.chat_delete(channel=self._place.channel, ts=message))

    async def _delete_file(self, file: str) -> None:
        await self._api.call(self._api.web.files_delete(file=file))


@asynccontextmanager
async def open_rehearsal(
    bot_token: str,
    app_token: str,
    api_url: str | None,
    timing: Timing,
    named: str,
    language: Language | None = None,
) -> AsyncIterator[SlackRehearsal]:
    if wrong := mistakes(bot_token, app_token):
        raise CannotStart(sentences(*wrong))
    found = _CHANNEL.search(named.strip())
    if found is None:
        raise ChatError(sentences(msg("That is not the id or the link of a Slack channel."), _HOW_TO_NAME))
    async with open_api(bot_token, api_url, timing.timeout) as api:
        with _advising():
            installation = await identify(api)
            await _check_channel(api, found[1], installation.name)
        messages = Messages(api, BlockKit(installation.url, str), timing)
        yield SlackRehearsal(api, messages, Place(installation.space, found[1]), language)


async def _check_channel(api: Api, channel: str, workspace: str) -> None:
    try:
        about = (await api.call(api.web.conversations_info(channel=channel)))["channel"]
    except ChannelGone:
        raise ChatError(
            sentences(
                msg(
                    "I cannot see that channel in the workspace {workspace}. If it is private, type "
                    "/invite @Recess in it. Otherwise check the link.",
                    workspace=workspace,
                ),
                _HOW_TO_NAME,
            )
        ) from None
    if about.get("is_archived"):
        raise ChatError(msg("That channel has been archived. Choose another."))
    if not about.get("is_member"):  # Slack takes files only from a member
        raise NotAllowed(sentences(msg("I am not in that channel yet."), errors.HOW_TO_INVITE))


@contextmanager
def _advising() -> Iterator[None]:
    """Reword for an operator the errors that are written for a pupil."""
    try:
        yield
    except errors.Unreachable:
        raise ChatError(_NO_ANSWER) from None
    except errors.RateLimited as error:
        raise ChatError(
            msg(
                "Slack is limiting this app, as it may during a busy lesson. Try again in {seconds:.0f} s.",
                seconds=error.seconds,
            )
        ) from None
