"""What a person sees, for no platform in particular.

No string here holds markup. Formatting is structure, and an adapter shows every string exactly as it is, so a
name or a question can never ping, format or link anything.

A screen also says what it means: its subject, the role of each block, and the move that a control makes. A platform
that lays screens out for itself goes by those, and never by the words, which change with the language. They take no
part in `==` or `repr`, because a digest of each board's `repr` is stored to tell whether it needs redrawing.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import field, replace
from functools import lru_cache
from string import Formatter
from typing import Any, Literal

from engine.meanings import Meaning
from engine.messages import Language, Message, computed, join, msg, translate
from engine.scene import GameScene
from engine.values import value_class

# The last is emoji, with a picture wherever a platform can show one.
Style = Literal["emoji", "text", "picture"]
# A picture is shown because somebody asked, or on every platform that can keep up, or only where it costs nothing.
When = Literal["asked for", "every move", "where free"]
Tone = Literal["primary", "plain", "danger", "minor"]
Colour = Literal["white", "black", "red", "orange", "yellow", "green", "blue", "purple", "brown"]
Role = Literal[
    "body",  # nothing in particular
    "preface",  # a word to the reader before the title, such as why their move was refused
    "title",
    "news",  # what has just happened
    "position",  # the game as it stands
    "map",  # the part of that which a scene shows too, and takes the place of
    "legend",  # the key to the picture before it
    "task",  # what the mover has to do or decide, which is left out once the game is over
    "caption",  # which question this is
    "question",
    "option",  # the picture of the option in the paragraph before it
    "draft",  # an answer so far, which the screen's buttons add to
    "hint",  # how to give an answer in a chat, which a platform that has a better way can leave out
    "given",  # the reader's own answer is in
    "answer",  # a question's, once it is out
    "explanation",
    "right",  # the reader's own answer was
    "wrong",
    "standings",  # who is ahead
    "status",  # whose turn it is, or how the game ended
    "countdown",  # how long is left
]

# What fits a phone, and the tightest of the platforms' limits.
EMOJI_COLUMNS = 12
MONO_COLUMNS = 34
MAX_CHARACTERS = 3800
MAX_BLOCKS = 40
MAX_BUTTONS = 20
MAX_ALT_TEXT = 1024
MAX_IMAGES = 10  # counting one for each paragraph that has formulas
MAX_MENU_OPTIONS = 25
MAX_LABEL = 72
MAX_CONTROL_ID = 100
MAX_NAME = 24

_SOON = msg("soon")


@value_class
class Bold:
    """Words that stand out.

    Attributes:
        leads: The key of the option (a letter) or the term (a digit) that starts here. It runs to the next one, or
            else to the end of the question.
    """

    text: str
    leads: str = field(default="", compare=False, repr=False)


@value_class
class Moment:
    """A time, in seconds since 1970, which the platform counts down to: "in 30 seconds"."""

    at: float


@value_class
class Jump:
    """A link to a channel, or to one of its threads."""

    label: str
    channel: str
    thread: str | None = None


@value_class
class Formula:
    """Mathematics that Unicode cannot say exactly. A browser typesets it, and a chat draws it under the words.

    Attributes:
        latex: With no delimiters.
        text: How it reads on one line, which stands in the sentence wherever it cannot be typeset.
        label: What to write beside its drawing, such as its option's letter.
    """

    latex: str
    text: str
    label: str = ""


@value_class
class Link:
    """An address of the bot's own, shown whole. Nothing that a user wrote may be one."""

    url: str


Span = str | Bold | Moment | Jump | Link | Formula


@value_class
class Heading:
    """A one-line title."""

    text: str
    role: Role = field(default="title", compare=False, repr=False)


@value_class
class Text:
    """A paragraph, which may hold line breaks."""

    spans: tuple[Span, ...]
    # What `filled` made it of, since another language may put the spans in another order.
    source: tuple[str, Mapping[str, Span]] | None = field(compare=False, repr=False)
    role: Role = field(compare=False, repr=False)
    meaning: Meaning | None = field(compare=False, repr=False)

    def __init__(
        self: Any,  # since this alone may set its fields
        *spans: Span,
        role: Role = "body",
        meaning: Meaning | None = None,
        source: tuple[str, Mapping[str, Span]] | None = None,
    ) -> None:
        self.spans = spans
        self.source = source
        self.role = role
        self.meaning = meaning


