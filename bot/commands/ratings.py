"""`/recess stats` and `/recess leaderboard`."""

from collections.abc import Sequence

from adapters.chat import Parameter, Reply
from bot.commands.opening import game_called, game_names
from bot.records.draft import Draft
from bot.records.people import names_of
from bot.records.places import space_of
from bot.records.ratings import rate, results_by_game
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.compat.wrappers import control
from engine.games.registry import GAMES
from engine.group import Result
from engine.person import Person
from engine.refusals import IllegalMove
from engine.screen import Block, Bold, Heading, Note, Screen, Text, lines
from engine.table.buttons import button
from engine.tournament.ratings import NEWCOMER
from engine.words import count, ordinal

command = Section("recess")

LEADERS = 10
HOW = f"Everybody starts at {NEWCOMER}. Only games against other people change a rating."


@command("stats", "See your games, wins and ratings")
async def stats(call: Call) -> Reply:
    draft, me = call.draft, call.person.id
    context, rated = await call.context(), (await space_of(draft)).leaderboard
    by_game = await results_by_game(draft)
    blocks: list[Block] = []
    for game in GAMES.values():
        results = by_game.get(game.key, [])
        mine = [
            result for result in results if me in result.people and result.ending not in ("ended", "expired")
        ]
        if not mine:
            continue
        tops = [
            result
            for result in mine
            if result.people.index(me) in set(result.winners) - set(result.unfinished)
        ]
        draws = 0 if game.traits.cooperative else sum(len(result.winners) > 1 for result in tops)
        words = f"{count(len(mine), 'game')}, {count(len(tops) - draws, 'win')}"
        words += f", {count(draws, 'draw')}." if draws else "."
        if rated and me in (ladder := await _ladder(draft, results)):
            words += f" {_standing(ladder, me)}"
        blocks.append(Text(Bold(context.icon(game.emoji, game.title)), f"\n{words}"))
    if not blocks:
        return call.private("You have not finished a game here yet. Type /play to start one.")
    return call.private(Screen((Heading("Your games"), *blocks)))


@command(
    "leaderboard",
    "See the best players of each game",
    Parameter("game", "Which game", completes=True),
    Parameter("action", "reset starts the ratings again (teachers)", choices=("reset",)),
    game=game_names,
)
async def leaderboard(call: Call) -> Reply:
    draft, named = call.draft, call.aimed(0) or call.arg("game")
    space, chosen = await space_of(draft), game_called(named) if named else None
    if call.arg("action"):
        await call.need_teacher()
        since = dict.fromkeys([chosen.key] if chosen else GAMES, draft.time_of_day)
        draft.save(space.but(ratings_since={**space.ratings_since, **since}))
        return call.private(
            f"The ratings for {chosen.title if chosen else 'every game'} start again from now."
        )
    if not space.leaderboard:
        raise IllegalMove(
            "The leaderboard is off here. A teacher can turn it on with /recess settings leaderboard=on."
        )
    by_game, context = await results_by_game(draft), await call.context()
    sizes = {key: sum(bool(result.rated) for result in by_game.get(key, ())) for key in GAMES}
    game = chosen or GAMES[max(sizes, key=lambda key: sizes[key])]
    ladder = await _ladder(draft, by_game.get(game.key, ()))
    others = tuple(
        button(context, control("recess leaderboard", key), GAMES[key].title, GAMES[key].emoji)
        for key, size in sizes.items()
        if size and key != game.key
    )
    if not ladder:
        none = f"Nobody has a rating{f' for {game.title}' if chosen or others else ''} yet."
        return call.private(Screen((Text(none), Note(HOW)), others))
    names = await names_of(draft, list(ladder)[:LEADERS])
    blocks: list[Block] = [
        Heading(context.icon(game.emoji, f"Leaderboard: {game.title}")),
        lines(
            f"{ordinal(_place(ladder, person))}: {name}, {ladder[person]}" for person, name in names.items()
        ),
        *([Text(Bold(_standing(ladder, call.person.id)))] if call.person.id in ladder else []),
        Note(HOW),
    ]
    return call.private(Screen(tuple(blocks), others))


async def _ladder(draft: Draft, results: Sequence[Result]) -> dict[str, int]:
    """Give the ratings, best first, without anybody who has been forgotten."""
    ratings = await rate(results)
    known = await draft.get_all(Person, sorted(ratings, key=lambda person: -ratings[person]))
    return {person: ratings[person] for person in known}


def _place(ladder: dict[str, int], person: str) -> int:
    return 1 + sum(rating > ladder[person] for rating in ladder.values())


def _standing(ladder: dict[str, int], person: str) -> str:
    return f"Your rating is {ladder[person]}: {ordinal(_place(ladder, person))} of {len(ladder)}."
