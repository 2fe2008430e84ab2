"""Commands that name a person: what the parser needs to know of people, and a list to pick the right one from."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from adapters.chat import Parameter, Reply, Suggestion
from bot.registry import Hook
from bot.routing.call import Call
from bot.routing.catalogue import Entry
from engine.controls import Route
from engine.messages import msg, sentences
from engine.refusals import NotFound
from engine.screen import MAX_CONTROL_ID, Menu, MenuOption, say


@dataclass(frozen=True, slots=True)
class NameReader:
    """How people's names are read.

    Attributes:
        quote_names: Puts quotes round each known name that has a space, so that it fills one parameter.
        suggest: Offers the people who fit what has been typed so far, if the caller may see who is here.
    """

    quote_names: Callable[[Call, str], Awaitable[str]]
    suggest: Callable[[Call, str], Awaitable[list[Suggestion]]]


NAME_READER: Hook[NameReader] = Hook()


class UnclearName(NotFound):
    """A name fits nobody, or more than one. `parameters` are the options that it was typed in."""

    def __init__(self, text: str, parameters: Sequence[str], candidates: Sequence[MenuOption]) -> None:
        super().__init__(text)
        self.parameters = parameters
        self.candidates = candidates


class _AtCommand(NamedTuple):
    command: str
    parameter: str  # the one that is being picked
    other_options: str


# It has no entry of its own, since it stands for the typed command with the name put right.
PICKED = Route("picked", _AtCommand)


def names_a_person(parameter: Parameter) -> bool:
    return parameter.kind in ("person", "mentionable")


def offer(call: Call, entry: Entry, unclear: UnclearName) -> Reply:
    """Refuse an unclear name, with a list that runs the command again for whoever is picked."""
    others = {name: value for name, value in call.args.items() if name not in unclear.parameters}
    menu_id = PICKED(entry.name.replace(" ", "."), unclear.parameters[0], urlencode(others, safe="@<>#"))
    if not unclear.candidates or len(menu_id) > MAX_CONTROL_ID:
        return Reply(say(str(unclear)), ok=False)
    menu = Menu(menu_id, msg("Pick somebody"), tuple(unclear.candidates))
    return Reply(say(sentences(str(unclear), msg("Or pick from this list.")), menu), ok=False)


def read_pick(target: Sequence[str], values: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """Give the name of the command that a list was for, and its options with the person who was picked."""
    command, parameter, others = (*target, "", "", "")[:3]
    options = dict(parse_qsl(others))
    options[parameter] = values.get("value", "")
    return command.replace(".", " "), options
