"""Small games, set up by hand."""

from engine.chance import Chance
from engine.games.brew import Brew
from engine.games.brew.state import Hero, Options, State, Trouble
from engine.games.brew.valley import HEXES
from engine.games.brew.world import WORLD
from engine.moves import Action, Materials, Step
from engine.render_context import RenderContext
from engine.screen import plain

GAME = Brew()
NOTHING = Materials()
NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Fay")
WORDS = RenderContext(NAMES, "text")
PICTURES = RenderContext(NAMES)
GINGER_BEER = ("ginger", "ginger", "water")
LEMONADE = ("honey", "lemon", "lemon")


def place(name):
    return [hex_.name for hex_ in HEXES].index(name)


def hero(halves="brave pixie", at="the Still", **fields):
    """By default a character whose abilities touch neither searching nor brewing: 4, 4 and 2 dice."""
    personality, kind = halves.split()
    return Hero(personality=personality, kind=kind, at=place(at), **fields)


def trouble(kind, at, **fields):
    facts = WORLD.troubles[kind]
    return Trouble(
        **{"kind": kind, "at": place(at), "left": facts.successes, "nights": facts.nights, **fields}
    )


def scene(*heroes, options=None, **fields):
    fields = {"days": 12, "order": ("ginger-beer", "lemonade", "apple-punch"), **fields}
    return State(options=Options(**options or {}), heroes=heroes, **fields)


def far_friend():
    return hero("loud giant", "Newt Pool")


def play(state, *keys, dice=()):
    step, chance = Step(state), Chance.scripted(*dice)
    for key in keys:
        step = step.then(GAME.play(step.state, step.state.turn.seat, Action(key), NOTHING, chance))
    return step


def view(state):
    return GAME.view(state, state.turn.seat, NOTHING)


def labels(state):
    return {choice.key: choice.label for choice in GAME.choices(view(state))}


def told(step, context=WORDS):
    return [GAME.tell(event, context) for event in step.events]


def drawn(state, context=WORDS, seat=None):
    return "\n".join(map(plain, GAME.draw(GAME.view(state, seat, NOTHING), context)))
