"""What help adds to the bot."""

from bot.help import commands
from bot.registry import Feature
from bot.routing.section import COMMANDS

feature = Feature()
feature.add(COMMANDS, commands.section)
