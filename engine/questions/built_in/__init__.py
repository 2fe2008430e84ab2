"""The banks that every space has without importing anything."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import yaml

from engine.messages import msg
from engine.questions.built_in import arithmetic, functions
from engine.questions.built_in.maths import generate
from engine.questions.model import Bank

DEFAULT_BANK = "medieval-japan"

_GENERATED = {**arithmetic.LEVELS, **functions.LEVELS}

# Each bank's name, and a line about it.
BUILT_IN: Mapping[str, str] = {
    DEFAULT_BANK: msg("Medieval Japan for ages 11 to 14, from Prince Shōtoku to the shoguns"),
    **{name: level.summary for name, level in _GENERATED.items()},
}


@cache
def built_in_bank(name: str) -> Bank:
    """Load one of `BUILT_IN`. Any other name is a `KeyError`."""
    if name != DEFAULT_BANK:
        return generate(name, _GENERATED[name])
    text = files(__name__).joinpath("medieval_japan.yaml").read_text(encoding="utf-8")
    return Bank(name=name, questions=yaml.safe_load(text))
