"""A space at a glance, for a platform that keeps no messages of its own."""

from dataclasses import replace

from adapters.chat import Board, Place, Reply, User
from bot.records import people
from bot.records.documents import Posted, Spot
from bot.records.draft import Draft
from bot.records.drawing import board_of, hand_of
from bot.records.forgetting import people_in
from bot.records.kinds import LIVE, playing_in
from bot.records.places import going_on, redraw
from bot.upkeep.subjects import SUBJECTS
from engine.classroom.lesson import Lesson
from engine.controls import read_control
from engine.group import Group
from engine.moves import Prompt, Seat, Where
from engine.person import Person, clean_name
from engine.screen import Heading, Screen
from engine.table.model import Table
from engine.tournament.model import Tournament


async def boards(draft: Draft) -> list[Board]:
    """Draw what each channel has on, then every other unfinished table. One not posted yet has no message."""
    channels = [spot for spot in await draft.find(Spot) if spot.id.endswith("\n")]
    current = [subject for spot in channels for subject in await _current(draft, spot)]
    live = sorted(await draft.find(Table, LIVE), key=lambda table: (table.number, table.opened))
    subjects: dict[str, Table | Group] = {subject.id: subject for subject in (*current, *live)}
    drawn = []
    for posted in (await draft.get_all(Posted, list(subjects))).values():
        drawing = await SUBJECTS[posted.subject].draw(draft, posted.id)
        if drawing is None or drawing.wants_thread:
            continue
        subject = subjects[posted.id]
        board = Board(
            Place(draft.space, posted.channel, posted.thread),
            posted.message or "",
            drawing.screen,
            drawing.title,
            drawing.shared,
            id=subject.id,
            status="open" if subject.status == "lobby" else subject.status,
            practice=_is_practice(subject),
        )
        if isinstance(subject, Table):
            board = await _with_players(draft, board, subject)
        elif isinstance(subject, Tournament):
            board = replace(board, rulings=_rulings(subject))
        drawn.append(board)
    return drawn


def _is_practice(subject: Table | Group) -> bool:
    """Say whether this is a pupil's own game. A club's class or tournament is not graded, but is for everybody."""
    return isinstance(subject, Table) and subject.practice and not subject.group


def _rulings(tournament: Tournament) -> tuple[tuple[float, ...], ...]:
    ruled = (match for matches in tournament.rounds for match in matches if match.decided == "ruling")
    return tuple(tuple(map(match.points, match.players)) for match in ruled)


async def _with_players(draft: Draft, board: Board, table: Table) -> Board:
    found = await draft.get_all(Person, people_in(table) - {""})
    accounts = {person.id: person.account for person in found.values() if person.account}
    return replace(
        board,
        grouped=bool(table.group),
        players=frozenset(accounts.values()),
        host=accounts.get(table.host, ""),
    )


async def _current(draft: Draft, spot: Spot) -> list[Table | Group]:
    """List a channel's table, class and tournament, newest first, but none that ended before another opened.

    A practice game is not shown to everybody, so it neither displaces the others nor is displaced by them.
    """
    latest = (
        await draft.get(Table, spot.table),
        await draft.get(Lesson, spot.lesson),
        await draft.get(Tournament, spot.tournament),
    )
    found: list[Table | Group] = [subject for subject in latest if subject]
    found.sort(key=lambda subject: -subject.opened)
    newest = max((subject.opened for subject in found if not _is_practice(subject)), default=0)
    return [
        subject for subject in found if subject.live or subject.touched >= newest or _is_practice(subject)
    ]


async def own_view(draft: Draft, place: Place, user: User) -> Reply | None:
    """Give somebody's table, with whatever they can see there that its board does not show."""
    person = await people.by_account(draft, user.id)
    if person is None:
        return None
    if person.name != clean_name(user.name):  # a nickname that a teacher has changed must go at once
        await people.recognise(draft, user)
        for subject in await going_on(draft):
            redraw(draft, subject.id)
    tables = [t for t in await draft.find(Table, playing_in(person.id, place.channel)) if not t.wants_thread]
    if not tables:
        return None
    table = max(tables, key=lambda table: _urgency(table, person))
    seat = table.seat_of(person.id)
    view = Reply(
        Screen(()), goto=Place(place.space, table.channel, table.thread), practice=_is_practice(table)
    )
    if seat is None or table.state is None or table.shared:
        return view
    prompt = table.prompts.get(seat) if table.status == "playing" else None
    hand = await _hand(draft, table, seat, prompt)
    return replace(view, screen=hand, turn=bool(prompt and not prompt.optional))


def _urgency(table: Table, person: Person) -> tuple[bool, bool, float]:
    """Rank somebody's tables: what a teacher has set them, then whichever waits for them, then the latest."""
    seat = table.seat_of(person.id)
    awaited = seat in table.prompts
    # In a quiz nobody takes turns, so somebody who is not awaited has finished, and is free to practise.
    taking_part = seat is not None and (awaited or not table.rules.traits.self_paced)
    assigned = not _is_practice(table) and table.status == "playing" and taking_part
    return assigned, awaited, table.touched


async def _hand(draft: Draft, table: Table, seat: Seat, prompt: Prompt | None) -> Screen:
    """Draw a hand less its board."""
    hand = await hand_of(draft, table, seat)
    if table.hidden:
        return hand
    board = await board_of(draft, table)
    title = [block for block in hand.blocks if isinstance(block, Heading)][:1]
    own = [block for block in hand.blocks if block not in board.blocks]
    if prompt and not _offers(board, hand, prompt):
        return Screen((*title, *own), hand.controls)
    if own := own[:-1] if prompt else own:  # the last says only "Your move"
        return Screen((*title, *own))
    return Screen(())


def _offers(board: Screen, hand: Screen, prompt: Prompt) -> bool:
    """Say whether a board has a button for every move in a hand."""
    labels = {control.label for control in board.controls if prompt.id in read_control(control.id)[1]}
    return prompt.where is not Where.HAND and all(control.label in labels for control in hand.controls)
