"""The one description of every command, from which registration, parsing, help and the reference all follow.

A button is a command too: its id names an entry here, so it is authorised exactly as typing it would be.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from adapters.chat import Command, Parameter, Reply, Suggestion
from bot.routing.call import Call

Handler = Callable[[Call], Awaitable[Reply]]
Completer = Callable[[Call], Awaitable[Sequence[Suggestion]]]
# An organiser is a teacher, or any member in a channel that is set up for clubs.
Access = Literal["anyone", "organiser", "teacher"]

# A parameter of this name gathers every `name=value` that the command does not know itself.
OPTIONS = "options"


@dataclass(frozen=True, slots=True)
class Entry:
    """A command and its handler. One with no summary can only be pressed.

    `on_mention` is the advice for somebody who names a person, where the command only looks as if it takes one.
    """

    name: str
    handler: Handler
    summary: str = ""
    parameters: tuple[Parameter, ...] = ()
    access: Access = "anyone"
    completers: Mapping[str, Completer] = field(default_factory=dict)
    on_mention: str = ""

    @property
    def usage(self) -> str:
        words = (
            "[option=value ...]" if p.name == OPTIONS else f"<{p.name}>" if p.required else f"[{p.name}]"
            for p in self.parameters
        )
        return " ".join((f"/{self.name}", *words))


class Section:
    """The commands of one module, gathered by its decorator. `word` is the first word that they share, if any."""

    def __init__(self, word: str = "", summary: str = "") -> None:
        self.word, self.summary = word, summary
        self.entries: list[Entry] = []

    def __call__(
        self,
        name: str,
        summary: str = "",
        *parameters: Parameter,
        access: Access = "anyone",
        on_mention: str = "",
        **completers: Completer,
    ) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            words = f"{self.word} {name}".strip()
            self.entries.append(Entry(words, handler, summary, parameters, access, completers, on_mention))
            return handler

        return add


class Catalogue:
    """Every command."""

    def __init__(self, sections: Iterable[Section]) -> None:
        self.entries: dict[str, Entry] = {}
        self.groups: dict[str, str] = {}
        for section in sections:
            self.entries.update((entry.name, entry) for entry in section.entries)
            if section.summary:
                self.groups[section.word] = section.summary
        self.typed = {name: entry for name, entry in self.entries.items() if entry.summary}
        self.commands = [Command(tuple(e.name.split()), e.summary, e.parameters) for e in self.typed.values()]

    def under(self, word: str) -> list[Entry]:
        return [entry for name, entry in self.typed.items() if name.startswith(f"{word} ")]
