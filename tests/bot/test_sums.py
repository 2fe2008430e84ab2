"""Reports come from stored sums, and must say exactly what going through every mark would."""

import asyncio
from random import Random

import pytest

from adapters.storage.store import Fact
from adapters.worker import WorkerProcess
from bot.banks.editing import InBank
from bot.banks.revisions import keep_revision
from bot.clock import HeldClock, Luck
from bot.features import REGISTRY
from bot.grades import exporting, personal_data, regrades, stored_sums, workbook
from bot.grades.marks import ledger
from bot.grades.models import ACTIVITY_SUMS, MARK, Appeal
from bot.grades.reports import accuracy_since, report_of
from bot.grades.service import Scope, marks_of
from bot.privacy.service import begin_to_forget
from bot.rosters.models import Roster
from bot.spaces.erasing import being_erased, erase_a_piece
from bot.spaces.housekeeping import tidy
from bot.spaces.models import Space
from bot.store.database import Database
from engine.classroom import gradebook_sheets
from engine.classroom.activity import GradedActivity
from engine.classroom.attempt import Attempt
from engine.classroom.gradebook import accuracy_by_person, apart, appeal_id, breakdown, grouped, score, totals
from engine.classroom.gradebook_screen import misses
from engine.classroom.markbook import marked_work
from engine.classroom.marks import Mark
from engine.classroom.regrade import Regrade
from engine.person import Person
from engine.questions.model import Bank, Question
from engine.words import DAY
from tests.postgres import database, open_database, postgres, postgres_url

__all__ = ["database", "postgres", "postgres_url"]

SPACE = "school"
PUPILS = ("ana", "ben", "cai", "dee", "eli")
BANK = Bank(
    name="capitals",
    questions=tuple(
        Question(
            id=f"q{n}", kind="typed", prompt=f"Capital {n}?", correct=("Lima",), topic=("", "A", "B")[n % 3]
        )
        for n in range(5)
    ),
)
FIRST_DAY, DAYS = 20_000, 4


