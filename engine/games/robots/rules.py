"""The order of play.

Every player has a task. When nobody has one left, the game moves to its next phase, which may hand out more:
building, rolling, swapping, sums, and then the fight. So a step that nobody can take passes by itself.
"""

from engine.chance import Chance
from engine.games.robots import battle, building, ending, sums
from engine.games.robots.cards import deck
from engine.games.robots.state import Builder, Options, State
from engine.messages import msg
from engine.moves import Action, Materials, Prompt, Seat, Step, Where
from engine.refusals import IllegalMove


def setup(seats: int, options: Options, materials: Materials, chance: Chance) -> Step[State]:
    decks = (deck(options.deck, materials.awards.get(seat, ())) for seat in range(seats))
    players = tuple(Builder(pile=tuple(chance.shuffled(cards))) for cards in decks)
    return carry_on(building.begin_round(State(options=options, players=players)), chance)


def prompts(state: State) -> dict[Seat, Prompt]:
    awaited = [seat for seat, player in enumerate(state.players) if player.task != "wait"]
    if not awaited:
        return {}
    match state.phase:
        case "building":
            return {seat: _building_prompt(state, seat) for seat in awaited}
        case "sums":
            return _sum_prompts(state, awaited)
        case _:
            # Rolls and swaps are made on the board, by one player at a time.
            seat = awaited[0]
            return {seat: Prompt(f"{_task_id(state, seat)}.{seat}")}


def _task_id(state: State, seat: Seat) -> str:
    return f"{state.players[seat].task}{state.round}.{state.decider}"


def _building_prompt(state: State, seat: Seat) -> Prompt:
    """Give each press a prompt of its own, and all of a round's one clock, so that undoing buys no time."""
    clock = f"build{state.round}"
    return Prompt(f"{clock}.{state.players[seat].presses}", clock=clock, where=Where.HAND)


def _sum_prompts(state: State, awaited: list[Seat]) -> dict[Seat, Prompt]:
    retrying = [seat for seat in awaited if state.players[seat].task == "retry"]
    first_tries = [seat for seat in awaited if seat not in retrying]
    # The board's Answer button serves only one kind of try: the first, while any is left.
    on_the_board = first_tries or retrying
    asked = {}
    # Second tries come first, so that a shared screen shows a hint at once.
    for seat in retrying + first_tries:
        where = Where.ASIDE if seat in on_the_board else Where.HAND
        asked[seat] = Prompt(_task_id(state, seat), text=sums.ask(state, seat), where=where)
    return asked


def apply(state: State, seat: Seat, action: Action, chance: Chance) -> Step[State]:
    if state.phase == "sums":
        step = sums.answer(state, seat, action, chance)
    elif action.accuracy is not None:
        raise IllegalMove(msg("There is no sum to answer just now."))
    elif state.phase == "building":
        step = building.build(state, seat, action.key)
    elif state.phase == "rolling":
        step = battle.roll(state, seat, chance)
    else:
        step = battle.choose_order(state, seat, swap=action.key == "swap")
    return carry_on(step, chance)


def carry_on(step: Step[State], chance: Chance) -> Step[State]:
    """Go on until somebody is needed or the game is over."""
    while not step.state.winners and all(player.task == "wait" for player in step.state.players):
        step = step.then(_next_phase(step.state, chance))
    return step


def _next_phase(state: State, chance: Chance) -> Step[State]:
    match state.phase:
        case "building":
            return battle.open_arena(state, chance)
        case "rolling":
            return battle.offer_swaps(state)
        case "swapping":
            return sums.set_sums(state)
        case "sums":
            fought = battle.fight(state)
            return fought.then(ending.after_battle(fought.state))
