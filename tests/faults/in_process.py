"""`recess serve` in the test's own process, where it can run on a simulated clock."""

import asyncio
import gc
import signal
from itertools import count

import pytest

from bot import app
from bot.clock import Luck
from bot.ops.settings import Settings


class InProcess:
    def __init__(self):
        self._serving = None

    async def start(self, settings):
        values = {name.lower(): value for name, value in settings.items()}
        self._serving = asyncio.create_task(app.serve(Settings(_env_file=None, recess_port=0, **values)))
        await asyncio.sleep(0)  # by which time it has caught the signals

    async def terminate(self):
        """Send a real SIGTERM, and wait for the bot to end."""
        if not self._serving.done():
            signal.raise_signal(signal.SIGTERM)
        await self._serving

    async def close(self):
        if self._serving and self._serving.cancel():
            await asyncio.wait([self._serving])


@pytest.fixture
async def in_process(monkeypatch):
    starts = count()
    monkeypatch.setattr(app, "Luck", lambda: Luck(f"start {next(starts)}"))
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    host = InProcess()
    yield host
    await host.close()
    gc.unfreeze()
