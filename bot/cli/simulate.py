"""`recess simulate`."""

import json
from collections import Counter
from collections.abc import Iterable
from math import ceil
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from engine.messages import join, layout, msg, plural
from engine.options import read_options
from engine.refusals import BadInput
from engine.words import listed, ordinal, shown

if TYPE_CHECKING:
    from engine.game import AnyGame
    from engine.simulate import Simulation

BARS = 12
BAR_WIDTH = 40  # characters


class _Bar(NamedTuple):
    """One bar of the histogram: how many games had a length from `first` to `last`."""

    first: int
    last: int
    games: int


def simulate(
    game: str,
    options: Annotated[
        list[str] | None, typer.Argument(help=msg("The game's options, as name=value."))
    ] = None,
    players: Annotated[
        int | None, typer.Option(help=msg("Two, or three for a team game."), show_default=False)
    ] = None,
    games: Annotated[int, typer.Option(min=1)] = 500,
    seed: int = 0,
    levels: Annotated[
        str, typer.Option(help=msg("The computers' level, or one for each seat with commas."))
    ] = "normal",
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Have computers play, and report the lengths and the win rates."""
    from engine import simulate as simulator
    from engine.games.registry import game_called

    rules = game_called(game)
    chosen = read_options(rules.options_type, dict(map(_option, options or ())))
    if players is None:
        players = 3 if rules.traits.cooperative else 2
    seats = rules.seats(chosen)
    if players not in seats:
        raise BadInput(
            msg(
                "With those options {game} takes {fewest} to {most} players.",
                game=rules.title,
                fewest=seats[0],
                most=seats[-1],
            )
        )
    by_seat = _levels_by_seat(rules, levels, players)
    result = simulator.simulate(rules, players, games, seed, chosen, levels=by_seat, track=_progress)
    typer.echo(_as_json(rules, players, result) if as_json else _report(rules, result))


def _levels_by_seat(game: "AnyGame", typed: str, players: int) -> list[str]:
    levels = typed.split(",")
    if len(levels) == 1:
        levels *= players
    if len(levels) != players or not set(levels) <= set(game.levels):
        raise BadInput(
            msg("Give one level, or one for each seat, from {levels}.", levels=listed(game.levels))
        )
    return levels


def _option(word: str) -> tuple[str, str]:
    name, equals, value = word.casefold().replace(":", "=", 1).partition("=")
    if not equals:
        raise BadInput(msg("Write each option as name=value, not {typed}.", typed=shown(word)))
    return name, value


def _progress(numbers: range) -> Iterable[int]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(numbers, msg("Playing"), console=console, transient=True, disable=not console.is_terminal)


def _histogram(lengths: tuple[int, ...]) -> list[_Bar]:
    """Sort lengths, which come shortest first, into bars of equal width."""
    if not lengths:
        return []
    width = ceil((lengths[-1] - lengths[0] + 1) / BARS)
    heights = Counter((length - lengths[0]) // width for length in lengths)
    starts = range(lengths[0], lengths[-1] + 1, width)
    return [_Bar(start, start + width - 1, heights[bar]) for bar, start in enumerate(starts)]


def _as_json(game: "AnyGame", players: int, result: "Simulation") -> str:
    rates = result.win_rates
    intervals = result.intervals
    histogram = [
        {"from": first, "to": last, "games": games} for first, last, games in _histogram(result.lengths)
    ]
    return json.dumps(
        {
            "game": game.key,
            "players": players,
            "games": result.games,
            "finished": len(result.lengths),
            "win_rate": rates[0] if game.traits.cooperative else rates,
            "win_rate_interval": intervals[0] if game.traits.cooperative else intervals,
            "length": {"unit": game.unit, "median": result.median, "p95": result.p95, "histogram": histogram},
        }
    )


def _report(game: "AnyGame", result: "Simulation") -> str:
    finished = plural(
        "{game}: {finished:,} of {count:,} games finished.",
        "{game}: {finished:,} of {count:,} games finished.",
        result.games,
        game=game.title,
        finished=len(result.lengths),
    )
    return join("\n", [finished, "", *_length_rows(game, result), "", *_win_rate_rows(game, result)])


def _length_rows(game: "AnyGame", result: "Simulation") -> list[str]:
    # Translators: {unit} is what a game's length is counted in, such as "turns".
    heading = msg(
        "Length in {unit}: median {median:g}, 95th percentile {p95}",
        unit=game.unit,
        median=result.median,
        p95=result.p95,
    )
    rows = [heading]
    bars = _histogram(result.lengths)
    tallest = max((bar.games for bar in bars), default=0)
    for bar in bars:
        lengths = f"{bar.first}-{bar.last}" if bar.last > bar.first else str(bar.first)
        hashes = "#" * ceil(BAR_WIDTH * bar.games / tallest)
        rows.append(f"{lengths:>11} {hashes} {bar.games}")
    return rows


def _win_rate_rows(game: "AnyGame", result: "Simulation") -> list[str]:
    rows = [msg("Win rate (95% confidence interval)")]
    for place, (rate, (low, high)) in enumerate(zip(result.win_rates, result.intervals, strict=True), 1):
        # Translators: {place} is a place in the order of turns, such as "2nd".
        seat = msg("{place} seat", place=ordinal(place))
        who = msg("team") if game.traits.cooperative else seat
        interval = msg("{low:.1%} to {high:.1%}", low=low, high=high)
        rows.append(layout("{:>11} {:6.1%} ({})", who, rate, interval))
    return rows