@value_class
class Note:
    """Small print."""

    text: str
    role: Role = field(default="body", compare=False, repr=False)


@value_class
class Hex:
    """One hex of a map, for a platform that can draw shapes.

    Attributes:
        spot: Across in half hexes, and down in rows.
        ground: The coloured square, as an emoji, to paint it like.
        roads: The spots that a road from here leads to.
        move: The key of the choice that pressing it makes.
    """

    spot: tuple[int, int]
    ground: str
    sign: str
    badge: str = ""
    pieces: tuple[str, ...] = ()
    roads: tuple[tuple[int, int], ...] = ()
    move: str = ""


@value_class
class Picture:
    """Rows of emoji, at most `EMOJI_COLUMNS` wide, with words for those who cannot see them.

    Platforms trim spaces and give letters other widths, so only emoji line up.

    Attributes:
        hexes: What a platform that can draw shapes shows in place of the rows.
        ground: The colour behind a map. A track or a chart is not a map, and has none.
    """

    rows: tuple[str, ...]
    alt: str
    hexes: tuple[Hex, ...] = ()
    role: Role = field(default="body", compare=False, repr=False)
    ground: Colour | None = field(default=None, compare=False, repr=False)


@value_class
class Bar:
    """One bar of a chart of answers. `move` is the key of the option that it counts, if it counts one."""

    label: str
    count: int
    is_right: bool
    move: str = ""


@value_class
class Mono:
    """Rows of monospace text, at most `MONO_COLUMNS` wide, with no emoji.

    A platform that can draw shapes shows `bars`, if there are any, in place of the rows.
    """

    rows: tuple[str, ...]
    role: Role = field(default="body", compare=False, repr=False)
    bars: tuple[Bar, ...] = field(default=(), compare=False, repr=False)


@value_class
class Code:
    """A listing, which keeps its lines and indentation however wide it is."""

    text: str
    role: Role = field(default="body", compare=False, repr=False)


@value_class
class Image:
    """A stored picture, such as a question's diagram. A platform asks `Bot.image` for its bytes by its id."""

    id: str
    alt: str
    role: Role = field(default="body", compare=False, repr=False)


Block = Heading | Text | Note | Picture | Mono | Code | Image


@value_class
class Button:
    """A button. Minor ones come last, on a row of their own where there is room.

    Attributes:
        move: The key of the move that it makes, if it makes one.
        shows_hand: All it does is fetch the presser's hand, which a platform may be showing already.
        shows_picture: All it does is fetch the screen's scene, which a platform may be showing already.
        for_host: It is on a public board, and is only for the host or a teacher.
        option: The key of the question's option that it picks, or takes back.
        joins: All it does is seat the presser.
        needs_host: Only the host or a teacher can use it. Unlike with `for_host`, a chat leaves it in its place.
    """

    id: str
    label: str
    emoji: str = ""
    tone: Tone = "plain"
    opens_form: bool = False
    move: str = field(default="", compare=False, repr=False)
    shows_hand: bool = field(default=False, compare=False, repr=False)
    shows_picture: bool = field(default=False, compare=False, repr=False)
    for_host: bool = field(default=False, compare=False, repr=False)
    option: str = field(default="", compare=False, repr=False)
    joins: bool = field(default=False, compare=False, repr=False)
    needs_host: bool = field(default=False, compare=False, repr=False)


@value_class
class MenuOption:
    """One line of a menu. `move` is the key of the move that it makes, if it makes one."""

    value: str
    label: str
    move: str = field(default="", compare=False, repr=False)


@value_class
class Menu:
    """A list to pick one thing from. `for_host` is as for a button."""

    id: str
    label: str
    options: tuple[MenuOption, ...]
    for_host: bool = field(default=False, compare=False, repr=False)


Control = Button | Menu


@value_class
class ScreenSubject:
    """What a screen is about.

    Attributes:
        kind: "table", "lesson" or "tournament", or whatever else has a board.
        view: The board that everybody sees, one seat's hand, or a remark, which is any other screen that tells of
            it. The browser room keeps all three from somebody who may not see that game.
        alone: Each person works at it by themselves, so the browser room shows no board for it.
    """

    kind: str
    id: str
    view: Literal["board", "hand", "remark"] = "board"
    alone: bool = False


