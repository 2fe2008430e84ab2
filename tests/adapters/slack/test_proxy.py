"""Behind a school's proxy, every kind of call goes through it."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest
from yarl import URL

from adapters.chat import File, Reply
from adapters.slack.api import open_api
from engine.screen import Field, Form, say
from tests.adapters.slack.scripted import Rig
from tests.fakes.slack_class import start_chat, stop_chat

# A reserved name that nothing looks up, so the emulator can be reached under it only through the proxy.
BEHIND_THE_PROXY = "http://slack.test/"


@asynccontextmanager
async def proxy_to(port):
    """Pass every connection on to one port of this machine, whatever it asks for. Give the proxy's own port."""

    async def copy(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        relays.append(asyncio.current_task())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    relays = []
    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1]
        await asyncio.gather(*relays)


@pytest.fixture(autouse=True)
def _no_proxy_of_the_machines_own(monkeypatch):
    for name in ("https_proxy", "http_proxy", "no_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.mark.parametrize("setting", ["http://127.0.0.1:{}", "127.0.0.1:{}"])
async def test_the_socket_replies_and_files_go_through_the_proxy(slack, time, monkeypatch, setting):
    async with proxy_to(URL(slack.url).port) as port:
        monkeypatch.setenv("HTTPS_PROXY", setting.format(port))
        slack.url = BEHIND_THE_PROXY
        slack.api_url = f"{BEHIND_THE_PROXY}api/"
        rig = Rig(slack, time)
        running = await start_chat(rig.chat, rig.bot)

        rig.bot.reply = Reply(say(""), form=Form("import", "Import", (Field("file", "File", "file"),)))
        modal = await (await slack.command("ana", "/questions import")).reply()
        await rig.next_served()
        receipt = Reply(say("Read"), files=(File("report.txt", b"fine"),))
        served = await rig.do(slack.submit(modal, {"file": ("sums.csv", b"1+1,2")}), receipt)
        assert await served.request.upload.read() == b"1+1,2"
        await stop_chat(running)
    assert {"response_url", "upload", "download"} <= set(slack.calls)
    assert slack.files_sent_to[slack.person("ana").id] == [("report.txt", b"fine")]


async def test_a_host_that_is_listed_as_an_exception_has_no_proxy(monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "http://127.0.0.1:1")
    monkeypatch.setenv("NO_PROXY", "slack.test")
    async with open_api("xoxb-unused", f"{BEHIND_THE_PROXY}api/", 1) as api:
        assert api.web.proxy is None
