"""Computer players: `easy` often guesses, `normal` looks one turn ahead, and `perfect` asks the solver."""

from engine.chance import Chance
from engine.games.odds.chances import best_key, choice_chances, worths
from engine.games.odds.choices import choices, safe_key
from engine.games.odds.lookahead import Lookahead
from engine.games.odds.state import View
from engine.games.odds.track import FACES, Track

_GUESSES = 0.6  # of an easy computer's moves
_FINISH_BONUS = 6  # spaces: about two turns' progress
_IN_RANGE_BONUS = 2  # spaces


def choose(view: View, level: str, chance: Chance) -> str:
    if level == "perfect" and view.mover is not None:
        return best_key(choice_chances(view, view.mover))
    if level == "easy" and chance.happens(_GUESSES):
        return chance.pick([choice.key for choice in choices(view) if choice.button])
    if view.racer.phase == "sending":
        return safe_key(view)
    return best_key(worths(view, _by_progress(view)))


def _by_progress(view: View) -> Lookahead:
    """Value a turn by the spaces that it gains, and a share of those that it takes from the leading rival."""
    track = view.track
    rivals = view.rivals
    leader = view.positions[rivals[0]] if rivals else 0
    # When all roll together, crossing the line wins nothing if the leader is further over it.
    finish = track.length if track.targets else max(track.length, leader + 1)

    def ending(steps: int, sends: bool) -> float:
        reached = track.move(view.racer.position, steps)
        if reached >= finish:
            return finish + _FINISH_BONUS + leader
        if not sends:
            return _progress(track, reached)
        taken = _progress(track, leader) - _progress(track, track.base(leader))
        return _progress(track, reached) + taken / len(rivals)

    return Lookahead(track, ending)


def _progress(track: Track, position: int) -> int:
    """Count spaces, except between targets, where all that matters is being within one roll of the next."""
    if not track.targets:
        return position
    if track.goal(position) - position in FACES:
        return track.base(position) + _IN_RANGE_BONUS
    return track.base(position)
