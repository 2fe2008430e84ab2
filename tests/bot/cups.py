"""A tournament in the console's school, played by pupils who know the answers or do not."""

from bot.banks import service as banks
from bot.people.models import Account
from bot.spaces.service import latest
from engine.questions.model import Bank, Question
from engine.table.model import Table
from engine.tournament.model import Tournament
from engine.tournament.standings import standings

SPACE = "console:local"
NAMES = ("ana", "ben", "cy", "dee", "eli", "fay", "gus", "hal", "ivy", "jo", "kit", "lou", "max")


async def save_quiz(uow, size=40):
    """Add a bank called quiz, in which the right option always says yes."""
    questions = (
        Question(kind="choice", prompt=f"Riddle {n}?", correct=("yes",), wrong=("no",)) for n in range(size)
    )
    await banks.save_bank(uow, Bank(name="quiz", questions=tuple(questions)), shared=True)


class Cup:
    def __init__(self, school):
        self.school = school

    async def open(self, pupils, options="", *, start=True, owner="teacher"):
        await self.read(save_quiz)
        quiz = "" if "game=" in options else "bank=quiz questions=1"
        said = await self.school.do(owner, f"/tournament create {quiz} {options}")
        for pupil in NAMES[:pupils]:
            await self.school.do(pupil, "/tournament join")
        return await self.school.do(owner, "/tournament start") if start else said

    async def read(self, work):
        return await self.school.bot.database.transact(SPACE, work)

    async def stored(self):
        return await self.read(lambda uow: latest(uow, Tournament, "general"))

    async def tables(self):
        return await self.read(lambda uow: uow.find(Table))

    async def users(self):
        return {account.person: account.id for account in await self.read(lambda uow: uow.find(Account))}

    async def round(self):
        return len((await self.stored()).rounds)

    async def seating(self):
        """List the round's matches and byes by user."""
        users = await self.users()
        return [tuple(users[p] for p in match.players) for match in (await self.stored()).current]

    async def pairs(self):
        return [players for players in await self.seating() if len(players) == 2]

    async def lines(self):
        users = await self.users()
        return {users[line.player]: line for line in standings(await self.stored())}

    async def points(self):
        return {user: line.points for user, line in (await self.lines()).items()}

    async def answer(self, pupil, *, right=True):
        """Open the pupil's next question and answer it."""
        hand = await self.school.do(pupil, "/tournament play")
        self.seen = await self.school.press(pupil, hand.control("Start my|Next question"))
        return await self.school.do(pupil, f"/answer {'yes' if right else 'no'}")

    async def beat(self, winner, loser):
        await self.answer(loser, right=False)
        return await self.answer(winner)

    async def play_round(self):
        """Have the first of each pair win, and give the pairs."""
        pairs = await self.pairs()
        for pair in pairs:
            self.last = await self.beat(*pair)
        return pairs

    async def run_out(self):
        return await self.school.wait((await self.stored()).round_ends - self.school.bot.database.clock.now())
