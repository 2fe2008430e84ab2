"""How a bank and its questions are shown to a teacher."""

from collections.abc import Sequence

from bot.banks import routes
from engine.games.registry import GAMES
from engine.messages import join, msg, sentences
from engine.questions.model import Question
from engine.screen import Block, Bold, Button, Control, Note, Screen, Text, shorten
from engine.table.routes import OPEN_GAME
from engine.words import listed

IMPORT_BUTTON = Button(routes.IMPORT(), msg("Import a file"), tone="primary", opens_form=True)

_GAMES_WITH_BANKS = [game for game in GAMES.values() if game.traits.uses_bank]


def draw_question(number: int, question: Question, width: int = 800) -> Block:
    """Show a question with its answers, each line cut to `width`."""
    ranges = [msg("{low:g} to {high:g}", low=low, high=high) for low, high in question.ranges if low != high]
    answers = listed([*question.correct, *ranges], "or")
    if question.kind == "choice":
        rows = [msg("Right: {answers}", answers=answers)]
    else:
        rows = [msg("Typed answer: {answers}", answers=answers)]
    if question.wrong:
        rows.append(msg("Wrong: {answers}", answers=" / ".join(question.wrong)))
    about = []
    if question.topic:
        about.append(msg("Topic: {topic}", topic=question.topic))
    if question.difficulty:
        about.append(msg("Difficulty: {difficulty}", difficulty=question.difficulty))
    if about:
        rows.append(join(". ", about))
    details = join("", ("\n" + shorten(row, width) for row in rows))
    return Text(Bold(f"{number}. {shorten(question.prompt, width)}"), details)


def openness(name: str, *, shared: bool) -> str:
    if shared:
        return msg("Pupils can practise on {name}, so they can see its questions.", name=name)
    return msg("Pupils cannot start a game on {name}, so they see its questions only when you do.", name=name)


def bank_buttons(name: str, *, shared: bool) -> tuple[Button, ...]:
    starts = [
        Button(OPEN_GAME(game.key, name), msg("Start {game}", game=game.title), tone="primary")
        for game in _GAMES_WITH_BANKS
    ]
    if shared:
        sharing = Button(routes.SHARE(name, "off"), msg("Close for practice"))
    else:
        sharing = Button(routes.SHARE(name, "on"), msg("Open for practice"))
    return (*starts, Button(routes.USE(name), msg("Use in this channel")), sharing)


def bank_screen(name: str, news: Sequence[Block], *more: Control, shared: bool) -> Screen:
    """Follow some news of a bank with the things to do next."""
    game = _GAMES_WITH_BANKS[0].key
    whole_class = msg("For a whole class, type /class open {game} bank={name}", game=game, name=name)
    advice = Note(sentences(openness(name, shared=shared), whole_class))
    see = Button(routes.SHOW(name), msg("See the questions"), tone="minor")
    return Screen((*news, advice), (*bank_buttons(name, shared=shared), see, *more))


def undo_button(revision: str) -> Button:
    return Button(routes.RESTORE(revision), msg("Undo"), tone="minor")
