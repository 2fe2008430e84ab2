"""`recess simulate`."""

import json
from collections import Counter
from collections.abc import Iterable
from math import ceil
from typing import TYPE_CHECKING, Annotated

import typer

from engine.options import read_options
from engine.refusals import IllegalMove
from engine.words import listed, ordinal, shown

if TYPE_CHECKING:
    from engine.game import AnyGame
    from engine.simulate import Simulation

BARS, BAR_WIDTH = 12, 40


def simulate(
    game: str,
    options: Annotated[list[str] | None, typer.Argument(help="The game's options, as name=value.")] = None,
    players: Annotated[
        int | None, typer.Option(help="Two, or three for a team game.", show_default=False)
    ] = None,
    games: Annotated[int, typer.Option(min=1)] = 500,
    seed: int = 0,
    levels: Annotated[
        str, typer.Option(help="The computers' level, or one for each seat with commas.")
    ] = "normal",
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Have computers play, and report the lengths and the win rates."""
    from engine import simulate as simulator
    from engine.games.registry import game_called

    rules = game_called(game)
    chosen = read_options(rules.options_type, dict(map(_option, options or ())))
    seats, players = (
        rules.seats(chosen),
        (3 if rules.traits.cooperative else 2) if players is None else players,
    )
    if players not in seats:
        raise IllegalMove(f"With those options {rules.title} takes {seats[0]} to {seats[-1]} players.")
    by_seat = levels.split(",") * (1 if "," in levels else players)
    if len(by_seat) != players or not set(by_seat) <= set(rules.levels):
        raise IllegalMove(f"Give one level, or one for each seat, from {listed(rules.levels)}.")
    result = simulator.simulate(rules, players, games, seed, chosen, levels=by_seat, track=_progress)
    typer.echo(_as_json(rules, players, result) if as_json else _report(rules, result))


def _option(word: str) -> tuple[str, str]:
    name, equals, value = word.casefold().replace(":", "=", 1).partition("=")
    if not equals:
        raise IllegalMove(f"Write each option as name=value, not {shown(word)}.")
    return name, value


def _progress(numbers: range) -> Iterable[int]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(numbers, "Playing", console=console, transient=True, disable=not console.is_terminal)


def _histogram(lengths: tuple[int, ...]) -> list[tuple[int, int, int]]:
    """Give the first length, the last length and the number of games of each bar."""
    if not lengths:
        return []
    width = ceil((lengths[-1] - lengths[0] + 1) / BARS)
    heights = Counter((length - lengths[0]) // width for length in lengths)
    starts = range(lengths[0], lengths[-1] + 1, width)
    return [(start, start + width - 1, heights[bar]) for bar, start in enumerate(starts)]


def _as_json(game: "AnyGame", players: int, result: "Simulation") -> str:
    rates, intervals = result.win_rates, result.intervals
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
    rows = [f"{game.title}: {len(result.lengths):,} of {result.games:,} games finished.", ""]
    rows.append(f"Length in {game.unit}: median {result.median:g}, 95th percentile {result.p95}")
    bars = _histogram(result.lengths)
    for first, last, games in bars:
        bar = "#" * ceil(BAR_WIDTH * games / max(height for *_, height in bars))
        rows.append(f"{f'{first}-{last}' if last > first else first:>11} {bar} {games}")
    rows += ["", "Win rate (95% confidence interval)"]
    for place, (rate, (low, high)) in enumerate(zip(result.win_rates, result.intervals, strict=True), 1):
        who = "team" if game.traits.cooperative else f"{ordinal(place)} seat"
        rows.append(f"{who:>11} {rate:6.1%} ({low:.1%} to {high:.1%})")
    return "\n".join(rows)
