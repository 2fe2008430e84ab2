"""The rules of the live quiz.

A question is asked of everybody at once. It closes when all have answered or its time is up, and the host then
reveals it, or has it discussed and asks it again. It is marked when the host goes on from its first close, so that
until then it can still be skipped. The marks are of the answers that stood at that close.

A pupil is set the questions that are marked once they have joined. Leaving excuses them from none.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from engine.asking import LETTERS, Asked, bank_of, new_seed, picks_in, settle
from engine.chance import Chance
from engine.games.quiz import marks
from engine.games.quiz.state import (
    MOST_PLAYERS,
    NOT_SET,
    TYPED,
    Contestant,
    Options,
    Quiz,
    Response,
)
from engine.identity_cache import cache_by_identity
from engine.moves import Action, Materials, Prompt, Seat, Step, Timer, Where, happened
from engine.questions.model import Bank
from engine.questions.selection import deal

ADDED_SECONDS = 15
# When it runs by itself, how long an answer stays up. There is a second more for each line of its explanation.
REVEAL_SECONDS = 10
_CHARACTERS_A_SECOND = 20


def setup(seats: int, options: Options, materials: Materials, chance: Chance) -> Step[Quiz]:
    bank = bank_of(materials)
    seed = new_seed(chance)
    questions = deal(len(bank.questions), options.questions, chance, in_order=options.order == "fixed")
    contestants = [Contestant(watching=seat in materials.bystanders) for seat in range(seats)]
    playing = [seat for seat, contestant in enumerate(contestants) if not contestant.watching]
    teams = min(options.teams, len(playing)) if options.teams > 1 else 0
    if teams:
        for dealt, seat in enumerate(chance.shuffled(playing)):
            contestants[seat] = contestants[seat]._replace(team=dealt % teams)
    quiz = Quiz(
        seed=seed,
        questions=questions,
        seconds=0 if materials.in_public else options.seconds,
        by_speed=options.scoring == "speed",
        teams=teams,
        cards_as_choices=options.cards == "choice",
        shared=materials.in_public,
        auto=options.pace == "auto" and not materials.in_public,
        contestants=tuple(contestants),
    )
    return Step(quiz.but(form_text=quiz.asked(bank).form_text))


@cache_by_identity(8)
def prompts(quiz: Quiz) -> Mapping[Seat, Prompt]:
    """Whoever has answered is still asked, so that they can change their mind. A shared screen moves on."""
    if quiz.phase != "asking":
        return {}
    wanted, welcome = _prompts(quiz.askings, quiz.form_text)
    awaited = dict.fromkeys(quiz.yet_to_answer, wanted)
    if quiz.shared:
        return awaited
    others = [seat for seat, each in enumerate(quiz.contestants) if not (seat in awaited or each.left)]
    return awaited | dict.fromkeys(others, welcome)


@lru_cache(maxsize=64)
def _prompts(askings: int, text: str) -> tuple[Prompt, Prompt]:
    wanted = Prompt(f"q{askings}", seconds=0, text=text, where=Where.ASIDE)
    return wanted, replace(wanted, optional=True)


def timer(quiz: Quiz, bank: Bank) -> Timer | None:
    """A discussion takes as long as the host likes, so a question that is asked again has no clock."""
    if quiz.phase == "asking" and quiz.seconds and not quiz.is_again:
        return Timer(f"q{quiz.askings}", quiz.seconds + quiz.added, "close", tuple(quiz.yet_to_answer))
    if quiz.phase == "revealed" and quiz.auto:
        reading = len(bank.questions[quiz.index].explanation) // _CHARACTERS_A_SECOND
        return Timer(f"a{quiz.askings}", REVEAL_SECONDS + reading, "next")
    return None


# The players' moves


def answer(quiz: Quiz, seat: Seat, action: Action, materials: Materials, chance: Chance) -> Step[Quiz]:
    quiz = _with_answer(quiz, seat, action, bank_of(materials), chance)
    return _close_if_all_have_answered(quiz, materials, chance)


def _with_answer(quiz: Quiz, seat: Seat, action: Action, bank: Bank, chance: Chance) -> Quiz:
    question = quiz.asked(bank)
    right = settle(bank, quiz.index, question, seat, action, chance).right
    if action.accuracy is not None:
        letters = _computers_letters(question, bank.questions[quiz.index].correct, right, chance)
    elif action.text is None:
        letters = action.key
    elif question.is_composed:
        letters = "".join(LETTERS[place] for place in picks_in(question, action.text)).lower()
    else:
        letters = TYPED
    contestant = quiz.contestants[seat]
    if contestant.watching:
        contestant = contestant._replace(watching=False, team=_smallest_team(quiz))
    earlier = quiz.response_of(contestant)
    response = Response(letters, right, round(1000 * action.seconds))
    if earlier and letters != TYPED and earlier.letters == letters:
        response = earlier  # a double tap makes nobody slower
    if quiz.is_again:
        return quiz.with_contestant(seat, contestant._replace(second=response))
    return quiz.with_contestant(seat, contestant._replace(first=response))


def _with_unsent(quiz: Quiz, materials: Materials, chance: Chance) -> Quiz:
    """Take what is on the pads of those who have sent nothing, as if they had sent it at the last moment."""
    for seat in quiz.yet_to_answer:
        if letters := materials.unsent.get(seat):
            action = Action(text=" ".join(letters), seconds=quiz.seconds_allowed)
            quiz = _with_answer(quiz, seat, action, bank_of(materials), chance)
    return quiz


def _computers_letters(question: Asked, correct: tuple[str, ...], right: bool, chance: Chance) -> str:
    """Have a computer pick an option that is as right as chance made it, so that the bars add up."""
    if question.is_composed:
        return TYPED
    letters = zip(LETTERS.lower(), question.options, strict=False)
    fitting = [letter for letter, option in letters if (option in correct) == right]
    return chance.pick(fitting) if fitting else TYPED


def leave(quiz: Quiz, seat: Seat, materials: Materials, chance: Chance) -> Step[Quiz]:
    quiz = quiz.with_contestant(seat, quiz.contestants[seat]._replace(left=True))
    return _close_if_all_have_answered(quiz, materials, chance)


def join(quiz: Quiz, *, watching: bool) -> Step[Quiz] | None:
    if quiz.phase == "over" or len(quiz.contestants) == MOST_PLAYERS:
        return None
    # A question that has closed was never theirs to answer, although it may not have been marked yet.
    missed = quiz.settled if quiz.phase == "asking" else quiz.place + 1
    latecomer = Contestant(marks=NOT_SET * missed, team=_smallest_team(quiz), watching=watching)
    return Step(quiz.but(contestants=(*quiz.contestants, latecomer)))


def _smallest_team(quiz: Quiz) -> int:
    members = [quiz.contestants[seat].team for seat in quiz.taking_part]
    return min(range(quiz.teams), key=members.count, default=0)


def _close_if_all_have_answered(quiz: Quiz, materials: Materials, chance: Chance) -> Step[Quiz]:
    if quiz.phase == "asking" and not quiz.yet_to_answer:
        return _close(quiz, materials, chance)
    return Step(quiz)


# The host's moves, and the clock's


def host_move(quiz: Quiz, key: str, materials: Materials, chance: Chance) -> Step[Quiz]:
    if key in ("close", "reveal", "discuss"):
        quiz = _with_unsent(quiz, materials, chance)
    match key:
        case "close":
            return _close(quiz, materials, chance)
        case "reveal":
            return _reveal(quiz, materials, chance)
        case "discuss":
            step = marks.mark(quiz, materials, chance)
            return _asking(step, step.state.but(is_again=True))
        case "next":
            return _go_on(marks.mark(quiz, materials, chance), materials)
        case "skip":
            return _go_on(Step(marks.skipped(quiz)), materials)
        case "time":
            return Step(quiz.but(added=quiz.added + ADDED_SECONDS))
        case "auto":
            running = quiz.but(auto=True)
            return _reveal(running, materials, chance) if quiz.phase == "closed" else Step(running)
        case "hold":
            return Step(quiz.but(auto=False))
        case _:
            return stop(quiz, materials, chance)


def _close(quiz: Quiz, materials: Materials, chance: Chance) -> Step[Quiz]:
    return _reveal(quiz, materials, chance) if quiz.auto else Step(quiz.but(phase="closed"))


def _reveal(quiz: Quiz, materials: Materials, chance: Chance) -> Step[Quiz]:
    step = marks.mark(quiz, materials, chance)
    return replace(step, state=step.state.but(phase="revealed"))


def _go_on(step: Step[Quiz], materials: Materials) -> Step[Quiz]:
    quiz = step.state
    if quiz.is_last:
        return replace(step, state=quiz.but(phase="over"))
    fresh = tuple(contestant._replace(first=None, second=None) for contestant in quiz.contestants)
    quiz = quiz.but(place=quiz.place + 1, contestants=fresh, is_again=False, added=0)
    return _asking(step, quiz.but(form_text=quiz.asked(bank_of(materials)).form_text))


def _asking(step: Step[Quiz], quiz: Quiz) -> Step[Quiz]:
    # The event tells nothing, and takes the last question's news off the board.
    return step.then(Step(quiz.but(phase="asking", askings=quiz.askings + 1), (happened("asked"),)))


def stop(quiz: Quiz, materials: Materials, chance: Chance) -> Step[Quiz]:
    """End early. A question that is still open counts for nobody, since some have not had their time."""
    step = Step(quiz) if quiz.phase == "asking" else marks.mark(quiz, materials, chance)
    return replace(step, state=step.state.but(phase="over"))
