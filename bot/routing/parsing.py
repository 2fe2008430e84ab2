"""Reading a typed command. Letter case and curly quotes do not matter, and `a=b` is the same as `a:b`."""

import re
from collections.abc import Mapping

from adapters.chat import Parameter
from bot.routing.catalogue import OPTIONS, Catalogue, Entry
from engine.refusals import IllegalMove
from engine.words import did_you_mean, listed, shown

_QUOTED = r"""["“”„][^"“”]*["“”]|['‘’][^'‘’]*['’](?!\S)"""
_VALUE = rf"(?:{_QUOTED}|\S+(?:(?<=,)\s+(?![a-z]+[=:])\S+)*)"
_WORD = re.compile(rf"(?:([a-z][a-z_-]{{0,30}})\s*[=:]\s*)?({_VALUE})", re.IGNORECASE)
_INTEGER = re.compile(r"[-+]?[0-9]{1,12}")
_MENTION = re.compile(r"(?<![^\s=:])<?@\S")
_BARE = {"play": "play menu", "help": "recess help", "recess": "recess help"}


def find_entry(catalogue: Catalogue, text: str) -> tuple[Entry, str]:
    """Give the command that some text begins with, and the rest of the text."""
    first, rest = _split(text.strip().removeprefix("/"))
    second, after = _split(rest)
    if f"{first} {second}" in catalogue.typed:
        return catalogue.typed[f"{first} {second}"], after
    if first in catalogue.typed:
        return catalogue.typed[first], rest
    if first == "recess" and (second in catalogue.typed or second in catalogue.groups):
        return find_entry(catalogue, rest)
    if first == "help" or (first in _BARE and not second):
        return catalogue.typed[_BARE[first]], rest
    if first in catalogue.groups:
        words = [entry.name.split()[1] for entry in catalogue.under(first)]
        hint = did_you_mean(second, words, f"/{first} ") or f"After /{first}, type {listed(words, 'or')}."
        raise IllegalMove(f"There is no {shown(f'/{first} {second}')}. {hint}" if second else hint)
    hint = did_you_mean(first, {name.split()[0] for name in catalogue.typed}, "/")
    raise IllegalMove(f"There is no command {shown(f'/{first}')}. {hint or 'Type /recess help to see them.'}")


def _split(text: str) -> tuple[str, str]:
    word, *rest = text.split(None, 1) or [""]
    return word.casefold(), "".join(rest)


def read_arguments(
    entry: Entry, rest: str, given: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    """Give a command's own arguments, checked, and any game options that came with them."""
    args = {name: value.strip() for name, value in given.items() if value.strip()}
    if entry.on_mention and _MENTION.search(" ".join([rest, *args.values()])):
        raise IllegalMove(entry.on_mention)
    parameters = {p.name: p for p in entry.parameters if p.kind != "file"}
    if len(parameters) == 1 and (only := next(iter(parameters.values()))).kind == "text" and not only.choices:
        # The whole of the rest is the value, so that an answer such as x=5 or 12:30 stays as it is.
        words = _unquoted(re.sub(rf"^{only.name}[=:]\s*", "", rest.strip(), flags=re.IGNORECASE))
        return _complete(entry, {only.name: words, **args} if words else args), {}
    # Copied from Discord, a command has the word "options:" before the game's own.
    named, bare = _words(re.sub(rf"(?<!\S){OPTIONS}[=:]", "", f"{rest} {args.pop(OPTIONS, '')}"))
    extra = {name: named.pop(name) for name in list(named) if name not in parameters}
    if extra and OPTIONS not in parameters:
        name = next(iter(extra))
        hint = did_you_mean(name, parameters) or f"It goes like this: {entry.usage}"
        raise IllegalMove(f"/{entry.name} has no option called {shown(name)}. {hint}")
    args.update(named)
    _place(entry, [p for p in parameters.values() if p.name not in args and p.name != OPTIONS], bare, args)
    return _complete(entry, args), extra


def _words(text: str) -> tuple[dict[str, str], list[str]]:
    named: dict[str, str] = {}
    bare = []
    for name, value in _WORD.findall(text):
        if name:
            named[name.casefold()] = _unquoted(value)
        else:
            bare.append(_unquoted(value))
    return named, bare


def _unquoted(value: str) -> str:
    return value[1:-1] if re.fullmatch(_QUOTED, value) else value


def _place(entry: Entry, free: list[Parameter], bare: list[str], args: dict[str, str]) -> None:
    """Give each unnamed word to a parameter that offers it as a choice, or else to the next one."""
    last: Parameter | None = None
    for word in bare:
        offering = next((p for p in free if word.casefold() in p.choices), None)
        takes = offering or next((p for p in free if _could_take(p, word)), None)
        if takes:
            free.remove(takes)
            args[takes.name], last = word, takes
        elif last and not last.choices and last.kind != "integer":
            args[last.name] += f" {word}"
        elif free:
            args[free.pop(0).name] = word  # which cannot take it, and will say why
        else:
            raise IllegalMove(f"I did not expect {shown(word)}. It goes like this: {entry.usage}")


def _could_take(parameter: Parameter, word: str) -> bool:
    if parameter.choices:
        return parameter.required
    return parameter.kind != "integer" or bool(_INTEGER.fullmatch(word))


def _complete(entry: Entry, args: Mapping[str, str]) -> dict[str, str]:
    for parameter in entry.parameters:
        if parameter.required and parameter.kind != "file" and parameter.name not in args:
            offer = f". It can be {listed(parameter.choices, 'or')}." if parameter.choices else ""
            raise IllegalMove(f"That needs {parameter.name} too. It goes like this: {entry.usage}{offer}")
    return checked(entry, args)


def checked(entry: Entry, given: Mapping[str, str]) -> dict[str, str]:
    """Check and tidy the values of a command's parameters, whether they were typed or came with a press."""
    return {**given, **{p.name: _value(p, given[p.name]) for p in entry.parameters if p.name in given}}


def _value(parameter: Parameter, value: str) -> str:
    if parameter.choices:
        if value.casefold() not in parameter.choices:
            hint = did_you_mean(value, parameter.choices)
            raise IllegalMove(f"{parameter.name} can be {listed(parameter.choices, 'or')}. {hint}".strip())
        return value.casefold()
    if parameter.kind == "integer":
        low, high = parameter.minimum or 0, parameter.maximum or 10**9
        if not (_INTEGER.fullmatch(value) and low <= int(value) <= high):
            raise IllegalMove(f"{parameter.name} must be a whole number from {low} to {high}.")
        return str(int(value))
    return value
