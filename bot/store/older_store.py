"""Serving a `Store` that somebody wrote for the first release, when the protocol had fewer methods.

Such a store knows nothing of `Change.following`, so it must be given one request's change at a time. It may also
overlook an erasure's subject and kind, and so erase far too much.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, cast

from adapters.storage.store import Change, Erase, Fact, FactSpan, Record, Store, is_up_to_date

_HELD = "held answer"
PERSONAL_KINDS = ("mark", _HELD)  # the kinds of fact that Recess files under a person
# Held answers are erased after every question. They are filed under this and the person, so nothing else goes too.
_HELD_FOR = "held for "
_TRIAL = "trial of erasing"  # the name of a space, and of the kind of its facts


def up_to_date(store: Store) -> Store:
    if is_up_to_date(store) or isinstance(store, OlderStore):
        return store
    return cast("Store", OlderStore(store))


class OlderStore:
    """The newer methods, made slowly out of the older ones. The rest are the store's own."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._erases_narrowly: bool | None = None
        self._committing = asyncio.Lock()  # so that no fact arrives between being read and being written back

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    async def scan(self, space: str, kind: str, ids: Sequence[str]) -> Sequence[Record]:
        return await self._store.get(space, kind, ids)

    async def facts(self, space: str, kind: str, **filters: Any) -> Sequence[Fact]:
        if kind != _HELD:
            return await self._store.facts(space, kind, **filters)
        person = filters.pop("person", None)
        stored = await self._store.facts(space, kind, **filters)
        held = (fact._replace(person=fact.person.removeprefix(_HELD_FOR)) for fact in stored)
        return [fact for fact in held if person in (None, fact.person)]

    async def facts_mentioning(self, space: str, kind: str, words: Sequence[str]) -> Sequence[Fact]:
        facts = await self._store.facts(space, kind)
        return [fact for fact in facts if any(word in fact.body for word in words)]

    async def fact_spans(
        self, space: str, kind: str, *, subject: str | None = None, person: str | None = None
    ) -> Sequence[FactSpan]:
        times = defaultdict(list)
        for fact in await self._store.facts(space, kind, subject=subject, person=person):
            times[fact.subject].append(fact.at)
        return [FactSpan(name, len(ats), min(ats), max(ats), len(ats)) for name, ats in times.items()]

    async def numbered_facts(
        self, space: str, kind: str, subjects: Sequence[str], *, person: str | None = None
    ) -> Sequence[tuple[int, Fact]]:
        """Number each subject's facts by themselves, which is enough to order those of one instant."""
        numbered: list[tuple[int, Fact]] = []
        for subject in subjects:
            numbered += enumerate(await self._store.facts(space, kind, subject=subject, person=person), 1)
        return numbered

    async def commit(self, change: Change) -> None:
        is_affected = change.erasures or any(fact.kind == _HELD for fact in change.facts)
        async with self._committing:
            if is_affected and not await self._can_erase_narrowly():
                change = await self._with_broad_erasures(_with_held_apart(change))
            await self._store.commit(change)

    async def _can_erase_narrowly(self) -> bool:
        """Find out by trying. A store that only passes its changes on to one of ours can."""
        if self._erases_narrowly is None:
            await self._store.commit(Change(_TRIAL, facts=[Fact(_TRIAL, "spared", "", 0, "")]))
            await self._store.commit(Change(_TRIAL, erasures=[Erase(subject="another")]))
            self._erases_narrowly = bool(await self._store.facts(_TRIAL, _TRIAL))
            await self._store.commit(Change(_TRIAL, purge=True))
        return self._erases_narrowly

    async def _with_broad_erasures(self, change: Change) -> Change:
        """Erase by person and time alone, as the first release did, and write back what was to be spared."""
        narrow = list(filter(_is_narrow, change.erasures))
        if not narrow:
            return change
        facts = [fact for kind in PERSONAL_KINDS for fact in await self._store.facts(change.space, kind)]
        widened = dict.fromkeys(
            Erase(fact.person, erase.before)
            for erase in narrow
            for fact in facts
            if fact.person and _is_erased(fact, [erase])
        )
        spared = [
            fact for fact in facts if _is_erased(fact, widened) and not _is_erased(fact, change.erasures)
        ]
        broad = [erase for erase in change.erasures if not _is_narrow(erase)]
        return replace(change, erasures=[*broad, *widened], facts=[*spared, *change.facts])


def _with_held_apart(change: Change) -> Change:
    facts = [
        fact._replace(person=_HELD_FOR + fact.person) if fact.kind == _HELD else fact for fact in change.facts
    ]
    twins = [erase._replace(person=_HELD_FOR + erase.person) for erase in change.erasures if erase.person]
    return replace(change, facts=facts, erasures=[*change.erasures, *twins])


def _is_narrow(erase: Erase) -> bool:
    return erase.subject is not None or erase.kind is not None


def _is_erased(fact: Fact, erasures: Iterable[Erase]) -> bool:
    return any(
        erase.person in (None, fact.person)
        and erase.subject in (None, fact.subject)
        and erase.kind in (None, fact.kind)
        and (erase.before is None or fact.at < erase.before)
        for erase in erasures
    )
