"""The duel's board, which reports everybody's progress, and each player's hand, which holds their question."""

from functools import lru_cache

from engine.asking import draw_question
from engine.games.duel.state import RIGHT, TIMED_OUT, WRONG, Duellist
from engine.games.duel.strips import CELL_EMOJI, draw_strips
from engine.games.duel.view import View
from engine.messages import join, layout, msg, plural, sentences
from engine.moves import Seat
from engine.render_context import RenderContext
from engine.reviewing import explained
from engine.screen import Block, Bold, Note, Text
from engine.words import listed

STORIES = {
    "finished": msg("{who} finished with {score} right."),
    "finished in private": msg("{who} has finished."),
    "tied": msg("It is a tie! Sudden death: one more question."),
    "was quicker": msg("Still level, but {who} was quicker."),
    "won the toss": msg("Level on answers and on time, so a coin was tossed. It fell for {who}."),
    "forfeited": msg("{who} gave up the duel."),
}

_LEADERS = 10  # players on the board
_MOST_NAMED = 3  # of those who share the lead
_SHORTEST_STREAK = 3  # right answers in a row that are worth a mention
_VERDICTS = {RIGHT: msg("Right!"), WRONG: msg("Not this time."), TIMED_OUT: msg("Time ran out.")}
_PRIVATE = Text(msg("Marks are private, so this shows only how far everybody has got."))
_TYPE_IT = Note(msg("Press Answer and type it."), role="hint")
_LAST_ONE = {
    RIGHT: msg("You got the last one right."),
    WRONG: msg("You got the last one wrong."),
    TIMED_OUT: msg("You ran out of time on the last one."),
}

_Progress = tuple[bool, bool, int, int, int | None, bool]  # the arguments of `_in_words`


def draw(view: View, context: RenderContext) -> list[Block]:
    if view.seat is None:
        return _board(view, context)
    return _hand(view, view.seat, context)


def leaders(view: View) -> list[Seat]:
    """List the seats that the board has room for, the best first."""
    # Hidden marks all score nothing, so a private quiz stays in the order of its seats.
    ranked = sorted(
        [(each.left, -each.score, seat) for seat, each in enumerate(view.duellists) if not each.watching]
    )
    return [seat for _, _, seat in ranked[:_LEADERS]]


def _board(view: View, context: RenderContext) -> list[Block]:
    shown = leaders(view)
    blocks: list[Block] = []
    if shown:
        blocks += draw_strips(view, shown, context, "map")
        style = context.nameless
        rows = [_row(seat, _progress_so_far(view, seat), style) for seat in shown]
        blocks.append(Text(context.with_names(join("\n", rows)), role="map"))
    if len(shown) == _LEADERS:
        playing = [duellist for duellist in view.duellists if not duellist.watching]
        if len(playing) > _LEADERS:
            blocks.append(Text(_crowd(view, playing)))
    if view.over:
        return blocks
    terms = _terms(view.length, view.seconds, shared=context.shared)
    return [*blocks, *_who_is_ahead(view, shown, context), terms]


def _who_is_ahead(view: View, shown: list[Seat], context: RenderContext) -> list[Block]:
    if view.private:
        return [_PRIVATE]
    scores = {seat: view.duellists[seat].score for seat in shown if not view.duellists[seat].left}
    best = max(scores.values(), default=0)
    if not best:
        return []
    ahead = [context.names[seat] for seat, score in scores.items() if score == best]
    if len(ahead) == 1:
        return [Text(msg("{name} is ahead.", name=ahead[0]))]
    if len(ahead) == len(scores) > _MOST_NAMED and len(shown) < _LEADERS:
        return [Text(msg("Everybody is level."))]
    if len(ahead) > _MOST_NAMED:
        return [Text(msg("Several players share the lead."))]
    return [Text(msg("{names} share the lead.", names=listed(ahead)))]


@lru_cache(maxsize=2048)  # a move changes only one
def _row(seat: Seat, progress: _Progress, context: RenderContext) -> str:
    if context.emoji:
        return layout("{}: {}", context.who(seat), _in_words(*progress))
    return layout("{} ({}): {}", context.names[seat], context.piece(seat), _in_words(*progress))


@lru_cache(maxsize=64)  # it is the same on every board of a duel
def _terms(length: int, seconds: int, *, shared: bool) -> Note:
    return Note(_terms_in_words(length, seconds, shared=shared))


def _terms_in_words(length: int, seconds: int, *, shared: bool) -> str:
    if shared:
        return plural(
            "{count} question each. Most right answers wins.",
            "{count} questions each. Most right answers wins.",
            length,
        )
    if not seconds:
        return plural(
            "{count} question, no clock, in private. Most right answers wins.",
            "{count} questions, no clock, in private. Most right answers wins.",
            length,
        )
    return plural(
        "{count} question, {time} each, in private. Most right answers wins.",
        "{count} questions, {time} each, in private. Most right answers wins.",
        length,
        time=plural("{count:,} second", "{count:,} seconds", seconds),
    )


