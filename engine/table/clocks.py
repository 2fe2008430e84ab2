"""Deadlines, so that no table stalls.

A slow player gets a reminder and then the safe move. After two misses in a row a computer stands in, or in a
match they forfeit. When everybody is away the table pauses, and a table that nobody touches expires.
"""

from typing import Literal

from engine.moves import IllegalMove, Seat
from engine.table.model import Clock, Table
from engine.table.sitting import NOT_PLAYING, Sitting

MISSES_ALLOWED = 2
LOBBY_SECONDS = 20 * 60
IDLE_SECONDS = 30 * 86400


def next_deadline(table: Table) -> float | None:
    """Give the time at which `tick` next has something to do."""
    if not table.live:
        return None
    times = [_expiry(table)]
    if table.status == "playing":
        times += [at for clock in table.clocks.values() for at in (clock.deadline, clock.reminder) if at]
        times += [table.ends_at] if table.ends_at else []
    return min(times)


def _expiry(table: Table) -> float:
    if table.status != "lobby":
        return table.touched + IDLE_SECONDS
    stated = 60 * table.rules.stated_minutes(table.options) if table.stays_open else 0
    return table.touched + max(LOBBY_SECONDS, stated)


def tick(sitting: Sitting) -> None:
    """Do everything that is due."""
    table, now = sitting.table, sitting.now
    if table.status == "playing" and table.ends_at and table.ends_at <= now:
        sitting.stop("deadline" if table.last_round is None else "bell")
    elif table.live and _expiry(table) <= now:
        sitting.end("expired")
    while sitting.table.status == "playing" and (late := _late_seats(sitting)):
        time_out(sitting, late[0])
    if sitting.table.status == "playing":
        clocks = sitting.table.clocks
        due = [seat for seat, clock in clocks.items() if clock.reminder and clock.reminder <= now]
        sitting.reminded += due
        sitting.change(clocks={**clocks, **{seat: clocks[seat]._replace(reminder=None) for seat in due}})


def _late_seats(sitting: Sitting) -> list[Seat]:
    clocks = sitting.table.clocks
    return [seat for seat, clock in clocks.items() if clock.deadline and clock.deadline <= sitting.now]


def time_out(sitting: Sitting, seat: Seat) -> None:
    """Make a seat's safe move, and count the miss."""
    table = sitting.table
    counts = not table.prompts[seat].optional and not table.rules.forfeits
    if counts:
        sitting.announce("ran out of time", seat)
    sitting.record(table.rules.timeout(table.state, seat, sitting.materials, sitting.chance), seat, "clock")
    sitting.change(clocks={s: clock for s, clock in table.clocks.items() if s != seat})
    if counts and not table.rules.standing(sitting.table.state).over:
        _miss(sitting, seat)
    sitting.settle()


def _miss(sitting: Sitting, seat: Seat) -> None:
    misses = sitting.table.players[seat].misses + 1
    sitting.change_player(seat, misses=misses)
    if misses < MISSES_ALLOWED:
        return
    if sitting.table.match:
        players = enumerate(sitting.table.players)
        sitting.end("forfeit", tuple(s for s, p in players if s != seat and (p.acted or not p.misses)))
        return
    sitting.change_player(seat, away=True)
    sitting.announce("went away", seat)
    pause_if_deserted(sitting)


def pause_if_deserted(sitting: Sitting) -> None:
    if sitting.materials.graded:
        return  # or a pupil could hold the deadline and the key back by leaving
    if sitting.table.status == "playing" and all(player.automatic for player in sitting.table.players):
        _wait_for_anybody(sitting)


def _wait_for_anybody(sitting: Sitting) -> None:
    """Pause until somebody is back. After the bell a whole class would be waiting too, so the game ends."""
    table = sitting.table
    if table.last_round is not None:
        sitting.stop("bell")
    elif table.status == "playing":
        pause(sitting, "absence")
    else:
        sitting.change(paused_by="absence")


def pause(sitting: Sitting, by: Literal["absence", "player", "teacher"]) -> None:
    table = sitting.table
    if table.status == "paused" and by == "teacher":
        sitting.change(paused_by=by)
    elif table.status == "playing":
        sitting.change(status="paused", paused_by=by, touched=sitting.now)
    else:
        raise IllegalMove(NOT_PLAYING[table.status])


def resume(sitting: Sitting) -> None:
    """Go on, with every clock where it stopped."""
    table = sitting.table
    if table.status != "paused":
        raise IllegalMove("This game is not paused.")
    if all(player.automatic for player in table.players):
        _wait_for_anybody(sitting)
        return
    gap = sitting.now - table.touched
    clocks = {
        seat: Clock(name, started + gap, deadline and deadline + gap, reminder and reminder + gap)
        for seat, (name, started, deadline, reminder) in table.clocks.items()
    }
    sitting.change(
        status="playing", paused_by="", clocks=clocks, ends_at=table.ends_at and table.ends_at + gap
    )
    sitting.settle()


def ring_bell(sitting: Sitting, grace: float) -> None:
    """Make this round the last, and stop it anyway after `grace` seconds."""
    table = sitting.table
    if table.status == "lobby":
        sitting.end("ended")
    elif table.status == "paused":
        sitting.stop("bell")
    elif table.status == "playing":
        ends_at = min(sitting.now + grace, table.ends_at or float("inf"))
        sitting.change(last_round=table.rules.standing(table.state).round, ends_at=ends_at)
