"""What a handler is given, and the ways in which it can answer."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field

from adapters.chat import File, Place, Reply, Request, User
from bot.actor import Actor
from bot.delivery.languages import private_language
from bot.delivery.subjects import Shown, redraw
from bot.registry import Hook
from bot.routing.catalogue import Access, Catalogue
from bot.store.unit_of_work import UnitOfWork
from engine.messages import Language, msg
from engine.person import Person
from engine.refusals import Forbidden
from engine.screen import Button, Form, Screen, say

TEACHERS_ONLY = msg(
    "Only a teacher can do that."
    " Whoever manages this server, workspace or room can make you one with /recess teacher."
)


@dataclass(frozen=True, slots=True)
class Authority:
    """Who a user is, and what they may do.

    Attributes:
        anybody_may_organise: Says whether, in a channel, `organiser` commands are open to all.
    """

    recognise: Callable[[UnitOfWork, User], Awaitable[Person]]
    is_teacher: Callable[[UnitOfWork, User, Person], Awaitable[bool]]
    anybody_may_organise: Callable[[UnitOfWork, str], Awaitable[bool]]


AUTHORITY: Hook[Authority] = Hook()


@dataclass(frozen=True, slots=True)
class Remainder:
    """What a request has left to do after its commit. Its reply waits for this.

    Attributes:
        step: Is run and committed again and again, for as long as it says that there is more.
        if_interrupted: What to say in place of the reply, if a step fails.
    """

    step: Callable[[UnitOfWork], Awaitable[bool]]
    if_interrupted: str


@dataclass(slots=True)
class Call:
    """One request, parsed and authorised. A handler gets the options and the target as its own typed parameters.

    Attributes:
        args: The command's options that were given, or a form's fields.
        extra: Further `name=value` words, for a command that takes a game's options.
        target: What a pressed control's id names.
        earlier: What the handler noted on an earlier try at this request, which then lost a race.
        board: Set when the reply is a subject's public board.
        access: Who is allowed the command.
        remainder: Set when the work is too much for one commit.
    """

    uow: UnitOfWork
    request: Request
    person: Person
    catalogue: Catalogue
    args: Mapping[str, str] = field(default_factory=dict)
    extra: Mapping[str, str] = field(default_factory=dict)
    target: tuple[str, ...] = ()
    earlier: dict[str, str] = field(default_factory=dict)
    board: Shown | None = None
    access: Access = "anyone"
    remainder: Remainder | None = None

    @property
    def place(self) -> Place:
        return self.request.place

    @property
    def has_target(self) -> bool:
        """Whether this is the press of a control that names something, such as a button that confirms."""
        return bool(self.target)

    def is_at(self, channel: str, thread: str | None) -> bool:
        return (channel, thread) == (self.place.channel, self.place.thread)

    async def is_teacher(self) -> bool:
        return await self.uow.registry.one(AUTHORITY).is_teacher(self.uow, self.request.user, self.person)

    async def may_organise(self) -> bool:
        authority = self.uow.registry.one(AUTHORITY)
        return await authority.anybody_may_organise(self.uow, self.place.channel) or await self.is_teacher()

    async def language(self) -> Language | None:
        """Give the language of the caller's private replies."""
        return await private_language(
            self.uow, self.place.channel, self.person.language, self.request.user.locale
        )

    async def need_teacher(self) -> None:
        if not await self.is_teacher():
            raise Forbidden(TEACHERS_ONLY)

    async def actor(self) -> Actor:
        """Give the caller as a service wants them. It may cost a read, which a move can do without."""
        return Actor(self.person, await self.is_teacher())

    def private(self, screen: Screen | str, *, ok: bool = True, files: Sequence[File] = ()) -> Reply:
        """Answer the caller alone, in place if they pressed a private message."""
        if isinstance(screen, str):
            screen = say(screen)
        # A file cannot be added to a message that is there already.
        in_place = self.request.press and self.request.message is None and not files
        return Reply(screen, "pressed" if in_place else "caller", files=tuple(files), ok=ok)

    def public(self, subject: str, screen: Screen, *, here: bool) -> Reply:
        """Answer with a board: in place if it was pressed, afresh if it lives `here`, and otherwise privately."""
        was_pressed = self.target[:1] == (subject,)
        if was_pressed and self.request.message:
            self.board = Shown(subject)
            return Reply(screen, "pressed")
        if not here or (was_pressed and self.request.press):
            return self.private(screen)
        self.board = Shown(subject)
        redraw(self.uow, subject)
        return Reply(screen, "channel")

    def form(self, form: Form) -> Reply:
        """Open a form. A platform allows only a moment for that, so nothing is committed first."""
        self.uow.discard()
        self.uow.once_only = False
        too_late = say(form.intro or form.title, Button(form.id, form.title, opens_form=True))
        return Reply(too_late, form=form)
