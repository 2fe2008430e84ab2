"""One change to a table, and all that follows from it before anybody is asked again."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from engine import answer_pad
from engine.chance import Chance
from engine.frozen import FieldOf
from engine.messages import msg
from engine.moves import Action, Answer, Event, Materials, Prompt, Seat, Step, happened
from engine.refusals import IllegalMove
from engine.table.model import Countdown, Ending, PartAnswer, Player, Table
from engine.table.offers import composed_question, host_choices
from engine.values import value_class

Actor = Literal["person", "stand-in", "computer", "clock", "table", "host"]

MOST_RECENT = 150
REMIND_AFTER = 2 / 3  # of the turn timer

# Why nobody can move, by the table's status.
NOT_PLAYING = {
    "lobby": msg("This game has not started yet. The host can press Start."),
    "paused": msg("This game is paused. Press Resume to go on."),
    "over": msg("That game is over. Type /play to start another."),
}


@value_class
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
    called: list[Seat] = field(default_factory=list)

    @property
    def chance(self) -> Chance:
        return Chance(self.table.seed, self.table.moves, self.dice)

    def change(self, /, **changes: FieldOf[Table]) -> None:
        self.table = self.table.but(**changes)

    def change_player(self, seat: Seat, **changes: FieldOf[Player]) -> None:
        self.table = self.table.with_player(seat, **changes)

    def note_press(self, seat: Seat) -> None:
        """Note that a seat's player is looking at a slow game, and so needs no call to it."""
        table = self.table
        if table.is_slow:
            others = {other: at for other, at in table.calls.items() if other != seat}
            self.change(pressed=table.pressed | {seat: self.now}, calls=others)

    def move(self, seat: Seat, action: Action) -> None:
        """Make a person's move, or raise IllegalMove."""
        if not action.by_clock:
            self.note_press(seat)
        table = self.table
        if table.status != "playing":
            raise IllegalMove(NOT_PLAYING[table.status])
        if action.key and (asked := composed_question(table, seat, self.materials)):
            letters = table.letters_so_far(seat)
            if action.key == answer_pad.DONE and answer_pad.is_complete(asked, letters):
                action = replace(action, key="", text=" ".join(letters))
            elif action.key == answer_pad.DONE and table.has_sent_pad(seat):
                return  # a double tap
            elif (pressed := answer_pad.after(asked, letters, action.key)) is not None:
                self._keep_letters(seat, pressed)
                return
        if action.text is not None and table.rules.traits.in_step:
            self.materials = replace(self.materials, held={**self.materials.held, seat: action.text})
            # The prompt stays, so that the answer can be changed. What has been sent must not look unsent.
            self.change(
                part_answers={other: part for other, part in table.part_answers.items() if other != seat}
            )
        clock = table.shared_clock or table.clocks.get(seat)
        if clock:
            # Play time steps back a little when an outage is refunded, perhaps to before the clock started.
            taken = max(self.now - clock.started, 0) / self.stretch.get(seat, 1)
            action = Action(action.key, action.text, seconds=taken, by_clock=action.by_clock)
        step = table.rules.play(table.state, seat, action, self.materials, self.chance)
        self.record(step, seat, "person", action.key)
        if table.players[seat].misses or not table.players[seat].acted:
            self.change_player(seat, misses=0, acted=True)
        self.settle()
        if table.shared_clock and self.table.prompts and seat not in self.stretch:
            # The clock was not waiting for them, so their move needs to know nobody else's extra time.
            self.table = self.table.with_clocks(shared_clock=table.shared_clock)

    def _keep_letters(self, seat: Seat, letters: str) -> None:
        """Note a press on the answer pad. It is no move of the game's, so nobody else's screen changes."""
        table = self.table
        current = {other: part for other, part in table.part_answers.items() if table.letters_so_far(other)}
        self.change(part_answers=current | {seat: PartAnswer(table.prompts[seat].id, letters)})

    def host_move(self, key: str) -> None:
        """Make a move of the host's, or raise IllegalMove. The caller checks that it is the host who asks."""
        table = self.table
        if table.status != "playing":
            raise IllegalMove(NOT_PLAYING[table.status])
        if all(choice.key != key for choice in host_choices(table, self.materials)):
            raise IllegalMove(msg("That is not one of your moves just now."))
        step = table.rules.host_move(table.state, key, self._with_unsent(), self.chance)
        self.record(step, None, "host", key)
        self.change(host_moves=table.host_moves + 1)
        self.settle()

    def run_out(self) -> None:
        """Make the move that the shared clock has been counting down to."""
        table = self.table
        game = table.rules
        timer = game.timer(table.state, self.materials)
        assert timer, "a shared clock runs only while the game gives one"
        step = game.host_move(table.state, timer.key, self._with_unsent(), self.chance)
        self.record(step, None, "clock", timer.key)
        # A host who presses Reveal as time runs out still means this question, so their buttons last as long as it.
        if game.standing(self.table.state).round != game.standing(table.state).round:
            self.change(host_moves=table.host_moves + 1)
        self.settle()

    def _with_unsent(self) -> Materials:
        """Add the answers that lack only Done, which a child may not have noticed."""
        table = self.table
        pads = {seat: letters for seat in table.part_answers if (letters := table.letters_so_far(seat))}
        asked = composed_question(table, min(pads), self.materials) if pads else None
        if asked is None:
            return self.materials
        whole = {seat: letters for seat, letters in pads.items() if answer_pad.is_complete(asked, letters)}
        return replace(self.materials, unsent=whole)

    def rule_on(self, index: int, seats: tuple[Seat, ...], *, right: bool) -> None:
        if step := self.table.rules.rule_on(self.table.state, index, seats, right=right):
            self.record(step, None, "table")

    def record(self, step: Step[Any], seat: Seat | None, by: Actor, key: str = "") -> None:
        """Take a step of the game's as the table's next move."""
        table = self.table
        self.log.append(Logged(table.moves, seat, by, key, step.events))
        self.answers += (a for a in step.answers if self._is_their_own(table.players[a.seat]))
        self.change(state=step.state, moves=table.moves + 1, recent=self._recent(step.events, seat))

    def _is_their_own(self, player: Player) -> bool:
        """Say whether a seat's answer is a person's. A graded quiz has no stand-ins, so even a leaver's is."""
        if self.materials.graded:
            return player.kind != "computer"
        return not player.automatic

    def announce(self, what: str, seat: Seat | None = None) -> None:
        """Tell of something that happened to the table and not in the game."""
        event = happened(f"table {what}", seat)
        self.log.append(Logged(self.table.moves, seat, "table", "", (event,)))
        self.change(recent=self._recent((event,), None))

    def settle(self) -> None:
        """Let the computers move, see whether the game is over, and set the clocks."""
        prompts = self.table.prompts
        while self.table.status == "playing" and not self._ended() and self._computer_moved(prompts):
            prompts = self.table.prompts
            self.change(clocks=self._clocks_for(prompts))
        clocks = self._clocks_for(prompts) if self.table.live else {}
        self.table = self.table.with_clocks(clocks=clocks, touched=self._clock_time())
        if self.table.rules.traits.in_step:
            self.table = self.table.with_clocks(shared_clock=self._shared_clock())

    def _shared_clock(self) -> Countdown | None:
        table = self.table
        timer = table.rules.timer(table.state, self.materials) if table.under_way else None
        if timer is None:
            return None
        now = self._clock_time()
        running = table.shared_clock
        started = running.started if running and running.name == timer.name else now
        slowest = max((self.stretch.get(seat, 1) for seat in timer.waits_for), default=1)
        usual_end = started + timer.seconds
        deadline = started + timer.seconds * slowest
        return Countdown(timer.name, started, deadline, usual_end if now < usual_end < deadline else None)

    def _clock_time(self) -> float:
        """Give the time on the table's clocks. They stand still in a pause, and resuming moves them all on."""
        return self.table.touched if self.table.status == "paused" else self.now

    def stop(self, ending: Ending) -> None:
        """End the game as it stands, with the leaders as winners. Whoever never came cannot win a match."""
        before = self.table
        traits = before.rules.traits
        step, winners = before.rules.stop(before.state, self.materials, self.chance)
        self.record(step, None, "table")
        if before.match or traits.fixed_deadline:
            absent = _absent_seats(before)
            bystanders = set(self.materials.bystanders)
            came = [seat for seat in range(len(before.players)) if seat not in absent | bystanders]
            winners = tuple(seat for seat in winners if seat in came) or tuple(came)
            if absent - bystanders and len(came) < 2:
                ending = "forfeit"
        elif any(before.players[seat].stood_in_for for seat in winners) and not traits.cooperative:
            # A stand-in takes no place, so the win goes to the best of the others.
            others = [seat for seat, p in enumerate(before.players) if not (p.stood_in_for or p.left)]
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
        table = self.table
        if table.rules.traits.in_step and table.under_way and not table.rules.standing(table.state).over:
            # A question that has closed is marked only when the game goes on, so it must be given the chance.
            self.record(table.rules.stop(table.state, self.materials, self.chance)[0], None, "table")
        self.change(status="over", ending=ending, winners=winners, paused_by="", touched=self.now)
        self.change(clocks={}, shared_clock=None, part_answers={})

    def _recent(self, events: tuple[Event, ...], seat: Seat | None) -> tuple[Event, ...]:
        """Keep the last public news on the board until there is more."""
        recent = self.table.recent
        if not self._has_news:
            if any(not event.secret for event in events):
                # This is the update's first public news, so only what the update has told so far stays.
                self._has_news = True
                recent = tuple(event for entry in self.log[:-1] for event in entry.events)
            elif len(self.log) == 1:
                # A move that nobody else sees replaces only what its own seat was last told.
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
        table = self.table
        game = self.table.rules
        for seat in prompts:
            player = table.players[seat]
            if not player.automatic:
                continue
            view = game.view(table.state, seat, self.materials)
            # It thinks with chance of its own, so that its thinking neither shows nor shifts the dice.
            action = game.computer(view, player.level, Chance(table.seed, f"{table.moves}/{seat}"))
            if action is None:
                continue
            step = game.apply(table.state, seat, action, self.materials, self.chance)
            by: Actor = "computer" if player.kind == "computer" else "stand-in"
            self.record(step, seat, by, action.key)
            if by == "stand-in" and not player.helped:
                self.change_player(seat, helped=True)
            return True
        return False

    def _clocks_for(self, prompts: Mapping[Seat, Prompt]) -> dict[Seat, Countdown]:
        """Start a clock for each new prompt, and leave the others running."""
        clocks: dict[Seat, Countdown] = {}
        if self.table.rules.traits.in_step:
            return clocks
        for seat, prompt in prompts.items():
            name = prompt.clock or prompt.id
            running = self.table.clocks.get(seat)
            if running and running.name == name:
                clocks[seat] = running
            else:
                clocks[seat] = self._start_clock(name, seat, prompt)
        return clocks

    def _start_clock(self, name: str, seat: Seat, prompt: Prompt) -> Countdown:
        table = self.table
        now = self._clock_time()
        seconds = table.timer if prompt.seconds is None else prompt.seconds
        if table.shared or not seconds:
            return Countdown(name, now, None, None)
        deadline = now + seconds * self.stretch.get(seat, 1)
        if prompt.optional or table.rules.traits.self_paced:
            return Countdown(name, now, deadline, None)
        # The reminder is public, so it comes at the same time whoever has extra.
        return Countdown(name, now, deadline, now + seconds * REMIND_AFTER)


def _absent_seats(table: Table) -> set[Seat]:
    """Give the seats whose player has left, or was asked to move and never did."""
    absent = set()
    for seat, player in enumerate(table.players):
        was_asked = player.misses or seat in table.clocks
        if player.left or (player.present and was_asked and not player.acted):
            absent.add(seat)
    return absent
