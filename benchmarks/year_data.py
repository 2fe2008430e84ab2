"""A made-up year of marks, in a database of the first release's schema, so that the release can read it too.

That release passes over the rosters, activities, attempts and regrades, which it does not know.
"""

import sqlite3
import time
from contextlib import closing
from itertools import cycle, islice
from random import Random

from adapters.storage.sql import migrations
from adapters.storage.sqlite_file import APPLICATION_ID
from bot.banks.models import BankEntry, Revision, RevisionUsage
from bot.features import REGISTRY
from bot.grades.models import MARK, Appeal
from bot.people.models import Account
from bot.rosters.models import Roster
from bot.spaces.models import Space
from bot.store.documents import kinds_in
from bot.tables.models import LOG, RESULT
from engine.classroom.activity import GradedActivity
from engine.classroom.attempt import Attempt, attempt_id
from engine.classroom.gradebook import appeal_id
from engine.classroom.marks import Mark
from engine.classroom.regrade import Regrade
from engine.group import Result
from engine.person import Person
from engine.questions.model import Bank, Question
from engine.words import DAY

SPACE = "console:local"
ANY_TABLE = "<table>"
PUPILS, ACTIVITIES, PRACTICE_ROUNDS, RESULTS = 30, 94, 460, 1600  # of each roster
BANKS, IN_A_BANK, IN_A_QUIZ, IN_A_ROUND = 47, 40, 13, 10
UNSAFE_AND_QUICK = "PRAGMA cache_size = -500000; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF"
DAYS = 282  # so that each roster has an activity every third day


def bank(number):
    questions = (
        Question(
            kind="typed" if index % 4 == 0 else "choice",
            prompt=f"In unit {number}, which of these best explains the result of experiment {index}?",
            correct=(f"Reason {index}",),
            wrong=() if index % 4 == 0 else ("Friction", "Gravity", "Heat"),
            topic=f"Unit {number}, part {index % 2}",
        )
        for index in range(IN_A_BANK)
    )
    return Bank(name=f"unit-{number}", questions=tuple(questions))


