"""How each of a class's tables is getting on, in a line for the class's board."""

from collections.abc import Sequence
from dataclasses import replace

from engine.meanings import TableLine, TableList
from engine.messages import COLON, SEMICOLON, join, layout, msg, plural
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Jump, Note, Span, Text, plain
from engine.table.model import Table
from engine.table.news import result
from engine.words import listed, ordinal

Seated = Sequence[tuple[Table, RenderContext]]

ROOM = 2800  # characters, for all the lines
LINK_CHARACTERS = 40  # what a platform adds to make a link
MOST_RANKED = 6
MOST_SEATED = 8


def table_lines(tables: Seated) -> list[Block]:
    """Give a line to each table. Where they cannot all fit, who sits where goes first, then finished tables."""
    lines = [table_line(table, context) for table, context in tables]
    kept = _fitted(tables, lines)
    if len(kept) < len(tables):
        kept = _fitted(tables, [replace(line, players="") for line in lines])

    blocks: list[Block] = []
    spans = [span for number in sorted(kept) for span in ("\n", *kept[number])]
    if spans:  # less the line break before the first
        blocks.append(Text(*spans[1:], role="position", meaning=TableList(tuple(lines))))
    left_out = len(tables) - len(kept)
    if left_out:
        more = plural("And {count} more table.", "And {count} more tables.", left_out)
        blocks.append(Note(more, role="position"))
    return blocks


def _fitted(tables: Seated, lines: Sequence[TableLine]) -> dict[int, tuple[Span, ...]]:
    """Write as many lines as there is room for, by their tables' numbers."""
    room = ROOM
    kept = {}
    for (table, _), line in sorted(zip(tables, lines, strict=True), key=lambda pair: pair[1].finished):
        spans = _written(table, line)
        room -= len(plain(Text(*spans)))
        if table.thread:
            room -= LINK_CHARACTERS
        if room < 0:
            break
        kept[table.number] = spans
    return kept


def _written(table: Table, line: TableLine) -> tuple[Span, ...]:
    link = Jump(line.name, table.channel, table.thread) if table.thread else Bold(line.name)
    # A phrase may hold a list of names, so commas would not tell one from the next.
    progress = join(SEMICOLON, line.progress)
    return link, layout(" ({}): {}", line.players, progress) if line.players else COLON + progress


def table_line(table: Table, context: RenderContext) -> TableLine:
    name = msg("Table {number}", number=table.number)
    if not table.live:
        return TableLine(name, "", (_outcome(table, context),), finished=True)
    seated = (context.names[seat] for seat, player in enumerate(table.players) if not player.left)
    return TableLine(name, listed(seated, most=MOST_SEATED), _under_way(table, context))


def as_its_line_shows(table: Table) -> tuple[object, ...]:
    """Give all that the line of a game under way rests on. A move in the middle of a turn changes none of it."""
    players = [(player.person, player.left, player.away) for player in table.players]
    round_ = table.rules.standing(table.state).round
    return table.status, players, round_, table.waiting_on, table.awaits_latecomers


def standing_line(table: Table, context: RenderContext) -> TableLine:
    """Say who is ahead at a table. One that is never ranked says only how it is getting on."""
    line = table_line(table, context)
    if table.live and _is_ranked(table):
        return replace(line, players="", progress=_places(table, context))
    return line


def _is_ranked(table: Table) -> bool:
    """A quiz's scores are marks, and a team has no ranking."""
    return not (table.rules.traits.scores_are_marks or table.rules.traits.cooperative)


def _under_way(table: Table, context: RenderContext) -> tuple[str, ...]:
    if table.awaits_latecomers:
        # Translators: phrases like this are listed after a table's name, as in "Table 2: round 3; paused".
        return (msg("finished, and open for latecomers"),)
    parts = []
    if not table.rules.traits.self_paced:
        parts.append(msg("round {number}", number=table.rules.standing(table.state).round))
    if table.status == "paused":
        parts.append(msg("paused"))
    elif table.awaits_host:
        parts.append(msg("waiting for the host"))
    else:
        parts.append(msg("waiting for {names}", names=_named(table.waiting_on, context)))
    away = [seat for seat, player in enumerate(table.players) if player.away]
    if away:
        parts.append(plural("{names} is away", "{names} are away", len(away), names=_named(away, context)))
    return tuple(parts)


def _outcome(table: Table, context: RenderContext) -> str:
    if table.ending in ("ended", "expired"):
        return msg("ended with no result")
    if not _is_ranked(table):  # so only the winners are named, without why it ended
        return result(table.but(ending="finished"), context)
    return context.icon("🏆", join(", ", _places(table, context)))


def _places(table: Table, context: RenderContext) -> tuple[str, ...]:
    """Rank a table. A stand-in is named last, with no place."""
    standings = table.rules.standing(table.state).merits
    stand_ins = [seat for seat, player in enumerate(table.players) if player.stood_in_for]
    # Winning comes before the score, since a match can be won by forfeit from behind.
    merits = {
        seat: (seat in table.winners, merit) for seat, merit in enumerate(standings) if seat not in stand_ins
    }
    places = sorted((1 + sum(other > merits[seat] for other in merits.values()), seat) for seat in merits)
    parts = [
        # Translators: as in "1st Ana".
        msg("{place} {name}", place=ordinal(place), name=context.names[seat])
        for place, seat in places[:MOST_RANKED]
    ]
    if stand_ins:
        parts.append(msg("a stand-in for {names}", names=_named(stand_ins, context)))
    return tuple(parts)


def _named(seats: Sequence[int], context: RenderContext) -> str:
    return listed((context.names[seat] for seat in seats), most=3)
