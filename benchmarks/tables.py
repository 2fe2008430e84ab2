"""Tables to measure, each with its moves worked out beforehand, so that choosing them costs the bot nothing."""

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bot.records import banks, people, tables

from adapters.chat import Place, User
from engine.chance import Chance
from engine.controls import control
from engine.games.registry import GAMES
from engine.moves import Action, Where
from engine.table import lobby
from engine.table.model import Player, Table
from engine.table.update import TableUpdate

SEATS = 4
TYPED = "12"


class Move(NamedTuple):
    """A press on the board or in a hand, or with no `press` a typed answer."""

    seat: int
    press: str
    on_board: bool


@dataclass
class Plan:
    """A table to open, which is `played` moves into its game. Seating it fills in `table` and `moves`."""

    game: str
    place: Place
    users: list[User]
    played: int = 0
    options: dict = field(default_factory=dict)
    table: Table | None = None
    moves: list[Move] = field(default_factory=list)


async def seat(desk, plans, moves):
    """Store the tables, and plan up to so many moves at each."""
    for plan in plans:
        await desk.transact(plan.place.space, partial(_seat, plan, moves))


async def _seat(plan, moves, draft):
    game, players = GAMES[plan.game], []
    for user in plan.users:
        await people.enrol(draft, person := await people.recognise(draft, user))
        players.append(Player(person=person.id))
    options, revision = game.options_type(**plan.options), ""
    if hasattr(options, "bank"):
        _, revision = await banks.for_play(draft, "", plan.place.channel, teacher=True)
    table = Table(
        id=draft.luck.id(),
        game=game.key,
        version=game.version,
        options=options,
        seed=draft.luck.seed(),
        channel=plan.place.channel,
        host=players[0].person,
        players=tuple(players),
        bank=revision,
    )
    update = await tables.change(draft, await tables.open_table(draft, table), lobby.start)
    chance = Chance(table.id)
    for _ in range(plan.played):
        plan.table = update.table
        _play(update := TableUpdate(plan.table, draft.now, update.materials), chance)
        if not update.table.live:
            update.table = plan.table
            break
    draft.save(update.table)
    plan.table, plan.moves = update.table, []
    while update.table.live and len(plan.moves) < moves:
        plan.moves.append(_play(update := TableUpdate(update.table, draft.now, update.materials), chance))


def _play(update, chance):
    """Make a legal move at random."""
    table = update.table
    waiting = table.waiting_on
    seat = waiting[table.moves % len(waiting)]  # in rotation, so that nobody runs out of time
    prompt = table.prompts[seat]
    if prompt.text:
        update.move(seat, Action(text=TYPED))
        return Move(seat, "", on_board=False)
    key = chance.pick(table.rules.choices(table.rules.view(table.state, seat, update.materials))).key
    update.move(seat, Action(key))
    return Move(seat, control("move", table.id, prompt.id, seat, key), prompt.where is not Where.HAND)
