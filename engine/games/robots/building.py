"""The first part of a round: draw, play up to three cards, and pick a robot to send."""

from engine.games.robots.cards import BASES, CARDS, ENHANCEMENTS
from engine.games.robots.state import Builder, State
from engine.games.robots.suggestion import SUGGESTED, suggested_plays
from engine.moves import Seat, Step, happened

HAND = 5

_CARD_ORDER = list(CARDS)


def begin_round(state: State) -> Step[State]:
    """Refill every hand, and wait for those who have something to do."""
    players = []
    for before in state.players:
        player = _refilled(before).but(redrawn=False, presses=0)
        has_robot = any(robot.complete for robot in player.bench.stations)
        busy = has_robot or player.bench.plays() or may_redraw(player)
        players.append(player.but(task="build") if busy else player)
    return Step(
        state.but(players=tuple(players), round=state.round + 1, phase="building", quiet=state.quiet + 1)
    )


def may_redraw(player: Builder) -> bool:
    hand = player.bench.hand
    lopsided = BASES.isdisjoint(hand) or ENHANCEMENTS.isdisjoint(hand)
    return lopsided and bool(player.pile) and not player.redrawn and not player.drafts


def build(state: State, seat: Seat, key: str) -> Step[State]:
    """Make one of a builder's moves. Only a redraw is told, because the rest can still be taken back."""
    player = state.players[seat]
    player = _moved(player, key).but(presses=player.presses + 1)
    events = (happened("redrew", seat),) if key == "redraw" else ()
    return Step(state.with_player(seat, player), events)


def _moved(player: Builder, key: str) -> Builder:
    draft = player.draft
    match key.split("-"):
        case ["ready"]:
            return player.but(task="wait")
        case ["send", station]:
            return player.but(task="wait", sending=int(station) - 1)
        case ["undo"]:
            return player.but(drafts=player.drafts[:-1])
        case ["redraw"]:
            emptied = player.but(pile=player.pile + draft.hand, bench=draft._replace(hand=()), redrawn=True)
            return _refilled(emptied)
        case ["swap", station]:
            at = int(station) - 1
            swapped = draft.standing(at, draft.stations[at].swapped())
            # It replaces the last draft, so that Undo always takes back a card.
            return player.but(drafts=(*player.drafts[:-1], swapped))
        case _ if key == SUGGESTED:
            # A draft for each card, so that Undo takes back one at a time.
            for play in suggested_plays(draft, player.tokens):
                player = player.but(drafts=(*player.drafts, player.draft.after(play)))
            return player
        case _:
            play = next(play for play in draft.plays() if play.key == key)
            return player.but(drafts=(*player.drafts, draft.after(play)))


def _refilled(player: Builder) -> Builder:
    wanted = HAND - len(player.bench.hand)
    hand = tuple(sorted(player.bench.hand + player.pile[:wanted], key=_CARD_ORDER.index))
    return player.but(pile=player.pile[wanted:], bench=player.bench._replace(hand=hand))
