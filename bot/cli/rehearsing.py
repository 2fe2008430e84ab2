"""Working out where `recess doctor --live` is to rehearse."""

import sys
from collections.abc import Mapping

import typer

from adapters.chat import CannotStart
from adapters.rehearsal import Rehearses
from bot.app import chats_for
from bot.ops.settings import Settings
from engine.messages import msg, sentences

HOW_TO_NAME = msg("To get a channel's link, right-click its name and choose Copy Link.")
NO_PLATFORM = msg(
    "There is nowhere to rehearse, as neither Discord nor Slack has its tokens."
    " See `recess setup discord` or `recess setup slack`."
)
NO_CHANNEL = sentences(msg("Say where to rehearse, with `recess doctor --live --channel LINK`."), HOW_TO_NAME)


def plan(settings: Settings, channels: list[str]) -> list[tuple[Rehearses, str]]:
    """Pair each channel with its platform's chat, asking for channels if none was named. Raises CannotStart."""
    chats = {chat.platform: chat for chat in chats_for(settings) if isinstance(chat, Rehearses)}
    if not chats:
        raise CannotStart(NO_PLATFORM)
    if channels:
        return [_pair(channel.strip(), chats) for channel in channels]
    rehearsals = _ask(chats)
    if not rehearsals:
        raise CannotStart(NO_CHANNEL)
    return rehearsals


def _pair(channel: str, chats: Mapping[str, Rehearses]) -> tuple[Rehearses, str]:
    platform = _platform_of(channel)
    if platform is None and len(chats) == 1:
        (platform,) = chats  # it can say best what is wrong with the name
    if platform is None:
        problem = msg("I cannot tell which platform {channel} is on. Give its link.", channel=channel)
        raise CannotStart(sentences(problem, HOW_TO_NAME))
    if platform not in chats:
        raise CannotStart(
            msg(
                "{channel} is on a platform that has no tokens. See `recess setup {platform}`.",
                channel=channel,
                platform=platform,
            )
        )
    return chats[platform], channel


def _platform_of(channel: str) -> str | None:
    """Tell by a link's host, or by an id: Discord's are numbers, and Slack's are capitals and digits."""
    if "slack.com/" in channel:
        return "slack"
    if "discord.com/" in channel or "discordapp.com/" in channel or channel.isdecimal():
        return "discord"
    if channel.isalnum() and channel.isupper():
        return "slack"
    return None


def _ask(chats: Mapping[str, Rehearses]) -> list[tuple[Rehearses, str]]:
    if not sys.stdin.isatty():
        return []
    typer.echo(sentences(msg("The rehearsal posts a few messages and then removes them."), HOW_TO_NAME))
    rehearsals = []
    for platform, chat in chats.items():
        question = msg("The link of a {platform} channel (or Enter for none)", platform=platform.title())
        channel = typer.prompt(question, default="", show_default=False).strip()
        if channel:
            rehearsals.append((chat, channel))
    return rehearsals
