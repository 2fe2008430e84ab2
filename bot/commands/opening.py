"""What opening a table, a class and a tournament have in common: the game, its options, its bank and the timer."""

from collections.abc import Mapping, Sequence
from typing import Any

from adapters.chat import Parameter, Suggestion
from bot.records import attempts, banks
from bot.routing.call import Call
from engine.frozen import Frozen
from engine.game import AnyGame
from engine.games.registry import GAMES
from engine.options import read_options
from engine.refusals import IllegalMove
from engine.words import did_you_mean, listed, shown

SHORTEST_TIMER = 5

TIMER = Parameter("timer", "Seconds for a move, or 0 for no timer", "integer", minimum=0, maximum=7 * 86400)
STYLE = Parameter("style", "How boards are drawn; text suits screen readers", choices=("emoji", "text"))


def game_called(typed: str) -> AnyGame:
    key = typed.casefold().strip()
    game = GAMES.get(key) or next((game for game in GAMES.values() if game.title.casefold() == key), None)
    if game is None:
        hint = did_you_mean(key, GAMES) or f"The games are {listed(GAMES)}."
        raise IllegalMove(f"There is no game called {shown(typed)}. {hint}")
    return game


async def prepare(call: Call, game: AnyGame, given: Mapping[str, Any]) -> tuple[Frozen, str]:
    """Check that the caller may start a game here, and give its options and the revision of its bank."""
    teacher, channel = await call.is_teacher(), await call.channel()
    if not teacher and channel.games is not None and game.key not in channel.games:
        allowed = (
            f"You can start {listed(channel.games, 'or')}."
            if channel.games
            else "Ask a teacher to start one."
        )
        raise IllegalMove(f"Only a teacher can start {game.title} in this channel. {allowed}")
    words = {name: value.casefold() if isinstance(value, str) else value for name, value in given.items()}
    options = read_options(game.options_type, words)
    if "bank" not in type(options).model_fields:
        return options, ""
    name, revision = await banks.for_play(call.draft, words.get("bank", ""), channel.id, teacher=teacher)
    if not teacher:
        revision = await attempts.for_practice(call.draft, revision)
    return options.but(bank=name), revision


async def timer_for(call: Call) -> int:
    """Give the timer that the caller asks for, or else the channel's."""
    seconds = int(call.arg("timer") or (await call.channel()).timer)
    if 0 < seconds < SHORTEST_TIMER:
        raise IllegalMove(f"The timer must be at least {SHORTEST_TIMER} seconds, or 0 for none.")
    return seconds


async def bank_names(call: Call) -> Sequence[Suggestion]:
    return [
        Suggestion(name, name) for name in await banks.playable(call.draft, teacher=await call.is_teacher())
    ]


async def game_names(_: Call) -> Sequence[Suggestion]:
    return [Suggestion(game.key, game.title) for game in GAMES.values()]
