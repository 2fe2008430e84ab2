"""First contact: the welcome, `/recess help` and `/rules`."""

from adapters.chat import Parameter, Reply
from bot.commands.finding import own_tables, table_here
from bot.commands.opening import game_called, game_names
from bot.routing.call import Call
from bot.routing.catalogue import Entry, Section
from engine.compat.wrappers import control
from engine.games.registry import GAMES
from engine.options import describe
from engine.refusals import IllegalMove
from engine.screen import Block, Bold, Button, Heading, Note, Screen, Text, lines
from engine.words import did_you_mean, listed, shown

command = Section("recess", "Help, settings, teachers, ratings and privacy")
rules_command = Section()

_MARKS = {"anyone": "", "organiser": " (teachers and clubs)", "teacher": " (teachers)"}


def welcome() -> Screen:
    return Screen(
        (
            Heading("Hello! I am Recess."),
            Text("I host board games, dice games and quizzes, for two friends or a whole class."),
            Text(Bold("To play,"), " press Pick a game, or type /play. Every move has a button."),
            Text(
                Bold("Teachers:"),
                " /class open seats a whole class, and /questions import takes your own quiz.",
            ),
        ),
        (Button(control("play menu"), "Pick a game", tone="primary"), Button(control("recess help"), "Help")),
    )


@command("help", "See the commands", Parameter("topic", "A command to explain, such as class"))
async def help_(call: Call) -> Reply:
    catalogue = call.catalogue
    topic = " ".join((call.aimed(0) or call.arg("topic")).casefold().removeprefix("/").split())
    if topic in catalogue.groups:
        return call.private(Screen((Heading(f"/{topic}"), *map(_brief, catalogue.under(topic)))))
    if entry := catalogue.typed.get(topic):
        details = [_detail(parameter) for parameter in entry.parameters]
        return call.private(Screen((_brief(entry), *([lines(details)] if details else []))))
    if topic:
        hint = did_you_mean(topic, [*catalogue.groups, *catalogue.typed])
        raise IllegalMove(
            f"There is no command {shown(topic)}. {hint or 'Type /recess help to see them all.'}"
        )
    blocks: list[Block] = [
        Heading("Recess"),
        Text("Type /play to start a game. After that, every move has a button."),
    ]
    blocks += (_brief(entry) for name, entry in catalogue.typed.items() if " " not in name)
    blocks += (Text(Bold(f"/{word} ..."), f"\n{summary}") for word, summary in catalogue.groups.items())
    more = (
        Button(control("recess help", word), f"/{word}", tone="minor")
        for word in catalogue.groups
        if word != "play"
    )
    return call.private(
        Screen(tuple(blocks), (Button(control("play menu"), "Pick a game", tone="primary"), *more))
    )


def _detail(parameter: Parameter) -> str:
    choices = f" ({listed(parameter.choices, 'or')})" if parameter.choices else ""
    return f"{parameter.name}: {parameter.summary}{choices}"


def _brief(entry: Entry) -> Text:
    return Text(Bold(entry.usage), f"\n{entry.summary}{_MARKS[entry.access]}")


@rules_command("rules", "See how to play", Parameter("game", "Which game", completes=True), game=game_names)
async def rules(call: Call) -> Reply:
    named = call.aimed(0) or call.arg("game")
    table = None if named else next(iter(await own_tables(call)), await table_here(call))
    context = await call.context()
    if not named and table is None:
        buttons = (Button(control("rules", game.key), game.title) for game in GAMES.values())
        return call.private(Screen((Text("Which game's rules?"),), tuple(buttons)))
    game = table.rules if table else game_called(named)
    blocks: list[Block] = [Heading(context.icon(game.emoji, game.title)), *map(Text, game.how_to_play)]
    options = listed(option.name for option in describe(game.options_type))
    blocks.append(
        Note(f"Start it with /play {game.key}. Type /recess help play {game.key} to read about {options}.")
    )
    # A new message, so that the board or hand whose button was pressed stays as it is.
    return Reply(Screen(tuple(blocks)))
