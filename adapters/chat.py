"""The seam between the bot and a platform.

A platform turns what people do into a `Request` and hands it to the `Bot`, which stores the result and only
then answers with a `Reply`. Whatever the bot says unprompted goes through the platform's `Chat`.

The bot translates each screen and form before a platform gets it. A platform's own words are messages, which it
translates as it sends them: into `Screen.language`, or else the `language` that it was made with.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence, Set
from dataclasses import field
from typing import Literal, Protocol, runtime_checkable

from engine.messages import Language
from engine.screen import Block, Form, Screen
from engine.values import value_class

MAX_UPLOAD_BYTES = 10 * 1024 * 1024
HOME = "todo"  # press this for the first screen of a person's own page: their to-do list


@value_class
class Place:
    """A channel, or one of its threads.

    `space` is the server, workspace or room, as `<platform>:<id>`. All data is keyed by it.
    """

    space: str
    channel: str
    thread: str | None = None


@value_class
class User:
    """Who is asking.

    Attributes:
        admin: The platform's word that they manage the space.
        locale: The language that their app or browser is set to, such as `es-419`, if the platform says.
    """

    id: str
    name: str
    admin: bool = False
    roles: frozenset[str] = frozenset()
    locale: str = ""


@value_class
class Upload:
    """A file that is fetched only if the bot asks for it. `read` raises ChatError, with advice."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


@value_class
class File:
    """A file for the caller alone, or a picture, which has `alt` words for those who cannot see it."""

    name: str
    content: bytes
    alt: str | None = None


@value_class
class Request:
    """A typed command or a pressed control.

    Attributes:
        text: A command, with its slash: `/roll evens`. A platform that has parsed the options itself gives
            only the command's words here, and the options as text in `values`.
        press: A control's id, or a form's.
        values: A command's options or a form's fields, by name; a menu's choice is under "value".
        message: The message whose control was pressed, if it is public. For a form, the one that opened it.
        named: The people and roles that the text or values mention, as `<@id>` or `<@&id>`, to their names.
        delivery: The platform's id for this delivery, so that a repeat changes nothing.
        at_home: It was made on the person's own page, which belongs to no class's channel.
        may_chat: People can write to each other there. If not, the bot must not carry their words for them.
    """

    place: Place
    user: User
    text: str = ""
    press: str = ""
    values: Mapping[str, str] = field(default_factory=dict)
    message: str | None = None
    upload: Upload | None = None
    named: Mapping[str, str] = field(default_factory=dict)
    delivery: str | None = None
    at_home: bool = False
    may_chat: bool = True


@value_class
class Reply:
    """The one answer to a request, which should cost one call to the platform.

    Attributes:
        to: `caller` is a new private message, `channel` a new public one where the request was made, and
            `pressed` redraws the message that was pressed, public or private as it already is.
        form: A form to open in place of the screen. If it is too late to open one, show the screen.
        files: They go to the caller alone.
        goto: The caller's table, for a platform that can take them there.
        ok: False for a refusal.
        turn: That table, or something on their to-do list, is waiting for the caller.
        practice: That table is a pupil's own game, which no teacher set.
        may_move: That table would take a move from the caller, even if it is not waiting for one.
        again: If it tells a tournament's results, a control that draws it afresh, for when they are corrected.
    """

    screen: Screen
    to: Literal["caller", "channel", "pressed"] = "caller"
    form: Form | None = None
    files: tuple[File, ...] = ()
    goto: Place | None = None
    ok: bool = True
    turn: bool = False
    practice: bool = False
    again: str = ""
    may_move: bool = False


# Shows a reply and gives the id of the message it made, if that is a new public one. Raises ChatError.
Respond = Callable[[Reply], Awaitable[str | None]]


