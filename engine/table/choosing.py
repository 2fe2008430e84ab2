"""From what a player typed to the move that they mean. Nothing is ever guessed."""

from collections.abc import Sequence

from engine.messages import Language, msg, sentences, translate
from engine.moves import Action, Choice, Prompt
from engine.refusals import BadInput
from engine.render_context import RenderContext
from engine.words import did_you_mean, listed, shown


class Undecided(BadInput):
    """What was typed does not settle on one move, so offer them as buttons. `asked` is not a mistake."""

    def __init__(self, text: str, *, asked: bool = False) -> None:
        super().__init__(text)
        self.asked = asked


def label(choice: Choice, context: RenderContext) -> str:
    return context.label(choice)


def choose(
    verb: str,
    typed: str,
    prompt: Prompt,
    choices: Sequence[Choice],
    context: RenderContext,
    language: Language | None = None,
) -> Action | None:
    """Read `/<verb> <typed>`, in English or the player's language. None means that no move has that verb."""
    words = _normalised(typed)
    if verb == "move":
        return Action(_named(words, choices, context, language).key)
    if verb == "answer" and prompt.text:
        if not words:
            raise Undecided(msg("Type your answer after /answer, or press Answer."))
        return Action(text=typed.strip())
    fitting = [choice for choice in choices if choice.verb == verb]
    if not fitting:
        return None
    said = _said(words, fitting) or _said_in(language, words, fitting)
    if said:
        return Action(said.key)
    commands = dict.fromkeys(f"/{verb} {choice.says[0]}".strip() for choice in fitting)
    advice = msg("Press a button, or type {commands}.", commands=listed(commands, "or", most=6))
    if not words:
        raise Undecided(sentences(msg("Choose first."), advice))
    raise Undecided(sentences(msg("{typed} is not one of the choices.", typed=shown(typed)), advice))


def _normalised(text: str) -> str:
    return " ".join(text.casefold().split())


def _said(words: str, choices: Sequence[Choice]) -> Choice | None:
    """Find the choice that these words, after its verb, stand for. "(b)." will do for "b"."""
    for attempt in (words, words.strip(".)(!")):
        fits = [choice for choice in choices if attempt in choice.says]
        if len(fits) > 1 and not attempt:
            return None  # the verb alone could be any of them
        if fits:
            return min(fits, key=lambda choice: choice.says.index(attempt))
    return None


def _said_in(language: Language | None, words: str, choices: Sequence[Choice]) -> Choice | None:
    if language is None or not words:
        return None
    fits = [choice for choice in choices if words in map(_normalised, translate(choice.says, language))]
    return fits[0] if len(fits) == 1 else None


def _named(
    words: str, choices: Sequence[Choice], context: RenderContext, language: Language | None
) -> Choice:
    """Find the choice that `/move` means: by its key, its label, whole words of its label, or any part of it."""
    if not words:
        raise Undecided(msg("Here are your moves."))
    by_key = [choice for choice in choices if choice.key == words]
    if by_key:
        return by_key[0]
    labelled = [(choice, _normalised(label(choice, context))) for choice in choices]
    if language:
        labelled += [(choice, _normalised(translate(label(choice, context), language))) for choice in choices]
    for found in (
        [choice for choice, text in labelled if text == words],
        [choice for choice, text in labelled if f" {words} " in f" {text} " and not choice.shortcut],
        [choice for choice, text in labelled if words in text and not choice.shortcut],
    ):
        fits = list({choice.key: choice for choice in found}.values())  # one may fit in both languages
        if len(fits) == 1:
            return fits[0]
        if fits:
            raise Undecided(msg("{typed} could mean more than one move. Which one?", typed=shown(words)))
    hint = did_you_mean(words, (choice.key for choice in choices), "/move ")
    raise Undecided(sentences(msg("{typed} is not one of your moves.", typed=shown(words)), hint))
