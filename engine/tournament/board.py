"""A tournament's one public message: the sign-up, then the round and the standings, then the podium."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.controls import control
from engine.screen import Block, Bold, Button, Heading, Moment, Note, Screen, Style, Text, Tone, lines
from engine.stage import Stage
from engine.table.buttons import button
from engine.tournament import drawing
from engine.tournament.drawing import Names
from engine.tournament.model import Match, Tournament, is_quiz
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
    not_started: Sequence[str] = ()
    lag: float = 0
    private_marks: bool = False
    still_sitting: Sequence[str] = ()  # those who have won by forfeit, and have their graded quiz to finish

    @property
    def stage(self) -> Stage:
        return Stage((), self.style)

    def button(self, command: str, words: str, emoji: str, *target: int, tone: Tone = "minor") -> Button:
        return button(
            self.stage, control(f"tournament {command}", self.tournament.id, *target), words, emoji, tone
        )


def title(tournament: Tournament) -> str:
    return f"{tournament.rules.title}: {_FORMATS[tournament.format][0]} tournament"


def board(scene: Scene, page: int = 0) -> Screen:
    """Draw one page. The channel sees the first, and the others are shown privately."""
    tournament = scene.tournament
    head = Heading(scene.stage.icon("🏆", title(tournament)))
    if tournament.status == "open":
        return _sign_up(scene, head)
    if not tournament.rounds:
        return Screen((head, Text("This tournament ended before any match was played.")))
    ranked, each = standings(tournament), _MATCHES_A_PAGE[scene.style]
    latest_first = reversed(list(enumerate(tournament.rounds, 1)))
    entries = [(number, match) for number, matches in latest_first for match in matches if match.players]
    pages = -(-len(entries) // each) if tournament.knockout else -(-len(ranked) // (2 * each))
    page = min(page, pages - 1)
    first, last = page * each, (page + 1) * each
    blocks: list[Block] = [head, *(_progress(scene) if tournament.live else _podium(scene, ranked))]
    if tournament.knockout:
        blocks += _bracket(scene, entries[first:last])
    else:
        blocks += _matches(scene, tournament.current[first:last] if tournament.live else ())
        blocks += _table(scene, ranked[2 * first : 2 * last])
    turns = [
        scene.button("standings", words, emoji, to)
        for to, words, emoji in ((page - 1, "Back", "⬅️"), (page + 1, "More", "📄"))
        if 0 <= to < pages
    ]
    blocks += [Note(f"Page {page + 1} of {pages}")] if turns else []
    return Screen(tuple(blocks), (*_buttons(scene), *turns))


def _sign_up(scene: Scene, head: Heading) -> Screen:
    tournament, joined = scene.tournament, len(scene.tournament.members)
    field = joined if joined > 1 else A_CLASS
    planned = plan(tournament, field, scene.bank_size)
    rounds = count(planned.rounds, "round")
    if is_quiz(tournament.rules):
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
        *(Text(Bold(scene.stage.icon("⚠️", warning))) for warning in planned.warnings),
    )
    controls = (
        scene.button("join", "Join", "🙋", tone="primary"),
        scene.button("start", "Start", "▶️", tone="plain"),
        button(scene.stage, control("rules", tournament.game), "Rules", "📖"),
        scene.button("drop", "Leave", "🚪"),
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
        scene.stage.icon(
            _MEDALS[place], f"{ordinal(place)}: {listed((scene.names[p] for p in players), most=4)}"
        )
        for place, players in podium(tournament, ranked).items()
    ]
    return [Text(f"The tournament is over.{early}"), Text(Bold("\n".join(steps) or "Nobody wins."))]


def _matches(scene: Scene, matches: Sequence[Match]) -> list[Block]:
    told = [
        scene.stage.icon(
            "⏳" if match.pending else "🏁", drawing.tell_match(match, scene.names, scene.not_started)
        )
        for match in matches
    ]
    return [lines(told)] if told else []


def _table(scene: Scene, ranked: Sequence[Line]) -> list[Block]:
    tournament = scene.tournament
    if not any(match.decided for match in tournament.rounds[0]):
        return []
    told = [] if scene.stage.emoji else [lines(drawing.tell_line(line, scene.names) for line in ranked)]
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
        unsaid = [m for m in matches if not scene.stage.emoji or (m.contested and m.decided != "play")]
        blocks += _matches(scene, unsaid)
    return blocks


def _buttons(scene: Scene) -> list[Button]:
    tournament, number = scene.tournament, len(scene.tournament.rounds)
    buttons = [scene.button("play", PLAY, "▶️", tone="primary")] if tournament.live else []
    if tournament.rules.has("review") and (number > 1 or not tournament.live):
        buttons.append(scene.button("review", "My answers", "🔎", tone="plain"))
    if not tournament.live:
        return [*buttons, scene.button("export", "Results as CSV", "📥", tone="plain")]
    if tournament.format == "swiss" and number < tournament.length:
        buttons.append(scene.button("join", "Join", "🙋"))
    return [*buttons, scene.button("next", "End this round", "⏭️", number)]
