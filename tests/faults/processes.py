"""Whole `recess` processes, which can reach only loopback, and a way to look into their database."""

import asyncio
import json
import os
import sqlite3
import sys
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path

import aiohttp

from tests.bot.school import Said
from tests.faults.bots import eventually
from tests.postgres import PASSWORD, free_port, run_sql

ROOT = Path(__file__).parents[2]


async def query(database, sql):
    if "://" in database:
        return await run_sql(database, sql)
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


class Process:
    """`log` is all that it has written to standard error."""

    def __init__(self, child, port):
        self.child, self.port, self.log = child, port, ""
        self._reading = asyncio.create_task(self._read_log())

    async def _read_log(self):
        while chunk := await self.child.stderr.read(65536):
            self.log += chunk.decode(errors="replace")

    async def ended(self):
        await self._reading
        return await self.child.wait()

    async def kill(self):
        with suppress(ProcessLookupError):
            self.child.kill()
        await self.ended()

    async def get(self, path):
        async with (
            aiohttp.ClientSession() as http,
            http.get(f"http://127.0.0.1:{self.port}{path}") as response,
        ):
            return response.status, await response.text()

    async def healthy(self, **platforms):
        """Wait until the health check passes, with just these platforms connected or not."""

        async def passes():
            assert self.child.returncode is None, self.log
            with suppress(aiohttp.ClientError):
                status, text = await self.get("/health")
                return status == 200 and json.loads(text)["platforms"] == platforms

        await eventually(passes)

    async def send(self, **line):
        """Ask `recess console --json` for one thing."""
        self.child.stdin.write(json.dumps(line).encode() + b"\n")
        answer = await self.child.stdout.readline()
        assert answer, self.log
        return Said(json.loads(answer))


class Processes(AsyncExitStack):
    """On leaving, it kills what it started and checks that no log holds a traceback or a secret."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    async def start(self, arguments, *platforms, under=(), **settings):
        """`under` is a command that runs it, such as prlimit with its options."""
        port, nowhere = free_port(), f"127.0.0.1:{free_port()}"
        environment = {
            # Python on Windows cannot open a socket without SYSTEMROOT.
            **{name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ},
            "PYTHONPATH": str(ROOT),
            "RECESS_PORT": str(port),
            "RECESS_DISCORD_API_URL": f"http://{nowhere}/api/v10",
            "RECESS_DISCORD_GATEWAY_URL": f"ws://{nowhere}/gateway",
            "RECESS_SLACK_API_URL": f"http://{nowhere}/api/",
        }
        for platform in platforms:
            environment |= platform.environment
        environment |= settings
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        child = await asyncio.create_subprocess_exec(
            *under,
            sys.executable,
            "-m",
            "bot",
            *arguments.split(),
            env=environment,
            cwd=self._folder,
            limit=1 << 24,
            **pipes,
        )
        secrets = [value for name, value in environment.items() if name.endswith("TOKEN") and value]
        secrets += [PASSWORD, *(secret for platform in platforms for secret in platform.secrets)]
        self.push_async_callback(_finish, process := Process(child, port), secrets)
        return process


async def _finish(process, secrets):
    await process.kill()
    process.child.stdin.close()
    assert not [word for word in ("Traceback", *secrets) if word in process.log], process.log
