"""The exact chances of a character's next roll at each job."""

from collections.abc import Callable

from engine.games.brew import actions, heroes
from engine.games.brew.dice import Attempt, Effect, average_gain, offers, rolls
from engine.games.brew.phrases import JOB_EMOJI
from engine.games.brew.state import State, View
from engine.games.brew.world import Job
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Text

_PLENTY = 9  # successes needed, so that no roll's are cut short

# For each job, what the average counts, and the things that a roll might let a player choose.
_QUESTIONS: dict[Job, tuple[str, dict[str, Callable[[Effect], bool]]]] = {
    "search": ("things", {"Find something": lambda e: e.gain > 0, "Find 4 or more": lambda e: e.gain >= 4}),
    "brew": ("stars", {"A star": lambda e: e.gain > 0, "No spill": lambda e: not e.spills}),
    "shoo": (
        "stars",
        {
            "A star": lambda e: e.gain > 0,
            "A star and no harm": lambda e: e.gain > 0 and not e.harm,
            "Not knocked out": lambda e: not e.knocked_out,
        },
    ),
}
_PRIZES = {"search": "Doubles, for a treasure", "brew": "Doubles, for a new recipe"}


def chance_of(attempt: Attempt, dice: int, wish: Callable[[Effect], bool]) -> float:
    """Give the chance that some pair in one roll does what is wished."""
    return sum(chance for roll, chance in rolls(dice) if any(map(wish, offers(attempt, roll).values())))


def coach(view: View, context: RenderContext) -> list[Block]:
    state = view.state
    seat = state.turn.seat if view.seat is None else view.seat
    if not state.heroes[seat].kind:
        return [Text("Pick your character first. A team does best with a Warrior, a Rogue and a Scholar.")]
    return [
        *(_job(state, seat, job, context) for job in _QUESTIONS),
        Note(
            "Each chance is for one roll where you stand now, if you pick your two dice with that aim. "
            "A roll that finishes a drink never spills."
        ),
    ]


def _job(state: State, seat: Seat, job: Job, context: RenderContext) -> Text:
    attempt, dice = actions.attempt(state, seat, job, _PLENTY), heroes.pool(state, seat, job)
    unit, wishes = _QUESTIONS[job]
    if attempt.prize:
        wishes = {**wishes, _PRIZES[job]: lambda effect: effect.prize}
    chances = "".join(f"\n{words}: {chance_of(attempt, dice, wish):.1%}" for words, wish in wishes.items())
    heading = Bold(context.icon(JOB_EMOJI[job], f"{job.capitalize()} with {dice} dice"))
    return Text(heading, f"{chances}\nOn average: {average_gain(attempt, dice):.1f} {unit}")
