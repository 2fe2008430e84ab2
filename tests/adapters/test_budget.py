import asyncio
import time

import pytest

from adapters.budget import Budget, RealTimer
from adapters.token_bucket import Rate

pytestmark = pytest.mark.virtual_time


async def served_at(calls):
    """Give the second at which each call is let through, by a budget of one a second that has just been used."""
    budget = Budget(Rate(burst=1, gap=1), RealTimer())
    budget.spend()
    began = time.monotonic()

    async def call(options):
        await budget.take(**options)
        return round(time.monotonic() - began)

    return await asyncio.gather(*(call(options) for options in calls))


async def test_a_long_queue_does_not_delay_another_party():
    seconds = await served_at([{"party": "busy", "urgent": True}] * 100 + [{"party": "quiet"}] * 2)
    assert seconds[-2:] == [2, 4]
    assert sorted(seconds) == list(range(1, 103))


async def test_within_a_party_the_urgent_go_first_and_the_rest_in_order():
    assert await served_at([{}, {}, {"urgent": True}]) == [2, 3, 1]