class Year:
    """Marks and rulings made at random. There are so few times and answers that ties are everywhere."""

    def __init__(self, store, seed):
        self.store, self.random = store, Random(seed)
        self.clock = HeldClock((FIRST_DAY + DAYS) * DAY)
        self.database = Database(store, self.clock, Luck(str(seed)), REGISTRY)
        self.subjects = ["old", "practice"]  # which have no activity

    async def do(self, work):
        return await self.database.transact(SPACE, work)

    async def stored(self):
        return {record.id: record for record in await self.store.find(SPACE, ACTIVITY_SUMS.name)}

    def time(self):
        return (FIRST_DAY + self.random.randrange(DAYS)) * DAY + self.random.randrange(2)

    async def begin(self, uow):
        uow.save(Space(tidy_at=uow.now))
        self.revision = await keep_revision(uow, BANK)
        for name in PUPILS:
            uow.save(Person(id=name, name=name, seen=uow.now))
        uow.save(Roster(id="ours", name="ours", teachers=("teacher",), pupils=PUPILS[:3], at=0))
        uow.save(Roster(id="theirs", name="theirs", teachers=("other",), pupils=PUPILS[3:], at=0))
        for kind, roster in (("homework", "ours"), ("homework", ""), ("class", "ours"), ("class", "theirs")):
            id_ = f"{kind} {roster}"
            self.subjects.append(id_)
            due = self.time() if kind == "homework" else None
            uow.save(GradedActivity(id=id_, name=id_, kind=kind, roster=roster, at=FIRST_DAY * DAY, due=due))
        for _ in range(35):
            await self.sit(uow)

    def mark(self, index, table, given, practice=False):
        question = BANK.questions[index]
        return Mark(
            game="duel",
            table=table,
            practice=practice,
            question=question.prompt,
            topic=question.topic,
            expected=question.key,
            given=given,
            right=given == question.key,
            typed=self.random.random() < 0.8,
            slip=self.random.choice(("", "sign", "order")),
            bank=self.revision,
            index=index,
            question_id=self.random.choice((question.id, question.id, "")),
        )

    async def sit(self, uow):
        pick = self.random.choice
        subject, pupil, table = pick(self.subjects), pick((*PUPILS, "stranger")), uow.luck.id()
        questions, marked = tuple(self.random.sample(range(5), 3)), pick((0, 2, 3, 3))
        for index in questions[:marked]:
            given = pick(("Lima", "Lima", "Cusco", "cusco", "Quito", None))
            mark = self.mark(index, table, given, subject == "practice")
            uow.copy_fact(Fact(MARK, subject, pupil, self.time(), mark.model_dump_json()))
        if subject not in ("old", "practice"):
            sat = {"person": pupil, "table": table, "quiz": subject, "game": "duel", "bank": self.revision}
            uow.save(Attempt(id=table, questions=questions, marked=marked, at=self.time(), **sat))

    async def call_off(self, uow):
        uow.save(self.random.choice([each for each in await uow.find(Attempt) if each.unreached]).cut_short())

    async def appeal(self, uow):
        mark = self.mark(self.random.randrange(5), "", "Cusco")
        id_ = appeal_id(mark, strict_accents=False)
        await uow.get(Appeal, id_)
        uow.save(
            Appeal(id=id_, bank="capitals", question=mark.question, people=(), accepted=True, at=uow.now)
        )

    async def regrade(self, uow, withdrawn=False):
        before = self.random.choice(BANK.questions)
        change = {"before": before, "question": before.but(correct=("Quito",)), "withdrawn": withdrawn}
        number = len(await uow.find(Regrade))
        uow.save(Regrade(id=uow.luck.id(), number=number, bank="capitals", at=self.time() + DAY, **change))

    async def withdraw(self, uow):
        await self.regrade(uow, withdrawn=True)

    async def undo(self, uow):
        uow.delete(self.random.choice(await uow.find(Regrade)))

    async def excuse(self, uow):
        activity = await uow.get(GradedActivity, "homework ours")
        uow.save(activity.but(excused=("ana",), extensions={"ben": self.time()}))

    async def merge(self, uow):
        await personal_data.merge(uow, "eli", "ben")
        uow.delete(await uow.get(Person, "eli"))

    async def erase_practice(self, uow):
        await personal_data.erase_practice(uow, "ben")

    async def forget(self, uow):
        await begin_to_forget(uow, await uow.get(Person, "cai"))

    async def erase_more(self, uow):
        return await erase_a_piece(uow, "cai")

    async def expire(self, uow):
        uow.save((await uow.get(Space, "only")).but(retention_days=DAYS - 1, tidy_at=uow.now))
        await tidy(uow)

    async def compare(self, uow):
        days = {"since": FIRST_DAY + 1, "until": FIRST_DAY + 2}
        narrow = (
            Scope(**days),
            Scope(since=FIRST_DAY, roster=await uow.get(Roster, "ours")),
            Scope(pupil=await uow.get(Person, "ben")),
            Scope(column=await uow.get(GradedActivity, "homework ours")),
        )
        for scope in (Scope(), self.random.choice(narrow)):
            await check_against_every_mark(uow, scope, self.random.choice(("", "graded", "practice")))


async def check_against_every_mark(uow, scope, kind):
    report = await report_of(uow, scope, "teacher", missed=kind)
    ledger, names = await marks_of(uow, scope, "teacher")
    lines = ledger.counted_lines()
    graded, practice = apart(lines)
    assert list(report.names.items()) == list(names.items())
    assert report.size == len(ledger.facts)
    assert not report.size or (report.first, report.last) == (ledger.facts[0].at, ledger.facts[-1].at)
    assert (report.graded, report.practice) == (totals(graded), totals(practice))
    assert report.breakdown() == breakdown(graded)
    assert report.misses() == misses(lines, kind)
    assert report.work == marked_work(lines, ledger.activities.values())
    async with WorkerProcess(workbook.Workbook(report.reader.rulings, names), 60, apart=False) as worker:
        await exporting.add_latest_answers(worker, report)
        answers = await worker.run(workbook.Workbook.take_answers)
    assert answers == gradebook_sheets.workbook(lines, names)["Answers"][1:]


@pytest.fixture
async def year(database, monkeypatch):
    monkeypatch.setattr(stored_sums, "MOST_ACTIVITIES", 4)
    monkeypatch.setattr(stored_sums, "MOST_MARKS", 20)
    for module in (workbook, gradebook_sheets):
        monkeypatch.setattr(module, "MOST_ANSWERS", 25)
    year = Year(await open_database(database), seed=1)
    await year.do(year.begin)
    yield year
    await year.store.close()


async def go_through_a_year(year):
    changes = "sit appeal regrade call_off withdraw excuse sit undo merge appeal erase_practice forget"
    changes += " erase_more erase_more erase_more expire"
    await year.do(year.compare)
    for change in changes.split():
        await year.do(getattr(year, change))
        await year.do(year.compare)


async def test_sums_follow_every_change_as_the_marks_themselves_do(year):
    await go_through_a_year(year)


