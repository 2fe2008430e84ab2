"""Coming in: with a link, a code or a card, or as whoever used the device last."""

from collections.abc import Sequence

from adapters.web.cookies import Session
from adapters.web.limits import Limits, Refused
from adapters.web.managing import obey
from adapters.web.pictures import PASSWORD_LENGTH, PICTURES
from adapters.web.room import Room
from adapters.web.roster import same
from adapters.web.wire import Frame, Knock

__all__ = ["admit", "greet", "linked_room", "obey", "resume"]

_TOO_MANY_GUESSES = "Too many wrong codes have been tried from here. Wait a minute."
_WRONG_CODE = "That code does not open a room. Check it with your teacher."
_WRONG_CARD = "That card does not work any more. Ask your teacher for a new one."
_WRONG_LINK = (
    "That teacher's link does not work. Use the one that Recess prints when it starts,"
    " or ask another teacher for a new one."
)


def _letters(code: str) -> str:
    return "".join(filter(str.isalnum, code)).upper()


def _wrong(knock: Knock) -> str:
    if knock.ticket:
        return _WRONG_LINK
    return _WRONG_CARD if knock.card else _WRONG_CODE


async def admit(
    rooms: Sequence[Room], knock: Knock, address: str, limits: Limits, sessions: Sequence[Session] = ()
) -> tuple[Room, str]:
    """Give the room that a knock opens, and who knocked. `sessions` are the device's. Raises Refused."""
    for room in rooms:
        # A card has a limit of its own, so somebody who is guessing codes cannot hold up its owner.
        if knock.card in room.roster.pupils:
            await _try_card(room, knock, sessions)
            return room, knock.card
    limits.guesses.check(address, _TOO_MANY_GUESSES)
    code = _letters(knock.code)
    for room in rooms:
        roster = room.roster
        if teacher := roster.teacher_with(knock.ticket):
            return room, teacher
        if pupil := roster.seat_for(code):
            await roster.take_seat(pupil)
            return room, pupil
        if same(roster.door.code, code):
            limits.joins.check(address, "Too many people have joined from here. Wait a minute.")
            pupil = await roster.join(knock.nickname)
            limits.joins.spend(address)
            return room, pupil
    limits.guesses.spend(address)
    raise Refused(_wrong(knock), 403)


async def _try_card(room: Room, knock: Knock, sessions: Sequence[Session]) -> None:
    own_device = any(session.user.id == knock.card for session in sessions)
    try:
        await room.roster.try_pictures(knock.card, knock.pictures, own_device=own_device)
    finally:
        room.check_cookies()  # which tells the teachers of a card that has just been locked


def resume(session: Session | None) -> tuple[Room, str]:
    """Take somebody's word that they are the device's last user, unless they have a card to show it with."""
    if session is None:
        raise Refused("You have been signed out. Type the room code and your nickname.", 403)
    if _needs_pictures(session):
        raise Refused("Sign in with the pictures on your card.", 403)
    return session.room, session.user.id


def _needs_pictures(session: Session) -> bool:
    pupil = session.room.roster.pupils.get(session.user.id)
    return pupil is not None and bool(pupil.pictures) and not session.room.trusts(session.user)


def linked_room(rooms: Sequence[Room], knock: Knock, address: str, limits: Limits) -> Room:
    """Give the room of a code or a card, without letting anybody in. Raises Refused."""
    for room in rooms:
        if knock.card in room.roster.pupils:
            return room
    limits.guesses.check(address, _TOO_MANY_GUESSES)
    for room in rooms:
        if same(room.roster.door.code, _letters(knock.code)):
            return room
    limits.guesses.spend(address)
    raise Refused(_wrong(knock), 403)


def greet(room: Room | None, knock: Knock, session: Session | None) -> Frame:
    """Tell a page what to ask at the door. It learns a room's name and a nickname, and nothing else.

    `last` is whoever used the device last, and `card` is the pupil whose card or nickname was offered.
    """
    greeting: Frame = {
        "pictures": PICTURES,
        "length": PASSWORD_LENGTH,
        "room": None,
        "last": None,
        "card": None,
    }
    if room is None:
        return greeting
    greeting["room"] = {"key": room.key, "name": room.name}
    if session:
        user = session.user
        greeting["last"] = {
            "id": user.id,
            "name": user.name,
            "teacher": user.admin,
            "sure": room.trusts(user) and (user.admin or not room.presence.is_assumed(user.id)),
            "pictures": _needs_pictures(session),
        }
    id_ = knock.card
    if knock.code and not knock.card:
        id_ = room.roster.pupil_called(knock.nickname) or ""
    if (pupil := room.roster.pupils.get(id_)) and pupil.pictures:
        greeting["card"] = {"id": id_, "name": pupil.name}
    return greeting
