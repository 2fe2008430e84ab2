import pytest
from pydantic import PrivateAttr, ValidationError

from engine.frozen import Frozen


class Point(Frozen):
    x: int = 0
    y: int = 0
    z: int = 0


class Remembering(Point):
    _seen: int = PrivateAttr(7)


@pytest.mark.parametrize("model", [Point, Remembering])
def test_a_copy_is_what_pydantic_would_make(model):
    original = model(x=1)
    copy = original.but(y=2)
    assert type(copy) is model
    assert copy.__getstate__() == original.model_copy(update={"y": 2}).__getstate__()
    assert original.__getstate__() == model(x=1).__getstate__()
    with pytest.raises(ValidationError, match="frozen"):
        copy.x = 3


def test_a_copy_refuses_a_field_that_the_model_lacks():
    with pytest.raises(AttributeError, match="Point has no"):
        Point().but(w=1)
