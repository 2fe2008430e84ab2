"""The released handlers, which took a `Call` alone. Each is found here by the name of its command."""

from bot.features import build_catalogue
from bot.routing.catalogue import Handler


def __getattr__(command: str) -> Handler:
    entries = build_catalogue().entries
    if command not in entries:
        raise AttributeError(command)
    return entries[command].handler
