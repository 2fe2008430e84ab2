"""Short ways to lay out a game of robots and play it."""

from engine.chance import Chance
from engine.games.robots import Robots, building, rules
from engine.games.robots.bench import STATIONS, Bench
from engine.games.robots.cards import BASES
from engine.games.robots.robot import Fighter, Letters, Robot
from engine.games.robots.state import Builder, Options, State
from engine.moves import Action, Materials, Step
from engine.render_context import RenderContext
from engine.screen import plain

GAME = Robots()
NOTHING = Materials()
NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo")
EMOJI, TEXT = RenderContext(NAMES), RenderContext(NAMES, "text")


def robot(parts):
    """Read "d8 poke fire", with any parts left out and perhaps "switch" at the end."""
    cards = [card for card in parts.split() if card != "switch"]
    base = cards.pop(0) if cards and cards[0] in BASES else ""
    return Robot(base, tuple(cards), "switch" in parts)


def fighter(parts, roll, a=0, b=0):
    return Fighter(0, robot(parts), Letters(a, b), roll)


def player(*stations, hand="", pile="", recharging=None, junk=(), tokens=0):
    bench = Bench(
        hand=tuple(hand.split()),
        stations=tuple(map(robot, (*stations, *[""] * (STATIONS - len(stations))))),
        recharging=recharging and robot(recharging),
        junkyard=tuple(map(robot, junk)),
    )
    return Builder(
        pile=tuple(pile.split()), bench=bench, tokens=tokens, first_junked=next(iter(bench.junkyard), None)
    )


def rival(**more):
    """Make a player with robots to spare, who keeps the game going."""
    return player("d4 poke poke", "d4 poke poke", "d4 poke poke", **more)


def table(*players, maths="auto"):
    """Begin round 1 with these players."""
    state = State(options=Options(maths=maths), players=players)
    return rules.carry_on(building.begin_round(state), Chance("table")).state


def play(state, *moves, dice=()):
    """Make moves such as "0 send-1", or "0 =17" for a typed answer."""
    step, chance = Step(state), Chance.scripted(*dice)
    for move in moves:
        seat, key = move.split(" ", 1)
        action = Action(text=key[1:]) if key.startswith("=") else Action(key)
        step = step.then(GAME.play(step.state, int(seat), action, NOTHING, chance))
    return step


def view(state, seat=None):
    return GAME.view(state, seat, NOTHING)


def labels(state, seat=0):
    return {choice.key: choice.label for choice in GAME.choices(view(state, seat))}


def keys(state, seat=0):
    return list(labels(state, seat))


def told(step, context=TEXT):
    return [GAME.tell(event, context) for event in step.events]


def drawn(state, seat=None, context=EMOJI):
    return "\n".join(map(plain, GAME.draw(view(state, seat), context)))


def tokens(state):
    return GAME.standing(state).scores
