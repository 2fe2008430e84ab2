"""What every screen must keep to, so that it fits both platforms and a phone."""

import importlib
import re

from wcwidth import wcswidth

from engine import screen as limits
from engine.screen import Button, Menu, Mono, Picture, plain

EMOJI = re.compile("[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\u23e9-\u23fa\ufe0f]")


def words(screen):
    labels = [f"[{control.label}]" for control in screen.controls]
    return "\n".join([*map(plain, screen.blocks), *([" ".join(labels)] if labels else [])])


def check_fits(screen, style="emoji", platforms=False):
    assert limits.size(screen.blocks) <= limits.MAX_CHARACTERS
    assert 0 < len(screen.blocks) <= limits.MAX_BLOCKS
    for block in screen.blocks:
        assert plain(block).strip(), f"an empty {block}"
        if isinstance(block, Picture):
            assert block.alt
            assert all(wcswidth(row) <= 2 * limits.EMOJI_COLUMNS for row in block.rows), block
        if isinstance(block, Mono):
            assert all(len(row) <= limits.MONO_COLUMNS and not EMOJI.search(row) for row in block.rows), block
    ids = [control.id for control in screen.controls]
    assert len(set(ids)) == len(ids) <= limits.MAX_BUTTONS
    for control in screen.controls:
        assert len(control.id) <= limits.MAX_CONTROL_ID
        assert 0 < len(control.label) <= limits.MAX_LABEL
        assert not isinstance(control, Menu) or 0 < len(control.options) <= limits.MAX_MENU_OPTIONS
    if style == "text":
        assert not EMOJI.search(words(screen)), words(screen)
        assert not any(control.emoji for control in screen.controls if isinstance(control, Button))
    for platform in ("discord", "slack") if platforms else ("slack",):
        importlib.import_module(f"tests.fakes.{platform}_limits").check_screen(screen)


def forged_control(command, *target):
    """Make any control's id at all, as somebody could who does not use the buttons."""
    return ":".join((command.replace(" ", "."), *map(str, target)))
