"""What runs in a worker's own process. It is apart from `worker.py` to spare that process the memory of asyncio."""

import gc
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

_MOST_MEMORY = 768 * 1024 * 1024
_NICENESS = 5  # which still leaves it a quarter of a busy core, to finish in time

_kept: list[object] = []


def unpack(pipe: IO[bytes]) -> Any:
    return pickle.load(pipe)  # noqa: S301 (both ends of the pipe are ours)


def keep(kept: object) -> None:
    _kept.append(kept)


def give_way() -> None:
    """Let games go first, where this process has to share a core with them."""
    if sys.platform != "win32":
        os.nice(_NICENESS)


def on_kept(job: Callable[..., object], /, *args: object, **named: object) -> object:
    return job(_kept[0], *args, **named)


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))


def work() -> None:
    _limit_memory()
    gc.set_threshold(10_000)  # most objects are gone by then, and so are never examined
    with suppress(EOFError):  # there are no more jobs
        while True:
            sys.stdout.buffer.write(pickle.dumps(_try(unpack(sys.stdin.buffer))))
            sys.stdout.buffer.flush()


def _try(job: Callable[[], object]) -> tuple[bool, object]:
    try:
        return False, job()
    except MemoryError:
        return True, MemoryError()  # a new one, since the old one's traceback holds on to the memory
    except Exception as error:
        return True, error
