"""Finding people, and joining their names to seats."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher

from adapters.chat import User
from bot.records.documents import ONLY, Account, Note, Space
from bot.records.draft import Draft
from bot.records.kinds import guest_called
from bot.records.places import DAY, space_of
from engine.person import FORGOTTEN, Person, clean_name, short_name
from engine.refusals import IllegalMove
from engine.screen import MAX_NAME
from engine.table.model import Table
from engine.words import did_you_mean, shown

_MENTION = re.compile(r"<@([^&>][^>]*)>")
_BY_ID = re.compile(r"#([a-z0-9]+)")


class UnclearPerson(IllegalMove):
    """A name fits nobody, or more than one. `parameters` are those of the command that it was typed in."""

    def __init__(self, text: str, candidates: Sequence[Person]) -> None:
        super().__init__(text)
        self.candidates = candidates
        self.parameters: tuple[str, ...] = ()


def reference_to(person: Person) -> str:
    """Give words that mean this person and no other, wherever a command takes one."""
    return f"<@{person.account}>" if person.account else f"#{person.id}"


async def by_account(draft: Draft, user: str) -> Person | None:
    account = await draft.get(Account, user)
    return await draft.get(Person, account.person) if account else None


async def recognise(draft: Draft, user: User) -> Person:
    """Give the person behind a user. A stranger is not stored until they `enrol`."""
    name, today = clean_name(user.name), draft.now // DAY * DAY
    person = await by_account(draft, user.id)
    if person is None:
        return Person(id=draft.luck.id(), name=name, account=user.id, seen=today)
    if (person.name, person.seen, person.account) != (name, today, user.id):
        # Of merged accounts, the one in use is the one to ping.
        others = tuple(account for account in person.accounts if account != user.id)
        person = person.but(name=name, seen=today, account=user.id, other_accounts=others)
        draft.save(person)
    return person


async def enrol(draft: Draft, person: Person) -> None:
    """Store somebody, now that something is to refer to them."""
    if await draft.get(Person, person.id):
        return
    draft.save(person)
    if person.account:
        draft.save(Account(id=person.account, person=person.id))
    if not await draft.get(Space, ONLY):
        draft.save(await space_of(draft))


async def guest(draft: Draft, name: str) -> Person:
    """Give the guest of a name, who is the same pupil every time that it is used."""
    name = clean_name(name)
    known = await draft.find(Person, guest_called(name))
    person = (known[0] if known else Person(id=draft.luck.id(), name=name)).but(seen=draft.now, removed=False)
    await enrol(draft, person)
    draft.save(person)
    return person


async def everybody(draft: Draft, named: Mapping[str, str]) -> list[Person]:
    """List those who are stored, and those whom the platform names but who have not played yet."""
    stored = await draft.find(Person)
    known = {account for person in stored for account in person.accounts}
    users = {found[1]: name for key, name in named.items() if (found := _MENTION.fullmatch(key))}
    strangers = (
        Person(id=draft.luck.id(), name=clean_name(name), account=user, seen=draft.now)
        for user, name in users.items()
        if user not in known and user != name  # the console takes any @word for a user of that name
    )
    return [*stored, *strangers]


async def drop_notes(draft: Draft, person: Person) -> None:
    """Drop what a platform keeps about somebody, which in a browser room is their sign-in."""
    for note in (await draft.get_all(Note, person.accounts)).values():
        draft.delete(note)


async def look_up(draft: Draft, typed: str, named: Mapping[str, str]) -> Person:
    """Find whom a teacher means by a mention or a name. They may not have been stored yet."""
    mention = _MENTION.fullmatch(typed.strip())
    word = mention[1] if mention else typed.strip().removeprefix("@")
    if person := await by_account(draft, word):
        return person
    if (by_id := _BY_ID.fullmatch(word)) and (person := await draft.get(Person, by_id[1])):
        return person
    known = [] if mention else await everybody(draft, named)
    matches = [person for person in known if person.name.casefold() == word.casefold()]
    if len(matches) > 1:
        text = f"More than one person is called {shown(word)}. Mention the one you mean with @."
        raise UnclearPerson(text, matches)
    if matches:
        return matches[0]
    for user, name in ((found[1], name) for key, name in named.items() if (found := _MENTION.fullmatch(key))):
        if word.casefold() in (user.casefold(), name.casefold()):
            stranger = Person(id=draft.luck.id(), name=clean_name(name), account=user, seen=draft.now)
            return await by_account(draft, user) or stranger
    hint = did_you_mean(word, (person.name for person in known))
    raise UnclearPerson(
        f"I do not know anybody called {shown(word)}. {hint or 'Mention them with @.'}",
        sorted(known, key=lambda person: -_likeness(word, person.name)),
    )


def _likeness(typed: str, name: str) -> float:
    typed, name = typed[:MAX_NAME].casefold(), name.casefold()
    return (typed in name) + SequenceMatcher(None, typed, name).ratio()


async def still_here(draft: Draft, ids: Iterable[str]) -> tuple[str, ...]:
    """Leave out those who have been erased or removed."""
    return tuple(id_ for id_, person in (await draft.get_all(Person, ids)).items() if not person.removed)


async def _public_names(draft: Draft, ids: Sequence[str]) -> dict[str, str]:
    """Give the names that a board may show, which leaves out those of people who are erased or removed."""
    people = await draft.get_all(Person, ids)
    if missing := [id_ for id_ in ids if id_ and id_ not in people]:
        merged = (await space_of(draft)).merged
        for id_ in missing:
            if person := await draft.get(Person, merged.get(id_, "")):
                people[id_] = person
    return {id_: person.name for id_, person in people.items() if not person.removed}


async def names_of(draft: Draft, ids: Iterable[str]) -> dict[str, str]:
    """Give a short name for each person, with a number after any that would otherwise be the same."""
    wanted = list(dict.fromkeys(ids))
    names = await _public_names(draft, wanted)
    return dict(zip(wanted, _distinct(names.get(id_, FORGOTTEN) for id_ in wanted), strict=True))


async def seat_names(draft: Draft, table: Table) -> tuple[str, ...]:
    names = await _public_names(draft, [player.person for player in table.players])
    return _distinct(
        "Computer" if player.kind == "computer" else names.get(player.person, FORGOTTEN)
        for player in table.players
    )


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in map(short_name, names):
        seen[name.casefold()] += 1
        number = seen[name.casefold()]
        distinct.append(name if number == 1 else f"{name[: MAX_NAME - 4]} {number}")
    return tuple(distinct)
