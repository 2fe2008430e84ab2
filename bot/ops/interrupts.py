"""Letting a short piece of work finish before Ctrl-C or SIGTERM stops the program."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class Interrupts:
    """While it is in use, this receives those of the two signals that would raise KeyboardInterrupt."""

    def __init__(self) -> None:
        self._is_holding = False
        self._is_pending = False
        self._taken: list[signal.Signals] = []

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():  # no other gets signals
            for number in (signal.SIGINT, signal.SIGTERM):
                if signal.getsignal(number) is signal.default_int_handler:
                    signal.signal(number, self._receive)
                    self._taken.append(number)
        return self

    def __exit__(self, *_: object) -> None:
        while self._taken:
            signal.signal(self._taken.pop(), signal.default_int_handler)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep one signal back until the end of a block. A second does not wait."""
        self._is_holding = True
        try:
            yield
        finally:
            self._is_holding = False
        if self._is_pending:
            raise KeyboardInterrupt

    def _receive(self, *_: object) -> None:
        if self._is_pending or not self._is_holding:
            raise KeyboardInterrupt
        self._is_pending = True
