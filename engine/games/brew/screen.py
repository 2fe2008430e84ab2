"""The board, in short lines that an eight-year-old can read. A hand adds the details."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from engine.games.brew import actions, advice, details, heroes, order, phrases, stories, sums, team_screens
from engine.games.brew.map_drawing import draw_map
from engine.games.brew.order import Bag
from engine.games.brew.phrases import JOB_EMOJI, STILL_EMOJI, Aim, amount, section, shown, stars
from engine.games.brew.state import Batch, Hero, State, View
from engine.games.brew.together import told_of
from engine.games.brew.valley import HEXES, SOURCES, STILL, Place, distance
from engine.games.brew.world import WORLD
from engine.identity_cache import cache_by_identity
from engine.messages import COLON, join, msg, plural, sentences
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Span, Text, size, with_role
from engine.words import listed

ROOM = 2600  # characters; the rest of a message is for what just happened

_HINTS = {
    "whom": msg("Who is the gift for?"),
    "harm": msg("You got hurt! Drop something from your bag, or take a bump?"),
    "reroll": msg("Roll again to shoo it, or stop before you get hurt?"),
}


def draw(view: View, context: RenderContext) -> list[Block]:
    state = view.state
    if state.ending:
        return [_order(state, context), *draw_map(state, context), *team_screens.thanks(state, context)]
    if state.picking:
        return team_screens.picking(state, context)
    blocks = _position(view, context, brief=False)
    if size(blocks) > ROOM:
        return _position(view, context, brief=True)
    return blocks


def _position(view: View, context: RenderContext, brief: bool) -> list[Block]:
    """Draw a game under way. When brief, it only counts other players' things, and explains no trouble."""
    state = view.own
    seat = view.reader
    blocks = [
        _order(state, context),
        _to_find(state, seat, context),
        *draw_map(state, context),
        *_bags(state, seat, context, brief),
    ]
    is_asked = seat in [turn.seat for turn in state.awaited]
    # A team that plays together makes every move from its hands, so the details wait until the turn is over.
    if view.seat is not None and not (state.together and is_asked):
        blocks.append(details.character(state, view.seat, context))
        if not brief:
            blocks += details.valley(state, context)
    if is_asked:
        blocks += _call_to_act(state, context)
    elif state.together:
        blocks.append(with_role(_while_others_play(state, seat), "task"))
    return blocks


def _order(state: State, context: RenderContext) -> Text:
    style = context.nameless
    title = _day_title(state.day, state.days, bool(state.ending), style)
    return Text(title, _drinks(state.order, state.served, () if state.ending else state.surprises, style))


@lru_cache(maxsize=1024)  # it changes only when a drink is brewed or found
def _drinks(to_make: Bag, made: Bag, surprises: Bag, context: RenderContext) -> str:
    rows = [
        _order_line(key, made.count(key), to_make.count(key), context)
        for key in order.in_order({*to_make, *made})
    ]
    # Translators: a recipe that can be brewed in place of any of those listed above it.
    rows += [
        context.icon("📜", msg("or swap one for {recipe}", recipe=_recipe(key, context))) for key in surprises
    ]
    return join("\n", ("", _score(len(made), len(to_make)), *rows))


def _score(made: int, to_make: int) -> str:
    return plural(
        "Your team has made {made} of {count} drink:",
        "Your team has made {made} of {count} drinks:",
        made + to_make,
        made=made,
    )


@lru_cache(maxsize=512)
def _day_title(day: int, days: int, is_over: bool, context: RenderContext) -> Bold:
    return Bold(context.icon("🌞", _day(day, days, is_over)))


def _day(day: int, days: int, is_over: bool) -> str:
    if is_over:
        return msg("Day {day} of {days}", day=day, days=days)
    if day == days:
        return msg("Day {day} of {days}: the last day!", day=day, days=days)
    return plural(
        "Day {day} of {days}: {count} more day",
        "Day {day} of {days}: {count} more days",
        days - day,
        day=day,
        days=days,
    )


@lru_cache(maxsize=1024)
def _order_line(key: str, served: int, wanted: int, context: RenderContext) -> str:
    drink = _recipe(key, context) if wanted else WORLD.recipes[key].name
    if context.emoji:
        return join(" ", ("✅" * served + "⬜" * wanted, drink))
    # Translators: as in "1 of 2 lemonade".
    return msg("{served} of {total} {drink}", served=served, total=served + wanted, drink=drink)


def _recipe(key: str, context: RenderContext) -> str:
    recipe = WORLD.recipes[key]
    return join(COLON, (recipe.name, shown(recipe.takes, context)))


def _to_find(state: State, seat: Seat | None, context: RenderContext) -> Text:
    """List what the order lacks, each with the nearest place where it grows."""
    missing = order.still_to_find(state)
    if not missing:
        return Text(context.icon(STILL_EMOJI, msg("Everything is found. Brew it at the Still!")))
    style = context.nameless
    start = STILL if seat is None else state.heroes[seat].at
    rows = [_source(key, missing.count(key), start, style) for key in dict.fromkeys(missing)]
    return section(context.with_names(_to_find_title(seat, style)), rows)


