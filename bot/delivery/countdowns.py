"""Redrawing the boards that an outage has made wrong, since a countdown is drawn as a time of day."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from adapters.storage.store import Key
from bot.delivery.models import BOARD_MESSAGE
from bot.delivery.subjects import redraw, subjects_in
from bot.store.database import Database
from bot.store.documents import kinds_in
from bot.store.unit_of_work import UnitOfWork

MOST_AT_ONCE = 50  # documents in memory, of the thousands that may be idle


async def redraw_countdowns(database: Database, affected: Callable[[str], bool]) -> None:
    """Visit every affected space, even one with nothing to redraw, which also puts its clock on record."""
    by_space: defaultdict[str, list[Key]] = defaultdict(list)
    # Every space is due to be tidied, and whatever shows a countdown is due when that ends.
    for key, _ in await database.store.due(math.inf):
        by_space[key.space].append(key)
    for space, keys in by_space.items():
        if affected(space):
            for first in range(0, len(keys), MOST_AT_ONCE):
                await database.transact(space, partial(_redraw, keys[first : first + MOST_AT_ONCE]))


async def _redraw(keys: Sequence[Key], uow: UnitOfWork) -> None:
    uow.is_sweep = True
    subjects = subjects_in(uow.registry)
    for model, kind in kinds_in(uow.registry).items():
        if kind.name in subjects:  # together, so that each is at hand below
            await uow.get_all(model, (key.id for key in keys if key.kind == kind.name))
    for key in keys:
        # A board that is due failed during the outage, and need not wait out its backoff.
        has_failed = key.kind == BOARD_MESSAGE.name
        if has_failed or (key.kind in subjects and await subjects[key.kind].has_countdown(uow, key.id)):
            redraw(uow, key.id)
