"""Setting a scene, and playing it with scripted dice."""

from collections import deque

from engine.chance import Chance
from engine.games.baron import Baron
from engine.games.baron.state import Pilot, Sky, State
from engine.moves import Action, Materials, Step
from engine.render_context import RenderContext

GAME = Baron()
NOTHING = Materials()


def at(place, aboard=0, delivered=0, card="Athens"):
    return Pilot(place=place, aboard=aboard, delivered=delivered, card=card)


def scene(*pilots, deck=("Oslo", "Kyiv"), discards=(), **sky):
    """Give a game in which it is seat 0's turn. A lone pilot is given a rival in England."""
    pilots = pilots if len(pilots) > 1 else (*pilots, at("England"))
    sky = {"goal": 6, "first": 0, "turn": 1} | sky
    return State(sky=Sky(pilots=pilots, **sky), deck=deck, discards=discards)


def awaited(state):
    (seat,) = GAME.prompts(state)
    return seat


def view(state, seat=None):
    return GAME.view(state, seat, NOTHING)


def offered(state):
    return {choice.key: choice for choice in GAME.choices(view(state, awaited(state)))}


def play(state, *keys, dice=()):
    """Make each move for whoever is awaited, and check that exactly these dice are rolled."""
    step, script = Step(state), deque([*dice, 0])
    for key in keys:
        chance = Chance("seed", script=script)
        step = step.then(GAME.play(step.state, awaited(step.state), Action(key), NOTHING, chance))
    assert list(script) == [0]
    return step


def context(state, style="text"):
    return RenderContext(("Ana", "Ben", "Cy", "Dee")[: len(state.sky.pilots)], style)


def story(step, style="text"):
    return [GAME.tell(event, context(step.state, style)) for event in step.events]
