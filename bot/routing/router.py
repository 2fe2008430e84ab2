"""Parse a request, authorise it from the catalogue, and run its handler until the result is stored."""

import logging
from collections.abc import Sequence

from adapters.chat import Reply, Request, Suggestion
from adapters.storage.store import Key, Repeated, Unavailable
from bot.records.desk import Desk
from bot.records.draft import Draft
from bot.records.drawing import Shown
from bot.records.kinds import KINDS
from bot.records.people import UnclearPerson, recognise
from bot.routing import completing, picking
from bot.routing.call import Call
from bot.routing.catalogue import Catalogue, Entry
from bot.routing.parsing import checked, find_entry, read_arguments
from engine.controls import read_control
from engine.refusals import IllegalMove, Refusal
from engine.screen import say
from engine.table.model import Table

log = logging.getLogger(__name__)

MOST_CHARACTERS = 2000

NOT_SAVED = (
    "I could not save that, so it has not happened. Try again in a moment."
    " If it keeps happening, ask whoever runs Recess to check its database."
)
FAULT = "Something went wrong on my side, and nothing was changed. Try again, or type /board to see the game."
OLD_BUTTON = "That button does not work any more. Type /board to see the game."
ORGANISERS_ONLY = (
    "Only a teacher can do that here. A teacher can make you one with /recess teacher,"
    " or let everybody run classes and tournaments in this channel with /recess settings clubs=on."
)


def refusal(text: str) -> Reply:
    return Reply(say(text), ok=False)


class Router:
    """The path of every command and button, from every platform."""

    def __init__(self, desk: Desk, catalogue: Catalogue) -> None:
        self._desk, self._catalogue = desk, catalogue

    async def answer(self, request: Request) -> tuple[Reply, Shown | None] | None:
        """Give the reply and the board that it shows, if any, once all is stored. None is a repeated delivery."""
        earlier: dict[str, str] = {}

        async def work(draft: Draft) -> tuple[Reply, Shown | None]:
            call = await self._call(draft, request)
            call.earlier = earlier
            try:
                return await self._dispatch(call), call.board
            except Refusal as illegal:
                draft.discard()
                return refusal(str(illegal)), None

        try:
            return await self._desk.transact(request.place.space, work, request.delivery, _contested(request))
        except Repeated:
            return None
        except Unavailable as error:
            log.error("The database refused a change: %s", error)
            return refusal(NOT_SAVED), None
        except Exception:
            log.exception("A request failed")
            return refusal(FAULT), None

    async def complete(self, request: Request, parameter: str | None) -> Sequence[Suggestion]:
        if len(request.text) > MOST_CHARACTERS:
            return []
        words = completing.command_words(self._catalogue, request.text) if parameter is None else None
        if words is not None:
            return words

        async def work(draft: Draft) -> Sequence[Suggestion]:
            call = await self._call(draft, request)
            draft.discard()
            entry, _ = find_entry(self._catalogue, request.text)
            await _authorise(call, entry)
            if parameter is None:
                return await completing.last_word(call, request.text)
            wanted = [p for p in entry.parameters if p.name == parameter]
            typing = request.values.get(parameter, "")
            return await completing.values(call, entry, wanted[0], typing) if wanted else []

        try:
            return await self._desk.transact(request.place.space, work)
        except (Refusal, Unavailable):
            return []

    async def _call(self, draft: Draft, request: Request) -> Call:
        return Call(draft, request, await recognise(draft, request.user), self._catalogue, request.values)

    async def _dispatch(self, call: Call) -> Reply:
        request = call.request
        if max(map(len, (request.text, request.press, *request.values.values()))) > MOST_CHARACTERS:
            raise IllegalMove(f"That is too long. Keep it under {MOST_CHARACTERS:,} characters.")
        entry = await (self._read_press(call) if request.press else self._read_text(call))
        try:
            return await entry.handler(call)
        except UnclearPerson as unclear:
            call.draft.discard()
            return await picking.offer(call, entry, unclear)

    async def _read_text(self, call: Call) -> Entry:
        entry, rest = find_entry(self._catalogue, call.request.text)
        await _authorise(call, entry)
        rest = await picking.with_names_quoted(call, entry, rest)
        call.args, call.extra = read_arguments(entry, rest, call.request.values)
        return entry

    async def _read_press(self, call: Call) -> Entry:
        name, call.target = read_control(call.request.press)
        entries = self._catalogue.entries
        given: dict[str, str] = {}
        if name == picking.PICKED:  # which stands for the typed command, with the name put right
            name, given = picking.read_pick(call.target, call.request.values)
            entries, call.target = self._catalogue.typed, ()
        if name not in entries:
            raise IllegalMove(OLD_BUTTON)
        entry = entries[name]
        await _authorise(call, entry)
        if call.target:
            call.args = checked(entry, call.request.values)
        else:
            known = {p.name: given[p.name] for p in entry.parameters if p.name in given}
            call.args, call.extra = read_arguments(entry, "", known)
        return entry


def _contested(request: Request) -> Key | None:
    """Name the table that a pressed move is for. A typed one must not wait unread, or it could miss its prompt."""
    name, target = read_control(request.press)
    return Key(request.place.space, KINDS[Table].name, target[0]) if name == "move" and target else None


async def _authorise(call: Call, entry: Entry) -> None:
    if entry.access == "teacher":
        await call.need_teacher()
    elif entry.access == "organiser":
        clubs = (await call.channel()).clubs
        if not clubs and not await call.is_teacher():
            raise IllegalMove(ORGANISERS_ONLY)
