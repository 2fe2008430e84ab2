"""Serving a `Store` that somebody wrote for the first release, when the protocol had fewer methods.

Such a store knows nothing of `Change.following`, so it must be given one request's change at a time. It may also
overlook an erasure's subject and kind, and so erase far too much.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from adapters.storage.store import Change, Erase, Fact, FactSpan, Record, Store

PERSONAL_KINDS = ("mark", "held answer")  # the kinds of fact that Recess files under a person
_TRIAL = "trial of erasing"  # the name of a space, and of the kind of its facts


def up_to_date(store: Store) -> Store:
    return store if hasattr(store, "fact_spans") else cast("Store", OlderStore(store))


class OlderStore:
    """The newer methods, made slowly out of the older ones. The rest are the store's own."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._personal_kinds = set(PERSONAL_KINDS)
        self._erases_narrowly: bool | None = None
        self._committing = asyncio.Lock()  # so that no fact arrives between being read and being written back

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    async def scan(self, space: str, kind: str, ids: Sequence[str]) -> Sequence[Record]:
        return await self._store.get(space, kind, ids)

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
        self._personal_kinds.update(fact.kind for fact in change.facts if fact.person)
        async with self._committing:
            if any(map(_is_narrow, change.erasures)) and not await self._can_erase_narrowly():
                change = await self._with_broad_erasures(change)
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
        """Erase all the facts of each person whom a narrow erasure touches, and write the rest of them back."""
        narrow = list(filter(_is_narrow, change.erasures))
        facts = [
            fact
            for kind in sorted(self._personal_kinds)
            for fact in await self._store.facts(change.space, kind)
        ]
        touched = {fact.person for fact in facts if fact.person and _is_erased(fact, narrow)}
        spared = [fact for fact in facts if fact.person in touched and not _is_erased(fact, change.erasures)]
        broad = [erase for erase in change.erasures if not _is_narrow(erase)]
        return replace(
            change,
            erasures=[*broad, *(Erase(person) for person in sorted(touched))],
            facts=[*spared, *change.facts],
        )


def _is_narrow(erase: Erase) -> bool:
    return erase.subject is not None or erase.kind is not None


def _is_erased(fact: Fact, erasures: Sequence[Erase]) -> bool:
    return any(
        erase.person in (None, fact.person)
        and erase.subject in (None, fact.subject)
        and erase.kind in (None, fact.kind)
        and (erase.before is None or fact.at < erase.before)
        for erase in erasures
    )
