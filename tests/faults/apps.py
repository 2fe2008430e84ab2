"""What a person can do in Discord's or Slack's app, and see there. Nothing here looks inside the bot."""

import asyncio
import math
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from tests.fakes.slack_workspace import Message, label_of

REFRESH_SECONDS = 0.1
PATIENCE = 5  # seconds, after which a person takes it that nothing will come


@dataclass(frozen=True, eq=False)
class View:
    """A message as it looked at one moment. `buttons` maps labels to what a press needs."""

    message: object
    text: str
    buttons: dict

    def button(self, pattern):
        return next(
            (key for label, key in self.buttons.items() if re.match(rf"\W*(?:{pattern})", label)), None
        )


@dataclass(eq=False)
class Action:
    """Something that a person did. `answer` stays None if nothing came of it."""

    who: str
    what: str
    sent: float
    seconds: float | None = None
    answer: View | None = None


class App:
    """The part that is the same on both platforms."""

    def __init__(self, server):
        self.server = server
        self.actions = []
        self.latest = {}  # each person's newest action
        self._views = {}
        self._channel = []
        self._read_at = -math.inf
        self._found = {}

    async def type(self, who, text):
        return await self._act(who, text, lambda: self._type(who, text))

    async def press(self, who, view, pattern):
        button = view.button(pattern)
        assert button, f"no {pattern} among {list(view.buttons)} under {view.text}"
        return await self._act(who, pattern, lambda: self._press(who, view.message, button))

    def public(self, pattern):
        """Give the newest public message whose text matches, in the channel or its threads."""
        # The whole class keeps looking, so all share one reading of the channel for a moment.
        if time.monotonic() - self._read_at > REFRESH_SECONDS:
            self._read_at = time.monotonic()
            views = [self.view(message) for message in reversed(self._public())]
            if views != self._channel:
                self._channel = views
                self._found.clear()
        if pattern not in self._found:
            matches = (view for view in self._channel if re.search(pattern, view.text))
            self._found[pattern] = next(matches, None)
        return self._found[pattern]

    def view(self, message):
        """Read a message, giving the same View until it is edited."""
        content, view = self._views.get(message, (None, None))
        if view is None or content is not self._content(message):
            view = View(message, message.text, self._buttons(message))
            self._views[message] = (self._content(message), view)
        return view

    def late_replies(self, who):
        """Give the text of each private reply that came after somebody had given up waiting for it."""
        return []

    async def _act(self, who, what, send):
        action = Action(who, what, time.monotonic())
        self.actions.append(action)
        self.latest[who] = action
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                action.answer = self.view(await send())
                action.seconds = time.monotonic() - action.sent
        return action.answer


class DiscordApp(App):
    platform = "discord"
    takes_late_replies = False  # an interaction dies unless it is acknowledged in 3 s

    @property
    def space(self):
        return self.server.guild.space

    def go_down(self):
        self.server.go_down(silently=True)

    async def announce(self, who, text):
        """Type a command whose answer is public."""
        await self.server.type(self.server.person(who), text)

    async def send_file(self, who, text, file):
        typed = await self.server.type(self.server.person(who), text, file=file)
        return self.view(await typed.reply(60))

    async def _type(self, who, text):
        return await (await self.server.type(self.server.person(who), text)).reply(None)

    async def _press(self, who, message, control):
        return await (await self.server.press(self.server.person(who), message, control)).reply(None)

    def _public(self):
        general = self.server.general
        messages = (message for channel in (general, *general.threads) for message in channel.public)
        return sorted(messages, key=lambda message: message.id)

    def _content(self, message):
        return message.components

    def _buttons(self, message):
        return {control.label: control for control in message.controls}


class SlackApp(App):
    platform = "slack"
    takes_late_replies = True

    def __init__(self, server):
        super().__init__(server)
        self._sorted = 0
        self._posts = []
        self._private = {}  # each person's newest
        self._deliveries = {}  # by action

    @property
    def space(self):
        return f"slack:{self.server.team}"

    def go_down(self):
        self.server.go_down("silent")

    async def announce(self, who, text):
        await self.server.command(who, text)

    async def send_file(self, who, text, file):
        """Slack's commands carry no files, so this one opens a form."""
        form = await (await self.server.command(who, text)).reply()
        name = next(name for name, block in form.inputs.items() if block["element"]["type"] == "file_input")
        return self.view(await (await self.server.submit(form, {name: file})).reply(60))

    def late_replies(self, who):
        given_up = [action for action in self._deliveries if action.who == who and action.answer is None]
        shown = {message for action in given_up for message in self._deliveries[action].shown}
        return [message.text for message in shown if message.to is self.server.person(who)]

    async def _type(self, who, text):
        return await self._answer(who, None, self.server.command(who, text))

    async def _press(self, who, message, action_id):
        return await self._answer(who, message, self.server.press(who, message, action_id))

    async def _answer(self, who, pressed, sending):
        """Wait for a new private message, or for the pressed one to be redrawn in reply."""
        before = self._newest_for(who)
        delivery = self._deliveries[self.latest[who]] = await sending

        def shown():
            if (newest := self._newest_for(who)) is not before:
                return newest
            return pressed if pressed in delivery.shown else None

        return await self.server.until(shown, None)

    def _newest_for(self, who):
        self._sort_new_messages()
        return self._private.get(who)

    def _public(self):
        self._sort_new_messages()
        return [message for message in self._posts if not message.deleted]

    def _sort_new_messages(self):
        everything = self.server.by_id
        new = list(islice(reversed(everything.values()), len(everything) - self._sorted))
        self._sorted = len(everything)
        for message in (item for item in reversed(new) if isinstance(item, Message)):
            if message.to:
                self._private[message.to.name] = message
            else:
                self._posts.append(message)

    def _content(self, message):
        return message.body

    def _buttons(self, message):
        return {label_of(control): control["action_id"] for control in message.controls}
