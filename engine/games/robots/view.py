"""What a player, or the whole channel, may know."""

from typing import NamedTuple

from engine.chance import Chance
from engine.games.robots.bench import STATIONS, Bench
from engine.games.robots.building import may_redraw
from engine.games.robots.mistakes import SLIPS
from engine.games.robots.robot import Fighter, Letters, Robot, victors
from engine.games.robots.state import Builder, Phase, State, Task
from engine.identity_cache import cache_by_identity
from engine.moves import Seat
from engine.values import value_class


class Mat(NamedTuple):
    """What everybody can see of one player. Cards played this round are not on it until all are ready."""

    tokens: int
    stations: tuple[Robot, ...]
    recharging: Robot | None
    junked: int
    hand: int
    pile: int
    busy: bool
    total_power: int = 0


class Own(NamedTuple):
    """What only one player can see."""

    seat: Seat
    task: Task
    bench: Bench
    letters: Letters
    may_redraw: bool
    sending: int | None


@value_class
class View:
    """The table, and for a player their own side of it."""

    round: int
    phase: Phase
    decider: bool
    over: bool
    mats: tuple[Mat, ...]
    arena: tuple[Fighter, ...]
    last_battle: tuple[Fighter, ...]
    own: Own | None
    last_misfires: tuple[Seat, ...] = ()
    stakes: bool = False
    most_rounds: int = 0

    @property
    def last_victors(self) -> tuple[Seat, ...]:
        return victors(self.last_battle, self.last_misfires)

    @property
    def shows_bench(self) -> bool:
        """Whether it is the view of a player whose cards matter just now."""
        return self.own is not None and self.phase == "building" and not self.over

    @property
    def me(self) -> Own:
        assert self.own is not None, "only a seat's view has a side of its own"
        return self.own

    @property
    def my_fighter(self) -> Fighter:
        return next(fighter for fighter in self.arena if fighter.seat == self.me.seat)


def view_of(state: State, seat: Seat | None) -> View:
    return View(
        round=state.round,
        phase=state.phase,
        decider=state.decider > 0,
        over=bool(state.winners),
        mats=tuple(map(_mat, state.players)),
        arena=state.arena,
        last_battle=state.last_battle,
        own=None if seat is None else _own(state.players[seat], seat),
        last_misfires=state.last_misfires,
        stakes=state.options.maths == "stakes",
        most_rounds=state.options.rounds,
    )


@cache_by_identity(maxsize=4096)  # a move asks for several views, and changes one player
def _mat(player: Builder) -> Mat:
    bench = player.bench
    return Mat(
        tokens=player.tokens,
        stations=bench.stations,
        recharging=bench.recharging,
        junked=len(bench.junkyard),
        hand=len(bench.hand),
        pile=len(player.pile),
        busy=player.task != "wait",
        total_power=player.total_power,
    )


@cache_by_identity(maxsize=2048)
def _own(player: Builder, seat: Seat) -> Own:
    return Own(seat, player.task, player.draft, player.letters, may_redraw(player), player.sending)


def vary_secrets(state: State, seat: Seat | None, chance: Chance) -> State:
    """Change the order of every pile, and everybody else's hand, unfinished building, slips and misfire.

    Who is on a second try is not among them: it decides whom the board's Answer button serves.
    """
    players = []
    for other, player in enumerate(state.players):
        if other == seat:
            players.append(player.but(pile=tuple(chance.shuffled(player.pile))))
        else:
            players.append(_vary_rival(player, state.phase, chance))
    misfiring = tuple(fighter.seat for fighter in state.arena if fighter.seat not in state.misfiring)
    return state.but(players=tuple(players), misfiring=misfiring)


def _vary_rival(player: Builder, phase: Phase, chance: Chance) -> Builder:
    held = len(player.bench.hand)
    cards = tuple(chance.shuffled(player.bench.hand + player.pile))
    bench = player.bench._replace(hand=cards[:held])
    player = player.but(bench=bench, pile=cards[held:], drafts=())
    if phase == "building":
        drafts = [(), *((bench.after(play),) for play in bench.plays())]
        sending = chance.pick([None, *range(STATIONS)])
        return player.but(drafts=chance.pick(drafts), sending=sending, presses=player.presses + 1)
    if player.task == "retry":
        return player.but(slips=tuple(slip for slip in SLIPS if slip not in player.slips))
    return player
