"""What a hand shows and the board leaves out: a character's dice, and what each drink and trouble takes."""

from engine.games.brew import heroes, order
from engine.games.brew.days import nights_away
from engine.games.brew.model import JOBS, ROLES, Job
from engine.games.brew.phrases import JOB_EMOJI, explained, section, stars, titled
from engine.games.brew.state import State, Trouble
from engine.games.brew.world import WORLD
from engine.messages import msg, plural, sentences
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Text
from engine.words import listed

_DICE: dict[Job, str] = {
    # Translators: this and the next two are numbers of dice: "Dice: 3 to shoo, 3 to search and 5 to brew."
    "shoo": msg("{dice} to shoo"),
    "search": msg("{dice} to search"),
    "brew": msg("{dice} to brew"),
}


def character(state: State, seat: Seat, context: RenderContext) -> Text:
    hero = state.heroes[seat]
    pools = [
        context.icon(JOB_EMOJI[job], _DICE[job].format(dice=heroes.pool(state, seat, job))) for job in JOBS
    ]
    rows = [msg("Dice: {dice}.", dice=listed(pools))]
    rows += [explained(ability, context) for ability in heroes.abilities(hero)]
    title = msg("{name} the {role}", name=context.names[seat], role=ROLES[heroes.role(hero)])
    return section(title, rows)


def valley(state: State, context: RenderContext) -> list[Text]:
    drinks = [_drink(key, context) for key in order.wanted(state)]
    troubles = [_trouble(trouble, context) for trouble in sorted(state.troubles, key=nights_away)]
    return [section(msg("Drinks and troubles"), drinks + troubles)]


def _drink(key: str, context: RenderContext) -> str:
    recipe = WORLD.recipes[key]
    return msg(
        "{drink} takes {stars}.", drink=titled(recipe, context), stars=stars(recipe.successes, context)
    )


def _trouble(trouble: Trouble, context: RenderContext) -> str:
    kind = WORLD.troubles[trouble.kind]
    nights = nights_away(trouble)
    values = {"trouble": titled(kind, context), "stars": stars(trouble.left, context)}
    if nights == 1:
        threat = msg("{trouble} takes {stars}, and gets to the Still tonight.", **values)
    else:
        threat = plural(
            "{trouble} takes {stars}, and gets to the Still in {count} night.",
            "{trouble} takes {stars}, and gets to the Still in {count} nights.",
            nights,
            **values,
        )
    return sentences(threat, kind.does)
