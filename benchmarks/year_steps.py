"""One step of `year.py`, in a process of its own: year_steps.py DATABASE STEP. It prints its figures as JSON.

The release runs this too, so it uses only released names, but for the teacher's page.
"""

import asyncio
import json
import re
import resource
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

from bot.interpreter import tune

from adapters.chat import Place, Request, User
from adapters.storage.sqlite import SqliteStore
from adapters.storage.store import Change, Fact
from bot.console import Console

PLACE, TEACHER = Place("console:local", "general"), User("teacher", "Teacher", admin=True)
DAY = 86_400
PUPILS_AT_ONCE = 30
LOOK_SECONDS = 0.05  # between looks at the workers' memory


class Refused(Exception):
    pass


async def ask(console, text="", user=TEACHER, press=""):
    replies = []

    async def respond(reply):
        replies.append(reply)

    await console.bot.serve(Request(PLACE, user, text=text, press=press), respond)
    if not replies[0].ok:
        raise Refused(text)
    return replies[0]


def control(reply, label):
    return next(each.id for each in reply.screen.controls if label in getattr(each, "label", ""))


def pupil(number):
    return User(f"pupil0-{number}", f"Pupil 0-{number}")


def cpu_seconds():
    """Give this process's, with those of its workers that have ended."""
    workers = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + workers.ru_utime + workers.ru_stime


async def timed(work):
    began, cpu = time.perf_counter(), cpu_seconds()
    await work
    return {"seconds": time.perf_counter() - began, "cpu": cpu_seconds() - cpu}


async def longest_write(console, work):
    """Commit a fact to another space every 5 ms until some work is done. A wait counts from when one was due."""
    task, waits = asyncio.create_task(timed(work)), []
    while not task.done():
        due = time.perf_counter() + 0.005
        await asyncio.sleep(0.005)
        move = Fact("log", "table", "", time.time(), "{}")
        await console.store.commit(Change("console:other", facts=[move]))
        waits.append(time.perf_counter() - due)
    return {"seconds": task.result()["seconds"], "longest write": max(waits)}


async def upgrade(_console):
    return {}


async def report(console):
    return await timed(ask(console, "/grades report"))


async def next_page(console):
    first = await ask(console, "/grades report")
    return await timed(ask(console, press=control(first, "More")))


async def export(console):
    return await timed(ask(console, "/grades export"))


async def grades_page(console):
    from bot.pages.grades import grades
    from bot.pages.rendering import Renderer
    from bot.pages.section import Visit
    from bot.people.service import recognise
    from bot.routing.call import Call

    visitor = SimpleNamespace(room=None, space_name="School")
    frame = {
        "page": SimpleNamespace(name="grades", title="Grades", under=""),
        "menu": [],
        "visitor": visitor,
        "query": {},
    }

    async def show(uow):
        call = Call(uow, Request(PLACE, TEACHER), await recognise(uow, TEACHER), None, {}, access="teacher")
        values = await grades(Visit(call, await call.actor(), {}, None, None))
        Renderer(None).render("grades", "local", frame | values)

    return await timed(console.bot.database.transact(PLACE.space, show))


async def leaderboard(console):
    await ask(console, "/recess leaderboard", pupil(0))  # which stores the ratings, if they are not yet
    return await timed(ask(console, "/recess leaderboard", pupil(1)))


async def report_behind(console, text):
    class_asks = asyncio.gather(*(ask(console, text, pupil(n)) for n in range(PUPILS_AT_ONCE)))
    await asyncio.sleep(0)
    figures = await timed(ask(console, "/grades report"))
    await class_asks
    return figures


async def behind_leaderboards(console):
    return await report_behind(console, "/recess leaderboard")


async def behind_own_grades(console):
    return await report_behind(console, "/grades mine")


async def regrade_list(console):
    return await timed(ask(console, "/grades regrade"))


async def regrade(console):
    return await timed(ask(console, "/grades regrade unit-1 3 answer=Heat"))


async def pupils_record(console):
    return await timed(ask(console, "/recess export", pupil(0)))


async def erase(console):
    question = await ask(console, "/recess forget pupil=pupil0-29")
    return await longest_write(console, ask(console, press=control(question, "Yes")))


async def tidy(console):
    """Shorten the retention period, so that the next tidy erases the year's first day."""
    first = await console.store.facts(PLACE.space, "result", until=time.time() - 270 * DAY)
    due = (time.time() // DAY + 2) * DAY
    await ask(console, f"/recess settings retention={int((due - first[0].at) // DAY)}")
    figures = await longest_write(console, console.wait(due + 1 - console.now))
    assert not await console.store.facts(PLACE.space, "result", until=first[0].at + 1)
    return figures


def peak_megabytes(process):
    """Give a process's peak resident memory. Its `ru_maxrss` would start from its parent's."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(found[1]) / 1024 if found else 0  # one that has ended has none


def watch_workers(peaks):
    """Keep noting the peak memory of each worker, which cannot be read once it has ended."""
    while True:
        time.sleep(LOOK_SECONDS)
        with suppress(OSError):  # a thread or a worker has just ended
            for thread in (each for each in threading.enumerate() if each.name.startswith("worker")):
                for child in Path(f"/proc/self/task/{thread.native_id}/children").read_text().split():
                    if "worker" in Path(f"/proc/{child}/cmdline").read_text():  # and no longer a copy of this
                        peaks.append(peak_megabytes(child))


async def main(database, step):
    workers = [0]
    threading.Thread(target=watch_workers, args=(workers,), daemon=True).start()
    began = time.perf_counter()
    store = await SqliteStore.open(Path(database))
    opened = time.perf_counter() - began
    try:
        console = await Console.open(store)
        console.store = store
        figures = {"seconds": opened} | await globals()[step](console)
        await console.settle()
    except Refused:
        figures = {"refused": True}
    finally:
        await store.close()
    print(json.dumps(figures | {"megabytes": peak_megabytes("self") + max(workers)}))


if __name__ == "__main__":
    tune()
    asyncio.run(main(*sys.argv[1:]))
