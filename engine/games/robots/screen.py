"""The board and the hand.

The last battle is part of the drawing and not just of the news, so its working stays up while people build.
"""

from collections.abc import Sequence

from engine.games.robots import arena_screen
from engine.games.robots.bench import PLAYS
from engine.games.robots.cards import CARDS, TITLES
from engine.games.robots.drawing import draw_card, draw_robot, maths, on_new_lines, section
from engine.games.robots.robot import NO_ROBOT, Fighter, Letters, Robot
from engine.games.robots.sums import WHAT_POWER, question
from engine.games.robots.view import Mat, Own, View
from engine.messages import join, msg, plural
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Text

_EXAMPLE = Fighter(0, Robot("d8", ("poke", "fire")), Letters(), roll=5)

_BOARD_ADVICE = {
    "building": plural(
        "Play up to {count} card from your hand, and send a robot to the arena.",
        "Play up to {count} cards from your hand, and send a robot to the arena.",
        PLAYS,
    ),
    "rolling": msg("Roll for your robot. The highest power wins the game."),
    "swapping": msg("A robot with a Switch may swap its order. Which order is stronger with this roll?"),
    "sums": msg(
        "Put your roll through your first card, then the result through your second. Type the power."
    ),
}


def draw(view: View, context: RenderContext) -> list[Block]:
    blocks: list[Block] = []
    if _shows_last_battle(view):
        blocks += arena_screen.last_battle(view.last_battle, context)
    if view.over:
        return [*blocks, _final_scores(view, context)]
    if view.arena:
        blocks.append(arena_screen.arena(view, context))
    else:
        blocks.append(Text(Bold(context.icon("🛠️", msg("Round {round}: build!", round=view.round)))))
    if view.own is None:
        return [*blocks, *_board(view, context)]
    return [*blocks, *_hand(view, view.own, context)]


def _shows_last_battle(view: View) -> bool:
    """Show it until the reader is busy with something newer: a card that they have played, or the next sum."""
    if view.own is not None and view.own.bench.played:
        return False
    return bool(view.last_battle) and (view.phase != "sums" or view.over)


def _stations(
    stations: Sequence[Robot], recharging: Robot | None, free: int | None, context: RenderContext
) -> list[str]:
    """List a mat's robots by number. Of the empty stations, only the one that is `free` is shown."""
    separator = " " if context.emoji else ": "
    rows = [
        join(separator, (context.die(at + 1), draw_robot(robot, context)))
        for at, robot in enumerate(stations)
        if robot != NO_ROBOT or at == free
    ]
    if recharging:
        rows.append(context.icon("🔋", msg("Recharging: {robot}", robot=draw_robot(recharging, context))))
    return rows


def _tokens(tokens: int, context: RenderContext) -> str:
    if context.emoji:
        return f"🏆 {tokens}"
    return plural("{count} token", "{count} tokens", tokens)


def _final_scores(view: View, context: RenderContext) -> Text:
    ranked = sorted(range(len(view.mats)), key=lambda seat: -view.mats[seat].tokens)
    rows = [join(": ", (context.who(seat), _tokens(view.mats[seat].tokens, context))) for seat in ranked]
    return section(msg("Final tokens"), rows)


def _score_line(view: View, context: RenderContext) -> Note:
    scores = [join(" ", (context.who(seat), str(mat.tokens))) for seat, mat in enumerate(view.mats)]
    return Note(msg("Tokens: {scores}", scores=join(", ", scores)))


def _board(view: View, context: RenderContext) -> list[Block]:
    advice = _BOARD_ADVICE[view.phase]
    if view.arena:
        return [Text(advice), _score_line(view, context)]
    if view.round == 1:
        advice += on_new_lines(_example(context))
    return [*(_mat(seat, mat, context) for seat, mat in enumerate(view.mats)), Text(advice)]


def _example(context: RenderContext) -> list[str]:
    return [
        msg("A robot looks like this:"),
        draw_robot(_EXAMPLE.robot, context),
        msg("When it rolls {die}, its power is {power}:", die=_EXAMPLE.roll, power=_EXAMPLE.power),
        maths(_EXAMPLE.working(), context),
    ]


def _mat(seat: Seat, mat: Mat, context: RenderContext) -> Text:
    rows = [*_stations(mat.stations, mat.recharging, None, context), _piles(mat, mat.hand)]
    return Text(Bold(context.who(seat)), join("\n", [" " + _standing(mat, context), *rows]))


def _standing(mat: Mat, context: RenderContext) -> str:
    if context.emoji:
        tokens = _tokens(mat.tokens, context)
        return tokens if mat.busy else f"{tokens} ✅"
    if mat.busy:
        # Translators: this and the next follow a player's name, at the head of their mat.
        return plural("has {count} token", "has {count} tokens", mat.tokens)
    return plural("has {count} token, ready", "has {count} tokens, ready", mat.tokens)


def _piles(mat: Mat, hand: int) -> str:
    # Translators: how many cards are in a hand and a draw pile, and how many robots have been junked.
    return msg("Hand {hand}, pile {pile}, junkyard {junked}", hand=hand, pile=mat.pile, junked=mat.junked)


def _hand(view: View, own: Own, context: RenderContext) -> list[Block]:
    if own.task in {"answer", "retry"}:
        return [Text(Bold(maths(question(view.my_fighter), context)), " " + WHAT_POWER)]
    if context.shared:
        hand_title = msg("{name}'s hand", name=context.names[own.seat])
        stations_title = msg("{name}'s stations", name=context.names[own.seat])
    else:
        hand_title = msg("Your hand")
        stations_title = msg("Your stations")
    bench = own.bench
    cards = [_card_in_hand(card, context) for card in bench.hand]
    return [
        _score_line(view, context),
        *_rivals(view, own, context),
        section(hand_title, cards or [msg("No cards left.")]),
        section(stations_title, _stations(bench.stations, bench.recharging, bench.free_station, context)),
        Note(_piles(view.mats[own.seat], len(bench.hand))),
        Text(maths(_advice(own), context)),
    ]


def _card_in_hand(card: str, context: RenderContext) -> str:
    words = TITLES[card]
    if CARDS[card].help:
        words = join(": ", (words, CARDS[card].help))
    return draw_card(card, words, context)


def _rivals(view: View, own: Own, context: RenderContext) -> list[Block]:
    if own.task != "build":
        return []
    rows = []
    for seat, mat in enumerate(view.mats):
        robots = [robot for robot in mat.stations if robot.complete]
        if robots and seat != own.seat:
            rows.append(context.who(seat))
            rows += [draw_robot(robot, context) for robot in robots]
    return [section(msg("Rivals' robots"), rows)] if rows else []


def _advice(own: Own) -> str:
    match own.task:
        case "roll":
            return msg("Roll for your robot.")
        case "swap":
            return msg("Which order gives more power with your roll?")
        case "wait" if own.sending is not None:
            return msg("Robot {number} is on its way!", number=own.sending + 1)
        case "wait":
            return msg("Nothing to do just now.")
    bench = own.bench
    if bench.fitting:
        return msg("Which part will {card} replace?", card=TITLES[bench.fitting])
    if not bench.plays():
        return msg("Check the order, then press Ready.") if bench.swappable() else msg("Now press Ready.")
    if bench.played:
        return plural(
            "Play up to {count} more card, then press Ready.",
            "Play up to {count} more cards, then press Ready.",
            bench.plays_left,
        )
    return plural(
        "Play up to {count} card, then press Ready.",
        "Play up to {count} cards, then press Ready.",
        bench.plays_left,
    )
