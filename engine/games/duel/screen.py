"""The duel's board, each player's hand, and the review afterwards."""

from collections.abc import Collection, Mapping

from engine.games.duel.state import HIDDEN, RIGHT, TIMED_OUT, WRONG, Duel, Duellist
from engine.games.duel.view import View
from engine.moves import Seat
from engine.questions.asking import draw_question
from engine.questions.model import Bank
from engine.render_context import RenderContext
from engine.screen import EMOJI_COLUMNS, Block, Bold, Mono, Note, Picture, Text, lines
from engine.words import count, listed

STORIES = {
    "finished": "{who} finished with {score} right.",
    "finished in private": "{who} has finished.",
    "tied": "It is a tie! Sudden death: one more question.",
    "was quicker": "Still level, but {who} was quicker.",
    "won the toss": "Level on answers and on time, so a coin was tossed. It fell for {who}.",
    "forfeited": "{who} gave up the duel.",
}

_LEADERS = 10
_CELLS = EMOJI_COLUMNS - 1
_THINKING, _TO_COME = "?", "."
_EMOJI = {RIGHT: "✅", WRONG: "❌", TIMED_OUT: "⏰", HIDDEN: "🟦", _THINKING: "🤔", _TO_COME: "⬜"}
_ASCII = {RIGHT: "+", WRONG: "x", TIMED_OUT: "-", HIDDEN: "#", _THINKING: "?", _TO_COME: "."}
_VERDICTS = {RIGHT: "Right!", WRONG: "Not this time.", TIMED_OUT: "Time ran out."}
_RESULTS = {RIGHT: "You were right", WRONG: "You missed this one", TIMED_OUT: "Time ran out"}


def draw(view: View, context: RenderContext) -> list[Block]:
    return _board(view, context) if view.seat is None else _hand(view, view.seat, context)


def _board(view: View, context: RenderContext) -> list[Block]:
    everyone = view.duellists
    playing = [seat for seat, duellist in enumerate(everyone) if not duellist.watching]
    # Hidden marks all score nothing, so a private quiz stays in the order of its seats.
    shown = sorted(playing, key=lambda s: (everyone[s].left, -everyone[s].score))[:_LEADERS]
    blocks: list[Block] = []
    if shown:
        blocks.append(_strips(view, shown, context))
        blocks.append(lines(f"{_name(s, context)}: {_progress(view, s)}" for s in shown))
    if len(playing) > _LEADERS:
        counts = _counts(tuple(everyone[seat] for seat in playing))
        if view.private:
            blocks.append(Text(f"The first {_LEADERS} of {len(playing)} to join. {counts}."))
        else:
            blocks.append(Text(f"The top {_LEADERS} of {len(playing)}. {counts}."))
    if not view.over:
        blocks.append(Note(_terms(view, context)))
    return blocks


def _name(seat: Seat, context: RenderContext) -> str:
    return context.who(seat) if context.emoji else f"{context.names[seat]} ({context.piece(seat)})"


def _terms(view: View, context: RenderContext) -> str:
    if context.shared:
        return f"{count(view.length, 'question')} each. Most right answers wins."
    clock = f"{count(view.seconds, 'second')} each" if view.seconds else "no clock"
    return f"{count(view.length, 'question')}, {clock}, in private. Most right answers wins."


def _progress(view: View, seat: Seat) -> str:
    duellist = view.duellists[seat]
    if duellist.left:
        return "gave up"
    if not duellist.started:
        return "did not start" if view.over else "not started yet"
    if not view.shows_total(seat):
        return "finished" if duellist.done else f"{len(duellist.marks)} of {duellist.quota} done"
    if duellist.done or view.over:
        return f"{duellist.score} right out of {duellist.quota}"
    return f"{duellist.score} right, {duellist.quota - len(duellist.marks)} to go"


def _counts(everyone: tuple[Duellist, ...]) -> str:
    staying = [duellist for duellist in everyone if not duellist.left]
    finished = sum(duellist.done for duellist in staying)
    started = sum(duellist.started for duellist in staying)
    return f"{finished} finished, {started - finished} part of the way, {len(staying) - started} not started"