@value_class
class Parameter:
    """One option of a command. A `person` is passed as `<@id>`, and a `mentionable` may be `<@&role>`.

    Attributes:
        words: What can be typed in place of an integer, each with its number.
        by_name: It takes no unnamed word, so adding it to a released command changes what none of them means.
    """

    name: str
    summary: str
    kind: Literal["text", "integer", "person", "mentionable", "file"] = "text"
    required: bool = False
    choices: tuple[str, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    completes: bool = False
    words: tuple[tuple[str, int], ...] = ()
    by_name: bool = False


@value_class
class Command:
    """A command as a platform registers it. `path` is one word or two: `("table", "join")`."""

    path: tuple[str, ...]
    summary: str
    parameters: tuple[Parameter, ...] = ()


@value_class
class Suggestion:
    """Something that can be typed next, and what it means.

    `name` is for a person whose label goes on to tell them from a namesake. It is the label without that.
    """

    value: str
    label: str
    name: str = ""


@value_class
class Board:
    """A public message that the bot keeps current.

    Attributes:
        shared: It is a table played from one screen.
        id: Its table's, class's or tournament's, which tells it from an earlier one with the same title.
        status: It is `open` while people are joining, before it starts.
        practice: It is a pupil's own game, outside any class or tournament.
        grouped: It is one of the tables of a class or tournament.
        players: The user ids of a table's host and players.
        host: The user id of a table's host, or of whoever opened a class or tournament.
        rulings: The points of each match that a tournament's organiser has decided, so a correction changes it.
        in_step: Everybody has its question at once, so a platform can give it the whole display.
        host_plays: Its host has a seat.
        seats: The user id in each seat, or of each member of a class or tournament. A computer's is empty.
    """

    place: Place
    message: str
    screen: Screen
    title: str
    shared: bool = False
    id: str = ""
    status: Literal["open", "playing", "paused", "over"] = "playing"
    practice: bool = False
    grouped: bool = False
    players: frozenset[str] = frozenset()
    host: str = ""
    rulings: tuple[tuple[float, ...], ...] = ()
    in_step: bool = False
    host_plays: bool = False
    seats: tuple[str, ...] = ()


@value_class
class Glance:
    """How some tables, classes and tournaments stand.

    Attributes:
        boards: Those of their boards that are unfinished.
        players: The user ids of the hosts and players of the tables among them, even tables with no board.
    """

    boards: Sequence[Board]
    players: frozenset[str]


class ChatError(Exception):
    """The platform did not do what was asked. The text is a message that is fit to show to a user."""


class MessageGone(ChatError):
    """The message was deleted or can no longer be edited, so post it again."""


class ChannelGone(ChatError):
    """The channel or thread no longer exists."""


class NotAllowed(ChatError):
    """The bot lacks a permission. The text names it and says how to grant it."""


class TryLater(ChatError):
    """A rate limit, a timeout or a fault at the platform."""

    def __init__(self, text: str, seconds: float = 5.0) -> None:
        super().__init__(text)
        self.seconds = seconds


class CannotStart(Exception):
    """A platform cannot run until someone mends a setting. The text says which, and never holds a token."""


@value_class
class Finding:
    """One line of `recess doctor`: what works, or what is wrong and how to mend it."""

    ok: bool
    text: str


class Bot(Protocol):
    """What a platform may ask of the bot."""

    @property
    def commands(self) -> Sequence[Command]: ...

    @property
    def groups(self) -> Mapping[str, str]:
        """The summary of each first word that has subcommands."""

    async def serve(self, request: Request, respond: Respond) -> None:
        """Carry out a request and call `respond` once, unless it is a repeated delivery. Never raises."""

    async def complete(self, request: Request, parameter: str | None = None) -> Sequence[Suggestion]:
        """Suggest values for one parameter of a parsed command, or with None the last word of `text`."""

    async def added(self, space: str, channel: str | None) -> None:
        """Note that the bot is in a space, and welcome people in a channel if one is given."""

    async def removed(self, space: str) -> None:
        """Note that the bot was removed from a space."""

    async def known_spaces(self) -> Sequence[str]:
        """List every space that has data, so that a platform can tell which it left while the bot was stopped."""

    async def boards(self, space: str) -> Sequence[Board]:
        """Draw the space's boards, for a platform that keeps no messages. One not yet posted has message ""."""

    async def glance(self, space: str, ids: Set[str]) -> Glance:
        """Draw only some of the boards, such as those that a `Watcher` has been told of."""

    async def own_view(self, place: Place, user: User) -> Reply | None:
        """Give someone's table (as `goto`) and what their hand adds to its board.

        Somebody who has just finished a game that was in step gets their last hand, with no `goto`.
        """

    async def own_views(self, place: Place, users: Sequence[User]) -> Mapping[str, Reply]:
        """Give the `own_view` of each user who has one, by their id, for much less than it costs one by one."""

    async def languages(self, place: Place, users: Sequence[User | None]) -> Sequence[Language | None]:
        """Give the language of each user's private replies, or for None of what is public. Raises ChatError."""

    async def made_teachers(self, space: str) -> Set[str]:
        """Give the user ids of those whom a teacher has made a teacher by name."""

    async def to_do_lists(self, place: Place, users: Sequence[User]) -> Mapping[str, Reply]:
        """Give what `/todo` shows each user as a pupil, by their id, with `turn` if any is owed."""

    async def image(self, space: str, id_: str) -> bytes | None:
        """Give the PNG or JPEG of one of a space's `Image`s, or None if it cannot be had. Never raises."""

    async def remember(self, space: str, key: str, value: str | None) -> None:
        """Keep a note for the platform itself, or drop it with None.

        A note keyed by a user's id goes when they are forgotten, removed, or merged into somebody else.
        """

    async def recall(self, space: str) -> Mapping[str, str]:
        """Give all the notes kept for a space."""

    def count(self, platform: str, what: Literal["acknowledged", "rate limited"], seconds: float = 0) -> None:
        """Report, for the metrics, how long an acknowledgement took or that a call was rate limited."""


class Chat(Protocol):
    """What the bot may ask of a platform. Every call but `run` raises ChatError."""

    @property
    def platform(self) -> str: ...

    @property
    def connected(self) -> bool: ...

    def serves(self, space: str) -> bool:
        """Say whether this process can reach a space."""

    async def run(self, bot: Bot) -> None:
        """Serve until cancelled, reconnecting as needed. Raises CannotStart."""

    async def post(self, place: Place, screen: Screen, *, ping: Sequence[str] = (), nonce: str = "") -> str:
        """Post a public message, pinging only the users in `ping`, and give its id.

        Where the platform allows, posting a `nonce` of up to 25 characters again gives the first message.
        """

    async def edit(
        self, place: Place, message: str, draw: Callable[[], Awaitable[Screen]], urgent: bool
    ) -> None:
        """Redraw a public message. `draw` is called once any wait for a rate limit is over.

        Where edits are rationed, `urgent` ones (a change of turn) go first.
        """

    async def retire(self, place: Place, message: str) -> None:
        """Remove a public message that a newer one has replaced."""

    async def open_thread(self, place: Place, title: str) -> str:
        """Open a public thread in a channel, and give its id."""


@runtime_checkable
class Connections(Protocol):
    """A `Chat` whose connections can each go down alone, as a platform's shards do.

    The bot counts downtime for each connection, and stops the clocks of its spaces meanwhile. A chat without
    these methods has one connection, named after its platform, which works whenever it is `connected`.
    """

    @property
    def connections(self) -> Sequence[str]:
        """Name the connections that this process holds, whether up or down, the same at every start."""

    def connection_of(self, space: str) -> str:
        """Name the connection that brings a space's requests."""

    async def is_up(self, connection: str) -> bool:
        """Say, within a few seconds, whether people can both reach the bot and be answered. Never raises.

        A socket that has died silently still looks open, so True needs proof no more than a few seconds old.
        """


@value_class
class Sent:
    """A public message of the bot's own, with the ids of its controls."""

    message: str
    controls: tuple[str, ...]


@runtime_checkable
class History(Protocol):
    """A `Chat` that can look back at what it has made.

    After a crash or a lost answer, the bot may have made a board or a thread without storing its id. It looks for
    that before it makes another. Each method should cost about one call, gives nothing if the bot may not look,
    and otherwise raises ChatError.
    """

    async def recent_posts(self, place: Place) -> Sequence[Sent]:
        """Give the bot's own among the latest messages of a channel or thread, oldest first."""

    async def empty_threads(self, place: Place, title: str) -> Sequence[str]:
        """Give the threads that the bot has opened in a channel under a title, and that hold nothing yet."""


@runtime_checkable
class Preparer(Protocol):
    """A `Chat` that needs time to draw or upload a picture, and so is told of each before it is needed."""

    def prepare(self, space: str, blocks: Sequence[Block]) -> None:
        """Start on the images and formulas of some blocks, in the background. Nobody may be shown them yet."""


@runtime_checkable
class ThreadStarter(Protocol):
    """A `Chat` on which any message can head a thread, so that a board and its thread cost one post."""

    async def start_thread(self, place: Place, draw: Callable[[], Awaitable[Screen]]) -> str:
        """Post in a channel, and give the id of both the message and its thread. Raises ChatError.

        `draw` is called once any wait for a rate limit is over. The message is edited and retired at the thread's
        `Place`.
        """


@runtime_checkable
class Tallies(Protocol):
    """A `Chat` with a limit of its own on how often a board is edited only to change a count."""

    @property
    def tally_seconds(self) -> float: ...


@runtime_checkable
class Watcher(Protocol):
    """A `Chat` that keeps hands current by itself, and so must hear of a change that no board shows."""

    def changed(self, space: str, ids: Set[str]) -> None:
        """Note that this process has just stored some tables, classes or tournaments. Never raises."""


@runtime_checkable
class DirectMessages(Protocol):
    """A `Chat` that can speak to one person unasked. People can refuse that, so nothing may depend on it."""

    async def send_direct(self, place: Place, user: str, screen: Screen) -> None:
        """Send a private message about something in a place. Raises ChatError.

        Where controls would not work, it shows a link to the place instead.
        """


@runtime_checkable
class MemberLookup(Protocol):
    """A `Chat` that can say who somebody is now, without waiting for a request of theirs."""

    async def member(self, space: str, user: str) -> User | None:
        """Give None for somebody who has left the space. Raises ChatError."""
