"""How a race goes: up to three rolls a turn, either round the table or everybody at once.

When everybody rolls at once, each player's events are secret. A hundred players' rolls would flood the board, so it
tells only how each round ended.
"""

from engine.chance import Chance
from engine.games.odds.choices import FORWARD, sent_rival
from engine.games.odds.state import FinishedTurn, Race, Racer
from engine.games.odds.track import Track
from engine.moves import Event, Prompt, Seat, Standing, Step, Where, happened
from engine.parity import Parity, read_call
from engine.roll_off import roll_off


def setup(seats: int, track: Track, chance: Chance) -> Step[Race]:
    first = 0
    events: tuple[Event, ...] = ()
    if not track.together:
        first, events = roll_off(seats, chance)
    return Step(line_up(seats, track, first), (*events, happened("lined up", first, seats=seats)))


def line_up(seats: int, track: Track, first: Seat) -> Race:
    racers = (Racer(phase="rolling" if track.together or s == first else "resting") for s in range(seats))
    return Race(track=track, racers=tuple(racers), first=first)


def prompts(race: Race) -> dict[Seat, Prompt]:
    if not race.track.together:
        # Each hit starts a new clock. Nominating does not, so changing one's mind buys no time.
        return {s: Prompt(clock=f"{race.turns}.{len(race.racers[s].hits)}") for s in race.awaited}
    # A round has one clock. Everybody's first press is on the board, and the rest of their turn in their hand.
    clock = f"r{race.round}"
    opening = Prompt(clock, clock=clock, where=Where.ASIDE)
    asked = {}
    for seat in race.awaited:
        acts = race.racers[seat].acts
        asked[seat] = Prompt(f"{clock}.{acts}", clock=clock, where=Where.HAND) if acts else opening
    return asked


def standing(race: Race) -> Standing:
    over = not race.awaited
    scores = tuple([racer.position for racer in race.racers])
    winners = race.leaders if over else ()
    progress = () if over else tuple([racer.all_hits for racer in race.racers])
    return Standing(race.round, scores, race.turns, over, winners, race.first, progress)


def winners_at_the_bell(race: Race) -> tuple[Seat, ...]:
    most_hits = max((race.racers[seat].all_hits for seat in race.leaders), default=0)
    return tuple(seat for seat in race.leaders if race.racers[seat].all_hits == most_hits)


def apply(race: Race, seat: Seat, key: str, chance: Chance) -> Step[Race]:
    racer = race.racers[seat]
    if racer.phase == "sending":
        return send_back(race, seat, sent_rival(key))
    if key == FORWARD:
        return move_forward(race, seat)
    call, rolls = read_call(key, racer.called)
    if rolls:
        return roll(race, seat, call, chance.roll())
    nominated = race.with_racer(seat, racer._replace(called=call, acts=racer.acts + 1))
    return Step(nominated, (happened("nominated", seat, secret=race.track.together, call=call),))


def roll(race: Race, seat: Seat, call: Parity, die: int) -> Step[Race]:
    track = race.track
    racer = race.racers[seat]
    kind, steps = track.roll(len(racer.hits), sum(racer.hits), call, die)
    dice = (*racer.hits, die)
    reached = racer.position if kind == "hit" else track.move(racer.position, steps)
    event = happened(
        "rolled",
        seat,
        secret=track.together,
        call=call,
        die=die,
        kind=kind,
        steps=steps,
        at=racer.position,
        to=reached,
    )
    missed = kind == "miss"
    all_hits = racer.all_hits if missed else racer.all_hits + 1
    rolled = racer._replace(hits=dice, called=None, acts=racer.acts + 1, all_hits=all_hits)
    if kind == "hit":
        return Step(race.with_racer(seat, rolled), (event,))
    step = Step(race.with_racer(seat, _moved(rolled, reached, missed=missed)), (event,))
    if missed or track.together or reached >= track.length:
        return step.then(_end_turn(step.state, seat))
    if len(race.racers) == 2:  # there is nobody else to pick
        return step.then(send_back(step.state, seat, 1 - seat))
    sender = step.state.racers[seat]._replace(phase="sending")
    return Step(step.state.with_racer(seat, sender), step.events)


def move_forward(race: Race, seat: Seat) -> Step[Race]:
    racer = race.racers[seat]
    steps = sum(racer.hits)
    reached = race.track.move(racer.position, steps)
    event = happened("moved", seat, secret=race.track.together, steps=steps, at=racer.position, to=reached)
    race = race.with_racer(seat, _moved(racer, reached))
    return Step(race, (event,)).then(_end_turn(race, seat))


def send_back(race: Race, seat: Seat, rival: Seat) -> Step[Race]:
    victim = race.racers[rival]
    base = race.track.base(victim.position)
    event = happened("sent back", seat, rival=rival, at=victim.position, to=base)
    race = race.with_racer(rival, victim._replace(position=base))
    return Step(race, (event,)).then(_end_turn(race, seat))


def join(race: Race) -> Step[Race]:
    joined = race.but(racers=(*race.racers, Racer(phase="rolling")))
    return Step(joined, (happened("joined", len(race.racers), secret=True),))


def leave(race: Race, seat: Seat) -> Step[Race]:
    left = race.with_racer(seat, Racer(race.racers[seat].position, "left"))
    return Step(left, (happened("left", seat, secret=True),)).then(_end_round_if_done(left))


def _moved(racer: Racer, reached: int, *, missed: bool = False) -> Racer:
    return racer._replace(position=reached, last=FinishedTurn(racer.hits, racer.position, missed))


def _end_turn(race: Race, seat: Seat) -> Step[Race]:
    racer = race.racers[seat]
    race = race.with_racer(seat, Racer(racer.position, last=racer.last, all_hits=racer.all_hits)).but(
        turns=race.turns + 1
    )
    if race.track.together:
        return _end_round_if_done(race)
    if racer.position >= race.track.length:
        return Step(race)
    following = (seat + 1) % len(race.racers)
    race = race.with_racer(following, race.racers[following]._replace(phase="rolling"))
    if following == race.first:
        race = race.but(round=race.round + 1)
    return Step(race)


def _end_round_if_done(race: Race) -> Step[Race]:
    if race.awaited or not race.leaders:
        return Step(race)
    if race.racers[race.leaders[0]].position >= race.track.length:
        return Step(race, (_round_ended(race),))
    racers = tuple(r if r.phase == "left" else r._replace(phase="rolling") for r in race.racers)
    return Step(race.but(racers=racers, round=race.round + 1), (_round_ended(race),))


def _round_ended(race: Race) -> Event:
    gains = [r.position - r.last.began for r in race.racers if r.last]
    return happened(
        "round ended",
        round=race.round,
        forward=sum(gain > 0 for gain in gains),
        stayed=gains.count(0),
        back=sum(gain < 0 for gain in gains),
    )
