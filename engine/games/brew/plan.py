"""How a computer would share out the team's work, worked out afresh from the board.

Troubles go to whoever can shoo them in time, drinks to whoever would finish them soonest, and what those makers
lack to whoever is left. Nobody is assumed to be a computer, so the plan bends round whatever people do.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from engine.games.brew import heroes, order
from engine.games.brew.days import nights_away
from engine.games.brew.dice import JobAttempt, average_gain
from engine.games.brew.model import JOBS, Job, Power
from engine.games.brew.order import Bag, lacking
from engine.games.brew.state import MOST_ARRIVALS, Hero, State, Trouble
from engine.games.brew.valley import SOURCES, STILL, Place, distance, inwards, moves_from
from engine.games.brew.world import WORLD
from engine.identity_cache import cache_by_identity
from engine.moves import Seat

# Roughly how many turns it takes to fetch each ingredient, there and back.
_FETCH = {
    thing: min(moves_from(STILL, False, True)[p] + distance(p, STILL) for p in places) / 1.5 + 0.3
    for thing, places in SOURCES.items()
}
# The ingredients and successes that each drink takes from the start.
_NEW_BATCHES = {key: (recipe.takes, recipe.successes) for key, recipe in WORLD.recipes.items()}
# Poor makers also spill, so they are slower than their successes alone would make them.
_SPILLS = 1.3
# The share of the best maker's pace below which it is better to hand ingredients over.
_FIT_TO_BREW = 0.6
# The turns that it costs to take a guard off troubles, or anyone else off their work.
_ON_GUARD = 2


@dataclass(slots=True, eq=False)
class Worker:
    """One character, with the work that it has been given.

    Attributes:
        rates: What a turn at each job gains, on average.
        trouble: The number of the trouble to shoo next.
        drinks: The recipes to brew, in turn, each with what it lacks.
        guard: It keeps itself free to shoo troubles.
        busy: The turns that its work so far should take.
        spare: What is left in the bag after those.
    """

    seat: Seat
    hero: Hero
    rates: Mapping[Job, float]
    stride: bool
    roads: bool
    spare: Bag
    guard: bool = False
    trouble: int | None = None
    drinks: list[tuple[str, Bag]] = field(default_factory=list)
    busy: float = 0.0

    def moves(self, start: Place, end: Place) -> int:
        return moves_from(start, self.stride, self.roads)[end]

    @property
    def lacks(self) -> Bag:
        return tuple([thing for _, missing in self.drinks for thing in missing])

    @property
    def ready(self) -> list[str]:
        return [recipe for recipe, missing in self.drinks if not missing]


class _Bid(NamedTuple):
    """A worker's offer to shoo a trouble, in turns. The lowest cost wins."""

    cost: float
    late: float
    done: float
    seat: Seat


def plan(state: State) -> list[Worker]:
    return list(_plan(state))


@cache_by_identity(maxsize=16)
def _plan(state: State) -> list[Worker]:
    roads = heroes.roads_open(state)
    workers = []
    for seat, hero in enumerate(state.heroes):
        powers = heroes.powers(hero)
        rates = _rates(powers, heroes.pools(state, seat))
        workers.append(Worker(seat, hero, rates, "stride" in powers, roads, hero.bag))
    _share_troubles(state, workers)
    _share_drinks(state, workers)
    return workers


@cache
def _rate(job: Job, powers: frozenset[Power], dice: int) -> float:
    return average_gain(JobAttempt(job, powers), dice)


@lru_cache(maxsize=2048)
def _rates(powers: frozenset[Power], pools: tuple[int, ...]) -> Mapping[Job, float]:
    return {job: _rate(job, powers, dice) for job, dice in zip(JOBS, pools, strict=True)}


@lru_cache(maxsize=1024)
def _too_good_to_guard(personality: str, kind: str, powers: frozenset[Power]) -> float:
    """Go by a character's rates with no bumps or bonuses, so that it does not change trades every day."""
    brewing = _rate("brew", powers, heroes.born_with(personality, kind, "brew"))
    shooing = _rate("shoo", powers, heroes.born_with(personality, kind, "shoo"))
    return brewing - 2 * shooing