class Year:
    def __init__(self, connection):
        self.connection, self.random = connection, Random(1)
        self.now = time.time() // DAY * DAY
        self.banks = [bank(number) for number in range(BANKS)]
        self._bodies = {}

    def id(self):
        return f"{self.random.getrandbits(48):012x}"

    def save(self, document):
        kind, key = kinds_in(REGISTRY)[type(document)], document.id
        # Without the defaults, it has no field that the release would refuse.
        body = document.model_dump_json(exclude_defaults=True)
        row = (SPACE, kind.name, key, kind.due(document), body)
        self.connection.execute("INSERT INTO documents VALUES (?, ?, ?, 1, ?, ?)", row)
        tags = [(SPACE, kind.name, tag, key) for tag in set(kind.tags(document))]
        self.connection.executemany("INSERT INTO tags VALUES (?, ?, ?, ?)", tags)

    def record(self, facts):
        sql = "INSERT INTO facts (space, kind, subject, person, at, body) VALUES (?, ?, ?, ?, ?, ?)"
        self.connection.executemany(sql, [(SPACE, *fact) for fact in sorted(facts, key=lambda fact: fact[3])])

    def person(self, account, name):
        person = Person(id=self.id(), name=name, account=account, seen=self.now)
        self.save(person)
        self.save(Account(id=account, person=person.id))
        return person.id

    def mark(self, table, bank, index, given, practice=False):
        question = bank.questions[index]
        return Mark(
            game="duel",
            table=table,
            practice=practice,
            question=question.prompt,
            topic=question.topic,
            expected=question.key,
            given=given,
            right=given == question.key,
            typed=question.kind == "typed",
            bank=bank.name,
            index=index,
        )

    def bodies(self, bank, index, practice):
        """Give a question's marks as JSON, to be drawn from: 70% right, 26% wrong and 4% not answered."""
        key = (bank.name, index, practice)
        if key not in self._bodies:
            question = bank.questions[index]
            wrong = question.wrong or [f"Guess {number}" for number in range(12)]
            given = [*[question.key] * 35, *islice(cycle(wrong), 13), None, None]
            marks = {each: self.mark(ANY_TABLE, bank, index, each, practice) for each in set(given)}
            bodies = {each: mark.model_dump_json(exclude_defaults=True) for each, mark in marks.items()}
            self._bodies[key] = [bodies[each] for each in given]
        return self._bodies[key]

    def answers(self, subject, table, pupil, bank, indexes, at, practice=False):
        """Give a mark and a line of the log for each question."""
        for number, index in enumerate(indexes):
            body = self.random.choice(self.bodies(bank, index, practice)).replace(ANY_TABLE, table)
            then = at + 20 * number + self.random.random()
            yield MARK, subject, pupil, then, body
            yield LOG, table, "", then, '{"seat":0,"by":"person","move":"1"}'

    def activity(self, roster, number, at):
        """Every third is homework, which some sit twice, some hand in late, and somebody is excused from."""
        bank, is_homework = self.banks[number % BANKS], number % 3 == 0
        activity = GradedActivity(
            id=self.id(),
            name=f"{bank.name} {number}",
            kind="homework" if is_homework else "class",
            roster=roster.id,
            owner=roster.teachers[0],
            at=at,
            due=at + 6600 if is_homework else None,
            excused=(self.random.choice(roster.pupils),) if is_homework else (),
        )
        self.save(activity)
        indexes = tuple(self.random.sample(range(IN_A_BANK), IN_A_QUIZ))
        for pupil in (*roster.pupils, *self.random.sample(roster.pupils, 4 if is_homework else 0)):
            table, began = self.id(), at + (self.random.randrange(7200) if is_homework else 0)
            marked = IN_A_QUIZ if self.random.random() > 0.05 else self.random.randrange(IN_A_QUIZ)
            yield from self.answers(activity.id, table, pupil, bank, indexes[:marked], began)
            sat = {"person": pupil, "table": table, "quiz": activity.id, "game": "duel", "bank": bank.name}
            done = {"questions": indexes, "marked": marked, "at": began + 20 * marked, "key_open": True}
            self.save(Attempt(id=attempt_id(table, pupil), **sat, **done))

    def practice(self, roster, at):
        table, indexes = self.id(), self.random.sample(range(IN_A_BANK), IN_A_ROUND)
        pupil, bank = self.random.choice(roster.pupils), self.random.choice(self.banks)
        return self.answers(table, table, pupil, bank, indexes, at, practice=True)

    def result(self, roster, at):
        pair = tuple(self.random.sample(roster.pupils, 2))
        outcome = {"scores": (1, 0), "winners": (0,), "ending": "finished", "rated": (0, 1)}
        result = Result(table=self.id(), game="odds-evens", people=pair, **outcome)
        return RESULT, result.table, "", at, result.model_dump_json(exclude_defaults=True)

    def rulings(self, bank, number):
        """Accept an appeal in each bank, and regrade a question in every fourth."""
        mark = self.mark("", bank, 0, "Guess 1")
        appeal = {"bank": bank.name, "question": mark.question, "people": (), "accepted": True}
        self.save(Appeal(id=appeal_id(mark, strict_accents=False), at=self.now, **appeal))
        if number % 4 == 0:
            before = bank.questions[1]
            after = before.but(correct=("Heat",), wrong=("Friction", "Gravity", before.key))
            change = {"question": after, "before": before, "withdrawn": number % 8 == 0}
            self.save(Regrade(id=self.id(), number=number, bank=bank.name, at=self.now, **change))

    def roster(self, number, teacher):
        pupils = [self.person(f"pupil{number}-{n}", f"Pupil {number}-{n}") for n in range(PUPILS)]
        roster = Roster(id=self.id(), name=f"set-{number}", teachers=(teacher,), pupils=pupils, at=self.now)
        self.save(roster)
        return roster

    def fill(self, rosters):
        self.save(Space(tidy_at=self.now + 2 * DAY))
        for number, bank in enumerate(self.banks):
            self.save(Revision(id=bank.name, bank=bank))
            self.save(RevisionUsage(id=bank.name))
            self.save(BankEntry(id=bank.name, revision=bank.name, size=IN_A_BANK))
            self.rulings(bank, number)
        teacher = self.person("teacher", "Teacher")
        sets = [self.roster(number, teacher) for number in range(rosters)]
        for day in range(DAYS):
            facts = []
            for number, roster in enumerate(sets):
                at = self.now - (DAYS - day) * DAY + 8 * 3600 + number % 6 * 3600
                if day % 3 == number % 3:
                    facts += self.activity(roster, day // 3, at)
                for _ in range(share(PRACTICE_ROUNDS, day)):
                    facts += self.practice(roster, at + self.random.randrange(7200))
                facts += [self.result(roster, at + n) for n in range(share(RESULTS, day))]
            self.record(facts)


def share(total, day):
    return total * (day + 1) // DAYS - total * day // DAYS


def make(path, rosters):
    """Write the database, and give how many marks and results it has."""
    with closing(sqlite3.connect(path)) as connection:
        marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1"
        connection.executescript(f"{UNSAFE_AND_QUICK}; {migrations('sqlite')[0]}; {marks}")
        Year(connection).fill(rosters)
        connection.commit()
        counts = dict(connection.execute("SELECT kind, count(*) FROM facts GROUP BY space, kind"))
    return counts[MARK], counts[RESULT]
