"""The board, which a six-year-old can follow by its pictures. A hand adds the details."""

from collections import Counter

from engine.games.brew import details, heroes, order, phrases, sums, team
from engine.games.brew.days import nights_away
from engine.games.brew.map_drawing import draw_map
from engine.games.brew.phrases import JOB_EMOJI, STILL_EMOJI, shown, stars, titled
from engine.games.brew.state import MOST_ARRIVALS, Hero, State, Trouble, View
from engine.games.brew.valley import HEXES
from engine.games.brew.world import JOBS, ROLES, WORLD
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Text, lines, size
from engine.words import count, listed

ROOM = 2600  # characters; the rest of a message is for what just happened

_HINTS = {
    "whom": "Who is the gift for?",
    "harm": "Ouch! Drop something, or take a bump?",
    "reroll": "Try again, or stop while you are safe?",
}


def draw(view: View, context: RenderContext) -> list[Block]:
    state = view.state
    if state.ending:
        return [_order(state, context), *_thanks(state, context)]
    if state.picking:
        return _picking(state, context)
    blocks = _position(view, context, brief=False)
    return blocks if size(blocks) <= ROOM else _position(view, context, brief=True)


def _position(view: View, context: RenderContext, brief: bool) -> list[Block]:
    """Draw a game under way. When brief, it only counts other players' things, and explains no trouble."""
    state = view.state
    seat = state.turn.seat if view.seat is None else view.seat
    team_rows = [_summary(state, s, context, brief and s != seat) for s in range(len(state.heroes))]
    blocks = [
        _order(state, context),
        *draw_map(state, context),
        lines([*_troubles(state, context), *team_rows]),
    ]
    if view.seat is not None:
        blocks.append(details.character(state, seat, context))
        blocks += () if brief else details.valley(state, context)
    return [*blocks, _what_now(state, context)] if seat == state.turn.seat else blocks


def _order(state: State, context: RenderContext) -> Text:
    left = state.days - state.day
    when = f"Day {state.day} of {state.days}"
    if not state.ending:
        when += f": {count(left, 'more day')}" if left else ": the last day!"
    rows = []
    wanted, served = Counter(state.order), Counter(state.served)
    for key in order.in_order(wanted | served):
        ticks = "✅" * served[key] + "⬜" * wanted[key]
        ready = ticks if context.emoji else f"{served[key]} of {served[key] + wanted[key]}"
        rows.append(f"{ready} {_recipe(key, context) if wanted[key] else WORLD.recipes[key].name}")
    if not state.ending:
        rows += (f"{context.icon('📜', 'or')} {_recipe(key, context)}" for key in state.surprises)
        short = order.still_to_find(state)
        rows.append(
            context.icon(JOB_EMOJI["search"], f"Find {shown(short, context)}")
            if short
            else context.icon(STILL_EMOJI, "All found. Brew at the Still!")
        )
    return Text(Bold(context.icon("🌞", when)), "".join(f"\n{row}" for row in rows))


def _recipe(key: str, context: RenderContext) -> str:
    recipe = WORLD.recipes[key]
    return f"{recipe.name}: {shown(recipe.takes, context)}"


def _troubles(state: State, context: RenderContext) -> list[str]:
    rows = []
    if state.troubles:
        nearest = (_trouble(trouble, context) for trouble in sorted(state.troubles, key=nights_away))
        rows.append(context.icon(JOB_EMOJI["shoo"], "Shoo " + (" " if context.emoji else "; ").join(nearest)))
    if state.arrivals:
        more = count(MOST_ARRIVALS - state.arrivals, "more trouble")
        rows.append(context.icon("🚨", f"{more} at the Still and you lose!"))
    return rows


def _trouble(trouble: Trouble, context: RenderContext) -> str:
    kind, tonight = WORLD.troubles[trouble.kind], nights_away(trouble) == 1
    words = kind.emoji if context.emoji else f"the {kind.name} at {HEXES[trouble.at].name}"
    return words + " (today!)" * tonight


