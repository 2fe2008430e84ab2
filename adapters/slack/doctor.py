"""Check the Slack settings, for `recess doctor`."""

import re

from adapters.chat import CannotStart, ChatError, Finding, TryLater
from adapters.slack.api import Api, open_api
from adapters.slack.install import missing_scopes
from adapters.slack.timing import Timing
from adapters.slack.tokens import Installation, identify, mistakes, socket_address
from engine.messages import msg

_APP_ID = re.compile(r"xapp-\d+-(A\w+)-")


async def diagnose(bot_token: str, app_token: str, api_url: str | None = None) -> list[Finding]:
    """Say what works, and how to mend what does not. It opens no socket, so a running bot misses nothing."""
    if wrong := mistakes(bot_token, app_token):
        return [Finding(False, text) for text in wrong]
    async with open_api(bot_token, api_url, Timing().timeout) as api:
        try:
            return [*await _check_bot(api, app_token), await _check_app(api, app_token)]
        except TryLater:
            return [
                Finding(False, msg("Slack did not answer. Check the internet connection, then try again."))
            ]


async def _check_bot(api: Api, app_token: str) -> list[Finding]:
    try:
        installation = await identify(api)
    except CannotStart as error:
        return [Finding(False, str(error))]
    scopes = [Finding(False, text) for text in missing_scopes(installation.scopes)]
    findings = [
        Finding(True, msg("SLACK_BOT_TOKEN works, in the workspace {name}.", name=installation.name)),
        *(scopes or [Finding(True, msg("Slack has granted every scope that Recess needs."))]),
    ]
    if await _belongs_to_another_app(api, installation, app_token):
        problem = msg(
            "SLACK_BOT_TOKEN and SLACK_APP_TOKEN are for different apps. Copy both from the same app "
            "at api.slack.com/apps."
        )
        findings.append(Finding(False, problem))
    return findings


async def _check_app(api: Api, app_token: str) -> Finding:
    try:
        await socket_address(api, app_token)
    except CannotStart as error:
        return Finding(False, str(error))
    return Finding(True, msg("SLACK_APP_TOKEN works."))


async def _belongs_to_another_app(api: Api, installation: Installation, app_token: str) -> bool:
    named = _APP_ID.match(app_token)
    try:
        bot = (await api.call(api.web.bots_info(bot=installation.bot)))["bot"]
    except ChatError:
        return False
    return named is not None and named[1] != bot["app_id"]
