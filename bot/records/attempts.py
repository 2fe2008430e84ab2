"""Keeping each attempt at a graded quiz in step with its table, and the key shut until all have sat it."""

from collections.abc import Iterable
from contextlib import suppress

from adapters.storage.store import Fact
from bot.records import banks
from bot.records.draft import Draft
from bot.records.kinds import KEY_SHUT, MARK, UNFINISHED, key_shut_in
from engine.classroom.attempt import Attempt, attempt_id
from engine.classroom.marks import Mark
from engine.moves import Seat
from engine.questions.model import Bank
from engine.refusals import IllegalMove, Refusal
from engine.table.model import Table


async def follow(draft: Draft, before: Table, table: Table, answered: Iterable[Seat]) -> None:
    """Write down what a change to a table has set or marked."""
    if table.state is None or not table.graded_quiz:
        return
    everybody = range(len(table.players))
    if before.state is None or before.status != table.status or before.players != table.players:
        seats = list(everybody)
    else:
        seats = list(answered)
    sitters = {
        attempt_id(table.id, table.players[seat].person): seat
        for seat in seats
        if table.players[seat].kind != "computer" and not table.is_bystander(seat)
    }
    stored = await draft.get_all(Attempt, sitters)
    for id_, seat in sitters.items():
        attempt = stored.get(id_)
        if attempt is None and _was_gone(before, seat):
            continue  # it has been erased, and must not come back
        updated = _updated(draft, table, seat, attempt)
        if updated != attempt:
            draft.save(updated)
    if before.live and not table.live:
        await _close(draft, table)


def _was_gone(before: Table, seat: Seat) -> bool:
    return not before.live or (seat < len(before.players) and before.players[seat].left)


def _updated(draft: Draft, table: Table, seat: Seat, attempt: Attempt | None) -> Attempt:
    paper = table.rules.paper(table.state, seat)
    person = table.players[seat].person
    if attempt is None:
        return Attempt(
            id=attempt_id(table.id, person),
            person=person,
            table=table.id,
            quiz=table.group or table.id,
            game=table.game,
            bank=table.bank,
            questions=paper.questions,
            marked=paper.marked,
            at=draft.time_of_day,
        )
    if paper.marked == attempt.marked:
        return attempt
    return attempt.but(questions=paper.questions, marked=paper.marked, at=draft.time_of_day)


async def _close(draft: Draft, table: Table) -> None:
    nobody_answered = not any(attempt.marked for attempt in await at_table(draft, table))
    # A match is ended with no result only when it is left out of its tournament.
    if table.ending == "ended" and (nobody_answered or table.match):
        await call_off(draft, [table])
    if not table.group:
        await open_key(draft, [table])


async def at_table(draft: Draft, table: Table) -> list[Attempt]:
    if not table.graded_quiz:
        return []
    ids = (attempt_id(table.id, player.person) for player in table.players)
    return list((await draft.get_all(Attempt, ids)).values())


async def call_off(draft: Draft, tables: Iterable[Table], person: str | None = None) -> None:
    """Take back the questions that everybody, or one person, has not reached at some tables."""
    for table in tables:
        for attempt in await at_table(draft, table):
            if person in (None, attempt.person):
                draft.save(attempt.cut_short())


async def open_key(draft: Draft, tables: Iterable[Table]) -> None:
    """Let everybody at some tables see the answers, as soon as they have no question left themselves."""
    for table in tables:
        for attempt in await at_table(draft, table):
            if not attempt.key_open:
                draft.save(attempt.but(key_open=True))


async def has_shut_key(draft: Draft, quiz: str) -> bool:
    return bool(await draft.count(Attempt, key_shut_in(quiz)))


async def shut_questions(draft: Draft, bank: Bank) -> frozenset[int]:
    """Give the indexes of a bank's questions whose key is shut in any quiz of the space.

    They are matched by their words, since a question can be in several banks and revisions.
    """
    prompts: set[str] = set()
    for attempt in await draft.find(Attempt, KEY_SHUT):
        with suppress(Refusal):  # its bank can no longer be read
            questions = (await banks.revision_of(draft, attempt.bank)).questions
            prompts.update(questions[index].prompt for index in attempt.questions)
    return frozenset(index for index, question in enumerate(bank.questions) if question.prompt in prompts)


async def for_practice(draft: Draft, revision: str) -> str:
    """Give a revision of the same bank without the shut questions, which a practice game would give away."""
    bank = await banks.revision_of(draft, revision)
    shut = await shut_questions(draft, bank)
    if not shut:
        return revision
    rest = tuple(question for index, question in enumerate(bank.questions) if index not in shut)
    if not rest:
        raise IllegalMove(
            f"A teacher's quiz is using every question of {bank.name}."
            " Practise on it once that is over, or choose another bank."
        )
    return await banks.keep_revision(draft, bank.but(questions=rest))


async def unreached(
    draft: Draft, *, quiz: str | None, person: str | None, since: float | None, until: float | None
) -> list[Fact]:
    """Give a mark with no answer for each question that was set and has not been reached."""
    facts = []
    for attempt in await draft.find(Attempt, person or quiz or UNFINISHED):
        in_time = (since is None or since <= attempt.at) and (until is None or attempt.at < until)
        if attempt.unreached and in_time and quiz in (None, attempt.quiz):
            facts += [
                Fact(MARK, attempt.quiz, attempt.person, attempt.at, mark.model_dump_json())
                for mark in await _blank_marks(draft, attempt)
            ]
    return facts


async def _blank_marks(draft: Draft, attempt: Attempt) -> list[Mark]:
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
        questions = (await banks.revision_of(draft, attempt.bank)).questions
    except Refusal:  # the words are lost, and the questions still count
        return [blank] * len(attempt.unreached)
    return [
        blank.but(
            question=questions[index].prompt,
            topic=questions[index].topic,
            expected=questions[index].correct[0],
            bank=attempt.bank,
            index=index,
        )
        for index in attempt.unreached
    ]
