"""The browser room's released functions whose arguments have since been renamed, or that it no longer needs."""

from collections.abc import Sequence

from adapters.chat import Upload, User
from adapters.web.admin import perform
from adapters.web.dispatch import Send, dispatch
from adapters.web.limits import Limits
from adapters.web.room import Room
from adapters.web.sign_in import authenticate
from adapters.web.wire import AdminAction, Credentials, Frame, PageRequest
from engine.screen import Heading, Screen


async def carry_out(
    room: Room,
    user: User,
    ask: PageRequest,
    send: Send,
    *,
    upload: Upload | None = None,
    projector: bool = False,
) -> None:
    await dispatch(room, user, ask, send, upload=upload, projector=projector)


async def admit(rooms: Sequence[Room], knock: Credentials, address: str, limits: Limits) -> tuple[Room, str]:
    return await authenticate(rooms, knock, address, limits)


async def obey(room: Room, order: AdminAction) -> Frame:
    return await perform(room, order)


def heading(screen: Screen) -> Heading | None:
    return next((block for block in screen.blocks if isinstance(block, Heading)), None)
