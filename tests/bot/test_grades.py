import asyncio
import base64
import io

import pytest
from python_calamine import CalamineWorkbook

from adapters.chat import Place, Request, User
from bot.grades import marks, recording
from bot.grades.models import MARK
from engine.classroom.marks import Mark
from engine.games.robots.mistakes import SLIPS
from engine.moves import Answer
from engine.table.model import Table
from engine.table.update import TableUpdate
from tests.bot.platforms import hosted
from tests.bot.quizzes import CAPITALS, CAPITALS_CSV, answer_all, duel, rows, seat, tally, upload

DAY = 86400


@pytest.fixture
async def taught(school):
    await upload(school)
    await duel(school, ana={"France": "Lyon", "Peru": None}, ben={"France": "lyon.", "Italy": "=1+1"})
    return school


def sheets(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


async def test_an_empty_gradebook_says_where_grades_come_from(school):
    for word in ("report", "missed", "export"):
        assert "There are no answers" in (await school.do("teacher", f"/grades {word}")).private
    assert "no grades yet" in (await school.do("ana", "/grades mine")).private


async def test_the_report_is_private_and_keeps_silence_and_practice_out_of_accuracy(taught):
    await taught.do("teacher", "/questions share capitals")
    await duel(taught, host="ana", ana={}, cy={"Peru": "Cusco"})
    said = await taught.do("teacher", "/grades report")
    assert not said.public
    assert "ana: 33% (1 of 3), 1 not answered, accuracy 50%; practice 100% (3 of 3)" in said.text
    assert "cy: no answers; practice 67% (2 of 3)" in said.text
    assert "Europe: 25% (1 of 4)\nAmerica: 50% (1 of 2), 1 not answered, accuracy 100%" in said.text
    assert "Europe: 0% (0 of 2)" in (await taught.do("teacher", "/grades report @ben")).text
    assert "Cusco" not in (await taught.do("teacher", "/grades missed")).text
    assert "Cusco" in (await taught.do("teacher", "/grades missed practice")).text
    assert "There are no answers" in (await taught.do("teacher", "/grades report", space="elsewhere")).text


async def test_grades_can_be_narrowed_to_days_or_to_the_latest_class(taught):
    await taught.wait(10 * DAY)
    await taught.do("teacher", "/class open duel bank=capitals questions=3")
    for pupil in ("ana", "dee"):
        await taught.do(pupil, "/class join")
    await taught.do("teacher", "/class start")
    await answer_all(taught, "ana")
    assert await tally(taught) == {"ana": (4, 1, 1), "ben": (1, 2, 0), "dee": (0, 0, 3)}
    for today in ("class", "week", "since=today until=today", "today"):
        assert await tally(taught, today) == {"ana": (3, 0, 0), "dee": (0, 0, 3)}
    assert "There are no answers" in (await taught.do("teacher", "/grades report yesterday")).text
    assert await tally(taught, "until=yesterday") == {"ana": (1, 1, 1), "ben": (1, 2, 0)}
    latest = await taught.press(
        "teacher", (await taught.do("teacher", "/grades report")).control("Latest class")
    )
    assert "ben" not in latest.text
    exported = await taught.press("teacher", latest.control("Export"))
    assert [row["Pupil"] for row in rows(exported.files["grades.csv"]["text"])] == ["ana", "dee"]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("since=3/4/26", "year-month-day"),
        ("since=2026-02-01 until=2026-01-01", "Swap them"),
        ("tournament", "has had no tournament"),
    ],
)
async def test_a_scope_that_makes_no_sense_gets_advice(school, options, advice):
    assert advice in (await school.say("teacher", f"/grades report {options}")).text


async def test_the_most_missed_name_nobody_and_become_a_bank(taught):
    said = await taught.do("teacher", "/grades missed")
    assert '1. Capital of France?\nWrong 2 of 2 times: "Lyon" (2)\nRight answer: Paris' in said.text
    assert not any(word in said.text for word in ("ana", "ben", "Peru"))
    for _ in range(2):
        made = await taught.press("teacher", said.control("Make a revision bank"))
    shown = await taught.press("teacher", made.control("See the questions"))
    assert [question in shown.text for question in CAPITALS] == [True, False, True]
    assert (await taught.do("teacher", "/questions list")).text.count("revision-") == 1


async def test_the_export_keeps_accents_and_runs_nothing(taught):
    await taught.do("ana", "/grades mine", name="=Zoë")
    files = (await taught.do("teacher", "/grades export")).files
    assert [(row["Pupil"], row["Europe (%)"]) for row in rows(files["grades.csv"]["text"])] == [
        ("'=Zoë", "50"),
        ("ben", "0"),
    ]
    book = sheets(base64.b64decode(files["grades.xlsx"]["base64"]))
    assert book["Pupils"][1][:5] == ["=Zoë", 1, 1, 1, 50]
    assert {tuple(row[6:8]) for row in book["Answers"]} >= {("=1+1", "wrong"), ("", "not answered")}


