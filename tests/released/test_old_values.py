"""What a program could do with the first release's frozen dataclasses, it can do with a `value_class`."""

import copy
import pickle
from dataclasses import dataclass, replace

import pytest

from engine.screen import Jump


@dataclass(frozen=True)
class WithAField(Jump):
    extra: int = 0


@dataclass(frozen=True, init=False)
class WithItsOwnInit(Jump):
    def __init__(self):
        super().__init__("own", channel="general")


@pytest.mark.parametrize("value", [Jump("a", "b"), WithAField("a", "b", extra=3), WithItsOwnInit()])
def test_a_value_or_a_frozen_subclass_can_be_copied_and_pickled(value):
    assert copy.copy(value) == copy.deepcopy(value) == value
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(value, protocol)) == value


def test_a_frozen_subclass_has_its_bases_fields():
    assert (WithItsOwnInit().label, WithItsOwnInit().channel) == ("own", "general")
    assert replace(WithAField("a", "b", extra=3), thread="c") == WithAField("a", "b", "c", 3)
