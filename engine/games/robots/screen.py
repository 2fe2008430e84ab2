"""The board and the hand.

The last battle is part of the drawing and not just of the news, so it stays up while people build.
"""

from functools import cache, lru_cache

from engine.games.robots import arena_screen
from engine.games.robots.bench import Bench
from engine.games.robots.cards import CARDS, TITLES
from engine.games.robots.drawing import draw_card, draw_robot, maths, section
from engine.games.robots.robot import NO_ROBOT, Fighter, Letters, Robot
from engine.games.robots.suggestion import suggested_plays
from engine.games.robots.sums import WHAT_POWER, question
from engine.games.robots.view import Own, View
from engine.messages import COLON, join, msg, plural, sentences
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Text

_EXAMPLE = Fighter(0, Robot("d8", ("poke", "fire")), Letters(), roll=5)

_BOARD_ADVICE = {
    "building": msg("Press My hand to build a robot. The highest power wins a token."),
    "rolling": msg("Roll for your robot. The highest power wins the game."),
    "swapping": msg("A robot with a Switch may swap its order. Which order is stronger with this roll?"),
    "sums": msg("Put your roll through both cards, in order. Press Answer to type the power that comes out."),
}
_STAKES = msg("Get it wrong twice, or run out of time, and your robot misfires.")
_YOUR_TITLES = (msg("Your robots"), msg("Your cards"))


def draw(view: View, context: RenderContext) -> list[Block]:
    if view.own is not None and view.own.task in {"answer", "retry"}:
        return _sum(view, context)
    if view.shows_bench:
        return _hand(view, view.me, context)
    return _board(view, context)


def _board(view: View, context: RenderContext) -> list[Block]:
    blocks: list[Block] = []
    if view.arena:
        blocks.append(arena_screen.arena(view, context))
    elif view.last_battle:
        blocks += arena_screen.last_battle(view, context)
    blocks.append(arena_screen.scores(view, context))
    blocks += arena_screen.tie_break(view, context)
    if view.over:
        return [*blocks, *_own_working(view, context)]
    if view.own is not None and view.own.task == "wait":
        return blocks
    advice = _BOARD_ADVICE[view.phase]
    if view.arena:
        return [
            *blocks,
            Text(sentences(advice, _STAKES if view.stakes and view.phase == "sums" else ""), role="task"),
        ]
    blocks += _waiting_robots(view, context)
    blocks.append(_task(view, advice, context))
    return blocks if view.last_battle else [*blocks, _example(context.nameless)]


def _task(view: View, advice: str, context: RenderContext) -> Text:
    return section(context.icon("🛠️", arena_screen.round_title(view)), [advice], "task")


@cache
def _example(context: RenderContext) -> Note:
    rows = (
        msg("A robot is a die and two cards:"),
        draw_robot(_EXAMPLE.robot, context),
        msg("d8 is a die with 8 sides, and x is the number that goes into a card."),
        msg("When it rolls {die}, its power is {power}:", die=_EXAMPLE.roll, power=_EXAMPLE.power),
        maths(_EXAMPLE.working(), context),
    )
    return Note(join("\n", rows))


def _waiting_robots(view: View, context: RenderContext) -> list[Block]:
    """List other players' robots that are built and could be sent this round."""
    rows = [
        join(COLON, (context.who(seat), draw_robot(robot, context)))
        for seat, mat in enumerate(view.mats)
        for robot in mat.stations
        if robot.complete and not (view.own and view.own.seat == seat)
    ]
    return [section(msg("Robots ready to fight"), rows)] if rows else []


def _sum(view: View, context: RenderContext) -> list[Block]:
    if context.shared:  # it shows the hand in place of the board
        blocks: list[Block] = [arena_screen.arena(view, context), arena_screen.scores(view, context)]
    else:
        blocks = [Text(msg("Your robot rolled {die}.", die=view.my_fighter.roll))]
    blocks.append(Text(Bold(maths(question(view.my_fighter), context)), " " + WHAT_POWER, role="question"))
    return [*blocks, Note(_STAKES, role="task")] if view.stakes else blocks


