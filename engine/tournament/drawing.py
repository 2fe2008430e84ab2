"""The standings table and the bracket, in 34 columns of plain text, and the same in sentences."""

import unicodedata
from collections.abc import Mapping, Sequence

from engine.ids import PersonId
from engine.screen import Mono
from engine.tournament.model import Match, Tournament
from engine.tournament.standings import Line
from engine.words import listed, ordinal

Names = Mapping[str, str]

_TABLE_NAME, _BRACKET_NAME = 14, 14
_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")
_HOW = {"forfeit": " by forfeit", "toss": " on the toss of a coin", "ruling": " (set by the organiser)"}


def round_name(tournament: Tournament, number: int) -> str:
    to_come = tournament.length - number
    if tournament.knockout and to_come < len(_LAST_ROUNDS):
        return _LAST_ROUNDS[to_come]
    return f"Round {number} of {tournament.length}"


def points(number: float) -> str:
    return f"{number:g} point{'' if number == 1 else 's'}"


def table(
    tournament: Tournament, ranked: Sequence[Line], names: Names, *, private_marks: bool = False
) -> Mono:
    score = "Right" if tournament.rules.traits.quiz else "Score"
    head = f"{'#':>3} {'Name':<{_TABLE_NAME}}{'Pts':>5}{'Opp':>5}"
    rows = [head if private_marks else f"{head}{score:>6}"]
    for line in ranked:
        mark = "*" if line.player in tournament.dropped else ""
        name = _fitted(names[line.player] + mark, _TABLE_NAME)
        # Only a huge round robin gets so far, and there a half would not fit.
        figures = "".join(f"{int(x) if x >= 100 else x:>5g}" for x in (line.points, line.buchholz))
        row = f"{line.place:>3} {name}{figures}"
        rows.append(row if private_marks else f"{row}{line.score:>6}")
    return Mono(tuple(rows))


def table_key(tournament: Tournament) -> str:
    score = tournament.rules.score_name
    key = f"A win or a bye is 1 point, a draw is half. Ties go to Opp (your opponents' points), then {score},"
    return f"{key} then head to head.{' A star means dropped out.' if tournament.dropped else ''}"


def tell_line(line: Line, names: Names) -> str:
    return f"{names[line.player]} is {ordinal(line.place)} with {points(line.points)}."


def bracket(matches: Sequence[Match], names: Names) -> Mono:
    rows: list[str] = []
    for match in matches:
        arms = [_fitted(names[player], _BRACKET_NAME, "-") for player in match.players]
        if not match.contested:
            rows.append(f"{arms[0]}---- bye")
            continue
        winner = _fitted(names[match.winners[0]], _BRACKET_NAME).rstrip() if match.winners else "nobody"
        rows += [f"{arms[0]}--.", f"{arms[1]}--+- {'?' if match.pending else winner}"]
    return Mono(tuple(rows))


def tell_match(match: Match, names: Names, not_started: Sequence[PersonId] = ()) -> str:
    """Say how a match stands or how it ended."""
    both = [names[player] for player in match.players]
    if not match.contested:
        return f"{both[0]} has a bye: no match, and it counts as a win."
    if match.pending:
        late = [names[player] for player in match.players if player in not_started]
        state = "not started" if len(late) == 2 else f"waiting for {late[0]}" if late else "playing"
        return f"{' v '.join(both)}: {state}."
    how = _HOW.get(match.decided or "", "")
    if len(match.winners) == 1:
        return f"{names[match.winners[0]]} beat {names[match.rival(match.winners[0])]}{how}."
    return f"{listed(both)} {'drew' if match.winners else 'both lost'}{how}."


def _fitted(name: str, width: int, fill: str = " ") -> str:
    """Make a name exactly so many columns wide. A long one keeps its end, which may be all that tells it apart."""
    drawable = (c for c in unicodedata.normalize("NFC", name) if _is_drawable(c))
    name = "".join(drawable).strip() or "Player"
    if _columns(name) > width:
        start, end = name[:-2], name[-2:]
        while _columns(name := f"{start.rstrip()}.{end}") > width:
            start = start[:-1]
    room = width - _columns(name)
    return name + (" " + fill * (room - 1) if room else "")


def _is_drawable(character: str) -> bool:
    """Leave out emoji and what joins them, which have no fixed width."""
    picture = "\u2190" <= character <= "\u2bff" or "\U0001f000" <= character <= "\U0001faff"
    return not picture and character not in "\u200d\ufe0f\u20e3"


def _columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
