"""Settings of Python's own, and of the process's, that suit a server."""

import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

log = logging.getLogger(__name__)

# macOS calls its hard limit infinite, yet refuses a soft one above 10,240 on older versions.
WANTED_FILES = (65_536, 10_240)
FEW_FILES = 1024


def tune() -> None:
    """Call this before the heavy imports, which it also speeds up."""
    # The objects of a whole burst of moves are gone by then, and so are never examined.
    gc.set_threshold(50_000)
    # A move gives up the GIL dozens of times, and beside a busy thread waits this long to get it back.
    sys.setswitchinterval(0.0001)


@contextmanager
def loading() -> Iterator[None]:
    """Keep the garbage collector away from what is imported meanwhile, nearly all of which lasts for good."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def allow_more_files() -> None:
    """Raise the soft limit on open files, which counts every socket and on a Mac starts at 256."""
    if sys.platform == "win32":
        return  # it has no such limit on sockets
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return
    for wanted in WANTED_FILES:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if allowed > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
                soft = allowed
    if soft < FEW_FILES:
        log.warning(
            "This process may open only %d files, and each pupil in the browser room needs one."
            " For a large room, raise the hard limit (ulimit -Hn, or LimitNOFILE for systemd).",
            soft,
        )
