"""A chat platform that lives in one process and collects what is said in answer to each request."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, Protocol

from adapters.chat import Bot, ChatError, File, Place, Reply, Request, Upload
from adapters.images.attachments import AttachmentFiles, attachments_of
from adapters.images.illustrating import illustrated
from engine.messages import Language, msg
from engine.screen import Form, Screen

PLATFORM = "console"


class Harness(Protocol):
    """What the console needs of the bot beyond what any platform does."""

    @property
    def bot(self) -> Bot: ...

    @property
    def now(self) -> float: ...

    async def settle(self) -> None:
        """Wait for the boards and notices that follow from the last request."""

    async def wait(self, seconds: float, delivery: str | None = None) -> None:
        """Move the clock on, firing deadlines in order, unless this delivery has done so before."""

    def script(self, dice: Sequence[int]) -> None: ...

    async def tables(self, space: str | None = None) -> list[dict[str, Any]]:
        """Describe every table of a space, or those that were changed or shown since the last call."""


@dataclass(frozen=True, slots=True)
class ConsoleMessage:
    """Something that the bot said. An edit keeps its id and replaces itself.

    `form` is what a platform would have opened in its place. Its button sends that form.
    """

    id: str
    place: Place
    screen: Screen
    to: str | None = None
    replaces: str | None = None
    files: tuple[File, ...] = ()
    form: Form | None = None
    pings: tuple[str, ...] = ()


def place_of(space: str, channel: str) -> Place:
    parent, _, thread = channel.partition("/")
    return Place(f"{PLATFORM}:{space}", parent, thread or None)


def channel_name(channel: str, thread: str | None) -> str:
    return f"{channel}/{thread}" if thread else channel


async def files_of(message: ConsoleMessage, bot: Bot) -> list[File]:
    """Give a message's own files, and then its pictures in order. Its text keeps the map that a scene shows too."""
    attachments = attachments_of(await illustrated(message.screen))
    if not attachments:
        return list(message.files)
    found = await AttachmentFiles(bot).files_of(message.place.space, attachments)
    # One picture may be there twice, with a description for each place.
    pictures = [replace(found[each.key], alt=each.alt) for each in attachments if each.key in found]
    return [*message.files, *pictures]


def upload_of(path: Path) -> Upload:
    """Attach a file. Raises OSError or ValueError if there is none."""
    if not path.is_file():
        raise FileNotFoundError(path)

    async def read() -> bytes:
        try:
            return await asyncio.to_thread(path.read_bytes)
        except OSError as error:
            raise ChatError(
                msg("I could not read {file}: {reason}.", file=path.name, reason=error.strerror)
            ) from None

    return Upload(path.name, path.stat().st_size, read)


class ConsoleChat:
    """The console's `Chat`.

    `run_name` keeps the ids of one run apart from those of earlier ones. `language` is for the console's own words.
    """

    platform = PLATFORM
    connected = True

    def __init__(self, run_name: str, *, language: Language | None = None) -> None:
        self.language = language
        self._ids = (f"{run_name}-{number}" for number in count(1))
        self._said: list[ConsoleMessage] = []
        self._showing: dict[str, ConsoleMessage] = {}  # the messages that have controls
        self._holders: defaultdict[tuple[str, str], list[str]] = defaultdict(list)  # by space and control

    def serves(self, space: str) -> bool:
        return space.startswith(f"{PLATFORM}:")

    async def run(self, bot: Bot) -> None:
        """Do nothing: whoever reads the terminal calls `ask`."""

    async def post(self, place: Place, screen: Screen, *, ping: Sequence[str] = (), nonce: str = "") -> str:
        return self._say(ConsoleMessage(next(self._ids), place, screen, pings=tuple(ping)))

    async def send_direct(self, place: Place, user: str, screen: Screen) -> None:
        self._say(ConsoleMessage(next(self._ids), place, screen, user))

    async def edit(
        self, place: Place, message: str, draw: Callable[[], Awaitable[Screen]], urgent: bool
    ) -> None:
        self._say(ConsoleMessage(message, place, await draw(), replaces=message))

    async def retire(self, place: Place, message: str) -> None:
        # A terminal cannot take a message back, so the board that has just been posted says which it replaces.
        for index, said in reversed(list(enumerate(self._said))):
            if said.place == place and said.to is None and said.replaces is None:
                self._said[index] = replace(said, replaces=message)
                break
        self._showing.pop(message, None)

    async def open_thread(self, place: Place, title: str) -> str:
        # The id is typed and read by people, so it starts like the title: "Table 2: Pig" gives "table-2".
        words = title.partition(":")[0].lower().split()
        return "-".join([*words, next(self._ids)])

    async def ask(self, bot: Bot, request: Request) -> bool:
        """Hand a request to the bot, and say whether it was accepted."""
        user = request.user.id
        pressed = self._pressed(request)
        if pressed:
            request = replace(request, place=pressed.place, message=None if pressed.to else pressed.id)
        accepted = True

        async def respond(reply: Reply) -> str | None:
            nonlocal accepted
            accepted = reply.ok
            if reply.to == "channel":
                return await self.post(request.place, reply.screen)
            if reply.to == "pressed" and pressed:
                message = replace(pressed, screen=reply.screen, replaces=pressed.id, pings=())
            else:
                message = ConsoleMessage(next(self._ids), request.place, reply.screen, user)
            self._say(replace(message, files=reply.files, form=reply.form))
            return None

        await bot.serve(request, respond)
        return accepted

    def take(self) -> list[ConsoleMessage]:
        """Give what has been said since the last call."""
        said = self._said
        self._said = []
        return said

    def _say(self, message: ConsoleMessage) -> str:
        self._said.append(message)
        before = self._showing.pop(message.id, None)
        if message.screen.controls:
            self._showing[message.id] = message
        added = _control_ids(message)
        if before:
            added -= _control_ids(before)
        for control_id in added:
            self._holders[message.place.space, control_id].append(message.id)
        return message.id

    def _pressed(self, request: Request) -> ConsoleMessage | None:
        """Find the latest message that shows a user a control: a public one first, then one where they are."""
        ids = self._holders.get((request.place.space, request.press), [])
        holders = (self._showing[id_] for id_ in reversed(ids) if id_ in self._showing)
        visible = (message for message in holders if message.to in (None, request.user.id))
        # An edit may have taken the control away since.
        offering = (message for message in visible if request.press in _control_ids(message))
        return max(offering, key=lambda each: (each.to is None, each.place == request.place), default=None)


def _control_ids(message: ConsoleMessage) -> set[str]:
    return {control.id for control in message.screen.controls}
