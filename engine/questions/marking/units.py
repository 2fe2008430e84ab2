"""The names of units, which mean the same however they are written after a number.

Not translated: these names are matched against answers, and are never shown.
"""

from collections.abc import Sequence

# The first name of each is the one that the others are read as. A name may also end in s.
_NAMES = """
    %, percent, per cent, percentage
    °, degree, deg
    °c, ° c, c, celsius, centigrade, degrees c, degrees celsius, degree celsius, degrees centigrade, ° celsius
    °f, ° f, f, fahrenheit, degrees f, degrees fahrenheit, degree fahrenheit, ° fahrenheit
    mm, millimetre, millimeter
    cm, centimetre, centimeter
    m, metre, meter
    km, kilometre, kilometer
    inch, inches, in
    ft, foot, feet
    yd, yard
    mi, mile
    mg, milligram
    g, gram, gramme
    kg, kilogram, kilo
    lb, pound
    oz, ounce
    ml, millilitre, milliliter
    l, litre, liter
    ms, millisecond
    s, sec, second
    min, minute
    h, hr, hour
    day
    week
    yr, year
    m/s, m / s, m s, metres per second, meters per second
    km/h, km / h, km h, kph, km per hour, kilometres per hour, kilometers per hour
    mph, miles per hour
    n, newton
    j, joule
    w, watt
    v, volt
    hz, hertz
    ω, ohm
    $, dollar
    €, euro
    ¥, yen
    am, a m
    pm, p m
    ad, a d, ce, c e
    bc, b c, bce, b c e
"""
_LONGEST = 3


def _index() -> dict[str, str]:
    rows = [line.strip().split(", ") for line in _NAMES.strip().splitlines()]
    plurals = {f"{name}s": row[0] for row in rows for name in row if len(name) > 1}
    return plurals | {name: row[0] for row in rows for name in row}


_UNITS = _index()


def unit_named(pieces: Sequence[str]) -> tuple[str, int] | None:
    """Read the unit that the pieces begin with. Return it and how many pieces it took."""
    for length in range(min(len(pieces), _LONGEST), 0, -1):
        if unit := _UNITS.get(" ".join(pieces[:length])):
            return unit, length
    return None
