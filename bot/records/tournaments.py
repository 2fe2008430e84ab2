"""Running a tournament on the tables of its group.

Closing one round and seating the next are a single commit, so a crash leaves the tournament on one side or the
other, and it is still due if that side is the first.
"""

import asyncio
import logging
from collections.abc import Iterable

from bot.records import attempts, banks, groups, tables
from bot.records.draft import Draft
from bot.records.drawing import Drawing
from bot.records.kinds import CORRECTION
from bot.records.people import names_of
from bot.records.places import channel_of, notify, repost, space_of
from bot.records.ratings import rate, results_by_game
from engine.compat.wrappers import control
from engine.group import Result
from engine.person import Person
from engine.refusals import Refusal
from engine.table.model import Table
from engine.table.update import TableUpdate
from engine.tournament import rounds
from engine.tournament.board import PLAY, Scene, board, title
from engine.tournament.drawing import round_name
from engine.tournament.model import Match, Tournament
from engine.tournament.plan import extra_seconds
from engine.tournament.ratings import NEWCOMER

log = logging.getLogger(__name__)

MOST_CALLED = 50  # pings in one message
RETRY_SECONDS = 60
# In a longer round the players are not sitting together, so each move is allowed a share of it.
LONGEST_SITTING = 3 * 3600
SHARE_FOR_A_MOVE = 4


async def scene_of(draft: Draft, tournament: Tournament) -> Scene:
    seated = await groups.tables_of(draft, tournament)
    given_up = [table for table in seated if any(player.left for player in table.players)]
    return Scene(
        rounds.take_results(tournament, seated),
        await names_of(draft, sorted(tournament.members)),
        (await channel_of(draft, tournament.channel)).style,
        await _bank_size(draft, tournament) if tournament.status == "open" else 0,
        [player.person for table in seated for player in table.players if not player.acted],
        draft.lag,
        await has_private_marks(draft, tournament),
        [table.players[seat].person for table in given_up for seat in table.waiting_on],
    )


async def has_private_marks(draft: Draft, tournament: Tournament) -> bool:
    graded_quiz = tournament.rules.has("paper") and not tournament.practice
    return graded_quiz and await tables.marks_are_private(draft, tournament.channel)


async def draw(draft: Draft, id_: str) -> Drawing | None:
    tournament = await draft.get(Tournament, id_)
    if tournament is None:
        return None
    return Drawing(board(await scene_of(draft, tournament)), title(tournament), tournament.live)


async def advance(draft: Draft, id_: str) -> None:
    """Take in the matches that have ended, and move on if that was all of them or time is up."""
    tournament = await draft.get(Tournament, id_)
    if tournament is None:
        return
    late = tournament.deadline is not None and tournament.deadline <= draft.now
    if tournament.status != "playing":
        groups.keep(draft, tournament.but(status="over") if late else tournament, attended=True)
        return
    seated = await groups.tables_of(draft, tournament)
    if not late and any(table.live for table in seated):
        groups.keep(draft, rounds.take_results(tournament, seated), attended=True)
        return
    try:
        if not (await _next_round(draft, tournament)).live:
            await repost(draft, id_)  # the calls to each round have pushed the podium out of sight
    except Refusal as error:
        log.warning("Tournament %s in %s cannot seat its next round yet: %s", id_, draft.space, error)
        draft.discard()
        again = draft.now + RETRY_SECONDS - tournament.round_seconds - tournament.extra_seconds
        groups.keep(draft, tournament.but(round_began=again), attended=True)


async def close(draft: Draft, id_: str) -> None:
    tournament = await draft.get(Tournament, id_)
    if tournament and tournament.live:
        await end(draft, tournament)


async def start(draft: Draft, tournament: Tournament) -> Tournament:
    tournament = tournament.but(members=tuple(await draft.get_all(Person, tournament.members)))
    strength: dict[str, int] = {}
    if tournament.knockout and (await space_of(draft)).leaderboard:
        rated = await rate((await results_by_game(draft)).get(tournament.game, ()))
        strength = {player: rating - NEWCOMER for player, rating in rated.items()}
    bank_size = await _bank_size(draft, tournament)
    slowest = await _slowest_clock(draft, tournament.members)
    return await _open_round(draft, rounds.start(tournament, bank_size, strength, slowest))


async def _slowest_clock(draft: Draft, players: Iterable[str]) -> float:
    people = await draft.get_all(Person, players)
    return max((person.stretch for person in people.values()), default=1)


async def hurry(draft: Draft, tournament: Tournament) -> Tournament:
    """Score the round as it stands, and go on to the next."""
    if any(map(rounds.has_begun, await groups.tables_of(draft, tournament))):
        return await _next_round(draft, tournament)
    # A round that nobody had time to begin says nothing about who is absent.
    return await _open_round(draft, await _close_round(draft, tournament))


async def _next_round(draft: Draft, tournament: Tournament) -> Tournament:
    closed = await _close_round(draft, tournament)
    return await _open_round(draft, rounds.drop_absentees(closed, await groups.tables_of(draft, tournament)))


