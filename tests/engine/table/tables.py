"""Tables to test with: Pig for turns, a race for a crowd, and a duel for forfeits."""

from collections import deque

from engine.games.registry import GAMES
from engine.moves import Action
from engine.simulate import materials_for
from engine.table import clocks
from engine.table.model import Player, Table
from engine.table.update import TableUpdate
from tests.engine.games.playing import START, later, started
from tests.pig import Pig

ANA, BEN, CY = (Player(person=f"p{seat}") for seat in range(3))
GUEST = Player(kind="guest", person="g")
COMPUTER = Player(kind="computer")


def opened(*players, game="pig", options=None, **fields):
    options = GAMES[game].options_type.model_validate(options or {})
    fields = {"id": "t", "seed": "seed", "channel": "c", "host": "p0", "touched": START} | fields
    table = Table(game=game, version=GAMES[game].version, options=options, players=players, **fields)
    return TableUpdate(table, START, materials_for(options))


def pig(seats=2, **fields):
    return started(GAMES["pig"], seats, {"goal": 10}, **fields)


def crowd(seats=3, **fields):
    return started(GAMES["evens-up"], seats, {"mode": "together"}, **fields)


def duel(seats=2, **fields):
    return started(GAMES["duel"], seats, {"questions": 2, "minutes": 10}, **fields)


def pig_with(**changes):
    """Put a variation of Pig in its place until the test ends."""
    GAMES["pig"] = type("Variation", (Pig,), changes)()


def at(update, seconds, *dice):
    """Come back to the table this long after the start, with the next dice known."""
    update = later(update, START + seconds - update.now)
    update.dice = deque(dice)
    return update


def ticked(update, *times):
    for seconds in times:
        clocks.tick(update := at(update, seconds, 1))
    return update


def roll(update, seat, *dice):
    update = at(update, update.now - START, *dice)
    update.move(seat, Action("roll"))
    return update


def bank(update, seat, *dice):
    for die in dice:
        update = roll(update, seat, die)
    update = later(update, 0)
    update.move(seat, Action("hold"))
    return update


def press(update, seat):
    """Make a seat's first move on offer."""
    game, update = update.table.rules, later(update, 0)
    update.move(seat, Action(game.choices(game.view(update.table.state, seat, update.materials))[0].key))
    return update


def changed(update, seat, **changes):
    update.change_player(seat, **changes)
    return update


def paused(update, by="player"):
    clocks.pause(update, by)
    return update


def ended(update, ending="ended", winners=()):
    update.end(ending, winners)
    return update


def told(update):
    return [(event.what, event.seat) for event in update.table.recent]


def outcome(update):
    return update.table.ending, update.table.winners
