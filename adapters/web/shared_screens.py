"""A board's screen as JSON, which is written once however many pages are sent it.

Most of it is the sprites of its scene, and a move changes few of those. So a page that can `reuse` them is sent,
for each that it has already, only that sprite's index in the board's last frame.
"""

from functools import cached_property

from adapters.web.wire import Frame, encode
from engine.messages import Language

Sprites = list[Frame]


class SharedScreen(Frame):
    """What `screen_json` gave, which must not be changed."""

    def __init__(self, screen: Frame) -> None:
        super().__init__(screen)
        # Each text is kept with the sprites that it refers to, so that their id cannot pass to others.
        self._texts: dict[tuple[Language | None, int], tuple[str, Sprites | None]] = {}

    @cached_property
    def for_players(self) -> "SharedScreen":
        """The screen less its host's controls."""
        controls = [control for control in self["controls"] if not control["for_host"]]
        return self if controls == self["controls"] else SharedScreen({**self, "controls": controls})

    def text(self, language: Language | None, known: Sprites | None) -> str:
        key = (language, id(known))
        if key not in self._texts:
            self._texts[key] = encode(self._reusing(known), language), known
        return self._texts[key][0]

    def _reusing(self, known: Sprites | None) -> Frame:
        if not (known and "scene" in self):
            return self
        places = {(sprite["x"], sprite["y"]): index for index, sprite in enumerate(known)}
        sprites: list[Frame | int] = []
        for sprite in self["scene"]["sprites"]:
            index = places.get((sprite["x"], sprite["y"]))
            sprites.append(index if index is not None and known[index] == sprite else sprite)
        return {**self, "scene": {**self["scene"], "sprites": sprites}}


def encode_board(frame: Frame, language: Language | None, *, last: Frame | None) -> str:
    """Write a board's frame for a page that can reuse the sprites of its `last`."""
    known = last["screen"].get("scene", {}).get("sprites") if last else None
    rest = encode({name: value for name, value in frame.items() if name != "screen"}, language)
    return f'{rest.removesuffix("}")}, "screen": {frame["screen"].text(language, known)}}}'
