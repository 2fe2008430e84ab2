"""`/cards`: the cards that a teacher awards to a pupil's personal deck, in any game that has some."""

from collections.abc import Sequence
from typing import NamedTuple

from adapters.chat import Parameter, Reply, Suggestion
from bot.commands.privacy import self_or_pupil
from bot.records import people
from bot.routing.call import Call
from bot.routing.catalogue import Section
from engine.compat.wrappers import control
from engine.games.registry import GAMES
from engine.options import describe
from engine.person import Person, surname_first
from engine.refusals import IllegalMove
from engine.screen import Bold, Button, Heading, Menu, MenuOption, Text, say
from engine.words import count, listed, shown

command = Section("cards", "Cards for pupils' personal decks")

MOST_AWARDS = 30  # to one pupil in one game
_EVERYBODY = ("", "all", "everybody", "everyone")


class Card(NamedTuple):
    """A card that can be awarded."""

    game: str
    key: str
    name: str

    @property
    def value(self) -> str:
        return f"{self.game}/{self.key}"


_CARDS = [Card(game.key, key, name) for game in GAMES.values() for key, name in game.awardable.items()]


async def _card_names(_: Call) -> Sequence[Suggestion]:
    return [Suggestion(card.key, card.name) for card in _CARDS]


def _card_called(typed: str) -> Card:
    words = typed.casefold()
    exact = [card for card in _CARDS if words in (card.value, card.key, card.name.casefold())]
    found = exact or [card for card in _CARDS if words in card.name.casefold()]
    if len(found) != 1:
        choices = listed((card.key for card in found or _CARDS), "or")
        raise IllegalMove(f"I cannot tell which card {shown(typed)} is. Type {choices}.")
    return found[0]


def _collection(person: Person) -> str:
    held = (
        GAMES[game].awardable.get(key, key)
        for game, keys in person.awards.items()
        if game in GAMES
        for key in keys
    )
    return ", ".join(held) or "no cards"


def _holding(person: Person, game: str, keys: Sequence[str]) -> Person:
    awards = {**person.awards, game: tuple(keys)}
    return person.but(awards={name: held for name, held in awards.items() if held})


def _how_to_play(game: str) -> str:
    options = describe(GAMES[game].options_type)
    return " ".join([f"/play {game}", *(f"{o.name}=personal" for o in options if "personal" in o.choices)])


@command(
    "award",
    "Give a pupil a card for their personal deck",
    Parameter("pupil", "Which pupil", "person", required=True),
    Parameter("card", "Which card; leave it out to pick from a list", completes=True),
    access="teacher",
    card=_card_names,
)
async def award(call: Call) -> Reply:
    pupil = await call.draft.get(Person, call.aimed(0)) if call.target else await call.somebody("pupil")
    if pupil is None:
        raise IllegalMove("I do not know that pupil any more. Type /cards award and their name.")
    await people.enrol(call.draft, pupil)
    if not (typed := call.arg("card") or call.arg("value")):
        options = tuple(MenuOption(card.value, card.name) for card in _CARDS)
        menu = Menu(control("cards award", pupil.id), "Pick a card", options)
        return call.private(say(f"Which card has {pupil.name} earned?", menu))
    card = _card_called(typed)
    held = pupil.awards.get(card.game, ())
    if len(held) >= MOST_AWARDS:
        raise IllegalMove(
            f"{pupil.name} has {MOST_AWARDS} cards already. Take one back first with /cards take."
        )
    call.draft.save(pupil := _holding(pupil, card.game, (*held, card.key)))
    return call.private(
        f"{pupil.name} has earned {card.name}, for new games of {_how_to_play(card.game)}."
        f"\nTheir cards, oldest first: {_collection(pupil)}."
    )


@command(
    "list", "See your cards, or as a teacher everybody's", Parameter("pupil", "Only this pupil", "person")
)
async def list_cards(call: Call) -> Reply:
    if not (call.target or await call.is_teacher()):
        me = await self_or_pupil(call)
        advice = [f"Play them with {_how_to_play(game)}." for game in me.awards if game in GAMES]
        return call.private(
            " ".join([f"You have {_collection(me)}.", *(advice or ["A teacher can award them."])])
        )
    await call.need_teacher()
    holders = [await call.somebody("pupil")] if call.arg("pupil") else await _holders(call)
    rows = [Text(Bold(person.name), f": {_collection(person)}") for person in holders]
    none = [Text("Nobody has a card yet. Give one with /cards award and a pupil's name.")]
    return call.paged([Heading("Cards, oldest first")], rows or none, call.aimed(0), control("cards list"))


async def _holders(call: Call) -> list[Person]:
    holders = (person for person in await call.draft.find(Person) if person.awards)
    return sorted(holders, key=lambda person: surname_first(person.name))


@command(
    "take",
    "Take back one card, all of a pupil's, or everybody's",
    Parameter("pupil", "Which pupil; leave it out for everybody", "person"),
    Parameter("card", "Which card; leave it out for all of them", completes=True),
    access="teacher",
    card=_card_names,
)
async def take(call: Call) -> Reply:
    every_card = call.arg("card").casefold() in ("", "all")
    if call.arg("pupil").casefold() in _EVERYBODY:
        if not every_card:
            raise IllegalMove("Say whose card to take: /cards take @name and then the card.")
        return await _take_from_everybody(call)
    pupil = await call.somebody("pupil")
    if not pupil.awards:
        raise IllegalMove(f"{pupil.name} has no cards.")
    if every_card:
        call.draft.save(pupil.but(awards={}))
        return call.private(f"{pupil.name} has handed back {_collection(pupil)}.")
    card = _card_called(call.arg("card"))
    held = list(pupil.awards.get(card.game, ()))
    if card.key not in held:
        raise IllegalMove(f"{pupil.name} does not have {card.name}. They have {_collection(pupil)}.")
    held.remove(card.key)
    call.draft.save(pupil := _holding(pupil, card.game, held))
    return call.private(f"{pupil.name} has handed back {card.name}, and now has {_collection(pupil)}.")


async def _take_from_everybody(call: Call) -> Reply:
    holders = await _holders(call)
    if not holders:
        raise IllegalMove("Nobody has any cards.")
    if not call.target:
        confirm = Button(control("cards take", "everybody"), "Yes, take them all", tone="danger")
        question = f"Take back every card from {count(len(holders), 'pupil')}? It cannot be undone."
        return call.private(say(question, confirm))
    for person in holders:
        call.draft.save(person.but(awards={}))
    return call.private(f"Every card is back, from {count(len(holders), 'pupil')}.")
