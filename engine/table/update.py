"""One change to a table, and all that follows from it before anybody is asked again."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from engine.chance import Chance
from engine.frozen import FieldOf
from engine.moves import Action, Answer, Choice, Event, Materials, Prompt, Seat, Step, happened
from engine.refusals import IllegalMove
from engine.table.model import Countdown, Ending, Player, Table

Actor = Literal["person", "stand-in", "computer", "clock", "table", "host"]

MOST_RECENT = 150
REMIND_AFTER = 2 / 3  # of the turn timer


@dataclass(frozen=True, slots=True)
class Logged:
    """One line of a table's log."""

    move: int
    seat: Seat | None
    by: Actor
    key: str
    events: tuple[Event, ...]


@dataclass(slots=True)
class TableUpdate:
    """A table being changed at one instant. It collects what must be stored with it.

    `stretch` multiplies the time of seats that have extra, and `dice` scripts the next rolls.
    """

    table: Table
    now: float
    materials: Materials = field(default_factory=Materials)
    stretch: Mapping[Seat, float] = field(default_factory=dict)
    dice: deque[int] | None = None
    log: list[Logged] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    reminded: list[Seat] = field(default_factory=list)
    _has_news: bool = False

    @property
    def chance(self) -> Chance:
        return Chance(self.table.seed, self.table.moves, self.dice)

    def change(self, /, **changes: FieldOf[Table]) -> None:
        self.table = self.table.but(**changes)

    def change_player(self, seat: Seat, **changes: FieldOf[Player]) -> None:
        self.table = self.table.with_player(seat, **changes)

    def move(self, seat: Seat, action: Action) -> None:
        """Make a person's move, or raise IllegalMove."""
        table = self.table
        if table.status != "playing":
            raise IllegalMove(NOT_PLAYING[table.status])
        if clock := table.clocks.get(seat):
            # Play time steps back a little when an outage is refunded, perhaps to before the clock started.
            taken = max(self.now - clock.started, 0) / self.stretch.get(seat, 1)
            action = Action(action.key, action.text, seconds=taken)
        step = table.rules.play(table.state, seat, action, self.materials, self.chance)
        self.record(step, seat, "person", action.key)
        if table.players[seat].misses or not table.players[seat].acted:
            self.change_player(seat, misses=0, acted=True)
        self.settle()

    def host_move(self, key: str) -> None:
        """Make a move of the host's, who needs no seat, or raise IllegalMove."""
        table = self.table
        if table.status != "playing":
            raise IllegalMove(NOT_PLAYING[table.status])
        if all(choice.key != key for choice in host_choices(table, self.materials)):
            raise IllegalMove("That is not one of your moves just now.")
        self.record(table.rules.host_move(table.state, key, self.materials, self.chance), None, "host", key)
        self.settle()

    def record(self, step: Step[Any], seat: Seat | None, by: Actor, key: str = "") -> None:
        """Take a step of the game's as the table's next move."""
        table = self.table
        self.log.append(Logged(table.moves, seat, by, key, step.events))
        self.answers += (a for a in step.answers if self._is_their_own(table.players[a.seat]))
        self.change(state=step.state, moves=table.moves + 1, recent=self._recent(step.events, seat))

    def _is_their_own(self, player: Player) -> bool:
        """Say whether a seat's answer is a person's. A graded quiz has no stand-ins, so even a leaver's is."""
        return player.kind != "computer" if self.materials.graded else not player.automatic

    def announce(self, what: str, seat: Seat | None = None) -> None:
        """Tell of something that happened to the table and not in the game."""
        event = happened(f"table {what}", seat)
        self.log.append(Logged(self.table.moves, seat, "table", "", (event,)))
        self.change(recent=self._recent((event,), None))

    def settle(self) -> None:
        """Let the computers move, see whether the game is over, and set the clocks."""
        prompts = self.table.prompts
        while self.table.status == "playing" and not self._ended() and self._computer_moved(prompts):
            self._wind(prompts := self.table.prompts)
        if self.table.live:
            self._wind(prompts)
        if self.table.status != "paused":
            self.change(touched=self.now)

    def stop(self, ending: Ending) -> None:
        """End the game as it stands, with the leaders as winners. Whoever never came cannot win a match."""
        table = self.table
        step, winners = table.rules.stop(table.state, self.materials, self.chance)
        self.record(step, None, "table")
        if table.match or table.rules.traits.fixed_deadline:
            absent = {
                seat
                for seat, player in enumerate(table.players)
                if player.left
                or (player.present and not player.acted and (player.misses or seat in table.clocks))
            }
            bystanders = set(self.materials.bystanders)
            came = [seat for seat in range(len(table.players)) if seat not in absent | bystanders]
            winners = tuple(seat for seat in winners if seat in came) or tuple(came)
            ending = "forfeit" if absent - bystanders and len(came) < 2 else ending
        elif any(table.players[seat].stood_in_for for seat in winners) and not table.rules.traits.cooperative:
            others = [seat for seat, p in enumerate(table.players) if not (p.stood_in_for or p.left)]
            winners = tuple(seat for seat in winners if seat in others) or self.table.leaders(others)
        self._finish(ending, winners)

    def _finish(self, ending: Ending, winners: tuple[Seat, ...]) -> None:
        """End a game that was played out. A match that somebody left was lost then, however it went on."""
        players = self.table.players
        if self.table.match and any(player.left for player in players):
            self.end("forfeit", tuple(seat for seat, player in enumerate(players) if not player.left))
        else:
            self.end(ending, winners)

    def end(self, ending: Ending, winners: tuple[Seat, ...] = ()) -> None:
        self.change(status="over", ending=ending, winners=winners, clocks={}, paused_by="", touched=self.now)

    def _recent(self, events: tuple[Event, ...], seat: Seat | None) -> tuple[Event, ...]:
        """Keep the last public news on the board until there is more."""
        recent = self.table.recent
        if not self._has_news:
            if any(not event.secret for event in events):
                self._has_news = True
                recent = tuple(event for entry in self.log[:-1] for event in entry.events)
            elif len(self.log) == 1:
                recent = tuple(event for event in recent if not (event.secret and event.seat == seat))
        return (*recent, *events)[-MOST_RECENT:]

    def _ended(self) -> bool:
        table = self.table
        standing = table.rules.standing(table.state)
        if standing.over:
            self._finish("finished", standing.winners)
        elif table.last_round is not None and standing.round > table.last_round:
            self.stop("bell")
        return not self.table.live

    def _computer_moved(self, prompts: Mapping[Seat, Prompt]) -> bool:
        table, game = self.table, self.table.rules
        for seat in prompts:
            player = table.players[seat]
            if not player.automatic:
                continue
            view = game.view(table.state, seat, self.materials)
            action = game.computer(view, player.level, Chance(table.seed, f"{table.moves}/{seat}"))
            if action is None:
                continue
            step = game.apply(table.state, seat, action, self.materials, self.chance)
            self.record(step, seat, "computer" if player.kind == "computer" else "stand-in", action.key)
            if player.kind != "computer" and not player.helped:
                self.change_player(seat, helped=True)
            return True
        return False

    def _wind(self, prompts: Mapping[Seat, Prompt]) -> None:
        """Start a clock for each new prompt, and leave the others running."""
        table, clocks = self.table, {}
        now = table.touched if table.status == "paused" else self.now
        for seat, prompt in prompts.items():
            name, running = prompt.clock or prompt.id, table.clocks.get(seat)
            if running and running.name == name:
                clocks[seat] = running
                continue
            seconds = 0 if table.shared else table.timer if prompt.seconds is None else prompt.seconds
            deadline = now + seconds * self.stretch.get(seat, 1) if seconds else None
            # The reminder is public, so it comes at the same time whoever has extra.
            reminds = seconds and not prompt.optional and not table.rules.traits.self_paced
            clocks[seat] = Countdown(name, now, deadline, now + seconds * REMIND_AFTER if reminds else None)
        self.change(clocks=clocks)


def host_choices(table: Table, materials: Materials) -> Sequence[Choice]:
    """List what a table's host can do now, which is nothing unless its game is `hosted`."""
    if table.status != "playing" or not table.rules.traits.hosted:
        return ()
    return table.rules.host_choices(table.rules.view(table.state, None, materials))


NOT_PLAYING = {
    "lobby": "This game has not started yet. The host can press Start.",
    "paused": "This game is paused. Press Resume to go on.",
    "over": "That game is over. Type /play to start another.",
}
