"""A handler's parameters are filled by name, and one that could not be is refused when it is declared."""

from typing import NamedTuple

import pytest

from adapters.chat import Parameter
from bot.routing.section import Section
from engine.controls import Route
from engine.ids import GroupId, TableId


class AtRound(NamedTuple):
    table_id: TableId
    round: int | None = None


PROBE = Route("probe", AtRound)
OPTIONS = (Parameter("round", "", "integer", minimum=1), Parameter("note", ""))


async def misspelt(call, tabel_id: TableId, round_: int, note: str): ...
async def wrong_id(call, table_id: GroupId, round_: int, note: str): ...
async def number_as_text(call, round_: str, note: str): ...
async def option_ignored(call, round_: int): ...


@pytest.mark.parametrize(
    ("handler", "complaint"),
    [
        (misspelt, "takes tabel_id, which is no option"),
        (wrong_id, "must take table_id as"),
        (number_as_text, "must take round as"),
        (option_ignored, r"does not take its options \['note'\]"),
    ],
)
def test_a_handler_that_does_not_fit_its_command_fails_at_import(handler, complaint):
    with pytest.raises(TypeError, match=complaint):
        Section().command(PROBE, "A probe", *OPTIONS)(handler)


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ({"text": "/probe"}, (None, 7, "")),
        ({"text": "/probe 3 12"}, (None, 3, "12")),
        ({"press": PROBE(TableId("abc"), 3)}, ("abc", 3, "")),
        ({"press": PROBE(TableId("abc"))}, ("abc", 7, "")),
        ({"press": "probe:abc:x"}, ("abc", 0, "")),
        ({"press": "probe:"}, ("", 7, "")),
        ({"press": "probe:abc", "value": {"table_id": "other", "note": "hi"}}, ("abc", 7, "hi")),
    ],
)
async def test_options_and_targets_arrive_with_their_types(school, line, arguments):
    section = Section()
    heard = []

    @section.command(PROBE, "A probe", *OPTIONS)
    async def probe(call, table_id: TableId | None = None, round_: int = 7, note: str = ""):
        heard.append((table_id, round_, note))
        return call.private("1")

    school.bot.catalogue.typed["probe"] = school.bot.catalogue.entries["probe"] = section.entries[0]
    await school.send(user="ana", **line)
    assert heard == [arguments]
