"""The board, which a six-year-old can follow by its pictures. A hand adds the details."""

from collections import Counter

from engine.games.brew import details, heroes, order, phrases, sums, team_screens
from engine.games.brew.days import nights_away
from engine.games.brew.map_drawing import draw_map
from engine.games.brew.model import ROLES
from engine.games.brew.phrases import JOB_EMOJI, STILL_EMOJI, section, shown, stars
from engine.games.brew.state import MOST_ARRIVALS, Batch, Hero, State, Trouble, View
from engine.games.brew.valley import HEXES
from engine.games.brew.world import WORLD
from engine.messages import join, msg, plural, sentences
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Text, lines, size
from engine.words import listed

ROOM = 2600  # characters; the rest of a message is for what just happened

_HINTS = {
    "whom": msg("Who is the gift for?"),
    "harm": msg("Ouch! Drop something, or take a bump?"),
    "reroll": msg("Try again, or stop while you are safe?"),
}


def draw(view: View, context: RenderContext) -> list[Block]:
    state = view.state
    if state.ending:
        return [_order(state, context), *team_screens.thanks(state, context)]
    if state.picking:
        return team_screens.picking(state, context)
    blocks = _position(view, context, brief=False)
    if size(blocks) > ROOM:
        return _position(view, context, brief=True)
    return blocks


def _position(view: View, context: RenderContext, brief: bool) -> list[Block]:
    """Draw a game under way. When brief, it only counts other players' things, and explains no trouble."""
    state = view.state
    seat = state.turn.seat if view.seat is None else view.seat
    team = [_hero_line(state, each, context, brief and each != seat) for each in range(len(state.heroes))]
    blocks = [
        _order(state, context),
        *draw_map(state, context),
        lines([*_troubles(state, context), *team]),
    ]
    if view.seat is not None:
        blocks.append(details.character(state, seat, context))
        if not brief:
            blocks += details.valley(state, context)
    if seat == state.turn.seat:
        blocks.append(_what_now(state, context))
    return blocks


def _order(state: State, context: RenderContext) -> Text:
    wanted = Counter(state.order)
    served = Counter(state.served)
    rows = [_order_line(key, served[key], wanted[key], context) for key in order.in_order(wanted | served)]
    if not state.ending:
        # Translators: a recipe that can be brewed in place of any of those listed above it.
        rows += [
            context.icon("📜", msg("or {recipe}", recipe=_recipe(key, context))) for key in state.surprises
        ]
        rows.append(_still_to_find(state, context))
    return section(context.icon("🌞", _day(state)), rows)


def _day(state: State) -> str:
    if state.ending:
        return msg("Day {day} of {days}", day=state.day, days=state.days)
    if state.day == state.days:
        return msg("Day {day} of {days}: the last day!", day=state.day, days=state.days)
    return plural(
        "Day {day} of {days}: {count} more day",
        "Day {day} of {days}: {count} more days",
        state.days - state.day,
        day=state.day,
        days=state.days,
    )


def _order_line(key: str, served: int, wanted: int, context: RenderContext) -> str:
    drink = _recipe(key, context) if wanted else WORLD.recipes[key].name
    if context.emoji:
        return join(" ", ("✅" * served + "⬜" * wanted, drink))
    # Translators: as in "1 of 2 lemonade".
    return msg("{served} of {total} {drink}", served=served, total=served + wanted, drink=drink)


def _recipe(key: str, context: RenderContext) -> str:
    recipe = WORLD.recipes[key]
    return join(": ", (recipe.name, shown(recipe.takes, context)))


def _still_to_find(state: State, context: RenderContext) -> str:
    missing = order.still_to_find(state)
    if not missing:
        return context.icon(STILL_EMOJI, msg("All found. Brew at the Still!"))
    return context.icon(JOB_EMOJI["search"], msg("Find {things}", things=shown(missing, context)))


def _troubles(state: State, context: RenderContext) -> list[str]:
    rows = []
    if state.troubles:
        nearest_first = [_trouble(trouble, context) for trouble in sorted(state.troubles, key=nights_away)]
        troubles = join(" " if context.emoji else "; ", nearest_first)
        rows.append(context.icon(JOB_EMOJI["shoo"], msg("Shoo {troubles}", troubles=troubles)))
    if state.arrivals:
        warning = plural(
            "{count} more trouble at the Still and you lose!",
            "{count} more troubles at the Still and you lose!",
            MOST_ARRIVALS - state.arrivals,
        )
        rows.append(context.icon("🚨", warning))
    return rows


def _trouble(trouble: Trouble, context: RenderContext) -> str:
    kind = WORLD.troubles[trouble.kind]
    if context.emoji:
        name = kind.emoji
    else:
        name = msg("the {trouble} at {place}", trouble=kind.name, place=HEXES[trouble.at].name)
    if nights_away(trouble) == 1:
        # Translators: a trouble that must be shooed today, or it gets to the Still.
        return msg("{trouble} (today!)", trouble=name)
    return name


def _hero_line(state: State, seat: Seat, context: RenderContext, brief: bool) -> str:
    hero = state.heroes[seat]
    who = msg("{name} the {role}", name=context.who(seat), role=ROLES[heroes.role(hero)])
    notes = _hero_notes(hero, context, brief)
    if context.emoji:
        return sentences(who, join(", ", notes))
    # The text map shows a player as a letter, so the line begins with it.
    where = msg("{piece}: {who} is at {place}", piece=context.piece(seat), who=who, place=HEXES[hero.at].name)
    return join(", ", [where, *notes])


def _hero_notes(hero: Hero, context: RenderContext, brief: bool) -> list[str]:
    """List what a character carries, is brewing and has suffered."""
    notes = []
    things = hero.bag + hero.treasures
    if things and brief:
        notes.append(plural("has {count} thing", "has {count} things", len(things)))
    elif things:
        # Translators: follows a player's name, and says what is in their bag.
        notes.append(msg("has {things}", things=shown(things, context)))
    if not brief:
        notes += [_batch(hero, batch, context) for batch in hero.batches]
    if hero.bumps and context.emoji:
        notes.append("🩹" * hero.bumps)
    elif hero.bumps:
        notes.append(plural("{count} bump", "{count} bumps", hero.bumps))
    if hero.knocked_out:
        notes.append(context.icon("💫", msg("knocked out")))
    return notes


def _batch(hero: Hero, batch: Batch, context: RenderContext) -> str:
    stars_left = order.successes_left(hero, batch.recipe)
    needs = shown(batch.spilt, context) if batch.spilt else stars(stars_left, context)
    return msg("{drink} needs {things}", drink=WORLD.recipes[batch.recipe].name, things=needs)


def _what_now(state: State, context: RenderContext) -> Text:
    turn = state.turn
    match turn.phase:
        case "move" if heroes.destinations(state):
            return Text(msg("Go somewhere, or stay here?"))
        case "move":
            return Text(msg("What will you do?"))
        case "gift":
            return Text(msg("What will you give to {friend}?", friend=context.who(turn.friend)))
        case "sum":
            kept = msg("You kept {dice}.", dice=listed(map(context.die, turn.kept)))
            return Text(kept + " ", Bold(sums.ask(state)))
        case "keep":
            rolled = msg("You rolled {dice}", dice=phrases.faces(reversed(turn.dice), context))
            if turn.job == "shoo":
                return lines([rolled, msg("Pick one to shoo with, and one to keep you safe.")])
            return lines([rolled, msg("Keep two!")])
    return Text(_HINTS[turn.phase])
