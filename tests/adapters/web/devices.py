"""A device that speaks to the room as its page does, with no browser."""

import asyncio
import json
from contextlib import suppress

import aiohttp

from adapters.web.clients import SIGNED_OUT

PATIENCE = 20


def words(screen):
    def of(part):
        return "".join(map(of, part["spans"])) if "spans" in part else part.get("text", "")

    return "\n".join(map(of, screen["blocks"]))


def control(screen, label):
    found = [control["id"] for control in screen["controls"] if control["label"].startswith(label)]
    assert found, f"no {label} under {words(screen)}"
    return found[0]


class Device:
    """`heard` is every frame so far, and `latest` the last of each kind."""

    def __init__(self, hosted):
        self.hosted, self.heard, self.latest, self._boards = hosted, [], {}, {}
        self.http = aiohttp.ClientSession(
            cookie_jar=aiohttp.CookieJar(unsafe=True), headers={"Origin": hosted.url}
        )
        self.socket = None

    async def post(self, path, **body):
        async with self.http.post(self.hosted.url + path, json=body) as response:
            await response.read()
            return response

    async def manage(self, do, **more):
        response = await self.post("/manage", do=do, **more)
        assert response.ok, await response.text()
        return await response.json()

    async def connect(self, query=""):
        self.latest = {}
        self.socket = await self.http.ws_connect(f"{self.hosted.url}/socket{query}")
        await self.until(lambda: "wall" in self.latest)
        return self

    async def close_code(self):
        async with asyncio.timeout(PATIENCE):
            while (message := await self.socket.receive()).type is aiohttp.WSMsgType.TEXT:
                pass
        return message.data

    async def signed_out(self):
        return await self.close_code() == SIGNED_OUT

    async def is_let_in(self):
        async with self.http.ws_connect(f"{self.hosted.url}/socket") as socket:
            return (await socket.receive()).type is aiohttp.WSMsgType.TEXT

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while True:
                with suppress(LookupError):
                    if found := condition():
                        return found
                frame = await self.socket.receive_json()
                self.heard.append(frame)
                self.latest[frame["kind"]] = frame
                if frame["kind"] == "board":
                    self._boards[frame["key"]] = frame

    @property
    def boards(self):
        return [self._boards[key] for key in self.latest["wall"]["keys"]]

    @property
    def hand(self):
        return self.latest["own"]["hand"]

    @property
    def transcript(self):
        return json.dumps(self.heard, ensure_ascii=False)

    async def board_saying(self, text):
        return (await self.until(lambda: [b for b in self.boards if text in words(b["screen"])]))[0]

    async def ask(self, **ask):
        """Give the frames, by kind, that came before the request was done."""
        start = len(self.heard)
        await self.socket.send_json(ask)
        await self.until(lambda: any(frame["kind"] == "done" for frame in self.heard[start:]))
        return {frame["kind"]: frame for frame in self.heard[start:]}

    async def type(self, text, thread=None):
        return await self.ask(kind="type", text=text, thread=thread)

    async def press(self, board, label):
        return await self.ask(kind="press", text=control(board["screen"], label), board=board["key"])

    async def play(self, label="", **values):
        """Press a button in the hand."""
        await self.until(lambda: self.hand and self.hand["controls"])
        return await self.ask(kind="press", text=control(self.hand, label), values=values)

    async def upload(self, text, name, content):
        form = aiohttp.FormData({"ask": json.dumps({"kind": "type", "text": text})})
        form.add_field("file", content, filename=name)
        async with self.http.post(f"{self.hosted.url}/upload", data=form) as response:
            return (await response.json())[-1]


class School:
    """The devices of one room. Its teacher is connected."""

    def __init__(self, hosted):
        self.hosted, self._devices = hosted, []

    def device(self):
        self._devices.append(Device(self.hosted))
        return self._devices[-1]

    async def teach(self, link):
        teacher = self.device()
        await teacher.post("/enter", ticket=link.partition("=")[2])
        return await teacher.connect()

    async def open(self, room=None):
        self.teacher = await self.teach(self.hosted.links[room] if room else self.hosted.link)
        self.code = self.teacher.latest["door"]["code"]

    async def pupil(self, nickname):
        pupil = self.device()
        response = await pupil.post("/enter", code=self.code, nickname=nickname)
        assert response.ok, await response.text()
        pupil.id = response.cookies["recess"].value.partition(".")[0]
        return await pupil.connect()

    async def card(self, pupil_id):
        """Give the names of a pupil's pictures."""
        (card,) = (await self.teacher.manage("cards", pupil=pupil_id))["cards"]
        return [name for name, _ in card["pictures"]]

    async def id_of(self, nickname):
        def ids():
            return [
                pupil["id"] for pupil in self.teacher.latest["door"]["pupils"] if pupil["name"] == nickname
            ]

        return (await self.teacher.until(ids))[0]

    async def projector(self):
        projector = self.device()
        projector.http.cookie_jar.update_cookies({c.key: c.value for c in self.teacher.http.cookie_jar})
        return await projector.connect("?projector")

    async def game(self, command, host, *others):
        """Start a game in the main room."""
        await host.type(command)
        lobby = await host.board_saying("Players:")
        for other in others:
            await other.press(lobby, "Join")
        await host.press(lobby, "Start")

    async def close(self):
        await asyncio.gather(*(device.http.close() for device in self._devices))
