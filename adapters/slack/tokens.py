"""Check the two tokens, and learn whose they are."""

from dataclasses import dataclass

from adapters.chat import CannotStart, ChatError, TryLater
from adapters.slack.api import Api
from engine.messages import msg, sentences

_BOT_ADVICE = msg("Copy the Bot User OAuth Token (xoxb-...) from Install App, at api.slack.com/apps.")
_APP_ADVICE = msg(
    "Make an App-Level Token (xapp-...) with the connections:write scope under Basic Information, "
    "at api.slack.com/apps, and check that Socket Mode is on."
)


@dataclass(frozen=True, slots=True)
class Installation:
    """The app as it is installed in one workspace."""

    team: str
    name: str
    url: str
    user: str
    bot: str
    scopes: frozenset[str]

    @property
    def space(self) -> str:
        return f"slack:{self.team}"


def mistakes(bot_token: str, app_token: str) -> list[str]:
    """Say what is wrong with the tokens at a glance."""
    if bot_token.startswith("xapp-") and app_token.startswith("xoxb-"):
        return [
            msg(
                "SLACK_BOT_TOKEN and SLACK_APP_TOKEN are swapped. The bot token is the one that starts xoxb-."
            )
        ]
    found = []
    for name, token, start, advice in (
        ("SLACK_BOT_TOKEN", bot_token, "xoxb-", _BOT_ADVICE),
        ("SLACK_APP_TOKEN", app_token, "xapp-", _APP_ADVICE),
    ):
        if not token:
            found.append(sentences(msg("{setting} is not set.", setting=name), advice))
        elif not (token.startswith(start) and token.isascii() and token.isprintable()):
            found.append(sentences(msg("{setting} is not the right kind of token.", setting=name), advice))
    return found


async def identify(api: Api) -> Installation:
    """Ask whose the bot token is. Raises CannotStart, or TryLater."""
    try:
        answer = await api.call(api.web.auth_test())
    except TryLater:
        raise
    except ChatError:
        raise CannotStart(sentences(msg("Slack does not accept SLACK_BOT_TOKEN."), _BOT_ADVICE)) from None
    scopes = frozenset(scope.strip() for scope in answer.headers.get("x-oauth-scopes", "").split(","))
    return Installation(
        answer["team_id"], answer["team"], answer["url"], answer["user_id"], answer["bot_id"], scopes
    )


async def socket_address(api: Api, app_token: str) -> str:
    """Ask for the address of a new socket. Raises CannotStart, or TryLater."""
    try:
        answer = await api.call(api.web.apps_connections_open(app_token=app_token))
    except TryLater:
        raise
    except ChatError:
        raise CannotStart(sentences(msg("Slack does not accept SLACK_APP_TOKEN."), _APP_ADVICE)) from None
    return str(answer["url"])
