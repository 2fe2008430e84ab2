"""The rules of Battling Samurai.

A turn is a training question. A right answer moves the player, and a wrong one hands the move to the first rival
who was right. A move that ends on a station brings a challenge for its piece of armour.

A computer answers in no time, so people go first: its own answer is held until its rivals have locked in, and it
steals only once every person has had a go.

A skirmish is offered beside the question's options, and the question waits until it has been fought. So a player
who does not want one has nothing to decline.
"""

from functools import lru_cache

from engine.asking import Asked, ask, bank_of, new_seed, settle
from engine.chance import Chance
from engine.games.samurai import piles, skirmish
from engine.games.samurai.board import RING, landing
from engine.games.samurai.state import Battle, Options, QuestionInPlay, Samurai
from engine.identity_cache import cache_by_identity
from engine.moves import Action, Event, Materials, Prompt, Seat, Step, Where, happened
from engine.questions.drawing import in_words
from engine.questions.model import MAX_ANSWER, Bank, Question
from engine.questions.rich_text import without_listings
from engine.screen import shorten

SKIRMISH = "skirmish"
STEAL_SECONDS = 15
LOCK_IN_SECONDS = 30  # longer, because the question has yet to be read
# The characters of a question, and of its explanation, that the news has room for.
_RETOLD_PROMPT = 140
_RETOLD_EXPLANATION = 240


def setup(seats: int, options: Options, materials: Materials, chance: Chance) -> Step[Battle]:
    first = materials.by_surname[0] if materials.by_surname else 0
    battle = Battle(
        seed=new_seed(chance),
        quick=options.pace == "quick",
        samurai=(Samurai(),) * seats,
        first=first,
        turn=first,
        player=first,
        card=QuestionInPlay(index=0, form_text=""),  # replaced at once, by the first question drawn
    )
    return Step(_draw_training(battle, bank_of(materials), chance), (happened("began", first),))


def prompts(battle: Battle) -> dict[Seat, Prompt]:
    # The caller of a skirmish has acted on the question's first id, so afterwards it needs another.
    name = f"q{battle.asked}b" if battle.card.skirmished else f"q{battle.asked}"
    text = battle.card.form_text
    match battle.phase:
        case "training":
            lock_in = _for_rivals(name, 0, "", text)
            return {battle.player: _for_player(name, text)} | dict.fromkeys(battle.may_steal, lock_in)
        case "lock-in" | "steal":
            seconds = STEAL_SECONDS if battle.phase == "steal" else LOCK_IN_SECONDS
            steal = _for_rivals(name, seconds, f"steal{battle.asked}", text)
            return dict.fromkeys(battle.may_steal, steal)
        case "skirmish":
            return dict.fromkeys(battle.to_roll, Prompt(f"blow{battle.asked}"))
        case "challenge":
            return {battle.player: _for_player(name, text)}
        case "over":
            return {}


@lru_cache(maxsize=1024)
def _for_player(name: str, text: str) -> Prompt:
    return Prompt(name, text=text)


@lru_cache(maxsize=1024)
def _for_rivals(name: str, seconds: int, clock: str, text: str) -> Prompt:
    return Prompt(name, seconds, clock, text, optional=True, where=Where.ASIDE)


def asked(battle: Battle, bank: Bank) -> Asked:
    """Lay out the question in play. A flash card has options in training, and none as a challenge."""
    as_choice = battle.phase != "challenge"
    return ask(bank, battle.card.index, battle.seed, battle.asked, cards_as_choices=as_choice)


def act(battle: Battle, seat: Seat, action: Action | None, bank: Bank, chance: Chance) -> Step[Battle]:
    """Make a seat's move. No action means that its time ran out."""
    if battle.phase == "skirmish":
        return skirmish.take_blow(battle, seat, chance)
    if action and action.key == SKIRMISH:
        return skirmish.call(battle, chance)
    answer = settle(bank, battle.card.index, asked(battle, bank), seat, action, chance)
    by_computer = action is not None and action.accuracy is not None
    # A rival is free to ignore the question, so their silence is not marked.
    is_marked = action is not None or seat == battle.player
    if seat != battle.player:
        card = battle.card.tried_by(seat, right=answer.right, by_computer=by_computer)
        step = _go_on(battle.but(card=card), bank, chance)
    elif by_computer and battle.phase == "training":
        held = battle.but(phase="lock-in", card=battle.card.but(held_right=answer.right))
        step = _go_on(held, bank, chance)
    else:
        step = _player_answered(battle, bank, chance, right=answer.right, timed_out=action is None)
    return Step(step.state, step.events, (answer,) if is_marked else ())


