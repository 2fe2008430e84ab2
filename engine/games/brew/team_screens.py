"""The screens that are about the team and have no map: picking characters, and the thanks at the end."""

from collections.abc import Sequence
from functools import cache

from engine.games.brew import heroes, team
from engine.games.brew.model import JOBS, Job
from engine.games.brew.phrases import JOB_EMOJI, explained
from engine.games.brew.state import Deeds, State
from engine.games.brew.world import WORLD
from engine.messages import COLON, join, msg, plural
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Note, Text, lines
from engine.words import listed

_PURPOSES: dict[Job, str] = {
    "shoo": msg("Warriors shoo troubles"),
    "search": msg("Rogues find things"),
    "brew": msg("Scholars brew drinks"),
}
_NEEDS: dict[Job, str] = {
    "shoo": msg("The team needs a Warrior, so those buttons are bright."),
    "search": msg("The team needs a Rogue, so those buttons are bright."),
    "brew": msg("The team needs a Scholar, so those buttons are bright."),
}


def picking(state: State, context: RenderContext) -> list[Block]:
    roles = lines(_role_line(state, job, context) for job in JOBS)
    if state.turn.phase == "kind":
        return [roles, *_kinds(context.nameless)]
    # A team that is all alike has no other role to pick.
    needed = team.lacking_job(state) if state.options.team == "pick" else None
    return [roles, *_personalities(tuple(team.personalities(state)), needed, context.nameless)]


@cache
def _kinds(context: RenderContext) -> Sequence[Block]:
    kinds = [explained(kind, context) for kind in WORLD.kinds.values()]
    why = msg("The bright ones are best at your job.")
    question = Text(Bold(msg("What creature are you?")), " " + why, role="task")
    return question, Note(join("\n", kinds), role="task")


@cache
def _personalities(keys: tuple[str, ...], needed: Job | None, context: RenderContext) -> Sequence[Block]:
    need = " " + _NEEDS[needed] if needed else ""
    offered = []
    for key in keys:
        personality = WORLD.personalities[key]
        name = context.icon(personality.emoji, personality.name)
        # Translators: as in "Speedy moves 2 spaces anywhere."
        offered.append(msg("{personality} {does}.", personality=name, does=personality.does))
    return Text(Bold(msg("What are you like?")), need, role="task"), Note(join("\n", offered), role="task")


def _role_line(state: State, job: Job, context: RenderContext) -> str:
    purpose = context.icon(JOB_EMOJI[job], _PURPOSES[job])
    members = [
        context.who(seat) for seat, hero in enumerate(state.heroes) if hero.kind and heroes.role(hero) == job
    ]
    if not members:
        return purpose
    return join(COLON, (purpose, listed(members)))


def thanks(state: State, context: RenderContext) -> list[Block]:
    rows = (_credit(seat, hero.deeds, context) for seat, hero in enumerate(state.heroes))
    return [Text(Bold(msg("What you did for the team"))), lines(rows), Text(_moral(state))]


def _credit(seat: Seat, deeds: Deeds, context: RenderContext) -> str:
    done = []
    if deeds.found:
        # Translators: this and the next four are listed after a name: "Ana found 7 things and gave 1 gift."
        done.append(plural("found {count:,} thing", "found {count:,} things", deeds.found))
    if deeds.given:
        done.append(plural("gave {count:,} gift", "gave {count:,} gifts", deeds.given))
    if deeds.drinks:
        done.append(plural("brewed {count} drink", "brewed {count} drinks", deeds.drinks))
    if deeds.shooed:
        done.append(plural("shooed {count} trouble away", "shooed {count} troubles away", deeds.shooed))
    if deeds.helped:
        done.append(plural("helped a friend {count} time", "helped a friend {count} times", deeds.helped))
    if not done:
        return msg("{who} cheered everyone on.", who=context.who(seat))
    # Translators: {deeds} is a list such as "found 7 things and gave 1 gift".
    return msg("{who} {deeds}.", who=context.who(seat), deeds=listed(done))


def _moral(state: State) -> str:
    alone = len(state.heroes) == 1
    match state.ending:
        case "stopped":
            return msg("Thank you for helping!")
        case "festival" if alone:
            return msg("All alone! What luck.")
        case "festival":
            return msg("Nobody can do it all, but together you did.")
    if alone:
        return msg("Luck is not always fair. Try again with friends!")
    return msg("Luck is not always fair. Try again!")