async def test_seating_and_regrading_find_what_going_through_every_mark_would(year):
    async def check(uow):
        since = (FIRST_DAY + 1) * DAY + 1
        recent = (await ledger(uow, since=since)).of_people(PUPILS[:4]).counted_lines()
        assert await accuracy_since(uow, PUPILS[:4], since) == accuracy_by_person(recent)

        every = (await ledger(uow, teacher="teacher")).of_people(PUPILS)
        for index, question in enumerate(BANK.questions):
            theirs = [line for line in every.lines() if line.mark.is_from(BANK.name, question)]
            assert await regrades.lines_of(uow, "teacher", InBank(BANK, index)) == theirs

        given = [line for line in every.counted_lines() if line.mark.given is not None]
        questions = grouped(given, lambda line: line.mark.asked_id).values()
        worst_first = sorted(questions, key=lambda lines: -score(lines).wrong)  # all are of one bank
        suspects = await regrades.answered(uow, "teacher")
        assert [each.index for each in suspects] == [lines[-1].mark.index for lines in worst_first]

    for change in (year.appeal, year.regrade, year.withdraw, year.excuse):
        await year.do(change)
        await year.do(check)


async def test_after_a_tidy_a_report_reads_only_the_activity_that_has_changed(year, monkeypatch):
    await year.do(tidy)
    read = []
    numbered_facts = year.store.numbered_facts

    async def watched(space, kind, subjects, **more):
        read.extend(subjects)
        return await numbered_facts(space, kind, subjects, **more)

    async def answer(uow):
        uow.record(MARK, "class ours", year.mark(0, "table", "Lima").model_dump_json(), "ana")

    monkeypatch.setattr(year.store, "numbered_facts", watched)
    await year.do(answer)
    for _ in range(2):
        await year.do(lambda uow: report_of(uow, Scope(), "teacher"))
    assert read == ["class ours"]


async def test_a_report_that_is_under_way_cannot_store_a_pupil_who_is_erased_meanwhile(year, monkeypatch):
    numbered_facts = year.store.numbered_facts

    async def then_forgotten(*arguments, **more):
        monkeypatch.setattr(year.store, "numbered_facts", numbered_facts)
        facts = await numbered_facts(*arguments, **more)
        await year.do(year.forget)
        return facts

    async def report(uow):
        await uow.get_all(Person, PUPILS)
        await report_of(uow, Scope(), "teacher")

    monkeypatch.setattr(year.store, "numbered_facts", then_forgotten)
    await year.do(report)
    assert not await year.stored()


async def test_erasing_leaves_nothing_in_the_sums(year):
    async def holds(words):
        return any(words in record.body for record in (await year.stored()).values())

    await year.do(tidy)
    assert await holds('"cai"')
    await year.do(year.forget)
    while await year.do(year.erase_more):
        pass
    assert not await holds('"cai"')
    assert not await year.do(lambda uow: uow.find(Attempt, "cai"))
    await year.do(year.compare)
    assert await holds("Cusco")
    year.clock.at += DAYS * DAY
    await year.do(year.expire)
    assert not await year.stored()


async def test_a_pupil_who_was_only_set_a_quiz_is_erased_from_its_sums(year):
    async def set_a_quiz(uow):
        sat = {"person": "cai", "table": "new", "quiz": "new", "game": "duel", "bank": year.revision}
        uow.save(Attempt(id="new", questions=(0, 1), marked=0, at=uow.now, **sat))

    await year.do(set_a_quiz)
    await year.do(tidy)
    assert '"cai"' in (await year.stored())["new"].body
    await year.do(year.forget)
    while await year.do(year.erase_more):
        pass
    assert not any('"cai"' in record.body for record in (await year.stored()).values())


async def test_two_processes_erase_one_pupil_while_a_teacher_regrades_and_reports(year):
    async def erase_by(database):
        while await database.transact(SPACE, year.erase_more):
            pass

    async def teach():
        for _ in range(3):
            await year.do(year.regrade)
            await year.do(lambda uow: report_of(uow, Scope(), "teacher"))

    await year.do(tidy)
    await year.do(year.forget)
    other = Database(year.store, year.clock, Luck("other"), REGISTRY)
    await asyncio.gather(erase_by(year.database), erase_by(other), teach())
    assert not await year.store.facts(SPACE, MARK, person="cai")
    assert not any('"cai"' in record.body for record in (await year.stored()).values())
    assert not await year.do(being_erased)
    await year.do(year.compare)
