"""The risk of a skirmish, worked out from the armour that everyone can see."""

from fractions import Fraction

from engine.games.samurai.board import ARMOUR
from engine.games.samurai.skirmish import is_worth_it, risk, threats
from engine.games.samurai.stories import piece_name
from engine.games.samurai.view import View
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Mono, Text, lines


def coach(view: View, context: RenderContext) -> list[Block]:
    seat = view.player if view.seat is None else view.seat
    me = view.samurai[seat]
    if not me.armour:
        return [Text("You have no armour yet, so you cannot call a skirmish, and a blow costs you nothing.")]
    key = [f"{n}  {piece.part:<10} {'safe' if n in me.armour else 'ouch!'}" for n, piece in ARMOUR.items()]
    verdict = (
        "On average a rival loses more than you do, so a skirmish is worth the risk."
        if is_worth_it(view.samurai, seat)
        else "On average a rival loses no more than you do, so a skirmish is not worth the risk."
    )
    return [
        Text(Bold("If you call a skirmish, the die says where you are hit")),
        Mono((*key, f"6  {'a miss':<10} safe")),
        Text(
            f"You lose your {piece_name(me.armour[-1], context)} on {6 * risk(me)} of the 6 rolls: "
            f"{_percent(risk(me))}. Otherwise your rivals must roll. Counting both rolls:"
        ),
        lines(
            f"{context.who(rival)} loses a piece: {_percent(threat)}"
            for rival, threat in threats(view.samurai, seat).items()
        ),
        Text(verdict),
    ]


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}"
