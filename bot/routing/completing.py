"""Autocomplete, from the catalogue and from each command's own completers."""

import re
from collections.abc import Sequence

from adapters.chat import Parameter, Suggestion
from bot.routing import picking
from bot.routing.call import Call
from bot.routing.catalogue import OPTIONS, Catalogue, Entry
from bot.routing.parsing import find_entry
from engine.refusals import Refusal

MOST_SUGGESTIONS = 25


def command_words(catalogue: Catalogue, text: str) -> list[Suggestion] | None:
    """Suggest a command's first or second word, or None if the text has gone past them."""
    *done, typing = re.split(r"\s+", text.lstrip().removeprefix("/").casefold())
    if not done:
        summaries = {
            **{name: e.summary for name, e in catalogue.typed.items() if " " not in name},
            **catalogue.groups,
        }
        return [
            Suggestion(f"/{word}", summary) for word, summary in summaries.items() if word.startswith(typing)
        ]
    if len(done) == 1 and done[0] in catalogue.groups:
        words = ((entry.name.split()[1], entry.summary) for entry in catalogue.under(done[0]))
        return [Suggestion(word, summary) for word, summary in words if word.startswith(typing)]
    return None


async def values(call: Call, entry: Entry, parameter: Parameter, typing: str) -> list[Suggestion]:
    if picking.names_a_person(parameter):
        return await picking.suggestions(call, typing) if await picking.may_list_people(call, entry) else []
    offered: Sequence[Suggestion] = [Suggestion(choice, choice) for choice in parameter.choices]
    if completer := entry.completers.get(parameter.name):
        offered = await completer(call)
    words = typing.casefold().strip()
    fitting = [s for s in offered if words in s.value.casefold() or words in s.label.casefold()]
    return fitting[:MOST_SUGGESTIONS]


async def last_word(call: Call, text: str) -> list[Suggestion]:
    """Suggest what the last word of a typed command could be."""
    try:
        entry, _ = find_entry(call.catalogue, text)
    except Refusal:
        return []
    *done, typing = re.split(r"\s+", text.lstrip())
    parameters = {p.name: p for p in entry.parameters if p.name != OPTIONS and p.kind != "file"}
    name, equals, value = typing.partition("=")
    if equals and name in parameters:
        found = await values(call, entry, parameters[name], value)
        return [Suggestion(f"{name}={s.value}", s.label) for s in found]
    if typing.startswith("@") and (person := next(filter(picking.names_a_person, entry.parameters), None)):
        return await values(call, entry, person, typing)
    first = next(iter(parameters.values()), None)
    if first and (len(parameters) == 1 or (first.required and done[-1].casefold() == entry.name.split()[-1])):
        return await values(call, entry, first, typing)
    unused = (p for p in parameters.values() if not p.required and f"{p.name}=" not in text)
    return [Suggestion(f"{p.name}=", p.summary) for p in unused if p.name.startswith(typing)]
