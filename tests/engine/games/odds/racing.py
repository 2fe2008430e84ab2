"""Races set up at any position, and played with scripted dice."""

from engine.chance import Chance
from engine.games.odds import EvensUp, OddsEvens
from engine.games.odds.rules import line_up
from engine.moves import Action, Materials
from engine.render_context import RenderContext
from engine.screen import plain
from tests.engine.games.playing import names

EVENS_UP, ODDS_EVENS = EvensUp(), OddsEvens()
NOTHING = Materials()


class Racing:
    """A race that seat 0 starts."""

    def __init__(self, *positions, game=ODDS_EVENS, **options):
        self.game, self.options, self.events = game, game.options_type(**options), []
        race = line_up(len(positions), self.options.track, 0)
        placed = (racer._replace(position=at) for racer, at in zip(race.racers, positions, strict=True))
        self.race = race.but(racers=tuple(placed))

    def take(self, step):
        self.race = step.state
        self.events += step.events
        return self

    def move(self, key, *dice, seat=None):
        seat = self.awaited[0] if seat is None else seat
        return self.take(self.game.play(self.race, seat, Action(key), NOTHING, Chance.scripted(*dice)))

    def roll(self, *dice, call="evens", seat=None):
        for die in dice:
            self.move("roll" if self.game is EVENS_UP else f"roll-{call}", die, seat=seat)
        return self

    def time_out(self, *dice):
        return self.take(self.game.timeout(self.race, self.awaited[0], NOTHING, Chance.scripted(*dice)))

    def view(self, seat):
        return self.game.view(self.race, seat, NOTHING)

    def context(self, style="text"):
        return RenderContext(names(len(self.race.racers)), style)

    def drawn(self, seat=None, style="text"):
        return text(self.game.draw(self.view(seat), self.context(style)))

    def coached(self, seat=0):
        return text(self.game.coach(self.view(seat), self.context()))

    @property
    def prompts(self):
        return self.game.prompts(self.race)

    @property
    def awaited(self):
        return list(self.prompts)

    @property
    def standing(self):
        return self.game.standing(self.race)

    @property
    def choices(self):
        return self.game.choices(self.view(self.awaited[0]))

    @property
    def buttons(self):
        return {choice.key: choice.label for choice in self.choices if choice.button}

    @property
    def told(self):
        return [story for event in self.events if (story := self.game.tell(event, self.context()))]


def text(blocks):
    return "\n".join(map(plain, blocks))
