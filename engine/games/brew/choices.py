"""Every legal move, labelled with what it does.

What may be typed after `/roll` is English in every language, as commands are. Taking a name through `casefold`
leaves just its English.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache

from engine.games.brew import actions, heroes, order, phrases, team
from engine.games.brew.dice import Effect, Pair
from engine.games.brew.model import ROLES, Job
from engine.games.brew.phrases import JOB_EMOJI, STILL_EMOJI, Aim, amount, thing
from engine.games.brew.state import Phase, State
from engine.games.brew.valley import GROWS, HEXES, STILL, Place, direction, flies
from engine.games.brew.world import WORLD
from engine.identity_cache import cache_by_identity
from engine.messages import COLON, join, msg
from engine.moves import Choice, Seat

_REST = Choice("rest", msg("Rest and get better"), "💤")
_GIVE = Choice("give", msg("Give to a friend"), "🎁")
_DONE_GIVING = Choice("done", msg("Done giving"), "👍")


def choices(state: State) -> list[Choice]:
    return list(_choices(state))


@cache_by_identity(maxsize=1024)  # for the buttons, and again to check the one that is pressed
def _choices(state: State) -> Sequence[Choice]:
    return list(_BY_PHASE[state.turn.phase](state))


def _personalities(state: State) -> Iterator[Choice]:
    needed = team.lacking_job(state)
    for key in team.personalities(state):
        yield _personality(key, needed)


@cache
def _personality(key: str, needed: Job) -> Choice:
    personality = WORLD.personalities[key]
    job = personality.ranks[0]
    # Translators: as in "Brave Warrior".
    label = msg("{personality} {role}", personality=personality.name, role=ROLES[job])
    return Choice(key, label, personality.emoji, tone="primary" if job == needed else "plain")


def _kinds(state: State) -> Iterator[Choice]:
    yield from _kinds_for(heroes.role(state.hero))


@cache
def _kinds_for(job: Job) -> Sequence[Choice]:
    return [
        Choice(key, kind.name, kind.emoji, tone="primary" if kind.best == job else "plain")
        for key, kind in sorted(WORLD.kinds.items(), key=lambda item: item[1].best != job)
    ]


def _moves(state: State) -> Iterator[Choice]:
    hero = state.hero
    for key, number in actions.troubles_here(state).items():
        yield _shoo(key, state.troubles[number].kind)
    if hero.at == STILL:
        yield from map(_brew, order.brewable(state, hero))
    for seat in heroes.patients(state):
        yield _help(seat)
    yield _search(GROWS[hero.at])
    if hero.at == STILL and hero.bumps:
        yield _REST
    if friends := heroes.receivers(state):
        yield _give_to(friends[0]) if len(friends) == 1 else _GIVE
    troubles = {trouble.at: trouble.kind for trouble in state.troubles}
    for place in heroes.destinations(state):
        yield _journey(hero.at, place, troubles.get(place))


@cache
def _help(seat: Seat) -> Choice:
    return Choice(f"help-{seat}", msg("Help {rival} get better"), "💗", rival=seat)


@cache
def _give_to(seat: Seat) -> Choice:
    return Choice("give", msg("Give to {rival}"), "🎁", rival=seat)


@cache
def _shoo(key: str, kind: str) -> Choice:
    label = msg("Shoo the {trouble} away", trouble=WORLD.troubles[kind].name)
    return Choice(key, label, JOB_EMOJI["shoo"], verb="roll", says=("", "shoo", kind))


@cache
def _brew(key: str) -> Choice:
    recipe = WORLD.recipes[key]
    label = msg("Brew {drink}", drink=recipe.name)
    return Choice(f"brew-{key}", label, recipe.emoji, verb="roll", says=(recipe.name.casefold(), "", "brew"))


@cache
def _search(ingredient: str) -> Choice:
    things = WORLD.ingredients[ingredient].plural
    label = msg("Search for {things}", things=things)
    return Choice("search", label, JOB_EMOJI["search"], verb="roll", says=("search", things.casefold(), ""))


@cache
def _journey(start: Place, end: Place, trouble: str | None) -> Choice:
    """Label a move with where it goes, and then with what is there."""
    if flies(start, end):
        label = msg("Fly {direction} to {place}", direction=direction(start, end), place=HEXES[end].name)
    else:
        label = msg("Go {direction} to {place}", direction=direction(start, end), place=HEXES[end].name)
    emoji = STILL_EMOJI
    if end != STILL:
        grows = WORLD.ingredients[GROWS[end]]
        label = join(COLON, (label, grows.plural))
        emoji = grows.emoji
    if trouble:
        label = join(", ", (label, WORLD.troubles[trouble].name))
        emoji = WORLD.troubles[trouble].emoji
    return Choice(f"go-{end}", label, emoji)


def _friends(state: State) -> Iterator[Choice]:
    for seat in heroes.receivers(state):
        job = heroes.role(state.heroes[seat])
        # The rival is left for the table, which knows the names.
        label = msg("Give to {rival} the {role}", rival="{rival}", role=ROLES[job])
        yield Choice(f"to-{seat}", label, JOB_EMOJI[job], rival=seat)
    yield Choice("done", msg("Go back"), "🔙")


def _belongings(state: State) -> list[str]:
    return list(dict.fromkeys(state.hero.bag + state.hero.treasures))


def _gifts(state: State) -> Iterator[Choice]:
    if len(state.hero.bag) > 1:
        yield Choice("give-all", msg("Give all {number} ingredients", number=len(state.hero.bag)), "🎁")
    yield from map(_gift, _belongings(state))
    yield _DONE_GIVING


@cache
def _gift(key: str) -> Choice:
    return Choice(f"give-{key}", msg("Give {thing}", thing=amount(key, 1)), thing(key).emoji)


def _pairs(state: State) -> Iterator[Choice]:
    aim = phrases.aim_of(state)
    for pair, effect in actions.pairs(state).items():
        yield _keep(pair, effect, aim)


@lru_cache(maxsize=2048)
def _keep(pair: Pair, effect: Effect, aim: Aim) -> Choice:
    first, second = pair
    outcome = phrases.outcome_in_words(aim, effect)
    # Translators: two dice, and what keeping them would do.
    label = msg("{first} and {second}: {outcome}", first=first, second=second, outcome=outcome)
    return Choice(f"keep-{first}-{second}", label, phrases.outcome_in_emoji(aim, effect))


def _sum(state: State) -> Iterator[Choice]:
    yield Choice("show", msg("Show me the answer"), "💡")


def _harms(state: State) -> Iterator[Choice]:
    yield Choice("bump", msg("Take a bump: roll 1 die fewer until you rest"), "🩹")
    for key in _belongings(state):
        yield Choice(f"drop-{key}", msg("Drop {thing}", thing=amount(key, 1)), thing(key).emoji)


def _rerolls(state: State) -> Iterator[Choice]:
    yield Choice("reroll", msg("Roll again"), "🎲", verb="roll")
    yield Choice("stop", msg("Stop and end my turn"), "🛑")


_BY_PHASE: dict[Phase, Callable[[State], Iterator[Choice]]] = {
    "personality": _personalities,
    "kind": _kinds,
    "move": _moves,
    "whom": _friends,
    "gift": _gifts,
    "keep": _pairs,
    "sum": _sum,
    "harm": _harms,
    "reroll": _rerolls,
}
