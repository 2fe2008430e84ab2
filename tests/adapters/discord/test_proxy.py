"""Behind a school's proxy, every kind of call goes through it.

The proxy inspects secure traffic: it speaks TLS to the bot, and plain HTTP to the emulator. So the emulator's
https:// and wss:// addresses work only through it.
"""

import asyncio
import base64
import ssl
import subprocess
from contextlib import suppress

import pytest
from yarl import URL

from adapters.chat import CannotStart, File, Reply
from adapters.discord import diagnose
from adapters.rehearsal import rehearse
from engine.screen import say
from tests.adapters.discord.scripted import BOARD, place_of

pytestmark = pytest.mark.virtual_time
LOGIN = "school:hunter2"


class Proxy:
    """Passes every connection on to one port of this machine, whatever it asks for."""

    def __init__(self, port, tls):
        self._port = port
        self._tls = tls
        self.address = None
        self.passed_on = b""

    async def relay(self, reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            if base64.b64encode(LOGIN.encode()) not in head:
                writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            elif head.startswith(b"CONNECT"):
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                await writer.start_tls(self._tls)
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
                await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))
        writer.close()

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                self.passed_on += data
                writer.write(data)
        writer.close()


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proxy")
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=proxy -keyout proxy.key -out proxy.crt"
    names = ("-addext", "subjectAltName=IP:127.0.0.1")
    subprocess.run([*request.split(), *names], cwd=folder, capture_output=True, check=True)
    return folder / "proxy.crt"


@pytest.fixture(autouse=True)
def _no_proxy_of_the_machines_own(monkeypatch):
    for name in ("https_proxy", "http_proxy", "no_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def _trusted(certificate, monkeypatch):
    """Set SSL_CERT_FILE, and do again what aiohttp does with it on being imported."""
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setattr("aiohttp.connector._SSL_CONTEXT_VERIFIED", ssl.create_default_context())


@pytest.fixture
async def proxy(discord, certificate, monkeypatch):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, certificate.with_suffix(".key"))
    proxy = Proxy(URL(discord.api_url).port, tls)
    discord.api_url = discord.api_url.replace("http:", "https:")
    discord.gateway_url = discord.gateway_url.replace("ws:", "wss:")
    async with await asyncio.start_server(proxy.relay, "127.0.0.1", 0) as server:
        proxy.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        monkeypatch.setenv("HTTPS_PROXY", f"http://{LOGIN}@{proxy.address}")
        yield proxy


async def problems(discord):
    return [finding.text for finding in await diagnose(discord.token, discord.api_url) if not finding.ok]


@pytest.mark.usefixtures("_trusted")
@pytest.mark.parametrize("scheme", ["http://", ""])
async def test_the_gateway_replies_posts_and_files_go_through_the_proxy(
    discord, proxy, connect, bot, ana, monkeypatch, scheme
):
    monkeypatch.setenv("HTTPS_PROXY", f"{scheme}{LOGIN}@{proxy.address}")
    chat = await connect()
    await chat.post(place_of(discord.general), BOARD)
    bot.reply = Reply(say("Read"), files=(File("report.txt", b"fine"),))
    receipt = await (await discord.type(ana, "/class import", file=("sums.csv", b"1+1,2"))).reply()
    assert receipt.files == {"report.txt": b"fine"}
    assert await bot.requests[0].upload.read() == b"1+1,2"
    for request in (b"GET /gateway", b"POST /api/v10/channels", b"/callback", b"GET /attachments"):
        assert request in proxy.passed_on
    assert base64.b64encode(LOGIN.encode()) not in proxy.passed_on


@pytest.mark.usefixtures("_trusted")
async def test_the_doctor_and_the_rehearsal_go_through_the_proxy(discord, proxy, new_chat):
    assert await problems(discord) == []
    assert await rehearse(new_chat(), str(discord.general.id), lambda finding: None)


async def test_a_certificate_that_is_not_trusted_is_explained(discord, proxy):
    (problem,) = await problems(discord)
    assert "SSL_CERT_FILE" in problem


async def test_a_wrong_password_is_explained_and_not_quoted(discord, proxy, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"http://school:swordfish@{proxy.address}")
    (problem,) = await problems(discord)
    assert ("Check HTTPS_PROXY" in problem, "swordfish" in problem) == (True, False)


async def test_a_host_that_is_listed_as_an_exception_has_no_proxy(discord, proxy, monkeypatch):
    discord.api_url = discord.api_url.replace("https:", "http:")
    discord.gateway_url = discord.gateway_url.replace("wss:", "ws:")
    monkeypatch.setenv("HTTP_PROXY", f"http://{proxy.address}")
    assert len(await problems(discord)) == 1
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert await problems(discord) == []


@pytest.mark.parametrize("setting", [f"socks5://{LOGIN}@127.0.0.1", f"http://{LOGIN}@127.0.0.1:port"])
async def test_a_proxy_that_cannot_work_stops_the_bot_with_advice(new_chat, bot, monkeypatch, setting):
    monkeypatch.setenv("HTTPS_PROXY", setting)
    with pytest.raises(CannotStart, match="Write it like") as stopped:
        await new_chat().run(bot)
    assert "hunter2" not in str(stopped.value)
