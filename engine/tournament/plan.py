"""Fitting a tournament to its field, its time and its bank."""

from dataclasses import dataclass
from typing import Any

from engine.chance import Chance
from engine.tournament.model import Tournament
from engine.words import count, duration

SPARES = 3  # questions dealt to a knockout round, for sudden death
FEWEST_QUESTIONS, MOST_QUESTIONS = 3, 10  # when they are fitted to the time
SHORTEST_ROUND = 120
# A round with no time set lasts this many times as long as a match should, which is enough for double time.
PATIENCE = 2
HEADROOM = 1.25  # the same, when questions are fitted to a round


@dataclass(frozen=True, slots=True)
class Plan:
    """How a tournament would run, and what the organiser should know first."""

    rounds: int
    round_seconds: int
    options: dict[str, Any]
    warnings: tuple[str, ...]


def plan(tournament: Tournament, players: int, bank_size: int, slowest: float = 1) -> Plan:
    """Fit the rounds and their questions to the slowest clock, which takes `slowest` times as long as usual."""
    wishes = tournament.wishes
    rounds = _rounds(tournament, players, slowest)
    options = tournament.game_options
    share = max(SHORTEST_ROUND, 60 * wishes.minutes // rounds)
    if wishes.minutes and _fits_questions(tournament):
        most = min(MOST_QUESTIONS, bank_size // rounds)
        longer = (options.but(questions=number) for number in range(most, FEWEST_QUESTIONS, -1))
        fitting = (each for each in longer if HEADROOM * slowest * _match_seconds(tournament, each) <= share)
        options = next(fitting, options.but(questions=FEWEST_QUESTIONS))
    needed = _match_seconds(tournament, options)
    seconds = 86400 * wishes.days or (share if wishes.minutes else PATIENCE * max(needed, SHORTEST_ROUND))

    warnings = []
    if wishes.rounds and wishes.rounds != rounds:
        warnings.append(f"With {players} players it takes {count(rounds, 'round')}, not {wishes.rounds}.")
    if wishes.minutes and rounds * seconds > 60 * wishes.minutes:
        warnings.append(f"{count(rounds, 'round')} will not fit in {count(wishes.minutes, 'minute')}.")
    elif needed > seconds:
        warnings.append(f"A match can take {duration(needed)}, so some may be stopped early.")
    if tournament.rules.traits.quiz and bank_size < rounds * options.questions:
        so = "matches will be shorter" if bank_size < options.questions else "some will be asked again"
        warnings.append(
            f"The bank is too small: it has {count(bank_size, 'question')}"
            f" and this needs {rounds * options.questions:,}, so {so}."
        )
    return Plan(rounds, seconds, options.model_dump(), tuple(warnings))


def extra_seconds(tournament: Tournament, slowest: float) -> int:
    """Give what a round needs on top of its plan for the slowest clock to get as far as the others can."""
    usual = min(_match_seconds(tournament, tournament.game_options), tournament.round_seconds)
    return max(0, round(usual * slowest) - tournament.round_seconds)


def _rounds(tournament: Tournament, players: int, slowest: float) -> int:
    wishes = tournament.wishes
    halvings, all_play_all = (players - 1).bit_length(), players - 1 + players % 2
    if tournament.knockout:
        return halvings
    if wishes.rounds or tournament.format == "round-robin":
        return min(wishes.rounds or all_play_all, all_play_all)
    if not wishes.minutes:
        return halvings
    options = tournament.game_options
    shortest = options.but(questions=FEWEST_QUESTIONS) if _fits_questions(tournament) else options
    room = 60 * wishes.minutes // max(SHORTEST_ROUND, round(slowest * _match_seconds(tournament, shortest)))
    return max(1, min(halvings, room))


def _fits_questions(tournament: Tournament) -> bool:
    return tournament.rules.traits.quiz and not tournament.wishes.questions


def _match_seconds(tournament: Tournament, options: Any) -> int:
    return 60 * tournament.rules.minutes(options, 2)


def deal(tournament: Tournament, bank_size: int) -> tuple[int, ...]:
    """Pick the latest round's questions: new ones while the bank lasts, then those asked longest ago."""
    if not tournament.rules.traits.quiz:
        return ()
    wanted = tournament.game_options.questions + (SPARES if tournament.knockout else 0)
    chance = Chance(tournament.seed, f"questions {len(tournament.rounds)}")
    fresh = chance.shuffled(sorted(set(range(bank_size)) - set(tournament.asked)))
    return (*fresh, *tournament.asked)[:wanted]
