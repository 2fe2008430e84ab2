"""From what a player typed to the move that they mean."""

from collections.abc import Sequence

from engine.moves import Action, Choice, Prompt
from engine.refusals import IllegalMove
from engine.render_context import RenderContext
from engine.screen import MAX_LABEL, shorten
from engine.words import did_you_mean, listed, shown


class Undecided(IllegalMove):
    """What was typed does not settle on one move, so offer them as buttons. `asked` is not a mistake."""

    def __init__(self, text: str, *, asked: bool = False) -> None:
        super().__init__(text)
        self.asked = asked


def label(choice: Choice, context: RenderContext) -> str:
    rival = "" if choice.rival is None else context.names[choice.rival]
    return shorten(choice.label.replace("{rival}", rival) if rival else choice.label, MAX_LABEL)


def choose(
    verb: str, typed: str, prompt: Prompt, choices: Sequence[Choice], context: RenderContext
) -> Action | None:
    """Read `/<verb> <typed>`. None means that no move on offer has that verb."""
    words = " ".join(typed.casefold().split())
    if verb == "move":
        return Action(_named(words, choices, context).key)
    if verb == "answer" and prompt.text:
        if not words:
            raise Undecided("Type your answer after /answer, or press Answer.")
        return Action(text=typed.strip())
    fitting = [choice for choice in choices if choice.verb == verb]
    if not fitting:
        return None
    for attempt in (words, words.strip(".)(!")):
        if said := [choice for choice in fitting if attempt in choice.says]:
            if len(said) > 1 and not attempt:
                break
            return Action(min(said, key=lambda choice: choice.says.index(attempt)).key)
    offer = listed(dict.fromkeys(f"/{verb} {choice.says[0]}".strip() for choice in fitting), "or", most=6)
    problem = f"{shown(typed)} is not one of the choices." if words else "Choose first."
    raise Undecided(f"{problem} Press a button, or type {offer}.")


def _named(words: str, choices: Sequence[Choice], context: RenderContext) -> Choice:
    if not words:
        raise Undecided("Here are your moves.")
    labels = [" ".join(label(choice, context).casefold().split()) for choice in choices]
    for fits in (
        [choice for choice in choices if choice.key == words],
        [choice for choice, text in zip(choices, labels, strict=True) if text == words],
        [choice for choice, text in zip(choices, labels, strict=True) if f" {words} " in f" {text} "],
        [choice for choice, text in zip(choices, labels, strict=True) if words in text],
    ):
        if len(fits) == 1:
            return fits[0]
        if fits:
            raise Undecided(f"{shown(words)} could mean more than one move. Which one?")
    hint = did_you_mean(words, (choice.key for choice in choices), "/move ")
    raise Undecided(f"{shown(words)} is not one of your moves. {hint}".strip())
