"""A class of 32 on each platform, through an outage and a SIGTERM, against a real `recess serve` in real time.

tests/faults/test_school_day.py runs a longer day of the same kind on a simulated clock.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import head, percentile, row
from tests.faults.processes import Processes
from tests.faults.pupils import Timetable
from tests.faults.school_day import Stored, is_move, school_day

TIMETABLE = Timetable(minutes=1, rounds=2)


class ChildProcess:
    """The day's host: `recess serve` as an operator runs it."""

    def __init__(self, processes):
        self._processes = processes
        self._serving = None

    async def start(self, settings):
        self._serving = await self._processes.start("serve", **settings)

    async def terminate(self):
        self._serving.child.terminate()
        assert await self._serving.ended() == 0, self._serving.log


def show_waits(day):
    """Leave out the waits that the outage or the restart touched, since those measure only how long it lasted."""
    head("Platform", "Wait for", "Samples", "Median, s", "90%, s", "Longest, s")
    for platform, school_class in day.classes.items():
        answered = [action for action in school_class.app.actions if action.answer]
        spans = {
            "a reply": [(action.sent, action.sent + action.seconds) for action in answered],
            "the board": [
                (move.sent, seen) for pupil in school_class.pupils for move, seen in pupil.handovers
            ],
        }
        for name, found in spans.items():
            waits = [ended - began for began, ended in found if not day.troubled(platform, began, ended)]
            figures = (f"{percentile(waits, share):.2f}" for share in (0.5, 0.9, 1))
            row(platform.title(), name, len(waits), *figures)


async def show_moves(day):
    head("Platform", "Rolls and answers sent", "Stored", "Result shown", "Pupils timed out")
    for platform, school_class in day.classes.items():
        stored = await Stored.read(day.database, school_class.app.space)
        row(
            platform.title(),
            sum(map(is_move, school_class.app.actions)),
            sum(len(moves) for moves in (*stored.rolls.values(), *stored.verdicts.values())),
            sum(pupil.results_shown for pupil in school_class.pupils),
            len(stored.timed_out),
        )


async def run():
    with TemporaryDirectory() as folder:
        database = str(Path(folder, "recess.db"))
        async with (
            Processes(folder) as processes,
            school_day(ChildProcess(processes), database, TIMETABLE, "slack", "tournament") as day,
        ):
            await day.run()
            show_waits(day)
            await show_moves(day)
            faults = await day.faults()
            assert not faults, "\n".join(faults)
