"""What a character can do: its dice, its powers and its reach."""

from functools import cache, lru_cache

from engine.games.brew import valley
from engine.games.brew.model import JOBS, Ability, Job, Mischief, Power
from engine.games.brew.state import Hero, State
from engine.games.brew.valley import HEXES, STILL, Place, distance
from engine.games.brew.world import WORLD
from engine.identity_cache import cache_by_identity
from engine.moves import Seat

FEWEST_DICE = 2  # since two are kept
PRACTICE_TO_GROW = 5  # turns at a job, which earn one more die for it

_MISCHIEF = {key: kind.mischief for key, kind in WORLD.troubles.items()}


def role(hero: Hero) -> Job:
    return WORLD.personalities[hero.personality].ranks[0]


@cache
def born_with(personality: str, kind: str, job: Job) -> int:
    """Count the dice that a character's two halves give to a job."""
    from_personality = 3 - WORLD.personalities[personality].ranks.index(job)
    from_kind = 2 if WORLD.kinds[kind].best == job else 1
    return from_personality + from_kind


@cache
def _abilities(personality: str, kind: str, treasures: tuple[str, ...]) -> tuple[Ability, ...]:
    return WORLD.personalities[personality], WORLD.kinds[kind], *(WORLD.treasures[key] for key in treasures)


@cache
def _powers(personality: str, kind: str, treasures: tuple[str, ...]) -> frozenset[Power]:
    return frozenset(ability.power for ability in _abilities(personality, kind, treasures) if ability.power)


def abilities(hero: Hero) -> tuple[Ability, ...]:
    """List a character's two halves, and then its treasures."""
    return _abilities(hero.personality, hero.kind, hero.treasures)


def powers(hero: Hero) -> frozenset[Power]:
    return _powers(hero.personality, hero.kind, hero.treasures)


def pool(state: State, seat: Seat, job: Job) -> int:
    """Count the dice that a character would roll for a job where it stands."""
    return pools(state, seat)[JOBS.index(job)]


def pools(state: State, seat: Seat) -> tuple[int, ...]:
    """Count them for each of `JOBS`."""
    hero = state.heroes[seat]
    has_company = [other.at for other in state.heroes].count(hero.at) > 1
    return _pools(hero, has_company, troubled(state, "drips", STILL))


@cache_by_identity(maxsize=2048)  # a move changes few of the characters
def _pools(hero: Hero, has_company: bool, is_wet: bool) -> tuple[int, ...]:
    usual = _usual_dice(hero.personality, hero.kind, hero.treasures, HEXES[hero.at].terrain, has_company)
    counts = []
    for job, dice, turns in zip(JOBS, usual, hero.practice, strict=True):
        grown = turns >= PRACTICE_TO_GROW
        dripped_on = is_wet and job == "brew"
        counts.append(max(FEWEST_DICE, dice + grown - dripped_on - hero.bumps))
    return tuple(counts)


@lru_cache(maxsize=2048)
def _usual_dice(
    personality: str, kind: str, treasures: tuple[str, ...], terrain: str, has_company: bool
) -> tuple[int, ...]:
    """Count the dice that a character's abilities give to each of `JOBS`."""
    bonuses = [
        die.job
        for ability in _abilities(personality, kind, treasures)
        if (die := ability.die) and (not die.on or terrain in die.on) and (has_company or not die.with_friend)
    ]
    return tuple(born_with(personality, kind, job) + bonuses.count(job) for job in JOBS)


def troubled(state: State, mischief: Mischief, place: Place) -> bool:
    """Say whether a trouble that does this mischief is on or next to a place."""
    for trouble in state.troubles:
        if _MISCHIEF[trouble.kind] == mischief and distance(trouble.at, place) <= 1:
            return True
    return False


def roads_open(state: State) -> bool:
    return not troubled(state, "hides roads", STILL)


def destinations(state: State) -> tuple[Place, ...]:
    """List where the player can go. A long stride is taken a hex at a time, which keeps the buttons few."""
    if not state.turn.hexes:
        return valley.reach(state.hero.at, stride=False, roads=roads_open(state))
    if state.turn.hexes == 1 and "stride" in powers(state.hero):
        return valley.neighbours(state.hero.at)
    return ()


def friends_within(state: State, seat: Seat, hexes: int) -> list[Seat]:
    here = state.heroes[seat].at
    return [
        other
        for other, friend in enumerate(state.heroes)
        if other != seat and distance(here, friend.at) <= hexes
    ]


def receivers(state: State) -> list[Seat]:
    """List the friends who could be given something now."""
    hero = state.hero
    if state.options.trading == "off" or not (hero.bag or hero.treasures):
        return []
    reach = 1 if "toss" in powers(hero) else 0
    if state.together:
        reach += 1  # friends who all move at once are seldom on one hex at the right moment
    return friends_within(state, state.turn.seat, reach)


def patients(state: State) -> list[Seat]:
    """List the friends on this hex who could do with help."""
    friends = friends_within(state, state.turn.seat, 0)
    return [seat for seat in friends if state.heroes[seat].bumps or state.heroes[seat].knocked_out]
