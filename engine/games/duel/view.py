"""What may be known of a duel: everyone's progress, and only your own question."""

from dataclasses import replace
from functools import lru_cache

from engine.asking import Asked, bank_of, new_seed, option_choices
from engine.chance import Chance
from engine.frozen import put
from engine.games.duel import rules
from engine.games.duel.state import HIDDEN, Duel, Duellist
from engine.identity_cache import cache_by_identity
from engine.messages import msg
from engine.moves import Choice, Materials, Seat
from engine.questions.model import Bank, Question
from engine.values import value_class

_START = Choice("start", msg("Start my questions"), "▶️", tone="primary")
_STOP = Choice("stop", msg("End this round"), tone="primary")
_NEXT = Choice("next", msg("Next question"), "➡️", tone="primary")


@value_class
class View:
    """A duel as one seat sees it, or with no seat as the channel does."""

    seat: Seat | None
    duellists: tuple[Duellist, ...]
    length: int
    seconds: int
    over: bool
    asked: Asked | None
    private: bool = False  # other seats' marks are hidden
    in_public: bool = False  # and so is the seat's own total
    runs_on: bool = False  # a question can follow the last with no press between
    explained: Question | None = None  # in practice, the one that has just been answered
    is_called_off: bool = False

    def shows_total(self, seat: Seat) -> bool:
        return not self.private or (seat == self.seat and not self.in_public)


def view_of(
    duel: Duel, seat: Seat | None, bank: Bank, *, private: bool = False, in_public: bool = False
) -> View:
    asked = None
    if seat is not None and duel.duellists[seat].thinking and not duel.over:
        asked = rules.asked(duel, seat, bank)
    duellists = _without_marks(duel, seat, in_public) if private else duel.duellists
    runs_on = duel.quick or bool(duel.alone)
    return View(seat, duellists, duel.length, duel.seconds, duel.over, asked, private, in_public, runs_on)


def in_practice(view: View, duel: Duel, materials: Materials) -> View:
    """Show each answer once it has been given, and nothing at all once a teacher has set any of the questions."""
    if rules.is_called_off(duel, materials):
        return replace(view, asked=None, is_called_off=True)
    (duellist,) = duel.duellists
    if view.seat is None or duellist.thinking or not duellist.marks:
        return view
    return replace(view, explained=bank_of(materials).questions[duel.questions[len(duellist.marks) - 1]])


def _without_marks(duel: Duel, seat: Seat | None, in_public: bool) -> tuple[Duellist, ...]:
    """Leave only how far everybody else has got. On a shared screen, the seat too sees only its latest mark."""
    everybody = _all_hidden(duel)
    if seat is None:
        return everybody
    me = duel.duellists[seat]
    if in_public:
        me = everybody[seat].but(marks=me.marks[-1:].rjust(len(me.marks), HIDDEN))
    return put(everybody, seat, me)


@cache_by_identity(maxsize=64)  # a move takes several views, and there may be a hundred players
def _all_hidden(duel: Duel) -> tuple[Duellist, ...]:
    return tuple(
        [
            _hidden(each.quota, len(each.marks), each.thinking, each.left, each.optional)
            for each in duel.duellists
        ]
    )


@lru_cache(maxsize=512)
def _hidden(quota: int, done: int, thinking: bool, left: bool, optional: bool) -> Duellist:
    return Duellist(quota=quota, marks=HIDDEN * done, thinking=thinking, left=left, optional=optional)


def vary_secrets(duel: Duel, seat: Seat | None, chance: Chance) -> Duel:
    """Reorder the questions that a seat has not been shown. The channel has been shown none."""
    seen = set()
    is_reading = False
    if seat is not None:
        duellist = duel.duellists[seat]
        is_reading = duellist.thinking
        shown = len(duellist.marks) + (1 if is_reading else 0)
        seen = {duel.slot(seat, place) for place in range(shown)}
    slots = range(len(duel.questions))
    unseen = chance.shuffled(slot for slot in slots if slot not in seen)
    order = [slot if slot in seen else unseen.pop() for slot in slots]
    return duel.but(
        questions=tuple(duel.questions[slot] for slot in order),
        form_texts=tuple(duel.form_texts[slot] for slot in order),
        seed=duel.seed if is_reading else new_seed(chance),  # it orders the options on the seat's screen
    )


def choices(view: View) -> list[Choice]:
    if view.is_called_off:
        return [_STOP]
    if view.asked:
        return option_choices(view.asked)
    if view.seat is not None and view.duellists[view.seat].started:
        return [_NEXT]
    return [_START]
