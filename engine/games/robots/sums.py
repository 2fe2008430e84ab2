"""The pupil does the maths: two tries at the robot's power, of which the first is graded."""

import re
from functools import lru_cache

from engine.chance import Chance
from engine.games.robots.mistakes import diagnose, hint, revealed_slip
from engine.games.robots.robot import Fighter
from engine.games.robots.state import State
from engine.messages import join, msg, sentences
from engine.moves import Action, Answer, Seat, Step, happened
from engine.refusals import BadInput

# Not translated: marks are stored and grouped under their topic, like those of a bank's questions.
TOPIC = "Composing functions"
WHAT_POWER = msg("What is your robot's power?")

# A number as children type it: "17", "= 17", "Power is 17!", "minus 3", "20,736".
_NUMBER = re.compile(
    r"(?:power|x|f\(x\))?\s*(?:is|=|:)?\s*(?:(?P<minus>[-−–—]|minus|negative)|\+)?\s*"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)[.!]?",
    re.IGNORECASE,
)


def set_sums(state: State) -> Step[State]:
    seats = [fighter.seat for fighter in state.arena if state.options.maths != "auto"]
    return Step(state.but(phase="sums").with_task("answer", *seats))


def question(fighter: Fighter) -> str:
    return _question(fighter)


@lru_cache(maxsize=1024)  # it is in the prompt of everybody who has yet to answer, after every move
def _question(fighter: Fighter) -> str:
    first, second = fighter.robot.rules
    values = {"die": fighter.roll, "first": first.written(), "second": second.written()}
    given = fighter.robot.given(fighter.letters)
    if not given:
        return msg("Put {die} through {first}, then put the result through {second}.", **values)
    # Translators: {given} gives the other letters, as in "a = 2".
    return msg(
        "Put {die} through {first}, then put the result through {second}, where {given}.",
        given=given,
        **values,
    )


def ask(state: State, seat: Seat) -> str:
    """Word the whole sum, after the hint on a second try."""
    player = state.players[seat]
    asked = sentences(question(state.fighter(seat)), WHAT_POWER)
    if player.task == "retry":
        return join("\n", (hint(player.slips), asked))
    return asked


def read_number(text: str) -> float:
    found = _NUMBER.fullmatch(" ".join(text.split()))
    if found is None:
        raise BadInput(msg("Type just the power, as one number like 12 or -3. That did not use up a try."))
    size = float(found["digits"].replace(",", ""))
    return -size if found["minus"] else size


def answer(state: State, seat: Seat, action: Action, chance: Chance) -> Step[State]:
    """Mark a try. Only its owner hears how it went."""
    fighter = state.fighter(seat)
    player = state.players[seat]
    slips: tuple[str, ...] = ()
    if action.text is None:  # a computer, which gives only its accuracy
        right = chance.happens(action.accuracy or 0)
    else:
        given = read_number(action.text)
        right = given == fighter.power
        slips = diagnose(fighter, given)
    graded = _graded(state, seat, action.text, right=right, slips=slips) if action.text else ()
    if right:
        return _finished(state, seat, "answered", graded)
    if player.task == "retry":
        return _failed(state, seat, "missed", graded)
    state = state.with_player(seat, player.but(task="retry", slips=slips))
    return Step(state, (happened("slipped", seat, secret=True, slips=list(slips)),), graded)


def run_out_of_time(state: State, seat: Seat) -> Step[State]:
    return _failed(state, seat, "ran late", _graded(state, seat, None, right=False, slips=()))


def _failed(state: State, seat: Seat, what: str, graded: tuple[Answer, ...]) -> Step[State]:
    """End a sum that was never got right. With stakes, waiting out the clock is no safer than guessing."""
    if state.options.maths != "stakes":
        return _finished(state, seat, what, graded)
    return _finished(state.but(misfiring=(*state.misfiring, seat)), seat, f"{what} with stakes", graded)


def _finished(state: State, seat: Seat, what: str, graded: tuple[Answer, ...]) -> Step[State]:
    event = happened(what, seat, secret=True, working=state.fighter(seat).working())
    return Step(state.with_player(seat, state.players[seat].but(task="wait", slips=())), (event,), graded)


def _graded(
    state: State, seat: Seat, given: str | None, *, right: bool, slips: tuple[str, ...]
) -> tuple[Answer, ...]:
    if state.players[seat].task == "retry":
        return ()
    fighter = state.fighter(seat)
    slip = revealed_slip(slips)
    return (Answer(seat, question(fighter), TOPIC, str(fighter.power), given, right, typed=True, slip=slip),)
