"""`recess serve` with no tokens."""

import asyncio
import re
import sys

import aiohttp
import pytest

pytestmark = pytest.mark.linux  # elsewhere, terminate() kills


async def test_it_prints_a_link_that_works_on_the_port_of_the_health_check(tmp_path, request):
    settings = {"RECESS_PORT": "0", "PYTHONPATH": str(request.config.rootpath)}
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "serve", cwd=tmp_path, env=settings, stdout=pipe, stderr=pipe
    )
    try:
        await process.stdout.readline()
        line = (await process.stdout.readline()).decode()
        url, ticket = re.search(r"(http://127\.0\.0\.1:\d+)/#teacher=(\S+)", line).groups()
        async with aiohttp.ClientSession(url, headers={"Origin": url}) as http:
            assert (await http.post("/enter", json={"ticket": ticket})).ok
            assert (await (await http.get("/health")).json())["platforms"] == {"web": True}
    finally:
        process.terminate()
        _, log = await process.communicate()
    assert process.returncode == 0
    assert ticket.encode() not in log
