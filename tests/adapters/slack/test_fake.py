"""The fake refuses what Slack refuses, as seen by Slack's own client."""

import asyncio

import aiohttp
import pytest
from slack_sdk.errors import SlackApiError

from adapters.slack import manifest
from adapters.slack.api import open_api
from tests.adapters.slack.scripted import COMMANDS, GROUPS


def plain(text):
    return {"type": "plain_text", "text": text}


def section(text="x", **more):
    return {"type": "section", "text": plain(text), **more}


def button(action_id="a", label="x", **more):
    return {"type": "button", "action_id": action_id, "text": plain(label), **more}


def actions(*elements):
    return {"type": "actions", "elements": list(elements)}


def menu(*values, label="x"):
    options = [{"text": plain(label), "value": value} for value in values]
    return actions({"type": "static_select", "action_id": "a", "options": options})


def rich(*spans):
    return {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": list(spans)}]}


def modal(title="x", **more):
    return {"type": "modal", "title": plain(title), "blocks": [section()], **more}


@pytest.fixture
async def api(slack):
    async with open_api(slack.bot_token, slack.api_url, 10) as api:
        yield api


async def code(call):
    try:
        await call
    except SlackApiError as error:
        return error.response["error"]
    return "ok"


async def respond(api, delivery, **body):
    async with api.http.post(delivery.payload["response_url"], json={"text": "new", **body}) as response:
        return response.status


LIMITS = {
    "blocks": (50, lambda n: [section()] * n),
    "section": (3000, lambda n: [section("x" * n)]),
    "header": (150, lambda n: [{"type": "header", "text": plain("x" * n)}]),
    "context": (10, lambda n: [{"type": "context", "elements": [plain("x")] * n}]),
    "buttons": (25, lambda n: [actions(*(button(str(i)) for i in range(n)))]),
    "label": (75, lambda n: [actions(button(label="x" * n))]),
    "value": (2000, lambda n: [actions(button(value="x" * n))]),
    "action id": (255, lambda n: [actions(button("x" * n))]),
    "options": (100, lambda n: [menu(*map(str, range(n)))]),
    "option text": (75, lambda n: [menu("a", label="x" * n)]),
    "option value": (150, lambda n: [menu("x" * n)]),
}
MALFORMED = {
    "empty section": [section("")],
    "empty span": [rich({"type": "text", "text": ""})],
    "no spans": [rich()],
    "date without format": [rich({"type": "date", "timestamp": 1})],
    "no buttons": [actions()],
    "repeated action id": [actions(button(), button())],
    "repeated block id": [section(block_id="a")] * 2,
    "disabled button": [actions(button(disabled=True))],
    "unknown style": [actions(button(style="default"))],
    "markup in a header": [{"type": "header", "text": {"type": "mrkdwn", "text": "x"}}],
    "unknown block": [{"type": "embed"}],
}


@pytest.mark.parametrize("name", LIMITS)
async def test_a_limit_is_exact(slack, api, name):
    most, make = LIMITS[name]
    for size, expected in ((most, "ok"), (most + 1, "invalid_blocks")):
        assert (
            await code(api.web.chat_postMessage(channel=slack.channel().id, text="x", blocks=make(size)))
            == expected
        )


@pytest.mark.parametrize("name", MALFORMED)
async def test_malformed_blocks_are_refused_and_noted(slack, api, name):
    call = api.web.chat_postMessage(channel=slack.channel().id, text="x", blocks=MALFORMED[name])
    assert (await code(call), len(slack.malformed), slack.messages()) == ("invalid_blocks", 1, [])


async def test_tokens_and_scopes_are_checked(slack, api):
    slack.scopes.remove("users:read")
    assert await code(api.web.auth_test(token="xoxb-wrong")) == "invalid_auth"
    assert await code(api.web.apps_connections_open(app_token=slack.bot_token)) == "not_allowed_token_type"
    assert await code(api.web.users_info(user=slack.person("ana").id)) == "missing_scope"


async def test_a_private_message_cannot_be_updated_or_pressed_by_another(slack, api):
    channel = slack.channel().id
    ts = (await api.web.chat_postEphemeral(channel=channel, user=slack.person("ana").id, text="x"))[
        "message_ts"
    ]
    assert await code(api.web.chat_update(channel=channel, ts=ts, text="y")) == "message_not_found"
    with pytest.raises(LookupError):
        await slack.press("ben", slack.by_id[ts], "a")


async def test_a_deleted_channel_is_not_found(slack, api):
    slack.delete_channel("general")
    assert await code(api.web.chat_postMessage(channel=slack.channel().id, text="x")) == "channel_not_found"


async def test_markup_in_the_text_pings(slack, api):
    await api.web.chat_postMessage(channel=slack.channel().id, text="<!channel> <@U1> &lt;!here&gt;")
    assert slack.messages()[0].pings == ["channel", "U1"]


async def test_a_reply_to_a_press_overwrites_the_board_unless_told_not_to(slack, api):
    await api.web.chat_postMessage(channel=slack.channel().id, text="old")
    [board] = slack.messages()
    press = await slack.press("ana", board, "a")
    await respond(api, press, replace_original=False)
    assert (board.text, len(slack.messages(to="ana"))) == ("old", 1)
    await respond(api, press, response_type="ephemeral")
    assert board.text == "new"


async def test_a_response_url_works_five_times_in_half_an_hour(slack, api, time):
    used, aged = await slack.command("ana", "/roll"), await slack.command("ana", "/roll")
    assert [await respond(api, used) for _ in range(6)] == [200] * 5 + [404]
    time.advance(30 * 60)
    assert await respond(api, aged) == 404
    revoked = await slack.command("ana", "/roll")
    slack.expire_response_urls()
    assert await respond(api, revoked) == 404


async def test_a_trigger_opens_one_sound_form_and_only_in_time(slack, api):
    first, second = [(await slack.command("ana", "/roll")).payload["trigger_id"] for _ in range(2)]
    views = [modal("x" * 25), modal(private_metadata="x" * 3001), modal(), modal()]
    codes = [await code(api.web.views_open(trigger_id=first, view=view)) for view in views]
    assert codes == ["invalid_blocks", "invalid_blocks", "ok", "exchanged_trigger_id"]
    slack.trigger_seconds = 0
    assert await code(api.web.views_open(trigger_id=second, view=modal())) == "expired_trigger_id"


async def test_edits_are_limited_for_the_workspace_and_posts_for_each_channel(slack, api, time):
    slack.limits = True
    general, art = slack.channel().id, slack.channel("art").id
    posts = [await code(api.web.chat_postMessage(channel=where, text="x")) for where in [general] * 6 + [art]]
    assert posts == ["ok"] * 5 + ["ratelimited", "ok"]

    def update(name):
        return code(
            api.web.chat_update(channel=slack.channel(name).id, ts=slack.messages(name)[0].ts, text="y")
        )

    assert [await update("general") for _ in range(50)] + [await update("art")] == ["ok"] * 50 + [
        "ratelimited"
    ]
    time.advance(60)
    assert await update("art") == "ok"


async def test_a_socket_address_works_once_and_a_missed_acknowledgement_is_counted(slack, api):
    url = (await api.web.apps_connections_open(app_token=slack.app_token))["url"]
    await (await api.http.ws_connect(url)).close()
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await api.http.ws_connect(url)
    assert ((await slack.command("ana", "/roll")).acknowledged, slack.sockets.missed) == (False, 1)


async def test_only_the_manifests_commands_exist(slack):
    slack.install(manifest(COMMANDS, GROUPS, "c-"))
    with pytest.raises(LookupError):
        await slack.command("ana", "/roll")


async def test_a_messages_blocks_have_a_ceiling_together(slack, api):
    def post(blocks):
        return code(api.web.chat_postMessage(channel=slack.channel().id, text="x", blocks=blocks))

    assert await post([section("x" * 3000)] * 4) == "ok"
    assert await post([section("x" * 3000)] * 5) == "msg_blocks_too_long"
    assert await post([section("🟨" * 700)]) == "msg_blocks_too_long"


async def test_response_urls_can_be_made_to_count_as_edits(slack, api):
    slack.limits = slack.meters_response_urls = True
    await api.web.chat_postMessage(channel=slack.channel().id, text="old")
    [board] = slack.messages()
    presses = [await slack.press("ana", board, "a") for _ in range(51)]
    assert [await respond(api, press) for press in presses] == [200] * 50 + [429]
    assert await code(api.web.chat_update(channel=board.channel.id, ts=board.ts, text="y")) == "ratelimited"
    assert await respond(api, presses[0], replace_original=False) == 200


@pytest.mark.virtual_time
async def test_a_call_takes_the_latency(slack, api):
    slack.latency = 0.15
    began = asyncio.get_running_loop().time()
    await api.web.auth_test()
    assert asyncio.get_running_loop().time() - began == pytest.approx(0.15, abs=0.001)


@pytest.mark.virtual_time
@pytest.mark.parametrize(("how", "failure"), [("cut", aiohttp.ClientError), ("silent", TimeoutError)])
async def test_an_outage_takes_calls_response_urls_and_sockets(slack, api, how, failure):
    typed = await slack.command("ana", "/roll")
    url = (await api.web.apps_connections_open(app_token=slack.app_token))["url"]
    async with api.http.ws_connect(url):
        slack.go_down(how)
        for call in (api.web.auth_test(), respond(api, typed)):
            with pytest.raises(failure):
                await call
        slack.come_back()
        assert (await code(api.web.auth_test()), await respond(api, typed)) == ("ok", 200)
        assert slack.sockets.live == []