@cache
def _to_find_title(seat: Seat | None, context: RenderContext) -> str:
    if seat is None:
        title = msg("To find, and how far from the Still")
    else:
        title = msg("To find, and how far from {name}", name=context.names[seat])
    return context.icon(JOB_EMOJI["search"], title)


@lru_cache(maxsize=1024)
def _source(key: str, number: int, start: Place, context: RenderContext) -> str:
    place = min(SOURCES[key], key=lambda source: distance(start, source))
    things = context.icon(WORLD.ingredients[key].emoji, amount(key, number))
    if place == start:
        return msg("{things}: right here", things=things)
    return plural(
        "{things}: {place}, {count} space",
        "{things}: {place}, {count} spaces",
        distance(start, place),
        things=things,
        place=HEXES[place].name,
    )


def _bags(state: State, reader: Seat | None, context: RenderContext, brief: bool) -> list[Block]:
    style = context.nameless
    rows = [
        row
        for seat, hero in enumerate(state.heroes)
        if (row := _bag_line(hero, seat, brief and seat != reader, style))
    ]
    return [Text(context.with_names(join("\n", rows)))] if rows else []


@cache_by_identity(maxsize=2048)  # a move changes few of the characters
def _bag_line(hero: Hero, seat: Seat, brief: bool, context: RenderContext) -> str:
    notes = _hero_notes(hero, context, brief)
    # Translators: {notes} is a list such as "has 2 lemons and has 1 bump".
    return msg("{who} {notes}", who=context.who(seat), notes=listed(notes)) if notes else ""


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
    if hero.bumps:
        bumps = context.icon("🩹", plural("{count} bump", "{count} bumps", hero.bumps))
        notes.append(msg("has {things}", things=bumps))
    if hero.knocked_out:
        notes.append(msg("is knocked out"))
    return notes


def _batch(hero: Hero, batch: Batch, context: RenderContext) -> str:
    stars_left = order.successes_left(hero, batch.recipe)
    lacking = list(
        (Counter(batch.spilt) - Counter(hero.bag)).elements()
    )  # what was spilt, and is not yet replaced
    needs = shown(lacking, context) if lacking else stars(stars_left, context)
    return msg("needs {things} to finish the {drink}", drink=WORLD.recipes[batch.recipe].name, things=needs)


def _while_others_play(state: State, seat: Seat | None) -> Text:
    if seat is None:
        return Text(msg("Everybody plays at once! If you cannot see your moves, press My character."))
    if state.has_played(seat):
        return Text(msg("You are done for today. A new day begins when your friends are done too."))
    return Text(msg("You are knocked out. If a friend helps you, you can still play today."))


def _call_to_act(state: State, context: RenderContext) -> list[Block]:
    blocks: list[Block] = []
    if state.turn.interruption:  # the news may have moved on before the player looks
        blocks.append(Text(Bold(stories.describe_event(told_of(state.turn), context)), role="task"))
    blocks.append(Text(*_what_now(state, context), role="task"))
    if tip := advice.tip(state, context):
        blocks.append(Note(context.icon("💡", tip), role="task"))
    return blocks


def _what_now(state: State, context: RenderContext) -> list[Span]:
    turn = state.turn
    name = context.names[turn.seat]
    match turn.phase:
        case "move" if heroes.destinations(state):
            return [msg("{name}, go somewhere first, or do a job here?", name=name)]
        case "move":
            return [msg("{name}, what will you do here?", name=name)]
        case "gift":
            return [msg("What will you give to {friend}?", friend=context.who(turn.friend))]
        case "sum":
            kept = msg("You kept {dice}.", dice=listed(map(context.die, turn.kept)))
            return [kept + " ", Bold(sums.ask(state))]
        case "keep":
            rolled = msg("You rolled {dice}", dice=phrases.faces(reversed(turn.dice), context))
            may_hurt = any(effect.harm for effect in actions.pairs(state).values())
            stakes = _stakes(phrases.aim_of(state), may_hurt, context.nameless)
            return [join("\n", (rolled, *stakes, msg("Pick two dice to keep.")))]
    return [_HINTS[turn.phase]]


@lru_cache(maxsize=512)
def _stakes(aim: Aim, may_hurt: bool, context: RenderContext) -> Sequence[str]:
    """Say what the stars on the buttons are for, and what getting hurt means."""
    if aim.job == "search":
        return []
    name = aim.name
    needed = stars(aim.needs, context)
    adding_up = msg("Stars are saved, and add up.") if aim.needs > 1 else ""
    if aim.job == "brew":
        return [sentences(msg("Win {stars} to finish the {drink}.", stars=needed, drink=name), adding_up)]
    rows = [
        sentences(msg("Win {stars} to chase the {trouble} away.", stars=needed, trouble=name), adding_up),
        msg("Your first die chases it, and your second keeps you safe."),
    ]
    if may_hurt:
        rows.append(msg("If you get hurt, you drop a thing or lose a die."))
    return rows
