import asyncio
import os
import socket
import sys

import pytest
from hypothesis import settings

from tests.fakes.virtual_time import VirtualLoop

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--game", help="run the common suite on one game, registered or not, as module:Class")
    parser.addoption("--rewrite", action="store_true", help="rewrite golden transcripts and generated docs")


def pytest_collection_modifyitems(config, items):
    """Leave out the tests that need Linux anywhere else. They do not skip, since in CI that is a failure."""
    if sys.platform != "linux":
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("linux")])
        items[:] = [item for item in items if not item.get_closest_marker("linux")]


def pytest_asyncio_loop_factories(item):
    if item.get_closest_marker("virtual_time"):
        return {"virtual": VirtualLoop}
    return {"real": asyncio.new_event_loop}


@pytest.fixture(autouse=True, scope="session")
def _loopback_only():
    """Fail any attempt to look up a host other than this machine."""
    look_up = socket.getaddrinfo

    def guarded(host, *args, **kwargs):
        name = host.decode() if isinstance(host, bytes) else host
        if name not in (None, "localhost", "::1") and not name.startswith("127."):
            raise AssertionError(f"a test tried to reach {name}")
        return look_up(host, *args, **kwargs)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", guarded)
        yield


@pytest.fixture
def golden(request):
    """Compare some text with a file that `--rewrite` refreshes."""

    def compare(path, text):
        if request.config.getoption("--rewrite"):
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
        assert path.read_text(encoding="utf-8") == text, f"{path.name} is out of date: run pytest --rewrite"

    return compare


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a test that skips has failed."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
