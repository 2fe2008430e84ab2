"""Small pieces of English."""

from collections.abc import Iterable
from datetime import UTC, datetime
from difflib import get_close_matches


def count(number: int, one: str, many: str = "") -> str:
    """Give "1 space" or "3 spaces"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Iterable[str], last: str = "and", most: int = 100) -> str:
    """Give "Ana, Ben and Cy", or past `most` names "Ana, Ben and 9 more"."""
    names = list(items)
    if len(names) > most:
        names[most:] = [f"{len(names) - most} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def duration(seconds: float) -> str:
    """Give a length of time in the largest unit that leaves at least two of it."""
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return count(round(seconds / length), unit)
    return count(round(seconds), "second")


def date_of(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).date().isoformat()


def shown(typed: str) -> str:
    """Quote what somebody typed, back to them, at a length that fits any message."""
    return f'"{typed if len(typed) <= 40 else typed[:37] + "..."}"'


def did_you_mean(typed: str, known: Iterable[str], before: str = "") -> str:
    """Give "Did you mean ...?" for a near miss, or nothing."""
    close = get_close_matches(typed[:40].casefold(), list(known), n=1, cutoff=0.6)
    return f"Did you mean {before}{close[0]}?" if close else ""
