"""Heavy work in a process of its own, since a busy thread would keep the GIL from every game's database writes.

Each job, or each `WorkerProcess`'s series of jobs, gets a new process, which ends with it.
`worker_loop.py` is what runs there.
"""

import asyncio
import io
import pickle
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Concatenate, Generic, ParamSpec, Self, TypeVar, cast

from adapters.worker_loop import give_way, keep, on_kept, unpack

T = TypeVar("T")
K = TypeVar("K")
P = ParamSpec("P")

_WATCHERS = ThreadPoolExecutor(2, "worker")  # so at most two processes run at once
# Two more for each type of kept object. So an import never waits for an export, which may itself wait for sums.
_TURNS: defaultdict[type, threading.Semaphore] = defaultdict(partial(threading.Semaphore, 2))
_COMMAND = (sys.executable, "-c", "from adapters.worker_loop import work; work()")
_ROOT = Path(__file__).parents[1]


class TooMuch(Exception):
    """A job ran out of time or memory."""


class OutOfMemory(TooMuch):
    """A job asked for more memory than its process may have."""


async def run_apart(job: Callable[[], T], seconds: float) -> T:
    """Give what a job returns, or raise what it raises. The job and its outcome must pickle."""
    answer = await asyncio.get_running_loop().run_in_executor(_WATCHERS, partial(_watch, job, seconds))
    return cast("T", _outcome_of(*answer))


class WorkerProcess(Generic[K]):
    """Runs jobs one after another on an object that it keeps, so that data can be handed over a piece at a time.

    Use it with `async with`. The object, the jobs, their arguments and their outcomes must pickle.

    Args:
        kept: Is given to each job as its first argument.
        seconds: The time that each job may take.
        apart: False where the work is too light to be worth a process, so that a thread does it.
    """

    def __init__(self, kept: K, seconds: float, *, apart: bool = True) -> None:
        self._kept = kept
        self._seconds = seconds
        self._apart = apart
        self._turns = _TURNS[type(kept)]
        self._thread = ThreadPoolExecutor(1, "worker")
        self._process: subprocess.Popen[bytes] | None = None
        self._is_closed = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._is_closed = True
        if self._process:
            self._process.kill()  # which also ends a job whose caller was cancelled
            await asyncio.shield(self._in_thread(self._clear_up))
        elif self._apart:
            self._thread.submit(self._clear_up)  # in case it is starting just now
        self._thread.shutdown(wait=False)

    async def run(self, job: Callable[Concatenate[K, P], T], *args: P.args, **named: P.kwargs) -> T:
        """Give what a job returns, or raise what it raises, or TooMuch."""
        if not self._apart:
            return await asyncio.to_thread(job, self._kept, *args, **named)
        return cast("T", await self._in_thread(partial(self._run, partial(on_kept, job, *args, **named))))

    def _in_thread(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _run(self, job: Callable[[], object]) -> object:
        if self._process is None:
            self._start()
            self._exchange(give_way)
            self._exchange(partial(keep, self._kept))
        return self._exchange(job)

    def _start(self) -> None:
        self._turns.acquire()
        try:
            self._process = subprocess.Popen(  # noqa: S603 (the command is fixed)
                _COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=_ROOT
            )
        except OSError:
            self._turns.release()
            raise

    def _exchange(self, job: Callable[[], object]) -> object:
        process = self._process
        if self._is_closed or not (process and process.stdin and process.stdout):
            raise TooMuch
        alarm = threading.Timer(self._seconds, process.kill)
        alarm.start()
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            answer = unpack(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:  # it has ended
            raise TooMuch from error
        finally:
            alarm.cancel()
        return _outcome_of(*answer)

    def _clear_up(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()  # which closes its pipes, and waits for it
            self._turns.release()


def _outcome_of(failed: bool, outcome: object) -> object:
    if isinstance(outcome, MemoryError):
        raise OutOfMemory
    if failed:
        raise cast("Exception", outcome)
    return outcome


def _watch(job: Callable[[], object], seconds: float) -> tuple[bool, object]:
    try:
        done = subprocess.run(  # noqa: S603 (the command is fixed)
            _COMMAND,
            input=pickle.dumps(job),
            stdout=subprocess.PIPE,
            cwd=_ROOT,
            timeout=seconds,
            check=True,
        )
    except subprocess.SubprocessError as error:
        raise TooMuch from error
    return cast("tuple[bool, object]", unpack(io.BytesIO(done.stdout)))
