"""Ctrl-C and SIGTERM while the console is answering a line."""

import asyncio
import io
import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from adapters.storage.sqlite import SqliteStore
from bot.console import Console, converse
from bot.ops.interrupts import Interrupts

LINE = b'{"user": "ana", "text": "/play odds-evens"}\n'
SIGNALS = (signal.SIGINT, signal.SIGTERM)


@pytest.fixture(autouse=True)
def both_interrupt():
    """Do as `recess console` does for SIGTERM. A shell ignores SIGINT for what it runs in the background."""
    usual = {number: signal.signal(number, signal.default_int_handler) for number in SIGNALS}
    yield
    for number, handler in usual.items():
        signal.signal(number, handler)


@pytest.mark.parametrize("number", SIGNALS)
def test_the_line_that_is_under_way_is_answered_and_no_other(number, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(LINE * 2)))
    with asyncio.Runner() as runner:
        store = runner.run(SqliteStore.open(tmp_path / "recess.db"))
        console = runner.run(Console.open(store))
        signals = [number]
        console.bot.database.listeners.append(lambda _: signals and signal.raise_signal(signals.pop()))
        with pytest.raises(KeyboardInterrupt):
            converse(runner, console, as_json=True)
        runner.run(store.close())
        assert signal.getsignal(number) is signal.default_int_handler
    (answer,) = map(json.loads, capsys.readouterr().out.splitlines())
    assert answer["tables"][0]["status"] == "lobby"


def test_a_second_signal_does_not_wait():
    survived = []

    def work():
        for count in (1, 2):
            signal.raise_signal(signal.SIGINT)
            survived.append(count)

    with pytest.raises(KeyboardInterrupt), Interrupts() as interrupts, interrupts.held():
        work()
    assert survived == [1]


def test_another_thread_leaves_the_signals_alone():
    def handler_meanwhile():
        with Interrupts():
            return signal.getsignal(signal.SIGINT)

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(handler_meanwhile).result() is signal.default_int_handler
