"""A short rehearsal in a real channel, which is what `recess doctor --live` runs.

The steps are the same everywhere, and are here. To take part, a platform's `Chat` provides one method,
`rehearsal(channel)`: an async context manager that gives a `Rehearsal`. It must

- work on a chat that is not running, and use the web API alone. A socket of its own would take requests away from
  a bot that is serving a class;
- make the same calls that a lesson makes, so that a pass means something;
- raise ChatError, in words that say how to mend the fault, for everything that can be foreseen. On entry that is a
  bad token, or a channel that is misnamed or out of sight;
- put the screens and the title that it is given into its chat's language, since no bot has done so.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Protocol, TypeVar, runtime_checkable

from adapters.chat import CannotStart, ChatError, File, Finding
from engine.messages import layout, msg, plural
from engine.screen import Button, Screen, say

T = TypeVar("T")
log = logging.getLogger(__name__)

STEP_SECONDS = 30
THREAD_TITLE = msg("Recess rehearsal")
SAMPLE = File("recess-rehearsal.csv", b"Pupil,Score\r\nNobody,0\r\n")

# Nothing listens for this button. It is there because every board has buttons.
_BUTTON = Button("rehearsal", msg("Do not press"))
_FIRST = say(msg("This is a rehearsal of Recess. It will be removed in a moment."), _BUTTON)
_EDITED = say(msg("This is a rehearsal of Recess, and this message has been edited."), _BUTTON)
_IN_THREAD = say(msg("This is where a table would play."))


class Rehearsal(Protocol):
    """One channel, and a record of everything that has been made in it. Every call raises ChatError."""

    async def post(self, screen: Screen, thread: str | None = None) -> str:
        """Post a message in the channel, or in one of its threads, and give its id."""

    async def edit(self, message: str, screen: Screen) -> None:
        """Redraw a message that was posted in the channel itself."""

    async def open_thread(self, title: str) -> str:
        """Open a thread, and give its id."""

    async def send_file(self, file: File) -> None:
        """Upload a file to the channel."""

    async def clean_up(self) -> None:
        """Remove all that was made. Go on past a failure, and then raise one error that says what is left."""


@runtime_checkable
class Rehearses(Protocol):
    """A `Chat` that can rehearse."""

    def rehearsal(self, channel: str) -> AbstractAsyncContextManager[Rehearsal]:
        """Find the channel that the operator named, by its id or its link. Raises ChatError or CannotStart."""


async def rehearse(chat: Rehearses, channel: str, report: Callable[[Finding], None]) -> bool:
    """Try each step, report it as it ends, and say whether all of them worked.

    A failure skips only the steps that depend on it, so one run finds every missing permission.
    """
    steps = _Steps(report)
    async with AsyncExitStack() as stack:
        rehearsal = await steps.run(
            msg("Find the channel"), stack.enter_async_context(chat.rehearsal(channel))
        )
        if rehearsal is None:
            return False
        try:
            await _perform(rehearsal, steps)
        finally:  # after Ctrl-C too
            await steps.run(msg("Clean up"), rehearsal.clean_up())
    return steps.all_worked


async def _perform(rehearsal: Rehearsal, steps: "_Steps") -> None:
    message = await steps.run(msg("Post a message"), rehearsal.post(_FIRST))
    if message is not None:
        await steps.run(msg("Edit the message"), rehearsal.edit(message, _EDITED))
    thread = await steps.run(msg("Open a thread"), rehearsal.open_thread(THREAD_TITLE))
    if thread is not None:
        await steps.run(msg("Post in the thread"), rehearsal.post(_IN_THREAD, thread))
    await steps.run(msg("Send a file"), rehearsal.send_file(SAMPLE))


class _Steps:
    """Turns the outcome of each step into a finding."""

    def __init__(self, report: Callable[[Finding], None]) -> None:
        self._report = report
        self.all_worked = True

    async def run(self, name: str, step: Awaitable[T]) -> T | None:
        """Give the step's result, or None if it failed."""
        try:
            async with asyncio.timeout(STEP_SECONDS):
                result = await step
        except (ChatError, CannotStart) as error:
            advice = str(error)
        except TimeoutError:
            advice = plural(
                "There was no answer in {count} second. Check the network and any proxy.",
                "There was no answer in {count} seconds. Check the network and any proxy.",
                STEP_SECONDS,
            )
        except Exception:
            log.exception("A step of the rehearsal failed")
            advice = msg("This is a fault in Recess. Please report it, with the lines of the log above.")
        else:
            self._report(Finding(True, name + "."))
            return result
        self.all_worked = False
        self._report(Finding(False, layout("{}: {}", name, advice)))
        return None
