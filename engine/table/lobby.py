"""Opening a table, filling it and starting it."""

from collections.abc import Collection

from engine.ids import PersonId
from engine.moves import Materials
from engine.options import read_options
from engine.refusals import IllegalMove
from engine.table import clocks
from engine.table.model import Player, Table
from engine.table.update import NOT_PLAYING, TableUpdate
from engine.words import count, listed


class TableFull(IllegalMove):
    """There is no seat left, though another table could be opened."""


def capacity(table: Table) -> int:
    return table.rules.seats(table.options)[-1]


def is_full(table: Table) -> bool:
    return len(table.players) >= capacity(table)


def seat(update: TableUpdate, player: Player) -> None:
    """Give somebody a seat, in the lobby or, where the game allows it, late."""
    table = update.table
    if not table.live:
        raise IllegalMove(NOT_PLAYING["over"])
    if table.match:
        raise IllegalMove("A match is between its two players, so nobody else can have a seat.")
    if player.person and table.seat_of(player.person) is not None:
        raise IllegalMove(
            "You are already in this game." if player.kind == "person" else "That name has a seat."
        )
    if player.level not in table.rules.levels:
        raise IllegalMove(f"In this game a computer can be {listed(table.rules.levels, 'or')}.")
    if is_full(table):
        raise TableFull(f"This table is full: it seats {capacity(table)}.")
    if table.status == "lobby":
        update.change(players=(*table.players, player), touched=update.now)
        return
    if player.person and any(other.person == player.person for other in table.players):
        raise TableFull("You left this game, so you cannot join it again.")
    step = table.rules.join(table.state, update.materials, update.chance)
    if step is None:
        raise TableFull("This game has already started.")
    update.change(players=(*table.players, player))
    update.record(step, len(table.players), "table")
    if table.paused_by == "absence":
        clocks.resume(update)
    update.settle()


def unseat(update: TableUpdate, people: Collection[PersonId]) -> None:
    """Free some people's seats in a lobby."""
    staying = tuple(player for player in update.table.players if player.person not in people)
    update.change(players=staying, touched=update.now)


def squeeze_in(update: TableUpdate, player: Player) -> None:
    """Seat a latecomer, dealing again if the game takes none but nobody has moved yet."""
    table = update.table
    untouched = all(p.present and not (p.acted or p.misses or p.helped) for p in table.players)
    try:
        seat(update, player)
    except TableFull:
        if is_full(table) or not untouched or table.status != "playing":
            raise
        update.change(status="lobby", players=(*table.players, player), clocks={}, recent=())
        start(update)


def can_seat_crowd(table: Table) -> bool:
    """Say whether the game has a form that seats more than this lobby does."""
    form = table.rules.crowd_form
    return table.status == "lobby" and any(getattr(table.options, name) != form[name] for name in form)


def seat_crowd(update: TableUpdate) -> None:
    table = update.table
    if not can_seat_crowd(table):
        raise IllegalMove("This table cannot be made any bigger.")
    options = read_options(table.rules.options_type, {**table.options.model_dump(), **table.rules.crowd_form})
    update.change(options=options, touched=update.now)


def players_needed(table: Table, materials: Materials) -> int:
    """Count those who must still join. A pupil needs no partner for a teacher's quiz, and homework needs nobody."""
    has_pupil = any(player.present and not player.teacher for player in table.players)
    if materials.stays_open or (materials.graded and has_pupil):
        return 0
    return max(0, table.rules.seats(table.options)[0] - len(table.players))


def start(update: TableUpdate) -> None:
    table, game = update.table, update.table.rules
    if table.status != "lobby":
        raise IllegalMove("This game has already started." if table.live else NOT_PLAYING["over"])
    fewest = game.seats(table.options)[0]
    if players_needed(table, update.materials):
        who = "Add a name with /table add" if table.shared else "Wait for somebody to press Join"
        raise IllegalMove(f"{game.title} needs {count(fewest, 'player')}. {who}, or press Add computer.")
    if not any(player.present for player in table.players) and not update.materials.stays_open:
        raise IllegalMove("Only computers are seated. Add a name with /table add.")
    limit = 0 if table.shared else game.time_limit(table.options)
    if not game.stated_minutes(table.options):
        # A game's own limit allows for double time, and a pupil may have more.
        limit = round(limit * max([2, *update.stretch.values()]) / 2)
    update.change(status="playing", ends_at=table.ends_at or (update.now + limit if limit else None))
    step = game.setup(len(table.players), table.options, update.materials, update.chance)
    update.record(step, None, "table")
    update.settle()


def rematch_players(table: Table, asking: PersonId) -> tuple[Player, ...]:
    """Seat the same players afresh, but for those who left or drifted away."""
    return tuple(
        Player(kind=player.kind, person=player.person, level=player.level, teacher=player.teacher)
        for player in table.players
        if not player.left and (not player.away or player.person == asking)
    )
