"""The suite can be collected where there is no Unix, less the tests that need Linux.

Run as a script, this is pytest with Unix's modules and functions taken away.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


class WithoutUnix:
    """A plugin. It acts once pytest itself has started, and just before the tests are imported."""

    def pytest_collection(self):
        for module in ("resource", "fcntl", "pwd", "grp", "termios", "pty"):
            sys.modules[module] = None
        for name in ("geteuid", "getuid", "chown", "fork", "killpg", "mkfifo"):
            vars(os).pop(name, None)
        for name in ("SIGKILL", "SIGSTOP", "SIGHUP"):
            vars(signal).pop(name, None)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection_modifyitems(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "platform", "win32")
            return (yield)


def test_every_test_that_does_not_need_linux_is_collected():
    command = [sys.executable, __file__, "--collect-only", "--quiet"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr
    assert "test_database.py::test_a_locked_database" in done.stdout
    assert "test_database.py::test_a_full_disk" not in done.stdout


if __name__ == "__main__":
    # These choose their own code by the real platform, so they must be loaded while Unix is still there.
    for library in ("asyncio", "filelock", "psutil", "uuid", "getpass"):
        __import__(library)
    sys.exit(pytest.main(sys.argv[1:], plugins=[WithoutUnix()]))
