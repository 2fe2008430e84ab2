"""The kinds of thing that the valley holds. world.py lists the things themselves."""

from typing import Literal

from pydantic import SkipValidation

from engine.frozen import Frozen
from engine.messages import msg

Job = Literal["shoo", "search", "brew"]
Power = Literal["twice", "both", "stride", "extra", "sixes", "fours", "steady", "toss", "tidy", "padded"]
Mischief = Literal["nibbles", "pinches", "hides roads", "drips", "gulps"]

JOBS: tuple[Job, ...] = ("shoo", "search", "brew")
ROLES: dict[Job, str] = {"shoo": msg("Warrior"), "search": msg("Rogue"), "brew": msg("Scholar")}

# A field that holds a message. Validating it as a `str` would leave only its English.
Words = SkipValidation[str]


class MapHex(Frozen):
    """One place on the map."""

    name: Words
    terrain: str
    road: bool = False
    dragonfly: bool = False


class Thing(Frozen):
    """Anything with a name and a picture."""

    name: Words
    emoji: str


class Ingredient(Thing):
    """Something that goes into drinks. `counted` is a template for an amount of it: "{count} lemons"."""

    plural: Words
    counted: Words = "{count}"


class DrinkRecipe(Thing):
    """A drink. Only doubles reveal a surprise, which can stand in for a drink in the order."""

    takes: tuple[str, ...]
    successes: int
    surprise: bool = False


class BonusDie(Frozen):
    """One more die for a job: anywhere, only on some terrains, or only beside a friend."""

    job: Job
    on: tuple[str, ...] = ()
    with_friend: bool = False


class Ability(Thing):
    """A treasure, or what half of a character can do."""

    does: Words
    power: Power | None = None
    die: BonusDie | None = None


class Personality(Ability):
    """The half of a character that gives 3, 2 and 1 dice to the jobs in `ranks`."""

    ranks: tuple[Job, Job, Job]


class Creature(Ability):
    """The half of a character that gives 2 dice to one job and 1 to the others."""

    best: Job


class TroubleKind(Thing):
    """Something that makes for the still, a hex every `nights` nights."""

    does: Words
    successes: int
    nights: int = 2
    mischief: Mischief | None = None


class Festival(Frozen):
    """How much a team is asked to do."""

    days: int
    drinks: int
    troubles: int


class Pace(Frozen):
    """The festivals for two players and up. `leeway` is the days that easy adds and hard takes away."""

    leeway: int
    festivals: tuple[Festival, ...]


class World(Frozen):
    """Everything in the valley, under the keys that a stored game uses."""

    map: tuple[tuple[MapHex, ...], ...]
    ingredients: dict[str, Ingredient]
    terrains: dict[str, str]
    recipes: dict[str, DrinkRecipe]
    personalities: dict[str, Personality]
    kinds: dict[str, Creature]
    treasures: dict[str, Ability]
    troubles: dict[str, TroubleKind]
    paces: dict[str, Pace]
