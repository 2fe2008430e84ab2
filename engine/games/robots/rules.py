"""The order of play.

Every player has a task. When nobody has one left, the game moves to its next phase, which may hand out more:
building, rolling, swapping, sums, and then the fight. So a step that nobody can take passes by itself.
"""

from engine.chance import Chance
from engine.games.robots import battle, building, ending, sums
from engine.games.robots.cards import deck
from engine.games.robots.state import Options, Player, State
from engine.moves import Action, Materials, Prompt, Seat, Step, Where
from engine.refusals import IllegalMove


def setup(seats: int, options: Options, materials: Materials, chance: Chance) -> Step[State]:
    decks = (deck(options.deck, materials.awards.get(seat, ())) for seat in range(seats))
    players = tuple(Player(pile=tuple(chance.shuffled(cards))) for cards in decks)
    return carry_on(building.begin_round(State(options=options, players=players)), chance)


def prompts(state: State) -> dict[Seat, Prompt]:
    awaited = [(seat, player) for seat, player in enumerate(state.players) if player.task != "wait"]
    battle_id = f"{state.round}.{state.decider}"
    match state.phase:
        case "building":
            return {
                seat: Prompt(
                    f"build{state.round}.{player.presses}", clock=f"build{state.round}", where=Where.HAND
                )
                for seat, player in awaited
            }
        case "sums":
            # Second tries come first, so that a shared screen shows a hint at once. The board's Answer button
            # serves only one kind of try: the first, while any is left.
            awaited.sort(key=lambda waiting: waiting[1].task != "retry")
            return {
                seat: Prompt(
                    f"{player.task}{battle_id}",
                    text=sums.ask(state, seat),
                    where=Where.ASIDE if player.task == awaited[-1][1].task else Where.HAND,
                )
                for seat, player in awaited
            }
        case _:
            return {seat: Prompt(f"{player.task}{battle_id}.{seat}") for seat, player in awaited[:1]}


def apply(state: State, seat: Seat, action: Action, chance: Chance) -> Step[State]:
    if state.phase == "sums":
        step = sums.answer(state, seat, action, chance)
    elif action.accuracy is not None:
        raise IllegalMove("There is no sum to answer just now.")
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
