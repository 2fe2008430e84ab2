"""Accepting a typed key's terms and factors in another order. Nothing is worked out.

Not translated: these names are matched against answers, and are never shown.
"""

import re
from functools import lru_cache

from engine.questions.marking import verdicts
from engine.questions.marking.algebra.asked import Ask, asked_in
from engine.questions.marking.algebra.copies import is_copied
from engine.questions.marking.algebra.parser import letters_in, parse
from engine.questions.marking.algebra.shapes import same_shape
from engine.questions.marking.algebra.symbols import plain_algebra
from engine.questions.marking.algebra.trees import Algebra, Letter, Relation, unknowns
from engine.questions.marking.forms import KEYS_IN_PLAY
from engine.questions.marking.units import unit_named
from engine.questions.marking.verdicts import Verdict

_ELEMENTS = """
    H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr Rb Sr Y Zr
    Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb Lu Hf Ta W Re Os Ir
    Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu Am Cm Bk Cf Es Fm Md No Lr
"""
_ELEMENT = "|".join(_ELEMENTS.split())
_COMPOUND = re.compile(rf"\d* ?(?:\(?(?:{_ELEMENT})\d*(?:\)\d*)?)+(?: ?\((?:s|l|g|aq)\))?")
_SYMBOLS_OF_ELEMENTS = re.compile(f"(?:{_ELEMENT})+")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_AMOUNT = re.compile(r"[-\d.,/ ]+(?:\*? ?10\^\S+ )?(?P<unit>(?!or |and )[^\W\d_][^+=<>()]*)")
_SIDES = re.compile(r"(<?-+>|⇌|=)")
# Where b·a need not be a·b, and y = x is not x = y.
_ORDER_COUNTS = re.compile(
    r"```|\b(?:matri[xc]|dimensions\b|cross product|vector product|concatenat|strings?\b|code\b|pseudocode"
    r"|program|python|java|assign)",
    re.IGNORECASE,
)


def reordered(key: str, typed: str, prompt: str) -> Verdict:
    """Mark an answer that may be its key in another order."""
    if not _may_be_reordered(key, prompt):
        return verdicts.DIFFERENT
    if not _is_same_algebra(key, typed) and not _is_same_recipe(_flat(key), _flat(typed)):
        return verdicts.DIFFERENT
    return verdicts.COPIED if is_copied(prompt, key, typed) else verdicts.SAME_MEANING


@lru_cache(maxsize=KEYS_IN_PLAY)
def _may_be_reordered(key: str, prompt: str) -> bool:
    """Rule out most keys, which are words or numbers, with no need to look at the answer."""
    if not _letters_are_factors(plain_algebra(key)) and not _is_recipe(_flat(key)):
        return False
    return Ask.ORDER not in asked_in(prompt) and not _ORDER_COUNTS.search(prompt)


def _is_same_algebra(key: str, typed: str) -> bool:
    if not _letters_are_factors(plain_algebra(key)):
        return False
    letters = letters_in(key)
    wanted = parse(key, letters)
    given = parse(typed, letters) if wanted else None
    if not wanted or not given or not same_shape(wanted, given):
        return False
    return _assigned(wanted) is None or _assigned(wanted) == _assigned(given)


def _letters_are_factors(key: str) -> bool:
    """Tell 2ab from the word "on", the salt NaCl, and 5 mg."""
    runs = _LETTERS.findall(key)
    if not re.search(r"[-+*/^=<>≤≥(]|\d ?[^\W\d_]|sqrt", key):
        return False
    if any(_is_chemical(run, key) for run in runs):
        return False
    if "=" not in key and any(run.istitle() and len(run) > 2 for run in runs):  # Ctrl + C
        return False
    if amount := _AMOUNT.fullmatch(key):
        return not _is_unit(amount["unit"], spaced=key[amount.start("unit") - 1] == " ")
    if re.fullmatch(r"[^\W\d_]+(?:[-/][^\W\d_]+)+", key):  # ab/c, but not AC/DC, km/h or yo-yo
        return all(run.islower() and list(run) == sorted(run) and not unit_named([run]) for run in runs)
    return True


def _is_chemical(run: str, key: str) -> bool:
    is_physics = "=" in key and (run.isupper() or run.istitle())  # P = IV, W = Pt
    return _SYMBOLS_OF_ELEMENTS.fullmatch(run) is not None and not is_physics


def _is_unit(text: str, *, spaced: bool) -> bool:
    first = re.split(r"[\W\d]", text)[0]
    if len(first) == 1:
        return spaced and unit_named([first.lower()]) is not None
    is_known = unit_named([first.lower()]) is not None or first in ("st", "nd", "rd", "th")
    return is_known or not first.islower() or (spaced and first not in ("pi", "sqrt"))


def _assigned(algebra: Algebra) -> str | None:
    """Name what is assigned to, if this may be a line of a program, as x = y and x = x + 1 may."""
    match algebra.clauses:
        case (Relation(Letter(name), "=", right),) if isinstance(right, Letter) or name in unknowns(right):
            return name
    return None


def _flat(text: str) -> str:
    return re.sub(r"_\(?(\d+)\)?|(?<=\^)\((\d+)\)", lambda found: found[1] or found[2], plain_algebra(text))


def _is_same_recipe(key: str, typed: str) -> bool:
    """Compare sums and products of whole names, such as 2H2 + O2 -> 2H2O, or area = length * width."""
    return _is_recipe(key) and _recipe(key) == _recipe(typed)


def _is_recipe(key: str) -> bool:
    is_chemistry = all(_COMPOUND.fullmatch(term.strip()) for term in key.split("+"))
    if not is_chemistry and not _SIDES.search(key) and " * " not in key:
        return False  # Between other words, a plus sign may mean "and then".
    names = [
        name for name in re.split(r"[+*]", _SIDES.sub("+", key)) if not _COMPOUND.fullmatch(name.strip())
    ]
    # Brackets, minus signs and charges take more than cutting at each sign.
    return all(re.fullmatch(r"[\w .^]+", name) and name.strip() for name in names)


def _recipe(text: str) -> list[list[list[str]]]:
    sides = _SIDES.split(text.casefold().replace(" ", ""))
    return [sorted(sorted(term.split("*")) for term in side.split("+")) for side in sides]
