"""First contact: the welcome and `/recess help`."""

from typing import NamedTuple

from adapters.chat import Parameter, Reply
from bot.routing.call import Call
from bot.routing.catalogue import Catalogue, Entry
from bot.routing.section import Section
from engine.controls import Route
from engine.messages import layout, msg, sentences
from engine.refusals import NotFound
from engine.screen import Block, Bold, Button, Heading, Screen, Text, filled, lines
from engine.table.routes import GAME_MENU
from engine.words import did_you_mean, listed, shown

section = Section("recess", msg("Help, settings, teachers, ratings and privacy"))


class AtTopic(NamedTuple):
    """A command, or the first word of several."""

    topic: str | None = None


HELP = Route("recess help", AtTopic)

_PICK_A_GAME = Button(GAME_MENU(), msg("Pick a game"), tone="primary")
_FOR_WHOM = {"anyone": "", "organiser": msg("(teachers and clubs)"), "teacher": msg("(teachers)")}


def welcome() -> Screen:
    blocks = (
        Heading(msg("Hello! I am Recess.")),
        Text(msg("I host board games, dice games and quizzes, for two friends or a whole class.")),
        filled(
            # Translators: {to_play} is the words "To play," in bold.
            msg("{to_play} press Pick a game, or type /play. Every move has a button."),
            to_play=Bold(msg("To play,")),
        ),
        filled(
            # Translators: {teachers} is the word "Teachers:" in bold.
            msg("{teachers} /class open seats a whole class, and /questions import takes your own quiz."),
            teachers=Bold(msg("Teachers:")),
        ),
    )
    return Screen(blocks, (_PICK_A_GAME, Button(HELP(), msg("Help"))))


@section.command(
    HELP, msg("See the commands"), Parameter("topic", msg("A command to explain, such as class"))
)
async def help_(call: Call, topic: str = "") -> Reply:
    catalogue = call.catalogue
    topic = " ".join(topic.casefold().removeprefix("/").split())
    if not topic:
        return call.private(_overview(catalogue))
    if topic in catalogue.groups:
        return call.private(Screen((Heading(f"/{topic}"), *map(_brief, catalogue.under(topic)))))
    if topic in catalogue.typed:
        return call.private(_in_full(catalogue.typed[topic]))
    hint = did_you_mean(topic, [*catalogue.groups, *catalogue.typed]) or msg(
        "Type /recess help to see them all."
    )
    raise NotFound(sentences(msg("There is no command {command}.", command=shown(topic)), hint))


def _overview(catalogue: Catalogue) -> Screen:
    blocks: list[Block] = [
        Heading(msg("Recess")),
        Text(msg("Type /play to start a game. After that, every move has a button.")),
    ]
    blocks += [_brief(entry) for name, entry in catalogue.typed.items() if " " not in name]
    blocks += [Text(Bold(f"/{word} ..."), "\n" + summary) for word, summary in catalogue.groups.items()]
    more = [Button(HELP(word), f"/{word}", tone="minor") for word in catalogue.groups if word != "play"]
    return Screen(tuple(blocks), (_PICK_A_GAME, *more))


def _in_full(entry: Entry) -> Screen:
    if not entry.parameters:
        return Screen((_brief(entry),))
    return Screen((_brief(entry), lines(map(_detail, entry.parameters))))


def _detail(parameter: Parameter) -> str:
    if parameter.choices:
        return layout("{}: {} ({})", parameter.name, parameter.summary, listed(parameter.choices, "or"))
    return layout("{}: {}", parameter.name, parameter.summary)


def _brief(entry: Entry) -> Text:
    return Text(Bold(entry.usage), "\n" + sentences(entry.summary, _FOR_WHOM[entry.access]))
