"""`/tournament`, for whoever runs one: creating it, moving it on, correcting it and ending it."""

from collections.abc import Sequence
from typing import get_args

from adapters.chat import Parameter, Reply, Suggestion
from bot.commands.grouping import GAME_OPTIONS, group_fields, owned_group, show_group
from bot.commands.opening import bank_names, game_called
from bot.records import groups, tables, tournaments
from bot.routing.call import Call, whole
from bot.routing.catalogue import Section
from engine.compat.wrappers import control
from engine.game import AnyGame
from engine.games.registry import GAMES
from engine.group import MOST_MEMBERS
from engine.refusals import IllegalMove
from engine.screen import Button, say
from engine.table import seats
from engine.table.model import Table
from engine.tournament import rounds
from engine.tournament.board import board
from engine.tournament.drawing import tell_match
from engine.tournament.model import Format, Match, Tournament, Wishes
from engine.words import did_you_mean, listed, shown

command = Section("tournament", "Swiss, knockout and round-robin tournaments")

JUST_BEGUN = 30  # seconds in which ending a round is more likely a second press than a wish
SURE = "sure"

_SPELLINGS: dict[str, Format] = {
    "swiss": "swiss",
    "knockout": "knockout",
    "elimination": "knockout",
    "singleelimination": "knockout",
    "roundrobin": "round-robin",
    "robin": "round-robin",
}


async def show(call: Call, tournament: Tournament) -> Reply:
    return show_group(call, tournament, board(await tournaments.scene_of(call.draft, tournament)))


async def _games(_: Call) -> Sequence[Suggestion]:
    return [Suggestion(game.key, game.title) for game in GAMES.values() if not game.traits.cooperative]


async def _formats(_: Call) -> Sequence[Suggestion]:
    return [Suggestion(name, name) for name in get_args(Format)]


@command(
    "create",
    "Open a tournament for people to join",
    Parameter("game", "What each match is; a quiz unless you say", completes=True),
    Parameter("format", "swiss (nobody goes out), knockout or round-robin", completes=True),
    Parameter("bank", "The question bank; the channel's own if you name none", completes=True),
    Parameter("rounds", "How many rounds", "integer", minimum=1, maximum=MOST_MEMBERS),
    Parameter("questions", "Questions in each match", "integer", minimum=1, maximum=50),
    Parameter("minutes", "Fit the whole tournament into this time", "integer", minimum=1, maximum=28 * 1440),
    Parameter("days", "Days for each round, for a club", "integer", minimum=1, maximum=28),
    GAME_OPTIONS,
    access="organiser",
    on_mention="Leave the names out. Players press Join once the tournament is open.",
    game=_games,
    format=_formats,
    bank=bank_names,
)
async def create(call: Call) -> Reply:
    game, format_ = _game_and_format(call.arg("game"), call.arg("format"))
    wishes = Wishes(**{name: int(call.args[name]) for name in Wishes.model_fields if name in call.args})
    if game.traits.cooperative:
        raise IllegalMove(
            f"In {game.title} everybody is on one team, so nobody can win a match. Try /class open."
        )
    if wishes.minutes and wishes.days:
        raise IllegalMove("Give minutes for the whole tournament or days for each round, but not both.")
    given = {name: call.args[name] for name in ("bank", "questions") if name in call.args}
    options = {**(game.short_form if wishes.minutes else {}), **call.extra, **given}
    fields = await group_fields(call, Tournament, game, options)
    tournament = Tournament(format=format_, wishes=wishes, seed=call.draft.luck.seed(), **fields)
    if 2 not in game.seats(tournament.game_options):
        raise IllegalMove(f"A match is for two players, and {game.title} with those options is not.")
    await groups.open_group(call.draft, tournament)
    return await show(call, tournament)


def _game_and_format(game: str, format_: str) -> tuple[AnyGame, Format]:
    """Read them in either order, and a format of two words, which fills both."""
    for joined in (game + format_, format_ + game):
        if _letters(joined) in _SPELLINGS:
            game, format_ = "", joined
    if _letters(game) in _SPELLINGS:
        game, format_ = format_, game
    if format_ and _letters(format_) not in _SPELLINGS:
        hint = did_you_mean(format_, get_args(Format)) or f"It can be {listed(get_args(Format), 'or')}."
        raise IllegalMove(f"There is no format called {shown(format_)}. {hint}")
    rules = game_called(game) if game else next(each for each in GAMES.values() if each.traits.quiz)
    return rules, _SPELLINGS.get(_letters(format_), "swiss")


