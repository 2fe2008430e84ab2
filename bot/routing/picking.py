"""Naming a person in a command: names of several words, suggestions after @, and a list to pick from."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from urllib.parse import parse_qsl, urlencode

from adapters.chat import Parameter, Reply, Suggestion
from bot.records.kinds import MARK
from bot.records.people import UnclearPerson, everybody, reference_to
from bot.routing.call import Call
from bot.routing.catalogue import Entry
from engine.compat.wrappers import control
from engine.person import Person, surname_first
from engine.screen import MAX_CONTROL_ID, MAX_LABEL, MAX_MENU_OPTIONS, Menu, MenuOption, say, shorten
from engine.words import count, date_of

PICKED = "picked"  # the name in the id of a list's control


def names_a_person(parameter: Parameter) -> bool:
    return parameter.kind in ("person", "mentionable")


async def may_list_people(call: Call, entry: Entry) -> bool:
    """Say whether the caller, who is allowed the command, may also see who is here."""
    return entry.access != "anyone" or await call.is_teacher()


async def with_names_quoted(call: Call, entry: Entry, typed: str) -> str:
    """Put quotes round each known name that has a space, so that it fills one parameter."""
    if " " not in typed.strip() or not any(map(names_a_person, entry.parameters)):
        return typed
    names = {person.name for person in await everybody(call.draft, call.request.named)}
    spaced = sorted((name for name in names if " " in name and '"' not in name), key=len, reverse=True)
    if not spaced:
        return typed
    any_name = "|".join(map(re.escape, spaced))
    pattern = rf'"[^"]*"|“[^”]*”|(?<![^\s=:])@?({any_name})(?!\S)'
    return re.sub(
        pattern, lambda found: f'"{found[1]}"' if found[1] else found[0], typed, flags=re.IGNORECASE
    )


async def suggestions(call: Call, typing: str) -> list[Suggestion]:
    letters = typing.removeprefix("@").casefold()
    known = await everybody(call.draft, call.request.named)
    fitting = [person for person in known if letters in person.name.casefold()]
    labels = await _labels(call, fitting)
    return [Suggestion(reference, label) for reference, label in labels.items()]


async def offer(call: Call, entry: Entry, unclear: UnclearPerson) -> Reply:
    """Refuse a name that fits nobody or several, with a list that runs the command again for whoever is picked."""
    others = {name: value for name, value in call.args.items() if name not in unclear.parameters}
    menu_id = control(
        PICKED, entry.name.replace(" ", "."), unclear.parameters[0], urlencode(others, safe="@<>#")
    )
    if len(menu_id) > MAX_CONTROL_ID or not await may_list_people(call, entry):
        return Reply(say(str(unclear)), ok=False)
    labels = await _labels(call, unclear.candidates)
    if not labels:
        return Reply(say(str(unclear)), ok=False)
    menu = Menu(menu_id, "Pick somebody", tuple(MenuOption(value, label) for value, label in labels.items()))
    return Reply(say(f"{unclear} Or pick from this list.", menu), ok=False)


def read_pick(target: Sequence[str], values: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """Give the name of the command that a list was for, and its arguments with the person who was picked."""
    command, parameter, others = (*target, "", "", "")[:3]
    return command.replace(".", " "), {**dict(parse_qsl(others)), parameter: values.get("value", "")}


async def _labels(call: Call, people: Sequence[Person]) -> dict[str, str]:
    """Label as many people as a list holds, by their references. Namesakes get enough to tell them apart."""
    teacher = await call.is_teacher()
    listed = [person for person in people if teacher or not person.removed][:MAX_MENU_OPTIONS]
    listed.sort(key=lambda person: (surname_first(person.name), reference_to(person)))
    totals = Counter((person.name, person.removed) for person in listed)
    seen: Counter[tuple[str, bool]] = Counter()
    labels = {}
    for person in listed:
        alike = person.name, person.removed
        seen[alike] += 1
        label = shorten(person.name, 24) + (" (removed)" if person.removed else "")
        if totals[alike] > 1:
            label += f" ({seen[alike]})"
        if totals[alike] > 1 and teacher:
            answers = await call.draft.store.facts(call.draft.space, MARK, person=person.id)
            label += f": {count(len(answers), 'answer')}, last here {date_of(person.seen + call.draft.lag)}"
        labels[reference_to(person)] = shorten(label, MAX_LABEL)
    return labels
