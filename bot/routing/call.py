"""What a handler is given, and the ways it can answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from adapters.chat import File, Place, Reply, Request
from bot.records import people
from bot.records.documents import Channel
from bot.records.draft import Draft
from bot.records.drawing import Shown
from bot.records.places import channel_of, redraw, space_of
from engine.group import Group
from engine.person import Person
from engine.refusals import IllegalMove
from engine.render_context import RenderContext
from engine.screen import (
    MAX_BLOCKS,
    MAX_CHARACTERS,
    Block,
    Button,
    Control,
    Form,
    Note,
    Screen,
    Text,
    say,
    size,
)

if TYPE_CHECKING:
    from bot.routing.catalogue import Catalogue

PAGE_CHARACTERS, PAGE_BLOCKS = MAX_CHARACTERS - 800, MAX_BLOCKS - 10
TEACHERS_ONLY = (
    "Only a teacher can do that."
    " Whoever manages this server, workspace or room can make you one with /recess teacher."
)


@dataclass(slots=True)
class Call:
    """One request, parsed and authorised.

    Attributes:
        args: The command's parameters that were given, or a form's fields.
        extra: Further `name=value` words, for a command that takes a game's options.
        target: What a pressed control's id names.
        earlier: What the handler noted on an earlier try at this request, which then lost a race.
        board: Set when the reply is the public board of this table, class or tournament.
    """

    draft: Draft
    request: Request
    person: Person
    catalogue: "Catalogue"
    args: Mapping[str, str] = field(default_factory=dict)
    extra: Mapping[str, str] = field(default_factory=dict)
    target: tuple[str, ...] = ()
    earlier: dict[str, str] = field(default_factory=dict)
    board: Shown | None = None

    @property
    def place(self) -> Place:
        return self.request.place

    def arg(self, name: str) -> str:
        return self.args.get(name, "")

    def aimed(self, index: int) -> str:
        """Give one part of the pressed control's target, or nothing."""
        return self.target[index] if index < len(self.target) else ""

    async def is_teacher(self) -> bool:
        user = self.request.user
        if user.admin or self.person.teacher:
            return True
        return bool(user.roles) and not user.roles.isdisjoint((await space_of(self.draft)).teacher_roles)

    async def need_teacher(self) -> None:
        if not await self.is_teacher():
            raise IllegalMove(TEACHERS_ONLY)

    async def leads(self, group: Group | None) -> bool:
        """Say whether the caller opened a class or tournament, or is a teacher."""
        return (group is not None and group.owner == self.person.id) or await self.is_teacher()

    async def channel(self) -> Channel:
        return await channel_of(self.draft, self.place.channel)

    async def context(self) -> RenderContext:
        """Give the channel's style, for a screen with no seats."""
        return RenderContext((), (await self.channel()).style)

    async def enrol(self) -> str:
        """Store the caller, and give their id."""
        await people.enrol(self.draft, self.person)
        if self.person.removed:  # they are joining something again, under their own name
            self.person = self.person.but(removed=False)
            self.draft.save(self.person)
        return self.person.id

    async def somebody(self, name: str, *more: str) -> Person:
        """Find the person whom a parameter names, or whose name is spread over several."""
        typed = " ".join(self.arg(parameter) for parameter in (name, *more))
        try:
            return await people.look_up(self.draft, typed, self.request.named)
        except people.UnclearPerson as unclear:
            unclear.parameters = (name, *more)
            raise

    def private(self, screen: Screen | str, *, ok: bool = True, files: Sequence[File] = ()) -> Reply:
        """Answer the caller alone, in place if they pressed a private message."""
        in_place = self.request.press and self.request.message is None and not files
        shown = say(screen) if isinstance(screen, str) else screen
        return Reply(shown, "pressed" if in_place else "caller", files=tuple(files), ok=ok)

    def public(self, subject: str, screen: Screen, *, here: bool) -> Reply:
        """Answer with a board: in place if it was pressed, afresh if it lives `here`, and otherwise privately."""
        if self.request.message and self.aimed(0) == subject:
            self.board = Shown(subject)
            return Reply(screen, "pressed")
        if not here or (self.request.press and self.aimed(0) == subject):
            return self.private(screen)
        self.board = Shown(subject)
        redraw(self.draft, subject)
        return Reply(screen, "channel")

    def is_at(self, channel: str, thread: str | None) -> bool:
        return (channel, thread) == (self.place.channel, self.place.thread)

    def form(self, form: Form) -> Reply:
        """Open a form, with nothing to commit first."""
        self.draft.discard()
        self.draft.once_only = False
        return Reply(
            Screen((Text(form.intro or form.title),), (Button(form.id, form.title, opens_form=True),)),
            form=form,
        )

    def paged(
        self,
        head: Sequence[Block],
        body: Sequence[Block],
        page: str,
        stem: str,
        controls: Sequence[Control] = (),
    ) -> Reply:
        """Answer privately with one page of many blocks. `stem` and a page's number make the control for it."""
        pages = _pages(body, PAGE_CHARACTERS - size(head))
        number = min(whole(page), len(pages) - 1)
        turns = [
            Button(f"{stem}:{to}", label, tone="minor")
            for to, label in ((number - 1, "Back"), (number + 1, "More"))
            if 0 <= to < len(pages)
        ]
        foot = [Note(f"Page {number + 1} of {len(pages)}")] if len(pages) > 1 else []
        return self.private(Screen((*head, *pages[number], *foot), (*controls, *turns)))


def _pages(blocks: Sequence[Block], room: int) -> list[list[Block]]:
    pages: list[list[Block]] = [[]]
    used = 0
    for block in blocks:
        length = size((block,))
        if pages[-1] and (used + length > room or len(pages[-1]) >= PAGE_BLOCKS):
            pages.append([])
            used = 0
        pages[-1].append(block)
        used += length
    return pages


def whole(text: str) -> int:
    """Read a number from a control's id, where anything else counts as 0."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0
