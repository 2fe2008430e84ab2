"""A duel to play in tests, on a bank where "good" is always the answer."""

from engine.chance import Chance
from engine.games.duel import QuizDuel
from engine.games.duel.state import Options
from engine.moves import Action, Materials
from engine.render_context import RenderContext
from engine.screen import plain
from tests.engine.questions.banks import bank, choice

GAME = QuizDuel()
CHOICES = bank(*map(choice, range(20)))


class Quiz:
    def __init__(self, seats=2, source=CHOICES, dealt=(), needs_winner=False, seed="seed", **options):
        self.materials = Materials(bank=source, questions=dealt, needs_winner=needs_winner)
        self.chance, self.events, self.answers = Chance(seed), [], []
        self.take(GAME.setup(seats, Options(**options), self.materials, self.chance))

    def take(self, step):
        self.state = step.state
        self.events += [(event.what, event.seat) for event in step.events]
        self.answers += step.answers

    def view(self, seat):
        return GAME.view(self.state, seat, self.materials)

    def play(self, seat, action):
        self.take(GAME.play(self.state, seat, action, self.materials, self.chance))

    def open(self, seat):
        self.play(seat, Action(GAME.choices(self.view(seat))[0].key))

    def answer(self, seat, marks, seconds=1.0):
        """Open and answer a question for each mark: r for right, w for wrong and t to let time run out."""
        for mark in marks:
            self.open(seat)
            if mark == "t":
                self.take(GAME.timeout(self.state, seat, self.materials, self.chance))
                continue
            word = "good" if mark == "r" else "bad"
            keys = [c.key for c in GAME.choices(self.view(seat)) if word in c.says]
            self.play(seat, Action(keys[0], seconds=seconds) if keys else Action(text=word, seconds=seconds))

    def leave(self, seat):
        self.take(GAME.leave(self.state, seat, self.materials, self.chance))

    def stop(self):
        step, winners = GAME.stop(self.state, self.materials, self.chance)
        self.take(step)
        return winners

    def words(self, seat, style="text"):
        names = ("Ana", "Ben", "Cy", *(f"Pupil {number}" for number in range(3, 100)))
        return [plain(block) for block in GAME.draw(self.view(seat), RenderContext(names, style))]

    @property
    def prompts(self):
        return GAME.prompts(self.state)

    @property
    def standing(self):
        return GAME.standing(self.state)