def _share_troubles(state: State, workers: list[Worker]) -> None:
    """Send guards after every trouble that matters, and others only when the team can afford no more."""
    by_skill = sorted(
        [
            (_too_good_to_guard(hero.personality, hero.kind, heroes.powers(hero)), seat)
            for seat, hero in enumerate(state.heroes)
        ]
    )
    guards = [workers[seat] for _, seat in by_skill[: max(1, len(workers) // 3)]] if len(workers) > 1 else []
    for guard in guards:
        guard.guard = True
    allowed = MOST_ARRIVALS - 1 - state.arrivals  # how many more may arrive without losing the game
    places = [worker.hero.at for worker in workers]
    for nights, number in sorted([(nights_away(each), number) for number, each in enumerate(state.troubles)]):
        if state.day + nights > state.days:
            break  # the festival comes before it does
        trouble = state.troubles[number]
        bidders = guards if allowed > 0 else workers
        bids = [bid for worker in bidders if (bid := _bid(state, worker, places[worker.seat], trouble))]
        if allowed > 0:
            bids = [bid for bid in bids if bid.late < 1]
        if not bids:
            allowed -= 1
            continue
        best = min(bids)
        worker = workers[best.seat]
        if worker.trouble is None:
            worker.trouble = number
        worker.busy = best.done
        places[best.seat] = trouble.at
    for guard in guards:
        guard.busy += _ON_GUARD


def _bid(state: State, worker: Worker, start: Place, trouble: Trouble) -> _Bid | None:
    """Work out when a worker would be done with a trouble, if it can get there at all."""
    chase = worker.busy + max(0, worker.moves(start, trouble.at) - 1)
    meet = max(trouble.nights, worker.busy + worker.moves(start, inwards(trouble.at)) - 1)
    begin = chase if chase < trouble.nights else meet
    turns = nights_away(trouble)
    if state.has_played(worker.seat):
        turns -= 1  # it has had today's
    if worker.hero.knocked_out:
        turns -= 1
    if begin >= turns:
        return None
    done = begin + max(1, trouble.left / worker.rates["shoo"])
    late = max(0, done - turns)
    cost = done + 3 * late
    if not worker.guard:
        cost += _ON_GUARD
    return _Bid(cost, late, done, worker.seat)


def _share_drinks(state: State, workers: list[Worker]) -> None:
    """Hand out the order a drink at a time, each to the maker who would have it ready soonest."""
    trading = state.options.trading == "on"
    lines = list(state.order)
    surprises = list(state.surprises)
    stock = order.packed(*[thing for worker in workers for thing in worker.spare])
    best = max([worker.rates["brew"] for worker in workers])
    makers = [
        worker
        for worker in workers
        if not trading or worker.hero.batches or worker.rates["brew"] >= _FIT_TO_BREW * best
    ]
    next_batches = {maker.seat: _first_batches(maker.hero) for maker in makers}
    while lines:
        options = []
        recipes = {*lines, *surprises}
        for worker in makers:
            batches = next_batches[worker.seat]
            pace = worker.rates["brew"] ** _SPILLS
            for recipe in recipes:
                takes, left = batches[recipe]
                fetching = _fetching(takes, worker.spare, stock if trading else worker.spare)
                brewing = left / pace
                options.append((worker.busy + brewing + fetching, worker.seat, recipe, brewing, fetching))
        _, seat, recipe, brewing, fetching = min(options)
        worker = workers[seat]
        takes, _ = next_batches[seat][recipe]
        next_batches[seat][recipe] = _NEW_BATCHES[recipe]
        worker.drinks.append((recipe, lacking(takes, worker.spare)))
        worker.spare = lacking(worker.spare, takes)
        # With trading, friends do the fetching while the maker brews.
        worker.busy += brewing if trading else brewing + fetching
        stock = lacking(stock, takes)
        if recipe in lines:
            lines.remove(recipe)
        else:
            lines.pop()
        if recipe in surprises:
            surprises.remove(recipe)


def _first_batches(hero: Hero) -> dict[str, tuple[Bag, int]]:
    """Give the ingredients and successes that each drink would take, going on with a batch if there is one."""
    batches = dict(_NEW_BATCHES)
    for batch in hero.batches:
        batches[batch.recipe] = batch.spilt, order.successes_left(hero, batch.recipe)
    return batches


@lru_cache(maxsize=2048)
def _fetching(takes: Bag, own: Bag, found: Bag) -> float:
    """Give the turns that it takes to find what nobody has, and to hand over what the maker lacks."""
    return sum(_FETCH[thing] for thing in set(lacking(takes, found))) + 0.3 * len(lacking(takes, own))