def _own_working(view: View, context: RenderContext) -> list[Block]:
    for fighter in view.last_battle:
        if view.own and fighter.seat == view.own.seat:
            return [_last_sum(fighter, context.nameless)]
    return []


@lru_cache(maxsize=1024)
def _last_sum(fighter: Fighter, context: RenderContext) -> Note:
    working = msg("Your last sum:\n{working}", working=fighter.working())
    return Note(maths(join("\n", (working, f"f(x) = {fighter.function()}")), context))


def hand_titles(own: Own, context: RenderContext) -> tuple[str, str]:
    """Give the headings of a player's robots and of their cards."""
    if not context.shared:
        return _YOUR_TITLES
    name = context.names[own.seat]
    return msg("{name}'s robots", name=name), msg("{name}'s cards", name=name)


def _hand(view: View, own: Own, context: RenderContext) -> list[Block]:
    bench = own.bench
    robots_title, cards_title = hand_titles(own, context)
    cards = [_card_in_hand(card, context.nameless) for card in bench.hand]
    pile = plural("{count} card left to draw.", "{count} cards left to draw.", view.mats[own.seat].pile)
    return [
        # It stays until the reader is busy with something newer.
        *([] if bench.played else _own_working(view, context)),
        arena_screen.score_line(view, context),
        # A shared screen shows the hand in place of the board.
        *(_waiting_robots(view, context) if context.shared else []),
        section(robots_title, _stations(bench, context), "map"),
        section(cards_title, cards or [msg("No cards left.")], "map"),
        Note(join("\n", (*_card_help(bench, context), pile))),
        _task(view, maths(_advice(own), context), context),
    ]


@cache
def _card_in_hand(card: str, context: RenderContext) -> str:
    return draw_card(card, TITLES[card], context)


def _stations(bench: Bench, context: RenderContext) -> list[str]:
    """List the robots by number. Of the empty stations, only one that can be built in is shown."""
    separator = " " if context.emoji else ": "
    is_all_empty = all(robot == NO_ROBOT for robot in bench.stations)
    is_offered = is_all_empty or any(play.station == bench.free_station for play in bench.plays())
    rows = [
        join(separator, (context.die(at + 1), draw_robot(robot, context)))
        for at, robot in enumerate(bench.stations)
        if robot != NO_ROBOT or (at == bench.free_station and is_offered)
    ]
    if bench.recharging:
        robot = draw_robot(bench.recharging, context)
        rows.append(context.icon("🔋", msg("Back next round: {robot}", robot=robot)))
    return rows


def _card_help(bench: Bench, context: RenderContext) -> list[str]:
    return [
        maths(join(COLON, (CARDS[card].name, CARDS[card].help)), context)
        for card in dict.fromkeys(bench.hand)
        if CARDS[card].help
    ]


def _advice(own: Own) -> str:
    if own.task == "wait" and own.sending is not None:
        return msg("Robot {number} is on its way!", number=own.sending + 1)
    if own.task == "wait":
        return msg("Nothing to do just now.")
    bench = own.bench
    if bench.fitting:
        return msg("Which part will {card} replace?", card=TITLES[bench.fitting])
    if not bench.plays():
        if bench.swappable():
            return msg("Would swapping a robot's two cards give it more power? Check, then press Ready.")
        return msg("Now press Ready.")
    if suggested_plays(bench, own.letters.a):
        return plural(
            "Build the suggested robot, or choose {count} card yourself. Then press Ready.",
            "Build the suggested robot, or choose up to {count} cards yourself. Then press Ready.",
            bench.plays_left,
        )
    return plural(
        "A robot needs a base (its die) and two cards. Play {count} card if you like, then press Ready.",
        "A robot needs a base (its die) and two cards. Play up to {count} cards, then press Ready.",
        bench.plays_left,
    )
