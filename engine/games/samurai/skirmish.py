"""Skirmishes: the caller risks one blow so that every rival must take one."""

from collections.abc import Sequence
from fractions import Fraction

from engine.chance import Chance
from engine.games.samurai.board import ARMOUR
from engine.games.samurai.state import Battle, Samurai
from engine.moves import Seat, Step, happened


def may_call(battle: Battle) -> bool:
    caller = battle.samurai[battle.turn]
    if battle.phase != "training" or not caller.armour:
        return False
    return not (battle.card.skirmished or (battle.quick and caller.skirmished_this_lap))


def call(battle: Battle, chance: Chance) -> Step[Battle]:
    seat = battle.turn
    caller = battle.samurai[seat].but(skirmished_this_lap=True)
    battle = battle.with_samurai(seat, caller).but(card=battle.card.but(skirmished=True))
    step = Step(battle, (happened("called", seat),)).then(_blow(battle, seat, chance))
    if step.state.samurai[seat].armour != caller.armour:  # a caller who is hurt strikes nobody
        return step
    return step.then(_await_blows(step.state, battle.rivals))


def take_blow(battle: Battle, seat: Seat, chance: Chance) -> Step[Battle]:
    step = _blow(battle, seat, chance)
    return step.then(_await_blows(step.state, [rival for rival in battle.to_roll if rival != seat]))


def _await_blows(battle: Battle, seats: Sequence[Seat]) -> Step[Battle]:
    return Step(battle.but(to_roll=tuple(seats), phase="skirmish" if seats else "training"))


def _blow(battle: Battle, seat: Seat, chance: Chance) -> Step[Battle]:
    samurai = battle.samurai[seat]
    die = chance.roll()
    if die not in ARMOUR:
        return Step(battle, (happened("dodged", seat, die=die),))
    if die in samurai.armour:
        return Step(battle, (happened("blocked", seat, die=die),))
    if not samurai.armour:
        return Step(battle, (happened("shrugged", seat, die=die),))
    struck = happened("struck", seat, die=die, piece=samurai.armour[-1])
    return Step(battle.with_samurai(seat, samurai.but(armour=samurai.armour[:-1])), (struck,))


def risk(samurai: Samurai) -> Fraction:
    """Give the chance that a blow costs this player a piece."""
    if not samurai.armour:
        return Fraction(0)
    return Fraction(len(ARMOUR) - len(samurai.armour), 6)


def threats(everyone: Sequence[Samurai], caller: Seat) -> dict[Seat, Fraction]:
    """Give each rival's chance of losing a piece if `caller` calls a skirmish."""
    safe = 1 - risk(everyone[caller])
    return {seat: safe * risk(rival) for seat, rival in enumerate(everyone) if seat != caller}


def is_worth_it(everyone: Sequence[Samurai], caller: Seat) -> bool:
    """Say whether the average rival stands to lose more than the caller does."""
    return sum(threats(everyone, caller).values()) > (len(everyone) - 1) * risk(everyone[caller])
