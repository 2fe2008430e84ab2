"""A game to play in tests, on a bank where "good" is always the answer."""

from engine.chance import Chance
from engine.games.samurai import BattlingSamurai
from engine.games.samurai.state import Options
from engine.moves import Action, Materials
from engine.render_context import RenderContext
from engine.screen import plain
from tests.engine.questions.banks import bank, choice, typed

GAME = BattlingSamurai()
NAMES = ("Ana", "Ben", "Cy", "Di")
MIXED = bank(
    *(choice(n, difficulty=1 + n % 4, explanation="Because.") for n in range(8)),
    *(typed(n, explanation="Just so.") for n in range(8, 12)),
)


class Dojo:
    def __init__(self, seats=3, source=MIXED, by_surname=(), seed="seed", **options):
        self.materials = Materials(bank=source, by_surname=by_surname)
        self.chance, self.answers = Chance(seed), []
        self.take(GAME.setup(seats, Options(**options), self.materials, self.chance))

    def take(self, step):
        self.state, self.events = step.state, step.events
        self.answers += step.answers

    def arrange(self, seat, **changes):
        self.state = self.state.with_samurai(seat, self.state.samurai[seat].but(**changes))

    def worth(self, value):
        self.state = self.state.but(card=self.state.card.but(value=value))

    def view(self, seat):
        return GAME.view(self.state, seat, self.materials)

    def keys(self, seat):
        return [offered.key for offered in GAME.choices(self.view(seat))]

    def play(self, seat, action, chance=None):
        self.take(GAME.play(self.state, seat, action, self.materials, chance or self.chance))

    def answer(self, seat, word):
        keys = [offered.key for offered in GAME.choices(self.view(seat)) if word in offered.says]
        self.play(seat, Action(keys[0]) if keys else Action(text=word))

    def roll(self, seat, key, die):
        self.play(seat, Action(key), Chance.scripted(die))

    def time_out(self, seat, *dice):
        self.take(GAME.timeout(self.state, seat, self.materials, Chance.scripted(*dice)))

    def words(self, seat=None, style="text"):
        return [plain(block) for block in GAME.draw(self.view(seat), RenderContext(NAMES, style))]

    @property
    def story(self):
        return [GAME.tell(event, RenderContext(NAMES, "text")) for event in self.events]

    @property
    def question(self):
        return self.view(None).asked.prompt

    @property
    def prompts(self):
        return GAME.prompts(self.state)

    @property
    def standing(self):
        return GAME.standing(self.state)

    @property
    def spaces(self):
        return [samurai.space for samurai in self.state.samurai]

    @property
    def armour(self):
        return [samurai.armour for samurai in self.state.samurai]
