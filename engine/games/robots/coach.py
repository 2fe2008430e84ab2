"""The coach: a robot's range and average power, in each order."""

from engine.games.robots.choices import order
from engine.games.robots.computer import completions
from engine.games.robots.expressions import MINUS, number
from engine.games.robots.robot import Letters, Robot, powers, strength
from engine.games.robots.screen import maths
from engine.games.robots.view import Own, View
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Text

IDEAS = 3


def coach(view: View, context: RenderContext) -> list[Block]:
    own = view.me
    if own.task in {"answer", "retry"}:
        # For the lowest or highest roll, the range would be the answer.
        return [
            Text(
                "Do your sum first: put the roll through the first card, and that result through the second."
            )
        ]
    robots = [(f"Robot {at}", robot) for at, robot in enumerate(own.bench.stations, 1) if robot.complete]
    if own.bench.recharging:
        robots.append(("Recharging", own.bench.recharging))
    robots += [("You could build", robot) for robot in _ideas(own)]
    if not robots:
        return [Text("There is no robot to weigh up yet. A robot needs a base and two enhancements.")]
    return [
        *(_weigh(title, robot, own.letters, context) for title, robot in robots),
        Note(
            "The average is the power of every face of the die, added up and divided by the number of faces. "
            "A higher average does not win every battle."
        ),
    ]


def _ideas(own: Own) -> list[Robot]:
    """Find the strongest robots that could still be finished this round, each in its better order."""
    if own.task != "build":
        return []
    bench = own.bench

    def rank(robot: Robot) -> tuple[float, Robot]:
        return -strength(robot, own.letters), robot

    found = {
        min(robot, robot.swapped(), key=rank)
        for _, begun in bench.open_stations()
        if not begun.complete
        for robot in completions(begun, bench.hand, bench.plays_left)
    }
    return sorted(found, key=rank)[:IDEAS]


def _weigh(title: str, robot: Robot, letters: Letters, context: RenderContext) -> Text:
    rows = []
    for ordered in (robot, robot.swapped()) if robot.has_two_orders else (robot,):
        faces = powers(ordered, letters)
        average = f"{sum(faces) / len(faces):.1f}".replace("-", MINUS)
        rows.append(f"{order(ordered)}: from {number(min(faces))} to {number(max(faces))}, average {average}")
    if given := robot.given(letters):
        rows.append(f"That is with {given}, as now.")
    return Text(Bold(f"{title}: a {robot.base}"), maths("".join(f"\n{row}" for row in rows), context))
