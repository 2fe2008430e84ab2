from typing import Literal

import pytest
from pydantic import Field, field_validator, model_validator

from engine.frozen import Frozen
from engine.options import Option, describe, read_options
from engine.refusals import Refusal


class Options(Frozen):
    laps: int = Field(3, ge=1, le=9, description="How far")
    pace: Literal["full", "quick"] = Field("full", description="How fast")

    @field_validator("laps")
    @classmethod
    def _is_lucky(cls, laps):
        if laps == 4:
            raise ValueError("Four laps is unlucky.")
        return laps

    @model_validator(mode="after")
    def _is_short_enough(self):
        if self.pace == "quick" and self.laps > 5:
            raise ValueError("A quick game has at most 5 laps.")
        return self


def test_options_are_described_from_the_model():
    assert describe(Options) == (
        Option("laps", "How far", 3, minimum=1, maximum=9),
        Option("pace", "How fast", "full", choices=("full", "quick")),
    )


def test_typed_values_are_read_and_the_rest_are_the_defaults():
    assert read_options(Options, {"laps": "9"}) == Options(laps=9, pace="full")


@pytest.mark.parametrize(
    ("model", "given", "advice"),
    [
        (Options, {"laps": "10"}, "laps must be a whole number from 1 to 9."),
        (Options, {"laps": "many"}, "laps must be a whole number from 1 to 9."),
        (Options, {"laps": 4}, "Four laps is unlucky."),
        (Options, {"pace": "slow"}, "pace can be full or quick."),
        (Options, {"pace": "quick", "laps": 6}, "A quick game has at most 5 laps."),
        (Options, {"lap": 2}, 'There is no option called "lap". Did you mean laps?'),
        (Options, {"fog": 2}, 'There is no option called "fog". The options are laps and pace.'),
        (Frozen, {"fog": 2}, 'There is no option called "fog". This game has no options.'),
    ],
)
def test_a_refusal_says_what_would_do(model, given, advice):
    with pytest.raises(Refusal) as refusal:
        read_options(model, given)
    assert str(refusal.value) == advice