@value_class
class Illustration:
    """A scene that can take the place of a screen's map, and its description, each worked out on demand.

    Two that have the same `version`, unless that is None, are the same.
    """

    scene: Callable[[], GameScene]
    alt: Callable[[], str]
    when: When
    version: Hashable = None

    def alt_in(self, language: Language | None) -> str:
        return shorten(translate(self.alt(), language), MAX_ALT_TEXT)


@value_class
class Screen:
    """One message.

    Attributes:
        language: What it has been put into, for an adapter that adds words of its own.
        subject: What it is about, if anything. Add to a screen with `dataclasses.replace`, which keeps it.
    """

    blocks: tuple[Block, ...]
    controls: tuple[Control, ...] = ()
    language: Language | None = field(default=None, compare=False, repr=False)
    subject: ScreenSubject | None = field(default=None, compare=False, repr=False)
    illustration: Illustration | None = field(default=None, compare=False, repr=False)

    def with_map(self, picture: Block) -> tuple[Block, ...]:
        """Give the blocks with a picture in place of the map, or if there is none, before the position."""
        roles = [block.role for block in self.blocks]
        place = next(
            (roles.index(role) for role in ("map", "position", "status") if role in roles), len(roles)
        )
        return (
            *self.blocks[:place],
            picture,
            *(block for block in self.blocks[place:] if block.role != "map"),
        )


@value_class
class Field:
    """One box of a form. Its label takes 45 characters, and it opens with `value` in it."""

    name: str
    label: str
    kind: Literal["line", "paragraph", "file"] = "line"
    required: bool = True
    max_length: int = 200
    value: str = ""


@value_class
class Form:
    """Up to five fields under a title of 24 characters and a few words. Sending it presses `id`."""

    id: str
    title: str
    fields: tuple[Field, ...]
    intro: str = ""


def say(text: str, *controls: Control) -> Screen:
    return Screen((Text(text),), controls)


def filled(template: str, **spans: Span) -> Text:
    """Make a paragraph of a message whose values are spans, such as a link or a countdown.

    `filled(msg("Time runs out {when}."), when=Moment(at))` keeps the sentence whole for a translator.
    """
    parts: list[Span] = []
    for words, name in _parsed(template):
        if words:
            parts.append(words)
        if name and spans[name] != "":
            parts.append(spans[name])
    return Text(*parts, source=(template, spans))


@lru_cache(maxsize=256)
def _parsed(template: str) -> list[tuple[str, str | None]]:
    return [(words, name) for words, name, _, _ in Formatter().parse(template)]


def with_role(block: Block, role: Role) -> Block:
    """Copy a block, and give the copy a role."""
    if isinstance(block, Note):  # every drawing has some, and `replace` is slow
        return Note(block.text, role)
    if not isinstance(block, Text):
        return replace(block, role=role)
    return Text(*block.spans, role=role, meaning=block.meaning, source=block.source)


def lines(rows: Iterable[str], meaning: Meaning | None = None) -> Text:
    return Text(join("\n", rows), meaning=meaning)


def shorten(text: str, limit: int) -> str:
    return computed(_shortened, text, limit) if isinstance(text, Message) else _shortened(text, limit)


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3].rstrip() + "..."


def plain(block: Block) -> str:
    """Give a block's words with no formatting."""
    # Every block of every screen comes through here, and `match` is several times slower.
    if isinstance(block, Text):
        return join("", map(plain_span, block.spans))
    if isinstance(block, (Picture, Mono)):
        return join("\n", block.rows)
    return block.alt if isinstance(block, Image) else block.text


def plain_span(span: Span) -> str:
    if isinstance(span, str):
        return span
    if isinstance(span, (Bold, Formula)):
        return span.text
    if isinstance(span, Moment):
        return _SOON
    return span.label if isinstance(span, Jump) else span.url


def size(blocks: Iterable[Block]) -> int:
    """Count the characters that the blocks take towards `MAX_CHARACTERS`."""
    length = 0
    # It measures what `plain` would give. This is done for every move, so it builds no message.
    for block in blocks:
        if isinstance(block, Text):
            for span in block.spans:
                length += len(span if isinstance(span, str) else plain_span(span))
        elif isinstance(block, (Picture, Mono)):
            length += len("\n".join(block.rows))
        else:
            length += len(block.alt if isinstance(block, Image) else block.text)
        length += 1
    return length
