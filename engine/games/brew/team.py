"""Setting up: the festival's order, and a character for everyone."""

from itertools import cycle, islice

from engine.chance import Chance
from engine.games.brew import days
from engine.games.brew.heroes import role
from engine.games.brew.model import Festival, Job
from engine.games.brew.order import in_order
from engine.games.brew.state import Hero, HeroTurn, Options, State
from engine.games.brew.world import WORLD
from engine.moves import Step, happened

MOST_PLAYERS = 6
LONE_PLAYER_FACES = 3  # somebody who plays alone gets the festival for a team of this size
QUIET_DAYS = 3  # a trouble that appeared in the last days could not reach the still

# The jobs that a team needs, as it grows.
LINE_UP: tuple[Job, ...] = ("search", "brew", "shoo", "search", "brew", "shoo")
ALIKE: dict[str, Job] = {"warriors": "shoo", "rogues": "search", "scholars": "brew"}


def festival_for(seats: int, options: Options) -> Festival:
    pace = WORLD.paces[options.pace]
    team_size = seats if seats > 1 else LONE_PLAYER_FACES
    festival = pace.festivals[team_size - 2]  # the first is for two
    extra_days = {"easy": pace.leeway, "normal": 0, "hard": -pace.leeway}[options.difficulty]
    return festival.but(days=festival.days + extra_days)


def setup(seats: int, options: Options, chance: Chance) -> Step[State]:
    festival = festival_for(seats, options)
    busy_days = festival.days - QUIET_DAYS
    # The easiest drink is always ordered.
    first, *others = (key for key, recipe in WORLD.recipes.items() if not recipe.surprise)
    state = State(
        options=options,
        heroes=(Hero(),) * seats,
        days=festival.days,
        order=in_order(islice(cycle([first, *chance.shuffled(others)]), festival.drinks)),
        coming=tuple(1 + n * busy_days // festival.troubles for n in range(festival.troubles)),
        turn=HeroTurn(phase="personality"),
    )
    step = Step(state)
    if options.team == "dealt":
        for job in chance.shuffled(LINE_UP[:seats]):
            step = step.then(pick_personality(step.state, chance.pick(personalities_for(step.state, job))))
            step = step.then(pick_kind(step.state, chance.pick(kinds_for(step.state, job)), chance))
    return step


def personalities(state: State) -> list[str]:
    """List the personalities on offer, those for the job that the team most lacks first."""
    alike = ALIKE.get(state.options.team)
    lacking = lacking_job(state)
    offered = [key for key, half in WORLD.personalities.items() if alike in (None, half.ranks[0])]
    return sorted(offered, key=lambda key: WORLD.personalities[key].ranks.index(lacking))


def lacking_job(state: State) -> Job:
    """Give the first job in the line-up that nobody has taken. In a team that is all alike, go down the line."""
    if state.options.team in ALIKE:
        return LINE_UP[state.turn.seat]
    jobs = list(LINE_UP)
    for hero in state.heroes[: state.turn.seat]:
        if role(hero) in jobs:
            jobs.remove(role(hero))
    return jobs[0]


def personalities_for(state: State, job: Job) -> list[str]:
    """List the personalities on offer that are best at a job, leaving out any already taken if possible."""
    ranks = {key: WORLD.personalities[key].ranks.index(job) for key in personalities(state)}
    best = [key for key, rank in ranks.items() if rank == min(ranks.values())]
    return [key for key in best if all(hero.personality != key for hero in state.heroes)] or best


def kinds_for(state: State, job: Job) -> list[str]:
    best = [key for key, kind in WORLD.kinds.items() if kind.best == job]
    return [key for key in best if all(hero.kind != key for hero in state.heroes)] or best


def pick_personality(state: State, personality: str) -> Step[State]:
    return Step(state.with_hero(state.turn.seat, personality=personality).with_turn(phase="kind"))


def pick_kind(state: State, kind: str, chance: Chance) -> Step[State]:
    seat = state.turn.seat
    became = (happened("became", seat, personality=state.hero.personality, kind=kind),)
    state = state.with_hero(seat, kind=kind)
    if seat + 1 < len(state.heroes):
        return Step(state.but(turn=HeroTurn(seat=seat + 1, phase="personality")), became)
    return Step(state, became).then(days.dawn(state.but(turn=HeroTurn()), chance))
