"""Keeping each attempt at a graded quiz in step with its table, and the key shut until all have sat it."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from itertools import zip_longest

from adapters.storage.store import Fact
from bot.banks.revisions import revision_of
from bot.grades.models import KEY_SHUT, MARK, UNFINISHED, OpenPaper, key_shut_in
from bot.store.unit_of_work import UnitOfWork
from engine.classroom.attempt import Attempt, attempt_id
from engine.classroom.marks import Mark
from engine.ids import PersonId
from engine.moves import Seat
from engine.questions.comparing import prompt_of
from engine.questions.model import Bank, Question
from engine.refusals import NotFound
from engine.table.model import Table
from engine.table.update import TableUpdate


async def follow(uow: UnitOfWork, before: Table, update: TableUpdate) -> None:
    """Write down what a change to a table has set or marked."""
    table = update.table
    if table.state is None or not table.graded_quiz:
        return
    seats_by_attempt = {
        attempt_id(table.id, table.players[seat].person): seat
        for seat in _seats_concerned(before, update)
        if table.players[seat].kind != "computer" and not table.is_bystander(seat)
    }
    stored = await uow.get_all(Attempt, seats_by_attempt)
    is_new = before.state is None or len(stored) < len(seats_by_attempt)
    key_open = is_new and await _was_opened_early(uow, table)
    if before.state is None and _takes_all_comers(table) and not key_open:
        next_seat = len(table.players)
        questions = table.rules.paper(table.state, next_seat).questions
        uow.save(OpenPaper(id=table.id, bank=table.bank, questions=questions))
    for id_, seat in seats_by_attempt.items():
        attempt = stored.get(id_)
        if attempt is None and _was_gone(before, seat):
            continue  # it has been erased, and must not come back
        updated = _updated(uow, table, seat, attempt)
        if attempt is None:
            updated = updated.but(key_open=key_open)
        if updated != attempt:
            uow.save(updated)
    if before.live and not table.live:
        await _close(uow, table)


def _seats_concerned(before: Table, update: TableUpdate) -> Iterable[Seat]:
    """List the seats whose papers a change may have touched. The usual move concerns nobody but its maker."""
    table = update.table
    everybody = range(len(table.players))
    answering = [answer.seat for answer in update.answers]
    if before.state is None or before.status != table.status:
        return everybody
    if before.players == table.players:
        return answering
    if not table.rules.traits.in_step:
        return everybody
    # A crowd's first answers each change one player, and a latecomer adds one.
    seats = zip_longest(everybody, before.players, table.players)
    return [*answering, *(seat for seat, was, now in seats if was is not now)]


def _takes_all_comers(table: Table) -> bool:
    """Say whether a quiz has questions that no attempt holds yet, which must be kept shut all the same."""
    return table.stays_open or table.rules.traits.in_step


async def _was_opened_early(uow: UnitOfWork, table: Table) -> bool:
    """Say whether a teacher has opened the key of a quiz that is going on, which holds for latecomers too."""
    if table.match:  # each round has a key of its own, and takes no latecomers
        return False
    quiz = table.activity
    return bool(await uow.count(Attempt, quiz)) and not await has_shut_key(uow, quiz)


def _was_gone(before: Table, seat: Seat) -> bool:
    return not before.live or (seat < len(before.players) and before.players[seat].left)


def _updated(uow: UnitOfWork, table: Table, seat: Seat, attempt: Attempt | None) -> Attempt:
    paper = table.rules.paper(table.state, seat)
    person = table.players[seat].person
    if attempt is None:
        return Attempt(
            id=attempt_id(table.id, person),
            person=person,
            table=table.id,
            quiz=table.activity,
            game=table.game,
            bank=table.bank,
            questions=paper.questions,
            marked=paper.marked,
            at=uow.time_of_day,
        )
    if paper.marked == attempt.marked:
        return attempt
    return attempt.but(questions=paper.questions, marked=paper.marked, at=uow.time_of_day)


async def _close(uow: UnitOfWork, table: Table) -> None:
    nobody_answered = not any(attempt.marked for attempt in await at_table(uow, table))
    # A match is ended with no result only when it is left out of its tournament.
    if table.ending == "ended" and (nobody_answered or table.match):
        await call_off(uow, [table])
    if table.activity == table.id:
        await open_key(uow, [table])


async def at_table(uow: UnitOfWork, table: Table) -> list[Attempt]:
    if not table.graded_quiz:
        return []
    ids = (attempt_id(table.id, player.person) for player in table.players)
    return list((await uow.get_all(Attempt, ids)).values())


async def call_off(uow: UnitOfWork, tables: Iterable[Table], person: PersonId | None = None) -> None:
    """Take back the questions that everybody, or one person, has not reached at some tables."""
    for table in tables:
        for attempt in await at_table(uow, table):
            if person in (None, attempt.person):
                uow.save(attempt.cut_short())


async def open_key(uow: UnitOfWork, tables: Iterable[Table]) -> None:
    """Let everybody at some tables see the answers, as soon as they have no question left themselves."""
    for table in tables:
        if _takes_all_comers(table) and (paper := await uow.get(OpenPaper, table.id)):
            uow.delete(paper)
        for attempt in await at_table(uow, table):
            if not attempt.key_open:
                uow.save(attempt.but(key_open=True))


async def has_shut_key(uow: UnitOfWork, quiz: str) -> bool:
    return bool(await uow.count(Attempt, key_shut_in(quiz)))


async def shut_questions(uow: UnitOfWork, bank: Bank) -> frozenset[int]:
    """Give the indexes of a bank's questions whose key is shut in any quiz of the space.

    They are matched by their ids and by their words, since a question can be in several banks and revisions.
    """
    signs: set[Hashable] = set()
    shut: list[Attempt | OpenPaper] = [*await uow.find(Attempt, KEY_SHUT), *await uow.find(OpenPaper)]
    for paper in shut:
        with suppress(NotFound):  # its bank can no longer be read
            questions = (await revision_of(uow, paper.bank)).questions
            signs.update(sign for index in paper.questions for sign in _signs_of(questions[index]))
    return frozenset(index for index, question in enumerate(bank.questions) if signs & _signs_of(question))


def _signs_of(question: Question) -> set[Hashable]:
    return {question.english_id, prompt_of(question)}


async def unreached(
    uow: UnitOfWork, *, quiz: str | None, person: PersonId | None, since: float | None, until: float | None
) -> list[Fact]:
    """Give a mark with no answer for each question that was set and has not been reached."""
    facts = []
    for attempt in await uow.find(Attempt, person or quiz or UNFINISHED):
        is_in_time = (since is None or since <= attempt.at) and (until is None or attempt.at < until)
        if attempt.unreached and quiz in (None, attempt.quiz) and is_in_time:
            facts += await blanks_of(uow, attempt)
    return facts


async def blanks_of(uow: UnitOfWork, attempt: Attempt) -> list[Fact]:
    return [
        Fact(MARK, attempt.quiz, attempt.person, attempt.at, mark.model_dump_json())
        for mark in await _blank_marks(uow, attempt)
    ]


async def _blank_marks(uow: UnitOfWork, attempt: Attempt) -> list[Mark]:
    blank = Mark(
        game=attempt.game,
        table=attempt.table,
        practice=False,
        question="",
        topic="",
        expected="",
        given=None,
        right=False,
    )
    try:
        bank = await revision_of(uow, attempt.bank)
    except NotFound:  # the words are lost, and the questions still count
        return [blank] * len(attempt.unreached)
    return [
        blank.but(
            question=bank.questions[index].prompt,
            topic=bank.questions[index].topic,
            expected=bank.questions[index].key,
            bank=attempt.bank,
            index=index,
            bank_name=bank.name,
            question_id=bank.questions[index].id,
        )
        for index in attempt.unreached
    ]
