"""What the bot's commands are called in a workspace."""

import re
from collections.abc import Iterable

from adapters.chat import CannotStart, Command
from engine.messages import msg

UMBRELLA = "recess"  # under which a command is typed if Slack keeps its name for itself: `/recess join`

# Slack keeps these for itself, and refuses a whole manifest that holds one.
RESERVED = frozenset({
    "active", "apps", "archive", "away", "call", "collapse", "dm", "dnd", "expand", "feed", "feedback", "help",
    "huddle", "invite", "join", "leave", "me", "msg", "mute", "open", "remind", "remove", "rename", "search",
    "shortcuts", "shrug", "status", "topic", "who",
})  # fmt: skip

_PREFIX = re.compile(r"[a-z0-9_-]{0,16}")
_COMMAND = re.compile(r"(?<![\w/.:])/([a-z]+)(?![\w/-])")


def check_prefix(prefix: str) -> None:
    if not _PREFIX.fullmatch(prefix):
        raise CannotStart(
            msg("A Slack command prefix takes up to 16 small letters, digits, - or _. Try class-")
        )


class SlashNames:
    """Translate between `/roll` and the same command under a prefix, such as `/class-roll`."""

    def __init__(self, commands: Iterable[Command], prefix: str) -> None:
        check_prefix(prefix)
        self._prefix = prefix
        words = dict.fromkeys([*(command.path[0] for command in commands), UMBRELLA])
        self.registered = {word: f"/{prefix}{word}" for word in words if prefix + word not in RESERVED}
        self._shown = {word: self.registered.get(word, f"/{prefix}{UMBRELLA} {word}") for word in words}

    def incoming(self, command: str) -> str:
        """Give the bot's name for a command that was typed."""
        bare = command.removeprefix(f"/{self._prefix}")
        return f"/{bare}" if bare in self._shown else command

    def outgoing(self, text: str) -> str:
        """Rewrite the commands in a text as they must be typed here."""
        return _COMMAND.sub(lambda found: self._shown.get(found[1], found[0]), text)
