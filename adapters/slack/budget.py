"""A budget for each of Slack's channels."""

from adapters.budget import Budget, Rate
from adapters.slack.timing import Timing

__all__ = ["Budget", "ChannelBudgets"]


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
