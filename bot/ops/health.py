"""The health check and the metrics."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Protocol

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from adapters.chat import Chat
from adapters.storage.store import Unavailable
from bot.ops import metrics


class Monitored(Protocol):
    """What the health check asks of the bot."""

    @property
    def chats(self) -> Sequence[Chat]: ...

    async def check_database(self) -> None:
        """Raise Unavailable unless the database can be read and written."""


def routes(bot: Monitored) -> list[web.RouteDef]:
    async def health(_: web.Request) -> web.Response:
        """Healthy means that some platform is connected and the database can be read and written."""
        platforms = {chat.platform: chat.connected for chat in bot.chats}
        try:
            await bot.check_database()
        except Unavailable:
            database = False
        else:
            database = True
        ok = database and any(platforms.values())
        status = HTTPStatus.OK if ok else HTTPStatus.SERVICE_UNAVAILABLE
        return web.json_response({"ok": ok, "database": database, "platforms": platforms}, status=status)

    async def scrape(_: web.Request) -> web.Response:
        return web.Response(
            body=generate_latest(metrics.REGISTRY), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    return [web.get("/health", health), web.get("/healthz", health), web.get("/metrics", scrape)]
