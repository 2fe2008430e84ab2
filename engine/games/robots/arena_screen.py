"""The robots in the arena, how the last battle was won, and who is ahead."""

from functools import lru_cache

from engine.games.robots.drawing import draw_robot, maths, on_new_lines, tokens
from engine.games.robots.expressions import number
from engine.games.robots.robot import Fighter, victors
from engine.games.robots.view import View
from engine.messages import COLON, join, layout, msg
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Text

LAST_BATTLE = msg("Last battle")


def round_title(view: View) -> str:
    return _round_title(view.round, view.most_rounds, view.decider, bool(view.arena))


@lru_cache(maxsize=256)
def _round_title(round_number: int, most_rounds: int, is_decider: bool, is_battle: bool) -> str:
    if is_decider:
        return msg("Deciding battle")
    if most_rounds:
        round_ = msg("Round {number} of {total}", number=round_number, total=most_rounds)
    else:
        round_ = msg("Round {number}", number=round_number)
    # Translators: {round} is "Round 2" or "Round 2 of 5", here and in the next.
    return msg("{round}: battle!", round=round_) if is_battle else msg("{round}: build!", round=round_)


def arena(view: View, context: RenderContext) -> Text:
    rows = context.with_names(_entrants(view.arena, context.nameless))
    return Text(Bold(context.icon("🥊", round_title(view))), rows, role="map")


@lru_cache(maxsize=512)  # it stays up while everybody does their sum
def _entrants(fighters: tuple[Fighter, ...], context: RenderContext) -> str:
    return on_new_lines([_entrant(fighter, context) for fighter in fighters])


def _entrant(fighter: Fighter, context: RenderContext) -> str:
    who = context.who(fighter.seat)
    if fighter.roll:
        owner = msg("{who} rolled {die}", who=who, die=fighter.roll)
    else:
        owner = msg("{who} has yet to roll", who=who)
    robot = draw_robot(fighter.robot, context)
    given = fighter.robot.given(fighter.letters)
    if given:
        robot = join(", ", (robot, given))
    return join("\n", (owner, robot))


def last_battle(view: View, context: RenderContext) -> list[Block]:
    """Give each robot's result, the strongest first, and one winner's working."""
    title, rows, sums = _battle(view.last_battle, view.last_misfires, context.nameless)
    return [Text(title, context.with_names(rows), role="map"), *sums]


@lru_cache(maxsize=512)  # it stays up all through the next round's building
def _battle(
    fighters: tuple[Fighter, ...], misfires: tuple[Seat, ...], context: RenderContext
) -> tuple[Bold, str, list[Note]]:
    won = victors(fighters, misfires)
    ranked = sorted(fighters, key=lambda fighter: -fighter.power)
    rows = [_result(fighter, won, misfires, context) for fighter in ranked]
    workings = [fighter.working() for fighter in ranked if fighter.seat in won]
    sums = [
        Note(maths(msg("The winning sum:\n{working}", working=working), context)) for working in workings[:1]
    ]
    return Bold(context.icon("💥", LAST_BATTLE)), on_new_lines(rows), sums


def _result(
    fighter: Fighter, won: tuple[Seat, ...], misfires: tuple[Seat, ...], context: RenderContext
) -> str:
    values = {
        "who": context.who(fighter.seat),
        "die": fighter.roll,
        "power": maths(number(fighter.power), context),
    }
    if fighter.seat in misfires:
        return msg("{who} rolled {die}: power {power}, but misfired", **values)
    if fighter.seat in won:
        return msg("{who} rolled {die}: power {power}, and won", **values)
    return msg("{who} rolled {die}: power {power}", **values)


def scores(view: View, context: RenderContext) -> Text:
    """List the tokens, the most first."""
    title, rows = _scores(_tokens_by_seat(view), view.over, context.nameless)
    return Text(title, context.with_names(rows), role="map")


@lru_cache(maxsize=512)
def _scores(counts: tuple[int, ...], is_over: bool, context: RenderContext) -> tuple[Bold, str]:
    title = msg("Final tokens") if is_over else msg("Most tokens wins")
    ranked = sorted(enumerate(counts), key=lambda seated: -seated[1])
    rows = [join(COLON, (context.who(seat), tokens(count))) for seat, count in ranked]
    return Bold(context.icon("🏆", title)), on_new_lines(rows)


def score_line(view: View, context: RenderContext) -> Note:
    return Note(context.with_names(_score_line(_tokens_by_seat(view), context.nameless)))


@lru_cache(maxsize=512)
def _score_line(counts: tuple[int, ...], context: RenderContext) -> str:
    each = [layout("{} ({})", context.who(seat), count) for seat, count in enumerate(counts)]
    return msg("Tokens: {scores}", scores=join(", ", each))


def _tokens_by_seat(view: View) -> tuple[int, ...]:
    return tuple([mat.tokens for mat in view.mats])


def tie_break(view: View, context: RenderContext) -> list[Block]:
    """Say who would win at the bell, when the tokens alone do not."""
    most = max(_tokens_by_seat(view))
    level = {seat: mat.total_power for seat, mat in enumerate(view.mats) if mat.tokens == most}
    highest = max(level.values())
    leaders = [seat for seat, power in level.items() if power == highest]
    if len(level) == 1 or len(leaders) > 1 or view.decider or view.over:
        return []
    who = context.who(leaders[0])
    return [Note(msg("If time stops the game, {who} wins the tie with the most power so far.", who=who))]
