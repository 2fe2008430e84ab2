import pytest

from tests.bot.conftest import _no_unexpected_faults, school
from tests.faults.bots import Site
from tests.faults.on_discord import Discord
from tests.faults.on_slack import Slack
from tests.faults.processes import Processes
from tests.postgres import database, postgres, postgres_url

__all__ = ["_no_unexpected_faults", "database", "postgres", "postgres_url", "school"]


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server


@pytest.fixture
async def slack():
    async with Slack() as server:
        yield server


@pytest.fixture(params=["discord", "slack"])
def platform(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def site(platform, tmp_path):
    async with Site(platform, str(tmp_path / "recess.db")) as site:
        await site.add_bot()
        yield site


@pytest.fixture
async def processes(tmp_path):
    async with Processes(tmp_path) as processes:
        yield processes
