"""Redrawing the boards that an outage has made wrong, since a countdown is drawn as a time of day."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from adapters.storage.store import Key
from bot.records.desk import Desk
from bot.records.documents import Posted
from bot.records.draft import Draft
from bot.records.kinds import KINDS
from bot.records.places import redraw
from bot.upkeep.subjects import SUBJECTS
from engine.table.model import Table


async def redraw_countdowns(desk: Desk, affected: Callable[[str], bool]) -> None:
    """Visit every affected space, even one with nothing to redraw, which also puts its clock on record."""
    by_space: defaultdict[str, list[Key]] = defaultdict(list)
    # Every space is due to be tidied, and whatever shows a countdown is due when that ends.
    for key, _ in await desk.store.due(math.inf):
        by_space[key.space].append(key)
    for space, keys in by_space.items():
        if affected(space):
            await desk.transact(space, partial(_redraw, keys))


async def _redraw(keys: Sequence[Key], draft: Draft) -> None:
    for key in keys:
        if key.kind == KINDS[Table].name:
            table = await draft.get(Table, key.id)
            if table and _is_timed(table):  # thousands may be idle, and drawing them all would be slow
                redraw(draft, key.id)
        elif key.kind in SUBJECTS or key.kind == KINDS[Posted].name:
            # A Posted that is due failed during the outage, and need not wait out its backoff.
            redraw(draft, key.id)


def _is_timed(table: Table) -> bool:
    return bool(table.ends_at) or any(clock.deadline for clock in table.clocks.values())
