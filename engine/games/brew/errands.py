"""Where a computer should head, once the team's work has been shared out."""

from functools import cache
from operator import itemgetter

from engine.games.brew import order
from engine.games.brew.order import Bag, without
from engine.games.brew.plan import Worker, plan
from engine.games.brew.state import State
from engine.games.brew.valley import GROWS, SOURCES, STILL, Place, distance, inwards, moves_from
from engine.identity_cache import cache_by_identity
from engine.moves import Seat


def common(some: Bag, others: Bag) -> Bag:
    return without(some, without(some, others))


def served_by(state: State, worker: Worker, workers: list[Worker]) -> list[Worker]:
    """List the makers whom a worker can supply."""
    return [maker for maker in workers if maker.drinks and (maker is worker or state.options.trading == "on")]


def shortfall(state: State, worker: Worker, workers: list[Worker]) -> Bag:
    """List what those makers lack and nobody is bringing, the most urgent first."""
    makers = served_by(state, worker, workers)
    queue = sorted([(turn, missing) for maker in makers for turn, (_, missing) in enumerate(maker.drinks)])
    carried = []
    if state.options.trading == "on":
        carried = [thing for other in workers for thing in other.spare]
    return without([thing for _, missing in queue for thing in missing], carried)


@cache_by_identity(maxsize=16)  # the suggested move, its label and the tip all ask
def planned_goal(state: State) -> Place:
    return goal(state, plan(state))


def goal(state: State, workers: list[Worker]) -> Place:
    """Choose the place that the player whose turn it is should make for."""
    me = workers[state.turn.seat]
    if me.trouble is not None:
        trouble = state.troubles[me.trouble]
        if me.moves(me.hero.at, trouble.at) <= trouble.nights:
            return trouble.at
        return inwards(trouble.at)  # it will have moved on by then
    if me.guard and me.hero.bumps and state.coming:
        return STILL
    if me.ready and (me.hero.at == STILL or not _worth_a_detour(state, me, workers)):
        return STILL
    couriers = {worker: maker for worker in workers if (maker := _waiting_for(state, worker, workers))}
    if me in couriers:
        maker_at = couriers[me].hero.at
        return maker_at if me.moves(me.hero.at, maker_at) <= 1 else STILL
    if any(maker is me and courier.moves(courier.hero.at, STILL) <= 1 for courier, maker in couriers.items()):
        return STILL
    free = [me]
    if state.options.trading == "on":
        busy = [
            worker for worker in workers if worker.trouble is not None or worker.ready or worker in couriers
        ]
        free = [worker for worker in workers if worker is me or worker not in busy]
    patch = _patch(state, me, free, workers)
    return STILL if patch is None else patch


def _worth_a_detour(state: State, me: Worker, workers: list[Worker]) -> bool:
    """Say whether a maker who is out and about would do well to gather more before going home."""
    return GROWS[me.hero.at] != GROWS[STILL] and GROWS[me.hero.at] in shortfall(state, me, workers)


def _waiting_for(state: State, worker: Worker, workers: list[Worker]) -> Worker | None:
    """Find a maker who would soon stand idle for want of what this worker carries."""
    if worker.trouble is not None or not worker.spare:
        return None
    journey = worker.moves(worker.hero.at, STILL)
    for maker in served_by(state, worker, workers):
        if maker is worker:
            continue
        work = sum(order.successes_left(maker.hero, recipe) for recipe in maker.ready) / maker.rates["brew"]
        away = maker.trouble is not None or maker.moves(maker.hero.at, STILL) > 1
        has_enough_to_do = work > journey + 0.5
        out_of_reach = away and worker.moves(worker.hero.at, maker.hero.at) > 1
        if has_enough_to_do or out_of_reach:
            continue
        for _, missing in maker.drinks:
            left = without(missing, worker.spare)
            if len(left) < len(missing) and all(map(_near, left)):
                return maker
    return None


@cache
def _near(thing: str) -> bool:
    return any(distance(place, STILL) <= 1 for place in SOURCES[thing])


def _patch(state: State, me: Worker, free: list[Worker], workers: list[Worker]) -> Place | None:
    """Share the shortfall among the free workers, the best match first, and give the patch that falls to me."""
    short = shortfall(state, me, workers)
    free = list(free)
    while short:
        # Each thing, with how many are wanted and how urgently.
        wants = [(thing, short.count(thing), 1 + 1 / (1 + short.index(thing))) for thing in set(short)]
        _, seat, place = max([_best_search(worker, wants) for worker in free])
        if seat == me.seat:
            return place
        free.remove(workers[seat])
        short = without(short, [GROWS[place]] * round(workers[seat].rates["search"]))
    return None


def _best_search(worker: Worker, wants: list[tuple[str, int, float]]) -> tuple[float, Seat, Place]:
    """Score searches by what they would bring for each turn spent. Makers and guards keep near the still."""
    rate = worker.rates["search"]
    pull_of_home = 0.7 if worker.drinks or worker.guard else 0.4
    trips = _best_trips(worker.hero.at, worker.stride, worker.roads, pull_of_home)
    searches = []
    for thing, count, urgency in wants:
        value = (1 + min(count, rate) / 3) * rate * urgency
        if not worker.drinks:
            value *= _worth_to_a_helper(thing)
        turns, place = trips[thing]
        searches.append((value / turns, worker.seat, place))
    return max(searches)


@cache
def _worth_to_a_helper(thing: str) -> float:
    """A maker can fetch what is near the still, so the others do better to go further."""
    if thing == GROWS[STILL]:
        return 0.25
    return 0.5 if _near(thing) else 1


@cache
def _best_trips(
    start: Place, stride: bool, roads: bool, pull_of_home: float
) -> dict[str, tuple[float, Place]]:
    """Give the turns that it takes to fetch each thing, and from where. Of equal places, the last is taken."""

    def trip(place: Place) -> tuple[float, Place]:
        back = moves_from(place, stride, roads)[STILL] * pull_of_home
        return max(1, moves_from(start, stride, roads)[place]) + back, place

    return {thing: min(map(trip, reversed(places)), key=itemgetter(0)) for thing, places in SOURCES.items()}
