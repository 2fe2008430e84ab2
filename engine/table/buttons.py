"""The controls of a board and of a hand."""

from collections.abc import Callable
from functools import partial

from engine.ids import TableId
from engine.moves import Materials, Prompt, Seat, Where
from engine.render_context import RenderContext
from engine.screen import MAX_MENU_OPTIONS, Button, Control, Menu, MenuOption, Tone
from engine.table import lobby, routes
from engine.table.choosing import label
from engine.table.model import Table
from engine.table.update import host_choices

MOST_CHOICE_BUTTONS = 15
# In a control's place for a key. No choice's key can be one of these, as keys are lower case.
TYPE, PASS, PICK = "TYPE", "PASS", "PICK"


def button(context: RenderContext, control_id: str, words: str, emoji: str, tone: Tone = "minor") -> Button:
    return Button(control_id, words, emoji if context.emoji else "", tone)


def rules_button(table: Table, context: RenderContext) -> Button:
    return button(context, routes.RULES(table.game), "Rules", "📖")


def review_button(table: Table, context: RenderContext) -> Button:
    return button(context, routes.REVIEW(table.id), "Review answers", "🔎", "plain")


def onward_button(table: Table, context: RenderContext) -> Button:
    """Give the button for a player with nothing to do yet, which shows them whatever comes next."""
    if table.match and (table.hidden or not table.live):
        return button(context, routes.NEXT_MATCH(table.group), "Next match", "➡️", "primary")
    return button(context, routes.HAND(table.id), "Refresh", "🔄")


def lobby_buttons(table: Table, context: RenderContext) -> list[Control]:
    def press(route: Callable[[TableId], str], words: str, emoji: str, tone: Tone = "plain") -> Button:
        return button(context, route(table.id), words, emoji, tone)

    add_name = Button(routes.ADD_NAME(table.id), "Add a name", tone="primary", opens_form=True)
    buttons: list[Control] = [add_name if table.shared else press(routes.JOIN, "Join", "🙋", "primary")]
    if not lobby.is_full(table):
        buttons.append(press(routes.ADD_COMPUTER, "Add computer", "🤖"))
    buttons.append(press(routes.START, "Start", "▶️", "primary"))
    if lobby.is_full(table) and lobby.can_seat_crowd(table):
        buttons.append(press(routes.CROWD, "Everybody play together", "👥"))
    if lobby.is_full(table):
        buttons.append(press(routes.ANOTHER, "Open another table", "➕"))
    return [*buttons, rules_button(table, context), press(routes.QUIT, "Leave", "🚪", "minor")]


def move_buttons(
    table: Table, seat: Seat, prompt: Prompt, materials: Materials, context: RenderContext, *, own: bool
) -> list[Control]:
    """Offer a seat's moves. Unless they are its `own`, they serve every seat that has the same prompt."""
    game, guest = table.rules, table.players[seat].kind == "guest"
    move = partial(routes.MOVE, table.id, prompt.id, seat if own or guest else None)
    offered = game.choices(game.view(table.state, seat, materials))
    choices = [choice for choice in offered if choice.button][:MOST_CHOICE_BUTTONS]
    more = [
        choice for choice in offered if choice not in choices and (choice.button or choice.verb == "move")
    ]
    controls: list[Control] = []
    if prompt.text:
        controls.append(
            Button(move(TYPE), "Answer", "✏️" if context.emoji else "", "primary", opens_form=True)
        )
    controls += (button(context, move(c.key), label(c, context), c.emoji, c.tone) for c in choices)
    if more:
        options = tuple(MenuOption(choice.key, label(choice, context)) for choice in more[:MAX_MENU_OPTIONS])
        controls.append(Menu(move(PICK), "More moves", options))
    if guest and prompt.optional:
        controls.append(button(context, move(PASS), "Pass", "⏭️", "plain"))
    return controls


def host_buttons(table: Table, materials: Materials, context: RenderContext) -> list[Control]:
    move = partial(routes.HOST_MOVE, table.id, table.moves)
    return [
        button(context, move(choice.key), label(choice, context), choice.emoji, choice.tone)
        for choice in host_choices(table, materials)
    ]


def playing_buttons(
    table: Table, prompts: dict[Seat, Prompt], materials: Materials, context: RenderContext
) -> list[Control]:
    featured = next((s for s in prompts if table.shared or prompts[s].where is not Where.HAND), None)
    takes_latecomers = materials.graded and not (table.group or table.shared or lobby.is_full(table))
    controls: list[Control] = []
    if table.status == "paused":
        if table.paused_by != "teacher":
            controls.append(button(context, routes.RESUME(table.id), "Resume", "▶️", "primary"))
    elif featured is not None:
        controls += move_buttons(table, featured, prompts[featured], materials, context, own=False)
    controls += host_buttons(table, materials, context)
    private = not table.shared and any(prompt.where is not Where.BOARD for prompt in prompts.values())
    if takes_latecomers and table.status == "playing":
        controls.append(button(context, routes.JOIN(table.id), "Join", "🙋", "plain"))
    if private or table.rules.hand_explains or materials.stays_open:
        tone: Tone = "minor" if controls else "primary"
        controls.append(button(context, routes.HAND(table.id), table.rules.hand_label, "✋", tone))
    if table.status == "playing" and any(player.away for player in table.players):
        controls.append(button(context, routes.BACK(table.id), "I'm back", "👋"))
    return [*controls, rules_button(table, context)]


def over_buttons(table: Table, context: RenderContext) -> list[Control]:
    controls: list[Control] = []
    if table.state is None:
        return controls
    if table.match:
        controls.append(onward_button(table, context))
    if not table.group and not table.rematch:
        controls.append(button(context, routes.REMATCH(table.id), "Rematch", "🔁", "primary"))
    if table.rules.has("review"):
        controls.append(review_button(table, context))
    if table.rules.has("debrief"):
        controls.append(button(context, routes.DEBRIEF(table.id), "Debrief", "📊", "plain"))
    return controls
