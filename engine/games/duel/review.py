"""Going over a duel's questions with one player afterwards."""

from collections.abc import Collection, Mapping

from engine.games.duel.state import RIGHT, TIMED_OUT, WRONG, Duel
from engine.games.duel.strips import CELL_EMOJI
from engine.messages import computed, join, msg
from engine.moves import Seat
from engine.questions.model import Bank, Question
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Text
from engine.words import listed

_RESULTS = {
    RIGHT: msg("You were right. The answer: {answer}"),
    WRONG: msg("You missed this one. The answer: {answer}"),
    TIMED_OUT: msg("Time ran out. The answer: {answer}"),
}


def review(
    duel: Duel,
    seat: Seat,
    bank: Bank,
    context: RenderContext,
    given: Mapping[int, str] | None = None,
    shut: Collection[int] = (),
) -> list[Block]:
    """Give each question with what the seat gave, its answer and its explanation.

    Spares that the seat never needed stay secret, and so does all that it never reached if it left or the duel was
    called off, since the same questions may be set again.
    """
    me = duel.duellists[seat]
    stayed_to_the_end = duel.over and not me.left
    places = me.quota if stayed_to_the_end else len(me.marks)
    blocks: list[Block] = []
    for place in range(places):
        index = duel.questions[duel.slot(seat, place)]
        if index in shut:
            hidden = msg("This one is hidden while a teacher's quiz is using it.")
            blocks.append(Text(Bold(f"{place + 1}."), " " + hidden))
            continue
        question = bank.questions[index]
        rows = []
        if given and index in given:
            rows.append(msg("Your answer: {answer}", answer=given[index]))
        rows.append(_result(question, me.marks[place : place + 1], context))
        rows.append(question.explanation)
        details = computed(str.rstrip, join("\n", rows))
        blocks.append(Text(Bold(f"{place + 1}. {question.prompt}"), "\n" + details))
    return blocks


def _result(question: Question, mark: str, context: RenderContext) -> str:
    """Say how the seat did, and give the answer. The mark is empty for a question that it never reached."""
    # A typed question's other answers are only other ways to write the first.
    answer = listed(question.correct, "or") if question.kind == "choice" else question.correct[0]
    if not mark:
        return msg("You did not answer this one. The answer: {answer}", answer=answer)
    return context.icon(CELL_EMOJI[mark], _RESULTS[mark].format(answer=answer))
