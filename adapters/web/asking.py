"""Taking what a page asks to the bot, and its reply back to that page alone."""

import secrets
from collections.abc import Callable
from dataclasses import asdict, replace

from adapters.chat import Reply, Request, Upload, User
from adapters.web.limits import Refused
from adapters.web.room import Room
from adapters.web.wall import heading
from adapters.web.wire import Ask, Frame, file_json, screen_json
from engine.controls import read_control
from engine.screen import Button, Screen, say

Send = Callable[[Frame], None]

NOT_YOUR_GAME = "You are not in a game here. Press Games to start one."


def message_id() -> str:
    return secrets.token_hex(8)


async def carry_out(
    room: Room, user: User, ask: Ask, send: Send, *, upload: Upload | None = None, projector: bool = False
) -> None:
    """Serve one request. Raises Refused."""
    request = _request(room, user, ask, upload)
    pressed = room.wall.boards.get(ask.board)
    on_one_screen = pressed and pressed.board.shared and not pressed.board.practice
    if projector and not (ask.kind == "press" and on_one_screen):
        raise Refused("The projector only has buttons for a shared-screen game.", 403)
    if ask.kind == "complete":
        found = await room.bot.complete(request)
        send({"kind": "suggestions", "text": ask.text, "suggestions": list(map(asdict, found))})
        return

    async def respond(reply: Reply) -> str | None:
        if reply.form:
            send({"kind": "form", "board": ask.board, **asdict(reply.form)})
        elif reply.to == "channel":
            room.post(request.place, reply.screen)
            return message_id()
        elif reply.to == "pressed" and request.message:
            room.redraw(request.place, reply.screen, request.message)
        else:
            await _answer_privately(room, user, reply, send)
        return None

    await room.bot.serve(request, respond)
    room.stir()


def _request(room: Room, user: User, ask: Ask, upload: Upload | None) -> Request:
    hidden = any(not pinned.is_for(user) for pinned in room.wall.at(ask.thread))
    place = room.place(None if hidden else ask.thread)
    request = Request(place, user, values=ask.values, upload=upload, named=room.mentions)
    if ask.kind != "press":
        return replace(request, text=ask.text)
    pinned = room.wall.boards.get(ask.board)
    # A page may name any board, so only one that really has the control can be redrawn by the reply.
    if pinned and any(control.id == ask.text for control in pinned.screen.controls):
        request = replace(request, place=pinned.board.place, message=pinned.message)
    return replace(request, press=ask.text)


def _is_anothers_practice(room: Room, user: User, screen: Screen, own: Reply | None) -> bool:
    """Say whether a reply shows a practice game to an onlooker, as `/board` does where one has the main room."""
    if own and own.practice and own.goto and own.goto.thread is None:
        return False  # it is theirs, even if they joined too lately for the wall to know
    hidden = {pinned.board.id for pinned in room.wall.at(None) if not pinned.is_for(user)}
    return any(not hidden.isdisjoint(read_control(control.id)[1]) for control in screen.controls)


async def _answer_privately(room: Room, user: User, reply: Reply, send: Send) -> None:
    screen, own = reply.screen, await room.show_own(user)
    if _is_anothers_practice(room, user, screen, own):
        send({"kind": "reply", "ok": False, "screen": screen_json(say(NOT_YOUR_GAME)), "files": []})
        return
    if reply.goto:
        send({"kind": "go", "thread": reply.goto.thread})
    boards = room.wall.at(own.goto.thread) if own and own.goto else []
    on_show = [own.screen, *(pinned.screen for pinned in boards)] if own else []
    title = heading(screen)
    if title and screen.controls and title in map(heading, on_show):
        # The page keeps the board and the hand current by itself, so it needs only what this reply adds.
        labels = {control.label for shown in on_show for control in shown.controls}
        more = [
            c
            for c in screen.controls
            if isinstance(c, Button) and c.tone == "minor" and c.label not in labels
        ]
        preface = screen.blocks[: screen.blocks.index(title)]
        unseen = tuple(b for b in screen.blocks[:-1] if all(b not in shown.blocks for shown in on_show))
        if unseen and not preface and any(pinned.board.shared for pinned in boards):  # it has no hand on show
            send({"kind": "reply", "ok": reply.ok, "screen": screen_json(Screen(unseen)), "files": []})
        else:
            send({"kind": "aside", "ok": reply.ok, "screen": screen_json(Screen(preface, tuple(more)))})
    else:
        files = list(map(file_json, reply.files))
        again = {"again": reply.again} if reply.again else {}
        send({"kind": "reply", "ok": reply.ok, "screen": screen_json(screen), "files": files, **again})
