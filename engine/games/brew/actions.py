"""Searching, brewing and shooing: the roll, and what the kept pair then does."""

from engine.chance import Chance
from engine.frozen import put
from engine.games.brew import heroes, order
from engine.games.brew.dice import MOST_REROLLS, Effect, JobAttempt, Pair, effect, offers
from engine.games.brew.model import JOBS, Job
from engine.games.brew.order import packed, without
from engine.games.brew.state import Batch, State
from engine.games.brew.valley import GROWS
from engine.games.brew.world import WORLD
from engine.identity_cache import cache_by_identity
from engine.moves import Seat, Step, happened

_HIDDEN: dict[Job, list[str]] = {
    "search": list(WORLD.treasures),
    "brew": [key for key, recipe in WORLD.recipes.items() if recipe.surprise],
    "shoo": [],
}


def prizes(state: State, job: Job) -> list[str]:
    """List what doubles could still find."""
    discovered = state.discovered
    return [key for key in _HIDDEN[job] if key not in discovered]


def attempt(state: State, seat: Seat, job: Job, needs: int) -> JobAttempt:
    hero = state.heroes[seat]
    return JobAttempt(
        job,
        heroes.powers(hero),
        needs,
        prize=bool(prizes(state, job)),
        nibbled=job == "search" and heroes.troubled(state, "nibbles", hero.at),
        may_reroll=state.turn.rerolls < MOST_REROLLS,
    )


def needs(state: State) -> int:
    """Count the successes that would finish what is being rolled for."""
    turn = state.turn
    if turn.job == "brew":
        return order.successes_left(state.hero, turn.recipe)
    if turn.job == "shoo":
        return state.troubles[turn.trouble].left
    return 0


def pairs(state: State) -> dict[Pair, Effect]:
    """Give the pairs that can be kept from the dice on the table."""
    return _pairs(state)


@cache_by_identity(maxsize=16)  # the roll, the buttons and the board all ask
def _pairs(state: State) -> dict[Pair, Effect]:
    return offers(attempt(state, state.turn.seat, state.turn.job, needs(state)), state.turn.dice)


def kept_effect(state: State) -> Effect:
    """Give what the kept pair does now. A friend may have changed that since it was offered."""
    turn = state.turn
    return effect(attempt(state, turn.seat, turn.job, needs(state)), turn.kept)


def troubles_here(state: State) -> dict[str, int]:
    """Give the number of each trouble that the player could shoo, by the key of that choice."""
    here: dict[str, int] = {}
    for number, trouble in enumerate(state.troubles):
        if trouble.at == state.hero.at:
            here.setdefault(shoo_key(state, number), number)
    return here


def shoo_key(state: State, number: int) -> str:
    # A trouble's number changes when a friend shoos another, so a button that must outlast that names its kind.
    return f"shoo-{state.troubles[number].kind if state.together else number}"


def begin_batch(state: State, recipe: str) -> State:
    """Put a recipe's ingredients in the pot, or replace those that were spilt."""
    hero = state.hero
    batch = order.batch_of(hero, recipe) or Batch(recipe=recipe)
    bag = without(hero.bag, order.to_put_in(hero, recipe))
    state = state.with_turn(job="brew", recipe=recipe).with_hero(state.turn.seat, bag=bag)
    return _with_batch(state, batch.but(spilt=()))


def _with_batch(state: State, *batch: Batch) -> State:
    """Replace the batch that is being rolled for, or with none given remove it."""
    others = (other for other in state.hero.batches if other.recipe != state.turn.recipe)
    return state.with_hero(state.turn.seat, batches=(*others, *batch))


def target(state: State) -> str:
    """Give the key of the ingredient, the drink or the trouble that is being rolled for."""
    turn = state.turn
    if turn.job == "search":
        return GROWS[state.hero.at]
    return turn.recipe if turn.job == "brew" else state.troubles[turn.trouble].kind


def roll(state: State, chance: Chance) -> Step[State]:
    turn = state.turn
    dice = [chance.roll() for _ in range(heroes.pool(state, turn.seat, turn.job))]
    rolled = happened("rolled", turn.seat, job=turn.job, target=target(state), dice=dice)
    return Step(state.with_turn(phase="keep", dice=tuple(sorted(dice))), (rolled,))