async def end(draft: Draft, tournament: Tournament) -> Tournament:
    """Stop early. The round is scored as it stands, or left out if it has hardly begun."""
    if rounds.is_well_under_way(await groups.tables_of(draft, tournament)):
        tournament = await _close_round(draft, tournament)
    else:
        tournament = tournament.but(rounds=tournament.rounds[:-1])
    tournament = await groups.close(draft, tournament)
    await _unseal(draft, tournament)
    return tournament


async def correct(
    draft: Draft, tournament: Tournament, number: int, match: Match, winners: tuple[str, ...], *, rerate: bool
) -> Tournament:
    """Decide or correct a match, and seat afresh any knockout match whose players that changes."""
    seated = await groups.tables_of(draft, tournament)
    begun = [table.id for table in seated if rounds.has_begun(table)]
    if table := await draft.get(Table, match.table):
        seats = tuple(match.players.index(winner) for winner in winners)
        ruled = (await tables.change(draft, table, _overrule, seats)).table
        if table.live:
            await attempts.call_off(draft, [ruled])
        elif rerate:
            was = Result.of(table)
            ruling = was.but(winners=seats, rated=was.rated if seats else ())
            draft.record(CORRECTION, tournament.id, ruling.model_dump_json())
        scored = match.but(scores=Result.of(ruled).scores)
        matches = tuple(scored if other == match else other for other in tournament.rounds[number - 1])
        tournament, match = tournament.with_round(number, matches), scored
    tournament = rounds.correct(tournament, number, match, winners, begun)
    if not match.pending and winners != match.winners:
        # In chat, the private message that told them the old result cannot be edited.
        notify(
            draft,
            tournament.channel,
            None,
            "{names}, the result of your match has been corrected.",
            people=match.players,
            buttons=((control("tournament standings", tournament.id), "Standings"),),
        )
    if not tournament.live:
        return groups.keep(draft, tournament)
    kept = {other.table for other in tournament.current}
    for replaced in (table for table in seated if table.id not in kept):
        await tables.change(draft, replaced, TableUpdate.end, "ended")
        await attempts.open_key(draft, [replaced])
    return groups.keep(draft, await _seat(draft, tournament, "A result was corrected, so your match is new."))


def _overrule(update: TableUpdate, winners: tuple[int, ...]) -> None:
    if update.table.live:
        update.stop("deadline")
    if update.table.ending not in ("finished", "deadline") or update.log:
        update.change(rated=False)  # it was not played out
    update.end("finished", winners)


async def _close_round(draft: Draft, tournament: Tournament) -> Tournament:
    for table in await groups.tables_of(draft, tournament):
        if table.live:
            await tables.change(draft, table, TableUpdate.stop, "deadline")
    await _unseal(draft, tournament)
    seated = await groups.tables_of(draft, tournament)
    return rounds.retire_questions(rounds.take_results(tournament, seated), seated)


async def _unseal(draft: Draft, tournament: Tournament) -> None:
    for table in await groups.tables_of(draft, tournament):
        draft.save(table.but(sealed=False))
        await attempts.open_key(draft, [table])


async def _open_round(draft: Draft, tournament: Tournament) -> Tournament:
    known = await draft.get_all(Person, tournament.members)
    tournament = rounds.drop(tournament, (player for player in tournament.members if player not in known))
    bank_size = await _bank_size(draft, tournament)
    tournament = await asyncio.to_thread(rounds.open_round, tournament, bank_size, draft.now)
    if tournament.live:
        slowest = await _slowest_clock(draft, (p for match in tournament.current for p in match.players))
        tournament = tournament.but(extra_seconds=extra_seconds(tournament, slowest))
        news = f"{round_name(tournament, len(tournament.rounds))}: your match is ready!"
        tournament = await _seat(draft, tournament, news)
    return groups.keep(draft, tournament, attended=True)


async def _seat(draft: Draft, tournament: Tournament, news: str) -> Tournament:
    """Open a table for each of the round's matches that has none, and call its players."""
    terms = {
        "match": True,
        "sealed": True,
        "hidden": tournament.rules.traits.self_paced,
        "needs_winner": tournament.knockout,
        "questions": tournament.dealt,
        "ends_at": tournament.round_ends,
    }
    if tournament.round_seconds > LONGEST_SITTING:
        terms["timer"] = tournament.round_seconds // SHARE_FOR_A_MOVE
    matches: list[Match] = []
    called: list[str] = []
    for match in tournament.current:
        table = match.table
        if match.contested and not table:
            number = 1 + sum(earlier.contested for earlier in matches)
            players = [groups.player_in(tournament, player) for player in match.players]
            table = (await groups.seat_table(draft, tournament, number, players, **terms)).id
            called += match.players
        matches.append(match.but(table=table))
    for first in range(0, len(called), MOST_CALLED):
        notify(
            draft,
            tournament.channel,
            None,
            news,
            people=tuple(called[first : first + MOST_CALLED]),
            buttons=((control("tournament play", tournament.id), PLAY),),
            lasts=tournament.round_ends - draft.now,
        )
    tournament = tournament.with_round(len(tournament.rounds), tuple(matches))
    return tournament.but(tables=tuple(match.table for match in matches if match.table))


async def _bank_size(draft: Draft, tournament: Tournament) -> int:
    return len((await banks.revision_of(draft, tournament.bank)).questions) if tournament.bank else 0
