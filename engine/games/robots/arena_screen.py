"""The robots in the arena, and how the last battle was won."""

from engine.games.robots.drawing import draw_robot, maths, section
from engine.games.robots.expressions import number
from engine.games.robots.robot import Fighter, victors
from engine.games.robots.view import View
from engine.messages import join, msg
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Mono, Picture, Span, Text

BAR = 10  # cells, for the highest power

_BARS_ALT_TEXT = msg("A bar for each robot's power, which is also given below.")


def arena(view: View, context: RenderContext) -> Text:
    title = msg("Deciding battle") if view.decider else msg("Round {round}: battle!", round=view.round)
    return section(context.icon("🥊", title), [_entrant(fighter, view, context) for fighter in view.arena])


def _entrant(fighter: Fighter, view: View, context: RenderContext) -> str:
    who = context.who(fighter.seat)
    if view.phase == "sums" and not view.mats[fighter.seat].busy:
        owner = msg("{who} rolled {die} (answered)", who=who, die=fighter.roll)
    elif fighter.roll:
        owner = msg("{who} rolled {die}", who=who, die=fighter.roll)
    else:
        owner = who
    robot = draw_robot(fighter.robot, context)
    given = fighter.robot.given(fighter.letters)
    if given:
        robot = join(", ", (robot, given))
    return join("\n", (owner, robot))


def last_battle(battle: tuple[Fighter, ...], context: RenderContext) -> list[Block]:
    spans: list[Span] = []
    for fighter in battle:
        spans.append("\n" if spans else "")
        spans.append(Bold(_power(fighter, context)))
        spans.append(maths(f"\n{fighter.working()}\nf(x) = {fighter.function()}", context))
    title = Text(Bold(context.icon("💥", msg("Last battle"))))
    return [title, _power_bars(battle, context), Text(*spans)]


def _power(fighter: Fighter, context: RenderContext) -> str:
    who = context.who(fighter.seat)
    power = maths(number(fighter.power), context)
    if context.emoji:
        return msg("{who}: power {power}", who=who, power=power)
    # The text style's bars are named by letter.
    return msg("{who} ({piece}): power {power}", who=who, piece=context.piece(fighter.seat), power=power)


def _power_bars(battle: tuple[Fighter, ...], context: RenderContext) -> Block:
    winners = victors(battle)
    highest = max(1, *(fighter.power for fighter in battle))
    rows = tuple(_bar(fighter, highest, context, won=fighter.seat in winners) for fighter in battle)
    return Picture(rows, _BARS_ALT_TEXT) if context.emoji else Mono(rows)


def _bar(fighter: Fighter, highest: int, context: RenderContext, *, won: bool) -> str:
    # Only a winner's bar is full, and only a robot with no power has none.
    shortest = 1 if fighter.power > 0 else 0
    length = max(shortest, BAR * fighter.power // highest)
    piece = context.piece(fighter.seat)
    if context.emoji and won:
        return piece + "🟨" * length + "🏆"
    if context.emoji:
        return piece + "🟦" * length + "💥"
    bar = f"{piece} {'#' * length:<{BAR}} {fighter.power}"
    # Translators: {bar} is a row of a chart, which ends with the winning power. There is room for 12 letters.
    return msg("{bar} wins", bar=bar) if won else bar
