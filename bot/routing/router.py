"""Parse a request, authorise it from the catalogue, and run its handler until the result is stored."""

import logging
from collections.abc import Sequence
from functools import partial

from adapters.chat import Reply, Request, Suggestion
from adapters.storage.store import Key, Repeated, Unavailable
from bot.delivery.languages import public_language, translate_reply, usual_language
from bot.delivery.models import BoardMessage
from bot.delivery.subjects import Shown
from bot.routing import completing, picking
from bot.routing.call import AUTHORITY, Call, Remainder
from bot.routing.catalogue import MOST_CHARACTERS, Catalogue, Entry
from bot.routing.parsing import checked, find_entry, read_arguments
from bot.store.database import Database
from bot.store.documents import kinds_in
from bot.store.unit_of_work import UnitOfWork
from engine.controls import read_control
from engine.messages import Language, msg, translate
from engine.refusals import BadInput, Forbidden, NotFound, Refusal
from engine.screen import say

log = logging.getLogger(__name__)

NOT_SAVED = msg(
    "I could not save that, so it has not happened. Try again in a moment."
    " If it keeps happening, ask whoever runs Recess to check its database."
)
FAULT = msg(
    "Something went wrong on my side, and nothing was changed. Try again, or type /board to see the game."
)
OLD_BUTTON = msg("That button does not work any more. Type /board to see the game.")
ORGANISERS_ONLY = msg(
    "Only a teacher can do that here. A teacher can make you one with /recess teacher,"
    " or let everybody organise things in this channel with /recess settings clubs=on."
)


def refusal(text: str) -> Reply:
    return Reply(say(text), ok=False)


def too_long(most: int) -> BadInput:
    return BadInput(msg("That is too long. Keep it under {most:,} characters.", most=most))


async def _language_of(call: Call, reply: Reply) -> Language | None:
    is_public = reply.to == "channel" or (reply.to == "pressed" and call.request.message)
    if is_public and not reply.form:
        return await public_language(call.uow, call.place.channel)
    return await call.language()


