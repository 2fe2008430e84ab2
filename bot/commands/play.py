"""`/play`: the menu of games, and a subcommand for each."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from adapters.chat import Parameter, Reply
from bot.commands.finding import own_tables, show
from bot.commands.opening import STYLE, TIMER, bank_names, game_called, prepare, timer_for
from bot.records import banks, tables
from bot.records.places import space_of
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.compat.wrappers import control
from engine.game import AnyGame
from engine.games.registry import GAMES
from engine.options import Option, describe
from engine.refusals import IllegalMove
from engine.render_context import RenderContext
from engine.screen import Bold, Button, Heading, Note, Screen, Text, shorten
from engine.table import lobby
from engine.table.model import Player, Table

MOST_HOSTED = 5  # by one pupil in one channel

TABLE_PARAMETERS = (
    Parameter("computers", "How many computer players to seat", "integer", minimum=0, maximum=11),
    Parameter("screen", "shared: you press for children with no devices", choices=("own", "shared")),
    TIMER,
    STYLE,
    Parameter("seat", "no: you host without playing", choices=("yes", "no")),
)


def section() -> Section:
    command = Section("play", "Start a game")
    command("menu", "See the games and pick one")(menu)
    command("picked")(picked)
    for game in GAMES.values():
        parameters = (*map(_parameter, describe(game.options_type)), *TABLE_PARAMETERS)
        advice = f"To play somebody, type /play {game.key} without their name, and ask them to press Join."
        command(game.key, game.summary, *parameters, on_mention=advice, bank=bank_names)(partial(play, game))
    return command


def _parameter(option: Option) -> Parameter:
    summary = shorten(option.summary, 100)
    if option.minimum is not None:
        return Parameter(option.name, summary, "integer", minimum=option.minimum, maximum=option.maximum)
    return Parameter(option.name, summary, choices=option.choices, completes=option.name == "bank")


def games_menu(context: RenderContext, games: Sequence[AnyGame]) -> Screen:
    entries = (
        Text(Bold(context.icon(game.emoji, game.title)), f" ({game.key})\n{game.summary}") for game in games
    )
    buttons = (
        Button(control("play picked", g.key), g.title, g.emoji if context.emoji else "") for g in games
    )
    advice = Note("Press a game, or type /play and its short name.")
    return Screen((Heading("Pick a game"), *entries, advice), tuple(buttons))


async def menu(call: Call) -> Reply:
    channel = await call.channel()
    teacher = await call.is_teacher()
    games = [game for game in GAMES.values() if teacher or channel.games is None or game.key in channel.games]
    if not games:
        raise IllegalMove("Only a teacher can start a game in this channel.")
    return call.private(games_menu(RenderContext((), channel.style), games))


async def picked(call: Call) -> Reply:
    """Open a game from a button. One that names a bank is a teacher's, who hosts and sets all its questions."""
    game = game_called(call.aimed(0))
    args = {}
    if name := call.aimed(1):
        args = {"bank": name, "seat": "no" if await call.is_teacher() else "yes"}
        bank = await banks.find(call.draft, name)
        for option in describe(game.options_type):
            if bank and option.name == "questions" and option.maximum:
                args["questions"] = str(min(len(bank.questions), option.maximum))
    call.args = args
    return await play(game, call)


async def play(game: AnyGame, call: Call) -> Reply:
    given = dict(call.args)
    terms = {p.name: given.pop(p.name) for p in TABLE_PARAMETERS if p.name in given}
    shared = terms.get("screen") == "shared"
    timer = await timer_for(call)
    players = [] if shared or terms.get("seat") == "no" else [await own_seat(call)]
    players += [Player(kind="computer")] * int(terms.get("computers", 0))
    table = await open_lobby(call, game, given, players, shared=shared, timer=timer, style=terms.get("style"))
    return await show(call, table)


async def own_seat(call: Call) -> Player:
    return Player(person=call.person.id, teacher=await call.is_teacher())


async def open_lobby(
    call: Call, game: AnyGame, given: Mapping[str, Any], players: Sequence[Player], **terms: Any
) -> Table:
    """Open a table that the caller hosts."""
    options, revision = await prepare(call, game, given)
    host, teacher, draft = await call.enrol(), await call.is_teacher(), call.draft
    if not teacher and sum(table.host == host for table in await own_tables(call)) >= MOST_HOSTED:
        raise IllegalMove(
            f"You are hosting {MOST_HOSTED} games here already. Finish one, or type /table end."
        )
    table = Table(
        id=draft.luck.id(),
        game=game.key,
        version=game.version,
        options=options,
        seed=draft.luck.seed(),
        channel=call.place.channel,
        thread=call.place.thread,
        host=host,
        players=tuple(players),
        rated=(await space_of(draft)).leaderboard and not terms["shared"],
        practice=not teacher,
        bank=revision,
        **terms,
    )
    if len(players) > lobby.capacity(table):
        raise IllegalMove(f"{game.title} seats at most {lobby.capacity(table)} with those options.")
    return await tables.open_table(draft, table)
