"""The results as rows for a spreadsheet."""

from collections.abc import Collection

from engine.ids import PersonId
from engine.tournament.drawing import Names
from engine.tournament.model import Match, Tournament
from engine.tournament.standings import standings

_OUTCOMES = {1: "Beat", 0.5: "Drew with", 0: "Lost to"}


def result_rows(
    tournament: Tournament, names: Names, withheld: Collection[str] = ()
) -> list[list[str | float]]:
    """Give a row to each player, with a blank in place of the score of those in `withheld`."""
    numbers = range(1, len(tournament.rounds) + 1)
    score = tournament.rules.score_name.capitalize()
    head = ["Place", "Name", "Points", "Buchholz", f"{score} in matches", "Dropped out"]
    rows: list[list[str | float]] = [[*head, *(f"Round {number}" for number in numbers)]]
    for line in standings(tournament):
        player, matches = line.player, tournament.matches_of(line.player)
        figures: list[str | float] = [int(x) if x == int(x) else x for x in (line.points, line.buchholz)]
        figures.append("" if player in withheld else line.score)
        story = (_cell(matches[number], player, names) if number in matches else "" for number in numbers)
        rows.append(
            [line.place, names[player], *figures, "yes" if player in tournament.dropped else "", *story]
        )
    return rows


def _cell(match: Match, player: PersonId, names: Names) -> str:
    if not match.contested:
        return "Bye"
    outcome = "Playing" if match.pending else _OUTCOMES[match.points(player)]
    if match.decided and not match.winners:
        outcome = "No winner against"
    how = "" if match.decided in (None, "play") else f" ({match.decided})"
    return f"{outcome} {names[match.rival(player)]}{how}"