class Router:
    """The path of every command and button, from every platform."""

    def __init__(self, database: Database, catalogue: Catalogue) -> None:
        self._database = database
        self._catalogue = catalogue
        self._authority = database.registry.one(AUTHORITY)

    async def answer(self, request: Request) -> tuple[Reply, Shown | None] | None:
        """Give the reply and the board that it shows, if any, once all is stored. None is a repeated delivery."""
        earlier: dict[str, str] = {}

        async def work(uow: UnitOfWork) -> tuple[Reply, Shown | None, Remainder | None]:
            call = await self._call(uow, request)
            call.earlier = earlier
            try:
                reply, board = await self._dispatch(call), call.board
            except Refusal as refused:
                uow.discard()
                reply, board = refusal(str(refused)), None
            if board and board.version:  # the reply is the redraw
                uow.leave_to_caller(BoardMessage, board.id)
            return translate_reply(reply, await _language_of(call, reply)), board, call.remainder

        try:
            contested = self._contested(request)
            space = request.place.space
            reply, board, remainder = await self._database.transact(space, work, request.delivery, contested)
        except Repeated:
            return None
        except Unavailable as error:
            log.error("The database refused a change: %s", error)
            return await self.turn_away(request, NOT_SAVED), None
        except Exception:
            log.exception("A request failed")
            return await self.turn_away(request, FAULT), None
        if remainder and not await self._finish(space, remainder):
            return await self.turn_away(request, remainder.if_interrupted), None
        return reply, board

    async def _finish(self, space: str, remainder: Remainder) -> bool:
        """Do the rest of a request's work, and say whether it was all done."""
        try:
            while await self._database.transact(space, remainder.step):
                pass
        except Unavailable as error:
            log.error("The database refused the rest of a change: %s", error)
            return False
        except Exception:
            log.exception("The rest of a request failed")
            return False
        return True

    async def turn_away(self, request: Request, reason: str) -> Reply:
        """Refuse a request without running it, in the caller's language if the database can say which that is."""
        try:
            language = await self._database.transact(request.place.space, partial(self._language, request))
        except Exception:
            language = usual_language(self._database.registry, request.user.locale)
        return translate_reply(refusal(reason), language)

    async def _language(self, request: Request, uow: UnitOfWork) -> Language | None:
        call = await self._call(uow, request)
        uow.discard()
        return await call.language()

    async def complete(self, request: Request, parameter: str | None) -> Sequence[Suggestion]:
        if len(request.text) > MOST_CHARACTERS:
            return []

        async def work(uow: UnitOfWork) -> Sequence[Suggestion]:
            call = await self._call(uow, request)
            uow.discard()  # a keystroke is not worth a commit
            language = await call.language()
            found = await self._suggestions(call, parameter)
            return [Suggestion(each.value, *translate((each.label, each.name), language)) for each in found]

        try:
            return await self._database.transact(request.place.space, work)
        except (Refusal, Unavailable):
            return []

    async def _suggestions(self, call: Call, parameter: str | None) -> Sequence[Suggestion]:
        request = call.request
        words = completing.command_words(self._catalogue, request.text) if parameter is None else None
        if words is not None:
            return words
        entry, _ = find_entry(self._catalogue, request.text)
        await self._authorise(call, entry)
        if parameter is None:
            return await completing.last_word(call, request.text)
        for each in entry.parameters:
            if each.name == parameter:
                return await completing.values(call, entry, each, request.values.get(parameter, ""))
        return []

    def _contested(self, request: Request) -> Key | None:
        """Name the document that a press must queue for. Typed words must not wait unread, or miss their prompt."""
        name, target = read_control(request.press)
        entry = self._catalogue.entries.get(name)
        if not (entry and entry.contested and target):
            return None
        return Key(request.place.space, kinds_in(self._database.registry)[entry.contested].name, target[0])

    async def _call(self, uow: UnitOfWork, request: Request) -> Call:
        person = await self._authority.recognise(uow, request.user)
        return Call(uow, request, person, self._catalogue, request.values)

    async def _dispatch(self, call: Call) -> Reply:
        request = call.request
        pressed = self._catalogue.entries.get(read_control(request.press)[0])
        most = pressed.most_characters if pressed else MOST_CHARACTERS
        if max(map(len, (request.text, request.press, *request.values.values()))) > most:
            raise too_long(most)
        if request.press:
            entry = await self._read_press(call)
        else:
            entry = await self._read_text(call)
        try:
            return await entry.handler(call)
        except picking.UnclearName as unclear:
            call.uow.discard()
            return picking.offer(call, entry, unclear)

    async def _read_text(self, call: Call) -> Entry:
        entry, rest = find_entry(self._catalogue, call.request.text)
        await self._authorise(call, entry)
        if " " in rest.strip() and any(map(picking.names_a_person, entry.parameters)):
            rest = await call.uow.registry.one(picking.NAME_READER).quote_names(call, rest)
        call.args, call.extra = read_arguments(entry, rest, call.request.values)
        return entry

    async def _read_press(self, call: Call) -> Entry:
        name, call.target = read_control(call.request.press)
        entries = self._catalogue.entries
        given: dict[str, str] = {}
        if name == picking.PICKED.command:
            name, given = picking.read_pick(call.target, call.request.values)
            entries = self._catalogue.typed
            call.target = ()
        if name not in entries:
            raise NotFound(OLD_BUTTON)
        entry = entries[name]
        await self._authorise(call, entry)
        if call.target:
            call.args = checked(entry, call.request.values)
        else:
            known = {each.name: given[each.name] for each in entry.parameters if each.name in given}
            call.args, call.extra = read_arguments(entry, "", known)
        return entry

    async def _authorise(self, call: Call, entry: Entry) -> None:
        call.access = entry.access
        if entry.access == "teacher":
            await call.need_teacher()
        elif entry.access == "organiser" and not await call.may_organise():
            raise Forbidden(ORGANISERS_ONLY)
