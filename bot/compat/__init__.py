"""The bot's released names that have since moved or changed. New code never uses one."""

from engine.aliases import Aliases

ALIASES = Aliases(
    moved_out={"bot.upkeep.sweeper": ["bot.upkeep.uptime"]},
    names={"bot.records.drawing:stage_of": "bot.records.drawing:context_of"},
    members={"bot.routing.call:Call.stage": "context"},
    arguments={"stage": "context"},
    arguments_in=("bot.commands.play",),
)
