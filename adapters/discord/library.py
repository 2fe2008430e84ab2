"""The settings that discord.py keeps for the whole process."""

import logging

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

_LOGGERS_OF_PAYLOADS = ("discord.gateway", "discord.http", "discord.webhook.async_")


def configure(api_url: str | None, gateway_url: str | None = None) -> None:
    """Point discord.py at a proxy, if there is one, and keep secrets out of its logs."""
    if api_url:
        Route.BASE = api_url.rstrip("/")
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway_url)
    # Recess has no voice, so the warnings that its libraries are missing would only worry an operator.
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False
    for name in _LOGGERS_OF_PAYLOADS:
        logging.getLogger(name).addFilter(_above_debug)


def _above_debug(record: logging.LogRecord) -> bool:
    """Drop debug lines, which quote whole URLs and payloads: interaction tokens, hands and pupils' answers."""
    return record.levelno > logging.DEBUG
