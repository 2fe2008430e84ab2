"""Where the CPU time of a whole move goes, found by sampling the event loop's stack."""

import inspect
import signal
import time
from collections import Counter
from contextlib import contextmanager

from benchmarks.bare_bot import bare_bot, open_tables, play
from benchmarks.moves import TABLES
from benchmarks.one_run import DEEPEST, TURNS
from benchmarks.report import head, row
from bot.delivery.boards import Boards
from bot.store.unit_of_work import UnitOfWork
from bot.tables import changes, drawing
from engine.games.registry import GAMES

ROUNDS = 5
SAMPLE_SECONDS = 0.001
# A sample counts for the innermost of these functions that is on the stack.
PARTS = {
    "Drawing": (drawing.board_of, drawing.hand_of, drawing.draw_table),
    "Rules, clocks and log": (changes.move,),
    "Reading": (UnitOfWork.get, UnitOfWork.get_all, UnitOfWork.find),
    "JSON and tags": (UnitOfWork.change,),
    "Keeping the board": (Boards.show, Boards.write_down, Boards._bring_up_to_date),
}
REST = "Routing and the loop"
WRITER = "SQLite's thread"

_PART_OF = {inspect.unwrap(each).__code__: part for part, functions in PARTS.items() for each in functions}


@contextmanager
def sampling(seconds):
    """Add to each part the CPU time that this thread spends in it, and to `WRITER` that of the other threads."""
    began = last = time.thread_time()
    process_began = time.process_time()

    def sample(_, frame):
        nonlocal last
        spent = time.thread_time() - last
        while frame and frame.f_code not in _PART_OF:
            frame = frame.f_back
        seconds[_PART_OF[frame.f_code] if frame else REST] += spent
        last = time.thread_time()

    usual = signal.signal(signal.SIGALRM, sample)
    signal.setitimer(signal.ITIMER_REAL, SAMPLE_SECONDS, SAMPLE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
        seconds[WRITER] += (time.process_time() - process_began) - (time.thread_time() - began)


async def shares_of(game):
    seconds = Counter()
    for _ in range(ROUNDS):
        async with bare_bot() as bot:
            plans = await open_tables(bot, game, TABLES, 1 + TURNS, DEEPEST)
            await play(bot, plans, [0])
            with sampling(seconds):
                await play(bot, plans, range(1, 1 + TURNS))
    return {part: spent / seconds.total() for part, spent in seconds.items()}


async def run():
    columns = (*PARTS, REST, WRITER)
    head("Game", *columns)
    for game in (key for key, game in GAMES.items() if not game.traits.hosted):
        shares = await shares_of(game)
        row(game, *(f"{shares.get(part, 0):.0%}" for part in columns))