def _player_answered(
    battle: Battle, bank: Bank, chance: Chance, *, right: bool, timed_out: bool = False
) -> Step[Battle]:
    if battle.phase == "challenge":
        step = _challenge_answered(battle, right, bank, chance)
    elif right:
        step = _move(battle, "answered", bank, chance)
    else:
        step = _offer_steal(battle.but(phase="steal", training=battle.training.miss()), bank, chance)
    if right or timed_out:  # the table tells of a timeout
        return step
    return Step(step.state, (happened("missed", battle.player), *step.events))


def _go_on(battle: Battle, bank: Bank, chance: Chance) -> Step[Battle]:
    """Settle a training question, if the answers so far are enough."""
    if battle.phase == "lock-in" and not battle.may_steal:
        return _player_answered(battle, bank, chance, right=battle.card.held_right)
    if battle.phase == "steal":
        return _offer_steal(battle, bank, chance)
    return Step(battle)


def _offer_steal(battle: Battle, bank: Bank, chance: Chance) -> Step[Battle]:
    thief = battle.card.thief
    if thief is None and not battle.may_steal:
        thief = battle.card.reserve
    if thief is not None:
        return _move(battle.but(player=thief), "stole", bank, chance)
    if battle.may_steal:
        return Step(battle)
    return Step(_next_turn(battle, bank, chance), (_reveal("stumped", battle, bank),))


def _move(battle: Battle, why: str, bank: Bank, chance: Chance) -> Step[Battle]:
    seat = battle.player
    samurai = battle.samurai[seat]
    end = landing(samurai.space, battle.card.value)
    moved = happened("moved", seat, steps=battle.card.value, arrows=end.arrows, space=end.space)
    events = (_reveal(why, battle, bank), moved)
    spent = samurai.skirmished_this_lap and not end.lapped
    earned = samurai.earned + battle.card.value
    battle = battle.with_samurai(seat, samurai.but(space=end.space, skirmished_this_lap=spent, earned=earned))
    station = RING[end.space].station
    if station is None or station in samurai.armour:
        return Step(_next_turn(battle, bank, chance), events)
    return Step(_draw_challenge(battle, bank, chance), events)


def _challenge_answered(battle: Battle, right: bool, bank: Bank, chance: Chance) -> Step[Battle]:
    if not right:
        after = _next_turn(battle.but(challenges=battle.challenges.miss()), bank, chance)
        return Step(after, (_reveal("failed", battle, bank),))
    seat = battle.player
    samurai = battle.samurai[seat]
    piece = RING[samurai.space].station
    assert piece is not None  # a challenge is made only at a station
    events = (_reveal("answered", battle, bank), happened("armed", seat, piece=piece))
    battle = battle.with_samurai(seat, samurai.but(armour=(*samurai.armour, piece)))
    if len(battle.samurai[seat].armour) == battle.goal:
        return Step(battle.but(phase="over"), events)
    return Step(_next_turn(battle, bank, chance), events)


def _reveal(what: str, battle: Battle, bank: Bank) -> Event:
    """Tell the answer in the bank's words, never a player's. The board has moved on, so retell the question."""
    question, answer, why = _retold(bank.questions[battle.card.index])
    return happened(
        what, battle.player, question=question, answer=answer, why="" if what == "answered" else why
    )


@cache_by_identity(maxsize=1024)  # a class's tables share a bank
def _retold(question: Question) -> tuple[str, str, str]:
    """Give a question's prompt, answer and explanation, at lengths that fit the news."""
    return (
        shorten(in_words(question, without_listings(question.prompt)), _RETOLD_PROMPT),
        shorten(in_words(question, question.key), MAX_ANSWER),
        shorten(in_words(question, question.explanation), _RETOLD_EXPLANATION),
    )


def _next_turn(battle: Battle, bank: Bank, chance: Chance) -> Battle:
    turn = battle.rivals[0]
    if turn == battle.first:
        battle = battle.but(round=battle.round + 1)
    return _draw_training(battle.but(turn=turn, player=turn), bank, chance)


def _draw_training(battle: Battle, bank: Bank, chance: Chance) -> Battle:
    pool = piles.split(bank).training
    pile, index = battle.training.draw(pool, chance)
    value = piles.value(bank, index, pool, chance)
    return _show(battle.but(phase="training", training=pile), index, value, bank)


def _draw_challenge(battle: Battle, bank: Bank, chance: Chance) -> Battle:
    pile, index = battle.challenges.draw(piles.split(bank).challenges, chance)
    return _show(battle.but(phase="challenge", challenges=pile), index, 0, bank)


def _show(battle: Battle, index: int, value: int, bank: Bank) -> Battle:
    """Put a question into play. It must be in play before `asked` can say whether it is typed."""
    battle = battle.but(asked=battle.asked + 1, card=QuestionInPlay(index=index, form_text="", value=value))
    form_text = asked(battle, bank).form_text
    return battle.but(card=battle.card.but(form_text=form_text)) if form_text else battle
