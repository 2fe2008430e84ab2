"""The workbook and CSV file of a report. Only the answers that go into it are held in memory."""

from contextlib import aclosing

from adapters.chat import File
from adapters.worker import WorkerProcess
from bot.grades.marks import worker_for
from bot.grades.reports import Report
from bot.grades.workbook import Workbook
from engine.classroom.markbook import Markbook

SUMS_AT_ONCE = 50


async def export_files(report: Report, markbook: Markbook) -> list[File]:
    async with worker_for(Workbook(report.reader.rulings, report.names), report.size) as worker:
        await _add_detail(worker, report)
        await add_latest_answers(worker, report)
        contents = await worker.run(Workbook.contents, report.graded, report.practice, markbook)
    return [File(name, content) for name, content in contents.items()]


async def _add_detail(worker: WorkerProcess[Workbook], report: Report) -> None:
    waiting = []
    async for sums in report.reader.sums(report.work, report.period, needs_detail=lambda _: True):
        if sums.graded:
            waiting.append(sums.graded)
        if len(waiting) >= SUMS_AT_ONCE:
            await worker.run(Workbook.add_sums, waiting)
            waiting = []
    await worker.run(Workbook.add_sums, waiting)


async def add_latest_answers(worker: WorkerProcess[Workbook], report: Report) -> None:
    reader = report.reader
    async with aclosing(reader.read(reader.latest_first(report.subjects), report.period)) as batches:
        async for batch in batches:
            await worker.run(Workbook.add_marks, batch)
            # No line that is still to come is after the end of this batch's oldest activity.
            if await worker.run(Workbook.has_all_after, reader.sources[batch.subjects[-1]].last):
                break
