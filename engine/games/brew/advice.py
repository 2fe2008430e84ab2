"""Which of the legal moves get a button, which one is lit, and why: a young child should meet only a few."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engine.games.brew import actions, computer, errands, order
from engine.games.brew.choices import choices
from engine.games.brew.dice import Effect, beats
from engine.games.brew.phrases import STILL_EMOJI
from engine.games.brew.state import State
from engine.games.brew.valley import GROWS, HEXES, PLACES, STILL, Place, distance
from engine.games.brew.world import WORLD
from engine.identity_cache import cache_by_identity
from engine.messages import msg, plural
from engine.moves import Choice
from engine.render_context import RenderContext
from engine.screen import Tone

MOST_JOURNEYS = 3

_ENDS = {f"go-{place}": place for place in PLACES}  # by the key of a journey

# Why a move is suggested, by the verb of its key.
_REASONS = {
    # Translators: this and the other reasons follow "Try the bright button, “Search for lemons”:".
    "shoo": msg("troubles must not get to the Still."),
    "brew": msg("you have its ingredients, so you can roll for the stars that make it."),
    "give": msg("a friend can use what you have."),
    "to": msg("that friend can use what you have."),
    "done": msg("nobody here needs more from you."),
    "help": msg("your friend is hurt."),
    "rest": msg("you get back the dice that bumps took."),
}


def advised(state: State) -> list[Choice]:
    """List every legal move, with those worth suggesting first and lit."""
    return list(_advised(state))


@cache_by_identity(maxsize=16)  # a drawing asks for its buttons, and again for its tip
def _advised(state: State) -> Sequence[Choice]:
    legal = choices(state)
    if state.picking:
        return legal
    best = _best(state, legal)
    lit = [_lit(choice) for choice in legal if choice.key in best]
    ranked = lit + [choice for choice in legal if choice.key not in best]
    if state.turn.phase == "move":
        return _few_journeys(state, ranked)
    return ranked


@lru_cache(maxsize=2048)  # `replace` is slow
def _lit(choice: Choice) -> Choice:
    return replace(choice, tone="primary")


def tip(state: State, context: RenderContext) -> str:
    """Say why the bright buttons are bright, if any are."""
    lit = [choice for choice in _advised(state) if choice.tone == "primary"]
    if not lit:
        return ""
    if state.turn.phase == "keep":
        return plural(
            "The bright button is the best pair.", "The bright buttons are the best pairs.", len(lit)
        )
    return msg(
        "Try the bright button, “{label}”: {why}", label=context.label(lit[0]), why=_why(state, lit[0])
    )


def _why(state: State, choice: Choice) -> str:
    verb, _, what = choice.key.partition("-")
    if verb in _REASONS:
        return _REASONS[verb]
    goal = state.hero.at
    if verb == "go":
        goal = _goal_of(state, choice, int(what))
        if any(trouble.at == goal for trouble in state.troubles):
            return _REASONS["shoo"]
        if goal == STILL:
            return msg("that is where the team brews, shares and rests.")
    if GROWS[goal] in order.still_to_find(state):
        return msg("the team needs {things}.", things=WORLD.ingredients[GROWS[goal]].plural)
    if verb == "go":
        return msg("it takes you nearer to your next job.")
    return msg("spare things help if something is spilt.")


def _best(state: State, legal: list[Choice]) -> set[str]:
    """Suggest what a computer would do. A real dilemma is left to the child."""
    if state.turn.phase in ("move", "whom", "gift"):
        return {computer.work(state)}
    if state.turn.phase != "keep":
        return set()
    return {legal[place].key for place in _unbeaten(*actions.pairs(state).values())}


@lru_cache(maxsize=1024)
def _unbeaten(*effects: Effect) -> Sequence[int]:
    return [
        place for place, effect in enumerate(effects) if not any(beats(other, effect) for other in effects)
    ]


def _few_journeys(state: State, moves: list[Choice]) -> list[Choice]:
    """Give a button to one way of reaching each thing that the team needs. Other journeys go in the menu."""
    journeys = [move for move in moves if move.key in _ENDS]
    if not journeys:
        return moves
    troubles = {trouble.at: trouble.kind for trouble in reversed(state.troubles)}  # the first on each hex
    buttons: dict[str, Choice] = {}
    pictures = set()
    for move in _useful_journeys(state, journeys):
        end = _ENDS[move.key]
        goal = _goal_of(state, move, end)
        button = _signposted(end, goal, troubles.get(goal), move.tone)
        # A child who cannot read could not tell apart two buttons with the same picture.
        if button.emoji not in pictures:
            buttons[move.key] = button
            pictures.add(button.emoji)
        if len(buttons) == MOST_JOURNEYS:
            break
    return [buttons.get(move.key) or (_in_menu(move) if move.key in _ENDS else move) for move in moves]


@lru_cache(maxsize=1024)  # most journeys go there, and `replace` is slow
def _in_menu(journey: Choice) -> Choice:
    return replace(journey, button=False)


def _useful_journeys(state: State, journeys: list[Choice]) -> list[Choice]:
    """List the suggested journey, then the way to the still, then those to a trouble or a missing ingredient."""
    missing = set(order.still_to_find(state)) - {GROWS[state.hero.at]}
    troubled = {trouble.at for trouble in state.troubles}
    suggested = []
    home = []
    others = []
    for move in journeys:
        end = _ENDS[move.key]
        if move.tone == "primary":
            suggested.append(move)
        elif end == STILL:
            home.append(move)
        elif end in troubled or GROWS[end] in missing:
            others.append(move)
    return suggested + home + others


def _goal_of(state: State, move: Choice, end: Place) -> Place:
    """Give what a journey is for. The suggested one may be just a step on the way to somewhere further."""
    if move.tone != "primary":
        return end
    goal = errands.planned_goal(state)
    gets_nearer = distance(end, goal) < distance(state.hero.at, goal)
    return goal if gets_nearer else end


@lru_cache(maxsize=2048)
def _signposted(end: Place, goal: Place, trouble: str | None, tone: Tone) -> Choice:
    emoji, label = _signpost(end, goal, trouble)
    return Choice(f"go-{end}", label, emoji, tone=tone)


def _signpost(end: Place, goal: Place, trouble: str | None) -> tuple[str, str]:
    """Give a journey's emoji and label, which name what is at its goal and where today's step ends."""
    place = HEXES[end].name
    if trouble:
        emoji = WORLD.troubles[trouble].emoji
        name = WORLD.troubles[trouble].name
    elif goal == STILL:
        if end == goal:
            return STILL_EMOJI, msg("Go to the Still")
        return STILL_EMOJI, msg("Go towards the Still, as far as {place}", place=place)
    else:
        grows = WORLD.ingredients[GROWS[goal]]
        emoji = grows.emoji
        name = grows.plural
    if end == goal:
        # Translators: {goal} is a trouble, such as "greedy goat", or an ingredient, such as "lemons".
        return emoji, msg("Go to the {goal} at {place}", goal=name, place=place)
    far = HEXES[goal].name
    return emoji, msg("Go towards the {goal} at {far}, as far as {place}", goal=name, far=far, place=place)
