"""What a hand shows and the board leaves out: a character's dice, and what each drink and trouble takes."""

from engine.games.brew import heroes, order
from engine.games.brew.days import nights_away
from engine.games.brew.phrases import JOB_EMOJI, stars, titled
from engine.games.brew.state import State, Trouble
from engine.games.brew.world import JOBS, ROLES, WORLD
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Bold, Text
from engine.words import listed


def character(state: State, seat: Seat, context: RenderContext) -> Text:
    hero = state.heroes[seat]
    halves = WORLD.personalities[hero.personality], WORLD.kinds[hero.kind]
    dice = listed(context.icon(JOB_EMOJI[job], f"{heroes.pool(state, seat, job)} to {job}") for job in JOBS)
    abilities = (*halves, *(WORLD.treasures[key] for key in hero.treasures))
    does = "".join(f"\n{titled(ability, context)}: {ability.does}." for ability in abilities)
    return Text(Bold(f"{context.names[seat]} the {ROLES[heroes.role(hero)]}"), f"\nDice: {dice}.{does}")


def valley(state: State, context: RenderContext) -> list[Text]:
    recipes = (WORLD.recipes[key] for key in order.wanted(state))
    rows = [f"{titled(recipe, context)} takes {stars(recipe.successes, context)}." for recipe in recipes]
    rows += (_trouble(trouble, context) for trouble in sorted(state.troubles, key=nights_away))
    return [Text(Bold("Drinks and troubles"), "".join(f"\n{row}" for row in rows))]


def _trouble(trouble: Trouble, context: RenderContext) -> str:
    kind, nights = WORLD.troubles[trouble.kind], nights_away(trouble)
    when = "tonight" if nights == 1 else f"in {nights} nights"
    takes = f"{titled(kind, context)} takes {stars(trouble.left, context)}"
    return f"{takes}, and gets to the Still {when}. It {kind.does}."
