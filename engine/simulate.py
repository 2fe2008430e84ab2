"""Computers play a game against each other, to measure its length and fairness."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from statistics import NormalDist, median
from typing import Any

from engine.chance import Chance
from engine.game import AnyGame
from engine.messages import msg
from engine.moves import Materials, Standing
from engine.questions.built_in import BUILT_IN, DEFAULT_BANK, built_in_bank
from engine.refusals import BadInput
from engine.words import listed

MOST_MOVES = 200_000  # after which a game is given up as endless
_Z = NormalDist().inv_cdf(0.975)  # standard deviations either side, for 95%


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
        return [_wilson_interval(rate, self.games) for rate in self.win_rates]

    @property
    def median(self) -> float:
        return median(self.lengths) if self.lengths else 0

    @property
    def p95(self) -> int:
        return self.lengths[ceil(0.95 * len(self.lengths)) - 1] if self.lengths else 0


def _wilson_interval(rate: float, trials: int) -> tuple[float, float]:
    """Unlike the usual interval, this is sound for a rate near 0 or 1, as a team's often is."""
    spread = _Z**2 / trials
    middle = (rate + spread / 2) / (1 + spread)
    half_width = sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    return max(0, middle - half_width), min(1, middle + half_width)


def materials_for(options: Any) -> Materials:
    """Give a game the built-in bank that its options name."""
    if not hasattr(options, "bank"):
        return Materials()
    if options.bank and options.bank not in BUILT_IN:
        raise BadInput(msg("Computers can only play a built-in bank: {banks}.", banks=listed(BUILT_IN, "or")))
    return Materials(built_in_bank(options.bank or DEFAULT_BANK))


def play_out(game: AnyGame, options: Any, levels: Sequence[str], materials: Materials, seed: str) -> Standing:
    """Play one game with a computer of the given level in each seat, and a host who waits for them all."""
    chance = Chance(seed)
    state = game.setup(len(levels), options, materials, chance).state
    for _ in range(MOST_MOVES):
        prompts = game.prompts(state)
        if not prompts:
            key = _hosts_move(game, state, materials)
            if key is None:
                break
            state = game.host_move(state, key, materials, chance).state
            continue
        for seat in prompts:
            action = game.computer(game.view(state, seat, materials), levels[seat], chance)
            if action:
                state = game.apply(state, seat, action, materials, chance).state
                break
        else:  # every computer is leaving its prompt for later, so only the clock can move the game on
            state = game.timeout(state, next(iter(prompts)), materials, chance).state
    return game.standing(state)


def _hosts_move(game: AnyGame, state: Any, materials: Materials) -> str | None:
    """Give the key of the host's first choice, or None if the game is over or has no host."""
    if not game.traits.hosted or game.standing(state).over:
        return None
    choices = game.host_choices(game.view(state, None, materials))
    return choices[0].key if choices else None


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
    materials = materials_for(options)
    levels = levels or ["normal"] * players
    sides = 1 if game.traits.cooperative else players
    wins = [0.0] * sides
    lengths = []
    for number in track(range(games)):
        standing = play_out(game, options, levels, materials, f"{seed}/{number}")
        if standing.over:
            lengths.append(standing.length)
        if game.traits.cooperative:
            wins[0] += bool(standing.winners)
            continue
        for seat in standing.winners:
            place_in_turn_order = (seat - standing.first) % players
            wins[place_in_turn_order] += 1 / len(standing.winners)
    return Simulation(games, tuple(wins), tuple(sorted(lengths)))
