"""Computers play a game against each other, to measure its length and fairness."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from statistics import NormalDist, median
from typing import Any

from engine.chance import Chance
from engine.game import AnyGame
from engine.moves import Materials, Standing
from engine.questions.built_in import BUILT_IN, DEFAULT_BANK, built_in_bank
from engine.refusals import IllegalMove
from engine.words import listed

MOST_MOVES = 200_000
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Simulation:
    """What came of some games. `wins` is by turn order, or one number for a team; a shared win is split."""

    games: int
    wins: tuple[float, ...]
    lengths: tuple[int, ...]  # of the games that finished, shortest first

    @property
    def win_rates(self) -> list[float]:
        return [wins / self.games for wins in self.wins]

    @property
    def intervals(self) -> list[tuple[float, float]]:
        """The 95% Wilson interval of each win rate."""
        spread = _Z**2 / self.games
        middles = [(rate + spread / 2) / (1 + spread) for rate in self.win_rates]
        halves = [sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread) for rate in self.win_rates]
        return [(max(0, m - h), min(1, m + h)) for m, h in zip(middles, halves, strict=True)]

    @property
    def median(self) -> float:
        return median(self.lengths) if self.lengths else 0

    @property
    def p95(self) -> int:
        return self.lengths[ceil(0.95 * len(self.lengths)) - 1] if self.lengths else 0


def materials_for(options: Any) -> Materials:
    """Give a game the built-in bank that its options name."""
    if not hasattr(options, "bank"):
        return Materials()
    if options.bank and options.bank not in BUILT_IN:
        raise IllegalMove(f"Computers can only play a built-in bank: {listed(BUILT_IN, 'or')}.")
    return Materials(built_in_bank(options.bank or DEFAULT_BANK))


def play_out(game: AnyGame, options: Any, levels: Sequence[str], materials: Materials, seed: str) -> Standing:
    """Play one game with a computer of the given level in each seat."""
    chance = Chance(seed)
    state = game.setup(len(levels), options, materials, chance).state
    for _ in range(MOST_MOVES):
        prompts = game.prompts(state)
        if not prompts:
            break
        for seat in prompts:
            if action := game.computer(game.view(state, seat, materials), levels[seat], chance):
                state = game.apply(state, seat, action, materials, chance).state
                break
        else:
            state = game.timeout(state, next(iter(prompts)), materials, chance).state
    return game.standing(state)


def simulate(
    game: AnyGame,
    players: int,
    games: int,
    seed: int | str = 0,
    options: Any = None,
    *,
    levels: Sequence[str] = (),
    track: Callable[[range], Iterable[int]] = iter,
) -> Simulation:
    """Play many games. `levels` is by seat, and `track` may wrap the loop in a progress bar."""
    options = options or game.options_type()
    materials, levels = materials_for(options), levels or ["normal"] * players
    wins, lengths = [0.0] * (1 if game.traits.cooperative else players), []
    for number in track(range(games)):
        standing = play_out(game, options, levels, materials, f"{seed}/{number}")
        if standing.over:
            lengths.append(standing.length)
        if game.traits.cooperative:
            wins[0] += bool(standing.winners)
            continue
        for seat in standing.winners:
            wins[(seat - standing.first) % players] += 1 / len(standing.winners)
    return Simulation(games, tuple(wins), tuple(sorted(lengths)))
