import pytest

from tests.adapters.slack.scripted import running
from tests.fakes.slack_rates import ManualTime
from tests.fakes.slack_server import FakeSlack


@pytest.fixture
async def rig():
    async with running() as rig:
        yield rig


@pytest.fixture
def time():
    return ManualTime()


@pytest.fixture
async def slack(time):
    """A workspace that nothing is connected to."""
    async with FakeSlack(now=time.now) as slack:
        yield slack


@pytest.fixture
async def timed():
    """The adapter with its real timing, at 150 ms a call. For a test on virtual time."""
    async with running(manual_time=False) as rig:
        rig.slack.latency = 0.15
        yield rig
