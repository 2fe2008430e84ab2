"""Reports, exports and erasure with a year's marks, today and in the first release, on copies of one database."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import year_data
from benchmarks.release import released_tree, run_in
from benchmarks.report import head, row, verdict


class Step(NamedTuple):
    """A function of `year_steps.py`, and its targets. Seconds are for one teacher, and grow with the marks."""

    name: str
    title: str
    seconds: float | None = None
    megabytes: int | None = None
    longest_write: float | None = None
    in_release: bool = True
    in_school: bool = True


# In order, since each leaves the database to the next.
STEPS = (
    Step("upgrade", "Opening it, and any migration"),
    Step("report", "The first report after an upgrade", megabytes=150, in_release=False),
    Step("report", "A report", 0.5, 150),
    Step("next_page", "Its next page", 0.5, 150, in_school=False),
    Step("grades_page", "The Grades page", in_release=False, in_school=False),
    Step("export", "An export", 6, 200, in_school=False),
    Step("leaderboard", "The leaderboard", 0.02, in_school=False),
    Step("behind_leaderboards", "A report behind 30 leaderboards", 1, in_school=False),
    Step("behind_own_grades", "A report behind 30 pupils' own grades", 1, in_school=False),
    Step("regrade_list", "The questions to regrade", in_release=False, in_school=False),
    Step("pupils_record", "A pupil's copy of their data", in_release=False),
    Step("erase", "Erasing a pupil", longest_write=0.1),
    Step("tidy", "A tidy that erases a day", in_school=False),
    Step("regrade", "A regrade", in_release=False),
)
ROSTERS = 5  # of one teacher


def described(figures):
    if figures is None:
        return ""
    parts = ["refused" if "refused" in figures else f"{figures['seconds']:.3f} s"]
    if "cpu" in figures:
        parts.append(f"{figures['cpu']:.3f} s of CPU")
    if "longest write" in figures:
        parts.append(f"longest write {1000 * figures['longest write']:.0f} ms")
    return ", ".join([*parts, f"{figures['megabytes']:.0f} MB"])


def ratios(now, then):
    """Divide the release's time and memory by today's. The time is the longest write, if there is one."""
    if then is None or "refused" in then:
        return "", ""
    time = "longest write" if "longest write" in now else "seconds"
    return f"{then[time] / now[time]:.2f}", f"{then['megabytes'] / now['megabytes']:.2f}"


def judged(step, figures, times):
    targets = {
        "seconds": step.seconds and step.seconds * times,
        "megabytes": step.megabytes,
        "longest write": step.longest_write,
    }
    held = [figures[name] <= most for name, most in targets.items() if most]
    return verdict(all(held)) if held else ""


def run(rosters):
    with TemporaryDirectory() as folder, released_tree() as release:
        today, released = Path(folder, "today.db"), Path(folder, "released.db")
        marks, results = year_data.make(today, rosters)
        shutil.copy(today, released)
        print(f"{rosters * year_data.PUPILS:,} pupils, {marks:,} marks and {results:,} results")
        head("Work", "Today", "Release", "Times as quick", "Times as small", "Target")
        for step in STEPS:
            if step.in_school or rosters <= ROSTERS:
                now = run_in(None, "year_steps", today, step.name)
                assert "refused" not in now, f"{step.title} was refused"
                then = run_in(release, "year_steps", released, step.name) if step.in_release else None
                outcome = judged(step, now, max(1, rosters / ROSTERS))
                row(step.title, described(now), described(then), *ratios(now, then), outcome)


def one_teacher():
    run(ROSTERS)


def whole_school():
    run(10 * ROSTERS)