def _strips(view: View, seats: list[Seat], context: RenderContext) -> Block:
    cells = {seat: _cells(view.duellists[seat], view.over) for seat in seats}
    if context.emoji:
        rows = (context.piece(seat) + "".join(_EMOJI[cell] for cell in cells[seat]) for seat in seats)
        alt = "Right and wrong answers so far" if view.shows_total(seats[0]) else "Questions done so far"
        return Picture(tuple(rows), alt)
    return Mono(
        tuple(" ".join([context.piece(seat), *(_ASCII[cell] for cell in cells[seat])]) for seat in seats)
    )


def _cells(duellist: Duellist, over: bool) -> str:
    """Give a cell for each question, or where they would not fit a bar with the same shares."""
    cells = (duellist.marks + _THINKING * (duellist.thinking and not over)).ljust(duellist.quota, _TO_COME)
    if len(cells) <= _CELLS:
        return cells
    bar = sorted(cells, key=list(_EMOJI).index)
    return "".join(bar[(2 * cell + 1) * len(bar) // (2 * _CELLS)] for cell in range(_CELLS))


def _hand(view: View, seat: Seat, context: RenderContext) -> list[Block]:
    me = view.duellists[seat]
    if view.asked:
        number = len(me.marks) + 1
        title = f"Question {number} of {view.length}" if number <= view.length else "Sudden death"
        how = "Pick a letter." if view.asked.options else "Press Answer and type it."
        return [Note(f"{title}. {how}"), *draw_question(view.asked)]
    if not (me.started or me.left or view.over):
        return [*_rival(view, seat, context), Note(_terms(view, context))]
    blocks: list[Block] = [
        _strips(view, [seat], context),
        Text(_what_next(view, seat)),
        *_rival(view, seat, context),
    ]
    if me.marks:
        blocks.insert(0, Text(Bold(context.icon(_EMOJI[me.marks[-1]], _verdict(me.marks)))))
    return blocks


def _rival(view: View, seat: Seat, context: RenderContext) -> list[Block]:
    """Name the rival in a match for two, whose board a tournament may not show."""
    if len(view.duellists) != 2 or view.duellists[1 - seat].watching:
        return []
    return [Text(f"Your rival is {context.who(1 - seat)}: {_progress(view, 1 - seat)}.")]


def _verdict(marks: str) -> str:
    streak = len(marks) - len(marks.rstrip(RIGHT))
    return _VERDICTS[marks[-1]] + (f" That is {streak} in a row." if streak > 2 else "")


def _what_next(view: View, seat: Seat) -> str:
    me = view.duellists[seat]
    if me.left:
        return "You gave up this duel."
    if not view.shows_total(seat):
        return f"{len(me.marks)} of {me.quota} done."
    if view.over:
        return f"You got {me.score} right out of {me.quota}."
    if me.done:
        return f"You got {me.score} right out of {me.quota}. You can see the answers when everyone is done."
    if len(me.marks) >= view.length:
        return "It is a tie, so you have a sudden-death question."
    return f"{_progress(view, seat)}."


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
    blocks: list[Block] = []
    for place in range(me.quota if duel.over and not me.left else len(me.marks)):
        index = duel.questions[duel.slot(seat, place)]
        if index in shut:
            blocks.append(
                Text(Bold(f"{place + 1}."), " This one is hidden while a teacher's quiz is using it.")
            )
            continue
        question = bank.questions[index]
        mark = me.marks[place : place + 1]
        result = context.icon(_EMOJI[mark], _RESULTS[mark]) if mark else "You did not answer this one"
        answer = listed(question.correct, "or") if question.kind == "choice" else question.correct[0]
        own = f"\nYour answer: {given[index]}" if given and index in given else ""
        words = f"{own}\n{result}. The answer: {answer}\n{question.explanation}".rstrip()
        blocks.append(Text(Bold(f"{place + 1}. {question.prompt}"), words))
    return blocks
