"""Help for whoever runs the bot: how to make one, and what is wrong with theirs."""

import asyncio
import base64
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from discord.http import Route

from adapters.chat import CannotStart, ChatError, Finding
from adapters.discord import library, permissions
from adapters.discord.calls import calling, watch
from adapters.discord.proxy import ProxyConnector
from engine.messages import join, msg, plural, sentences

PORTAL = "https://discord.com/developers/applications"
BAD_TOKEN = msg(
    "Discord does not accept DISCORD_TOKEN. Open your application at {portal}, choose Bot, press "
    "Reset Token, and copy the new one into .env.",
    portal=PORTAL,
)
KEEP_IT_PRIVATE = msg(
    "Choose Installation and set Install Link to None. Then choose Bot and untick Public Bot, so "
    "that nobody else can add your bot to a server."
)
NO_GATEWAY = msg(
    "Discord's web API answers, but its gateway does not, so no command would arrive. Ask whoever "
    "runs the network to allow WebSockets to *.discord.gg."
)
SERVERS_IN_A_PAGE = 200
GATEWAY_SECONDS = 10


def setup_steps(token: str | None) -> str:
    """Give the steps from nothing to a first game, with the invite link once there is a token."""
    application = _application_in(token or "")
    if application:
        invite = msg("Open this link and choose your server:") + f"\n   {_invite_link(application)}"
    elif token:
        invite = msg("DISCORD_TOKEN does not look like a bot's token. Copy it again, then run this again.")
    else:
        invite = msg(
            "Run `recess setup discord` again. It will print the link that invites the bot to your server."
        )
    steps = (
        msg("Open {portal}, press New Application and name it Recess.", portal=PORTAL),
        msg("Choose Bot, press Reset Token and copy the token. Leave the privileged intents off."),
        msg("Put it in a file called .env, as DISCORD_TOKEN=the-token, and show it to nobody."),
        KEEP_IT_PRIVATE,
        invite,
        msg("Run `recess doctor` to check, then `recess serve`. In Discord, type /play menu."),
    )
    return join("\n", (f"{number}. " + step for number, step in enumerate(steps, 1)))


def check_token(token: str) -> None:
    """Refuse what could not even be sent as a token."""
    if not re.fullmatch(r"[!-~]+", token):
        raise CannotStart(BAD_TOKEN)


@asynccontextmanager
async def logged_in(token: str) -> AsyncIterator[discord.Client]:
    """Give a client for the web API alone, which uses up no gateway login. Raises CannotStart or ChatError."""
    check_token(token.strip())
    intents = discord.Intents(guilds=True)
    async with (
        ProxyConnector() as connector,
        discord.Client(intents=intents, connector=connector, http_trace=watch()) as client,
    ):
        try:
            async with calling(retry=False):
                await client.login(token)
        except discord.LoginFailure:
            raise CannotStart(BAD_TOKEN) from None
        yield client


async def diagnose(token: str, api_url: str | None = None, gateway_url: str | None = None) -> list[Finding]:
    """Check the token, the application, the way to the gateway and each server's permissions."""
    library.configure(api_url)
    try:
        async with logged_in(token) as client, calling(retry=False):
            findings = [finding async for finding in _findings(client)]
            if not await _reaches_gateway(client, gateway_url):
                findings.append(Finding(False, NO_GATEWAY))
            return findings
    except CannotStart as error:
        return [Finding(False, str(error))]
    except ChatError as error:
        return [Finding(False, sentences(msg("Discord could not be checked."), str(error)))]


async def _reaches_gateway(client: discord.Client, url: str | None) -> bool:
    """Open a socket and close it again. Schools' filters often let web pages through and stop WebSockets."""
    if url is None:
        url = (await client.http.request(Route("GET", "/gateway")))["url"]
    try:
        async with asyncio.timeout(GATEWAY_SECONDS), calling():
            socket = await client.http.ws_connect(url)
            await socket.close(code=1000)
    except (ChatError, TimeoutError):
        return False
    return True


async def _findings(client: discord.Client) -> AsyncIterator[Finding]:
    application = client.application
    assert application is not None
    yield Finding(True, msg("Discord accepts the token of {name}.", name=application.name))
    if application.interactions_endpoint_url:
        yield Finding(
            False,
            msg(
                "Commands are going elsewhere. At {portal}, empty the Interactions Endpoint URL and save.",
                portal=PORTAL,
            ),
        )
    if application.bot_require_code_grant:
        yield Finding(
            False,
            msg(
                "The bot cannot be invited. At {portal}, untick Requires OAuth2 Code Grant under Bot.",
                portal=PORTAL,
            ),
        )
    link = _invite_link(application.id)
    joined = 0
    after = None
    while page := await client.http.get_guilds(SERVERS_IN_A_PAGE, after=after):
        joined = joined + len(page)
        after = page[-1]["id"]
        for server in page:
            granted = discord.Permissions(int(server.get("permissions", 0)))
            lacking = join(", ", permissions.missing(granted))
            if lacking:
                yield Finding(
                    False,
                    msg(
                        "In {server} the bot lacks {lacking}. Invite it again: {link}",
                        server=server["name"],
                        lacking=lacking,
                        link=link,
                    ),
                )
    if joined:
        yield Finding(
            True,
            plural("The bot is in {count} Discord server.", "The bot is in {count} Discord servers.", joined),
        )
    else:
        yield Finding(False, msg("The bot is in no Discord server yet. Invite it: {link}", link=link))


def _application_in(token: str) -> int | None:
    """Read the application's id, which a token starts with, in base 64."""
    first, *rest = token.strip().split(".")
    if len(rest) != 2:
        return None
    try:
        return int(base64.urlsafe_b64decode(first + "=="))
    except ValueError:
        return None


def _invite_link(application: int) -> str:
    return discord.utils.oauth_url(
        application, permissions=permissions.needed(), scopes=("bot", "applications.commands")
    )
