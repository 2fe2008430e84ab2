"""The banks that every space has without importing anything.

A data set is read only when its bank is first used.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from engine.messages import Language
from engine.questions.built_in import maths
from engine.questions.built_in.catalogue import CATALOGUE
from engine.questions.built_in.catalogue import DEFAULT_BANK as DEFAULT_BANK
from engine.questions.built_in.items import Item, to_bank
from engine.questions.model import Bank

# Each bank's name, and a line about it.
BUILT_IN: Mapping[str, str] = {name: about.summary for name, about in CATALOGUE.items()}


@cache
def built_in_bank(name: str) -> Bank:
    """Load one of `BUILT_IN`, in English. Any other name is a `KeyError`."""
    about = CATALOGUE[name]
    if about.level:
        return maths.generate(name, about.level)
    if about.items:
        from babel import Locale

        return to_bank(name, about.items(Locale("en", "GB"))).but(language=about.answers_in or "en")
    import yaml

    text = files(__name__).joinpath("medieval_japan.yaml").read_text(encoding="utf-8")
    return Bank(name=name, questions=yaml.safe_load(text), language="en")


@cache
def translated_bank(name: str, language: Language) -> Bank:
    """Compute one of `BUILT_IN` in another language. A bank that was written stays as it is."""
    about = CATALOGUE[name]
    if about.level:
        items: Iterable[Item] = maths.items(name, about.level)
    elif about.items:
        items = about.items(language.locale)
    else:
        return built_in_bank(name)
    return to_bank(name, items, language).but(language=about.answers_in or language.code)
