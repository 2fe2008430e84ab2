"""The festival's order, and the ingredients that it takes. A bag is a sorted tuple of ingredients."""

from collections.abc import Iterable
from functools import lru_cache

from engine.games.brew.state import Batch, Hero, State
from engine.games.brew.world import WORLD
from engine.identity_cache import cache_by_identity

Bag = tuple[str, ...]


def packed(*things: str) -> Bag:
    return tuple(sorted(things))


def without(things: Iterable[str], taken: Iterable[str]) -> Bag:
    """Take away one thing for each of `taken` that is there."""
    left = list(things)
    for thing in taken:
        if thing in left:
            left.remove(thing)
    return tuple(left)


@lru_cache(maxsize=1024)
def lacking(takes: Bag, bag: Bag) -> Bag:
    """Give `without` for a recipe and a bag, of which there are few."""
    return without(takes, bag)


def wanted(state: State) -> list[str]:
    """List the recipes that would help to fill the order, each once."""
    return list(dict.fromkeys(state.order + state.surprises))


def batch_of(hero: Hero, recipe: str) -> Batch | None:
    for batch in hero.batches:
        if batch.recipe == recipe:
            return batch
    return None


def to_put_in(hero: Hero, recipe: str) -> Bag:
    """List what must come out of a maker's bag before they can roll for a drink."""
    batch = batch_of(hero, recipe)
    return batch.spilt if batch else WORLD.recipes[recipe].takes


def successes_left(hero: Hero, recipe: str) -> int:
    batch = batch_of(hero, recipe)
    return WORLD.recipes[recipe].successes - (batch.successes if batch else 0)


def brewable(state: State, hero: Hero) -> list[str]:
    """List the drinks that a character has everything for, the nearest to done first."""
    ready = [recipe for recipe in wanted(state) if not lacking(to_put_in(hero, recipe), hero.bag)]
    return sorted(ready, key=lambda recipe: successes_left(hero, recipe))


def in_the_pot(batch: Batch) -> Bag:
    return without(WORLD.recipes[batch.recipe].takes, batch.spilt)


def gathered(hero: Hero) -> int:
    """Count the ingredients that a character has in its bag or its pots."""
    count = len(hero.bag)
    for batch in hero.batches:
        count += len(in_the_pot(batch))
    return count


def crossed_off_by(state: State, recipe: str) -> str:
    """Give the line of the order that a drink fills. A surprise fills the last that nobody has begun."""
    if recipe in state.order:
        return recipe
    begun = (batch.recipe for hero in state.heroes for batch in hero.batches)
    return (without(state.order, begun) or state.order)[-1]


def still_to_find(state: State) -> Bag:
    """List the ingredients that the order takes and nobody has."""
    return _still_to_find(state)


@cache_by_identity(maxsize=16)  # the board, the buttons and the tip all ask
def _still_to_find(state: State) -> Bag:
    order = state.order
    needs: list[str] = []
    batches = [batch for hero in state.heroes for batch in hero.batches]
    # A batch that has been begun stands for a line of the order, and needs only what it has spilt. Surprises
    # come last, because each takes whichever line is left.
    for batch in sorted(batches, key=lambda batch: batch.recipe not in state.order):
        if order and (batch.recipe in order or batch.recipe in state.surprises):
            order = without(order, [batch.recipe]) if batch.recipe in order else order[:-1]
            needs += batch.spilt
    for recipe in order:
        needs += WORLD.recipes[recipe].takes
    return packed(*without(needs, [thing for hero in state.heroes for thing in hero.bag]))


def in_order(recipes: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(recipes, key=list(WORLD.recipes).index))
