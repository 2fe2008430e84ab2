"""Leaving a table, coming back to it, and ending it by agreement."""

from engine.frozen import put
from engine.moves import IllegalMove, Seat
from engine.table import clocks
from engine.table.model import Player, Table
from engine.table.sitting import NOT_PLAYING, Sitting


def leave(sitting: Sitting, person: str) -> None:
    """Take somebody out. Hosting passes on, and the rest play on."""
    table = sitting.table
    seat = table.seat_of(person)
    if not table.live:
        raise IllegalMove(NOT_PLAYING["over"])
    if seat is None and person != table.host:
        raise IllegalMove("You are not in this game.")
    if seat is not None:
        _vacate(sitting, seat)
    table = sitting.table
    heirs = [player.person for player in table.players if player.kind == "person" and player.present]
    # A host can end the game, so a teacher's quiz never passes to a pupil.
    stays_the_teachers = sitting.materials.graded and (heirs or table.status != "lobby" or table.stays_open)
    if person == table.host and not stays_the_teachers:
        sitting.change(host=heirs[0] if heirs else "")
    if not sitting.table.live:
        return
    if not (sitting.table.host or heirs or stays_the_teachers):
        sitting.end("ended")
    elif table.status != "lobby":
        clocks.pause_if_deserted(sitting)
        sitting.settle()


def _vacate(sitting: Sitting, seat: Seat) -> None:
    table = sitting.table
    if table.status == "lobby":
        sitting.change(players=table.players[:seat] + table.players[seat + 1 :], touched=sitting.now)
        return
    sitting.change_player(seat, left=True, away=False)
    if table.match and not sitting.materials.graded:
        sitting.announce("left", seat)
        sitting.end("forfeit", tuple(s for s, player in enumerate(sitting.table.players) if not player.left))
        return
    step = table.rules.leave(table.state, seat, sitting.materials, sitting.chance)
    if seat not in sitting.materials.bystanders:
        sitting.announce("left" if step else "was replaced", seat)
    if step:
        sitting.change_player(seat, removed=True)
        sitting.record(step, seat, "table")


def come_back(sitting: Sitting, person: str) -> bool:
    """Take back the seats that a stand-in was playing, and say whether there were any."""
    seats = [seat for seat in sitting.table.seats_of(person) if sitting.table.players[seat].away]
    if not seats or not sitting.table.live or sitting.table.paused_by == "teacher":
        return False
    for seat in seats:
        sitting.change_player(seat, away=False, misses=0)
        sitting.announce("came back", seat)
    if sitting.table.paused_by == "absence":
        clocks.resume(sitting)
    return True


def send_away(sitting: Sitting, person: str) -> None:
    """Have a computer stand in for somebody known to be absent."""
    for seat in sitting.table.seats_of(person):
        sitting.change_player(seat, away=True)
        sitting.announce("went away", seat)
    clocks.pause_if_deserted(sitting)
    sitting.settle()


def resume_after_break(sitting: Sitting) -> None:
    """Go on when anybody might be absent, so that a stand-in takes over at the first miss."""
    if not sitting.table.rules.forfeits:
        on_notice = {"misses": clocks.MISSES_ALLOWED - 1}
        sitting.change(players=tuple(p if p.automatic else p.but(**on_notice) for p in sitting.table.players))
    clocks.resume(sitting)


def open_seat(table: Table, person: str) -> Seat | None:
    """Find a seat that a computer is playing and somebody could take over: their old one, if they had one."""
    if table.status not in ("playing", "paused") or table.rules.forfeits:
        return None
    seats = [s for s, p in enumerate(table.players) if p.kind == "computer" or (p.left and not p.removed)]
    return next((seat for seat in seats if table.players[seat].person == person), seats[0] if seats else None)


def take_over(sitting: Sitting, seat: Seat, person: str) -> None:
    """Give a seat to somebody else, with a fresh clock."""
    table = sitting.table
    fresh = {other: clock for other, clock in table.clocks.items() if other != seat}
    sitting.change(players=put(table.players, seat, Player(person=person, helped=True)), clocks=fresh)
    sitting.announce("took over", seat)
    if sitting.table.paused_by == "absence":
        clocks.resume(sitting)
    sitting.settle()


def is_rated(table: Table) -> bool:
    """Say whether the result will change anybody's rating."""
    people = len(rated_seats(table))
    return table.rated and people >= 2 and not table.rules.cooperative and table.status != "lobby"


def rated_seats(table: Table) -> tuple[Seat, ...]:
    players = enumerate(table.players)
    return tuple(seat for seat, player in players if player.kind == "person" and not table.is_bystander(seat))


def is_losing(table: Table, person: str) -> bool:
    """Say whether somebody is behind in a rated game that is still going on."""
    seat = table.seat_of(person)
    if seat is None or not table.live or not is_rated(table):
        return False
    return seat not in table.leaders([other for other, p in enumerate(table.players) if not p.left])


def concede(sitting: Sitting, person: str) -> None:
    """End a game as the loss of the player who ended it."""
    table = sitting.table
    seat = table.seat_of(person)
    step, _ = table.rules.stop(table.state, sitting.materials, sitting.chance)
    sitting.record(step, None, "table")
    sitting.announce("conceded", seat)
    others = [other for other, player in enumerate(table.players) if other != seat and not player.left]
    sitting.end("finished", sitting.table.leaders(others))


def ask_to_end(sitting: Sitting, person: str) -> None:
    """End a rated game with no result once everybody still at the table has asked to."""
    seat = sitting.table.seat_of(person)
    if seat is None:
        raise IllegalMove("Only its players or a teacher can end this game.")
    if sitting.materials.graded:
        raise IllegalMove("This quiz counts in the grades, so only a teacher can end it.")
    sitting.change_player(seat, wants_end=True)
    if all(p.wants_end for p in sitting.table.players if p.kind == "person" and p.present):
        sitting.end("ended")
    else:
        sitting.announce("asked to end", seat)
