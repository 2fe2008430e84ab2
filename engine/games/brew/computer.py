"""The computer player, and the safe move."""

from functools import lru_cache

from engine.chance import Chance
from engine.games.brew import actions, errands, heroes, order, team
from engine.games.brew.choices import choices
from engine.games.brew.dice import Effect
from engine.games.brew.model import Ability, Job
from engine.games.brew.order import Bag
from engine.games.brew.plan import Worker, plan
from engine.games.brew.state import State
from engine.games.brew.valley import GROWS, STILL, Place, between, moves_from, reach
from engine.games.brew.world import WORLD
from engine.identity_cache import cache_by_identity
from engine.moves import Seat


def choose(state: State, chance: Chance) -> str:
    match state.turn.phase:
        case "personality":
            return chance.pick(team.personalities_for(state, team.lacking_job(state)))
        case "kind":
            return chance.pick(team.kinds_for(state, team.lacking_job(state)))
        case "move" | "whom" | "gift":
            return work(state)
        case "keep":
            pairs = actions.pairs(state)
            first, second = max(pairs, key=lambda pair: _worth(state, pairs[pair]))
            return f"keep-{first}-{second}"
        case "harm":
            return _harm(state, plan(state))
        case _:
            return choices(state)[0].key


def safe_move(state: State) -> str:
    """Stay and search; in the middle of something, stop."""
    ways_out = {"move": "search", "whom": "done", "gift": "done", "reroll": "stop"}
    return ways_out.get(state.turn.phase) or choices(state)[0].key


def _worth(state: State, effect: Effect) -> float:
    if state.turn.job == "search":
        short = order.still_to_find(state).count(GROWS[state.hero.at])
        return min(effect.gain, short) + 0.25 * effect.gain + 0.9 * effect.prize
    finishes = effect.gain == actions.needs(state)
    return effect.worth + (1 if finishes else 0)


def _harm(state: State, workers: list[Worker]) -> str:
    """Drop something that nobody needs or that is easy to find again, and otherwise take the bump."""
    needed = [thing for worker in workers for thing in worker.lacks]
    spare = workers[state.turn.seat].spare
    junk = order.without(spare, needed) or [thing for thing in spare if thing == GROWS[STILL]]
    return f"drop-{junk[0]}" if junk else "bump"


def work(state: State) -> str:
    """Choose the next press of a turn: any gifts first, then the journey, and then the action."""
    return _work(state)


@cache_by_identity(maxsize=16)  # it is also the move that the buttons suggest
def _work(state: State) -> str:
    workers = plan(state)
    me = workers[state.turn.seat]
    gifts = {}
    for seat in heroes.receivers(state):
        gift = _gift(me, workers[seat], workers)
        if gift:
            gifts[seat] = gift
    if state.turn.phase == "gift":
        gift = gifts.get(state.turn.friend, "")
        return f"give-{gift}" if gift else "done"
    if state.turn.phase == "whom":
        return f"to-{next(iter(gifts))}" if gifts else "done"
    if gifts:
        return "give"

    short = errands.shortfall(state, me, workers)
    if heroes.destinations(state):
        place = _step(state, me, errands.planned_goal(state), short)
        if place != me.hero.at:
            return f"go-{place}"
    return _act(state, me, short)


def _gift(me: Worker, friend: Worker, workers: list[Worker]) -> str:
    """Name what to give a friend: a thing, "all" of the bag, or with empty text nothing."""
    useful = errands.common(me.spare, friend.lacks)
    if useful:
        only_maker = all(worker is friend or not worker.drinks for worker in workers)
        if len(me.hero.bag) > 1 and (only_maker or useful == me.hero.bag):
            return "all"
        return useful[0]
    for key in me.hero.treasures:
        treasure = WORLD.treasures[key]
        if _use(friend, treasure) > _use(me, treasure):
            return key
    return ""


def _use(worker: Worker, treasure: Ability) -> int:
    """Score how much a character would make of a treasure."""
    hero = worker.hero
    if treasure.power and treasure.power == WORLD.personalities[hero.personality].power:
        return 0
    job: Job = "search"
    if treasure.die:
        job = treasure.die.job
    elif treasure.power == "padded":
        job = "shoo"
    return heroes.born_with(hero.personality, hero.kind, job)


def _step(state: State, me: Worker, goal: Place, short: Bag) -> Place:
    """Pick the move that gets nearest to a goal, by way of something useful."""
    here = me.hero.at
    steps = heroes.destinations(state)
    ends = steps if state.turn.hexes else reach(here, me.stride, me.roads)
    end = min(
        _nearest_to(goal, (here, *ends), me.stride, me.roads),
        key=lambda place: (GROWS[place] not in short, place != STILL),
    )
    if end == here or end in steps:
        return end
    return between(here, end)[0]  # a long stride is taken a hex at a time


@lru_cache(maxsize=2048)
def _nearest_to(goal: Place, places: tuple[Place, ...], stride: bool, roads: bool) -> tuple[Place, ...]:
    moves = {place: moves_from(place, stride, roads)[goal] for place in places}
    fewest = min(moves.values())
    return tuple(place for place in places if moves[place] == fewest)


def _act(state: State, me: Worker, short: Bag) -> str:
    here = me.hero.at
    troubles = [number for number, trouble in enumerate(state.troubles) if trouble.at == here]
    if me.trouble is not None and me.trouble in troubles:
        return actions.shoo_key(state, me.trouble)
    if here == STILL and me.ready:
        return f"brew-{me.ready[0]}"
    if here == STILL and state.day == state.days:
        # On the last day there is no time to hand ingredients to a better maker.
        drinks = order.brewable(state, me.hero)
        if drinks:
            return f"brew-{drinks[0]}"
    bumps_to_rest = 1 if me.guard else 2
    should_rest = here == STILL and me.hero.bumps >= bumps_to_rest
    if GROWS[here] in short and not should_rest:
        return "search"
    patients = heroes.patients(state)
    if patients:
        return f"help-{max(patients, key=lambda seat: _hurt(state, seat))}"
    return "rest" if here == STILL and me.hero.bumps else "search"


def _hurt(state: State, seat: Seat) -> int:
    hero = state.heroes[seat]
    return hero.bumps + (2 if hero.knocked_out else 0)
