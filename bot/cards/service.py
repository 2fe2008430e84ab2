"""Awarding cards and taking them back. They are kept with the person, by game, oldest first."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.people.service import enrol
from bot.store.unit_of_work import UnitOfWork
from engine.games.registry import GAMES
from engine.messages import join, msg
from engine.person import Person, surname_first
from engine.refusals import BadInput, IllegalMove, NotFound
from engine.words import listed, shown

MOST_AWARDS = 30  # to one pupil in one game


class Card(NamedTuple):
    """A card that can be awarded."""

    game: str
    key: str
    name: str

    @property
    def value(self) -> str:
        return f"{self.game}/{self.key}"


CARDS = [Card(game.key, key, name) for game in GAMES.values() for key, name in game.awardable.items()]


def card_called(typed: str) -> Card:
    words = typed.casefold()
    exact = [card for card in CARDS if words in (card.value, card.key, card.name.casefold())]
    found = exact or [card for card in CARDS if words in card.name.casefold()]
    if len(found) != 1:
        keys = listed((card.key for card in found or CARDS), "or")
        raise BadInput(
            msg("I cannot tell which card {typed} is. Type {keys}.", typed=shown(typed), keys=keys)
        )
    return found[0]


def collection(person: Person) -> str:
    """Name somebody's cards."""
    names = [
        GAMES[game].awardable.get(key, key)
        for game, keys in person.awards.items()
        if game in GAMES
        for key in keys
    ]
    return join(", ", names) or msg("no cards")


async def holders(uow: UnitOfWork) -> list[Person]:
    people = [person for person in await uow.find(Person) if person.awards]
    return sorted(people, key=lambda person: surname_first(person.name))


async def award(uow: UnitOfWork, pupil: Person, card: Card) -> Person:
    held = pupil.awards.get(card.game, ())
    if len(held) >= MOST_AWARDS:
        full = msg(
            "{name} has {most} cards already. Take one back first with /cards take.",
            name=pupil.name,
            most=MOST_AWARDS,
        )
        raise IllegalMove(full)
    await enrol(uow, pupil)
    return _hold(uow, pupil, card.game, (*held, card.key))


def take(uow: UnitOfWork, pupil: Person, card: Card) -> Person:
    held = list(pupil.awards.get(card.game, ()))
    if card.key not in held:
        missing = msg(
            "{name} does not have {card}. They have {cards}.",
            name=pupil.name,
            card=card.name,
            cards=collection(pupil),
        )
        raise NotFound(missing)
    held.remove(card.key)
    return _hold(uow, pupil, card.game, held)


def take_all(uow: UnitOfWork, pupils: Sequence[Person]) -> None:
    for pupil in pupils:
        uow.save(pupil.but(awards={}))


def _hold(uow: UnitOfWork, pupil: Person, game: str, keys: Sequence[str]) -> Person:
    awards = {**pupil.awards, game: tuple(keys)}
    pupil = pupil.but(awards={name: held for name, held in awards.items() if held})
    uow.save(pupil)
    return pupil
