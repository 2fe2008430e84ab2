"""The risk of a skirmish, worked out from the armour that everyone can see."""

from engine.games.samurai.board import ARMOUR
from engine.games.samurai.skirmish import is_worth_it, risk, threats
from engine.games.samurai.state import Samurai
from engine.games.samurai.stories import piece_name
from engine.games.samurai.view import View
from engine.messages import layout, msg, msg_as
from engine.render_context import RenderContext
from engine.screen import Block, Bold, Mono, Text, lines

_KEY_ROW = "{}  {:<10} {}"  # the die, where it strikes, and what comes of it


def coach(view: View, context: RenderContext) -> list[Block]:
    seat = view.player if view.seat is None else view.seat
    me = view.samurai[seat]
    if not me.armour:
        return [
            Text(msg("You have no armour yet, so you cannot call a skirmish, and a blow costs you nothing."))
        ]
    own_risk = msg(
        "You lose your {piece} on {rolls} of the 6 rolls: {chance:.1%}. "
        "Otherwise your rivals must roll. Counting both rolls:",
        piece=piece_name(me.armour[-1], context),
        rolls=int(6 * risk(me)),
        chance=float(risk(me)),
    )
    rivals_risks = (
        msg("{who} loses a piece: {chance:.1%}", who=context.who(rival), chance=float(threat))
        for rival, threat in threats(view.samurai, seat).items()
    )
    if is_worth_it(view.samurai, seat):
        verdict = msg("On average a rival loses more than you do, so a skirmish is worth the risk.")
    else:
        verdict = msg("On average a rival loses no more than you do, so a skirmish is not worth the risk.")
    return [
        Text(Bold(msg("If you call a skirmish, the die says where you are hit"))),
        _die_key(me),
        Text(own_risk),
        lines(rivals_risks),
        Text(verdict),
    ]


def _die_key(me: Samurai) -> Mono:
    safe = msg_as("result of a blow", "safe")
    hurt = msg_as("result of a blow", "ouch!")
    rows = [
        layout(_KEY_ROW, die, piece.part, safe if die in me.armour else hurt) for die, piece in ARMOUR.items()
    ]
    rows.append(layout(_KEY_ROW, 6, msg_as("where a blow lands", "a miss"), safe))
    return Mono(tuple(rows))