async def test_many_marks_are_gone_through_in_another_process_with_a_time_limit(taught, monkeypatch):
    async def exported():
        files = (await taught.do("teacher", "/grades export")).files
        return files["grades.csv"]["text"], sheets(base64.b64decode(files["grades.xlsx"]["base64"]))

    with monkeypatch.context() as patch:
        patch.setattr(marks, "FEW_MARKS", 0)
        apart = await exported()
    assert apart == await exported()
    monkeypatch.setattr(marks, "FEW_MARKS", 0)
    monkeypatch.setattr(marks, "WORKING_SECONDS", 0.001)
    assert "fewer days" in (await taught.say("teacher", "/grades export")).text


async def test_a_pupil_sees_their_own_grades_with_no_right_answer_and_no_game_still_going(taught):
    await seat(taught, "ben", "cy")
    await answer_all(taught, "ben", Peru="Cusco")
    said = await taught.do("ben", "/grades mine")
    assert "Graded: 33% (1 of 3)" in said.private
    assert "still going on" in said.text
    assert not any(word in said.text for word in ("Paris", "Rome", "Cusco", "Lyon"))
    await answer_all(taught, "cy")
    assert "Graded: 50% (3 of 6)" in (await taught.do("ben", "/grades mine")).text


async def test_a_finished_match_stays_out_of_a_pupils_grades_until_its_round_is_over(school):
    await upload(school)
    await school.do("teacher", "/tournament create bank=capitals questions=3 rounds=1")
    for pupil in ("ana", "ben", "cy", "dee"):
        await school.do(pupil, "/tournament join")
    await school.do("teacher", "/tournament start")
    first, second = await school.tables()
    await school.finish(first)
    assert "no grades yet" in (await school.do(first["players"][0], "/grades mine")).text
    await school.finish(second)
    assert "0% (0 of 3)" in (await school.do(first["players"][0], "/grades mine")).text
    assert len(await tally(school, "tournament")) == 4


@pytest.mark.virtual_time
@pytest.mark.parametrize("platform", ["discord", "slack"])
async def test_the_export_reaches_the_teacher_alone_through_the_real_client(platform, tmp_path):
    async with hosted(platform, tmp_path) as host:
        await host.type("teacher", "/questions import", file=("capitals.csv", CAPITALS_CSV.encode()))
        await host.type("teacher", "/play duel bank=capitals questions=3")
        await host.type("ana", "/table join")
        await host.type("teacher", "/table start")
        asked = await host.press("ana", host.latest("Quiz duel"), "Start")
        wrong = await host.press("ana", asked, "Answer", "Narnia")
        await host.press("ana", wrong, "Appeal")
        await host.press("teacher", await host.type("teacher", "/questions appeals"), "Accept")
        await host.type("teacher", "/grades export")
        files = {name: data for seen in host.room.messages("teacher") for name, data in seen.files.items()}
        assert [(row["Pupil"], row["Right"]) for row in rows(files["grades.csv"].decode())] == [("ana", "1")]
        assert sheets(files["grades.xlsx"])["Answers"][1][6:8] == ["Narnia", "right on appeal"]
        assert not any(seen.files or "Narnia" in seen.text for seen in host.room.messages())


async def test_a_mark_stores_a_slips_code_and_the_teacher_reads_its_words(school):
    await school.begin("duel questions=1", "teacher", "ana")

    async def slip_up(uow):
        (table,) = await uow.find(Table)
        answer = Answer(1, "Put 5 through x + 4", "Functions", "9", "-9", False, slip=SLIPS["sign"].name)
        await recording.record(uow, table, TableUpdate(table, uow.now, answers=[answer]))

    await school.bot.database.transact("console:local", slip_up)
    (fact,) = await school.store.facts("console:local", MARK)
    assert Mark.model_validate_json(fact.body).slip == "robots.sign"
    assert "a sign lost: 1 time" in (await school.do("teacher", "/grades missed")).private


async def test_a_teachers_report_does_not_wait_for_pupils_who_asked_for_their_grades_first(
    taught, monkeypatch
):
    asking, has_asked, may_go_on = [], asyncio.Event(), asyncio.Event()
    ledger = marks.ledger

    async def slow_ledger(uow, *, person):
        asking.append(person)
        has_asked.set()
        await may_go_on.wait()
        return await ledger(uow, person=person)

    async def ask(user, text):
        replies = []

        async def respond(reply):
            replies.append(reply)

        await taught.console.bot.serve(Request(Place("console:local", "general"), user, text=text), respond)
        return replies[0].ok

    monkeypatch.setattr(marks, "ledger", slow_ledger)
    pupils = asyncio.gather(*(ask(User(name, name), "/grades mine") for name in ("ana", "ben")))
    await has_asked.wait()
    assert await ask(User("teacher", "teacher", admin=True), "/grades report")
    assert len(asking) == 1
    may_go_on.set()
    assert await pupils == [True, True]
