"""Standings, worked out afresh from the matches.

A win or a bye is a point and a draw is half. Ties are broken by Buchholz (the points of everybody you were paired
with), then by the game's own score, then by the matches between those still level. In a knockout a point is a
round survived, and those who went out in the same round share a place.

Whoever has forfeited without ever playing is ranked below everybody else, and at the end so is whoever withdrew.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from engine.ids import PersonId
from engine.tournament.model import Tournament

PODIUM_PLACES = 3


@dataclass(slots=True)
class StandingsLine:
    """One player's line in the standings."""

    player: PersonId
    place: int = 0
    points: float = 0
    buchholz: float = 0
    score: int = 0
    byes: int = 0
    played: int = 0  # matches that they came to
    beaten: bool = False
    met: Counter[PersonId] = field(default_factory=Counter)
    took: dict[PersonId, float] = field(default_factory=dict)  # points, from each rival
    forfeits: int = 0


def standings(tournament: Tournament, *, private_marks: bool = False) -> list[StandingsLine]:
    """Rank everybody, best first. Those who share a place stay in seeded order.

    Private marks break no tie until the end. After one round all its winners are level, and so are its losers, so
    the standings would list the class by mark.
    """
    lines = _tally(tournament)
    scores_count = not (private_marks and tournament.live)

    def merit(line: StandingsLine) -> tuple[float, ...]:
        came = bool(line.played or not line.forfeits)
        stayed = tournament.live or line.player not in tournament.dropped
        score = line.score if scores_count else 0
        if not tournament.knockout:
            return came, stayed, line.points, line.buchholz, score
        still_in = not line.beaten and line.player not in tournament.dropped
        return came, stayed, line.points, still_in, score if still_in else 0

    ranked: list[StandingsLine] = []
    for _, group in groupby(sorted(lines, key=merit, reverse=True), merit):
        level = list(group)  # they are level so far, so the matches between them decide
        between = {line.player: sum(line.took.get(other.player, 0) for other in level) for line in level}
        for line in level:
            line.place = 1 + len(ranked) + sum(other > between[line.player] for other in between.values())
        ranked += sorted(level, key=lambda line: line.place)
    return ranked


def _tally(tournament: Tournament) -> list[StandingsLine]:
    lines = {player: StandingsLine(player) for player in tournament.members}
    for match in (match for matches in tournament.rounds for match in matches if not match.pending):
        for player, score in zip(match.players, match.scores, strict=False):
            line = lines[player]
            points = match.points(player)
            rival = match.rival(player)
            line.points += points
            if not rival:
                line.byes += 1
                continue
            line.score += score
            if match.decided == "forfeit" and not points:
                line.forfeits += 1
            else:
                line.played += 1
            if not points:
                line.beaten = True
            line.met[rival] += 1
            line.took[rival] = line.took.get(rival, 0) + points
    for line in lines.values():
        line.buchholz = sum(lines[rival].points * times for rival, times in line.met.items())
    return list(lines.values())


def podium(tournament: Tournament, ranked: list[StandingsLine]) -> dict[int, list[PersonId]]:
    """Give the players in each of the first three places. It takes playing, and staying to the end."""
    places: dict[int, list[PersonId]] = {}
    if tournament.knockout and ranked[0].beaten:  # the final had no winner
        return places
    for line in ranked:
        if line.place <= PODIUM_PLACES and line.played and line.player not in tournament.dropped:
            places.setdefault(line.place, []).append(line.player)
    return places
