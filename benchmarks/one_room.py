"""Moves in one browser room, on a whole process. It also runs on the release, so it uses only released names.

Usage: one_room.py class|tournament PUPILS. It prints its figures as JSON.
"""

import asyncio
import json
import re
import sqlite3
import sys
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from tests.adapters.web.devices import words
from tests.faults.bots import eventually
from tests.faults.processes import Processes

PACES = {"busy": (48, 1 / 16), "alone": (4, 1.2)}  # how many moves, and the seconds from one to the next
TABLES = 8  # at which they are made
QUIET_SECONDS = 1.1  # longer than the rest between two edits of a board
MOST_IDLE = 0.02  # of a core
PATIENCE = 100
COUNT_MOVES = "SELECT count(*) FROM facts WHERE kind = 'log'"
# The release's page does not say where it is looking.
LOOKS = "sayWhereLooking" in Path("adapters/web/static/main.js").read_text(encoding="utf-8")
OPENINGS = {
    "class": "/class open odds-evens size=4 timer=0",
    "tournament": "/tournament create questions=10 days=1",
}


class Page:
    """What a page does with its socket, with no browser."""

    def __init__(self, http):
        self.http = http
        self.socket = None
        self.bytes = 0
        self.latest = {}
        self.boards = {}  # by thread
        self.thread = None
        self._done = asyncio.Event()

    async def listen(self):
        async for message in self.socket:
            self.bytes += len(message.data)
            frame = json.loads(message.data)
            self.latest[frame["kind"]] = frame
            if frame["kind"] == "done":
                self._done.set()
            elif frame["kind"] == "board":
                self.boards[frame["thread"]] = frame
            elif frame["kind"] == "own" and frame["table"] and frame["table"]["thread"] != self.thread:
                self.thread = frame["table"]["thread"]
                if LOOKS:
                    await self.socket.send_json({"kind": "look", "text": "", "thread": self.thread})

    async def ask(self, kind, text, **more):
        self._done.clear()
        self.latest.pop("reply", None)
        await self.socket.send_json({"kind": kind, "text": text, "thread": self.thread, **more})
        await asyncio.wait_for(self._done.wait(), PATIENCE)
        assert "refused" not in self.latest, self.latest["refused"]
        assert self.latest.get("reply", {}).get("ok", True), self.latest["reply"]

    @property
    def table(self):
        return self.latest.get("own", {}).get("table")


class Room(AsyncExitStack):
    def __init__(self, process, database):
        super().__init__()
        self.process = process
        self.database = database
        self.url = f"http://127.0.0.1:{process.port}"
        self.pages = []

    def query(self, sql):
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(sql).fetchone()[0]

    async def enter(self, **credentials):
        http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True), headers={"Origin": self.url})
        await self.enter_async_context(http)
        async with http.post(f"{self.url}/enter", json=credentials) as response:
            assert response.ok, await response.text()
        page = Page(http)
        self.pages.append(page)
        return page

    async def connect(self, page):
        page.socket = await page.http.ws_connect(f"{self.url}/socket?looks&reuses")
        self.callback(asyncio.create_task(page.listen()).cancel)

    async def visit(self, page, command):
        await self.connect(page)
        await page.ask("type", command)
        await page.socket.close()

    async def begin(self, word, size):
        door = json.loads(json.loads(self.query("SELECT body FROM documents WHERE id = 'door'"))["value"])
        teacher = await self.enter(ticket=door["ticket"])
        pupils = [await self.enter(code=door["code"], nickname=nickname(number)) for number in range(size)]
        # Pages stay open only once play has begun, which makes the setting up far quicker.
        await self.visit(teacher, OPENINGS[word])
        for first in range(0, size, 32):
            await asyncio.gather(
                *(self.visit(pupil, f"/{word} join") for pupil in pupils[first : first + 32])
            )
        await self.visit(teacher, f"/{word} start")
        await self.settle()
        await asyncio.gather(*map(self.connect, self.pages))
        await eventually(lambda: all(pupil.table for pupil in pupils), PATIENCE)
        await self.settle()

    def cpu_seconds(self):
        """Read the kernel's own count for each thread, which is finer than the one in /metrics."""
        threads = Path(f"/proc/{self.process.child.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    async def settle(self):
        """Wait until the process is all but idle, and give the share of a core that it then uses."""
        async with asyncio.timeout(PATIENCE):
            while True:
                before = self.cpu_seconds()
                await asyncio.sleep(QUIET_SECONDS)
                if (idle := (self.cpu_seconds() - before) / QUIET_SECONDS) < MOST_IDLE:
                    return idle

    async def move_after(self, last):
        """Make the next move at a page's table, and give who made it. Only the last mover's board is surely new."""
        if last.thread is None:  # a match, in which nobody takes turns
            await last.ask("press", last.latest["own"]["hand"]["controls"][0]["id"], values={"answer": "1"})
            return last
        board = last.boards[last.thread]
        name = re.findall(r"(Pupil \w+)'s move", words(board["screen"]))[-1]
        mover = next(page for page in self.pages if page.latest["you"]["name"] == name)
        await mover.ask("press", board["screen"]["controls"][0]["id"], board=board["key"])
        return mover

    async def measure(self, movers, moves, gap):
        for page in self.pages:
            page.bytes = 0
        logged = self.query(COUNT_MOVES)
        cpu = self.cpu_seconds()
        began = time.monotonic()
        for number in range(moves):
            await asyncio.sleep(began + number * gap - time.monotonic())
            movers[number % TABLES] = await self.move_after(movers[number % TABLES])
        idle = await self.settle()
        cpu = self.cpu_seconds() - cpu - idle * (time.monotonic() - began)
        assert self.query(COUNT_MOVES) == logged + moves
        return {"ms": 1000 * cpu / moves, "bytes": sum(page.bytes for page in self.pages) / moves}


def nickname(number):
    """Spell a number, since nicknames that look alike are refused."""
    return "Pupil " + "".join("abcdefghjk"[int(digit)] for digit in f"{number:03}")


async def main(word, size):
    with TemporaryDirectory() as folder:
        database = str(Path(folder, "recess.db"))
        async with Processes(Path(folder)) as processes:
            process = await processes.start("serve", RECESS_DB=database, RECESS_WEB_ROOMS="Hall")
            await process.healthy(web=True)
            async with Room(process, database) as room:
                await room.begin(word, size)
                movers = [page for page in room.pages if page.table and page.table["turn"]]
                print(json.dumps({name: await room.measure(movers, *pace) for name, pace in PACES.items()}))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2])))
