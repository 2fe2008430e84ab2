"""Going through a race again, to tell each player's luck from their decisions.

A roll's luck is the player's chance of winning after it, less the average over all six faces. A decision's cost
is the chance after the best choice, less the chance after the one made.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.games.odds import chances, rules
from engine.games.odds.choices import FORWARD, roll_key, send_key
from engine.games.odds.state import Race, View, view_of
from engine.games.odds.track import Track
from engine.moves import Event, Seat


class ReplayedMove(NamedTuple):
    """One move, what the player saw, and the chance of winning after each choice that they had."""

    seat: Seat
    view: View
    key: str
    chances: dict[str, float]
    die: int | None = None
    luck: float = 0.0

    @property
    def cost(self) -> float:
        return max(self.chances.values()) - self.chances[self.key]


def decisions(track: Track, events: Iterable[Event]) -> Iterator[ReplayedMove]:
    race = Race(track=track, racers=())
    for event in events:
        seat = event.seat
        facts = event.facts
        if seat is None:
            continue
        match event.what:
            case "lined up":
                race = rules.line_up(facts["seats"], track, seat)
            case "joined":
                race = rules.join(race).state
            case "left":
                race = rules.leave(race, seat).state
            case "rolled":
                yield _roll(view_of(race, seat), seat, event)
                race = rules.roll(race, seat, facts["call"], facts["die"]).state
            case "moved":
                yield _choice(view_of(race, seat), seat, FORWARD)
                race = rules.move_forward(race, seat).state
            # With only one rival there was no choice to make, and `rules.roll` has already sent them back.
            case "sent back" if event.rival is not None and race.racers[seat].phase == "sending":
                yield _choice(view_of(race, seat), seat, send_key(event.rival))
                race = rules.send_back(race, seat, event.rival).state


def _choice(view: View, seat: Seat, key: str) -> ReplayedMove:
    return ReplayedMove(seat, view, key, chances.choice_chances(view, seat))


def _roll(view: View, seat: Seat, event: Event) -> ReplayedMove:
    call = event.facts["call"]
    die = event.facts["die"]
    hits = view.racer.hits
    ahead = chances.look_ahead(view, seat)
    key = roll_key(view.track, call)
    found = chances.worths(view, ahead)
    luck = ahead.after(len(hits), sum(hits), call, die) - found[key]
    return ReplayedMove(seat, view, key, found, die, luck)
