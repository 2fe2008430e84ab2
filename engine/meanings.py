"""What a paragraph says, as data, for a platform that can draw it better than words can.

A meaning tells a reader no more than its paragraph does.
"""

from engine.values import value_class


@value_class
class Picks:
    """An answer, or part of one, by the keys of its options. A typed answer has none.

    With `ordered`, the first is what comes first, or what goes with the first term, and so on.
    """

    keys: tuple[str, ...]
    ordered: bool = False


@value_class
class Headcount:
    """How many have answered, out of how many. It is `final` once no more can."""

    count: int
    total: int
    final: bool = False


@value_class
class Rank:
    """A place, from 1, and who has it. `points` is in words, and is empty where they are not told."""

    place: int
    names: str
    points: str = ""


@value_class
class Ranking:
    """The leaders so far, or with `final` the podium."""

    ranks: tuple[Rank, ...]
    final: bool = False


@value_class
class TableLine:
    """One table: who sits at it, and some phrases that say how it is getting on."""

    name: str
    players: str
    progress: tuple[str, ...]
    finished: bool = False


@value_class
class TableList:
    """All of a class's tables, even where the paragraph has room for only some."""

    tables: tuple[TableLine, ...]


@value_class
class Roll:
    """The names of some who have joined, and how many `more` there are."""

    names: tuple[str, ...]
    more: int = 0


@value_class
class Invitation:
    """How to join, which is no use to somebody who has. The game cannot start until `needed` more have."""

    needed: int = 0


@value_class
class Verdicts:
    """The seats whose latest answer the news tells of, by how it went."""

    right: tuple[int, ...] = ()
    wrong: tuple[int, ...] = ()


@value_class
class Winners:
    """The seats that have won."""

    seats: tuple[int, ...]


Meaning = Picks | Headcount | Ranking | Roll | Invitation | Verdicts | Winners | TableList