def progress_of(view: View, seat: Seat) -> str:
    return _in_words(*_progress_so_far(view, seat))


def _progress_so_far(view: View, seat: Seat) -> _Progress:
    duellist = view.duellists[seat]
    score = duellist.score if view.shows_total(seat) else None
    return duellist.left, duellist.thinking, len(duellist.marks), duellist.quota, score, view.over


def _in_words(left: bool, thinking: bool, done: int, quota: int, score: int | None, over: bool) -> str:
    """`score` is None where it may not be shown."""
    if left:
        # Translators: this and the next few follow a player's name, as in "Ana: gave up".
        return msg("gave up")
    if not (done or thinking):
        return msg("did not start") if over else msg("not started yet")
    if score is None:
        return msg("finished") if done == quota else msg("{done} of {total} done", done=done, total=quota)
    if done == quota or over:
        return msg("{score} right out of {total}", score=score, total=quota)
    return msg("{score} right, {left} to go", score=score, left=quota - done)


def _crowd(view: View, playing: list[Duellist]) -> str:
    """Sum up more players than the board has rows for."""
    if view.private:
        which = msg("The first {shown} of {total} to join.", shown=_LEADERS, total=len(playing))
    else:
        which = msg("The top {shown} of {total}.", shown=_LEADERS, total=len(playing))
    staying = [duellist for duellist in playing if not duellist.left]
    finished = sum(duellist.done for duellist in staying)
    started = sum(duellist.started for duellist in staying)
    counts = msg(
        "{finished} finished, {working} part of the way, {waiting} not started.",
        finished=finished,
        working=started - finished,
        waiting=len(staying) - started,
    )
    return sentences(which, counts)


def _hand(view: View, seat: Seat, context: RenderContext) -> list[Block]:
    me = view.duellists[seat]
    if view.is_called_off:
        return [Text(msg("A teacher has just set some of these questions, so this round has to stop."))]
    if view.asked:
        # Unless the questions run on, they have seen the last verdict, so it is only recalled.
        recalled = "" if view.runs_on else me.marks[-1:]
        has_letters = bool(view.asked.options) and not view.asked.is_composed
        question = [
            _caption(len(me.marks) + 1, view.length, recalled, has_letters),
            *draw_question(view.asked),
        ]
        if not view.asked.options:
            question.append(_TYPE_IT)
        return [*_last_verdict(me, context), *question] if view.runs_on else question
    if not (me.started or me.left or view.over):
        return [*_rival(view, seat, context), _terms(view.length, view.seconds, shared=context.shared)]
    blocks = _last_verdict(me, context)
    if view.explained:
        blocks += explained(view.explained)
    strip, _ = draw_strips(view, [seat], context)
    blocks += (strip, Text(_what_next(view, seat)))
    return blocks + _rival(view, seat, context)


def _last_verdict(me: Duellist, context: RenderContext) -> list[Block]:
    if not me.marks:
        return []
    streak = len(me.marks) - len(me.marks.rstrip(RIGHT))
    return [_verdict(me.marks[-1], streak, context.nameless)]


@lru_cache(maxsize=512)
def _caption(number: int, length: int, last_mark: str, has_letters: bool) -> Note:
    if number <= length:
        title = msg("Question {number} of {total}.", number=number, total=length)
    else:
        title = msg("Sudden death.")
    how = msg("Pick a letter.") if has_letters else ""  # other kinds come with instructions of their own
    return Note(sentences(_LAST_ONE.get(last_mark, ""), title, how), role="caption")


def _rival(view: View, seat: Seat, context: RenderContext) -> list[Block]:
    """Name the rival in a match for two, whose board a tournament may not show."""
    rival = 1 - seat
    if len(view.duellists) != 2 or view.duellists[rival].watching:
        return []
    return [
        Text(
            msg("Your rival is {who}: {progress}.", who=context.who(rival), progress=progress_of(view, rival))
        )
    ]


@lru_cache(maxsize=128)
def _verdict(mark: str, streak: int, context: RenderContext) -> Text:
    words = _VERDICTS[mark]
    if streak >= _SHORTEST_STREAK:
        words = sentences(words, msg("That is {streak} in a row.", streak=streak))
    return Text(Bold(context.icon(CELL_EMOJI[mark], words)), role="right" if mark == RIGHT else "wrong")


def _what_next(view: View, seat: Seat) -> str:
    me = view.duellists[seat]
    done = len(me.marks)
    if me.left:
        return msg("You gave up this duel.")
    if not view.shows_total(seat):
        return msg("{done} of {total} done.", done=done, total=me.quota)
    if view.over or me.done:
        result = msg("You got {score} right out of {total}.", score=me.score, total=me.quota)
        if view.over:
            return result
        return sentences(result, msg("You can see the answers when everyone is done."))
    if done >= view.length:
        return msg("It is a tie, so you have a sudden-death question.")
    return msg("{score} right, {left} to go.", score=me.score, left=me.quota - done)
