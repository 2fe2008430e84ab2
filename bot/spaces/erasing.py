"""Erasing people's histories a piece at a time, since a year's in one commit would hold up every other write.

The commit that erases who somebody is also puts their id in `Space.erasing`. For as long as it is there, readers
leave out what is left of them and the space is due, so the scheduler finishes whatever a crash has interrupted.
"""

from collections.abc import Awaitable, Callable, Iterable

from adapters.storage.store import Erase
from bot.registry import Hook
from bot.spaces.models import Space
from bot.spaces.service import space_of
from bot.store.unit_of_work import UnitOfWork
from engine.ids import PersonId

# Erases as much of somebody's history as suits one commit, and says whether the feature had any left.
ERASE_PIECE: Hook[Callable[[UnitOfWork, PersonId], Awaitable[bool]]] = Hook()


async def begin(uow: UnitOfWork, people: Iterable[PersonId]) -> None:
    space = await space_of(uow)
    uow.save(space.but(erasing=(*space.erasing, *people)))


async def being_erased(uow: UnitOfWork) -> frozenset[str]:
    return frozenset((await space_of(uow)).erasing)


async def erase_a_piece(uow: UnitOfWork, person: PersonId) -> bool:
    """Go on erasing somebody, and say whether another commit is needed. Several may do this at once."""
    for erase_from_feature in uow.registry.all(ERASE_PIECE):
        if await erase_from_feature(uow, person):
            return True
    # Even if another has just done this, since a caller knows that the disk is clean only from a commit of its own.
    uow.erasures.append(Erase(person=person))
    space = await space_of(uow)
    if person in space.erasing:
        uow.save(space.but(erasing=tuple(each for each in space.erasing if each != person)), attended=True)
    return False


async def carry_on(uow: UnitOfWork, space: Space) -> None:
    """Do the next piece for the scheduler, and have it come straight back if there is more."""
    if await erase_a_piece(uow, space.erasing[0]) or space.erasing[1:]:
        uow.wake(Space, space.id)
