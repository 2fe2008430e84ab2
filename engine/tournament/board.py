"""A tournament's one public message: the sign-up, then the round and the standings, then the podium."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from engine.ids import PersonId
from engine.paging import Page
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Button, Heading, Moment, Note, Screen, Style, Text, lines
from engine.table.buttons import button
from engine.table.routes import RULES
from engine.tournament import drawing, routes
from engine.tournament.drawing import Names
from engine.tournament.model import Match, Tournament
from engine.tournament.plan import plan
from engine.tournament.standings import Line, podium, standings
from engine.words import count, duration, listed, ordinal

MOST_NAMED = 60
A_CLASS = 30  # the field that the estimate is for, until there is a real one
PLAY = "Play my match"

_MATCHES_A_PAGE: dict[Style, int] = {"emoji": 16, "text": 8}  # the text style says everything twice
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_FORMATS = {
    "swiss": ("Swiss", "Everybody plays every round, against somebody with a similar score."),
    "knockout": ("knockout", "Win and you go through. The last player left is the champion."),
    "round-robin": ("round robin", "Everybody plays everybody else."),
}


@dataclass(frozen=True, slots=True)
class Scene:
    """A tournament and what is joined to it for drawing. `lag` is how far the clocks run behind the time of day."""

    tournament: Tournament
    names: Names
    style: Style = "emoji"
    bank_size: int = 0
    not_started: Sequence[PersonId] = ()
    lag: float = 0
    private_marks: bool = False
    still_sitting: Sequence[
        PersonId
    ] = ()  # those who have won by forfeit, and have their graded quiz to finish

    @property
    def context(self) -> RenderContext:
        return RenderContext((), self.style)


def title(tournament: Tournament) -> str:
    return f"{tournament.rules.title}: {_FORMATS[tournament.format][0]} tournament"


def board(scene: Scene, page: int = 0) -> Screen:
    """Draw one page. The channel sees the first, and the others are shown privately."""
    tournament = scene.tournament
    head = Heading(scene.context.icon("🏆", title(tournament)))
    if tournament.status == "open":
        return _sign_up(scene, head)
    if not tournament.rounds:
        return Screen((head, Text("This tournament ended before any match was played.")))
    ranked, each = standings(tournament), _MATCHES_A_PAGE[scene.style]
    latest_first = reversed(list(enumerate(tournament.rounds, 1)))
    entries = [(number, match) for number, matches in latest_first for match in matches if match.players]
    pages = -(-len(entries) // each) if tournament.knockout else -(-len(ranked) // (2 * each))
    shown = Page.nearest(page, pages)
    first = shown.index * each
    last = first + each
    blocks: list[Block] = [head, *(_progress(scene) if tournament.live else _podium(scene, ranked))]
    if tournament.knockout:
        blocks += _bracket(scene, entries[first:last])
    else:
        blocks += _matches(scene, tournament.current[first:last] if tournament.live else ())
        blocks += _table(scene, ranked[2 * first : 2 * last])
    turns = shown.buttons(partial(routes.STANDINGS, tournament.id), emoji=scene.context.emoji)
    return Screen((*blocks, *shown.footer()), (*_buttons(scene), *turns))


def _sign_up(scene: Scene, head: Heading) -> Screen:
    tournament, joined = scene.tournament, len(scene.tournament.members)
    field = joined if joined > 1 else A_CLASS
    planned = plan(tournament, field, scene.bank_size)
    rounds = count(planned.rounds, "round")
    if tournament.rules.traits.quiz:
        rounds += f" of {count(planned.options['questions'], 'question')} from {planned.options['bank']}"
    time = f"up to {duration(planned.rounds * planned.round_seconds)}"
    if planned.rounds > 1:
        time += f" ({duration(planned.round_seconds)} a round)"
    who = listed((scene.names[player] for player in tournament.members), most=MOST_NAMED)
    blocks: tuple[Block, ...] = (
        head,
        Text(_FORMATS[tournament.format][1]),
        Text(Bold(f"Players: {joined}"), *([f"\n{who}"] if who else [])),
        Text("Press Join to play. The organiser presses Start when everybody is in."),
        Text(f"With {field} players: {rounds}, {time}."),
        *(Text(Bold(scene.context.icon("⚠️", warning))) for warning in planned.warnings),
    )
    controls = (
        button(scene.context, routes.JOIN(tournament.id), "Join", "🙋", tone="primary"),
        button(scene.context, routes.START(tournament.id), "Start", "▶️", tone="plain"),
        button(scene.context, RULES(tournament.game), "Rules", "📖"),
        button(scene.context, routes.DROP(tournament.id), "Leave", "🚪"),
    )
    return Screen(blocks, controls)


def _progress(scene: Scene) -> list[Block]:
    tournament = scene.tournament
    matches = [match for match in tournament.current if match.contested]
    done = sum(not match.pending for match in matches)
    name = Bold(drawing.round_name(tournament, len(tournament.rounds)))
    ends = Moment(tournament.round_ends + scene.lag)
    timing = (" Time runs out ", ends, ".") if done < len(matches) or scene.still_sitting else ()
    progress = f"\n{done} of {count(len(matches), 'match', 'matches')} finished."
    if scene.still_sitting:
        who = listed((scene.names[player] for player in scene.still_sitting), most=4)
        progress += f" Waiting for {who} to finish the questions."
    return [Text(name, progress, *timing)]


def _podium(scene: Scene, ranked: list[Line]) -> list[Block]:
    tournament, played = scene.tournament, len(scene.tournament.rounds)
    early = f" It ended after {played} of {tournament.length} rounds." if played < tournament.length else ""
    steps = [
        scene.context.icon(
            _MEDALS[place], f"{ordinal(place)}: {listed((scene.names[p] for p in players), most=4)}"
        )
        for place, players in podium(tournament, ranked).items()
    ]
    return [Text(f"The tournament is over.{early}"), Text(Bold("\n".join(steps) or "Nobody wins."))]


def _matches(scene: Scene, matches: Sequence[Match]) -> list[Block]:
    told = [
        scene.context.icon(
            "⏳" if match.pending else "🏁", drawing.tell_match(match, scene.names, scene.not_started)
        )
        for match in matches
    ]
    return [lines(told)] if told else []


def _table(scene: Scene, ranked: Sequence[Line]) -> list[Block]:
    tournament = scene.tournament
    if not any(match.decided for match in tournament.rounds[0]):
        return []
    told = [] if scene.context.emoji else [lines(drawing.tell_line(line, scene.names) for line in ranked)]
    table = drawing.table(tournament, ranked, scene.names, private_marks=scene.private_marks)
    return [table, *told, Note(drawing.table_key(tournament))]


def _bracket(scene: Scene, entries: Sequence[tuple[int, Match]]) -> list[Block]:
    blocks: list[Block] = []
    for number, group in groupby(entries, key=lambda entry: entry[0]):
        matches = [match for _, match in group]
        if not (scene.tournament.live and number == len(scene.tournament.rounds)):
            blocks.append(Text(Bold(drawing.round_name(scene.tournament, number))))
        blocks.append(drawing.bracket(matches, scene.names))
        # The drawing shows who went through, so with emoji only the rest needs saying.
        unsaid = [m for m in matches if not scene.context.emoji or (m.contested and m.decided != "play")]
        blocks += _matches(scene, unsaid)
    return blocks


def _buttons(scene: Scene) -> list[Button]:
    tournament, number = scene.tournament, len(scene.tournament.rounds)
    buttons = (
        [button(scene.context, routes.PLAY(tournament.id), PLAY, "▶️", tone="primary")]
        if tournament.live
        else []
    )
    if tournament.rules.has("review") and (number > 1 or not tournament.live):
        buttons.append(button(scene.context, routes.REVIEW(tournament.id), "My answers", "🔎", tone="plain"))
    if not tournament.live:
        return [
            *buttons,
            button(scene.context, routes.EXPORT(tournament.id), "Results as CSV", "📥", tone="plain"),
        ]
    if tournament.format == "swiss" and number < tournament.length:
        buttons.append(button(scene.context, routes.JOIN(tournament.id), "Join", "🙋"))
    return [*buttons, button(scene.context, routes.NEXT_ROUND(tournament.id, number), "End this round", "⏭️")]
