"""The class's one public board: who has joined, and then how every table is getting on. It shows no marks."""

from collections.abc import Callable, Sequence
from math import ceil

from engine.classroom import routes
from engine.classroom.lesson import Lesson
from engine.classroom.seating import table_count
from engine.ids import GroupId
from engine.render_context import RenderContext
from engine.screen import (
    Block,
    Bold,
    Button,
    Heading,
    Jump,
    Moment,
    Note,
    Screen,
    Span,
    Style,
    Text,
    Tone,
    plain,
    say,
)
from engine.table.buttons import button
from engine.table.model import Table
from engine.table.news import result
from engine.table.routes import RULES
from engine.words import count, listed, ordinal

Seated = Sequence[tuple[Table, RenderContext]]

ROOM = 2800
LINK_CHARACTERS = 40  # what a platform adds to make a link
MOST_RANKED = 6
BELLS = (20, 10, 5, 0)


def dashboard(lesson: Lesson, names: Sequence[str], tables: Seated, style: Style, lag: float = 0) -> Screen:
    context = RenderContext((), style)

    def press(route: Callable[[GroupId], str], words: str, emoji: str, tone: Tone = "plain") -> list[Button]:
        return [button(context, route(lesson.id), words, emoji, tone)]

    game = lesson.rules
    head = Heading(context.icon(game.emoji, f"Class: {game.title}"))
    rules = button(context, RULES(game.key), "Rules", "📖")
    if lesson.status == "open":
        controls = press(routes.JOIN, "Join", "🙋", "primary") + press(
            routes.START, f"Start ({_leader(lesson)})", "▶️"
        )
        return Screen((head, *_joining(lesson, names)), (*controls, rules))
    blocks = (head, _summary(lesson, tables, context, lag), *_tables(tables))
    if lesson.live:
        controls = press(routes.MY_TABLE, "My table", "🪑", "primary") + press(routes.JOIN, "Join", "🙋")
        controls += press(routes.CONTROLS, f"Bell and pause ({_leader(lesson)})", "🔔", "minor")
        return Screen((*blocks, *([Note(lesson.advice)] if lesson.advice else [])), (*controls, rules))
    controls = press(routes.AGAIN, f"Play again ({_leader(lesson)})", "🔁") + press(
        routes.MY_TABLE, "My table", "🪑"
    )
    controls += press(routes.DEBRIEF, "Debrief", "📊") if game.has("debrief") else []
    return Screen(blocks, tuple(controls) if tables else ())


def _leader(lesson: Lesson) -> str:
    return "organiser" if lesson.practice else "teacher"


def teacher_controls(lesson: Lesson) -> Screen:
    """Offer the bell, pausing and ending as buttons, for whoever runs the class."""
    end = Button(routes.END(lesson.id), "End every game now", tone="danger")
    if lesson.status == "paused":
        return say("The class is paused.", Button(routes.RESUME(lesson.id), "Resume", tone="primary"), end)
    bells = [
        Button(routes.BELL(lesson.id, minutes), f"Bell in {minutes} minutes" if minutes else "Bell now")
        for minutes in BELLS
    ]
    advice = "At the bell each table finishes its round. Pause keeps every game as it is, for another day."
    buttons = [*([] if lesson.rung else bells), Button(routes.PAUSE(lesson.id), "Pause")]
    if lesson.rules.has("paper") and not lesson.practice:
        buttons.append(Button(routes.OPEN_KEY(lesson.id), "Open the answers"))
    return say(advice, *buttons, end)