def practise(state: State) -> Step[State]:
    turn = state.turn
    index = JOBS.index(turn.job)
    turns = state.hero.practice[index] + 1
    state = state.with_hero(turn.seat, practice=put(state.hero.practice, index, turns))
    if turns == heroes.PRACTICE_TO_GROW:
        return Step(state, (happened("grew", turn.seat, job=turn.job),))
    return Step(state)


def search(state: State, effect: Effect, chance: Chance) -> Step[State]:
    seat = state.turn.seat
    hero = state.hero
    things = [GROWS[hero.at]] * effect.gain
    state = state.with_hero(seat, bag=packed(*hero.bag, *things)).with_deeds(found=effect.gain)
    step = Step(state, (happened("found", seat, kept=list(state.turn.kept), things=things),))
    if not effect.prize:
        return step
    treasure = chance.pick(prizes(state, "search"))
    state = state.with_hero(seat, treasures=packed(*hero.treasures, treasure)).with_deeds(found=1)
    state = state.but(discovered=(*state.discovered, treasure))
    return step.then(Step(state, (happened("dug up", seat, treasure=treasure),)))


def brew(state: State, effect: Effect, chance: Chance) -> Step[State]:
    seat = state.turn.seat
    key = state.turn.recipe
    recipe = WORLD.recipes[key]
    left = needs(state) - effect.gain
    spilt = chance.shuffled(recipe.takes)[: effect.spills] if effect.spills else []
    batch = Batch(recipe=key, successes=recipe.successes - left, spilt=packed(*spilt))
    stirred = happened("stirred", seat, kept=list(state.turn.kept), gain=effect.gain, left=left, things=spilt)
    step = Step(_with_batch(state, batch).with_deeds(successes=effect.gain), (stirred,))
    if not left:
        step = step.then(_serve(step.state))
    if effect.prize:
        new = chance.pick(prizes(state, "brew"))
        state = step.state.but(surprises=(*step.state.surprises, new), discovered=(*state.discovered, new))
        step = step.then(Step(state, (happened("invented", seat, recipe=new),)))
    return step


def _serve(state: State) -> Step[State]:
    recipe = state.turn.recipe
    line = order.crossed_off_by(state, recipe)
    state = _with_batch(state).with_deeds(drinks=1)
    state = state.but(
        order=without(state.order, [line]),
        served=(*state.served, line),
        surprises=without(state.surprises, [recipe]),
    )
    return Step(
        _unpack_spare_batches(state), (happened("served", state.turn.seat, recipe=recipe, line=line),)
    )


def _unpack_spare_batches(state: State) -> State:
    """Give back the ingredients of any batch that the festival no longer wants."""
    wanted = order.wanted(state)
    for seat, hero in enumerate(state.heroes):
        spare = [batch for batch in hero.batches if batch.recipe not in wanted]
        back = [thing for batch in spare for thing in order.in_the_pot(batch)]
        batches = tuple(batch for batch in hero.batches if batch.recipe in wanted)
        state = state.with_hero(seat, bag=packed(*hero.bag, *back), batches=batches)
    return state


def shoo(state: State, effect: Effect) -> Step[State]:
    """Apply the good die and any knock-out. The harm is the player's to choose."""
    seat = state.turn.seat
    number = state.turn.trouble
    trouble = state.troubles[number]
    left = trouble.left - effect.gain
    stays = (trouble.but(left=left),) if left else ()
    state = state.but(troubles=state.troubles[:number] + stays + state.troubles[number + 1 :])
    state = state.with_deeds(successes=effect.gain, shooed=int(not left)).with_turn(may_reroll=effect.reroll)
    faced = happened(
        "faced", seat, kept=list(state.turn.kept), trouble=trouble.kind, gain=effect.gain, left=left
    )
    if effect.knocked_out:
        return Step(state.with_hero(seat, knocked_out=True), (faced, happened("knocked out", seat)))
    return Step(state, (faced,))
