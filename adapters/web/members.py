"""Who may enter a room: its secrets, its teachers and its pupils, kept as the bot's notes.

A cookie is a signature over a person's id and their current ticket. Changing the ticket signs out every device
that they have. A person's note is keyed by their id, so it goes when the bot forgets them.
"""

import asyncio
import hmac
import secrets
from collections.abc import Callable, Sequence, Set
from http import HTTPStatus
from typing import Any

from adapters.chat import Bot, User
from adapters.web.accounts import Pupil, RoomAccess, Teacher, new_code, new_ticket, same
from adapters.web.limits import MOST_PUPILS, MOST_TEACHERS, SEAT_CODE_SECONDS, Refused
from adapters.web.nicknames import TAKEN, free_name, likeness
from adapters.web.pictures import MOST_WRONG_TRIES, new_password
from engine.messages import msg, plural

TEACHER = User("teacher", "Teacher", admin=True)  # whose link is printed when Recess starts
_ACCESS_NOTE = "door"
_PUPIL = "pupil-"
_TOO_MANY_TEACHERS = plural(
    "A room can have {count} teacher. Remove one first.",
    "A room can have {count} teachers. Remove one first.",
    MOST_TEACHERS,
)
_CARD_LOCKED = msg("Too many wrong pictures have been tried. Ask your teacher to unlock your card.")


async def has_pupils(bot: Bot, space: str) -> bool:
    return any(key.startswith(_PUPIL) for key in await bot.recall(space))


