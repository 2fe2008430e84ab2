"""Where in a file an item is, in words that go in a report: "row 12".

If a file holds several sheets or files, a prefix names the one that is meant: "sheet “Week 2”, row 12".
"""

from engine.messages import msg


def row(number: int) -> str:
    # Translators: a row of a spreadsheet.
    return msg("row {number}", number=number)


def line(number: int) -> str:
    return msg("line {number}", number=number)


def question(number: int) -> str:
    return msg("question {number}", number=number)


def card(number: int) -> str:
    # Translators: a flash card.
    return msg("card {number}", number=number)


_UNITS = {"row": row, "line": line, "question": question, "card": card}


def numbered(unit: str, number: int) -> str:
    """Name a place by its unit. A caller's own word for the unit is used as it is."""
    if unit in _UNITS:
        return _UNITS[unit](number)
    return unit + f" {number}"


def in_sheet(name: str) -> str:
    return msg("sheet “{name}”", name=name) + ", "


def in_file(path: str) -> str:
    """Give the prefix for a file inside a zip."""
    return path.rpartition("/")[2] + ", "
