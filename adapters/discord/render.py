"""Screens as Components V2 messages, and forms as modals. Nothing here does any I/O.

Views and modals are stopped before they are sent, so discord.py remembers none of them: every press comes through
one dispatcher, and works after a restart.
"""

from collections.abc import Iterator, Sequence
from math import ceil

from discord import ButtonStyle, SelectOption, TextStyle, ui

from adapters.discord.markdown import paragraphs
from engine.screen import Button, Control, Field, Form, Menu, Screen, Text, shorten

MAX_TEXT = 4000
MAX_COMPONENTS = 40
MAX_FORM_COMPONENTS = 5
BUTTONS_IN_A_ROW = 5
ACCENT = 0xF5A623
BLANK = "\N{ZERO WIDTH SPACE}"  # Discord refuses empty text

_STYLES = {"primary": ButtonStyle.primary, "danger": ButtonStyle.danger}

Item = ui.Item[ui.LayoutView]
Row = ui.ActionRow[ui.LayoutView]


def render(screen: Screen, *, ping: Sequence[str] = (), files: Sequence[str] = ()) -> ui.LayoutView:
    """Lay out a screen: as a card, unless it is only a few words. `files` names the message's attachments."""
    mentions = " ".join(f"<@{user}>" for user in ping)
    above: list[Item] = [ui.TextDisplay(mentions)] if ping else []
    below: list[Item] = [ui.File(f"attachment://{name}") for name in files]
    rows = list(_rows(screen.controls))

    # The card itself, each row and each control all count as components.
    room = MAX_COMPONENTS - 1 - len(above) - len(below) - len(rows) - len(screen.controls)
    texts = paragraphs(
        screen.blocks,
        MAX_TEXT - len(mentions),
        joined_from=room - 1,
        spent=len(mentions),
        language=screen.language,
    )
    body = [*_spaced(texts or [BLANK], room), *below, *rows]
    if rows or not all(isinstance(block, Text) for block in screen.blocks):
        body = [ui.Container(*body, accent_colour=ACCENT)]

    view = ui.LayoutView(timeout=None)
    for item in above + body:
        view.add_item(item)
    view.stop()
    return view


def render_form(form: Form) -> ui.Modal:
    """Lay out a form. When its fields take all the room, the introduction goes under the first label."""
    modal = ui.Modal(title=shorten(form.title, 45), custom_id=form.id)
    labels = [
        ui.Label[ui.Modal](text=shorten(field.label, 45), component=_box(field)) for field in form.fields
    ]
    if form.intro and len(labels) < MAX_FORM_COMPONENTS:
        for text in paragraphs([Text(form.intro)], MAX_TEXT):
            modal.add_item(ui.TextDisplay(text))
    elif form.intro:
        labels[0].description = shorten(form.intro, 100)
    for label in labels:
        modal.add_item(label)
    modal.stop()
    return modal


def _spaced(texts: list[str], room: int) -> list[Item]:
    """Show paragraphs in at most `room` components: with gaps between them if possible, and joined if need be."""
    if 2 * len(texts) - 1 > room:
        joined = "\n".join(texts[room - 1 :])
        return [ui.TextDisplay(text) for text in (*texts[: room - 1], joined) if text]
    items: list[Item] = []
    for text in texts:
        items += ui.Separator(visible=False), ui.TextDisplay(text)
    return items[1:]


def _box(field: Field) -> ui.Item[ui.Modal]:
    if field.kind == "file":
        return ui.FileUpload(custom_id=field.name, required=field.required)
    return ui.TextInput(
        custom_id=field.name,
        style=TextStyle.paragraph if field.kind == "paragraph" else TextStyle.short,
        required=field.required,
        max_length=min(field.max_length, MAX_TEXT),
    )


def _rows(controls: Sequence[Control]) -> Iterator[Row]:
    buttons = [control for control in controls if isinstance(control, Button)]
    yield from _button_rows([button for button in buttons if button.tone != "minor"])
    yield from (ui.ActionRow(_menu(control)) for control in controls if isinstance(control, Menu))
    yield from _button_rows([button for button in buttons if button.tone == "minor"])


def _button_rows(buttons: Sequence[Button]) -> Iterator[Row]:
    """Share buttons evenly between as few rows as hold them: six make two rows of three."""
    for rows_left in range(ceil(len(buttons) / BUTTONS_IN_A_ROW), 0, -1):
        width = ceil(len(buttons) / rows_left)
        yield ui.ActionRow(*map(_button, buttons[:width]))
        buttons = buttons[width:]


def _button(button: Button) -> Item:
    return ui.Button(
        custom_id=button.id,
        label=_label(button.label, 80),
        emoji=button.emoji or None,
        style=_STYLES.get(button.tone, ButtonStyle.secondary),
    )


def _menu(menu: Menu) -> Item:
    options = [SelectOption(value=option.value, label=_label(option.label, 100)) for option in menu.options]
    return ui.Select(custom_id=menu.id, placeholder=_label(menu.label, 150), options=options)


def _label(text: str, limit: int) -> str:
    return shorten(" ".join(text.split()), limit) or BLANK