def _letters(typed: str) -> str:
    return "".join(filter(str.isalpha, typed.casefold()))


@command("start", "Pair the first round of your tournament", access="organiser")
async def start(call: Call) -> Reply:
    tournament = await owned_group(call, Tournament)
    if tournament.status != "open":
        raise IllegalMove("This tournament has already started.")
    return await show(call, await tournaments.start(call.draft, tournament))


@command("next", "Score this round as it stands, and start the next", access="organiser")
async def next_(call: Call) -> Reply:
    tournament = await _started(call)
    number = len(tournament.rounds)
    if call.target and whole(call.aimed(1)) != number:
        raise IllegalMove(f"That round is over already. This is round {number}.")
    young = call.draft.now < tournament.round_began + JUST_BEGUN and call.aimed(2) != SURE
    if young and not rounds.is_well_under_way(await groups.tables_of(call.draft, tournament)):
        anyway = control("tournament next", tournament.id, number, SURE)
        words = f"Round {number} has only just begun, so I have left it running."
        return Reply(say(words, Button(anyway, f"End round {number} anyway", tone="danger")), ok=False)
    return await show(call, await tournaments.hurry(call.draft, tournament))


@command(
    "result",
    "Decide a match, or correct its result",
    Parameter("player", "One of its players", "person", required=True),
    Parameter(
        "outcome", "win, unless you say; with neither, both lose", choices=("win", "loss", "draw", "neither")
    ),
    Parameter("round", "Which round", "integer", minimum=1, maximum=MOST_MEMBERS),
    access="organiser",
)
async def result(call: Call) -> Reply:
    draft = call.draft
    scene = await tournaments.scene_of(draft, await _started(call, live=False))
    tournament, names = scene.tournament, scene.names
    player = call.aimed(1) or (await call.somebody("player")).id
    outcome = call.aimed(2) or call.arg("outcome") or "win"
    asked = whole(call.aimed(3)) or int(call.arg("round") or 0)
    matches = {number: match for number, match in tournament.matches_of(player).items() if match.contested}
    number = asked or max(matches, default=0)
    if number not in matches:
        raise IllegalMove(f"They have no match in {f'round {asked}' if asked else 'this tournament'}.")
    if not asked and matches[number].pending and len(matches) > 1:
        # Rounds move on by themselves, so the match that the organiser has in mind may be the one before.
        offers = (
            Button(
                control("tournament result", tournament.id, player, outcome, each),
                f"Round {each}, against {names[matches[each].rival(player)]}",
            )
            for each in list(matches)[-2:]
        )
        return Reply(say(f"Which of {names[player]}'s matches do you mean?", *offers), ok=False)
    match = matches[number]
    winners = _winners(match, player, outcome)
    await _concede_if_losing(call, [match.table])
    tournament = await tournaments.correct(
        draft, tournament, number, match, winners, rerate=await call.is_teacher()
    )
    return call.private(f"Round {number}: {tell_match(tournament.matches_of(player)[number], names)}")


def _winners(match: Match, player: str, outcome: str) -> tuple[str, ...]:
    return {"win": (player,), "loss": (match.rival(player),), "draw": match.players}.get(outcome, ())


@command("end", "Stop the tournament now, with a podium", access="organiser")
async def end(call: Call) -> Reply:
    tournament = await owned_group(call, Tournament)
    await _concede_if_losing(call, tournament.tables)
    return await show(call, await tournaments.end(call.draft, tournament))


async def _concede_if_losing(call: Call, table_ids: Sequence[str]) -> None:
    """Count it as a loss when a club's organiser cuts short a rated match in which they are behind."""
    if await call.is_teacher():
        return
    for table in (await call.draft.get_all(Table, table_ids)).values():
        if seats.is_losing(table, call.person.id):
            await tables.change(call.draft, table, seats.concede, call.person.id)


async def _started(call: Call, *, live: bool = True) -> Tournament:
    tournament = await owned_group(call, Tournament, live=live)
    if tournament.status == "open":
        raise IllegalMove("This tournament has not started yet. Type /tournament start.")
    return tournament
