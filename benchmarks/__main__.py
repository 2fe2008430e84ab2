"""Measure Recess against its targets: python -m benchmarks [NAME ...]."""

import argparse
import asyncio
import os
import platform
import sqlite3

from benchmarks import (
    crowd,
    growth,
    idling,
    live_quiz,
    move_profile,
    moves,
    neighbours,
    odds_solver,
    postgres,
    room,
    scenes,
    school_day,
    slack_lesson,
    tournament,
    year,
)
from bot.ops.interpreter import tune

BENCHMARKS = {
    "moves": moves.run,
    "move-profile": lambda: asyncio.run(move_profile.run()),
    "postgres": postgres.run,
    "crowd": lambda: asyncio.run(crowd.run()),
    "live-quiz": lambda: asyncio.run(live_quiz.run()),
    "tournament": lambda: asyncio.run(tournament.run()),
    "room": room.run,
    "growth": lambda: asyncio.run(growth.run()),
    "year": year.one_teacher,
    "whole-school": year.whole_school,
    "idling": lambda: asyncio.run(idling.run()),
    "neighbours": lambda: asyncio.run(neighbours.run()),
    "scenes": scenes.run,
    "school-day": lambda: asyncio.run(school_day.run()),
    "slack": lambda: asyncio.run(slack_lesson.run()),
    "solver": odds_solver.time_solves,
}

parser = argparse.ArgumentParser("python -m benchmarks", description="See docs/performance.md.")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"with none, all of: {', '.join(BENCHMARKS)}")
names = parser.parse_args().names
if unknown := set(names) - BENCHMARKS.keys():
    parser.error(f"there is no {', '.join(unknown)}; choose from {', '.join(BENCHMARKS)}")
tune()
print(f"{os.cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
for name in names or BENCHMARKS:
    print(f"\n## {name} (load average {os.getloadavg()[0]:.1f})", flush=True)
    BENCHMARKS[name]()
