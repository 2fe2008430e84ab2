"""Changing a question's key, or withdrawing it, for everybody who had it."""

from collections.abc import Callable, Set
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import TypeVar

from bot.banks import editing, owners
from bot.banks import service as banks
from bot.banks.editing import InBank
from bot.banks.revisions import revision_of
from bot.grades import marks
from bot.grades.activities import hidden_from
from bot.grades.batches import MarkBatch
from bot.grades.by_question import Suspects, counted_of_question, facts_of_question
from bot.grades.rulings import Rulings
from bot.grades.stored_sums import MarkReader
from bot.spaces.service import going_on
from bot.store.documents import LIVE
from bot.store.unit_of_work import UnitOfWork
from engine.classroom.activity import GradedActivity
from engine.classroom.gradebook import Line
from engine.classroom.marks import Mark
from engine.classroom.regrade import Regrade
from engine.classroom.sums import Order
from engine.ids import PersonId
from engine.messages import msg
from engine.questions.model import Question
from engine.refusals import NotFound

T = TypeVar("T")

MOST_SUSPECTS = 100  # questions that are offered for regrading without being named


@dataclass(frozen=True, slots=True)
class RegradeOutcome:
    """How many marks a regrade has changed, and the revision that would put its bank back."""

    regrade: Regrade
    gained: int
    lost: int
    dropped: int
    revision: str = ""


async def answered(uow: UnitOfWork, teacher: PersonId) -> list[InBank]:
    """List the questions that pupils have answered, latest game first, and within it the most missed first."""
    reader = await MarkReader.open(uow)
    subjects = sorted(reader.sources.keys() - await hidden_from(uow, teacher))
    async with marks.worker_for(Suspects(reader.rulings), reader.size_of(subjects)) as worker:
        async with aclosing(reader.read(subjects)) as batches:
            async for batch in batches:
                await worker.run(Suspects.add_marks, batch)
        suspects = await worker.run(Suspects.likeliest, MOST_SUSPECTS)
    found = []
    for mark in suspects:
        with suppress(NotFound):
            found.append(await _as_it_stands(uow, mark))
    return found


async def _as_it_stands(uow: UnitOfWork, mark: Mark) -> InBank:
    """Find a mark's question in its bank, or if it has gone from there, as it was played."""
    assert mark.index is not None
    name = mark.bank_name or (await revision_of(uow, mark.bank)).name
    bank = await banks.find(uow, name)
    return (bank and editing.by_id(bank, mark.asked_id)) or InBank(
        await revision_of(uow, mark.bank), mark.index
    )


async def find(uow: UnitOfWork, name: str, question_id: str) -> InBank:
    """Find a question in its bank, or failing that through a mark, since one that is deleted may still count."""
    bank = await banks.find(uow, name)
    if bank and (found := editing.by_id(bank, question_id)):
        return found
    for line in reversed(await _pick(uow, counted_of_question, question_id, hidden=set())):
        if line.mark.bank_name in ("", name):
            return await _as_it_stands(uow, line.mark)
    raise NotFound(msg("That question is not here any more. Type /grades regrade to see the rest."))


async def _pick(
    uow: UnitOfWork,
    job: Callable[[Rulings, MarkBatch, str], list[tuple[Order, T]]],
    question_id: str,
    hidden: Set[str],
) -> list[T]:
    """Give what a job picks from the activities that asked a question, the earliest first. No others are read."""
    reader = await MarkReader.open(uow)
    every = reader.sums(sorted(reader.sources.keys() - hidden))
    subjects = [sums.id async for sums in every if question_id in sums.asked]
    picked = []
    size = reader.size_of(subjects)
    async with marks.worker_for(reader.rulings, size) as worker, aclosing(reader.read(subjects)) as batches:
        async for batch in batches:
            picked += await worker.run(job, batch, question_id)
    return [each for _, each in sorted(picked, key=itemgetter(0))]


async def _ledger_of(uow: UnitOfWork, teacher: PersonId, found: InBank) -> marks.Ledger:
    facts = await _pick(uow, facts_of_question, found.question.id, await hidden_from(uow, teacher))
    return await marks.with_rulings(uow, facts)


async def lines_of(uow: UnitOfWork, teacher: PersonId, found: InBank) -> list[Line]:
    return await _lines_in(await _ledger_of(uow, teacher, found), found)


async def _lines_in(ledger: marks.Ledger, found: InBank) -> list[Line]:
    lines = await ledger.work_out(list, every_attempt=True)
    return [line for line in lines if line.mark.is_from(found.bank.name, found.question)]


async def regrade(
    uow: UnitOfWork, teacher: PersonId, found: InBank, question: Question | None
) -> RegradeOutcome:
    """Mark everybody's answers by another key, or with no question take them out. The bank is changed to match."""
    ledger = await _ledger_of(uow, teacher, found)
    going: list[str] = [activity.id for activity in await going_on(uow)]
    going += [activity.id for activity in await uow.find(GradedActivity, LIVE)]
    decision = Regrade(
        id=uow.luck.id(),
        number=1 + max((earlier.number for earlier in ledger.regrades), default=0),
        bank=found.bank.name,
        strict_accents=found.bank.strict_accents,
        language=found.bank.language,
        question=question or found.question,
        before=found.question,
        withdrawn=question is None,
        at=uow.time_of_day,
        under_way=tuple(going),
        others=tuple(sorted(await hidden_from(uow, teacher))),
    )
    uow.save(decision)
    before = await _lines_in(ledger, found)
    is_their_bank = await owners.may_change(uow, teacher, found.bank.name)
    revision = await _change_bank(uow, found, question) if is_their_bank else ""
    if question is None:
        return RegradeOutcome(decision, 0, 0, len(before), revision)
    regraded = replace(ledger, regrades=[*ledger.regrades, decision])
    after = {_identity(line): line.right for line in await regraded.work_out(list, every_attempt=True)}
    changed = [line for line in before if after.get(_identity(line), line.right) != line.right]
    lost = sum(line.right for line in changed)
    return RegradeOutcome(decision, len(changed) - lost, lost, 0, revision)


def _identity(line: Line) -> tuple[object, ...]:
    return line.person, line.at, line.mark.table, line.mark.given


async def _change_bank(uow: UnitOfWork, found: InBank, question: Question | None) -> str:
    bank = await banks.find(uow, found.bank.name)
    current = editing.by_id(bank, found.question.id) if bank else None
    if current is None or current.question == question:
        return ""
    if question:
        return (await editing.change(uow, current, question))[1]
    return await editing.delete(uow, current) if len(current.bank.questions) > 1 else ""


async def undo(uow: UnitOfWork, teacher: PersonId, regrade_id: str, revision: str) -> Regrade:
    decision = await uow.get(Regrade, regrade_id)
    if decision is None:
        raise NotFound(msg("That has been undone already. Type /grades regrade to see the question."))
    uow.delete(decision)
    if revision and await owners.may_change(uow, teacher, decision.bank):
        with suppress(NotFound):  # the marks go back even if the bank no longer can
            await editing.revert(uow, revision, decision.question.id)
    return decision
