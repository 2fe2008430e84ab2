"""How a bank and its questions are shown to a teacher."""

from collections.abc import Sequence

from engine.compat.wrappers import control
from engine.games.registry import GAMES
from engine.questions.model import Question
from engine.screen import Block, Bold, Button, Control, Note, Screen, Text, shorten
from engine.words import listed

_QUIZZES = [game for game in GAMES.values() if "bank" in game.options_type.model_fields]


def draw_question(number: int, question: Question, width: int = 800) -> Block:
    """Show a question with its answers, each line cut to `width`."""
    about = {"Topic": question.topic, "Difficulty": question.difficulty}
    ranges = (f"{low:g} to {high:g}" for low, high in question.ranges if low != high)
    rows = [
        f"{'Right' if question.kind == 'choice' else 'Typed answer'}: {listed([*question.correct, *ranges], 'or')}",
        f"Wrong: {' / '.join(question.wrong)}" if question.wrong else "",
        ". ".join(f"{label}: {value}" for label, value in about.items() if value),
    ]
    details = "".join(f"\n{shorten(row, width)}" for row in rows if row)
    return Text(Bold(f"{number}. {shorten(question.prompt, width)}"), details)


def openness(name: str, *, shared: bool) -> str:
    if shared:
        return f"Pupils can practise on {name}, so they can see its questions."
    return f"Pupils cannot start a game on {name}, so they see its questions only when you do."


def bank_buttons(name: str, *, shared: bool) -> tuple[Button, ...]:
    return (
        *(Button(control("play picked", g.key, name), f"Start {g.title}", tone="primary") for g in _QUIZZES),
        Button(control("questions use", name), "Use in this channel"),
        Button(control("questions share", name, "off"), "Close for practice")
        if shared
        else Button(control("questions share", name, "on"), "Open for practice"),
    )


def bank_screen(name: str, news: Sequence[Block], *more: Control, shared: bool) -> Screen:
    """Follow some news of a bank with the things to do next."""
    whole_class = f"For a whole class, type /class open {_QUIZZES[0].key} bank={name}"
    return Screen(
        (*news, Note(f"{openness(name, shared=shared)} {whole_class}")),
        (
            *bank_buttons(name, shared=shared),
            Button(control("questions show", name), "See the questions", tone="minor"),
            *more,
        ),
    )


def undo_button(revision: str) -> Button:
    return Button(control("questions restore", revision), "Undo", tone="minor")
