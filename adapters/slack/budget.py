"""A budget for each of Slack's channels, and what a failed call does to one."""

from collections.abc import Iterator
from contextlib import contextmanager

from adapters.budget import Budget
from adapters.chat import ChatError
from adapters.slack.errors import RateLimited, Unreachable
from adapters.slack.timing import Timing
from adapters.token_bucket import Rate

__all__ = ["Budget", "ChannelBudgets", "charged"]


class ChannelBudgets:
    """A budget for each channel that has lately been used."""

    def __init__(self, rate: Rate, timing: Timing) -> None:
        self._rate = rate
        self._timing = timing
        self._budgets: dict[str, Budget] = {}

    def __getitem__(self, channel: str) -> Budget:
        if channel not in self._budgets:
            self._budgets = {key: budget for key, budget in self._budgets.items() if not budget.idle}
            self._budgets[channel] = Budget(self._rate, self._timing)
        return self._budgets[channel]


@contextmanager
def charged(budget: Budget) -> Iterator[None]:
    """Make a call that a budget has counted. A refusal costs nothing, and a 429 holds back all who follow."""
    try:
        yield
    except Unreachable:
        raise  # it may have landed
    except ChatError as error:
        budget.refund()
        if isinstance(error, RateLimited):
            budget.pause(error.seconds)
        raise
