"""What happened, in words."""

from typing import Any

from engine.games.odds.choices import space
from engine.moves import Event
from engine.render_context import RenderContext
from engine.roll_off import ROLLED_OFF, tell_roll_off


def tell(event: Event, context: RenderContext, *, calling: bool) -> str:
    if event.what == ROLLED_OFF:
        return tell_roll_off(event, context)
    facts, who = event.facts, "" if event.seat is None else context.who(event.seat)
    match event.what:
        case "nominated":
            return f"{who} nominated {facts['call']}."
        case "rolled":
            called = f"called {facts['call']}, " if calling else ""
            return f"{who} {called}rolled {facts['die']}: {_roll(facts)}"
        case "moved" if facts["to"] == facts["at"]:
            return f"{who} stayed on {space(facts['at'])}, as {facts['steps']} is too far."
        case "moved":
            return f"{who} moved {_forward(facts)}"
        case "sent back" if event.rival is not None:
            rival = context.who(event.rival)
            if facts["to"] == facts["at"]:
                return f"{rival} is already on {space(facts['to'])}, and cannot be sent back."
            return context.icon("💥", f"{who} sent {rival} back from {facts['at']} to {space(facts['to'])}!")
        case "round ended":
            return "Round {round}: {forward} went forward, {stayed} stayed and {back} went back.".format(
                **facts
            )
    return ""


def _roll(facts: dict[str, Any]) -> str:
    at, to, steps = facts["at"], facts["to"], facts["steps"]
    if facts["kind"] == "hit":
        return "a hit!"
    if facts["kind"] == "third hit":
        return f"three hits! {f'But {steps} is too far.' if to == at else 'On they go, ' + _forward(facts)}"
    if not steps:
        return "a miss, so no move."
    why = "" if -steps == facts["die"] else " (three times the roll)"
    stopped = "to" if to == at + steps else "stopping at"
    return f"back {-steps}{why}, {stopped} {space(to)}."


def _forward(facts: dict[str, Any]) -> str:
    landed = facts["at"] + facts["steps"]
    jump = f" the star on {landed}, and a jump to" if facts["to"] > landed else ""
    return f"forward {facts['steps']}, to{jump} {facts['to']}."