def _summary(state: State, seat: Seat, context: RenderContext, brief: bool) -> str:
    hero = state.heroes[seat]
    parts = []
    if things := hero.bag + hero.treasures:
        parts.append(f"has {count(len(things), 'thing') if brief else shown(things, context)}")
    for batch in () if brief else hero.batches:
        needs = (
            shown(batch.spilt, context)
            if batch.spilt
            else stars(order.successes_left(hero, batch.recipe), context)
        )
        parts.append(f"{WORLD.recipes[batch.recipe].name} needs {needs}")
    if hero.bumps:
        parts.append("🩹" * hero.bumps if context.emoji else count(hero.bumps, "bump"))
    if hero.knocked_out:
        parts.append(context.icon("💫", "knocked out"))
    who = f"{context.who(seat)} the {ROLES[heroes.role(hero)]}"
    if context.emoji:
        return f"{who} {', '.join(parts)}".strip()
    return ", ".join([f"{context.piece(seat)}: {who} is at {HEXES[hero.at].name}", *parts])


def _what_now(state: State, context: RenderContext) -> Text:
    turn = state.turn
    match turn.phase:
        case "move":
            return Text("Go somewhere, or stay here?" if heroes.destinations(state) else "What will you do?")
        case "gift":
            return Text(f"What will you give to {context.who(turn.friend)}?")
        case "sum":
            return Text(
                f"You kept {listed(map(context.die, turn.kept))}. ", Bold(f"What is {sums.question(state)}?")
            )
        case "keep":
            ask = "Pick one to shoo with, and one to keep you safe." if turn.job == "shoo" else "Keep two!"
            return Text(f"You rolled {phrases.faces(turn.dice[::-1], context)}\n{ask}")
    return Text(_HINTS[turn.phase])


def _picking(state: State, context: RenderContext) -> list[Block]:
    purposes = {"search": "find things", "brew": "brew drinks", "shoo": "shoo troubles"}
    rows = []
    for job in JOBS:
        members = [
            context.who(s) for s, hero in enumerate(state.heroes) if hero.kind and heroes.role(hero) == job
        ]
        rows.append(
            f"{context.icon(JOB_EMOJI[job], ROLES[job])}s {purposes[job]}"
            + f": {listed(members)}" * bool(members)
        )
    if state.turn.phase == "personality":
        need = f" The team needs a {ROLES[team.lacking_job(state)]}." * (state.options.team == "pick")
        ask, halves = Text(Bold("What are you like?"), need), WORLD.personalities
        offered = [halves[key] for key in team.personalities(state)]
        return [
            lines(rows),
            ask,
            Note("\n".join(f"{titled(half, context)} {half.does}." for half in offered)),
        ]
    kinds = "\n".join(f"{titled(kind, context)}: {kind.does}." for kind in WORLD.kinds.values())
    return [lines(rows), Text(Bold("What creature are you?")), Note(kinds)]


def _thanks(state: State, context: RenderContext) -> list[Block]:
    rows = (f"{context.who(seat)} {_deeds(hero)}." for seat, hero in enumerate(state.heroes))
    if state.ending == "stopped":
        moral = "Thank you for helping!"
    elif state.ending == "festival":
        moral = (
            "Nobody can do it all, but together you did."
            if len(state.heroes) > 1
            else "All alone! What luck."
        )
    else:
        moral = "Luck is not always fair. " + (
            "Try again!" if len(state.heroes) > 1 else "Try again with friends!"
        )
    return [Text(Bold("What you did for the team")), lines(rows), Text(moral)]


def _deeds(hero: Hero) -> str:
    deeds = hero.deeds
    told = {
        f"found {count(deeds.found, 'thing')}": deeds.found,
        f"gave {count(deeds.given, 'gift')}": deeds.given,
        f"brewed {count(deeds.drinks, 'drink')}": deeds.drinks,
        f"shooed {count(deeds.shooed, 'trouble')} away": deeds.shooed,
        f"helped a friend {count(deeds.helped, 'time')}": deeds.helped,
    }
    return listed(words for words, number in told.items() if number) or "cheered everyone on"
