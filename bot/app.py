"""Starting, wiring and shutting down.

A platform's library is imported only if it is used, which keeps starting quick and an idle bot small.
"""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress
from typing import Any

from aiohttp import web

from adapters.chat import CannotStart, Chat
from adapters.web import Address, Offer, WebChat
from bot.clock import Clock, Luck
from bot.features import REGISTRY
from bot.ops import health
from bot.ops.interpreter import allow_more_files, loading
from bot.ops.settings import Settings, reveal
from bot.ops.storage import open_store
from bot.pages.commands import PUBLIC_URL
from bot.pages.site import PagesSite
from bot.recess import Recess
from bot.routing.flood import Flood
from engine.game import AnyGame
from engine.games.registry import GAMES
from engine.messages import Language, msg
from engine.options import describe
from engine.table.presets import presets_of

log = logging.getLogger(__name__)

EDIT_PACE = 1.0  # the platforms allow about one edit a second in a channel
RESTART_SECONDS = 30
REPLY_SECONDS = 15  # when stopping, for replies that are waiting their turn under a rate limit
DRAIN_SECONDS = 3  # and then for boards
# A browser opens six connections to load the page. Kept for long, a school's would use up the process's files.
KEEPALIVE_SECONDS = 5
BACKLOG = 1024  # a whole class opens the page at once


def _offer(game: AnyGame) -> Offer:
    hosted = game.traits.hosted
    options = describe(game.options_type) if hosted else ()
    short = " ".join(f"{name}={value}" for name, value in presets_of(game).get("short", {}).items())
    return Offer(game.key, game.title, game.emoji, game.summary, hosted, options, short)


OFFERS = [_offer(game) for game in GAMES.values()]


def chats_for(settings: Settings) -> list[Chat]:
    """Make every platform that has tokens, and the browser room if it is asked for or there is no other."""
    chats: list[Chat] = []
    if settings.discord_token:
        chats.append(_discord_chat(settings))
    if settings.slack_bot_token or settings.slack_app_token:
        chats.append(_slack_chat(settings))
    if settings.recess_web or not chats:
        address = Address(settings.recess_web_url, tuple(settings.recess_web_hosts))
        chats.append(WebChat(settings.recess_web_rooms, OFFERS, address, _print_link))
    return chats


def _discord_chat(settings: Settings) -> Chat:
    from adapters.discord import DiscordChat

    return DiscordChat(
        reveal(settings.discord_token),
        api_url=settings.recess_discord_api_url,
        gateway_url=settings.recess_discord_gateway_url,
        shard_count=settings.recess_discord_shard_count,
        shard_ids=settings.recess_discord_shard_ids,
    )


def _slack_chat(settings: Settings) -> Chat:
    from adapters.slack import SlackChat

    return SlackChat(
        reveal(settings.slack_bot_token),
        reveal(settings.slack_app_token),
        api_url=settings.recess_slack_api_url,
        prefix=settings.recess_slack_prefix,
    )


def _print_link(room: str, link: str) -> None:
    """Write to standard output, so that the link's secret stays out of the log."""
    heading = msg("{room} is open. The teacher's link, which is not for pupils:", room=room)
    sys.stdout.write(f"{heading}\n  {link}\n")
    sys.stdout.flush()


async def serve(settings: Settings) -> None:
    """Run until a signal says stop. Raises CannotStart or CannotOpen."""
    allow_more_files()
    async with AsyncExitStack() as stack:
        signalled = _catch_signals(stack)
        store = await open_store(settings)
        stack.push_async_callback(store.close)
        with loading():
            chats = chats_for(settings)
        registry = REGISTRY.adding(PUBLIC_URL, settings.recess_web_url)
        bot = Recess(store, chats, Clock(), Luck(), pace=EDIT_PACE, flood=Flood(), registry=registry)
        gc.freeze()  # or each full collection would pause every table to examine the libraries
        site = web.Application()
        site.add_routes(health.routes(bot))
        rooms = next((chat for chat in chats if isinstance(chat, WebChat)), None)
        if rooms:
            site.add_routes(rooms.routes())
        site.add_routes(
            pages_for(bot, Address(settings.recess_web_url, tuple(settings.recess_web_hosts))).routes()
        )
        port = await _listen(stack, site, settings)
        if rooms:
            rooms.listening_on(settings.recess_host, port)
        await _run_until_signalled(bot, signalled)
    log.info("Stopped. Every game is saved.")


def pages_for(bot: Recess, address: Address, language: Language | None = None) -> PagesSite:
    return PagesSite(bot, bot.database, bot.catalogue, bot.chats, address, language)


def _catch_signals(stack: AsyncExitStack) -> asyncio.Event:
    signalled = asyncio.Event()
    loop = asyncio.get_running_loop()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels the main task instead
            loop.add_signal_handler(signal_number, signalled.set)
            stack.callback(loop.remove_signal_handler, signal_number)
    return signalled


async def _run_until_signalled(bot: Recess, signalled: asyncio.Event) -> None:
    # The scheduler goes first, so that no request is served before each space is on its own clock.
    scheduler = asyncio.create_task(bot.scheduler.run())
    platforms = [asyncio.create_task(_run(chat, bot)) for chat in bot.chats]
    all_stopped = asyncio.create_task(asyncio.wait(platforms))
    try:
        await _unless_signalled(all_stopped, signalled)
        if not signalled.is_set():
            raise CannotStart(msg("No platform is running. Run `recess doctor` to check the settings."))
    finally:
        signalled.clear()  # a second signal ends the wait for replies
        await _unless_signalled(asyncio.create_task(_finish_work(bot)), signalled)
        await bot.jobs.close()
        for task in (scheduler, *platforms):
            task.cancel()
        # Each platform still has last replies to send, so the quickest to close must not end the wait.
        await asyncio.wait((scheduler, *platforms))


async def _unless_signalled(task: asyncio.Task[Any], signalled: asyncio.Event) -> None:
    """Wait for a task, but cancel it if a signal comes first."""
    tasks = (task, asyncio.create_task(signalled.wait()))
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for each in tasks:
            each.cancel()


async def _finish_work(bot: Recess) -> None:
    """Answer every stored move while the platforms are still connected. Then draw boards, for a moment."""
    try:
        await asyncio.wait_for(bot.stop_taking_requests(), REPLY_SECONDS)
    except TimeoutError:
        log.warning("Some replies were not delivered in %d s. Their moves are saved.", REPLY_SECONDS)
    with suppress(TimeoutError):  # the next start draws the rest
        await asyncio.wait_for(bot.drained(), DRAIN_SECONDS)


async def _listen(stack: AsyncExitStack, site: web.Application, settings: Settings) -> int:
    """Start the site, and give its port."""
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=1, keepalive_timeout=KEEPALIVE_SECONDS)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    try:
        await web.TCPSite(runner, settings.recess_host, settings.recess_port, backlog=BACKLOG).start()
    except OSError as error:
        raise CannotStart(
            msg(
                "Cannot listen on {host}:{port} ({reason})."
                " Set RECESS_PORT to a free port, or RECESS_HOST to one of this machine's addresses.",
                host=settings.recess_host,
                port=settings.recess_port,
                reason=error.strerror,
            )
        ) from None
    return int(runner.addresses[0][1])


async def _run(chat: Chat, bot: Recess) -> None:
    """Keep one platform going, so that its failure is not the others'."""
    while True:
        try:
            await chat.run(bot)
        except CannotStart as error:
            log.error("%s has stopped: %s", chat.platform.title(), error)
            return
        except Exception:
            log.exception("%s failed, and will be started again", chat.platform.title())
        await asyncio.sleep(RESTART_SECONDS)