def _joining(lesson: Lesson, names: Sequence[str]) -> list[Block]:
    game, options, pupils = lesson.rules, lesson.game_options, len(names)
    tables = table_count(pupils, lesson.size, game.seats(options)[-1])
    size = max(ceil(pupils / tables), 2) if pupils >= lesson.size else min(lesson.size, max(pupils, 4))
    form = [
        f"{name}={value}"
        for name, value in lesson.options.items()
        if value != getattr(game.options_type(), name)
    ]
    seating = count(tables, "table") if pupils else f"tables of {lesson.size}"
    return [
        Text(game.summary),
        Text(Bold(f"{pupils} joined"), f": {listed(names, most=60)}" if names else ""),
        Text(f"Press Join to play. The {_leader(lesson)} presses Start when everybody is in."),
        Note(", ".join([f"About {count(game.minutes(options, size), 'minute')}", seating, *form])),
    ]


def _summary(lesson: Lesson, tables: Seated, context: RenderContext, lag: float) -> Text:
    finished = f"{sum(not table.live for table, _ in tables)} of {count(len(tables), 'table')} finished."
    if not lesson.live:
        return Text(Bold("The class is over."), " Thank you for playing!" if tables else "")
    if lesson.status == "paused":
        return Text(
            Bold(context.icon("⏸️", "Paused.")), f" The {_leader(lesson)} can go on with /class resume."
        )
    if lesson.rung:
        return Text(Bold(context.icon("🔔", "The bell has rung: this is the last round.")), f" {finished}")
    bell: tuple[Span, ...] = (" The bell rings ", Moment(lesson.bell + lag), ".") if lesson.bell else ()
    return Text("Press My table to find your game. ", finished, *bell)


def _tables(tables: Seated) -> list[Block]:
    """Give a line to each table. Where they cannot all fit, those still playing come first."""
    lines = {table.number: _line(table, context) for table, context in tables}
    room, kept = ROOM, []
    for table, _ in sorted(tables, key=lambda seated: not seated[0].live):
        room -= len(plain(Text(*lines[table.number]))) + LINK_CHARACTERS * bool(table.thread)
        kept += [table.number] if room >= 0 else []
    spans = [span for number in sorted(kept) for span in ("\n", *lines[number])]
    more = [Note(f"And {count(len(tables) - len(kept), 'more table')}.")] if len(kept) < len(tables) else []
    return [*([Text(*spans[1:])] if spans else []), *more]


def _line(table: Table, context: RenderContext) -> tuple[Span, ...]:
    name = f"Table {table.number}"
    link = Jump(name, table.channel, table.thread) if table.thread else Bold(name)
    return link, f": {_progress(table, context)}"


def _progress(table: Table, context: RenderContext) -> str:
    standing = table.rules.standing(table.state)
    if table.ending in ("ended", "expired"):
        return "ended with no result"
    # A quiz's scores are marks, and a team has no ranking.
    if not table.live and (table.rules.traits.scores_are_marks or table.rules.traits.cooperative):
        return result(table.but(ending="finished"), context)
    if not table.live:
        return _places(table, context)
    if table.awaits_latecomers:
        return "finished, and open for latecomers"
    waiting = f"waiting for {listed((context.names[seat] for seat in table.waiting_on), most=3)}"
    parts = [] if table.rules.traits.self_paced else [f"round {standing.round}"]
    parts.append("paused" if table.status == "paused" else waiting)
    if away := [context.names[seat] for seat, player in enumerate(table.players) if player.away]:
        parts.append(f"{listed(away, most=3)} away")
    return ", ".join(parts)


def _places(table: Table, context: RenderContext) -> str:
    """Rank a finished table. A stand-in is named last, with no place."""
    scores = table.rules.standing(table.state).scores
    stand_ins = [seat for seat, player in enumerate(table.players) if player.stood_in_for]
    merits = {
        seat: (seat in table.winners, score) for seat, score in enumerate(scores) if seat not in stand_ins
    }
    places = sorted((1 + sum(other > merits[seat] for other in merits.values()), seat) for seat in merits)
    parts = [f"{ordinal(place)} {context.names[seat]}" for place, seat in places[:MOST_RANKED]]
    if stand_ins:
        parts.append(f"a stand-in for {listed((context.names[seat] for seat in stand_ins), most=3)}")
    return context.icon("🏆", ", ".join(parts))