class RoomMembers:
    """One room's secrets and people. Every change is stored before it takes effect."""

    def __init__(self, bot: Bot, space: str, now: Callable[[], float]) -> None:
        self._bot = bot
        self._space = space
        self._now = now
        self.access = RoomAccess()
        self.pupils: dict[str, Pupil] = {}
        self.teachers = {TEACHER.id: Teacher(name=TEACHER.name)}
        self._made_teachers: Set[str] = set()  # who joined as pupils, and still sign in so
        self._seat_codes: dict[str, tuple[str, float]] = {}  # by pupil, with when each runs out
        self._mentions: dict[str, str] | None = None  # which every request needs, so is kept until a change
        self._changing = asyncio.Lock()

    async def load(self) -> None:
        async with self._changing:
            await self._read()
            self._made_teachers = await self._bot.made_teachers(self._space)

    async def _read(self) -> None:
        notes = await self._bot.recall(self._space)
        if _ACCESS_NOTE in notes:
            self.access = RoomAccess.model_validate_json(notes[_ACCESS_NOTE])
        else:
            await self._bot.remember(self._space, _ACCESS_NOTE, self.access.model_dump_json())
        self.pupils = {
            id_: Pupil.model_validate_json(note) for id_, note in notes.items() if id_.startswith(_PUPIL)
        }
        self.teachers = {TEACHER.id: Teacher(name=TEACHER.name)} | {
            id_: Teacher.model_validate_json(note)
            for id_, note in notes.items()
            if id_.startswith(TEACHER.id)
        }
        self._mentions = None

    # Who is who

    @property
    def names(self) -> dict[str, str]:
        """The pupils' nicknames, by id."""
        return {id_: pupil.name for id_, pupil in self.pupils.items()}

    @property
    def everybody(self) -> dict[str, str]:
        """The names of pupils and teachers, by id."""
        return self.names | {id_: teacher.name for id_, teacher in self.teachers.items()}

    @property
    def mentions(self) -> dict[str, str]:
        """Everybody whom a command could name, as `Request.named` has them."""
        if self._mentions is None:
            self._mentions = {f"<@{id_}>": name for id_, name in self.everybody.items()}
        return self._mentions

    def user(self, id_: str) -> User:
        if id_ in self.teachers:
            return User(id_, self.teachers[id_].name, admin=True)
        return User(id_, self.pupils[id_].name, admin=id_ in self._made_teachers)

    def pupil_called(self, nickname: str) -> str | None:
        wanted = likeness(nickname)
        return next((id_ for id_, name in self.names.items() if likeness(name) == wanted), None)

    def ticket(self, id_: str) -> str:
        if id_ == TEACHER.id:
            return self.access.ticket
        return (self.teachers.get(id_) or self.pupils[id_]).ticket

    def teacher_with(self, ticket: str) -> str | None:
        return next((id_ for id_ in self.teachers if same(self.ticket(id_), ticket)), None)

    # Cookies

    @property
    def cookie_name(self) -> str:
        """A name that no other room has, even in another installation: a browser's cookies ignore ports."""
        return f"recess-{self._signature('cookie name')[:12]}"

    def cookie(self, id_: str) -> str:
        pupil = self.pupils.get(id_)
        signed_id = pupil.cookie_id if pupil and pupil.cookie_id else id_
        signature = self._signature(f"{signed_id} {self.ticket(id_)}")
        return f"{signed_id}.{signature}"

    def holder(self, cookie: str) -> User | None:
        """Give the person whose cookie this is, if it is still good."""
        id_ = cookie.partition(".")[0]
        if id_ and id_ not in self.teachers and id_ not in self.pupils:
            # It may be the id of a spare record that has been merged into another.
            id_ = next((kept for kept, pupil in self.pupils.items() if pupil.cookie_id == id_), "")
        if not id_ or not same(self.cookie(id_), cookie):
            return None
        return self.user(id_)

    def _signature(self, text: str) -> str:
        return hmac.new(self.access.key.encode(), text.encode(), "sha256").hexdigest()

    # Coming and going

    async def join(self, nickname: str) -> str:
        """Add a pupil, and give their id."""
        async with self._changing:
            if self.pupil_called(nickname):  # before the lock, which is not meant for a pupil who is back
                raise Refused(TAKEN, HTTPStatus.CONFLICT)
            if self.access.locked:
                raise Refused(
                    msg("This room is locked. Ask your teacher to unlock it."), HTTPStatus.FORBIDDEN
                )
            if len(self.pupils) >= MOST_PUPILS:
                raise Refused(
                    msg("This room is full. Ask your teacher to make a space."), HTTPStatus.FORBIDDEN
                )
            id_ = _PUPIL + secrets.token_hex(8)
            await self._save(id_, Pupil(name=self._free_name(nickname, id_)))
            return id_

    async def add_teacher(self, name: str) -> str:
        """Add a teacher with a link of their own, and give their id."""
        async with self._changing:
            if len(self.teachers) >= MOST_TEACHERS:
                raise Refused(_TOO_MANY_TEACHERS, HTTPStatus.FORBIDDEN)
            id_ = f"{TEACHER.id}-{secrets.token_hex(8)}"
            await self._save(id_, Teacher(name=self._free_name(name, id_), ticket=new_ticket()))
            return id_

    async def rename(self, id_: str, nickname: str) -> User:
        async with self._changing:
            person = await self._person(id_)
            await self._save(id_, person.but(name=self._free_name(nickname, id_)))
            return self.user(id_)

    async def remove(self, id_: str) -> User:
        async with self._changing:
            await self._person(id_)
            user = self.user(id_)
            await self._bot.remember(self._space, id_, None)
            self.pupils.pop(id_, None)
            self.teachers.pop(id_, None)
            self._mentions = None
            return user

    async def sign_out(self, id_: str) -> None:
        """Sign out every device that somebody has. A teacher's link changes too."""
        if id_ == TEACHER.id:
            await self.change_access(ticket=new_ticket())
            return
        async with self._changing:
            person = await self._person(id_)
            if isinstance(person, Pupil):
                await self._save(id_, person.signed_out())
            else:
                await self._save(id_, person.but(ticket=new_ticket()))

    async def adopt_device(self, id_: str, spare_id: str, spare: Pupil) -> None:
        """Sign a pupil in on the device of their spare record, in place of their own."""
        async with self._changing:
            pupil = await self._pupil(id_)
            await self._save(id_, pupil.but(ticket=spare.ticket, cookie_id=spare.cookie_id or spare_id))

    # Seat codes

    async def offer_seat(self, id_: str) -> str:
        """Give a code that moves a pupil to a new device, once."""
        async with self._changing:
            await self._pupil(id_)
            code = new_code(8)
            self._seat_codes[id_] = code, self._now() + SEAT_CODE_SECONDS
            return code

    def seat_for(self, code: str) -> str | None:
        for id_, (offered, until) in self._seat_codes.items():
            if same(offered, code) and self._now() < until:
                return id_
        return None

    async def take_seat(self, id_: str) -> None:
        del self._seat_codes[id_]
        async with self._changing:
            await self._save(id_, (await self._pupil(id_)).signed_out().unlocked())

    # Sign-in cards

    async def make_cards(self, ids: Sequence[str]) -> None:
        """Give pictures to those of some pupils who have none."""
        async with self._changing:
            await self._read()
            for id_ in ids:
                if id_ in self.pupils and not self.pupils[id_].pictures:
                    await self._save(id_, self.pupils[id_].but(pictures=new_password()))

    async def replace_card(self, id_: str) -> None:
        """Change a pupil's pictures, and sign out whoever has used the old ones."""
        async with self._changing:
            pupil = await self._pupil(id_)
            await self._save(id_, pupil.signed_out().unlocked().but(pictures=new_password()))

    async def unlock_cards(self) -> None:
        async with self._changing:
            await self._read()
            for id_, pupil in list(self.pupils.items()):
                if pupil.locked:
                    await self._save(id_, pupil.unlocked())

    async def try_pictures(self, id_: str, pictures: Sequence[str], *, own_device: bool) -> None:
        """Check a pupil's pictures. On a new device, the right ones sign the old device out. Raises Refused."""
        async with self._changing:
            pupil = await self._pupil(id_)
            wrong = pupil.wrong_on_own_device if own_device else pupil.wrong_elsewhere
            if wrong >= MOST_WRONG_TRIES:
                raise Refused(_CARD_LOCKED, HTTPStatus.LOCKED)
            if pupil.pictures and same(" ".join(pupil.pictures), " ".join(pictures)):
                if own_device:  # which gives a guesser elsewhere no more tries
                    await self._save(id_, pupil.but(wrong_on_own_device=0))
                else:
                    await self._save(id_, pupil.signed_out().unlocked())
                return
            if own_device:
                await self._save(id_, pupil.but(wrong_on_own_device=wrong + 1))
            else:
                await self._save(id_, pupil.but(wrong_elsewhere=wrong + 1))
            if wrong + 1 >= MOST_WRONG_TRIES:
                raise Refused(_CARD_LOCKED, HTTPStatus.LOCKED)
            raise Refused(
                msg("Those are not your pictures. Look at your card and try again."), HTTPStatus.FORBIDDEN
            )

    # The room's code and lock

    async def change_access(self, **changes: Any) -> None:
        async with self._changing:
            access = self.access.but(**changes)
            await self._bot.remember(self._space, _ACCESS_NOTE, access.model_dump_json())
            self.access = access

    async def change_code(self) -> None:
        await self.change_access(code=new_code())

    async def _person(self, id_: str) -> Pupil | Teacher:
        await self._read()  # so that a change never brings back somebody who has just been forgotten
        person = self.pupils.get(id_) or self.teachers.get(id_)
        if person is None:
            raise Refused(msg("That person is not in this room any more."), HTTPStatus.NOT_FOUND)
        return person

    async def _pupil(self, id_: str) -> Pupil:
        person = await self._person(id_)
        if not isinstance(person, Pupil):
            raise Refused(msg("That is only for pupils. A teacher signs in with their link."))
        return person

    async def _save(self, id_: str, person: Pupil | Teacher) -> None:
        await self._bot.remember(self._space, id_, person.model_dump_json())
        if isinstance(person, Pupil):
            self.pupils[id_] = person
        else:
            self.teachers[id_] = person
        self._mentions = None

    def _free_name(self, nickname: str, id_: str) -> str:
        return free_name(nickname, (name for other, name in self.everybody.items() if other != id_))
