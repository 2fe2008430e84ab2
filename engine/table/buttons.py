"""The controls of a board and of a hand."""

from engine.controls import control
from engine.moves import Materials, Prompt, Seat, Where
from engine.screen import MAX_MENU_OPTIONS, Button, Control, Menu, MenuOption, Tone
from engine.stage import Stage
from engine.table import lobby
from engine.table.choosing import label
from engine.table.model import Table

MOST_CHOICE_BUTTONS = 15
# In a control's place for a key. No choice's key can be one of these, as keys are lower case.
TYPE, PASS, PICK = "TYPE", "PASS", "PICK"


def button(stage: Stage, control_id: str, words: str, emoji: str, tone: Tone = "minor") -> Button:
    return Button(control_id, words, emoji if stage.emoji else "", tone)


def rules_button(table: Table, stage: Stage) -> Button:
    return button(stage, control("rules", table.game), "Rules", "📖")


def review_button(table: Table, stage: Stage) -> Button:
    return button(stage, control("table review", table.id), "Review answers", "🔎", "plain")


def onward_button(table: Table, stage: Stage) -> Button:
    """Give the button for a player with nothing to do yet, which shows them whatever comes next."""
    if table.match and (table.hidden or not table.live):
        return button(stage, control("tournament play", table.group), "Next match", "➡️", "primary")
    return button(stage, control("hand", table.id), "Refresh", "🔄")


def lobby_buttons(table: Table, stage: Stage) -> list[Control]:
    def press(command: str, words: str, emoji: str, tone: Tone = "plain") -> Button:
        return button(stage, control(f"table {command}", table.id), words, emoji, tone)

    add_name = Button(control("table add", table.id), "Add a name", tone="primary", opens_form=True)
    buttons: list[Control] = [add_name if table.shared else press("join", "Join", "🙋", "primary")]
    if not lobby.is_full(table):
        buttons.append(press("computer", "Add computer", "🤖"))
    buttons.append(press("start", "Start", "▶️", "primary"))
    if lobby.is_full(table) and lobby.can_seat_crowd(table):
        buttons.append(press("crowd", "Everybody play together", "👥"))
    if lobby.is_full(table):
        buttons.append(press("another", "Open another table", "➕"))
    return [*buttons, rules_button(table, stage), press("quit", "Leave", "🚪", "minor")]


def move_buttons(
    table: Table, seat: Seat, prompt: Prompt, materials: Materials, stage: Stage, *, own: bool
) -> list[Control]:
    """Offer a seat's moves. Unless they are its `own`, they serve every seat that has the same prompt."""
    game, guest = table.rules, table.players[seat].kind == "guest"
    stem = control("move", table.id, prompt.id, seat if own or guest else "")
    offered = game.choices(game.view(table.state, seat, materials))
    choices = [choice for choice in offered if choice.button][:MOST_CHOICE_BUTTONS]
    more = [
        choice for choice in offered if choice not in choices and (choice.button or choice.verb == "move")
    ]
    controls: list[Control] = []
    if prompt.text:
        controls.append(
            Button(f"{stem}:{TYPE}", "Answer", "✏️" if stage.emoji else "", "primary", opens_form=True)
        )
    controls += (button(stage, f"{stem}:{c.key}", label(c, stage), c.emoji, c.tone) for c in choices)
    if more:
        options = tuple(MenuOption(choice.key, label(choice, stage)) for choice in more[:MAX_MENU_OPTIONS])
        controls.append(Menu(f"{stem}:{PICK}", "More moves", options))
    if guest and prompt.optional:
        controls.append(button(stage, f"{stem}:{PASS}", "Pass", "⏭️", "plain"))
    return controls


def playing_buttons(
    table: Table, prompts: dict[Seat, Prompt], materials: Materials, stage: Stage
) -> list[Control]:
    featured = next((s for s in prompts if table.shared or prompts[s].where is not Where.HAND), None)
    takes_latecomers = materials.graded and not (table.group or table.shared or lobby.is_full(table))
    controls: list[Control] = []
    if table.status == "paused":
        if table.paused_by != "teacher":
            controls.append(button(stage, control("table resume", table.id), "Resume", "▶️", "primary"))
    elif featured is not None:
        controls += move_buttons(table, featured, prompts[featured], materials, stage, own=False)
    private = not table.shared and any(prompt.where is not Where.BOARD for prompt in prompts.values())
    if takes_latecomers and table.status == "playing":
        controls.append(button(stage, control("table join", table.id), "Join", "🙋", "plain"))
    if private or table.rules.hand_explains or materials.stays_open:
        tone: Tone = "minor" if controls else "primary"
        controls.append(button(stage, control("hand", table.id), table.rules.hand_label, "✋", tone))
    if table.status == "playing" and any(player.away for player in table.players):
        controls.append(button(stage, control("table back", table.id), "I'm back", "👋"))
    return [*controls, rules_button(table, stage)]


def over_buttons(table: Table, stage: Stage) -> list[Control]:
    controls: list[Control] = []
    if table.state is None:
        return controls
    if table.match:
        controls.append(onward_button(table, stage))
    if not table.group and not table.rematch:
        controls.append(button(stage, control("table rematch", table.id), "Rematch", "🔁", "primary"))
    if table.rules.has("review"):
        controls.append(review_button(table, stage))
    if table.rules.has("debrief"):
        controls.append(button(stage, control("table debrief", table.id), "Debrief", "📊", "plain"))
    return controls
