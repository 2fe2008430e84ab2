"""The pupil does the maths: two tries at the robot's power, of which the first is graded."""

import re

from engine.chance import Chance
from engine.games.robots.robot import Fighter
from engine.games.robots.slips import SLIPS, diagnose, hint
from engine.games.robots.state import State
from engine.moves import Action, Answer, Seat, Step, happened
from engine.refusals import IllegalMove

TOPIC = "Composing functions"

_NUMBER = re.compile(
    r"(?:power|x|f\(x\))?\s*(?:is|=|:)?\s*(?:(?P<minus>[-−–—]|minus|negative)|\+)?\s*"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)[.!]?",
    re.IGNORECASE,
)


def set_sums(state: State) -> Step[State]:
    seats = [fighter.seat for fighter in state.arena if state.options.maths == "pupils"]
    return Step(state.but(phase="sums").with_task("answer", *seats))


def question(fighter: Fighter) -> str:
    first, second = (rule.written() for rule in fighter.robot.rules)
    given = fighter.robot.given(fighter.letters)
    return f"Put {fighter.roll} through {first}, then put the result through {second}" + (
        f", where {given}." if given else "."
    )


def ask(state: State, seat: Seat) -> str:
    """Word the whole sum, after the hint on a second try."""
    player = state.players[seat]
    lead = f"{hint(player.slips)}\n" if player.task == "retry" else ""
    return f"{lead}{question(state.fighter(seat))} What is your robot's power?"


def read_number(text: str) -> float:
    found = _NUMBER.fullmatch(" ".join(text.split()))
    if found is None:
        raise IllegalMove("Type just the power, as one number like 12 or -3. That did not use up a try.")
    return float(("-" if found["minus"] else "") + found["digits"].replace(",", ""))


def answer(state: State, seat: Seat, action: Action, chance: Chance) -> Step[State]:
    """Mark a try. Only its owner hears how it went."""
    fighter, player = state.fighter(seat), state.players[seat]
    slips: tuple[str, ...] = ()
    if action.text is None:
        right = chance.happens(action.accuracy or 0)
    else:
        given = read_number(action.text)
        right, slips = given == fighter.power, diagnose(fighter, given)
    graded = _graded(state, seat, action.text, right=right, slips=slips) if action.text else ()
    if right or player.task == "retry":
        return _finished(state, seat, "answered" if right else "missed", graded)
    state = state.with_player(seat, player.but(task="retry", slips=slips))
    return Step(state, (happened("slipped", seat, secret=True, hint=hint(slips)),), graded)


def run_out_of_time(state: State, seat: Seat) -> Step[State]:
    return _finished(state, seat, "ran late", _graded(state, seat, None, right=False, slips=()))


def _finished(state: State, seat: Seat, what: str, graded: tuple[Answer, ...]) -> Step[State]:
    event = happened(what, seat, secret=True, working=state.fighter(seat).working())
    return Step(state.with_player(seat, state.players[seat].but(task="wait", slips=())), (event,), graded)


def _graded(
    state: State, seat: Seat, given: str | None, *, right: bool, slips: tuple[str, ...]
) -> tuple[Answer, ...]:
    if state.players[seat].task == "retry":
        return ()
    fighter = state.fighter(seat)
    # A number that two slips would give reveals neither.
    slip = SLIPS[slips[0]].name if len(slips) == 1 else ""
    return (Answer(seat, question(fighter), TOPIC, str(fighter.power), given, right, typed=True, slip=slip),)
