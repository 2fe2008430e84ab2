"""Who sits where and how to draw them: what a game's screens know besides the view."""

from engine.messages import Computed, computed, join
from engine.moves import Choice
from engine.screen import MAX_LABEL, Style, When, shorten
from engine.values import value_class

# Animals, so that no two pieces differ by colour alone.
PIECES = ("🦊", "🐸", "🐼", "🐙", "🦁", "🐧", "🦄", "🐝", "🐢", "🦉", "🐳", "🐞")
LETTERS = "ABCDEFGHIJKL"
DIE_FACES = ("1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣", "6️⃣")
_MOST_SEATS = 250  # in any game


@value_class
class RenderContext:
    """The players' names, by seat, the channel's style, and whether all look at one screen, with no clocks."""

    names: tuple[str, ...]
    style: Style = "emoji"
    shared: bool = False
    private_marks: bool = False  # the news must not say how many answers anybody got right
    style_is_chosen: bool = False  # by somebody, so a browser shows no picture unless that is the style
    has_coach: bool = True  # it has not been turned off in the channel

    @property
    def emoji(self) -> bool:
        return self.style != "text"

    @property
    def picture_wanted(self) -> When | None:
        if self.style == "picture":
            return "every move"
        return None if self.style == "text" or self.style_is_chosen else "where free"

    def piece(self, seat: int) -> str:
        """Give the seat's animal, or in the text style its letter. They repeat after twelve seats."""
        pieces = LETTERS if self.style == "text" else PIECES
        return pieces[seat % len(pieces)]

    def who(self, seat: int) -> str:
        """Give "🦊 Ana", or in the text style "Ana"."""
        name = self.names[seat]
        if self.style != "text" and type(name) is str:  # as `icon` would, for nearly every line of a board
            return f"{PIECES[seat % len(PIECES)]} {name}"
        return self.icon(self.piece(seat), name)

    def icon(self, emoji: str, words: str) -> str:
        """Put an emoji before some words, unless the style is text."""
        if self.style == "text":
            return words
        if type(words) is str:  # a name, as it mostly is, has nothing to translate
            return f"{emoji} {words}"
        return join(" ", (emoji, words))

    def label(self, choice: Choice) -> str:
        """Give a choice's label with its rival's name filled in, at a length that fits a button."""
        label = choice.label
        if choice.rival is not None:
            label = computed(str.replace, label, "{rival}", self.names[choice.rival])
        return shorten(label, MAX_LABEL)

    def die(self, face: int) -> str:
        if self.emoji and face <= len(DIE_FACES):
            return DIE_FACES[face - 1]
        return str(face)

    @property
    def nameless(self) -> "RenderContext":
        """Only the style, for a drawing that can be remembered for every table. Its names are blanks."""
        return IN_TEXT if self.style == "text" else IN_EMOJI

    def with_names(self, text: str) -> str:
        """Fill the blanks in something that was drawn `nameless`. It must hold no words of a user's or a bank's."""
        return Computed(_with_names, (text, self.names))


def _with_names(text: str, names: tuple[str, ...]) -> str:
    return str.format(text, *names)


class _Nameless(RenderContext):
    """There are just two, and they are in many caches' keys, so they are known by identity, which is quick."""

    __eq__ = object.__eq__
    __hash__ = object.__hash__


_BLANKS = tuple(f"{{{seat}}}" for seat in range(_MOST_SEATS))
IN_EMOJI: RenderContext = _Nameless(_BLANKS, "emoji")
IN_TEXT: RenderContext = _Nameless(_BLANKS, "text")
